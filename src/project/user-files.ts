// Files that belong to the user rather than to the project, and so may lie anywhere and behind any link.

import { mkdirSync } from "node:fs";
import { basename, dirname } from "node:path";
import { realPathOf, writeProjectFile } from "./files.js";

/** In one step, and for its owner's eyes only. People keep such files in a repository of their own, behind a link. */
export function writeUserFile(path: string, text: string): void {
  const target = realPathOf(path);
  mkdirSync(dirname(target), { recursive: true, mode: 0o700 });
  writeProjectFile(dirname(target), basename(target), text, 0o600);
}

// A file's new text is written under a temporary name first. A killed process leaves that behind, so such files are
// kept where nobody sees them, and where the next writer finds them without searching the project.
import { lstatSync, readdirSync, realpathSync, rmSync } from "node:fs";
import { join } from "node:path";
import { attempt } from "./attempt.js";
import { CACHE_FOLDER } from "./layout.js";
import { isAlive } from "./processes.js";

const TEMPORARY = /(?:^|\/)\.wikiplane-(\d+)-[a-z\d]+\.tmp$/;
/** No write takes this long, so the process that has the file's number by now is another. */
const ABANDONED_MS = 10 * 60_000;

export function temporaryName(): string {
  return `.wikiplane-${process.pid}-${Math.floor(Math.random() * 2 ** 48).toString(36)}.tmp`;
}

export function isTemporary(path: string): boolean {
  return path.endsWith(".tmp") && TEMPORARY.test(path);
}

/** The cache, or the root itself where there is none. */
export function temporaryFolder(root: string): string {
  const cache = join(root, CACHE_FOLDER);
  return attempt(() => realpathSync.native(cache)) === cache ? cache : root;
}

/** Removes those that killed processes have left in a folder. */
export function sweepTemporaries(folder: string): void {
  for (const name of attempt(() => readdirSync(folder))?.filter(isTemporary) ?? []) {
    attempt(() => {
      const path = join(folder, name);
      const isAbandoned =
        !isAlive(Number(TEMPORARY.exec(name)?.[1])) || Date.now() - lstatSync(path).mtimeMs > ABANDONED_MS;
      if (isAbandoned) rmSync(path);
    });
  }
}

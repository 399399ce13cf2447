import { applyEdits, modify } from "jsonc-parser";
import { readConfigText } from "./config.js";
import { writeProjectFile } from "./files.js";
import { CONFIG_FILE } from "./layout.js";

/** Sets one key of the project's config, keeping its comments and other keys. */
export function saveSetting(root: string, key: string, value: unknown): void {
  const text = readConfigText(root, CONFIG_FILE) ?? "{}\n";
  const edits = modify(text, [key], value, { formattingOptions: { insertSpaces: true, tabSize: 2 } });
  writeProjectFile(root, CONFIG_FILE, applyEdits(text, edits));
}

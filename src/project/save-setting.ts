import { withJsonValue } from "../text/json.js";
import { readConfigText } from "./config.js";
import { writeProjectFile } from "./files.js";
import { CONFIG_FILE } from "./layout.js";

/** Sets one key of the project's config, keeping its comments and other keys. */
export function saveSetting(root: string, key: string, value: unknown): void {
  const text = readConfigText(root, CONFIG_FILE) ?? "{}\n";

  writeProjectFile(root, CONFIG_FILE, withJsonValue(text, [key], value));
}

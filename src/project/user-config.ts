// The user's own settings. A cloned repository cannot write here, so this is the one file that may loosen a guard.

import { isAbsolute, join, resolve } from "node:path";
import { WikiplaneError } from "../model/errors.js";
import { parseConfig, readConfigText, type UserKey } from "./config.js";
import { homeFolder } from "./root.js";
import { plainKey } from "./setting-keys.js";

export function userConfigPath(): string {
  const { WIKIPLANE_CONFIG, XDG_CONFIG_HOME, APPDATA } = process.env;
  if (WIKIPLANE_CONFIG) return resolve(WIKIPLANE_CONFIG);
  const home = homeFolder() ?? process.getBuiltinModule("node:os").homedir();
  const system = process.platform === "darwin" ? join(home, "Library", "Application Support") : join(home, ".config");
  // A relative folder would be looked for in the project.
  const chosen = [XDG_CONFIG_HOME, process.platform === "win32" ? APPDATA : undefined].find(
    (folder) => folder && isAbsolute(folder),
  );
  return join(chosen ?? system, "wikiplane", "config.json");
}

/** One setting, under any letter case and with or without underscores. `accept` returns undefined for a bad value. */
export function userSetting<T>(key: UserKey, wanted: string, accept: (value: unknown) => T | undefined): T | undefined {
  const path = userConfigPath();
  const text = readConfigText("", path);
  const entry = Object.entries(text === undefined ? {} : parseConfig(path, text)).findLast(
    ([written, value]) => plainKey(written) === plainKey(key) && value !== null,
  );
  if (!entry) return undefined;
  const value = accept(entry[1]);
  if (value !== undefined) return value;
  throw new WikiplaneError("bad-config", `In ${path}, "${entry[0]}" must be ${wanted}.`, "Mend or remove it.");
}

/** A switch that is off unless the user has turned it on. */
export function userSwitch(key: UserKey): boolean {
  const words = new Map([
    ["true", true],
    ["false", false],
  ]);
  return userSetting(key, "true or false", (value) => words.get(String(value).trim().toLowerCase())) ?? false;
}

// Where the bridge keeps its settings: with the user's, never in a project, since they hold keys and loosen guards.
import { existsSync } from "node:fs";
import { dirname, isAbsolute, join } from "node:path";
import { homeFolder } from "./root.js";
import { userConfigPath } from "./user-config.js";

/** Someone who comes from llmwiki-agent-bridge goes on using its file. */
export function bridgeSettingsPath(): string {
  const own = join(dirname(userConfigPath()), "bridge.json");
  const { APPDATA, XDG_CONFIG_HOME } = process.env;
  const home = homeFolder();
  const folder = (process.platform === "win32" ? APPDATA : XDG_CONFIG_HOME) || (home && join(home, ".config"));
  const theirs = folder && isAbsolute(folder) && join(folder, "llmwiki-agent-bridge", "settings.json");
  return theirs && !existsSync(own) && existsSync(theirs) ? theirs : own;
}

export function bridgeLogPath(settingsPath: string): string {
  return join(dirname(settingsPath), "bridge-io.jsonl");
}

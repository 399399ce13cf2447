import { existsSync } from "node:fs";
import { join } from "node:path";
import { openWiki, readSettings } from "../author/wiki/wiki.js";
import { USER_SCHEMA } from "../formats/config-schema.js";
import type { UserKey } from "../project/config.js";
import { CONFIG_FILE } from "../project/layout.js";
import { userConfigPath, userSetting, userSwitch } from "../project/user-config.js";
import { redactSecrets } from "../text/secrets.js";
import { projectOf } from "./authoring.js";
import type { Workspace } from "./workspace.js";

export interface SettingsReport {
  path: string;
  exists: boolean;
  settings: Record<string, unknown>;
}

/** The project's settings with their defaults filled in, or with `global` the user's own. */
export async function showSettings(workspace: Workspace, { global }: { global: boolean }): Promise<SettingsReport> {
  const path = global ? userConfigPath() : join(workspace.root, CONFIG_FILE);
  return { path, exists: existsSync(path), settings: global ? ofUser() : ofProject(workspace) };
}

function ofProject(workspace: Workspace): SettingsReport["settings"] {
  const { hasNamespaces: _, unknownKeys: __, ...config } = workspace.config();
  return { ...config, ...readSettings(openWiki(projectOf(workspace))) };
}

function ofUser(): SettingsReport["settings"] {
  const text = (value: unknown): string | undefined => (typeof value === "string" ? redactSecrets(value) : undefined);
  const rows = Object.entries(USER_SCHEMA.properties).filter(([key]) => key !== "$schema") as [
    UserKey,
    { type?: string },
  ][];
  return Object.fromEntries(
    rows.map(([key, { type }]) => [
      key,
      type === "boolean" ? userSwitch(key) : (userSetting(key, "text", text) ?? null),
    ]),
  );
}

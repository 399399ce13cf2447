// Where namespaces are registered. Every read asks this, so it loads nothing else.
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Config } from "./config.js";
import { homeFolder } from "./root.js";
import { userConfigPath } from "./user-config.js";

/** It also records which of a project's namespaces the user trusts. */
export function userRegistryPath(): string {
  return join(dirname(userConfigPath()), "namespaces.json");
}

export function wikiToolkitRegistryPath(): string | undefined {
  const home = homeFolder();
  const folder = process.env.PARROT_HOME || (home && join(home, ".parrot"));
  return folder && join(folder, "wikis.json");
}

export function mayHaveNamespaces({ hasNamespaces }: Config): boolean {
  return hasNamespaces || [userRegistryPath(), wikiToolkitRegistryPath()].some((path) => path && existsSync(path));
}

// What a project holds, as far as can be told at once and without an index.

import { readdirSync } from "node:fs";
import { join } from "node:path";
import { fileTypeOf } from "../extract/file-types.js";
import { WikiplaneError } from "../model/errors.js";
import { attempt } from "../project/attempt.js";
import { loadConfig } from "../project/config.js";
import { listProjectFolder } from "../project/files.js";
import { mayHaveNamespaces } from "../project/namespace-files.js";
import { hasAgentWiki, hasCompiledWiki, wikiFolders } from "../project/wiki-folders.js";

const MAX_FOLDERS_SEARCHED = 300;

export function hasNamespaces(root: string): boolean {
  return unlessBroken(() => mayHaveNamespaces(loadConfig(root)));
}

/** The overview alone, which `init` writes, does not count. */
export function hasReferencePages(root: string): boolean {
  const names = (): string[] => listProjectFolder(root, wikiFolders(root, loadConfig(root)).reference);
  return unlessBroken(
    () => hasAgentWiki(root) || names().some((name) => name.endsWith(".md") && name !== "architecture_overview.md"),
  );
}

/** Where there is a compiled wiki, sources for one, or an empty folder to start one in. */
export function suitsCompiler(root: string): boolean {
  return unlessBroken(() => {
    const config = loadConfig(root);
    const names = listProjectFolder(root, "");
    if (names.every((name) => name.startsWith(".")) || hasCompiledWiki(root, config)) return true;
    const sources = listProjectFolder(root, config.sourcesDir);
    const isDocument = (name: string): boolean => name.endsWith(".md") && name.toLowerCase() !== "readme.md";
    return sources.some(isDocument) && !sources.some((name) => fileTypeOf(name).category === "module");
  });
}

/** A tree too large to be sure of counts as holding code. */
export function mayHoldSourceCode(root: string): boolean {
  const folders = [root];
  for (const [searched, folder] of folders.entries()) {
    if (searched === MAX_FOLDERS_SEARCHED) return true;
    for (const entry of attempt(() => readdirSync(folder, { withFileTypes: true })) ?? []) {
      if (entry.name.startsWith(".") || entry.name === "node_modules") continue;
      if (entry.isDirectory()) folders.push(join(folder, entry.name));
      else if (fileTypeOf(entry.name).category === "module") return true;
    }
  }
  return false;
}

/** A server must start, so that its first call can say what is wrong. */
function unlessBroken(look: () => boolean): boolean {
  try {
    return look();
  } catch (error) {
    if (error instanceof WikiplaneError) return false;
    throw error;
  }
}

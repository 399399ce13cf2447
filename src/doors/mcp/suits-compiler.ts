import { fileTypeOf } from "../../extract/file-types.js";
import { WikiplaneError } from "../../model/errors.js";
import { loadConfig } from "../../project/config.js";
import { listProjectFolder } from "../../project/files.js";
import { hasCompiledWiki } from "../../project/wiki-folders.js";

/** Where there is a compiled wiki, sources for one, or an empty folder to start one in. */
export function suitsCompiler(root: string | undefined): boolean {
  if (root === undefined) return false;
  try {
    const config = loadConfig(root);
    const names = listProjectFolder(root, "");
    if (names.every((name) => name.startsWith(".")) || hasCompiledWiki(root, config)) return true;
    const sources = listProjectFolder(root, config.sourcesDir);
    const isDocument = (name: string): boolean => name.endsWith(".md") && name.toLowerCase() !== "readme.md";
    return sources.some(isDocument) && !sources.some((name) => fileTypeOf(name).category === "module");
  } catch (error) {
    // The server must start, so that its first call can say what is wrong.
    if (error instanceof WikiplaneError) return false;
    throw error;
  }
}

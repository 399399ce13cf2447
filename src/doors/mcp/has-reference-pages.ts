import { WikiplaneError } from "../../model/errors.js";
import { loadConfig } from "../../project/config.js";
import { listProjectFolder } from "../../project/files.js";
import { hasAgentWiki, wikiFolders } from "../../project/wiki-folders.js";

/** The overview alone, which `init` writes, is not worth four more tools. */
export function hasReferencePages(root: string | undefined): boolean {
  if (root === undefined) return false;
  try {
    const names = (): string[] => listProjectFolder(root, wikiFolders(root, loadConfig(root)).reference);
    return hasAgentWiki(root) || names().some((name) => name.endsWith(".md") && name !== "architecture_overview.md");
  } catch (error) {
    // The server must start, so that its first call can say what is wrong.
    if (error instanceof WikiplaneError) return false;
    throw error;
  }
}

// The wiki's own pages and sources, which are indexed even where git ignores them.
import { type Dirent, lstatSync, readdirSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { fileTypeOf } from "../extract/file-types.js";
import { foldersAbove, suffixOf } from "../model/paths.js";
import type { Config } from "../project/config.js";
import { AGENTWIKI_PAGES } from "../project/layout.js";

export interface WikiFiles {
  files: string[];
  /** The folders in which another such file, or a folder of them, could appear. */
  folders: string[];
}

export function listWikiFiles(root: string, { wikiDir, sourcesDir }: Config): WikiFiles {
  const all: WikiFiles = { files: [], folders: [] };
  for (const top of [wikiDir, sourcesDir, AGENTWIKI_PAGES]) {
    const found: WikiFiles = { files: [], folders: [] };
    all.folders.push(...foldersAbove(top).filter((folder) => folder !== "" && isRealFolder(root, folder)));
    const isOurs = isRealFolder(root, top) && collect(root, top, found);
    all.folders = all.folders.concat(found.folders);
    if (isOurs) all.files = all.files.concat(found.files);
  }
  return all;
}

/** Not through a link, and not in another letter case, as Swift's `Sources/` would be on macOS. */
function isRealFolder(root: string, folder: string): boolean {
  const path = join(root, folder);
  try {
    return lstatSync(path, { throwIfNoEntry: false })?.isDirectory() === true && realpathSync.native(path) === path;
  } catch {
    return false;
  }
}

/** Returns false at the first file of program code: such a folder is not ours. */
function collect(root: string, folder: string, found: WikiFiles): boolean {
  found.folders.push(folder);
  return entriesIn(join(root, folder)).every((entry) => {
    const path = `${folder}/${entry.name}`;
    if (entry.name.startsWith(".") || entry.name === "node_modules") return true;
    if (entry.isDirectory()) return collect(root, path, found);
    if (suffixOf(path) === ".md") return found.files.push(path) > 0;
    const { category, language } = fileTypeOf(path);
    return category !== "module" || language === "css";
  });
}

function entriesIn(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    return [];
  }
}

// The places and pages of a compiled wiki, as a pack needs to know them.
import type { LintSummary, PackWarning } from "../../model/context-pack.js";
import { pageIdOf } from "../../model/ids.js";
import { folderOf, stemOf } from "../../model/paths.js";
import { PAGE_DIRECTORIES } from "../../project/wiki-folders.js";
import type { Plane, StoredFile } from "../../store/plane.js";

export interface WikiPlaces {
  wikiFolder: string;
  sourcesFolder: string;
  /** Whether the compiler has run here. */
  isCompiled: boolean;
}

export interface CompiledWiki extends WikiPlaces {
  pendingCandidates: number;
  lint: LintSummary | null;
  warnings: PackWarning[];
}

/** The project or namespace that a file of a pack comes from. Its folders are as it knows them itself. */
export interface Home extends WikiPlaces {
  /** What stands before its paths in the pack's plane; nothing for the project itself. */
  prefix: string;
  /** Takes its paths without the prefix. */
  plane: Plane;
  notesFolder: string;
}

export function ownPath({ prefix }: Home, path: string): string {
  return path.slice(prefix.length);
}

/** `concepts`, `queries` or `code`, if the file is a page of the compiler. */
export function pageDirectoryOf({ wikiFolder }: WikiPlaces, path: string): string | undefined {
  return path.endsWith(".md") ? PAGE_DIRECTORIES.find((name) => folderOf(path) === `${wikiFolder}/${name}`) : undefined;
}

/** The project's compiled pages keep the compiler's ids, which every other command takes too. */
export function packId(home: Home, file: StoredFile): string {
  const directory = home.prefix === "" && pageDirectoryOf(home, file.path);
  return directory ? `${directory}/${stemOf(file.path)}` : pageIdOf(file);
}

/** The compiler's lists of its pages hold every title, and so would match every task. */
export function isListing(home: Home, path: string): boolean {
  const { isCompiled, wikiFolder } = home;
  return isCompiled && [`${wikiFolder}/index.md`, `${wikiFolder}/MOC.md`, "log.md"].includes(ownPath(home, path));
}

export function mayBeSource(home: Home, file: StoredFile): boolean {
  return file.category === "document" && ownPath(home, file.path).startsWith(`${home.sourcesFolder}/`);
}

/** Before the first compile, only the mark that ingesting leaves tells a source from any other document. */
export function isSource(home: Home, file: StoredFile, text: string): boolean {
  return mayBeSource(home, file) && (home.isCompiled || /^ingestedAt:/im.test(text.slice(0, 4096)));
}

// The places and pages of a compiled wiki, as a pack needs to know them.
import type { LintSummary, PackWarning } from "../../model/context-pack.js";
import { pageIdOf } from "../../model/ids.js";
import { folderOf, stemOf } from "../../model/paths.js";
import { PAGE_DIRECTORIES } from "../../project/wiki-folders.js";
import type { StoredFile } from "../../store/plane.js";

export interface CompiledWiki {
  wikiFolder: string;
  sourcesFolder: string;
  /** Whether the compiler has run here. */
  isCompiled: boolean;
  pendingCandidates: number;
  lint: LintSummary | null;
  warnings: PackWarning[];
}

/** `concepts`, `queries` or `code`, if the file is a page of the compiler. */
export function pageDirectoryOf({ wikiFolder }: CompiledWiki, path: string): string | undefined {
  return path.endsWith(".md") ? PAGE_DIRECTORIES.find((name) => folderOf(path) === `${wikiFolder}/${name}`) : undefined;
}

/** The compiler's pages keep its ids, which every other command takes too. */
export function packId(wiki: CompiledWiki, file: StoredFile): string {
  const directory = pageDirectoryOf(wiki, file.path);
  return directory ? `${directory}/${stemOf(file.path)}` : pageIdOf(file);
}

/** The compiler's lists of its pages hold every title, and so would match every task. */
export function isListing({ isCompiled, wikiFolder }: CompiledWiki, path: string): boolean {
  return isCompiled && [`${wikiFolder}/index.md`, `${wikiFolder}/MOC.md`, "log.md"].includes(path);
}

export function mayBeSource({ sourcesFolder }: CompiledWiki, file: StoredFile): boolean {
  return file.category === "document" && file.path.startsWith(`${sourcesFolder}/`);
}

/** Before the first compile, only the mark that ingesting leaves tells a source from any other document. */
export function isSource(wiki: CompiledWiki, file: StoredFile, text: string): boolean {
  return mayBeSource(wiki, file) && (wiki.isCompiled || /^ingestedAt:/im.test(text.slice(0, 4096)));
}

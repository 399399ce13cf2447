// The files by which an export is known again: to the next export as its own, and to the index as no content.
import { folderOf, foldersAbove, joinPath, nameOf } from "../model/paths.js";

/** In the folder of a bundle, all of which it marks. */
export const BUNDLE_MARK = ".wikiplane-export";
export const DEFAULT_BUNDLE_FOLDER = "docs/wiki";
export const EXPORTS_FOLDER = "dist/exports";

/** Beside a file that is exported on its own, so that the rest of its folder is still indexed. */
export function markOfFile(name: string): string {
  return `.${name}${BUNDLE_MARK}`;
}

/** A bundle that is itself the project is content like any other. */
export function withoutExports(paths: string[]): string[] {
  const marks = paths.filter((path) => path.endsWith(BUNDLE_MARK));
  if (marks.length === 0) return paths;
  const exported = new Set(
    marks
      .flatMap((mark) => [mark, joinPath(folderOf(mark), nameOf(mark).slice(1, -BUNDLE_MARK.length))])
      .filter(Boolean),
  );
  return paths.filter((path) => !exported.has(path) && !foldersAbove(path).some((folder) => exported.has(folder)));
}

import type { FileRecord } from "../model/pages.js";
import type { FileFilter } from "../store/plane.js";

/** For files that did not come from a shortlist, which the store has filtered already. */
export function passes(file: FileRecord, { category, language, pathPrefix = "" }: FileFilter): boolean {
  return (
    (category === undefined || file.category === category) &&
    (language === undefined || file.language === language) &&
    file.path.startsWith(pathPrefix)
  );
}

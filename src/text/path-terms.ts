import { folderOf, nameOf, stemOf } from "../model/paths.js";
import { termsOf } from "./terms.js";

const STANDS_FOR_FOLDER = /^(?:index|mod|__init__|readme)$/i;

/** The name that a file goes by. `index.ts` and its like take their folder's. */
export function ownName(path: string): string {
  const stem = stemOf(path);
  return STANDS_FOR_FOLDER.test(stem) && path.includes("/") ? nameOf(folderOf(path)) : stem;
}

/** The terms of a file's own name, and of the whole path. */
export function pathTerms(path: string): { name: string[]; all: string[] } {
  return { name: termsOf(ownName(path).replaceAll("-", "_")), all: termsOf(path) };
}

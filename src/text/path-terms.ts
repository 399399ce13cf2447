import { folderOf, nameOf, stemOf } from "../model/paths.js";
import { termsOf } from "./terms.js";

export interface PathTerms {
  name: string[];
  all: string[];
}

const STANDS_FOR_FOLDER = /^(?:index|mod|__init__|readme)$/i;

/** The name that a file goes by. `index.ts` and its like take their folder's. */
export function ownName(path: string): string {
  const stem = stemOf(path);
  return STANDS_FOR_FOLDER.test(stem) && path.includes("/") ? nameOf(folderOf(path)) : stem;
}

/** A file's own name as one identifier, so that it is a term as a whole too. */
export function nameWord(path: string): string {
  return ownName(path).replaceAll("-", "_");
}

/** The terms of a file's own name, and of the whole path. */
export function pathTerms(path: string): PathTerms {
  return { name: termsOf(nameWord(path)), all: termsOf(path) };
}

/** The fixed parts of an API page's key, without a base such as `/api/v2`: `pets` and `photos` for `GET /pets/{id}/photos`. */
export function routeWords(key: string): string[] {
  return key
    .replace(/^[A-Z]+ /, "")
    .split("/")
    .filter((part) => !/^(?:|api|v\d+|\{.*)$/.test(part));
}

/** An API page goes by the end of its route. */
export function routeTerms(key: string): PathTerms {
  const words = routeWords(key);
  return { name: termsOf(words.at(-1)?.replaceAll("-", "_") ?? ""), all: termsOf(words.join(" ")) };
}

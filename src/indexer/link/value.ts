import type { Language } from "../../extract/code/language.js";
import { wordSet } from "../../model/collections.js";
import type { Site } from "./unit.js";

/** What a chain leads to. */
export type Value =
  /** It could be anything. */
  | { kind: "unknown" }
  /** It is certainly not the project's. An instance of a foreign type keeps that type's plain name. */
  | { kind: "external"; typeName?: string }
  /** It comes from an import that could not be followed: never guessed at, but counted as unresolved. */
  | { kind: "missing" }
  | { kind: "file"; file: string }
  | { kind: "folder"; folder: string; from: Site }
  | { kind: "namespace"; family: string; name: string }
  /** Declarations of one name: overloads, or a type and a value. */
  | { kind: "declared"; sites: Site[]; hasReceiver?: true }
  | { kind: "instance"; type: Site; inheritedOnly?: true }
  | { kind: "collection"; item: Value }
  /** A standard method of a collection, or the callback that it takes. */
  | { kind: "collection-method" | "visitor"; item: Value; returns: Value };

export const UNKNOWN: Value = { kind: "unknown" };
export const EXTERNAL: Value = { kind: "external" };
export const MISSING: Value = { kind: "missing" };

export function isOpaque({ kind }: Value): boolean {
  return kind === "unknown" || kind === "external" || kind === "missing";
}

// Standard libraries agree well enough on these names for one list to serve every language.
const GIVES_ITEM = wordSet(`get at pop shift find findlast first last next peek poll remove take front back getfirst
  getlast getordefault firstordefault lastordefault single dequeue popleft setdefault get_mut fetch sample this[]`);
const GIVES_SAME = wordSet(`filter slice concat values reverse reversed sort sorted tosorted toreversed copy clone iter
  iter_mut into_iter iterator stream where select reject tolist toarray distinct rev skip values_mut drain`);

export function collectionMethod(item: Value, name: string, { collectionMethods }: Language): Value {
  const { givesItem = GIVES_ITEM, givesSame = GIVES_SAME } = collectionMethods ?? {};
  // LINQ's `Select` maps, whereas Ruby's `select` filters.
  const word = name === "Select" ? "map" : name.toLowerCase();
  const returns: Value = givesItem.has(word) ? item : givesSame.has(word) ? { kind: "collection", item } : UNKNOWN;
  return { kind: "collection-method", item: word === "reduce" || word === "fold" ? UNKNOWN : item, returns };
}

// Says, in a finished answer, which namespace each id and row comes from.
import { type Placed, qualified } from "../../model/namespaces.js";
import { isRecord } from "../../text/json.js";
import { NAMESPACE_MARK } from "./part.js";

/** A row is an object with one of these. */
const ROW_KEYS = ["concept_id", "symbol_id", "page_id", "id"];
const ID_KEYS = new Set([
  ...ROW_KEYS,
  "target",
  "through",
  "previous_id",
  "from",
  "to",
  "pageId",
  "names",
  "names_gone",
]);
/** These hold an id in some rows, and a name in others. */
const MAYBE_ID_KEYS = new Set(["symbol", "about", "linked", "src", "dst", "moved_from"]);
/** These stay as they are inside their own plane, since their row names it. */
const BARE_KEYS = new Set(["path", "rel_path", "source_id", "node_id", "title", "pageDirectory", "summary", "reason"]);
const ID_KIND = /^(?:file|dir|sym|api|tag):/;
const MARKED = new RegExp(`((?:file|dir|sym|api):)?${NAMESPACE_MARK.source}`, "g");

export type Locate = (namespace: string, path: string) => Pick<Placed, "plane" | "commit"> | undefined;

/** `namespace` is given if the whole answer comes from that one, and not if it comes from a joined plane. */
export function qualify<Result>(result: Result, locate: Locate, namespace?: string): Result {
  const visit = (value: unknown, key: string): unknown => {
    if (typeof value === "string") return namespace ? asForeign(value, key, namespace) : unmarked(value, key);
    if (Array.isArray(value)) return value.map((item) => visit(item, key));
    if (!isRecord(value)) return value;
    const entries = Object.entries(value).map(([name, item]) => [name, visit(item, name)]);
    return { ...Object.fromEntries(entries), ...placeOf(value) };
  };
  const placeOf = (row: Record<string, unknown>): Placed | undefined => {
    const id = ROW_KEYS.map((key) => row[key]).find((value) => typeof value === "string");
    if (id === undefined) return undefined;
    const name = namespace ?? NAMESPACE_MARK.exec(id)?.[1];
    // A context pack has counted its tokens already.
    if (name === undefined) return "id" in row ? undefined : { namespace: null };
    return { namespace: name, ...locate(name, id.replace(ID_KIND, "").replace(NAMESPACE_MARK, "")) };
  };
  return visit(result, "") as Result;
}

function asForeign(text: string, key: string, namespace: string): string {
  return ID_KEYS.has(key) || (MAYBE_ID_KEYS.has(key) && ID_KIND.test(text)) ? qualified(namespace, text) : text;
}

function unmarked(text: string, key: string): string {
  return text.replace(MARKED, (whole: string, kind: string | undefined, name: string) => {
    // Without its slash, the mark is the namespace's own top folder.
    const rest = (kind ?? "") + (whole.endsWith("/") ? "" : ".");
    return BARE_KEYS.has(key) && !kind ? rest : qualified(name, rest);
  });
}

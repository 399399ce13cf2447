// What a code span names. A wrong edge costs more than a missing one, so any doubt means none.
import type { Mention } from "../../extract/ties.js";
import { wordSet } from "../../model/collections.js";
import type { NodeRef, Provenance } from "../../model/graph.js";
import { segmentsOf } from "../../model/ids.js";
import { pageKey } from "../../model/page-names.js";
import { folderOf, foldersAbove, joinPath, stemOf } from "../../model/paths.js";
import { roleOfPath } from "../../model/roles.js";
import type { NamedSymbol } from "../../store/packed.js";
import type { Catalog } from "../link/catalog.js";
import { isDistinctive } from "../link/unit.js";

/** Names that a language or platform gives to everyone, which a project may define again. */
const STOCK_NAMES =
  wordSet(`Any Array ArrayBuffer AbortController AbortSignal Blob Body Boolean Box Buffer Class Clone Context
  Data Date Debug Default Display Document Duration Element Error Event Exception False File FormData From Function Future
  Header Headers Integer Into Item Iterator JSON List Map Method Module Node None Null Number Object Option Optional Path
  Promise ReadableStream Record Request Response Result Self Send Service Set Some Stream String Symbol Sync Text True Type
  TypeError URL URLSearchParams Value ValueError Vec WebSocket Window assert close console default delete fetch filter format
  import init input len main map new next open print range read require self setTimeout str super test this type write`);
/** Files that every project has, so that a manual may as well mean the reader's own. */
const STOCK_FILE =
  /^(?:\.|(?:index|main|app|server|client|config|settings|setup|urls|views|models|lib|mod|utils|__init__|package|tsconfig|jsconfig|deno|composer|cargo|pyproject|requirements|pom|build|go)\.)/i;
const RULE_FILE = /(?:^|\/)(?:agents|claude|gemini|contributing|architecture)\.md$|\.mdc$/i;
const CONTAINERS = wordSet("module package mod");

export interface Mentioned {
  node: NodeRef;
  provenance: Provenance;
}

export function mentioned(catalog: Catalog, from: string, mention: Mention): Mentioned | undefined {
  const { form, text, isCode = false } = mention;
  if (form === "operation") return only(catalog.pathsOffering(pageKey.apiName(text)), "extracted");
  if (form === "path") return fileNamed(catalog, from, text);
  const file = !isCode && text.includes(".") ? fileNamed(catalog, from, text) : undefined;
  return file ?? symbolNamed(catalog, text, isCode);
}

/** Overloads are one symbol, and a declaration file or a bundle only repeats what the source defines. */
export function onlySymbol(symbols: NamedSymbol[]): NamedSymbol | undefined {
  const defined = symbols.filter(({ path }) => !/\.(?:d\.[cm]?ts|pyi)$|(?:^|\/)dist\//.test(path));
  const [first, ...others] = defined.length > 0 ? defined : symbols;
  return others.every((other) => other.path === first?.path && qualnameOf(other) === qualnameOf(first))
    ? first
    : undefined;
}

function symbolNamed(catalog: Catalog, text: string, isCode: boolean): Mentioned | undefined {
  const segments = segmentsOf(text);
  const name = segments.at(-1) ?? "";
  if (segments.length > 1) {
    const symbol = onlySymbol(catalog.symbolsNamed(name).filter((each) => fitsQualified(each, segments)));
    return symbol && { node: symbol, provenance: "extracted" };
  }
  const isCompound = /[a-z\d][A-Z]|[A-Z]{2}[a-z]|[a-zA-Z\d]_[a-zA-Z]/.test(name);
  const isCapitalised = /^[A-Z][a-z]/.test(name);
  if (STOCK_NAMES.has(name) || !(isCompound || isCapitalised || isCode)) return undefined;

  const symbols = catalog.symbolsNamed(name);
  if (symbols.length === 0) {
    return isCompound ? only(catalog.pathsOffering(pageKey.apiName(name)), "inferred") : undefined;
  }
  const symbol = onlySymbol(symbols);
  if (!symbol) return undefined;
  const isMember = symbol.parentKind !== undefined && !CONTAINERS.has(symbol.parentKind);
  // A bare word is as likely an option, a key or a variable of the example as it is some type's member.
  const isSure = isMember
    ? symbol.kind === "method" && (isDistinctive(name) || (isCode && isCompound))
    : !CONTAINERS.has(symbol.kind) && (symbol.exported || isDistinctive(name));
  return isSure ? { node: symbol, provenance: "inferred" } : undefined;
}

/** `Model.save` must end the qualname. What comes before that, as in `django.db.Model.save`, must be in the path. */
function fitsQualified(symbol: NamedSymbol, written: string[]): boolean {
  // A name like `get` has hundreds of namesakes, and this tells most of them apart.
  const outer = written.at(-2) as string;
  if (!symbol.key.includes(outer) && !symbol.path.replaceAll("-", "_").includes(outer)) return false;
  const own = segmentsOf(qualnameOf(symbol));
  const shared = Math.min(own.length, written.length);
  if (own.slice(-shared).join() !== written.slice(-shared).join()) return false;
  const places = [...folderOf(symbol.path).split("/"), stemOf(symbol.path)].map((place) => place.replaceAll("-", "_"));
  let from = 0;
  return written.slice(0, -shared).every((segment) => {
    from = places.indexOf(segment, from) + 1;
    return from > 0;
  });
}

function qualnameOf({ key }: NamedSymbol): string {
  return key.replace(/~\d+$/, "");
}

function fileNamed(catalog: Catalog, from: string, written: string): Mentioned | undefined {
  const isBare = !written.replace(/^\.\//, "").includes("/");
  if (isBare && STOCK_FILE.test(written) && !RULE_FILE.test(from)) return undefined;
  const path = foldersAbove(from)
    .map((folder) => joinPath(folder, written))
    .find((candidate) => catalog.has(candidate));
  if (path !== undefined) return { node: { path }, provenance: "extracted" };
  if (/^[./]/.test(written) || !written.includes(".")) return undefined;
  const found = only(catalog.endingWith(written), "inferred");
  return found && roleOfPath(found.node.path) === "main" ? found : undefined;
}

function only([path, another]: readonly string[], provenance: Provenance): Mentioned | undefined {
  return path !== undefined && another === undefined ? { node: { path }, provenance } : undefined;
}

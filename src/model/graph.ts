export const SYMBOL_KINDS = [
  "module",
  "class",
  "interface",
  "trait",
  "enum",
  "struct",
  "impl",
  "function",
  "method",
  "const",
  "type",
  "package",
  "role",
  "field",
  "attribute",
  "mod",
] as const;
export type SymbolKind = (typeof SYMBOL_KINDS)[number];

export const RELATIONS = [
  "contains",
  "defines",
  "references",
  "calls",
  "extends",
  "implements",
  "overrides",
  "uses",
  "handles",
  "mentions",
  "cites",
  "embeds",
  "tagged",
] as const;
/** Front matter may declare any other word. */
export type Relation = (typeof RELATIONS)[number] | (string & {});

/** `extracted` is proved by scope, import or type; `inferred` is a guess; `asserted` was declared by someone. */
export type Provenance = "extracted" | "inferred" | "asserted";

/** A symbol, or with no `key` the file itself. */
export interface NodeRef {
  path: string;
  key?: string;
  /** The symbol's place among those of its file, where that is at hand. */
  position?: number;
}

export interface CodeSymbol {
  path: string;
  /** Unique in its file: the qualname, with `~2`, `~3` on repeats. */
  key: string;
  name: string;
  qualname: string;
  kind: SymbolKind;
  signature: string;
  doc: string;
  startLine: number;
  endLine: number;
  exported: boolean;
  /** Key of the enclosing symbol. */
  parent: string | undefined;
  /** 1 for a top-level symbol, 2 for its members. */
  depth: number;
  /** Declared inside a function, so reached only through that function. */
  local: boolean;
  /** A test by its language's convention, wherever the file lives. */
  test: boolean;
  tokenCount: number;
}

export interface Edge {
  from: NodeRef;
  to: NodeRef;
  rel: Relation;
  provenance: Provenance;
  /** Every line of the source's file on which the edge is written, ascending. */
  lines: number[];
}

/** `dependsOn` and `Depends on` are `depends_on`. */
export function relationName(written: string): string {
  const words = written.replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2").match(/[\p{L}\p{N}]+/gu);
  return words?.join("_").toLowerCase().slice(0, 64) ?? "related";
}

/** Seldom what a name in a question means, where another kind has that name too. */
export function isMinorKind(kind: SymbolKind): boolean {
  return kind === "field" || kind === "attribute" || kind === "impl";
}

/** Those along which a change to code reaches other code when it runs. */
export const CALL_RELATIONS: Relation[] = ["calls", "extends", "implements", "overrides"];

// What one source file says, in terms that every language shares. The linker sees nothing else of a file.
import type { SymbolKind } from "../../model/graph.js";

/**
 * An expression reduced to what resolving needs: a head and its steps, separated by spaces.
 * Local variables are already replaced by what they hold. `expression.ts` lists the heads and steps.
 */
export type Chain = string;

/**
 * Who finds a declaration by its name; by default, everyone. `inside`: only the declaring scope, as with an import.
 * `outside`: only importers, as with a re-export. `block`: nobody, since the block that holds it has bound it.
 */
export type Reach = "inside" | "outside" | "block";

/** The name of a wildcard import among a scope's declarations. */
export const WILDCARD = "*";
/** The name of an `#include` among a file's declarations. */
export const INCLUDE = "#include";
/** The name of the member that makes an instance callable. */
export const CALL_SIGNATURE = "()";

/** The member that a module stands for when it is itself called. */
export const DEFAULT_EXPORT = "default";

/** In argument labels: the lack of one, a trailing closure, and the suffixes of a parameter that may be left out. */
export const LABEL = { none: "_", trailing: "{", optional: "=", repeated: "*" } as const;

/** The foreign type of every lambda that is passed as an argument. */
export const LAMBDA_TYPE = "=>";
/** The argument count of a `uses` that can only mean a function, as a method reference does. */
export const ANY_ARGUMENTS = -1;

export interface Traits {
  static?: boolean;
  /** A prototype or overload signature: a definition of the same name is preferred. */
  stub?: boolean;
  reach?: Reach;
  /** The fewest and most arguments taken; -1 for any number. It tells overloads apart. */
  arity?: [number, number];
  /** A digest of the signature's types. With structural interfaces, methods whose shapes differ do not match. */
  shape?: string;
  /** The argument labels, where they tell overloads apart. */
  labels?: string[];
  /** Left out by wildcard imports of its module. For other files, such a type gives way to a listed namesake. */
  unlisted?: boolean;
}

export interface Declaration extends Traits {
  name: string;
  /** An alias stands for its value, as an import does. */
  kind: SymbolKind | "alias";
  /** Index of the enclosing declaration. The file is declaration 0, and its parent is -1. */
  parent: number;
  /** The symbol's key, if it has a page. */
  key?: string;
  /** The dotted name under which all files see its members. A `mod` with one is a plain namespace block. */
  namespace?: string;
  /** What a variable, field, property, alias or type alias holds. */
  value?: Chain;
  returns?: Chain;
  parameters?: Chain[];
  /** What an extension function or property is called on. It is not among the `parameters`. */
  receiver?: Chain;
  /** Where inherited members come from, in order. */
  bases?: Chain[];
  /** The type to which this block adds members, as with `impl`, `extension` or a Go receiver. */
  extension?: { of: Chain; name: string };
}

export type ReferenceKind = "references" | "calls" | "extends" | "implements" | "uses";

export interface Reference {
  /** Index of the declaration in which it is written. */
  from: number;
  rel: ReferenceKind;
  target: Chain;
  lines: number[];
  argumentCount?: number;
  labels?: string[];
  /** The arguments' values, in languages whose overloads differ by type. */
  arguments?: Chain[];
}

const TYPE_KINDS = new Set(["class", "interface", "trait", "enum", "struct", "impl", "type", "role"]);
const MODULE_KINDS = new Set(["module", "package", "mod"]);

export const isType = ({ kind }: { kind: string }): boolean => TYPE_KINDS.has(kind);
export const isModule = ({ kind }: { kind: string }): boolean => MODULE_KINDS.has(kind);
export const isCallable = ({ kind }: { kind: string }): boolean => kind === "function" || kind === "method";

// Expressions as a language module writes them. Each says how to reach a value; a type annotation is written as
// the value that it describes, so `x: Foo` and `x = new Foo()` are both `instance(Foo)`.
import type { Chain } from "./facts.js";

export type Expr =
  | { readonly head: string }
  | { readonly base: Expr; readonly step: string; chain?: Chain }
  | { readonly lookUp: () => Expr; readonly name: string; chain?: Chain };

/** The first character of each part of a chain. */
export const MARK = {
  unknown: "_",
  external: "!",
  declaration: "#",
  name: "?",
  typeName: "%",
  module: "@",
  namespace: "=",
  member: ".",
  call: "(",
  instance: ":",
  collection: "[",
  element: "]",
  parameter: "<",
  inherited: "^",
  labelled: "|",
} as const;

/** A value of which nothing is known. A call of its member may be matched by name. */
export const UNKNOWN: Expr = { head: MARK.unknown };
/** A literal, a primitive or anything else that is certainly not the project's. */
export const EXTERNAL: Expr = { head: MARK.external };

export const escapePart = (text: string): string => (text.includes(" ") ? text.replaceAll(" ", "\n") : text);
export const unescapePart = (text: string): string => (text.includes("\n") ? text.replaceAll("\n", " ") : text);

/** The module that the language's `resolveModule` finds for a specifier. */
export const imported = (specifier: string): Expr => ({ head: MARK.module + escapePart(specifier) });
/** A namespace by its full dotted name; "" is the global one. */
export const namespace = (name: string): Expr => ({ head: MARK.namespace + escapePart(name) });

/** `chain` is there from the start, so that flattening does not change the object's shape. */
const stepFrom = (base: Expr, step: string): Expr => ({ base, step, chain: undefined });

export const member = (base: Expr, name: string): Expr => stepFrom(base, MARK.member + escapePart(name));
export const members = (base: Expr, names: readonly string[]): Expr => names.reduce(member, base);
/** What a call returns. Calling a type gives an instance. The count of arguments tells overloads apart. */
export const result = (callee: Expr, count?: number): Expr => stepFrom(callee, MARK.call + (count ?? ""));
export const instance = (type: Expr): Expr => stepFrom(type, MARK.instance);
/** A list, set or map of such values. */
export const collection = (item: Expr): Expr => stepFrom(item, MARK.collection);
/** What indexing or iterating gives. */
export const element = (items: Expr): Expr => stepFrom(items, MARK.element);
/**
 * What a callable takes at a position (-1 is the last) or under an argument label.
 * A callback's own parameter is `parameter(parameter(callee, i), j)`.
 */
export const parameter = (callee: Expr, position: number | string): Expr =>
  stepFrom(callee, MARK.parameter + escapePart(`${position}`));
/** Of several overloads, those that take these argument labels. */
export const labelled = (callee: Expr, labels: string[]): Expr =>
  stepFrom(callee, MARK.labelled + escapePart(labels.join()));
/** `super`: the same type or instance, without its own members. */
export const inherited = (self: Expr): Expr => stepFrom(self, MARK.inherited);

const MAX_CHAIN_LENGTH = 400;
const MAX_SUBSTITUTIONS = 40;

let cutsMade = 0;

/** Flattens an expression. Call it once the whole file is read, when every name's binding is known. */
export function toChain(expr: Expr, depth = 0): Chain {
  if ("head" in expr) return expr.head;
  if (expr.chain !== undefined) return expr.chain;
  if (depth > MAX_SUBSTITUTIONS) {
    cutsMade++;
    return "step" in expr ? extend(MARK.unknown, expr.step) : MARK.unknown;
  }
  // A variable defined through itself meets this value, and so ends as unknown.
  expr.chain = MARK.unknown;
  const cutsBefore = cutsMade;
  const chain = "step" in expr ? extend(toChain(expr.base, depth + 1), expr.step) : toChain(expr.lookUp(), depth + 1);
  // What was cut short is not kept: it may be a constant that other files use too.
  expr.chain = cutsMade === cutsBefore ? chain : undefined;
  return chain;
}

function extend(base: Chain, step: string): Chain {
  if (step === MARK.collection && base.length === 1) return `${base} ${step}`;
  if (base === MARK.external) return base;
  // After an unknown value only the last member's name is of use.
  if (isUnknown(base) || base.length > MAX_CHAIN_LENGTH) {
    return step[0] === MARK.member ? `${MARK.unknown} ${step}` : MARK.unknown;
  }
  return `${base} ${step}`;
}

/** A collection of unknown items is itself known: its methods are not the project's. */
export function isUnknown(chain: Chain): boolean {
  return chain[0] === MARK.unknown && chain[2] !== MARK.collection;
}

/** Whether a name is, so far, a variable or other local binding. */
export function isBound(name: Expr): boolean {
  if (!("lookUp" in name)) return false;
  const found = name.lookUp();
  return !("head" in found) || found.head[0] !== MARK.name;
}

/** The offset of the space before a chain's last step, or -1. `lastIndexOf` would leave JavaScript for V8's runtime. */
export function lastCut(chain: Chain): number {
  let at = chain.length - 1;
  while (at >= 0 && chain.charCodeAt(at) !== 32) at--;
  return at;
}

/** The name that a chain ends with, if it ends with one. */
export function lastName(chain: Chain): string | undefined {
  const part = chain.slice(lastCut(chain) + 1);
  if (part[0] === MARK.member) return unescapePart(part.slice(1));
  const isName = part[0] === MARK.name || part[0] === MARK.typeName;
  return isName ? unescapePart(part.slice(part.indexOf(":") + 1)) : undefined;
}

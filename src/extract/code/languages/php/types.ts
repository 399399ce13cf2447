// Declared types and those in doc comments, read as the values that they describe.
import { wordSet } from "../../../../model/collections.js";
import { collection, EXTERNAL, type Expr, instance, UNKNOWN } from "../../expression.js";
import type { SyntaxNode } from "../../syntax.js";
import { type Context, typeNamed } from "./context.js";

const SCALARS = wordSet("null false true void never bool boolean int integer float string resource");
const OPAQUE = wordSet("mixed object callable array iterable list");
const LIST = /^(?:([\w\\]+)\[\]|(?:non-empty-)?(?:array|list|iterable)<(?:[\w|-]+, ?)?([\w\\]+)>)$/;
const TAG = /@(?:phpstan-|psalm-)?(var|param|return)[ \t]+((?:[^\s,]|, ?)+)(?:[ \t]+&?(\$\w+))?/g;
const UNDOCUMENTED = new Map<string, string>();

/** The types in the doc comment above a node: by variable name, and under "var" and "return". */
export function documentedTypes(node: SyntaxNode, { source }: Context): ReadonlyMap<string, string> {
  let end = node.start;
  while (end > 0 && source.charCodeAt(end - 1) <= 32) end--;
  if (source[end - 1] !== "/" || source[end - 2] !== "*") return UNDOCUMENTED;
  const types = new Map<string, string>();
  const comment = source.slice(source.lastIndexOf("/*", end), end);
  for (const [, tag = "", type = "", variable] of comment.matchAll(TAG)) {
    if (tag !== "param") types.set(tag, type);
    if (tag !== "return" && variable) types.set(variable, type);
  }
  return types;
}

/** Records the classes that a type names as used, and returns a value of it. The comment counts where the code is vague. */
export function typeOf(node: SyntaxNode | undefined, documented: string | undefined, context: Context): Expr {
  if (node) referToClasses(node, context);
  const declared = node ? valueOfType(node.text, context) : UNKNOWN;
  return declared === UNKNOWN && documented ? valueOfType(documented, context) : declared;
}

function referToClasses(node: SyntaxNode, context: Context): void {
  if (node.type !== "named_type") for (const child of node.children) referToClasses(child, context);
  else if (!/^(?:self|static)$/.test(node.text)) context.scope.refer("uses", typeNamed(node.text, context), node);
}

function valueOfType(text: string, context: Context): Expr {
  const required = text.startsWith("?") ? text.slice(1) : text;
  if (!required.includes("|")) return valueOfChoice(required.trim(), context);
  const [only, another] = required
    .split(/\|(?![\w|]*[,>])/)
    .map((choice) => choice.trim())
    .filter((choice) => !SCALARS.has(choice.toLowerCase()));
  if (only === undefined) return EXTERNAL;
  return another === undefined ? valueOfChoice(only, context) : UNKNOWN;
}

function valueOfChoice(text: string, context: Context): Expr {
  const word = text.toLowerCase();
  if (SCALARS.has(word)) return EXTERNAL;
  if (OPAQUE.has(word)) return UNKNOWN;
  if (/^\w+$/.test(text)) return instance(typeNamed(text, context));
  const list = LIST.exec(text);
  if (list) return collection(valueOfType(list[1] ?? list[2] ?? "", context));
  const name = text === "$this" ? "static" : /^[\w\\]+(?=$|<|&)/.exec(text)?.[0];
  return name && !OPAQUE.has(name) ? instance(typeNamed(name, context)) : UNKNOWN;
}

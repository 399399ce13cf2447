// Declared types and those in doc comments, read as the values that they describe.
import { wordSet } from "../../../../model/collections.js";
import { collection, EXTERNAL, type Expr, instance, UNKNOWN } from "../../expression.js";
import type { SyntaxNode } from "../../syntax.js";
import { type Context, typeNamed } from "./context.js";

const SCALARS = wordSet("null false true void never bool boolean int integer float string resource");
const OPAQUE = wordSet("mixed object callable array iterable list");
const LIST = /^(?:([\w\\]+)\[\]|(?:non-empty-)?(?:array|list|iterable)<(?:[\w|-]+, ?)?([\w\\]+)>)$/;
const TAG = /@(?:phpstan-|psalm-)?(var|param|return)[ \t]+((?:[^\s,]|, ?)+)(?:[ \t]+&?(\$\w+))?/g;

/** The types in the doc comment above a node: by variable name, and under "var" and "return". */
export function documentedTypes(node: SyntaxNode, { source }: Context): Map<string, string> {
  const types = new Map<string, string>();
  let end = node.start;
  while (end > 0 && source.charCodeAt(end - 1) <= 32) end--;
  if (!source.endsWith("*/", end)) return types;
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
  const choices = text
    .replace(/^\?/, "")
    .split(/\|(?![\w|]*[,>])/)
    .map((choice) => choice.trim())
    .filter((choice) => !SCALARS.has(choice.toLowerCase()));
  const [only, another] = choices;
  if (only === undefined) return EXTERNAL;
  if (another !== undefined || OPAQUE.has(only.toLowerCase())) return UNKNOWN;
  const list = LIST.exec(only);
  if (list) return collection(valueOfType(list[1] ?? list[2] ?? "", context));
  const name = only === "$this" ? "static" : /^[\w\\]+(?=$|<|&)/.exec(only)?.[0];
  return name && !OPAQUE.has(name) ? instance(typeNamed(name, context)) : UNKNOWN;
}

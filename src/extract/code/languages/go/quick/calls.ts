// Without types, a call, a conversion, an index and an instantiation can look alike. These choose as the grammar does.
import type { Cursor } from "../../../quick/cursor.js";
import { as, GIVE_UP } from "../../../quick/token-reader.js";
import type { SyntaxNode } from "../../../syntax.js";
import { argumentList } from "./expressions.js";
import { spells } from "./scanner.js";
import { generic, qualified, renamed } from "./types.js";

const INSTANTIATION = "type_instantiation_expression";

export function call(cursor: Cursor, callee: SyntaxNode): SyntaxNode {
  const { start, end } = callee;
  const list = argumentList(cursor, spells(cursor.text, start, end, "make") || spells(cursor.text, start, end, "new"));
  const isType = callee.role !== "";
  // As in `(*T[A])(x)`.
  const mayConvert = isType || (callee.type === "parenthesized_expression" && hasBrackets(coreOf(callee)));
  const converted = mayConvert ? conversion(cursor, callee, list) : undefined;
  if (isType && !converted) throw GIVE_UP;
  return converted ?? cursor.node("call_expression", start, [as("function", callee), list]);
}

/** The call of `indexed`, which is `base` with something in square brackets. */
export function genericCall(cursor: Cursor, indexed: SyntaxNode, base: SyntaxNode): SyntaxNode {
  const list = argumentList(cursor, false);
  const converted = conversion(cursor, indexed, list);
  if (converted) return converted;
  const items = indexed.children.slice(1);
  const isIndex = indexed.type !== INSTANTIATION && coreOf(items[0] as SyntaxNode).type === "identifier";
  const types = isIndex ? undefined : asTypes(cursor, items);
  const parts = types
    ? [as("function", base), cursor.node("type_arguments", base.end, types, "type_arguments", indexed.end), list]
    : [as("function", indexed), list];
  return cursor.node("call_expression", base.start, parts);
}

export function instantiation(cursor: Cursor, base: SyntaxNode, items: SyntaxNode[]): SyntaxNode {
  const types = isName(base) ? asTypes(cursor, [base, ...items]) : undefined;
  if (!types) throw GIVE_UP;
  return cursor.node(INSTANTIATION, base.start, types);
}

function conversion(cursor: Cursor, callee: SyntaxNode, list: SyntaxNode): SyntaxNode | undefined {
  const [operand] = list.children;
  if (!operand || list.children.length > 1 || operand.type === "variadic_argument") return undefined;
  const written = asType(cursor, callee);
  return (
    written && cursor.node("type_conversion_expression", callee.start, [as("type", written), as("operand", operand)])
  );
}

/** What was read as an expression, as the type that it could as well be. */
export function asType(cursor: Cursor, node: SyntaxNode): SyntaxNode | undefined {
  const { type, children } = node;
  if (type === "identifier") return renamed(cursor, node, "type_identifier");
  if (type === "selector_expression") {
    if (!isName(node)) return undefined;
    return qualified(cursor, children[0] as SyntaxNode, renamed(cursor, children[1] as SyntaxNode, "type_identifier"));
  }
  if (type === "type_identifier" || type.endsWith("_type")) return node;
  if (type === "index_expression" && !isName(children[0] as SyntaxNode)) return undefined;
  const [first, ...rest] = (hasBrackets(node) || isWrapper(node) ? asTypes(cursor, children) : undefined) ?? [];
  if (!first) return undefined;
  if (hasBrackets(node)) return generic(cursor, first, rest, node.end);
  return cursor.node(node.has("*") ? "pointer_type" : "parenthesized_type", node.start, [first], "", node.end);
}

function asTypes(cursor: Cursor, nodes: SyntaxNode[]): SyntaxNode[] | undefined {
  const types = nodes.map((node) => asType(cursor, node));
  return types.every((type) => type !== undefined) ? types : undefined;
}

/** `a` or `a.b`. */
function isName(node: SyntaxNode): boolean {
  return (node.type === "selector_expression" ? node.children[0] : node)?.type === "identifier";
}

const hasBrackets = (node: SyntaxNode): boolean => node.type === "index_expression" || node.type === INSTANTIATION;
const isWrapper = (node: SyntaxNode): boolean => node.type === "parenthesized_expression" || node.has("*");

/** What stands inside any stars and round brackets. */
function coreOf(node: SyntaxNode): SyntaxNode {
  return isWrapper(node) ? coreOf(node.children[0] as SyntaxNode) : node;
}

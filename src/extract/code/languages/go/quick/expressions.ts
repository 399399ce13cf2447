// Binary operators make one flat node, since nothing that reads the tree needs their precedence.
// A type may stand where an operand does, as in `(*[]T)(x)`. Such a node is told by its role, which is "type".
import { wordSet } from "../../../../../model/collections.js";
import type { Cursor } from "../../../quick/cursor.js";
import { as, GIVE_UP, marked } from "../../../quick/token-reader.js";
import type { SyntaxNode } from "../../../syntax.js";
import { asType, call, genericCall, instantiation } from "./calls.js";
import { spells } from "./scanner.js";
import { block } from "./statements.js";
import { signature, type } from "./types.js";

/** The cursor's modes. In the header of an `if`, `for` or `switch`, a brace after a name opens the body. */
export const MODE = { plain: 0, header: 1, switchHeader: 2, afterTypeGuard: 3 } as const;

const BINARY = wordSet("|| && == != < <= > >= + - | ^ * / % << >> & &^");
const LITERAL_TYPES = wordSet("type_identifier qualified_type generic_type slice_type array_type map_type struct_type");
const CONSTANTS = ["nil", "true", "false", "iota"];

/** Reads what stands in brackets, where the rules of a header do not hold. */
export function enclosed<Result>(cursor: Cursor, read: (cursor: Cursor) => Result): Result {
  const { mode } = cursor;
  cursor.mode = MODE.plain;
  const result = read(cursor);
  cursor.mode = mode;
  return result;
}

export function expression(cursor: Cursor): SyntaxNode {
  return value(expressionOrType(cursor));
}

/** Adds expressions with commas between them to `items`. */
export function expressions(cursor: Cursor, items: SyntaxNode[]): SyntaxNode[] {
  do items.push(expression(cursor));
  while (cursor.accept(","));
  return items;
}

function value(node: SyntaxNode): SyntaxNode {
  if (node.role !== "") throw GIVE_UP;
  return node;
}

function expressionOrType(cursor: Cursor): SyntaxNode {
  const first = unary(cursor);
  if (cursor.is(",") || cursor.is(")") || !BINARY.has(cursor.token)) return first;
  const operands = [value(first)];
  while (BINARY.has(cursor.token)) {
    cursor.next();
    operands.push(value(unary(cursor)));
  }
  return cursor.node("binary_expression", first.start, operands);
}

function unary(cursor: Cursor): SyntaxNode {
  const outer = cursor.enter();
  const node = suffixed(cursor, operand(cursor));
  cursor.leave(outer);
  return node;
}

function operand(cursor: Cursor): SyntaxNode {
  const { start, end, text, token } = cursor;
  switch (token) {
    case "<name>":
      for (const constant of CONSTANTS) if (spells(text, start, end, constant)) return cursor.leaf(constant);
      return cursor.leaf("identifier");
    case "<string>":
      return cursor.leaf("interpreted_string_literal");
    case "<number>":
      return cursor.leaf("int_literal");
    case "<rune>":
      return cursor.leaf("rune_literal");
    case "&":
    case "!":
    case "*":
    case "-":
    case "+":
    case "^":
    case "<-": {
      cursor.next();
      const inner = unary(cursor);
      if (inner.role !== "" && token === "*") return cursor.node("pointer_type", start, [inner], "type");
      if (inner.type === "channel_type" && token === "<-") return inner;
      const node = cursor.node("unary_expression", start, [value(inner)]);
      return token === "*" || token === "<-" ? marked(node, token) : node;
    }
    case "(": {
      cursor.next();
      const inner = enclosed(cursor, expressionOrType);
      cursor.expect(")");
      return cursor.node(
        inner.role === "" ? "parenthesized_expression" : "parenthesized_type",
        start,
        [inner],
        inner.role,
      );
    }
    case "func": {
      cursor.next();
      const parts = signature(cursor, []);
      if (!cursor.is("{")) return cursor.node("function_type", start, parts, "type");
      parts.push(enclosed(cursor, block));
      return cursor.node("func_literal", start, parts);
    }
    default:
      return token === "[" && text.startsWith("...]", end) ? countedArray(cursor) : type(cursor);
  }
}

function countedArray(cursor: Cursor): SyntaxNode {
  const { start } = cursor;
  for (const token of ["[", "...", "]"]) cursor.expect(token);
  return literal(cursor, cursor.node("implicit_length_array_type", start, [type(cursor, "element")]));
}

/** An operand with its selectors, calls, indexes and literal bodies. */
function suffixed(cursor: Cursor, first: SyntaxNode): SyntaxNode {
  for (let node = first; ; cursor.link()) {
    const { token } = cursor;
    if (token === ".") node = selected(cursor, value(node));
    else if (token === "(") node = call(cursor, node);
    else if (token === "[") node = indexed(cursor, value(node));
    else if (token === "{" && (cursor.mode === MODE.plain || node.role !== ""))
      node = literal(cursor, literalType(cursor, node));
    else return node;
  }
}

function selected(cursor: Cursor, base: SyntaxNode): SyntaxNode {
  cursor.next();
  if (!cursor.accept("(")) {
    return cursor.node("selector_expression", base.start, [
      as("operand", base),
      cursor.name("field_identifier", "field"),
    ]);
  }
  if (cursor.mode === MODE.switchHeader && cursor.accept("type")) {
    cursor.expect(")");
    if (!cursor.is("{")) throw GIVE_UP;
    cursor.mode = MODE.afterTypeGuard;
    return base;
  }
  const asserted = type(cursor);
  cursor.expect(")");
  return cursor.node("type_assertion_expression", base.start, [as("operand", base), asserted]);
}

function indexed(cursor: Cursor, base: SyntaxNode): SyntaxNode {
  const { mode } = cursor;
  cursor.mode = MODE.plain;
  cursor.next();
  const items = cursor.is(":") ? [] : [expressionOrType(cursor)];
  const isSlice = cursor.is(":");
  const isList = cursor.is(",");
  if (!isSlice) while (cursor.continues("]", false)) items.push(expressionOrType(cursor));
  else {
    cursor.next();
    if (!cursor.is("]")) items.push(expression(cursor));
    if (cursor.accept(":")) items.push(expression(cursor));
    cursor.expect("]");
  }
  cursor.mode = mode;
  if (isSlice) return cursor.node("slice_expression", base.start, [base, ...items.map(value)]);
  const index = items[0] as SyntaxNode;
  const node =
    !isList && index.role === ""
      ? cursor.node("index_expression", base.start, [as("operand", base), as("index", index)])
      : instantiation(cursor, base, items);
  return cursor.is("(") ? genericCall(cursor, node, base) : node;
}

/** `new` and `make` take a type first. */
export function argumentList(cursor: Cursor, takesType: boolean): SyntaxNode {
  const { start, mode } = cursor;
  const items: SyntaxNode[] = [];
  cursor.mode = MODE.plain;
  cursor.next();
  while (cursor.continues(")", items.length === 0)) {
    const item = takesType && items.length === 0 ? type(cursor) : expression(cursor);
    items.push(!takesType && cursor.accept("...") ? cursor.node("variadic_argument", item.start, [item]) : item);
  }
  cursor.mode = mode;
  return cursor.node("argument_list", start, items, "arguments");
}

function literalType(cursor: Cursor, node: SyntaxNode): SyntaxNode {
  const written = asType(cursor, node);
  if (!written || !LITERAL_TYPES.has(written.type)) throw GIVE_UP;
  return written;
}

function literal(cursor: Cursor, written: SyntaxNode): SyntaxNode {
  return cursor.node("composite_literal", written.start, [
    as("type", written),
    as("body", enclosed(cursor, literalValue)),
  ]);
}

/** Entries stand without the grammar's `literal_element` around them. Constants are left out, so a data table is small. */
function literalValue(cursor: Cursor): SyntaxNode {
  const { start } = cursor;
  const outer = cursor.enter();
  const entries: SyntaxNode[] = [];
  cursor.expect("{");
  for (let isFirst = true; cursor.continues("}", isFirst); isFirst = false) {
    const first = element(cursor);
    const second = cursor.accept(":") ? element(cursor) : undefined;
    if (isConstant(first) && (!second || isConstant(second))) continue;
    entries.push(second ? cursor.node("keyed_element", first.start, [as("key", first), as("value", second)]) : first);
  }
  cursor.leave(outer);
  return cursor.node("literal_value", start, entries);
}

function element(cursor: Cursor): SyntaxNode {
  return cursor.is("{") ? literalValue(cursor) : expression(cursor);
}

function isConstant(node: SyntaxNode): boolean {
  return node.children.length === 0 && node.type !== "identifier";
}

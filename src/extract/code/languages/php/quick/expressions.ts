// Operators. One whose result is of no known type becomes an `operation`, which only holds its operands.
import { wordSet } from "../../../../../model/collections.js";
import type { Cursor } from "../../../quick/cursor.js";
import { binary, precedences } from "../../../quick/operators.js";
import { as, GIVE_UP, marked } from "../../../quick/token-reader.js";
import { codeAt } from "../../../quick/tokens.js";
import type { SyntaxNode } from "../../../syntax.js";
import { classReference, primary } from "./primaries.js";
import { matchesAt, resumeAt } from "./scanner.js";

const WORD_OPERATORS = precedences("or xor and");
/** The order among those that bind tighter than `&&` changes no type. */
const OPERATORS = precedences("||", "&&", "| ^ & == != === !== <> <=> < > <= >= |> << >> + - * / % **");
const AUGMENTED = wordSet("+= -= *= /= %= **= .= &= |= ^= <<= >>= ??=");
const ASSIGNABLE = wordSet(`variable_name dynamic_variable_name subscript_expression member_access_expression
  nullsafe_member_access_expression scoped_property_access_expression`);
const CAST = /\([ \t]*(?:int|integer|bool|boolean|float|double|real|string|binary|array|object|unset)[ \t]*\)/iy;

export function expression(cursor: Cursor): SyntaxNode {
  return binary(cursor, WORD_OPERATORS, conditional);
}

/** Adds one or more expressions with commas between them. */
export function expressionList(cursor: Cursor, into: SyntaxNode[]): void {
  do into.push(expression(cursor));
  while (cursor.accept(","));
}

export function referenceOr(cursor: Cursor, read: (cursor: Cursor) => SyntaxNode): SyntaxNode {
  const { start } = cursor;
  return cursor.accept("&") ? cursor.node("by_ref", start, [assignable(read(cursor))]) : read(cursor);
}

/** A variable or a pattern that is assigned to. */
export function target(cursor: Cursor, node: SyntaxNode): SyntaxNode {
  if (node.type === "pattern") cursor.mode--;
  else if (node.type !== "array") return assignable(node);
  const parts = node.children.map((part) =>
    part.role === "key" || part.type === "by_ref" ? part : target(cursor, part),
  );
  return cursor.node("list_literal", node.start, parts, "", node.end);
}

export function assignable(node: SyntaxNode): SyntaxNode {
  if (!ASSIGNABLE.has(node.type)) throw GIVE_UP;
  return node;
}

function conditional(cursor: Cursor): SyntaxNode {
  const height = cursor.enter();
  let node = coalescing(cursor);
  while (cursor.accept("?")) {
    const parts = [as("condition", node)];
    if (!cursor.is(":")) parts.push(as("body", expression(cursor)));
    cursor.expect(":");
    parts.push(coalescing(cursor));
    cursor.link();
    node = cursor.node("conditional_expression", node.start, parts);
  }
  cursor.leave(height);
  return node;
}

function coalescing(cursor: Cursor): SyntaxNode {
  const left = binary(cursor, OPERATORS, concatenation);
  if (!cursor.accept("??")) return left;
  return marked(cursor.node("binary_expression", left.start, [left, nested(cursor, coalescing)]), "??");
}

function nested(cursor: Cursor, read: (cursor: Cursor) => SyntaxNode): SyntaxNode {
  const height = cursor.enter();
  const node = read(cursor);
  cursor.leave(height);
  return node;
}

/** Generated code joins thousands of strings, so all but the first are siblings. */
function concatenation(cursor: Cursor): SyntaxNode {
  const first = operand(cursor);
  if (!cursor.is(".")) return first;
  const { start } = cursor;
  const rest: SyntaxNode[] = [];
  while (cursor.accept(".")) rest.push(nested(cursor, operand));
  return cursor.node("binary_expression", first.start, [first, cursor.node("operation", start, rest)]);
}

function operand(cursor: Cursor): SyntaxNode {
  const left = unary(cursor);
  if (!cursor.accept("instanceof")) return left;
  return marked(cursor.node("binary_expression", left.start, [left, classReference(cursor)]), "instanceof");
}

function unary(cursor: Cursor): SyntaxNode {
  const { start, token, text } = cursor;
  switch (token) {
    case "<variable>":
    case "<string>":
    case "<name>":
      break;
    case "!":
    case "-":
    case "+":
    case "~":
    case "@":
      return prefixed(cursor, "operation", operand);
    case "++":
    case "--":
      return prefixed(cursor, "operation", () => assignable(primary(cursor)));
    case "clone":
      return prefixed(cursor, "clone_expression", unary);
    case "throw":
    case "print":
      return prefixed(cursor, "operation", expression);
    case "include":
    case "include_once":
    case "require":
    case "require_once":
      return prefixed(cursor, `${token}_expression`, expression);
    case "yield":
      return yielded(cursor);
    case "(":
      if (codeAt(text, start + 1) === 36 || !matchesAt(CAST, text, start)) break;
      resumeAt(cursor, CAST.lastIndex);
      return cursor.node("operation", start, [nested(cursor, unary)]);
  }
  return assignment(cursor, primary(cursor));
}

function prefixed(cursor: Cursor, type: string, read: (cursor: Cursor) => SyntaxNode): SyntaxNode {
  const { start } = cursor;
  cursor.next();
  return cursor.node(type, start, [nested(cursor, read)]);
}

function yielded(cursor: Cursor): SyntaxNode {
  const { start } = cursor;
  cursor.next();
  if (cursor.is(";") || cursor.is(")") || cursor.is(",") || cursor.is("]")) return cursor.node("operation", start, []);
  const delegates = cursor.text.slice(cursor.start, cursor.end).toLowerCase() === "from";
  if (delegates) cursor.next();
  const parts = [conditional(cursor)];
  if (!delegates && cursor.accept("=>")) parts.push(conditional(cursor));
  return cursor.node("operation", start, parts);
}

/** An assignment binds to the variable before it, whatever operator precedes that: `!$a = f()`. */
function assignment(cursor: Cursor, left: SyntaxNode): SyntaxNode {
  if (cursor.accept("=")) {
    cursor.accept("&");
    const parts = [as("left", target(cursor, left)), as("right", conditional(cursor))];
    return cursor.node("assignment_expression", left.start, parts);
  }
  if (cursor.accept("++") || cursor.accept("--")) return cursor.node("operation", left.start, [assignable(left)]);
  if (codeAt(cursor.text, cursor.end - 1) !== 61 || !AUGMENTED.has(cursor.token)) return left;
  cursor.next();
  const parts = [as("left", assignable(left)), as("right", conditional(cursor))];
  return cursor.node("augmented_assignment_expression", left.start, parts);
}

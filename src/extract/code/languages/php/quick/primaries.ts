// Operands, with the calls, indices and members that follow them.
import type { Cursor } from "../../../quick/cursor.js";
import { as, GIVE_UP, marked } from "../../../quick/token-reader.js";
import { codeAt } from "../../../quick/tokens.js";
import type { SyntaxNode } from "../../../syntax.js";
import { anonymousClass, attributes, closure } from "./declarations.js";
import { expression } from "./expressions.js";
import { array, doubleQuoted, heredoc, isString } from "./literals.js";
import { isWord } from "./scanner.js";

export function primary(cursor: Cursor): SyntaxNode {
  switch (cursor.token) {
    case "<variable>":
    case "$":
      return chain(cursor, variable(cursor), true);
    case "<name>":
    case "<qualified>":
    case "exit":
      return chain(cursor, cursor.leaf(cursor.is("<qualified>") ? "qualified_name" : "name"), true);
    case "<string>":
      return chain(cursor, cursor.leaf("string"), true);
    case "<integer>":
      return cursor.leaf("integer");
    case "null":
      return cursor.leaf("null");
    case "<float>":
    case "true":
    case "false":
      return cursor.leaf("literal");
    case "[":
    case "array":
    case "list":
      return chain(cursor, array(cursor), true);
    case "(":
      return chain(cursor, parenthesized(cursor), true);
    case "new":
      return creation(cursor);
    case '"':
      return chain(cursor, doubleQuoted(cursor), true);
    case "<<<":
      return heredoc(cursor);
    case "match":
      return match(cursor);
    case "self":
    case "parent":
    case "static":
      if (cursor.text.startsWith("::", cursor.end)) return chain(cursor, cursor.leaf("name"), true);
  }
  return closure(cursor, cursor.start, attributes(cursor));
}

export function className(cursor: Cursor): SyntaxNode {
  return cursor.is("<qualified>") ? cursor.leaf("qualified_name") : cursor.name("name");
}

/** The name of a member, which may be a keyword. */
export function identifier(cursor: Cursor, role = ""): SyntaxNode {
  if (!isWord(cursor)) throw GIVE_UP;
  return cursor.leaf("name", role);
}

export function plainVariable(cursor: Cursor, role = ""): SyntaxNode {
  if (!cursor.is("<variable>")) throw GIVE_UP;
  return cursor.leaf("variable_name", role);
}

function parenthesized(cursor: Cursor): SyntaxNode {
  return cursor.node("parenthesized_expression", cursor.start, [enclosed(cursor, "(", ")")]);
}

export function enclosed(cursor: Cursor, opening: string, closing: string): SyntaxNode {
  cursor.expect(opening);
  const inner = expression(cursor);
  cursor.expect(closing);
  return inner;
}

/** What follows `new` or `instanceof`. */
export function classReference(cursor: Cursor): SyntaxNode {
  if (cursor.is("(")) return parenthesized(cursor);
  if (cursor.is("<variable>") || cursor.is("$")) return chain(cursor, variable(cursor), false);
  const isRelative = cursor.is("self") || cursor.is("static") || cursor.is("parent");
  const name = isRelative ? cursor.leaf("name") : className(cursor);
  return cursor.is("::") ? chain(cursor, name, false) : name;
}

export function argumentList(cursor: Cursor): SyntaxNode {
  const { start, text } = cursor;
  const values: SyntaxNode[] = [];
  cursor.expect("(");
  while (cursor.continues(")", values.length === 0)) {
    if (codeAt(text, cursor.end) === 58 && codeAt(text, cursor.end + 1) !== 58 && isWord(cursor)) {
      cursor.next();
      cursor.next();
    }
    const isPlaceholder = cursor.accept("...") && values.length === 0 && cursor.is(")");
    const value = isPlaceholder ? cursor.node("variadic_placeholder", start, []) : expression(cursor);
    // Only `define` looks into an argument.
    values.push(values.length === 0 && isString(value) ? cursor.node("argument", value.start, [value]) : value);
  }
  return cursor.node("arguments", start, values, "arguments");
}

function variable(cursor: Cursor): SyntaxNode {
  const { start } = cursor;
  if (!cursor.accept("$")) return plainVariable(cursor);
  const name = cursor.is("{") ? enclosed(cursor, "{", "}") : plainVariable(cursor);
  return cursor.node("dynamic_variable_name", start, [name]);
}

function chain(cursor: Cursor, head: SyntaxNode, takesCalls: boolean): SyntaxNode {
  const { start } = head;
  for (let node = head; ; cursor.link()) {
    const { token } = cursor;
    if (token === "->" || token === "?->" || token === "::") node = member(cursor, node, takesCalls);
    else if (token === "(" && takesCalls)
      node = cursor.node("function_call_expression", start, [node, argumentList(cursor)]);
    else if (cursor.accept("[")) {
      const parts = cursor.is("]") ? [node] : [node, expression(cursor)];
      cursor.expect("]");
      node = cursor.node("subscript_expression", start, parts);
    } else return node;
  }
}

function member(cursor: Cursor, owner: SyntaxNode, takesCalls: boolean): SyntaxNode {
  const { token } = cursor;
  const { start } = owner;
  cursor.next();
  const isComputed = cursor.is("{");
  const isNamed = isWord(cursor);
  const name = as("name", isNamed ? cursor.leaf("name") : isComputed ? enclosed(cursor, "{", "}") : variable(cursor));
  const isCall = takesCalls && cursor.is("(");
  if (token !== "::") {
    as("object", owner);
    if (isCall) return cursor.node("member_call_expression", start, [owner, name, argumentList(cursor)]);
    return cursor.node(token === "->" ? "member_access_expression" : "nullsafe_member_access_expression", start, [
      owner,
      name,
    ]);
  }
  if (isCall) return marked(cursor.node("scoped_call_expression", start, [owner, name, argumentList(cursor)]), token);
  if (isComputed || (isNamed && !takesCalls)) throw GIVE_UP;
  const type = isNamed ? "class_constant_access_expression" : "scoped_property_access_expression";
  return marked(cursor.node(type, start, [owner, name]), token);
}

function creation(cursor: Cursor): SyntaxNode {
  const { start } = cursor;
  cursor.next();
  const isAnonymous = cursor.is("class") || cursor.is("readonly") || cursor.is("#[");
  const parts = [isAnonymous ? anonymousClass(cursor) : classReference(cursor)];
  if (!isAnonymous && cursor.is("(")) parts.push(argumentList(cursor));
  const node = cursor.node("object_creation_expression", start, parts);
  return isAnonymous || parts.length > 1 ? chain(cursor, node, true) : node;
}

function match(cursor: Cursor): SyntaxNode {
  const { start } = cursor;
  cursor.next();
  const parts = [enclosed(cursor, "(", ")")];
  cursor.expect("{");
  while (cursor.continues("}", parts.length === 1)) {
    if (cursor.accept("default")) cursor.expect("=>");
    else
      do parts.push(expression(cursor));
      while (cursor.continues("=>", false));
    parts.push(expression(cursor));
  }
  return cursor.node("operation", start, parts);
}

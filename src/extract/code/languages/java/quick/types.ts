import type { Cursor } from "../../../quick/cursor.js";
import { as, GIVE_UP } from "../../../quick/token-reader.js";
import { SyntaxNode } from "../../../syntax.js";
import { acceptClosingAngle, PRIMITIVES } from "./lexer.js";
import { annotations } from "./modifiers.js";

export function type(cursor: Cursor): SyntaxNode {
  if (!cursor.is("@")) return unannotatedType(cursor);
  return cursor.node("annotated_type", cursor.start, [...annotations(cursor), unannotatedType(cursor)]);
}

export function unannotatedType(cursor: Cursor): SyntaxNode {
  const element = elementType(cursor);
  return dimensions(cursor) ? arrayOf(cursor, element) : element;
}

export function arrayOf(cursor: Cursor, element: SyntaxNode): SyntaxNode {
  return cursor.node("array_type", element.start, [as("element", element)]);
}

/** A type without brackets. */
export function elementType(cursor: Cursor): SyntaxNode {
  if (cursor.is("<name>")) return restOfType(cursor, cursor.leaf("type_identifier"));
  const primitive = PRIMITIVES.get(cursor.token);
  if (primitive === undefined) throw GIVE_UP;
  return cursor.leaf(primitive);
}

/** The type arguments and inner types after a type's name. */
export function restOfType(cursor: Cursor, name: SyntaxNode): SyntaxNode {
  for (let node = name; ; cursor.link()) {
    if (cursor.is("<")) node = cursor.node("generic_type", name.start, [node, typeArguments(cursor)]);
    if (!cursor.accept(".")) return node;
    annotations(cursor);
    node = cursor.node("scoped_type_identifier", name.start, [node, cursor.name("type_identifier")]);
  }
}

/** A dotted name that was read as an expression, and has turned out to be a type. */
export function toType(cursor: Cursor, node: SyntaxNode): SyntaxNode {
  const { start, end, children } = node;
  if (node.type === "identifier") return new SyntaxNode("type_identifier", "", start, end, undefined, cursor.text);
  if (node.type !== "field_access") throw GIVE_UP;
  const parts = children.map((child) => toType(cursor, child));
  return cursor.node("scoped_type_identifier", start, parts, "", end);
}

/** Pairs of empty brackets, if there are any. The annotations of `String @Nullable ... names` are taken here too. */
export function dimensions(cursor: Cursor): SyntaxNode | undefined {
  const { start } = cursor;
  let found = false;
  while (cursor.is("[") || cursor.is("@")) {
    annotations(cursor);
    if (cursor.is("...")) break;
    cursor.expect("[");
    cursor.expect("]");
    found = true;
  }
  return found ? cursor.node("dimensions", start, [], "dimensions") : undefined;
}

export function typeArguments(cursor: Cursor): SyntaxNode {
  const { start } = cursor;
  const outerHeight = cursor.enter();
  const items: SyntaxNode[] = [];
  cursor.next();
  while (!acceptClosingAngle(cursor)) {
    if (items.length > 0) cursor.expect(",");
    annotations(cursor);
    items.push(cursor.is("?") ? wildcard(cursor) : unannotatedType(cursor));
  }
  cursor.leave(outerHeight);
  return cursor.node("type_arguments", start, items);
}

function wildcard(cursor: Cursor): SyntaxNode {
  const { start } = cursor;
  cursor.next();
  if (cursor.is("super")) return cursor.node("wildcard", start, [cursor.leaf("super"), type(cursor)]);
  return cursor.node("wildcard", start, cursor.accept("extends") ? [type(cursor)] : []);
}

export function typeParameters(cursor: Cursor): SyntaxNode {
  const { start } = cursor;
  const items: SyntaxNode[] = [];
  do {
    cursor.next();
    annotations(cursor);
    const name = cursor.name("type_identifier");
    const parts = cursor.accept("extends") ? [name, typeList(cursor, "type_bound", "&")] : [name];
    items.push(cursor.node("type_parameter", name.start, parts));
  } while (cursor.is(","));
  cursor.expect(">");
  return cursor.node("type_parameters", start, items, "type_parameters");
}

export function typeList(cursor: Cursor, nodeType: string, separator = ","): SyntaxNode {
  const { start } = cursor;
  const items = [type(cursor)];
  while (cursor.accept(separator)) items.push(type(cursor));
  return cursor.node(nodeType, start, items);
}

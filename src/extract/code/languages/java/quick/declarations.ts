// Types and their members.
import type { Cursor } from "../../../quick/cursor.js";
import { as } from "../../../quick/token-reader.js";
import type { SyntaxNode } from "../../../syntax.js";
import { argumentList, parenthesisedList, variableValue } from "./expressions.js";
import { acceptWord, isWord } from "./lexer.js";
import { isBeforeName } from "./lookahead.js";
import { annotations, elementValue, modifiers } from "./modifiers.js";
import { block } from "./statements.js";
import { dimensions, type, typeList, typeParameters, unannotatedType } from "./types.js";

type Kind = "class" | "interface" | "enum" | "record" | "annotation_type";

/** The rest of a type's declaration after its modifiers, or undefined with nothing taken. */
export function typeDeclaration(cursor: Cursor, start: number, parts: SyntaxNode[]): SyntaxNode | undefined {
  const kind = kindAt(cursor);
  if (kind === undefined) return undefined;
  cursor.next();
  if (kind === "annotation_type") cursor.expect("interface");
  parts.push(cursor.name("identifier", "name"));
  const isExtensible = kind === "class" || kind === "interface";
  if (cursor.is("<") && (isExtensible || kind === "record")) parts.push(typeParameters(cursor));
  if (kind === "record") parts.push(formalParameters(cursor));
  if (kind === "class" && cursor.accept("extends")) {
    parts.push(cursor.node("superclass", cursor.start, [type(cursor)], "superclass"));
  }
  if (kind !== "annotation_type" && cursor.accept(kind === "interface" ? "extends" : "implements")) {
    const clause = kind === "interface" ? "extends_interfaces" : "super_interfaces";
    parts.push(cursor.node(clause, cursor.start, [typeList(cursor, "type_list")]));
  }
  if (isExtensible && acceptWord(cursor, "permits")) typeList(cursor, "type_list");
  parts.push(classBody(cursor, kind));
  return cursor.node(`${kind}_declaration`, start, parts);
}

function kindAt(cursor: Cursor): Kind | undefined {
  const { token } = cursor;
  if (token === "<name>") return isWord(cursor, "record") && cursor.peek(isBeforeName) ? "record" : undefined;
  if (token === "class" || token === "interface" || token === "enum") return token;
  return token === "@" ? "annotation_type" : undefined;
}

export function classBody(cursor: Cursor, kind: Kind = "class"): SyntaxNode {
  const { start } = cursor;
  const members: SyntaxNode[] = [];
  cursor.expect("{");
  while (kind === "enum" && !cursor.is(";") && !cursor.is("}")) {
    members.push(enumConstant(cursor));
    if (!cursor.is(";") && !cursor.is("}")) cursor.expect(",");
  }
  while (!cursor.accept("}")) {
    const outerHeight = cursor.enter();
    if (!cursor.accept(";")) members.push(member(cursor, kind));
    cursor.leave(outerHeight);
  }
  return cursor.node("class_body", start, members, "body");
}

function enumConstant(cursor: Cursor): SyntaxNode {
  const { start } = cursor;
  annotations(cursor);
  const parts = [cursor.name("identifier", "name")];
  if (cursor.is("(")) parts.push(argumentList(cursor));
  if (cursor.is("{")) parts.push(classBody(cursor));
  return cursor.node("enum_constant", start, parts);
}

function member(cursor: Cursor, kind: Kind): SyntaxNode {
  const { start } = cursor;
  const hasInstances = kind !== "interface" && kind !== "annotation_type";
  const parts = modifiers(cursor);
  if (hasInstances && cursor.is("{") && (parts[0]?.text ?? "static") === "static") return block(cursor);
  const declared = typeDeclaration(cursor, start, parts);
  if (declared) return declared;
  const isGeneric = kind !== "annotation_type" && cursor.is("<");
  if (isGeneric) parts.push(typeParameters(cursor));
  const mayConstruct = annotations(cursor).length === 0 && hasInstances;
  const written = unannotatedType(cursor);
  if (mayConstruct && written.type === "type_identifier" && !cursor.is("<name>")) {
    parts.push(as("name", written));
    if (kind === "record" && !isGeneric && cursor.is("{")) {
      return cursor.node("compact_constructor_declaration", start, [...parts, as("body", block(cursor))]);
    }
    parts.push(formalParameters(cursor));
    if (cursor.accept("throws")) parts.push(typeList(cursor, "throws"));
    parts.push(as("body", block(cursor, "constructor_body")));
    return cursor.node("constructor_declaration", start, parts);
  }
  parts.push(as("type", written));
  const name = cursor.name("identifier", "name");
  if (!isGeneric && !cursor.is("(")) {
    return declarators(cursor, "field_declaration", start, parts, variableHead(cursor, name));
  }
  parts.push(name);
  return kind === "annotation_type" ? annotationElement(cursor, start, parts) : method(cursor, start, parts);
}

function method(cursor: Cursor, start: number, parts: SyntaxNode[]): SyntaxNode {
  parts.push(formalParameters(cursor));
  dimensions(cursor);
  if (cursor.accept("throws")) parts.push(typeList(cursor, "throws"));
  if (!cursor.accept(";")) parts.push(as("body", block(cursor)));
  return cursor.node("method_declaration", start, parts);
}

function annotationElement(cursor: Cursor, start: number, parts: SyntaxNode[]): SyntaxNode {
  cursor.expect("(");
  cursor.expect(")");
  if (cursor.accept("default")) parts.push(as("value", elementValue(cursor)));
  cursor.expect(";");
  return cursor.node("annotation_type_element_declaration", start, parts);
}

export function formalParameters(cursor: Cursor): SyntaxNode {
  return as("parameters", parenthesisedList(cursor, "formal_parameters", formalParameter));
}

function formalParameter(cursor: Cursor): SyntaxNode {
  const { start } = cursor;
  const parts = modifiers(cursor);
  parts.push(as("type", unannotatedType(cursor)));
  const isVariadic = cursor.accept("...");
  parts.push(cursor.name("identifier", "name"));
  const brackets = isVariadic ? undefined : dimensions(cursor);
  if (brackets) parts.push(brackets);
  return cursor.node(isVariadic ? "spread_parameter" : "formal_parameter", start, parts);
}

/** A variable's name, and the brackets after it. */
export function variableHead(cursor: Cursor, name = cursor.name("identifier", "name")): SyntaxNode[] {
  const brackets = dimensions(cursor);
  return brackets ? [name, brackets] : [name];
}

/** The rest of a declaration of fields or variables, after the head of the first. */
export function declarators(
  cursor: Cursor,
  nodeType: string,
  start: number,
  parts: SyntaxNode[],
  firstHead: SyntaxNode[],
): SyntaxNode {
  for (let head = firstHead; ; head = variableHead(cursor)) {
    if (cursor.accept("=")) head.push(as("value", variableValue(cursor)));
    parts.push(cursor.node("variable_declarator", (head[0] as SyntaxNode).start, head, "declarator"));
    if (cursor.accept(";")) return cursor.node(nodeType, start, parts);
    cursor.expect(",");
  }
}

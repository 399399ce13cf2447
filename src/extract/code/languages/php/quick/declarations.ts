// Classes, their members, functions and types. `parts` collects a declaration's children, from its attributes on.
import { wordSet } from "../../../../../model/collections.js";
import type { Cursor } from "../../../quick/cursor.js";
import { as, GIVE_UP } from "../../../quick/token-reader.js";
import { endOfMatch } from "../../../quick/tokens.js";
import type { SyntaxNode } from "../../../syntax.js";
import { expression, referenceOr } from "./expressions.js";
import { argumentList, className, identifier, plainVariable } from "./primaries.js";
import { isWord, matchesAt, resumeAt } from "./scanner.js";
import { block } from "./statements.js";

const PRIMITIVES = wordSet("array bool callable false float int iterable mixed never null object string true void");
const TYPE_WORDS = wordSet("<name> <qualified> array self parent static null false true");
const FOR_WRITING = /\(set\)/y;
const PASSED_BY_REFERENCE = /&\s*[$.]/y;
const BACKING_TYPE = /(?:int|string)\b/y;
const CONSTANT_VALUE = /\s*=/y;

/** The start of a declaration's children: its attributes, if it has any. */
export function attributes(cursor: Cursor): SyntaxNode[] {
  if (!cursor.is("#[")) return [];
  const { start } = cursor;
  const found: SyntaxNode[] = [];
  while (cursor.accept("#[")) {
    do {
      const name = className(cursor);
      found.push(cursor.node("attribute", name.start, cursor.is("(") ? [name, argumentList(cursor)] : [name]));
    } while (cursor.continues("]", false));
  }
  return [cursor.node("attribute_list", start, found, "attributes")];
}

export function typeDeclaration(cursor: Cursor, start: number, parts: SyntaxNode[]): SyntaxNode {
  let isClass = false;
  while (cursor.accept("final") || cursor.accept("abstract") || cursor.accept("readonly")) isClass = true;
  const keyword = isClass ? "class" : cursor.token;
  cursor.expect(keyword);
  parts.push(cursor.name("name", "name"));
  if (keyword === "enum" && cursor.accept(":")) resumeAt(cursor, endOfMatch(cursor, BACKING_TYPE));
  typeBody(cursor, keyword, parts);
  return cursor.node(`${keyword}_declaration`, start, parts);
}

export function anonymousClass(cursor: Cursor): SyntaxNode {
  const { start } = cursor;
  const parts = attributes(cursor);
  cursor.accept("readonly");
  cursor.expect("class");
  if (cursor.is("(")) parts.push(argumentList(cursor));
  typeBody(cursor, "class", parts);
  return cursor.node("anonymous_class", start, parts);
}

function typeBody(cursor: Cursor, keyword: string, parts: SyntaxNode[]): void {
  if ((keyword === "class" || keyword === "interface") && cursor.accept("extends"))
    parts.push(cursor.node("base_clause", cursor.start, classNames(cursor)));
  if ((keyword === "class" || keyword === "enum") && cursor.accept("implements"))
    parts.push(cursor.node("class_interface_clause", cursor.start, classNames(cursor)));
  const { start } = cursor;
  const members: SyntaxNode[] = [];
  const height = cursor.enter();
  cursor.expect("{");
  while (!cursor.accept("}")) members.push(cursor.is("use") ? traitUse(cursor) : member(cursor, keyword === "enum"));
  cursor.leave(height);
  parts.push(cursor.node("declaration_list", start, members, "body"));
}

function classNames(cursor: Cursor): SyntaxNode[] {
  const names = [className(cursor)];
  while (cursor.accept(",")) names.push(className(cursor));
  return names;
}

function member(cursor: Cursor, isInEnum: boolean): SyntaxNode {
  const { start } = cursor;
  const parts = attributes(cursor);
  if (isInEnum && cursor.accept("case")) {
    parts.push(identifier(cursor, "name"));
    if (cursor.accept("=")) expression(cursor);
    cursor.expect(";");
    return cursor.node("enum_case", start, parts);
  }
  const hasModifiers = modifiers(cursor, parts);
  if (cursor.is("const")) return constants(cursor, start, parts);
  if (cursor.is("function")) return namedFunction(cursor, "method_declaration", start, parts);
  if (isInEnum || !(hasModifiers || cursor.accept("var"))) throw GIVE_UP;
  if (!cursor.is("<variable>")) parts.push(type(cursor, "type"));
  do {
    const name = plainVariable(cursor, "name");
    const element = cursor.accept("=") ? [name, as("default_value", expression(cursor))] : [name];
    parts.push(cursor.node("property_element", name.start, element));
  } while (cursor.accept(","));
  cursor.expect(";");
  return cursor.node("property_declaration", start, parts);
}

/** Returns whether there were any. */
function modifiers(cursor: Cursor, parts: SyntaxNode[]): boolean {
  for (const first = cursor.start; ; ) {
    const { token, start } = cursor;
    if (token === "public" || token === "private" || token === "protected") {
      resumeAt(cursor, matchesAt(FOR_WRITING, cursor.text, cursor.end) ? FOR_WRITING.lastIndex : cursor.end);
      parts.push(cursor.node("visibility_modifier", start, []));
    } else if (token === "static") parts.push(cursor.leaf("static_modifier"));
    else if (token === "readonly" || token === "final" || token === "abstract") cursor.next();
    else return start > first;
  }
}

export function constants(cursor: Cursor, start: number, parts: SyntaxNode[]): SyntaxNode {
  cursor.next();
  if (!matchesAt(CONSTANT_VALUE, cursor.text, cursor.end)) type(cursor, "");
  do {
    const name = identifier(cursor);
    cursor.expect("=");
    parts.push(cursor.node("const_element", name.start, [name, expression(cursor)]));
  } while (cursor.accept(","));
  cursor.expect(";");
  return cursor.node("const_declaration", start, parts);
}

function traitUse(cursor: Cursor): SyntaxNode {
  const { start } = cursor;
  cursor.next();
  const parts = classNames(cursor);
  if (cursor.accept("{")) {
    const rules: SyntaxNode[] = [];
    while (!cursor.accept("}")) rules.push(traitRule(cursor));
    parts.push(cursor.node("use_list", start, rules));
  } else cursor.expect(";");
  return cursor.node("use_declaration", start, parts);
}

function traitRule(cursor: Cursor): SyntaxNode {
  const name = className(cursor);
  const { start } = name;
  const isQualified = cursor.accept("::");
  const parts = [
    isQualified ? cursor.node("class_constant_access_expression", start, [name, identifier(cursor)]) : name,
  ];
  const isChoice = isQualified && cursor.accept("insteadof");
  if (isChoice) classNames(cursor);
  else {
    cursor.expect("as");
    if (!modifiers(cursor, parts) || isWord(cursor)) parts.push(identifier(cursor));
  }
  cursor.expect(";");
  return cursor.node(isChoice ? "use_instead_of_clause" : "use_as_clause", start, parts);
}

export function namedFunction(cursor: Cursor, nodeType: string, start: number, parts: SyntaxNode[]): SyntaxNode {
  const isMethod = nodeType === "method_declaration";
  cursor.next();
  cursor.accept("&");
  parts.push(isMethod ? identifier(cursor, "name") : cursor.name("name", "name"), parameters(cursor));
  if (cursor.accept(":")) parts.push(type(cursor, "return_type"));
  if (!isMethod || !cursor.accept(";")) parts.push(block(cursor));
  return cursor.node(nodeType, start, parts);
}

export function closure(cursor: Cursor, start: number, parts: SyntaxNode[]): SyntaxNode {
  cursor.accept("static");
  const isArrow = cursor.accept("fn");
  if (!isArrow) cursor.expect("function");
  cursor.accept("&");
  parts.push(parameters(cursor));
  if (!isArrow && cursor.accept("use")) {
    const listStart = cursor.start;
    cursor.expect("(");
    do referenceOr(cursor, plainVariable);
    while (cursor.continues(")", false));
    parts.push(cursor.node("anonymous_function_use_clause", listStart, []));
  }
  if (cursor.accept(":")) parts.push(type(cursor, "return_type"));
  if (isArrow) cursor.expect("=>");
  parts.push(isArrow ? as("body", expression(cursor)) : block(cursor));
  return cursor.node(isArrow ? "arrow_function" : "anonymous_function", start, parts);
}

function parameters(cursor: Cursor): SyntaxNode {
  const { start } = cursor;
  const list: SyntaxNode[] = [];
  cursor.expect("(");
  while (cursor.continues(")", list.length === 0)) list.push(parameter(cursor));
  return cursor.node("formal_parameters", start, list, "parameters");
}

function parameter(cursor: Cursor): SyntaxNode {
  const { start } = cursor;
  const parts = attributes(cursor);
  const isPromoted = modifiers(cursor, parts);
  if (!cursor.is("<variable>") && !cursor.is("&") && !cursor.is("...")) parts.push(type(cursor, "type"));
  cursor.accept("&");
  const isVariadic = !isPromoted && cursor.accept("...");
  parts.push(plainVariable(cursor, "name"));
  if (!isVariadic && cursor.accept("=")) parts.push(as("default_value", expression(cursor)));
  if (isPromoted) return cursor.node("property_promotion_parameter", start, parts);
  return cursor.node(isVariadic ? "variadic_parameter" : "simple_parameter", start, parts);
}

/** A type is read from its text, and its children are only the classes that it names. */
export function type(cursor: Cursor, role: string): SyntaxNode {
  const { start } = cursor;
  const classes: SyntaxNode[] = [];
  if (cursor.accept("?")) typeName(cursor, classes);
  else
    do {
      const isGrouped = cursor.accept("(");
      do typeName(cursor, classes);
      while (cursor.is("&") && !matchesAt(PASSED_BY_REFERENCE, cursor.text, cursor.start) && cursor.accept("&"));
      if (isGrouped) cursor.expect(")");
    } while (cursor.accept("|"));
  return cursor.node("type", start, classes, role);
}

function typeName(cursor: Cursor, classes: SyntaxNode[]): void {
  if (!TYPE_WORDS.has(cursor.token)) throw GIVE_UP;
  if (PRIMITIVES.has(cursor.text.slice(cursor.start, cursor.end))) cursor.next();
  else classes.push(cursor.leaf("named_type"));
}

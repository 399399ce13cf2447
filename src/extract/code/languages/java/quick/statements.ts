// The extractor only walks through a statement that opens no scope, so the parts of one go straight into the block
// around it.
import type { Cursor } from "../../../quick/cursor.js";
import { as, GIVE_UP } from "../../../quick/token-reader.js";
import type { SyntaxNode } from "../../../syntax.js";
import { declarators, typeDeclaration, variableHead } from "./declarations.js";
import { argumentList, expression, parenthesised } from "./expressions.js";
import { acceptWord, isWord } from "./lexer.js";
import { isConstructorCall, isPattern, isVariable } from "./lookahead.js";
import { modifiers } from "./modifiers.js";
import { typeList, unannotatedType } from "./types.js";

/** The cursor's mode in a `case` label, where `->` begins no lambda. */
export const IN_LABEL = 1;

export function block(cursor: Cursor, nodeType = "block"): SyntaxNode {
  const { start } = cursor;
  const parts: SyntaxNode[] = [];
  cursor.expect("{");
  if (nodeType === "constructor_body" && cursor.peek(isConstructorCall)) {
    const callee = cursor.leaf(cursor.token);
    parts.push(cursor.node("explicit_constructor_invocation", callee.start, [callee, argumentList(cursor)]));
    cursor.expect(";");
  }
  while (!cursor.accept("}")) statement(cursor, parts);
  return cursor.node(nodeType, start, parts);
}

function statement(cursor: Cursor, into: SyntaxNode[]): void {
  const outerHeight = cursor.enter();
  if (cursor.is("<name>") || !keywordStatement(cursor, into)) plainStatement(cursor, into);
  cursor.leave(outerHeight);
}

/** Returns false, with nothing taken, at a declaration or an expression. */
function keywordStatement(cursor: Cursor, into: SyntaxNode[]): boolean {
  if (cursor.accept("return")) {
    if (!cursor.accept(";")) into.push(terminated(cursor));
  } else if (cursor.is("{")) into.push(block(cursor));
  else if (cursor.is("if")) ifStatement(cursor, into);
  else if (cursor.accept("throw")) into.push(terminated(cursor));
  else if (cursor.is("for")) into.push(forStatement(cursor));
  else if (cursor.is("try")) tryStatement(cursor, into);
  else if (cursor.is("switch")) into.push(switchExpression(cursor));
  else if (cursor.accept("synchronized")) into.push(parenthesised(cursor), block(cursor));
  else if (cursor.accept("while")) {
    into.push(parenthesised(cursor));
    statement(cursor, into);
  } else if (cursor.accept("do")) {
    statement(cursor, into);
    cursor.expect("while");
    into.push(parenthesised(cursor));
    cursor.expect(";");
  } else if (cursor.accept("break") || cursor.accept("continue")) {
    cursor.accept("<name>");
    cursor.expect(";");
  } else if (cursor.accept("assert")) {
    into.push(expression(cursor));
    if (cursor.accept(":")) into.push(expression(cursor));
    cursor.expect(";");
  } else return cursor.accept(";");
  return true;
}

function plainStatement(cursor: Cursor, into: SyntaxNode[]): void {
  const { start } = cursor;
  if (acceptWord(cursor, "yield")) {
    into.push(terminated(cursor));
    return;
  }
  const parts = modifiers(cursor);
  const declared = typeDeclaration(cursor, start, parts);
  if (declared) into.push(declared);
  else if (parts.length > 0 || cursor.peek(isVariable)) {
    parts.push(as("type", unannotatedType(cursor)));
    into.push(declarators(cursor, "local_variable_declaration", start, parts, variableHead(cursor)));
  } else {
    const node = expression(cursor);
    if (node.type === "identifier" && cursor.accept(":")) statement(cursor, into);
    else {
      into.push(node);
      cursor.expect(";");
    }
  }
}

function terminated(cursor: Cursor): SyntaxNode {
  const node = expression(cursor);
  cursor.expect(";");
  return node;
}

function ifStatement(cursor: Cursor, into: SyntaxNode[]): void {
  while (cursor.accept("if")) {
    into.push(parenthesised(cursor));
    statement(cursor, into);
    if (!cursor.accept("else")) return;
  }
  statement(cursor, into);
}

function forStatement(cursor: Cursor): SyntaxNode {
  const { start } = cursor;
  cursor.next();
  cursor.expect("(");
  const head = typedHead(cursor);
  const parts: SyntaxNode[] = [];
  if (head) {
    const name = variableHead(cursor);
    if (cursor.accept(":")) {
      const value = as("value", expression(cursor));
      cursor.expect(")");
      statement(cursor, parts);
      const body = cursor.node("block", value.end, parts, "body");
      return cursor.node("enhanced_for_statement", start, [...head, ...name, value, body]);
    }
    parts.push(declarators(cursor, "local_variable_declaration", start, head, name));
  } else expressionsUpTo(cursor, ";", parts);
  if (!cursor.accept(";")) parts.push(terminated(cursor));
  expressionsUpTo(cursor, ")", parts);
  statement(cursor, parts);
  return cursor.node("for_statement", start, parts);
}

/** The modifiers and type of a variable, if one is declared here. */
function typedHead(cursor: Cursor): SyntaxNode[] | undefined {
  const parts = modifiers(cursor);
  if (parts.length === 0 && !cursor.peek(isVariable)) return undefined;
  parts.push(as("type", unannotatedType(cursor)));
  return parts;
}

function expressionsUpTo(cursor: Cursor, closing: string, into: SyntaxNode[]): void {
  if (cursor.accept(closing)) return;
  do into.push(expression(cursor));
  while (cursor.accept(","));
  cursor.expect(closing);
}

function tryStatement(cursor: Cursor, into: SyntaxNode[]): void {
  const { start } = cursor;
  cursor.next();
  const hasResources = cursor.accept("(");
  const parts = hasResources ? [resource(cursor)] : into;
  if (hasResources) {
    while (cursor.accept(";") && !cursor.is(")")) parts.push(resource(cursor));
    cursor.expect(")");
  }
  parts.push(block(cursor));
  if (!hasResources && !cursor.is("catch") && !cursor.is("finally")) throw GIVE_UP;
  while (cursor.is("catch")) parts.push(catchClause(cursor));
  if (cursor.accept("finally")) parts.push(block(cursor));
  if (hasResources) into.push(cursor.node("try_with_resources_statement", start, parts));
}

function resource(cursor: Cursor): SyntaxNode {
  const { start } = cursor;
  const head = typedHead(cursor);
  if (!head) {
    const node = expression(cursor);
    if (node.type !== "identifier" && node.type !== "field_access") throw GIVE_UP;
    return node;
  }
  head.push(cursor.name("identifier", "name"));
  cursor.expect("=");
  return cursor.node("resource", start, [...head, as("value", expression(cursor))]);
}

function catchClause(cursor: Cursor): SyntaxNode {
  const { start } = cursor;
  cursor.next();
  cursor.expect("(");
  const parts = [...modifiers(cursor), typeList(cursor, "catch_type", "|"), cursor.name("identifier", "name")];
  const caught = cursor.node("catch_formal_parameter", start, parts);
  cursor.expect(")");
  return cursor.node("catch_clause", start, [caught, block(cursor)]);
}

export function switchExpression(cursor: Cursor): SyntaxNode {
  const { start } = cursor;
  cursor.next();
  const subject = parenthesised(cursor);
  const parts: SyntaxNode[] = [];
  let separator: string | undefined;
  cursor.expect("{");
  while (!cursor.accept("}")) {
    const labelStart = cursor.start;
    const label = switchLabel(cursor);
    separator ??= cursor.is("->") ? "->" : ":";
    cursor.expect(separator);
    if (separator === "->") {
      if (cursor.is("{") || cursor.is("throw")) statement(cursor, label);
      else label.push(terminated(cursor));
      parts.push(cursor.node("switch_rule", labelStart, label));
    } else {
      for (const part of label) parts.push(part);
      while (!cursor.is("case") && !cursor.is("default") && !cursor.is("}")) statement(cursor, parts);
    }
  }
  return cursor.node("switch_expression", start, [subject, cursor.node("switch_block", subject.end, parts)]);
}

function switchLabel(cursor: Cursor): SyntaxNode[] {
  const parts: SyntaxNode[] = [];
  if (cursor.accept("default")) return parts;
  cursor.expect("case");
  cursor.mode = IN_LABEL;
  if (cursor.peek(isPattern)) {
    parts.push(pattern(cursor, unannotatedType(cursor)));
    if (acceptWord(cursor, "when")) parts.push(expression(cursor));
  } else {
    do parts.push(expression(cursor));
    while (cursor.accept(",") && !cursor.accept("default"));
  }
  cursor.mode = 0;
  return parts;
}

/** The rest of a pattern, after its type. */
export function pattern(cursor: Cursor, written: SyntaxNode): SyntaxNode {
  const { start, end } = written;
  if (!cursor.accept("(")) return cursor.node("type_pattern", start, [written, cursor.name("identifier")]);
  const outerHeight = cursor.enter();
  // The grammar takes a record's plain name for an expression.
  const parts = [written.type === "type_identifier" ? cursor.node("identifier", start, [], "", end) : written];
  while (!cursor.accept(")")) {
    if (parts.length > 1) cursor.expect(",");
    parts.push(isWord(cursor, "_") ? cursor.leaf("underscore_pattern") : pattern(cursor, unannotatedType(cursor)));
  }
  cursor.leave(outerHeight);
  return cursor.node("record_pattern", start, parts);
}

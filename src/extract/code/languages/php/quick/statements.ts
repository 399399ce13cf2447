// A statement that changes no variable's type has no node: its expressions and inner statements join the list around it.
import { wordSet } from "../../../../../model/collections.js";
import type { Cursor } from "../../../quick/cursor.js";
import { as, GIVE_UP } from "../../../quick/token-reader.js";
import { endOfMatch } from "../../../quick/tokens.js";
import type { SyntaxNode } from "../../../syntax.js";
import { attributes, constants, namedFunction, type, typeDeclaration } from "./declarations.js";
import { assignable, expression, expressionList, referenceOr, target } from "./expressions.js";
import { enclosed, plainVariable, primary } from "./primaries.js";
import { matchesAt, resumeAt } from "./scanner.js";

const TYPE_OPENINGS = wordSet("class interface trait enum final abstract readonly");
const CLOSINGS = wordSet("} case default else elseif endif endfor endforeach endwhile endswitch");
const FUNCTION_NAME = /[\s&]*[^\s&(]/y;
const DIRECTIVE = /\( ?(?:strict_types|ticks) ?= ?\d+ ?\)/y;
const STATIC_VARIABLE = /\s*\$/y;

export function block(cursor: Cursor): SyntaxNode {
  const { start } = cursor;
  const inner: SyntaxNode[] = [];
  braced(cursor, inner);
  return cursor.node("compound_statement", start, inner, "body");
}

function braced(cursor: Cursor, into: SyntaxNode[]): void {
  cursor.expect("{");
  while (!cursor.accept("}")) statement(cursor, into);
}

export function statement(cursor: Cursor, into: SyntaxNode[]): void {
  const height = cursor.enter();
  if (cursor.is("<variable>") || !compoundStatement(cursor, into)) simpleStatement(cursor, into);
  cursor.leave(height);
}

/** `?>` ends a statement as `;` does. */
export function endStatement(cursor: Cursor): void {
  if (!cursor.accept(";")) cursor.expect("?>");
}

const isAtEnd = (cursor: Cursor): boolean => cursor.is(";") || cursor.is("?>");

function simpleStatement(cursor: Cursor, into: SyntaxNode[]): void {
  const { start, text } = cursor;
  if (cursor.is("<variable>")) into.push(expression(cursor));
  else if (cursor.accept("return") || cursor.accept("break") || cursor.accept("continue")) {
    if (!isAtEnd(cursor)) into.push(expression(cursor));
  } else if (cursor.accept("echo")) expressionList(cursor, into);
  else if (cursor.accept("unset")) {
    cursor.expect("(");
    do into.push(assignable(primary(cursor)));
    while (cursor.continues(")", false));
  } else if (cursor.accept("exit")) {
    if (cursor.accept("(") && !cursor.accept(")")) {
      into.push(expression(cursor));
      cursor.expect(")");
    }
  } else if (cursor.accept("global")) {
    do into.push(cursor.node("global_declaration", start, [plainVariable(cursor)]));
    while (cursor.accept(","));
  } else if (cursor.is("static") && matchesAt(STATIC_VARIABLE, text, cursor.end)) {
    do {
      cursor.next();
      plainVariable(cursor);
      if (cursor.accept("=")) into.push(expression(cursor));
    } while (cursor.is(","));
  } else if (cursor.accept("declare")) resumeAt(cursor, endOfMatch(cursor, DIRECTIVE));
  else if (cursor.accept("goto")) into.push(cursor.name("name"));
  else if (!isAtEnd(cursor)) {
    const node = expression(cursor);
    into.push(node);
    const isLabel = node.type === "name" && cursor.accept(":");
    if (isLabel) return;
  }
  endStatement(cursor);
}

/** Returns whether there was one. */
function compoundStatement(cursor: Cursor, into: SyntaxNode[]): boolean {
  const { start } = cursor;
  if (cursor.accept("if")) ifStatement(cursor, into);
  else if (cursor.accept("foreach")) into.push(foreachStatement(cursor, start));
  else if (cursor.accept("try")) tryStatement(cursor, into);
  else if (cursor.accept("switch")) switchStatement(cursor, into);
  else if (cursor.accept("while")) {
    into.push(enclosed(cursor, "(", ")"));
    loopBody(cursor, "endwhile", into);
  } else if (cursor.accept("for")) {
    cursor.expect("(");
    for (const closing of [";", ";", ")"]) {
      if (!cursor.is(closing)) expressionList(cursor, into);
      cursor.expect(closing);
    }
    loopBody(cursor, "endfor", into);
  } else if (cursor.accept("do")) {
    statement(cursor, into);
    cursor.expect("while");
    into.push(enclosed(cursor, "(", ")"));
    endStatement(cursor);
  } else if (cursor.is("{")) braced(cursor, into);
  else return declaration(cursor, into);
  return true;
}

function declaration(cursor: Cursor, into: SyntaxNode[]): boolean {
  const { start } = cursor;
  const parts = attributes(cursor);
  if (TYPE_OPENINGS.has(cursor.token)) into.push(typeDeclaration(cursor, start, parts));
  else if (cursor.is("const")) into.push(constants(cursor, start, parts));
  else if (cursor.is("function") && matchesAt(FUNCTION_NAME, cursor.text, cursor.end))
    into.push(namedFunction(cursor, "function_definition", start, parts));
  else if (parts.length > 0) throw GIVE_UP;
  else return false;
  return true;
}

/** The statements after a colon, up to the keyword that closes them. */
function section(cursor: Cursor, into: SyntaxNode[]): void {
  while (!CLOSINGS.has(cursor.token)) statement(cursor, into);
}

function loopBody(cursor: Cursor, closing: string, into: SyntaxNode[]): void {
  if (!cursor.accept(":")) return statement(cursor, into);
  section(cursor, into);
  cursor.expect(closing);
  endStatement(cursor);
}

/** Each `elseif` becomes an `if` of its own, so that a long series is no nesting. */
function ifStatement(cursor: Cursor, into: SyntaxNode[]): void {
  let hasColons: boolean | undefined;
  const branch = (inner: SyntaxNode[]): void => {
    hasColons ??= cursor.is(":");
    if (hasColons) cursor.expect(":");
    (hasColons ? section : statement)(cursor, inner);
  };
  do {
    const condition = as("condition", enclosed(cursor, "(", ")"));
    const { start } = cursor;
    const inner: SyntaxNode[] = [];
    branch(inner);
    into.push(cursor.node("if_statement", condition.start, [condition, cursor.node("branch", start, inner, "body")]));
  } while (cursor.accept("elseif"));
  if (cursor.accept("else")) branch(into);
  if (!hasColons) return;
  cursor.expect("endif");
  endStatement(cursor);
}

function foreachStatement(cursor: Cursor, start: number): SyntaxNode {
  cursor.expect("(");
  const items = expression(cursor);
  cursor.expect("as");
  const first = loopVariable(cursor);
  const parts = [items, cursor.accept("=>") ? cursor.node("pair", first.start, [first, loopVariable(cursor)]) : first];
  cursor.expect(")");
  loopBody(cursor, "endforeach", parts);
  return cursor.node("foreach_statement", start, parts);
}

function loopVariable(cursor: Cursor): SyntaxNode {
  return cursor.is("&") ? referenceOr(cursor, primary) : target(cursor, primary(cursor));
}

function switchStatement(cursor: Cursor, into: SyntaxNode[]): void {
  into.push(enclosed(cursor, "(", ")"));
  const hasColon = cursor.accept(":");
  if (!hasColon) cursor.expect("{");
  while (!cursor.accept(hasColon ? "endswitch" : "}")) {
    if (cursor.accept("case")) into.push(expression(cursor));
    else cursor.expect("default");
    if (!cursor.accept(";")) cursor.expect(":");
    section(cursor, into);
  }
  if (hasColon) endStatement(cursor);
}

function tryStatement(cursor: Cursor, into: SyntaxNode[]): void {
  braced(cursor, into);
  if (!cursor.is("catch") && !cursor.is("finally")) throw GIVE_UP;
  for (let { start } = cursor; cursor.accept("catch"); start = cursor.start) {
    cursor.expect("(");
    const parts = [type(cursor, "type")];
    if (cursor.is("<variable>")) parts.push(plainVariable(cursor, "name"));
    cursor.expect(")");
    parts.push(block(cursor));
    into.push(cursor.node("catch_clause", start, parts));
  }
  if (cursor.accept("finally")) braced(cursor, into);
}

import { as, GIVE_UP, marked } from "../../../quick/token-reader.js";
import type { SyntaxNode } from "../../../syntax.js";
import { declaration, declarators } from "./declarations.js";
import { expression } from "./expressions.js";
import { pattern } from "./functions.js";
import { decorators } from "./members.js";
import { exportStatement, importStatement } from "./modules.js";
import { parenthesized } from "./primaries.js";
import type { Reader } from "./reader.js";
import { annotation } from "./types.js";

export function block(reader: Reader, role = ""): SyntaxNode {
  const { start } = reader;
  const statements: SyntaxNode[] = [];
  reader.expect("{");
  while (reader.token !== "}") statements.push(statement(reader));
  reader.next();
  if (reader.hasTypes) reader.takeTrailingComments();
  return reader.node("statement_block", start, statements, role);
}

export function statement(reader: Reader): SyntaxNode {
  const outer = reader.enter();
  const node = (reader.token === "<name>" ? undefined : keywordStatement(reader)) ?? expressionStatement(reader);
  reader.leave(outer);
  return node;
}

function expressionStatement(reader: Reader): SyntaxNode {
  const { start } = reader;
  const value = expression(reader);
  if (value.type === "identifier" && reader.accept(":")) {
    return reader.node("labeled_statement", start, [statement(reader)]);
  }
  reader.semicolon();
  return reader.node("expression_statement", start, [value]);
}

function keywordStatement(reader: Reader): SyntaxNode | undefined {
  const { start, token } = reader;
  switch (token) {
    case "if": {
      reader.next();
      const parts = [parenthesized(reader), statement(reader)];
      if (reader.accept("else")) parts.push(statement(reader));
      return reader.node("if_statement", start, parts);
    }
    case "return":
    case "throw": {
      reader.next();
      const parts = token === "return" && reader.endsStatement() ? [] : [expression(reader)];
      reader.semicolon();
      return reader.node(token === "return" ? "return_statement" : "throw_statement", start, parts);
    }
    case "{":
      return block(reader);
    case "import":
      return reader.peek((after) => after.is("(") || after.is(".")) ? undefined : importStatement(reader);
    case "export":
      return exportStatement(reader, start, []);
    case "for":
      return forStatement(reader);
    case "while":
      reader.next();
      return reader.node("while_statement", start, [parenthesized(reader), statement(reader)]);
    case "do": {
      reader.next();
      const body = statement(reader);
      reader.expect("while");
      const condition = parenthesized(reader);
      reader.accept(";");
      return reader.node("do_statement", start, [body, condition]);
    }
    case "try":
      return tryStatement(reader);
    case "switch":
      return switchStatement(reader);
    case "break":
    case "continue":
    case "debugger":
      reader.next();
      if (token !== "debugger" && !reader.endsStatement()) reader.name();
      reader.semicolon();
      return reader.node("empty_statement", start, []);
    case ";":
      return reader.leaf("empty_statement");
    case "@": {
      const parts = decorators(reader);
      return reader.is("export") ? exportStatement(reader, start, parts) : declaration(reader, start, parts);
    }
    default:
      return declaration(reader, start, []);
  }
}

function forStatement(reader: Reader): SyntaxNode {
  const { start } = reader;
  reader.next();
  const awaits = reader.accept("await");
  reader.expect("(");
  const declares = reader.is("const") || reader.is("let") || reader.is("var");
  const left = reader.is(";") ? undefined : reader.attempt((at) => loopVariable(at, declares));
  const parts: SyntaxNode[] = [];
  if (left) {
    const { token } = reader;
    reader.next();
    parts.push(as("left", left), as("right", expression(reader)));
    reader.expect(")");
    parts.push(as("body", statement(reader)));
    return marked(reader.node("for_in_statement", start, parts), token);
  }
  if (awaits) throw GIVE_UP;
  const firstStart = reader.start;
  if (!declares && !reader.is(";")) parts.push(expression(reader, true));
  const variables = declares ? declarators(reader, true) : undefined;
  reader.expect(";");
  if (variables) parts.push(reader.node("lexical_declaration", firstStart, variables));
  if (!reader.is(";")) parts.push(expression(reader));
  reader.expect(";");
  if (!reader.is(")")) parts.push(expression(reader));
  reader.expect(")");
  parts.push(statement(reader));
  return reader.node("for_statement", start, parts);
}

/** What stands before `of` or `in`. Undefined in a loop with neither. */
function loopVariable(reader: Reader, declares: boolean): SyntaxNode | undefined {
  if (declares) reader.next();
  const left = pattern(reader, !declares);
  return reader.is("of") || reader.is("in") ? left : undefined;
}

function tryStatement(reader: Reader): SyntaxNode {
  const { start } = reader;
  reader.next();
  const parts = [block(reader)];
  const catchStart = reader.start;
  if (reader.accept("catch")) {
    const caught: SyntaxNode[] = [];
    if (reader.accept("(")) {
      caught.push(as("parameter", pattern(reader, false)));
      if (reader.hasTypes && reader.is(":")) annotation(reader);
      reader.expect(")");
    }
    caught.push(block(reader, "body"));
    parts.push(reader.node("catch_clause", catchStart, caught));
  }
  if (reader.accept("finally")) parts.push(block(reader));
  return reader.node("try_statement", start, parts);
}

/** The cases' values and statements are one flat list, as they share a scope. */
function switchStatement(reader: Reader): SyntaxNode {
  const { start } = reader;
  reader.next();
  const subject = parenthesized(reader);
  const bodyStart = reader.start;
  const parts: SyntaxNode[] = [];
  reader.expect("{");
  while (!reader.accept("}")) {
    if (reader.accept("case")) parts.push(expression(reader));
    else reader.expect("default");
    reader.expect(":");
    while (!reader.is("case") && !reader.is("default") && !reader.is("}")) parts.push(statement(reader));
  }
  return reader.node("switch_statement", start, [subject, reader.node("switch_body", bodyStart, parts)]);
}

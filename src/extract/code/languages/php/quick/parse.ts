// A parser for valid PHP. Rare syntax, such as property hooks, backticks and `${name}` in a string, goes to the grammar.
import { type Cursor, parseWith } from "../../../quick/cursor.js";
import { as, GIVE_UP, marked } from "../../../quick/token-reader.js";
import type { SyntaxNode, SyntaxTree } from "../../../syntax.js";
import { className } from "./primaries.js";
import { scan } from "./scanner.js";
import { endStatement, statement } from "./statements.js";

export function parseQuickly(text: string): SyntaxTree | undefined {
  return parseWith(text, scan, "program", (cursor) => {
    const statements = topStatements(cursor, "<end>");
    // A pattern such as `[, $a]` stands where a value should.
    if (cursor.mode !== 0) throw GIVE_UP;
    return statements;
  });
}

function topStatements(cursor: Cursor, closing: string): SyntaxNode[] {
  const statements: SyntaxNode[] = [];
  while (!cursor.is(closing)) {
    if (cursor.is("use")) statements.push(useDeclaration(cursor));
    else if (cursor.is("namespace") && closing === "<end>") statements.push(namespaceDefinition(cursor));
    else statement(cursor, statements);
  }
  return statements;
}

function namespaceDefinition(cursor: Cursor): SyntaxNode {
  const { start } = cursor;
  cursor.next();
  const parts = cursor.is("{") ? [] : [as("name", className(cursor))];
  if (cursor.accept("{")) {
    parts.push(cursor.node("compound_statement", cursor.start, topStatements(cursor, "}"), "body"));
    cursor.next();
  } else endStatement(cursor);
  return cursor.node("namespace_definition", start, parts);
}

function useDeclaration(cursor: Cursor): SyntaxNode {
  const { start } = cursor;
  cursor.next();
  const isValue = acceptValueKeyword(cursor);
  const first = className(cursor);
  let parts: SyntaxNode[];
  if (cursor.accept("\\")) {
    const clauses: SyntaxNode[] = [];
    cursor.expect("{");
    do clauses.push(useClause(cursor, acceptValueKeyword(cursor), className(cursor)));
    while (cursor.continues("}", false));
    const prefix = cursor.node("namespace_name", first.start, [], "", first.end);
    parts = [prefix, cursor.node("namespace_use_group", first.end, clauses, "body")];
  } else {
    parts = [useClause(cursor, false, first)];
    while (cursor.accept(",")) parts.push(useClause(cursor, false, className(cursor)));
  }
  endStatement(cursor);
  return importing(isValue, cursor.node("namespace_use_declaration", start, parts));
}

function useClause(cursor: Cursor, isValue: boolean, name: SyntaxNode): SyntaxNode {
  const parts = cursor.accept("as") ? [name, cursor.name("name", "alias")] : [name];
  return importing(isValue, cursor.node("namespace_use_clause", name.start, parts));
}

const acceptValueKeyword = (cursor: Cursor): boolean => cursor.accept("function") || cursor.accept("const");

/** Functions and constants are imported alike. */
const importing = (isValue: boolean, node: SyntaxNode): SyntaxNode => (isValue ? marked(node, "function") : node);

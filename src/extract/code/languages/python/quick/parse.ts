// A parser for plain, valid Python, several times as fast as the grammar and with the grammar's node names.
// At a syntax error, or rarer syntax such as `match`, it gives up and tree-sitter takes the file.
import { wordSet } from "../../../../../model/collections.js";
import { as, GIVE_UP } from "../../../quick/token-reader.js";
import type { SyntaxNode, SyntaxTree } from "../../../syntax.js";
import {
  annotation,
  argumentList,
  expression,
  listOf,
  operand,
  parameterList,
  startsExpression,
} from "./expressions.js";
import { Lexer } from "./lexer.js";

const AUGMENTED = wordSet("+= -= *= /= //= %= **= @= &= |= ^= <<= >>=");
const KEYWORD_STATEMENTS = wordSet("return raise assert del pass break continue global nonlocal");
const CLAUSES = wordSet("elif else except finally");

export function parseQuickly(text: string): SyntaxTree | undefined {
  const lexer = new Lexer(text);
  try {
    lexer.next();
    const statements = statementsAt(lexer, 0);
    if (!lexer.is("<end>")) return undefined;
    return { root: lexer.node("module", 0, statements, "", text.length), comments: lexer.comments, flaw: undefined };
  } catch (error) {
    if (error === GIVE_UP) return undefined;
    throw error;
  }
}

function statementsAt(lexer: Lexer, indentation: number): SyntaxNode[] {
  const statements: SyntaxNode[] = [];
  while (lexer.indentation() === indentation) {
    const compound = compoundStatement(lexer, indentation);
    if (compound) statements.push(compound);
    else simpleStatements(lexer, statements);
  }
  if (lexer.indentation() > indentation) throw GIVE_UP;
  return statements;
}

function block(lexer: Lexer, outer: number): SyntaxNode {
  lexer.expect(":");
  const isIndented = lexer.accept("<newline>");
  const { start } = lexer;
  if (isIndented && lexer.indentation() <= outer) throw GIVE_UP;
  lexer.descend(1);
  const statements = isIndented ? statementsAt(lexer, lexer.indentation()) : simpleStatements(lexer, []);
  lexer.descend(-1);
  return as("body", lexer.node("block", start, statements));
}

function compoundStatement(lexer: Lexer, indentation: number): SyntaxNode | undefined {
  const { start } = lexer;
  if (lexer.is("@")) return decorated(lexer, indentation);
  const isAsync = lexer.accept("async");
  const keyword = lexer.token;
  if (keyword === "def" || keyword === "class") return definition(lexer, start, indentation);
  let parts: SyntaxNode[];
  if (lexer.accept("if") || lexer.accept("while")) parts = [as("condition", expression(lexer))];
  else if (lexer.accept("try")) parts = [];
  else if (lexer.accept("with")) parts = withItems(lexer);
  else if (lexer.accept("for")) {
    parts = [as("left", listOf(lexer, "pattern_list", operand))];
    lexer.expect("in");
    parts.push(as("right", listOf(lexer, "expression_list")));
  } else if (isAsync) throw GIVE_UP;
  else return undefined;

  parts.push(block(lexer, indentation));
  while (CLAUSES.has(lexer.token) && lexer.indentation() === indentation) {
    const { token, start: clauseStart } = lexer;
    lexer.next();
    const head = lexer.is(":") ? [] : [aliased(lexer)];
    parts.push(lexer.node(`${token}_clause`, clauseStart, [...head, block(lexer, indentation)]));
  }
  return lexer.node(`${keyword}_statement`, start, parts);
}

function withItems(lexer: Lexer): SyntaxNode[] {
  const items: SyntaxNode[] = [];
  do items.push(lexer.node("with_item", lexer.start, [aliased(lexer)]));
  while (lexer.accept(","));
  return items;
}

function aliased(lexer: Lexer): SyntaxNode {
  const value = expression(lexer);
  if (!lexer.accept("as")) return value;
  const alias = as("alias", lexer.node("as_pattern_target", lexer.start, [operand(lexer)]));
  return lexer.node("as_pattern", value.start, [value, alias]);
}

function decorated(lexer: Lexer, indentation: number): SyntaxNode {
  const { start } = lexer;
  const parts: SyntaxNode[] = [];
  for (let at = start; lexer.accept("@"); at = lexer.start) {
    parts.push(lexer.node("decorator", at, [expression(lexer)]));
    lexer.expect("<newline>");
  }
  const definitionStart = lexer.start;
  lexer.accept("async");
  return lexer.node("decorated_definition", start, [
    ...parts,
    as("definition", definition(lexer, definitionStart, indentation)),
  ]);
}

function definition(lexer: Lexer, start: number, indentation: number): SyntaxNode {
  const isClass = lexer.accept("class");
  if (!isClass) lexer.expect("def");
  const parts = [as("name", lexer.name())];
  if (!isClass) {
    const listStart = lexer.start;
    lexer.expect("(");
    const parameters = parameterList(lexer, ")");
    lexer.next();
    parts.push(as("parameters", lexer.node("parameters", listStart, parameters)));
    if (lexer.accept("->")) parts.push(annotation(lexer, "return_type"));
  } else if (lexer.is("(")) parts.push(as("superclasses", argumentList(lexer)));
  parts.push(block(lexer, indentation));
  return lexer.node(isClass ? "class_definition" : "function_definition", start, parts);
}

function simpleStatements(lexer: Lexer, statements: SyntaxNode[]): SyntaxNode[] {
  do statements.push(simpleStatement(lexer));
  while (lexer.accept(";") && !lexer.is("<newline>"));
  lexer.expect("<newline>");
  return statements;
}

function simpleStatement(lexer: Lexer): SyntaxNode {
  const { start, token } = lexer;
  if (token === "import" || token === "from") return importStatement(lexer);
  if (!KEYWORD_STATEMENTS.has(token)) return lexer.node("expression_statement", start, [assignment(lexer)]);
  lexer.next();
  const parts = startsExpression(lexer) ? [listOf(lexer, "expression_list")] : [];
  if (token === "raise" && lexer.accept("from")) parts.push(expression(lexer));
  return lexer.node(`${token}_statement`, start, parts);
}

/** An assignment, or only the expression that might have begun one. */
function assignment(lexer: Lexer): SyntaxNode {
  const left = listOf(lexer, "expression_list");
  if (AUGMENTED.has(lexer.token)) {
    lexer.next();
    return lexer.node("augmented_assignment", left.start, [
      as("left", left),
      as("right", listOf(lexer, "expression_list")),
    ]);
  }
  const parts = [left];
  if (lexer.accept(":")) parts.push(annotation(lexer, "type"));
  lexer.descend(1);
  if (lexer.accept("=")) parts.push(as("right", assignment(lexer)));
  lexer.descend(-1);
  if (parts.length === 1) return left;
  as("left", left);
  return lexer.node("assignment", left.start, parts);
}

function importStatement(lexer: Lexer): SyntaxNode {
  const { start } = lexer;
  const from = lexer.accept("from") ? as("module_name", dottedName(lexer)) : undefined;
  const parts = from ? [from] : [];
  lexer.expect("import");
  const isBracketed = lexer.accept("(");
  do {
    const name = as("name", lexer.is("*") ? lexer.leaf("wildcard_import") : dottedName(lexer));
    if (name.type === "wildcard_import") parts.push(as("", name));
    else if (lexer.accept("as"))
      parts.push(as("name", lexer.node("aliased_import", name.start, [name, as("alias", lexer.name())])));
    else parts.push(name);
  } while (lexer.accept(",") && !lexer.is(")"));
  if (isBracketed) lexer.expect(")");
  if (from?.text === "__future__") return lexer.node("future_import_statement", start, []);
  return lexer.node(from ? "import_from_statement" : "import_statement", start, parts);
}

function dottedName(lexer: Lexer): SyntaxNode {
  const { start } = lexer;
  while (
    lexer.is(".") ||
    lexer.is("...") ||
    (lexer.is("<name>") && (lexer.start === start || lexer.text[lexer.lastEnd - 1] === "."))
  )
    lexer.next();
  if (lexer.start === start) throw GIVE_UP;
  return lexer.node("dotted_name", start, []);
}

// Operators of one kind make one flat node, since nothing that reads the tree needs their precedence.
import { wordSet } from "../../../../../model/collections.js";
import { as, GIVE_UP } from "../../../quick/token-reader.js";
import type { SyntaxNode } from "../../../syntax.js";
import type { Lexer } from "./lexer.js";
import { stringLiteral } from "./strings.js";

const BINARY = wordSet("+ - * / // % ** @ & | ^ << >> < > <= >= == != in is not");
const STARTS_EXPRESSION = wordSet(
  "<name> <number> <string> ( [ { - + ~ * ** ... not lambda await yield None True False",
);
const CONSTANTS: Record<string, string> = { None: "none", True: "true", False: "false", "...": "ellipsis" };

export function startsExpression(lexer: Lexer): boolean {
  return STARTS_EXPRESSION.has(lexer.token);
}

/** One item, or several as a node of the given type. */
export function listOf(lexer: Lexer, type: string, item: (lexer: Lexer) => SyntaxNode = expression): SyntaxNode {
  const first = item(lexer);
  if (!lexer.is(",")) return first;
  const items = [first];
  while (lexer.accept(",") && startsExpression(lexer)) items.push(item(lexer));
  return lexer.node(type, first.start, items);
}

export function expression(lexer: Lexer): SyntaxNode {
  const { start } = lexer;
  lexer.descend(1);
  let node: SyntaxNode;
  if (lexer.accept("lambda")) {
    const parameters = lexer.is(":")
      ? []
      : [as("parameters", lexer.node("lambda_parameters", lexer.start, parameterList(lexer, ":")))];
    lexer.expect(":");
    node = lexer.node("lambda", start, [...parameters, as("body", expression(lexer))]);
  } else if (lexer.accept("yield")) {
    const isDelegating = lexer.accept("from");
    node = lexer.node("yield", start, startsExpression(lexer) ? [listOf(lexer, "expression_list")] : []);
    if (isDelegating) node.addToken("from");
  } else {
    node = joined(lexer, "or");
    if (lexer.accept("if")) {
      const condition = joined(lexer, "or");
      lexer.expect("else");
      node = lexer.node("conditional_expression", start, [node, condition, expression(lexer)]);
    } else if (lexer.accept(":="))
      node = lexer.node("named_expression", start, [as("name", node), as("value", expression(lexer))]);
  }
  lexer.descend(-1);
  return node;
}

function joined(lexer: Lexer, word: "or" | "and"): SyntaxNode {
  const first = word === "or" ? joined(lexer, "and") : operation(lexer);
  if (!lexer.is(word)) return first;
  const parts = [first];
  while (lexer.accept(word)) parts.push(word === "or" ? joined(lexer, "and") : operation(lexer));
  const node = lexer.node("boolean_operator", first.start, parts);
  node.addToken(word);
  return node;
}

function operation(lexer: Lexer): SyntaxNode {
  const first = operand(lexer);
  if (endsItem(lexer.token) || !BINARY.has(lexer.token)) return first;
  const parts = [first];
  while (BINARY.has(lexer.token)) {
    if (lexer.accept("not")) lexer.expect("in");
    else lexer.next();
    parts.push(operand(lexer));
  }
  return lexer.node("binary_operator", first.start, parts);
}

/** What follows most operands, which spares them the look-up. */
const endsItem = (token: string): boolean => token === "," || token === ")" || token === "<newline>" || token === "=";

/** A value with its prefixes, calls, attributes and subscripts. */
export function operand(lexer: Lexer): SyntaxNode {
  const { start, token } = lexer;
  if (
    token !== "<name>" &&
    token !== "<string>" &&
    (token === "await" || token === "not" || token === "~" || BINARY.has(token)) &&
    startsExpression(lexer)
  ) {
    lexer.next();
    lexer.descend(1);
    const inner = operand(lexer);
    lexer.descend(-1);
    return lexer.node(token === "await" ? token : token === "*" ? "list_splat" : "unary_operator", start, [inner]);
  }
  let node = atom(lexer);
  for (let steps = 0; steps < 200; steps++) {
    if (lexer.accept(".")) node = lexer.node("attribute", start, [as("object", node), as("attribute", lexer.name())]);
    else if (lexer.is("("))
      node = lexer.node("call", start, [as("function", node), as("arguments", argumentList(lexer))]);
    else if (lexer.accept("["))
      node = lexer.node("subscript", start, [as("value", node), ...itemsUntil(lexer, "]", slice, [])]);
    else return node;
  }
  throw GIVE_UP;
}

function atom(lexer: Lexer): SyntaxNode {
  const { token } = lexer;
  if (token === "<name>") return lexer.leaf("identifier");
  if (token === "<string>") return stringLiteral(lexer);
  if (token === "<number>") return lexer.leaf("integer");
  if (token === "(") return bracketed(lexer, ")", "tuple", "generator_expression", expression);
  if (token === "[") return bracketed(lexer, "]", "list", "list_comprehension", expression);
  if (token === "{") return bracketed(lexer, "}", "dictionary", "dictionary_comprehension", pair);
  const constant = CONSTANTS[token];
  if (!constant) throw GIVE_UP;
  return lexer.leaf(constant);
}

export function argumentList(lexer: Lexer): SyntaxNode {
  return bracketed(lexer, ")", "argument_list", "generator_expression", argument);
}

function bracketed(
  lexer: Lexer,
  close: string,
  type: string,
  comprehension: string,
  item: (lexer: Lexer) => SyntaxNode,
): SyntaxNode {
  const { start } = lexer;
  lexer.next();
  if (lexer.accept(close)) return lexer.node(type, start, []);
  const items = [item(lexer)];
  if (lexer.accept(close)) return lexer.node(type === "tuple" ? "parenthesized_expression" : type, start, items);
  if (lexer.accept(",")) return lexer.node(type, start, itemsUntil(lexer, close, item, items));

  as("body", items[0] as SyntaxNode);
  while (!lexer.accept(close)) {
    const clauseStart = lexer.start;
    if (lexer.accept("if")) {
      items.push(lexer.node("if_clause", clauseStart, [joined(lexer, "or")]));
      continue;
    }
    lexer.accept("async");
    lexer.expect("for");
    const left = as("left", listOf(lexer, "pattern_list", operand));
    lexer.expect("in");
    items.push(lexer.node("for_in_clause", clauseStart, [left, as("right", joined(lexer, "or"))]));
  }
  return lexer.node(comprehension, start, items);
}

function itemsUntil(
  lexer: Lexer,
  close: string,
  item: (lexer: Lexer) => SyntaxNode,
  items: SyntaxNode[],
): SyntaxNode[] {
  while (!lexer.accept(close)) {
    items.push(item(lexer));
    if (!lexer.is(close)) lexer.expect(",");
  }
  return items;
}

function argument(lexer: Lexer): SyntaxNode {
  const first = expression(lexer);
  return lexer.accept("=")
    ? lexer.node("keyword_argument", first.start, [as("name", first), as("value", expression(lexer))])
    : first;
}

function pair(lexer: Lexer): SyntaxNode {
  const key = expression(lexer);
  return lexer.accept(":") ? lexer.node("pair", key.start, [as("key", key), as("value", expression(lexer))]) : key;
}

function slice(lexer: Lexer): SyntaxNode {
  const { start } = lexer;
  const parts = lexer.is(":") ? [] : [expression(lexer)];
  if (parts[0] && !lexer.is(":")) return as("subscript", parts[0]);
  while (lexer.accept(":")) if (startsExpression(lexer)) parts.push(expression(lexer));
  return as("subscript", lexer.node("slice", start, parts));
}

export function annotation(lexer: Lexer, role: string): SyntaxNode {
  return as(role, lexer.node("type", lexer.start, [expression(lexer)]));
}

/** Stops before `close`, which is ":" for a lambda, whose parameters have no types. */
export function parameterList(lexer: Lexer, close: ")" | ":"): SyntaxNode[] {
  const parameters: SyntaxNode[] = [];
  while (!lexer.is(close)) {
    const { start } = lexer;
    const isSplat = lexer.accept("*") || lexer.accept("**") || lexer.accept("/");
    if (lexer.is("<name>")) {
      const name = isSplat ? lexer.node("list_splat_pattern", start, [lexer.name()]) : lexer.name();
      const parts = [name];
      if (close === ")" && lexer.accept(":")) parts.push(annotation(lexer, "type"));
      if (lexer.accept("=")) parts.push(as("value", expression(lexer)));
      if (parts.length === 1) parameters.push(name);
      else if (parts.at(-1)?.role === "type") parameters.push(lexer.node("typed_parameter", start, parts));
      else parameters.push(lexer.node("default_parameter", start, [as("name", name), ...parts.slice(1)]));
    } else if (isSplat) parameters.push(lexer.node("keyword_separator", start, []));
    if (!lexer.is(close)) lexer.expect(",");
  }
  return parameters;
}

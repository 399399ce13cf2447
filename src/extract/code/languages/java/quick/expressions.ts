import { wordSet } from "../../../../../model/collections.js";
import type { Cursor } from "../../../quick/cursor.js";
import { binary, precedences } from "../../../quick/operators.js";
import { as, GIVE_UP, marked } from "../../../quick/token-reader.js";
import type { SyntaxNode } from "../../../syntax.js";
import { classBody, formalParameters } from "./declarations.js";
import { PRIMITIVES } from "./lexer.js";
import { isCast, isGenericReference, isLambda, isNameList } from "./lookahead.js";
import { annotations } from "./modifiers.js";
import { block, IN_LABEL, pattern, switchExpression } from "./statements.js";
import { arrayOf, dimensions, elementType, restOfType, toType, type, typeArguments, unannotatedType } from "./types.js";

// `instanceof` stands between these two tables.
const LOOSE = precedences("||", "&&", "|", "^", "&", "== !=");
const TIGHT = precedences("< > <= >=", "<< >> >>>", "+ -", "* / %");
const ASSIGNMENTS = wordSet("= += -= *= /= %= &= |= ^= <<= >>= >>>=");
const ASSIGNABLE = wordSet("identifier field_access array_access");
const LITERALS = new Map([
  ["<string>", "string_literal"],
  ["<char>", "character_literal"],
  ["<integer>", "decimal_integer_literal"],
  ["<float>", "decimal_floating_point_literal"],
  ["true", "true"],
  ["false", "false"],
  ["null", "null_literal"],
  ["this", "this"],
]);

export function expression(cursor: Cursor): SyntaxNode {
  const outerHeight = cursor.enter();
  let node = binary(cursor, LOOSE, relation);
  if (cursor.accept("?")) {
    const consequence = expression(cursor);
    cursor.expect(":");
    node = cursor.node("ternary_expression", node.start, [node, consequence, expression(cursor)]);
  } else if (ASSIGNMENTS.has(cursor.token) && ASSIGNABLE.has(node.type)) {
    cursor.next();
    node = cursor.node("assignment_expression", node.start, [node, expression(cursor)]);
  }
  cursor.leave(outerHeight);
  return node;
}

function relation(cursor: Cursor): SyntaxNode {
  const left = binary(cursor, TIGHT, unary);
  if (!cursor.accept("instanceof")) return left;
  cursor.accept("final");
  const tested = type(cursor);
  const parts = [as("left", left), cursor.is("(") ? pattern(cursor, tested) : tested];
  if (parts[1] === tested && cursor.is("<name>")) parts.push(cursor.leaf("identifier", "name"));
  return cursor.node("instanceof_expression", left.start, parts);
}

function unary(cursor: Cursor): SyntaxNode {
  switch (cursor.token) {
    case "<name>": {
      const name = cursor.leaf("identifier");
      if (cursor.is("(")) return suffixes(cursor, call(cursor, name.start, [as("name", name)]));
      return cursor.is("->") && cursor.mode !== IN_LABEL ? lambda(cursor, name) : suffixes(cursor, name);
    }
    case "(":
      if (cursor.mode !== IN_LABEL && cursor.peek(isLambda)) return lambda(cursor, lambdaParameters(cursor));
      return cursor.peek(isCast) ? prefixed(cursor, "cast_expression") : suffixes(cursor, parenthesised(cursor));
    case "!":
    case "-":
    case "+":
    case "~":
      return prefixed(cursor, "unary_expression");
    case "++":
    case "--":
      return prefixed(cursor, "update_expression");
    case "switch":
      return switchExpression(cursor);
    default:
      return suffixes(cursor, primary(cursor));
  }
}

/** An operand after an operator or a cast. */
function prefixed(cursor: Cursor, nodeType: string): SyntaxNode {
  const { start } = cursor;
  const outerHeight = cursor.enter();
  const parts: SyntaxNode[] = [];
  if (cursor.accept("(")) {
    do parts.push(as("type", type(cursor)));
    while (cursor.accept("&"));
    cursor.expect(")");
  } else cursor.next();
  parts.push(unary(cursor));
  cursor.leave(outerHeight);
  return cursor.node(nodeType, start, parts);
}

export function parenthesised(cursor: Cursor): SyntaxNode {
  const { start } = cursor;
  cursor.expect("(");
  const inner = expression(cursor);
  cursor.expect(")");
  return cursor.node("parenthesized_expression", start, [inner]);
}

function primary(cursor: Cursor): SyntaxNode {
  const literal = LITERALS.get(cursor.token);
  if (literal !== undefined) return cursor.leaf(literal);
  if (cursor.is("new")) return creation(cursor, cursor.start, []);
  if (PRIMITIVES.has(cursor.token)) return afterType(cursor, unannotatedType(cursor));
  if (!cursor.is("super")) throw GIVE_UP;
  const node = cursor.leaf("super");
  return cursor.accept(".") ? selection(cursor, node) : methodReference(cursor, node);
}

function suffixes(cursor: Cursor, first: SyntaxNode): SyntaxNode {
  const { start } = first;
  for (let node = first; ; cursor.link()) {
    if (cursor.accept(".")) node = afterDot(cursor, node);
    else if (cursor.accept("[")) {
      if (cursor.accept("]")) {
        dimensions(cursor);
        node = afterType(cursor, arrayOf(cursor, toType(cursor, node)));
      } else {
        node = cursor.node("array_access", start, [node, expression(cursor)]);
        cursor.expect("]");
      }
    } else if (cursor.is("::")) return methodReference(cursor, node);
    else if (cursor.accept("++") || cursor.accept("--")) return cursor.node("update_expression", start, [node]);
    else if (cursor.is("<") && cursor.peek(isGenericReference)) {
      const generic = restOfType(cursor, toType(cursor, node));
      return methodReference(cursor, dimensions(cursor) ? arrayOf(cursor, generic) : generic);
    } else return node;
  }
}

function afterDot(cursor: Cursor, object: SyntaxNode): SyntaxNode {
  const { start } = object;
  if (cursor.is("<name>")) return selection(cursor, object);
  if (cursor.accept("class")) return cursor.node("class_literal", start, [toType(cursor, object)]);
  if (cursor.is("this"))
    return cursor.node("field_access", start, [as("object", object), cursor.leaf("this", "field")]);
  if (cursor.is("new")) return creation(cursor, start, [object]);
  if (!cursor.is("super")) return selection(cursor, object);
  const keyword = cursor.leaf("type_identifier");
  if (cursor.accept(".")) return selection(cursor, object);
  return methodReference(cursor, cursor.node("scoped_type_identifier", start, [toType(cursor, object), keyword]));
}

/** A field or a call, after the dot. */
function selection(cursor: Cursor, object: SyntaxNode): SyntaxNode {
  const parts = cursor.is("<")
    ? [as("object", object), as("type_arguments", typeArguments(cursor)), cursor.name("identifier", "name")]
    : [as("object", object), cursor.name("identifier", "name")];
  if (cursor.is("(") || parts.length > 2) return call(cursor, object.start, parts);
  as("field", parts[1] as SyntaxNode);
  return cursor.node("field_access", object.start, parts);
}

function call(cursor: Cursor, start: number, parts: SyntaxNode[]): SyntaxNode {
  parts.push(argumentList(cursor));
  return cursor.node("method_invocation", start, parts);
}

export function argumentList(cursor: Cursor): SyntaxNode {
  return as("arguments", parenthesisedList(cursor, "argument_list", expression));
}

/** Java allows no comma after the last item. */
export function parenthesisedList(cursor: Cursor, nodeType: string, item: (cursor: Cursor) => SyntaxNode): SyntaxNode {
  const { start } = cursor;
  cursor.expect("(");
  const items = cursor.is(")") ? [] : [item(cursor)];
  while (cursor.accept(",")) items.push(item(cursor));
  cursor.expect(")");
  return cursor.node(nodeType, start, items);
}

/** What a type that is no name may begin: `int.class` or `int[]::new`. */
function afterType(cursor: Cursor, written: SyntaxNode): SyntaxNode {
  if (!cursor.accept(".")) return methodReference(cursor, written);
  cursor.expect("class");
  return cursor.node("class_literal", written.start, [written]);
}

function methodReference(cursor: Cursor, owner: SyntaxNode): SyntaxNode {
  cursor.expect("::");
  if (cursor.is("<")) typeArguments(cursor);
  if (cursor.accept("new")) return marked(cursor.node("method_reference", owner.start, [owner]), "new");
  return cursor.node("method_reference", owner.start, [owner, cursor.name("identifier")]);
}

/** `parts` holds the outer object of `outer.new Inner()`, or nothing. */
function creation(cursor: Cursor, start: number, parts: SyntaxNode[]): SyntaxNode {
  const isInner = parts.length > 0;
  cursor.next();
  for (const annotation of annotations(cursor)) parts.push(annotation);
  parts.push(as("type", elementType(cursor)));
  if (isInner || cursor.is("(")) {
    parts.push(argumentList(cursor));
    if (cursor.is("{")) parts.push(classBody(cursor));
    return cursor.node("object_creation_expression", start, parts);
  }
  let [isSized, isOpen] = [false, false];
  do {
    for (const annotation of annotations(cursor)) parts.push(annotation);
    cursor.expect("[");
    isOpen ||= cursor.is("]");
    isSized ||= !isOpen;
    if (!isOpen) parts.push(expression(cursor));
    cursor.expect("]");
  } while (cursor.is("[") || cursor.is("@"));
  if (!isSized) parts.push(initialiser(cursor, variableValue));
  return cursor.node("array_creation_expression", start, parts);
}

export function variableValue(cursor: Cursor): SyntaxNode {
  return cursor.is("{") ? initialiser(cursor, variableValue) : expression(cursor);
}

export function initialiser(cursor: Cursor, item: (cursor: Cursor) => SyntaxNode): SyntaxNode {
  const { start } = cursor;
  const outerHeight = cursor.enter();
  const items: SyntaxNode[] = [];
  cursor.expect("{");
  while (cursor.continues("}", items.length === 0)) items.push(item(cursor));
  cursor.leave(outerHeight);
  return cursor.node("array_initializer", start, items);
}

function lambdaParameters(cursor: Cursor): SyntaxNode {
  if (!cursor.peek(isNameList)) return formalParameters(cursor);
  const { start } = cursor;
  const names: SyntaxNode[] = [];
  do {
    cursor.next();
    names.push(cursor.name("identifier"));
  } while (cursor.is(","));
  cursor.expect(")");
  return cursor.node("inferred_parameters", start, names);
}

function lambda(cursor: Cursor, parameters: SyntaxNode): SyntaxNode {
  cursor.expect("->");
  const body = cursor.is("{") ? block(cursor) : expression(cursor);
  return cursor.node("lambda_expression", parameters.start, [as("parameters", parameters), as("body", body)]);
}

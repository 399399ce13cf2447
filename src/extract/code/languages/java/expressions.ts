// Statements and expressions.
import { wordSet } from "../../../../model/collections.js";
import {
  collection,
  EXTERNAL,
  type Expr,
  element,
  inherited,
  instance,
  member,
  members,
  parameter,
  UNKNOWN,
} from "../../expression.js";
import { ANY_ARGUMENTS } from "../../facts.js";
import type { Scope } from "../../scope.js";
import type { SyntaxNode } from "../../syntax.js";
import { BEFORE_LOCALS, builtIn, LAMBDA, numberValue, recordCall } from "../managed/values.js";
import {
  bindParameter,
  TYPE_KINDS,
  visitAnonymousClass,
  visitEnumConstant,
  visitMethod,
  visitType,
  visitVariables,
} from "./definitions.js";
import { readType, typeOf } from "./types.js";

const BLOCKS = wordSet("block for_statement try_with_resources_statement catch_clause switch_block switch_rule");
const [STRING, CHAR, BOOLEAN, CLASS] = [builtIn("String"), builtIn("char"), builtIn("boolean"), builtIn("Class")];

/** Records a node's declarations and references, and returns its value. `expected` is what its place calls for. */
export function visit(node: SyntaxNode, scope: Scope, expected?: Expr): Expr {
  switch (node.type) {
    case "identifier":
      return use(scope.name(node.text, node.start), node, scope);
    case "method_invocation":
      return visitCall(node, scope);
    case "field_access":
      return visitField(node, scope);
    case "string_literal":
      visitChildren(node, scope);
      return STRING;
    case "this":
      return scope.self();
    case "super":
      return inherited(scope.self());
    case "object_creation_expression":
      return visitCreation(node, scope);
    case "method_reference":
      return visitMethodReference(node, scope);
    case "lambda_expression":
      return visitLambda(node, scope.block(), expected);
    case "parenthesized_expression":
    case "unary_expression": {
      const operand = node.children[0];
      return operand ? visit(operand, scope, expected) : UNKNOWN;
    }
    case "cast_expression":
    case "array_creation_expression": {
      const type = typeOf(node.field("type"), scope);
      for (const child of node.children) if (child.role !== "type") visit(child, scope, type);
      return node.type === "cast_expression" ? type : collection(type);
    }
    case "class_literal":
      typeOf(node.children[0], scope);
      return CLASS;
    case "array_access":
      return element(visitAll(node, scope)[0] ?? UNKNOWN);
    case "assignment_expression":
      return visitAll(node, scope)[0] ?? UNKNOWN;
    case "binary_expression":
      return visitAll(node, scope).includes(STRING) && node.has("+") ? STRING : EXTERNAL;
    case "true":
    case "false":
      return BOOLEAN;
    case "character_literal":
      return CHAR;
    case "decimal_integer_literal":
    case "hex_integer_literal":
    case "octal_integer_literal":
    case "binary_integer_literal":
      return numberValue(node.text, true);
    case "decimal_floating_point_literal":
    case "hex_floating_point_literal":
      return numberValue(node.text, false);
    case "type_identifier":
    case "scoped_type_identifier":
    case "generic_type":
    case "array_type":
    case "annotated_type":
      return typeOf(node, scope);
    default:
      visitStatement(node, scope);
      return UNKNOWN;
  }
}

function visitChildren({ children }: SyntaxNode, scope: Scope, from = 0): void {
  for (let i = from; i < children.length; i++) visit(children[i] as SyntaxNode, scope);
}

function visitAll(node: SyntaxNode, scope: Scope): Expr[] {
  return node.children.map((child) => visit(child, scope));
}

function visitStatement(node: SyntaxNode, scope: Scope): void {
  const kind = TYPE_KINDS.get(node.type);
  if (kind) return visitType(node, scope, kind);
  switch (node.type) {
    case "method_declaration":
    case "constructor_declaration":
    case "compact_constructor_declaration":
    case "annotation_type_element_declaration":
      return visitMethod(node, scope);
    case "field_declaration":
    case "constant_declaration":
    case "local_variable_declaration":
      return visitVariables(node, scope);
    case "enum_constant":
      return visitEnumConstant(node, scope);
    case "explicit_constructor_invocation": {
      const callee = node.child("super") ? inherited(scope.self()) : (scope.enclosingType()?.ref ?? UNKNOWN);
      recordCall(scope, callee, node, node.field("arguments")?.children ?? [], visit);
      return;
    }
    case "annotation":
    case "marker_annotation":
      return visitAnnotation(node, scope);
    case "enhanced_for_statement":
      return visitBinder(node, scope.block());
    case "resource":
    case "catch_formal_parameter":
    case "instanceof_expression":
    case "type_pattern":
    case "record_pattern_component":
      return visitBinder(node, scope);
    case "break_statement":
    case "continue_statement":
      return;
    case "labeled_statement":
    case "element_value_pair":
      // A label and an annotation's key are not names in this scope.
      return visitChildren(node, scope, 1);
    default:
      visitChildren(node, BLOCKS.has(node.type) ? scope.block() : scope);
  }
}

/** A construct that brings in one variable: a loop, a resource, a caught exception or a pattern. */
function visitBinder(node: SyntaxNode, scope: Scope): void {
  const name = node.field("name") ?? (node.type.includes("pattern") ? node.child("identifier") : undefined);
  const alternatives = node.child("catch_type")?.children;
  let value = UNKNOWN;
  for (const child of node.children) {
    if (child === name || child.role === "body" || child.role === "left") continue;
    const found = child.type === "catch_type" ? visitAll(child, scope)[0] : visit(child, scope);
    const isInferred = node.field("type")?.text === "var";
    if (isInferred && child.role === "value")
      value = node.type === "resource" ? (found ?? value) : element(found ?? value);
    else if (!isInferred && child.role !== "value" && child.role !== "dimensions") value = found ?? value;
  }
  if (name)
    scope.bind(name.text, (alternatives?.length ?? 1) > 1 ? UNKNOWN : value, node.field("value")?.end ?? name.end);
  const rest = node.field("body") ?? node.field("left");
  if (rest) visit(rest, scope);
}

function visitAnnotation(node: SyntaxNode, scope: Scope): void {
  const name = node.field("name")?.text ?? "";
  const dot = name.indexOf(".");
  const head = scope.typeName(dot < 0 ? name : name.slice(0, dot), node.start);
  use(dot < 0 ? head : members(head, name.slice(dot + 1).split(".")), node, scope);
  const list = node.field("arguments");
  if (list) visit(list, scope);
}

function use(value: Expr, at: SyntaxNode, scope: Scope): Expr {
  scope.refer("uses", value, at);
  return value;
}

function visitField(node: SyntaxNode, scope: Scope): Expr {
  const [object, field] = [node.field("object"), node.field("field")];
  const owner = object && visit(object, scope);
  if (owner && field?.type === "this") return instance(owner);
  return use(owner && field ? member(owner, field.text) : scope.name(node.text, node.start), field ?? node, scope);
}

function visitCall(node: SyntaxNode, scope: Scope): Expr {
  const [object, name] = [node.field("object"), node.field("name")];
  if (!name) return UNKNOWN;
  const owner = object && visit(object, scope);
  const callee = owner ? member(owner, name.text) : scope.name(name.text, BEFORE_LOCALS);
  const typeArguments = node.field("type_arguments");
  if (typeArguments) for (const argument of typeArguments.children) typeOf(argument, scope);
  return recordCall(scope, callee, name, node.field("arguments")?.children ?? [], visit);
}

function visitCreation(node: SyntaxNode, scope: Scope): Expr {
  const [first, written, body] = [node.children[0], node.field("type"), node.child("class_body")];
  if (!first || !written) return UNKNOWN;
  const { type, value } = readType(written, scope);
  // In `outer.new Inner()` the type is a member of the object.
  const callee = first.start === node.start ? member(visit(first, scope), written.text) : type;
  recordCall(scope, callee, written, node.field("arguments")?.children ?? [], visit);
  if (body) return visitAnonymousClass(body, scope, callee);
  return callee === type ? value : instance(callee);
}

function visitMethodReference(node: SyntaxNode, scope: Scope): Expr {
  const [first, last] = [node.children[0], node.children.at(-1)];
  const owner = first ? visit(first, scope) : UNKNOWN;
  if (last && !node.has("new")) scope.refer("uses", member(owner, last.text), last, ANY_ARGUMENTS);
  return LAMBDA;
}

function visitLambda(node: SyntaxNode, inside: Scope, expected: Expr | undefined): Expr {
  const list = node.field("parameters");
  for (const [position, item] of (list?.type === "identifier" ? [list] : (list?.children ?? [])).entries()) {
    if (item.type === "identifier") inside.bind(item.text, expected ? parameter(expected, position) : UNKNOWN);
    else bindParameter(item, inside);
  }
  const body = node.field("body");
  if (body) visit(body, inside);
  return LAMBDA;
}

// Statements and expressions.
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

const BLOCK = /^(?:block|(?:for|try_with_resources)_statement|catch_clause|switch_(?:block|rule))$/;
const TYPE = /type_identifier$|^(?:generic|array|annotated)_type$/;
const LITERALS = new Map([
  ["string_literal", builtIn("String")],
  ["character_literal", builtIn("char")],
  ["true", builtIn("boolean")],
  ["false", builtIn("boolean")],
]);

/** Records a node's declarations and references, and returns its value. `expected` is what its place calls for. */
export function visit(node: SyntaxNode, scope: Scope, expected?: Expr): Expr {
  const first = node.children[0];
  switch (node.type) {
    case "identifier":
    case "field_access":
      return visitName(node, scope);
    case "this":
      return scope.self();
    case "super":
      return inherited(scope.self());
    case "method_invocation":
      return visitCall(node, scope);
    case "object_creation_expression":
      return visitCreation(node, scope);
    case "method_reference":
      return visitMethodReference(node, scope);
    case "lambda_expression":
      return visitLambda(node, scope.block(), expected);
    case "parenthesized_expression":
    case "unary_expression":
      return first ? visit(first, scope, expected) : UNKNOWN;
    case "cast_expression":
    case "array_creation_expression": {
      const type = typeOf(node.field("type"), scope);
      for (const child of node.children) if (child.role !== "type") visit(child, scope, type);
      return node.type === "cast_expression" ? type : collection(type);
    }
    case "class_literal":
      typeOf(first, scope);
      return builtIn("Class");
    case "array_access":
      return element(visitAll(node, scope)[0] ?? UNKNOWN);
    case "assignment_expression":
      return visitAll(node, scope)[0] ?? UNKNOWN;
    case "binary_expression":
      return (
        visitAll(node, scope).find((value) => value === LITERALS.get("string_literal") && node.has("+")) ?? EXTERNAL
      );
    default:
      if (node.type.endsWith("integer_literal")) return numberValue(node.text, true);
      if (node.type.endsWith("point_literal")) return numberValue(node.text, false);
      if (TYPE.test(node.type)) return typeOf(node, scope);
      visitStatement(node, scope);
      return LITERALS.get(node.type) ?? UNKNOWN;
  }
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
    default: {
      const inside = BLOCK.test(node.type) ? scope.block() : scope;
      // A label and an annotation's key are not names in this scope.
      const hasLabel = /^(?:labeled_statement|element_value_pair)$/.test(node.type);
      for (const child of node.children.slice(Number(hasLabel))) visit(child, inside);
    }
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
  const [head = "", ...rest] = node.field("name")?.text.split(".") ?? [];
  scope.refer("uses", members(scope.typeName(head, node.start), rest), node);
  const list = node.field("arguments");
  if (list) visit(list, scope);
}

function visitName(node: SyntaxNode, scope: Scope): Expr {
  const [object, field] = [node.field("object"), node.field("field")];
  const owner = object && visit(object, scope);
  if (owner && field?.type === "this") return instance(owner);
  const value = owner && field ? member(owner, field.text) : scope.name(node.text, node.start);
  scope.refer("uses", value, field ?? node);
  return value;
}

function visitCall(node: SyntaxNode, scope: Scope): Expr {
  const [object, name] = [node.field("object"), node.field("name")];
  if (!name) return UNKNOWN;
  const owner = object && visit(object, scope);
  const callee = owner ? member(owner, name.text) : scope.name(name.text, BEFORE_LOCALS);
  for (const argument of node.field("type_arguments")?.children ?? []) typeOf(argument, scope);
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

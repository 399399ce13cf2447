// Statements and expressions.

import {
  collection,
  EXTERNAL,
  type Expr,
  element,
  inherited,
  MARK,
  member,
  result,
  UNKNOWN,
} from "../../expression.js";
import { ANY_ARGUMENTS } from "../../facts.js";
import type { Scope } from "../../scope.js";
import type { SyntaxNode } from "../../syntax.js";
import { builtIn, LAMBDA, numberValue, recordCall } from "../managed/values.js";
import {
  bindParameters,
  RETURNED,
  TYPE_KINDS,
  visitAttribute,
  visitEnumMember,
  visitMethod,
  visitProperty,
  visitType,
  visitVariables,
} from "./definitions.js";
import { readType, typeOf } from "./types.js";

const BLOCK =
  /^(?:block|(?:for|using|fixed)_statement|catch_clause|switch_(?:section|expression_arm)|query_expression)$/;
const METHOD = /^(?:(?:method|constructor|destructor|indexer|\w*operator)_declaration|local_function_statement)$/;
const LABELLED = /^(?:labeled_statement|subpattern|with_initializer)$/;

/** Records a node's declarations and references, and returns its value. `expected` is what its place calls for. */
export function visit(node: SyntaxNode, scope: Scope, expected?: Expr): Expr {
  const [first, last] = [node.children[0], node.children.at(-1)];
  switch (node.type) {
    case "identifier":
    case "member_access_expression":
    case "conditional_access_expression": {
      const value = reach(node, scope, false);
      scope.refer("uses", value, node.field("name") ?? node);
      return value;
    }
    case "generic_name":
    case "qualified_name":
    case "alias_qualified_name":
      return typeOf(node, scope);
    case "invocation_expression":
      return visitCall(node, scope);
    case "object_creation_expression":
    case "implicit_object_creation_expression":
      return visitCreation(node, scope, expected);
    case "lambda_expression":
    case "anonymous_method_expression": {
      const inside = scope.block();
      bindParameters(node.field("parameters"), inside, expected);
      inside.bind(RETURNED, UNKNOWN);
      if (last) visit(last, inside);
      return LAMBDA;
    }
    case "argument":
    case "attribute_argument": {
      const isNamed = node.field("name") !== undefined;
      // `this` is a bare keyword, and so has no node.
      const value = last && last.role !== "name" ? visit(last, scope, isNamed ? undefined : expected) : scope.self();
      return isNamed ? UNKNOWN : value;
    }
    case "arrow_expression_clause":
    case "parenthesized_expression":
    case "await_expression":
    case "postfix_unary_expression":
      return first ? visit(first, scope, expected) : UNKNOWN;
    case "return_statement":
      return first ? visit(first, scope, scope.name(RETURNED, node.start)) : UNKNOWN;
    case "cast_expression":
    case "as_expression":
    case "is_expression":
    case "array_creation_expression": {
      const type = node.field("type") ?? node.field("right");
      for (const child of node.children) if (child !== type) visit(child, scope);
      const value = typeOf(type, scope);
      return node.type === "is_expression" ? EXTERNAL : value;
    }
    case "element_access_expression": {
      const items = node.field("expression");
      const indexer = member(items ? visit(items, scope) : scope.self(), "this[]");
      const keys = node.field("subscript")?.children ?? [];
      const values = keys.map((key) => visit(key, scope));
      // Indexing an unknown value is nearly always indexing a standard collection, and so no unresolved call.
      scope.refer("uses", indexer, node, ANY_ARGUMENTS);
      return result(indexer, values.length);
    }
    // The grammar reads a collection expression as an index into nothing.
    case "element_binding_expression":
      visitParts(node, scope);
      return collection(UNKNOWN);
    case "assignment_expression": {
      const target = first ? visit(first, scope) : UNKNOWN;
      if (last && last !== first) visit(last, scope, target);
      return target;
    }
    case "integer_literal":
    case "real_literal":
      return numberValue(node.text, node.type === "integer_literal");
    case "boolean_literal":
      return builtIn("bool");
    case "character_literal":
      return builtIn("char");
    case "predefined_type":
      return EXTERNAL;
    default:
      visitStatement(node, scope);
      if (node.type === "typeof_expression") return builtIn("Type");
      return /string_(?:literal|expression)$/.test(node.type) ? builtIn("string") : UNKNOWN;
  }
}

function visitStatement(node: SyntaxNode, scope: Scope): void {
  const kind = TYPE_KINDS.get(node.type);
  if (kind) return visitType(node, scope, kind);
  if (METHOD.test(node.type)) return visitMethod(node, scope);
  switch (node.type) {
    case "property_declaration":
    case "event_declaration":
      return visitProperty(node, scope);
    case "field_declaration":
    case "event_field_declaration":
      return visitVariables(node.child("variable_declaration") ?? node, scope, node);
    case "variable_declaration":
      return visitVariables(node, scope);
    case "enum_member_declaration":
      return visitEnumMember(node, scope);
    case "attribute":
      return visitAttribute(node, scope);
    case "foreach_statement":
      return visitLoop(node, scope.block());
    case "anonymous_object_creation_expression":
      for (const child of node.children) if (!isAssignedName(child, node)) visit(child, scope);
      return;
    case "goto_statement":
      return;
    default:
      if (!node.type.startsWith("preproc_")) visitParts(node, BLOCK.test(node.type) ? scope.block() : scope);
  }
}

function isAssignedName(child: SyntaxNode, parent: SyntaxNode): boolean {
  const after = child.end - parent.start;
  return child.type === "identifier" && /^\s*=/.test(parent.text.slice(after, after + 20));
}

/** Patterns, catch clauses, `out` arguments and query clauses all bring in a `name`, of a `type` if they have one. */
function visitParts(node: SyntaxNode, scope: Scope): void {
  let value = UNKNOWN;
  const isLet = node.type === "let_clause" || node.type === "join_clause";
  for (const child of node.children.slice(Number(LABELLED.test(node.type)))) {
    if (child.role === "type") value = typeOf(child, scope);
    else if (child.role === "name" || (isLet && child === node.children[0])) scope.bind(child.text, value, child.end);
    else visit(child, scope);
  }
}

function visitLoop(node: SyntaxNode, inside: Scope): void {
  const [type, left, right, body] = ["type", "left", "right", "body"].map((role) => node.field(role));
  const item = right ? element(visit(right, inside)) : UNKNOWN;
  if (left?.type === "identifier") {
    inside.bind(left.text, type?.type === "implicit_type" ? item : typeOf(type, inside), right?.end);
  } else if (left) visit(left, inside);
  if (body) visit(body, inside);
}

/** A name or member, not yet recorded as used: the caller knows the relation. */
function reach(node: SyntaxNode, scope: Scope, isCalled: boolean): Expr {
  const plainName = (name: SyntaxNode): string => {
    for (const argument of name.child("type_argument_list")?.children ?? []) typeOf(argument, scope);
    return (name.child("identifier") ?? name).text;
  };
  if (node.type === "identifier" || node.type === "generic_name") return scope.name(plainName(node), node.start);
  if (!node.type.endsWith("_access_expression") || node.type.startsWith("element")) return visit(node, scope);
  const object = node.field("expression") ?? node.field("condition");
  const owner = object ? visit(object, scope) : node.has("base") ? inherited(scope.self()) : scope.self();
  const name = (node.child("member_binding_expression") ?? node).field("name");
  if (name)
    return name.type === "generic_name" && !isCalled
      ? readType(name, scope, owner).type
      : member(owner, plainName(name));
  for (const child of node.children) if (child !== object) visit(child, scope);
  return element(owner);
}

function visitCall(node: SyntaxNode, scope: Scope): Expr {
  const target = node.field("function");
  if (!target) return UNKNOWN;
  const callee = reach(target, scope, true);
  const name = (target.child("member_binding_expression") ?? target).field("name") ?? target;
  const values = node.field("arguments")?.children ?? [];
  if (name.type === "identifier" && name.text === "nameof") {
    for (const value of values) visit(value, scope);
    return builtIn("string");
  }
  const returned = recordCall(scope, callee, name, values, visit);
  return name.text === "ConfigureAwait" && "base" in callee ? callee.base : returned;
}

function visitCreation(node: SyntaxNode, scope: Scope, expected: Expr | undefined): Expr {
  const written = node.field("type");
  const { type, value } = written
    ? readType(written, scope)
    : { type: typeBehind(expected), value: expected ?? UNKNOWN };
  recordCall(scope, type, written ?? node, node.child("argument_list")?.children ?? [], visit);
  for (const item of node.child("initializer_expression")?.children ?? []) {
    const [left, right] = [item.field("left"), item.field("right")];
    if (item.type === "assignment_expression" && left?.type === "identifier" && right) {
      scope.refer("uses", member(value, left.text), left);
      visit(right, scope, member(value, left.text));
    } else visit(item, scope, element(value));
  }
  return value;
}

/** The type that `new(...)` creates, where the declaration around it spells that type out. */
function typeBehind(expected: Expr | undefined): Expr {
  const value = expected && "lookUp" in expected ? expected.lookUp() : expected;
  return value && "step" in value && value.step === MARK.instance ? value.base : UNKNOWN;
}

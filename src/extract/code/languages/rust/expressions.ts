import {
  collection,
  EXTERNAL,
  type Expr,
  element,
  instance,
  member,
  parameter,
  result,
  UNKNOWN,
} from "../../expression.js";
import type { Scope } from "../../scope.js";
import type { SyntaxNode } from "../../syntax.js";
import { functionValue } from "../unnamed-types.js";
import { visitItems } from "./items.js";
import { visitMacroCall } from "./macros.js";
import { fieldName, isCapitalised, pathOf } from "./paths.js";
import { bindPattern } from "./patterns.js";
import { CONTAINERS, POINTERS, plainName, tupleOf, typeArguments, typeOf } from "./types.js";

/** Standard methods whose closure is given the error or an accumulator, not the item. */
const TAKES_NO_ITEM = /_err$|_else$/;

/** Records an expression's references and returns its value. */
export function visit(node: SyntaxNode, scope: Scope): Expr {
  switch (node.type) {
    case "self":
      return scope.name("self", node.start);
    case "identifier":
    case "scoped_identifier":
      return use(pathOf(node, scope), node, scope);
    case "field_expression": {
      const field = node.field("field") ?? node;
      return use(member(visitField(node, "value", scope), fieldName(field.text)), field, scope);
    }
    case "call_expression":
      return visitCall(node, scope);
    case "macro_invocation":
      return visitMacroCall(node, scope);
    case "struct_expression":
      return visitStruct(node, scope);
    case "closure_expression":
      return visitClosure(node, UNKNOWN, scope);
    case "string_literal":
    case "raw_string_literal":
    case "integer_literal":
    case "float_literal":
    case "boolean_literal":
    case "attribute_item":
    case "label":
      return EXTERNAL;
    case "block":
      return visitItems(node, scope.block());
    case "reference_expression":
      return visitField(node, "value", scope);
    case "await_expression":
    case "parenthesized_expression":
    case "unary_expression":
    case "unsafe_block":
    case "else_clause":
    case "generic_function":
      return visitAll(node, scope)[0] ?? UNKNOWN;
    case "try_expression": {
      const [value = UNKNOWN] = visitAll(node, scope);
      return isLocking(node.children[0]) ? value : element(value);
    }
    case "index_expression": {
      const [items = UNKNOWN] = visitAll(node, scope);
      return node.children[1]?.type === "range_expression" ? items : element(items);
    }
    case "array_expression":
      return collection(visitAll(node, scope)[0] ?? UNKNOWN);
    case "tuple_expression":
      return tupleOf(visitAll(node, scope), scope);
    case "type_arguments":
      for (const child of node.children) typeOf(child, scope);
      return UNKNOWN;
    case "type_cast_expression":
      visitField(node, "value", scope);
      return typeOf(node.field("type"), scope);
    case "let_declaration":
    case "let_condition": {
      const [held, type] = [visitField(node, "value", scope), node.field("type")];
      visitField(node, "alternative", scope);
      const annotated = type && typeOf(type, scope);
      bindPattern(node.field("pattern"), annotated ?? held, scope, node.end);
      return UNKNOWN;
    }
    case "if_expression":
    case "while_expression": {
      const inside = scope.block();
      visitField(node, "condition", inside);
      const value = visitField(node, node.type === "if_expression" ? "consequence" : "body", inside);
      visitField(node, "alternative", scope);
      return value;
    }
    case "for_expression": {
      const inside = scope.block();
      bindPattern(node.field("pattern"), element(visitField(node, "value", scope)), inside, -1);
      visitField(node, "body", inside);
      return UNKNOWN;
    }
    case "match_expression":
      return visitMatch(node, scope);
    default:
      visitAll(node, scope);
      return UNKNOWN;
  }
}

function visitAll(node: SyntaxNode, scope: Scope): Expr[] {
  return node.children.map((child) => visit(child, scope));
}

function visitField(node: SyntaxNode, role: string, scope: Scope): Expr {
  const child = node.field(role);
  return child ? visit(child, scope) : UNKNOWN;
}

function use(value: Expr, node: SyntaxNode, scope: Scope): Expr {
  scope.refer("uses", value, node);
  return value;
}

/** `lock()` is taken to give the guarded value at once, since only some locks wrap it in a `Result`. */
function isLocking(node: SyntaxNode | undefined): boolean {
  const method = node?.field("function")?.field("field")?.text ?? "";
  return /^(?:lock|read|write)$/.test(method) && node?.field("arguments")?.children.length === 0;
}

/** What a method call gives. `clone` is mostly derived, and so has no declaration to tell its type. */
export function methodResult(receiver: Expr, name: string): Expr {
  return name === "clone" || name === "to_owned" ? receiver : result(member(receiver, name));
}

function visitCall(node: SyntaxNode, scope: Scope): Expr {
  const written = node.field("function");
  if (!written) return UNKNOWN;
  const target = written.type === "generic_function" ? (written.field("function") ?? written) : written;
  typeArguments(written, scope);
  const method = target.type === "field_expression" ? target.field("field") : undefined;
  const receiver = method ? visitField(target, "value", scope) : UNKNOWN;
  const isPath = target.type.endsWith("identifier");
  const callee = method ? member(receiver, method.text) : isPath ? pathOf(target, scope) : visit(target, scope);
  const name = method?.text ?? (isPath ? plainName(target) : "");
  const wraps = isPath && /^(?:Some|Ok|Err)$/.test(name);
  if (!wraps) scope.refer("calls", callee, method ?? target.field("name") ?? target);
  const [first = UNKNOWN] = (node.field("arguments")?.children ?? []).map((argument, position) =>
    argument.type === "closure_expression" && !TAKES_NO_ITEM.test(name)
      ? visitClosure(argument, parameter(callee, position), scope)
      : visit(argument, scope),
  );
  if (wraps) return name === "Err" ? UNKNOWN : collection(first);
  const path = target.field("path");
  if (!method) return path ? pathResult([plainName(path), name], callee, first) : result(callee);
  return /^(?:unwrap|expect)$/.test(name) && isLocking(target.field("value")) ? receiver : methodResult(receiver, name);
}

/** What a call of `Type::name` gives, also for standard wrappers and a derived `default`. */
export function pathResult([type = "", name = ""]: string[], callee: Expr, argument: Expr): Expr {
  if (POINTERS.has(type) && /^(?:new|pin|clone)$/.test(name)) return /^Lazy/.test(type) ? UNKNOWN : argument;
  if (CONTAINERS.has(type) && name === "new") return collection(argument);
  if (name !== "default" || !isCapitalised(type) || !("base" in callee)) return result(callee);
  return type === "Default" ? UNKNOWN : instance(callee.base);
}

function visitStruct(node: SyntaxNode, scope: Scope): Expr {
  const name = node.field("name");
  const value = name ? instance(use(pathOf(name, scope), name, scope)) : UNKNOWN;
  for (const entry of node.field("body")?.children ?? []) {
    const field = entry.type === "shorthand_field_initializer" ? entry.child("identifier") : entry.field("field");
    if (field) use(member(value, fieldName(field.text)), field, scope);
    visit(entry, scope);
  }
  return value;
}

/** `expected` is the function type that the closure is passed as. */
function visitClosure(node: SyntaxNode, expected: Expr, scope: Scope): Expr {
  const inside = scope.block();
  const list = node.field("parameters");
  for (const [position, child] of (list?.children ?? []).entries()) {
    if (child.type === "parameter") bindPattern(child.field("pattern"), typeOf(child.field("type"), scope), inside, -1);
    // `_` leaves no node, which would shift the positions.
    else bindPattern(child, list?.has("_") ? UNKNOWN : parameter(expected, position), inside, -1);
  }
  const [annotation, value] = [node.field("return_type"), visitField(node, "body", inside)];
  const returns = annotation ? typeOf(annotation, scope) : value;
  // Only a closure that a variable holds can be called by name.
  if (node.parent?.type !== "let_declaration") return UNKNOWN;
  return instance(functionValue(scope, undefined, returns));
}

function visitMatch(node: SyntaxNode, scope: Scope): Expr {
  const subject = visitField(node, "value", scope);
  const values = (node.field("body")?.children ?? []).map((arm) => {
    const inside = scope.block();
    const pattern = arm.field("pattern");
    bindPattern(pattern, subject, inside, -1);
    if (pattern) visitField(pattern, "condition", inside);
    return visitField(arm, "value", inside);
  });
  return values.find((value) => value !== UNKNOWN) ?? UNKNOWN;
}

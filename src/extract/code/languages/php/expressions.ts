import { EXTERNAL, type Expr, element, imported, instance, member, result, UNKNOWN } from "../../expression.js";
import type { SyntaxNode } from "../../syntax.js";
import { type Context, isName, typeNamed, valueNamed, within } from "./context.js";
import { declare, visitCallable, visitConstants, visitFunction, visitType } from "./definitions.js";
import { assign, visitAssignment, visitCatch, visitForeach, visitIf } from "./variables.js";

const TYPE_KINDS = {
  class_declaration: "class",
  interface_declaration: "interface",
  trait_declaration: "trait",
  enum_declaration: "enum",
} as const;

/** Records the references of a statement or expression, and returns its value. */
export function visit(node: SyntaxNode, context: Context): Expr {
  switch (node.type) {
    case "variable_name": {
      const name = node.text;
      return (name === "$this" ? context.type?.self : context.variables.get(name)) ?? UNKNOWN;
    }
    case "name":
    case "qualified_name":
    case "relative_name":
      return node.role === "name" ? UNKNOWN : use(valueNamed(node, context), node, context);
    case "member_access_expression":
    case "nullsafe_member_access_expression":
    case "scoped_property_access_expression":
    case "class_constant_access_expression":
      return visitAccess(node, context);
    case "function_call_expression":
    case "member_call_expression":
    case "nullsafe_member_call_expression":
    case "scoped_call_expression":
      return visitCall(node, context);
    case "object_creation_expression":
    case "attribute":
      return visitCreation(node, context);
    case "assignment_expression":
    case "reference_assignment_expression":
    case "augmented_assignment_expression":
      return visitAssignment(node, context);
    case "anonymous_function":
    case "arrow_function":
      visitCallable(node, within(context, context.scope, captured(node, context)), context);
      return UNKNOWN;
    case "binary_expression":
      return visitBinary(node, context);
    case "argument":
    case "array_element_initializer":
    case "parenthesized_expression":
    case "clone_expression":
      return visitChildren(node, context);
    case "subscript_expression":
      return element(visitAll(node, context)[0] ?? UNKNOWN);
    case "array_creation_expression":
      visitArray(node, context);
      return UNKNOWN;
    case "string":
    case "integer":
      return EXTERNAL;
    default:
      visitStatement(node, context);
      return UNKNOWN;
  }
}

function visitStatement(node: SyntaxNode, context: Context): void {
  switch (node.type) {
    case "class_declaration":
    case "interface_declaration":
    case "trait_declaration":
    case "enum_declaration":
      visitType(node, TYPE_KINDS[node.type], context);
      return;
    case "function_definition":
      return visitFunction(node, "function", context);
    case "method_declaration":
      return visitFunction(node, "method", context);
    case "const_declaration":
      return visitConstants(node, context);
    case "foreach_statement":
      return visitForeach(node, context);
    case "catch_clause":
      return visitCatch(node, context);
    case "if_statement":
    case "else_if_clause":
    case "conditional_expression":
      return visitIf(node, context);
    case "global_declaration":
      return assign(node, UNKNOWN, context);
    case "require_expression":
    case "require_once_expression":
    case "include_expression":
    case "include_once_expression":
      visitInclude(node, context);
  }
  visitChildren(node, context);
}

/** Returns the value of the last. */
function visitChildren(node: SyntaxNode, context: Context): Expr {
  let value = UNKNOWN;
  for (const child of node.children) value = visit(child, context);
  return value;
}

function visitAll(node: SyntaxNode, context: Context): Expr[] {
  return node.children.map((child) => visit(child, context));
}

function use(value: Expr, node: SyntaxNode, { scope }: Context): Expr {
  scope.refer("uses", value, node);
  return value;
}

/** What stands left of `::` or right of `instanceof`. */
function visitClassName(node: SyntaxNode, context: Context): Expr {
  if (!isName(node)) return visit(node, context);
  const name = node.text;
  const type = typeNamed(name, context);
  return name === "self" || name === "static" || name === "parent" ? type : use(type, node, context);
}

function visitAccess(node: SyntaxNode, context: Context): Expr {
  const [holder, name] = node.children;
  if (!holder || !name) return UNKNOWN;
  const isStatic = node.has("::");
  const owner = isStatic ? visitClassName(holder, context) : visit(holder, context);
  if (isStatic) return name.text === "class" ? owner : use(member(owner, name.text), name, context);
  if (name.type === "name") {
    const property = use(member(owner, `$${name.text}`), name, context);
    const narrowed = holder.type === "variable_name" ? context.variables.get(node.text) : undefined;
    return narrowed ?? property;
  }
  visit(name, context);
  return UNKNOWN;
}

function visitCall(node: SyntaxNode, context: Context): Expr {
  const first = node.children[0];
  const name = node.field("name") ?? first;
  const list = node.field("arguments");
  if (!first || !name) return UNKNOWN;
  const owner = first === name ? undefined : (node.has("::") ? visitClassName : visit)(first, context);
  let callee = UNKNOWN;
  if (isName(name)) callee = owner ? member(owner, name.text) : valueNamed(name, context);
  else visit(name, context);
  const isCallableSyntax = list?.child("variadic_placeholder") !== undefined;
  context.scope.refer(isCallableSyntax ? "uses" : "calls", callee, name);
  if (list) visitChildren(list, context);
  const constant = !owner && name.text === "define" ? stringValue(list?.children[0]?.children[0]) : undefined;
  if (constant && context.prefix === "" && !context.scope.isLocal) declare(constant, "const", node, context);
  return isCallableSyntax ? UNKNOWN : result(callee);
}

function visitCreation(node: SyntaxNode, context: Context): Expr {
  const [target] = node.children;
  if (!target) return UNKNOWN;
  let type = UNKNOWN;
  if (target.type === "anonymous_class") type = visitType(target, "class", context).ref;
  else if (isName(target)) type = typeNamed(target.text, context);
  else visit(target, context);
  context.scope.refer("calls", type, target);
  const list = node.child("arguments") ?? target.child("arguments");
  if (list) visitChildren(list, context);
  return instance(type);
}

function visitBinary(node: SyntaxNode, context: Context): Expr {
  const [left, right] = node.children;
  if (!left || !right) return UNKNOWN;
  const first = visit(left, context);
  const second = (node.has("instanceof") ? visitClassName : visit)(right, context);
  if (!node.has("??")) return EXTERNAL;
  return first === UNKNOWN && second !== EXTERNAL ? second : first;
}

/** `[$this, 'save']` and `[Store::class, 'save']` name a method. */
function visitArray(node: SyntaxNode, context: Context): void {
  const [owner, , third] = visitAll(node, context);
  const [first, second] = node.children;
  const method = second?.children.length === 1 ? stringValue(second.children[0]) : undefined;
  if (owner && second && method && !third && first?.children.length === 1) use(member(owner, method), second, context);
}

function visitInclude(node: SyntaxNode, { scope }: Context): void {
  const text = node.children[0]?.text.slice(0, 500) ?? "";
  const [, start = "", path] = /^\(?\s*(?:([^'"]*)\.\s*)?['"]([^'"$]+)['"]\s*\)?$/.exec(text) ?? [];
  if (!path) return;
  let specifier = start === "" ? path : path.replace(/^\//, "");
  if (/__DIR__|__FILE__/.test(start)) {
    const levels = start.split("dirname").length - 2 + Number(/,\s*(\d)/.exec(start)?.[1] ?? 1);
    specifier = `./${"../".repeat(Math.max(0, levels - Number(start.includes("__FILE__"))))}${specifier}`;
  }
  scope.refer("references", imported(specifier), node);
}

/** An arrow function sees the variables that it names, and a closure those that it lists. */
function captured(closure: SyntaxNode, { variables }: Context): Map<string, Expr> {
  const names = closure.type === "arrow_function" ? closure : closure.child("anonymous_function_use_clause");
  return new Map(names?.text.match(/\$\w+/g)?.map((name) => [name, variables.get(name) ?? UNKNOWN]));
}

/** The content of a string that has no escapes or variables. */
function stringValue(node: SyntaxNode | undefined): string | undefined {
  if (node?.type !== "string" && node?.type !== "encapsed_string") return undefined;
  const content = node.text.slice(node.text.search(/['"]/) + 1, -1);
  return (node.type === "string" ? /\\[\\']/ : /\\|\$[\w{]/).test(content) ? undefined : content;
}

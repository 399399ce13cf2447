import {
  collection,
  EXTERNAL,
  type Expr,
  element,
  imported,
  instance,
  member,
  parameter,
  result,
  UNKNOWN,
} from "../../expression.js";
import type { Draft, Scope } from "../../scope.js";
import type { SyntaxNode } from "../../syntax.js";
import { declareField, visitClass, visitFunction } from "./definitions.js";
import { stringValue, visitPublishingAssignment } from "./exports.js";
import { declareHolder, visitStatement } from "./statements.js";
import { genericValue, typeOf } from "./types.js";

const WRAPPERS = new Set(["parenthesized_expression", "as_expression", "satisfies_expression", "non_null_expression"]);
const LITERALS = new Set(["string", "number", "regex", "true", "false"]);

/** The expression inside parentheses and casts. */
export function unwrap(node: SyntaxNode): SyntaxNode {
  return WRAPPERS.has(node.type) && node.children[0] ? unwrap(node.children[0]) : node;
}

export function propertyName(key: SyntaxNode | undefined): string | undefined {
  if (!key || key.type === "computed_property_name") return undefined;
  return key.type === "string" ? stringValue(key) : key.text;
}

/** Records an expression's references and returns its value. `expected` is the type that its place calls for. */
export function visit(node: SyntaxNode, scope: Scope, expected?: Expr): Expr {
  const first = node.children[0];
  switch (node.type) {
    case "identifier":
    case "shorthand_property_identifier":
    case "member_expression": {
      const value = reach(node, scope);
      scope.refer("uses", value, node.field("property") ?? node);
      return value;
    }
    case "this":
    case "super":
      return scope.name(node.type, node.start);
    case "call_expression":
    case "new_expression":
      return visitCall(node, scope);
    case "arrow_function":
    case "function_expression":
    case "generator_function":
      return visitFunction(node, scope, { expected });
    case "class":
      return visitClass(node, scope.block(), { name: "" });
    case "object":
      return visitObject(node, scope, expected, false);
    case "array": {
      const items = node.children.map((item) => visit(item, scope, expected && element(expected)));
      return collection(node.children[0]?.type === "new_expression" ? (items[0] ?? UNKNOWN) : UNKNOWN);
    }
    case "subscript_expression":
      return element(node.children.map((child) => visit(child, scope))[0] ?? UNKNOWN);
    case "parenthesized_expression":
    case "await_expression":
    case "non_null_expression":
      return first ? visit(first, scope, expected) : UNKNOWN;
    case "as_expression":
    case "satisfies_expression": {
      const type = node.children[1] && typeOf(node.children[1], scope);
      const value = first ? visit(first, scope, type ?? expected) : UNKNOWN;
      return node.type === "as_expression" && type ? type : value;
    }
    case "ternary_expression":
    case "binary_expression": {
      const values = node.children.map((child) =>
        visit(child, scope, child.role === "condition" ? undefined : expected),
      );
      const isChoice = node.type === "ternary_expression" || node.has("??") || node.has("||");
      return (isChoice ? values.slice(-2).find((value) => value !== UNKNOWN) : undefined) ?? UNKNOWN;
    }
    case "assignment_expression":
    case "augmented_assignment_expression":
      return visitAssignment(node, scope);
    case "decorator":
      if (first && first.type !== "call_expression") scope.refer("calls", reach(first, scope), first);
      else if (first) visit(first, scope);
      return UNKNOWN;
    case "jsx_opening_element":
    case "jsx_self_closing_element":
      return visitJsx(node, scope);
    case "jsx_closing_element":
      return UNKNOWN;
    case "type_arguments":
    case "type_annotation":
      for (const child of node.children) typeOf(child, scope);
      return UNKNOWN;
    case "statement_block":
      visitStatement(node, scope, undefined);
      return UNKNOWN;
    default:
      if (LITERALS.has(node.type)) return EXTERNAL;
      for (const child of node.children) visit(child, scope);
      return node.type === "template_string" ? EXTERNAL : UNKNOWN;
  }
}

/** Like `visit`, but a name or member is not itself recorded as used: the caller has a better relation for it. */
export function reach(node: SyntaxNode, scope: Scope): Expr {
  if (node.type === "identifier" || node.type === "shorthand_property_identifier")
    return scope.name(node.text, node.start);
  const inner = node.children[0];
  if (inner && (node.type === "non_null_expression" || node.type === "await_expression")) return reach(inner, scope);
  const [object, property] = [node.field("object"), node.field("property")];
  return node.type === "member_expression" && object && property
    ? member(visit(object, scope), property.text)
    : visit(node, scope);
}

function visitCall(node: SyntaxNode, scope: Scope): Expr {
  let target = node.field("function") ?? node.field("constructor");
  const list = node.field("arguments");
  const specifier = list?.children[0]?.type === "string" ? stringValue(list.children[0]) : undefined;
  // The grammar reads `!f<T>()` as a call of `!f`.
  while (target?.type === "unary_expression") target = target.field("argument");
  if (!target) return UNKNOWN;
  if (
    specifier !== undefined &&
    (target.type === "import" || (target.type === "identifier" && target.text === "require"))
  ) {
    scope.refer("references", imported(specifier), node);
    return imported(specifier);
  }
  const method = target.field("property")?.text;
  const isIndirect = method === "call" || method === "apply";
  if (isIndirect) target = target.field("object") ?? target;
  const callee = reach(target, scope);
  scope.refer("calls", callee, target.field("property") ?? target);
  const typeArguments = node.field("type_arguments")?.children.map((type) => typeOf(type, scope)) ?? [];
  // A promise is written as what it resolves to.
  const settled = (method === "then" || method === "bind") && "base" in callee ? callee.base : undefined;
  for (const [position, argument] of (list?.children ?? []).entries()) {
    const isHandler = method === "then" && settled && position === 0;
    const context = isHandler ? parameter(member(collection(settled), "forEach"), 0) : parameter(callee, position);
    visit(argument, scope, isIndirect ? undefined : context);
  }
  if (node.type === "new_expression") return genericValue(target.text, typeArguments) ?? instance(callee);
  return method === "bind" && settled ? settled : result(callee);
}

function visitAssignment(node: SyntaxNode, scope: Scope): Expr {
  const [left, right] = [node.field("left"), node.field("right")];
  if (!left || !right) return UNKNOWN;
  if (node.has("using")) {
    const resource = visit(right, scope);
    scope.bind(left.text, resource);
    return resource;
  }
  const published = scope.isLocal ? undefined : visitPublishingAssignment(node, left, right, scope);
  if (published) return published;
  const value = visit(right, scope, visit(left, scope));
  const property = left.field("property");
  if (value === UNKNOWN) return value;
  if (left.type === "identifier" && !scope.assign(left.text, value)) {
    const variable = scope.declared(left.text);
    if (variable?.value === UNKNOWN) variable.value = value;
  } else if (property && left.field("object")?.type === "this") declareField(scope, property.text, value);
  return value;
}

/** Declares an object's members in `holder`, or in an anonymous one. Only those of a named object get pages. */
export function visitObject(
  node: SyntaxNode,
  scope: Scope,
  expected: Expr | undefined,
  isNamed: boolean,
  holder?: Draft,
): Expr {
  const isWorthKeeping = holder !== undefined || isNamed || hasMethods(node);
  if (!isWorthKeeping) {
    for (const child of node.children) {
      const key = propertyName(child.field("key"));
      if (key) visit(child.field("value") ?? child, scope, expected && member(expected, key));
      else visit(child, scope);
    }
    return UNKNOWN;
  }
  const owner = holder ?? scope.declare({ name: "", kind: "const", bases: expected && [expected] });
  const inside = scope.enter(owner);
  for (const child of node.children) {
    const name = propertyName(child.field("key") ?? child.field("name"));
    const value = child.field("value");
    const context = expected && name ? member(expected, name) : undefined;
    const page = isNamed ? child : undefined;
    if (child.type === "shorthand_property_identifier") inside.alias(child.text, visit(child, inside));
    else if (child.type === "spread_element" && child.children[0]) {
      owner.bases = [visit(child.children[0], inside.block()), ...(owner.bases ?? [])];
    } else if (child.type === "method_definition") {
      const spec = name ? { name, kind: "method" as const, node: page, exported: true } : undefined;
      visitFunction(child, inside, { spec, expected: context, self: owner.ref });
    } else if (!name || !value) visit(child, inside.block());
    else if (unwrap(value).field("body") || (isNamed && hasMethods(value))) {
      declareHolder(inside, { name, kind: "field", node: page, exported: true }, value, undefined, context);
    } else {
      const held = visit(value, inside.block(), context);
      if (held !== EXTERNAL && held !== UNKNOWN) inside.alias(name, held);
    }
  }
  return owner.ref;
}

export function hasMethods(node: SyntaxNode): boolean {
  return node.type === "object" && node.children.some((child) => (child.field("value") ?? child).field("body"));
}

function visitJsx(node: SyntaxNode, scope: Scope): Expr {
  for (const child of node.children) {
    if (child.role !== "name") visit(child, scope);
    else if (child.type === "member_expression" || /^[A-Z]/.test(child.text))
      scope.refer("calls", reach(child, scope), child);
  }
  return UNKNOWN;
}

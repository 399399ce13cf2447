import { collection, EXTERNAL, type Expr, element, member, result, UNKNOWN } from "../../expression.js";
import type { Scope } from "../../scope.js";
import type { SyntaxNode } from "../../syntax.js";
import { bindParameters } from "./definitions.js";
import { bindTarget } from "./statements.js";
import { typeOf } from "./types.js";

/** Built-ins whose result is, or holds, whatever they were given. */
const OPAQUE_BUILTINS = new Set([
  "getattr",
  "next",
  "type",
  "min",
  "max",
  "copy",
  "deepcopy",
  "iter",
  "zip",
  "enumerate",
]);
const SAME_ITEMS = new Set(["list", "tuple", "set", "sorted", "reversed"]);

export function stringValue(node: SyntaxNode): string {
  return node.child("string_content")?.text ?? "";
}

/** Records an expression's references and returns its value. */
export function visit(node: SyntaxNode, scope: Scope): Expr {
  const first = node.children[0];
  switch (node.type) {
    case "identifier":
    case "attribute": {
      const value = reach(node, scope);
      scope.refer("uses", value, node.field("attribute") ?? node);
      return value;
    }
    case "call":
      return visitCall(node, scope);
    case "string":
      for (const child of node.children) if (child.type === "interpolation") visit(child, scope);
      return EXTERNAL;
    case "integer":
    case "float":
    case "true":
    case "false":
      return EXTERNAL;
    case "keyword_argument":
      return node.children[1] ? visit(node.children[1], scope) : UNKNOWN;
    case "await":
    case "parenthesized_expression":
      return first ? visit(first, scope) : UNKNOWN;
    case "yield": {
      const value = first ? visit(first, scope) : UNKNOWN;
      if (value !== UNKNOWN) scope.owner.returns ??= node.has("from") ? value : collection(value);
      return UNKNOWN;
    }
    case "subscript":
      return element(visitAll(node, scope)[0] ?? UNKNOWN);
    case "list":
    case "set":
    case "tuple":
    case "dictionary":
      visitAll(node, scope);
      return collection(UNKNOWN);
    case "conditional_expression":
      return visitAll(node, scope).find((value, position) => position !== 1 && value !== UNKNOWN) ?? UNKNOWN;
    case "boolean_operator":
      return visitAll(node, scope).findLast((value) => value !== UNKNOWN && node.has("or")) ?? UNKNOWN;
    case "named_expression": {
      const value = node.children[1] ? visit(node.children[1], scope) : UNKNOWN;
      if (first) bindTarget(first, value, scope, node.end);
      return value;
    }
    case "lambda": {
      const inside = scope.block();
      bindParameters(node.field("parameters"), inside, scope);
      const body = node.field("body");
      if (body) visit(body, inside);
      return UNKNOWN;
    }
    case "list_comprehension":
    case "set_comprehension":
    case "dictionary_comprehension":
    case "generator_expression":
      return visitComprehension(node, scope);
    default:
      for (const child of node.children) visit(child, scope);
      return UNKNOWN;
  }
}

function visitAll(node: SyntaxNode, scope: Scope): Expr[] {
  return node.children.map((child) => visit(child, scope));
}

/** Like `visit`, but a name or attribute is not itself recorded as used: the caller has a better relation for it. */
export function reach(node: SyntaxNode, scope: Scope): Expr {
  if (node.type === "identifier") {
    // A class body sees its earlier names; the methods in it do not.
    const earlier = !scope.isLocal && scope.enclosingType() ? scope.declared(node.text) : undefined;
    return earlier && earlier !== scope.owner ? earlier.ref : scope.name(node.text, node.start);
  }
  const [object, attribute] = node.children;
  return node.type === "attribute" && object && attribute
    ? member(visit(object, scope), attribute.text)
    : visit(node, scope);
}

function visitCall(node: SyntaxNode, scope: Scope): Expr {
  const [target, list] = node.children;
  if (!target || !list) return UNKNOWN;
  const name = target.field("attribute") ?? target;
  const plainName = name.type === "identifier" ? name.text : "";
  if (plainName === "super") return scope.name("super()", node.start);
  if (plainName === "cast" && list.children[1]) {
    visit(list.children[1], scope);
    return typeOf(list.children[0], scope);
  }
  const callee = reach(target, scope);
  scope.refer("calls", callee, name);
  const [first] = list.type === "argument_list" ? visitAll(list, scope) : [visit(list, scope)];
  if (target === name && SAME_ITEMS.has(plainName)) return collection(first ? element(first) : UNKNOWN);
  return target === name && OPAQUE_BUILTINS.has(plainName) ? UNKNOWN : result(callee);
}

function visitComprehension(node: SyntaxNode, scope: Scope): Expr {
  const inside = scope.block();
  let item = UNKNOWN;
  for (const child of node.children) {
    const [left, right] = [child.field("left"), child.field("right")];
    if (child.type === "for_in_clause" && left && right) bindTarget(left, element(visit(right, inside)), inside, -1);
    else if (child.role === "body") item = visit(child, inside);
    else visit(child, inside);
  }
  return collection(item);
}

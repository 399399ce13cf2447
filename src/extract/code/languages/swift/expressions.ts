import {
  collection,
  type Expr,
  element,
  inherited,
  instance,
  labelled,
  member,
  parameter,
  result,
  UNKNOWN,
} from "../../expression.js";
import { LABEL } from "../../facts.js";
import type { Scope } from "../../scope.js";
import type { SyntaxNode } from "../../syntax.js";
import { visitStatement } from "./statements.js";
import { isTypeNode, namedType, nameIn, plain, typeIn, typeOf } from "./types.js";

const OPERATION =
  /^(?:additive|multiplicative|comparison|equality|conjunction|disjunction|nil_coalescing|range|open_start_range|infix|prefix|ternary|try|await)_expression$|^bitwise_operation$/;
const IMPLICIT_PARAMETERS = ["$0", "$1", "$2"];

/** Records the references of any node and returns its value. `expected` is the value that `.name` is a member of. */
export function visit(node: SyntaxNode, scope: Scope, expected?: Expr): Expr {
  if (visitStatement(node, scope)) return UNKNOWN;
  if (isImplicitMember(node)) return use(node, scope, expected);
  switch (node.type) {
    case "simple_identifier":
    case "navigation_expression":
      return use(node, scope, expected);
    case "self_expression":
      return scope.self();
    case "super_expression":
      return inherited(scope.self());
    case "call_expression":
    case "constructor_expression":
      return visitCall(node, scope, expected);
    case "control_transfer_statement":
      for (const child of node.children) visit(child, scope, isInClosure(node) ? undefined : scope.owner.returns);
      return UNKNOWN;
    case "assignment": {
      const [target, value] = [node.field("target")?.children[0], node.field("result")];
      const held = target && visit(target, scope);
      return value ? visit(value, scope, held) : UNKNOWN;
    }
    case "lambda_literal":
      return visitClosure(node, scope, expected ?? UNKNOWN);
    case "try_expression":
    case "await_expression":
    case "as_expression":
    case "ternary_expression":
      return visitAll(node, scope).at(-1) ?? UNKNOWN;
    case "postfix_expression":
    case "nil_coalescing_expression":
      return visitAll(node, scope)[0] ?? UNKNOWN;
    case "tuple_expression": {
      const values = node.fields("value").map((value) => visit(value, scope));
      return values.length === 1 ? (values[0] ?? UNKNOWN) : UNKNOWN;
    }
    case "array_literal":
    case "dictionary_literal":
      visitAll(node, scope);
      return collection(UNKNOWN);
    case "line_string_literal":
    case "multi_line_string_literal":
      visitAll(node, scope);
      return instance(scope.name("String", node.start));
    case "macro_invocation":
      for (const child of node.children.slice(1)) visit(child, scope);
      return UNKNOWN;
    case "value_argument_label":
    case "availability_condition":
      return UNKNOWN;
    default:
      if (isTypeNode(node)) return typeOf(node, scope);
      for (const child of node.children) visit(child, scope);
      return UNKNOWN;
  }
}

function visitAll(node: SyntaxNode, scope: Scope): Expr[] {
  return node.children.map((child) => visit(child, scope));
}

function isInClosure(node: SyntaxNode): boolean {
  let outer = node.parent;
  while (outer && outer.type !== "function_body" && outer.type !== "lambda_literal") outer = outer.parent;
  return outer?.type === "lambda_literal";
}

const isImplicitMember = (node: SyntaxNode): boolean => node.type === "prefix_expression" && /^\.\w/.test(node.text);
const lastPart = (node: SyntaxNode): SyntaxNode => node.field("suffix")?.field("suffix") ?? node;

function use(node: SyntaxNode, scope: Scope, expected?: Expr): Expr {
  const value = reach(node, scope, expected);
  const name = lastPart(node);
  scope.refer("uses", value, name);
  return "base" in value && (name.text === "first" || name.text === "last") ? element(value.base) : value;
}

/** The grammar reads `a + b.f()` as `(a + b).f()`, so what a suffix applies to is the last operand. */
function lastOperand(start: SyntaxNode, scope: Scope): SyntaxNode {
  let node = start;
  for (let last = node.children.at(-1); last && OPERATION.test(node.type); last = node.children.at(-1)) {
    if (isImplicitMember(node)) break;
    for (const child of node.children.slice(0, -1)) visit(child, scope);
    node = last;
  }
  return node;
}

/** Like `visit`, but a name or member is not itself recorded as used. */
function reach(node: SyntaxNode, scope: Scope, expected?: Expr): Expr {
  const [first] = node.children;
  if (node.type === "simple_identifier") return nameIn(node, scope);
  if (node.type === "user_type") return namedType(node, scope);
  if (first && isImplicitMember(node)) {
    return first.type === "simple_identifier" ? member(expected ?? UNKNOWN, plain(first)) : visit(first, scope);
  }
  if (!first || node.type !== "navigation_expression") return visit(node, scope);
  const owner = visit(lastOperand(first, scope), scope, expected);
  const name = plain(lastPart(node));
  return name === "self" ? owner : member(owner, name);
}

function visitCall(node: SyntaxNode, scope: Scope, expected?: Expr): Expr {
  let [head, suffix] = node.children;
  if (!head || !suffix) return UNKNOWN;
  const parts = [...suffix.children];
  // `f(a) { ... }` may come as a call of the call `f(a)`.
  const inner = head.type === "call_expression" && !suffix.child("value_arguments") ? head.children : [];
  if (inner[0] && inner[1]?.text.startsWith("(")) {
    parts.unshift(...inner[1].children);
    [head, suffix] = [inner[0], inner[1]];
  }
  const target = lastOperand(head, scope);
  const written = parts.flatMap((part) => (part.type === "value_arguments" ? part.children : []));
  if (suffix.text.startsWith("[")) {
    for (const argument of written) visit(argument, scope);
    return element(visit(target, scope));
  }
  if (target.type === "array_literal" && target.children[0])
    return collection(instance(visit(target.children[0], scope)));
  const closures = parts.filter((part) => part.type === "lambda_literal");
  const labels = [
    ...written.map((argument) => plain(argument.field("name")) || LABEL.none),
    ...closures.map(() => LABEL.trailing),
  ];
  const name = lastPart(target);
  const callee = name.text === "defer" ? UNKNOWN : reach(target, scope, expected);
  scope.refer("calls", callee, name, undefined, { labels });
  const isConstruction = /^_?[A-Z]/.test(name.text);
  const overload = labelled(isConstruction ? member(callee, "init") : callee, labels);
  const firstLabelled = labels.findIndex((label) => label !== LABEL.none);
  for (const [position, argument] of written.entries()) {
    // Defaults may be left out, so a position holds only until the first label.
    const isPlaced = firstLabelled < 0 || position < firstLabelled;
    const slot = isPlaced ? position : plain(argument.field("name"));
    const value = argument.field("value");
    if (value) visit(value, scope, slot === "" ? UNKNOWN : parameter(overload, slot));
  }
  for (const closure of closures)
    visitClosure(closure, scope, closures.length === 1 ? parameter(overload, -1) : UNKNOWN);
  // An inherited initialiser still makes the type that was named.
  if ("base" in callee && /^\.?init$/.test(name.text)) return instance(callee.base);
  if (name.text === "Self") return callee;
  return result(isConstruction ? callee : overload);
}

/** `type` is the function type that the closure is passed as. */
function visitClosure(node: SyntaxNode, scope: Scope, type: Expr): Expr {
  const inside = scope.block();
  for (const capture of node.field("captures")?.children ?? []) {
    const value = capture.field("value");
    if (value) inside.bind(plain(capture.field("name")), visit(value, scope));
  }
  const signature = node.field("type");
  const declared = signature?.child("lambda_function_type_parameters")?.children;
  for (const [position, item] of (declared ?? []).entries()) {
    const name = plain(item.childrenOf("simple_identifier").at(-1));
    inside.bind(name, typeIn(item, scope) ?? parameter(type, position));
  }
  if (!declared)
    for (const [position, name] of IMPLICIT_PARAMETERS.entries()) inside.bind(name, parameter(type, position));
  const body = node.child("statements");
  if (body) visit(body, inside);
  typeIn(signature, scope);
  return UNKNOWN;
}

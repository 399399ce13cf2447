// Functions and classes.
import { EXTERNAL, type Expr, inherited, instance, UNKNOWN } from "../../expression.js";
import type { Draft, Scope } from "../../scope.js";
import type { SyntaxNode } from "../../syntax.js";
import { reach, stringValue, visit } from "./expressions.js";
import { fixtureSupplier, registerFixture } from "./fixtures.js";
import { visitStatements } from "./statements.js";
import { typeOf } from "./types.js";

const NO_BASE = /^(?:\w+\.)?(?:object|ABC|Generic|Protocol)\b/;

export function docstringOf(body: SyntaxNode | undefined): string | undefined {
  const first = body?.children[0];
  const literal = first?.type === "expression_statement" ? first.children[0] : undefined;
  return literal?.type === "string" ? stringValue(literal) : undefined;
}

function declare(node: SyntaxNode, whole: SyntaxNode, scope: Scope, kind: "class" | "function" | "method"): Draft {
  const name = node.field("name")?.text ?? "";
  const body = node.field("body");
  const exported = !name.startsWith("_") || name.endsWith("__");
  const decorators = whole === node ? [] : whole.childrenOf("decorator").flatMap((decorator) => decorator.children);
  // `@overload` signatures and their implementation are one symbol.
  const earlier = scope.declared(name);
  const isOverload = earlier?.stub === true && earlier.kind === kind;
  const draft = isOverload
    ? earlier
    : scope.declare({ name, kind, node: whole, signatureStart: node.start, body, exported });
  draft.lastNode = whole;
  draft.doc ??= docstringOf(body);
  draft.stub = decorators.some((decorator) => decorator.text.endsWith("overload"));
  for (const decorator of decorators) {
    if (decorator.type === "call") visit(decorator, scope.as(draft));
    else scope.as(draft).refer("calls", reach(decorator, scope.as(draft)), decorator);
  }
  return draft;
}

export function visitClass(node: SyntaxNode, whole: SyntaxNode, scope: Scope): void {
  const inside = scope.enter(declare(node, whole, scope, "class"));
  const header = scope.as(inside.owner);
  for (const argument of node.field("superclasses")?.children ?? []) {
    const base = argument.type === "subscript" ? (argument.field("value") ?? argument) : argument;
    if (argument.type === "keyword_argument") visit(argument, header);
    else if (!NO_BASE.test(base.text)) inside.inherit("extends", reach(base, header), base);
  }
  const body = node.field("body");
  if (body) visitStatements(body, inside);
}

export function visitFunction(node: SyntaxNode, whole: SyntaxNode, scope: Scope): void {
  const type = !scope.isLocal && scope.owner.kind === "class" ? scope.owner : undefined;
  const draft = declare(node, whole, scope, type ? "method" : "function");
  const inside = scope.enter(draft);
  const decorators = whole.childrenOf("decorator").map((decorator) => decorator.text);
  const isDecorated = (pattern: RegExp): boolean => decorators.some((text) => pattern.test(text));
  let receiver: Expr | undefined;
  if (type && !isDecorated(/^@staticmethod/)) {
    receiver = isDecorated(/^@classmethod/) || draft.name === "__new__" ? type.ref : instance(type.ref);
    inside.bind("super()", inherited(type.ref));
  }
  bindParameters(
    node.field("parameters"),
    inside,
    scope.as(draft),
    receiver,
    fixtureSupplier(draft, decorators, scope),
  );
  const annotation = node.field("return_type");
  if (annotation) draft.returns = typeOf(annotation, scope.as(draft));
  const body = node.field("body");
  if (body) visitStatements(body, inside);
  registerFixture(draft, decorators, scope);
  if (isDecorated(/property$|\.(?:setter|deleter)$/)) {
    draft.value = draft.returns ?? UNKNOWN;
    draft.returns = undefined;
  } else if (isDecorated(/contextmanager$/)) draft.returns = undefined;
}

export function bindParameters(
  list: SyntaxNode | undefined,
  inside: Scope,
  outside: Scope,
  receiver?: Expr,
  supply?: (parameter: SyntaxNode) => Expr,
): void {
  for (const [position, node] of (list?.children ?? []).entries()) {
    const pattern = node.type === "identifier" ? node : (node.field("name") ?? node.children[0]);
    const annotated = node.field("type") && typeOf(node.field("type"), outside);
    const fallback = node.field("value");
    if (fallback) visit(fallback, outside);
    if (!pattern) continue;
    const isSplat = node.type.endsWith("splat_pattern") || pattern.type.endsWith("splat_pattern");
    const self = position === 0 ? receiver : undefined;
    const supplied = self || fallback || pattern.type !== "identifier" || isSplat ? undefined : supply?.(pattern);
    const value = isSplat ? EXTERNAL : (self ?? annotated ?? supplied ?? UNKNOWN);
    inside.bind(isSplat ? pattern.text.replace(/^\*+/, "") : pattern.text, value);
  }
}

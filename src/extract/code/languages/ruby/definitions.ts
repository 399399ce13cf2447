// Classes, modules, constants and methods.
import { EXTERNAL, type Expr, instance, UNKNOWN } from "../../expression.js";
import type { DeclarationSpec, Draft } from "../../scope.js";
import type { SyntaxNode } from "../../syntax.js";
import { constantOf, fullNameOf, isConstant, lexicalView } from "./constants.js";
import { type Context, Variables } from "./context.js";
import { visit } from "./expressions.js";
import { declareAccessors } from "./macros.js";

const CLASS_FACTORY = /^(?:::)?(?:(?:Class|Struct|Module)\.new|Data\.define)$/;

export function visitType(node: SyntaxNode, context: Context): void {
  const name = node.field("name");
  if (!name) return;
  const superclass = node.field("superclass")?.children[0];
  const inside = enterType(name, node.type === "class" ? "class" : "module", node, context);
  if (superclass) inheritFrom(superclass, inside, context);
  visitBody(node, inside);
}

function enterType(written: SyntaxNode, kind: "class" | "module", node: SyntaxNode, context: Context): Context {
  const namespace = fullNameOf(written.text, context.holder);
  const name = namespace.slice(namespace.lastIndexOf(".") + 1);
  const reach = written.type === "constant" ? undefined : "block";
  const draft = context.scope.declare({ name, kind, node, namespace, qualname: namespace, reach, exported: true });
  const holder = context.scope.enter(draft);
  return {
    scope: holder,
    holder,
    self: draft.ref,
    isStatic: true,
    section: { isStatic: false, isPrivate: false },
    variables: new Variables(),
    defined: context.defined,
    signatures: context.signatures,
  };
}

function inheritFrom(base: SyntaxNode, inside: Context, outside: Context): void {
  if (!isConstant(base)) {
    visitFactory(base, inside, outside);
    inside.scope.owner.bases ??= [EXTERNAL];
    return;
  }
  // In `class Error < Error` the new class does not exist yet, so the base lies further out.
  const around = outside.holder ?? outside.scope;
  const isOwnName = base.text === inside.scope.owner.name && inside.scope.owner.reach === undefined;
  const scope = lexicalView((isOwnName && around.outer) || around);
  inside.scope.inherit("extends", constantOf(base, scope), base);
}

function factoryOf(node: SyntaxNode): string | undefined {
  const [receiver, method] = [node.field("receiver"), node.field("method")];
  return isConstant(receiver) ? CLASS_FACTORY.exec(`${receiver.text}.${method?.text}`)?.[0] : undefined;
}

/** `Class.new(Base)` and `Struct.new(:x)` give the type its base or its accessors, and their block its body. */
function visitFactory(call: SyntaxNode, inside: Context, outside: Context): void {
  const factory = factoryOf(call);
  const list = call.field("arguments")?.children ?? [];
  if (!factory) visit(call, { ...outside, scope: outside.scope.as(inside.scope.owner) });
  else if (!factory.endsWith("Class.new")) declareAccessors("attr_accessor", list, undefined, inside);
  else if (list[0]) inheritFrom(list[0], inside, outside);
  if (factory) visitBody(call.field("block"), inside);
}

export function visitConstant(node: SyntaxNode, target: SyntaxNode, value: SyntaxNode, context: Context): void {
  const factory = factoryOf(value);
  if (factory) {
    visitFactory(value, enterType(target, factory.endsWith("Module.new") ? "module" : "class", node, context), context);
    return;
  }
  const isPlain = target.type === "constant";
  const fullName = fullNameOf(target.text, context.holder);
  const cut = fullName.lastIndexOf(".");
  const { scope } = context;
  const home = isPlain
    ? scope
    : scope.enter(scope.declare({ name: "", kind: "mod", namespace: fullName.slice(0, Math.max(0, cut)) }));
  const draft = home.declare({
    name: fullName.slice(cut + 1),
    kind: "const",
    node,
    qualname: fullName,
    exported: true,
  });
  draft.value = visit(value, { ...context, scope: scope.as(draft) });
}

export function visitSingletonClass(node: SyntaxNode, context: Context): void {
  const target = node.field("value");
  const scope = isOwnType(target, context) ? context.scope : context.scope.block();
  visitBody(node, { ...context, scope, section: { isStatic: true, isPrivate: false } });
}

function isOwnType(node: SyntaxNode | undefined, { holder }: Context): boolean {
  return holder !== undefined && (node?.type === "self" || node?.text === holder.owner.name);
}

export function declareMethod(name: string, context: Context, spec: Partial<DeclarationSpec>): Draft {
  const { scope, holder, section, defined } = context;
  const isFunction = !holder && !scope.isLocal;
  if (!scope.isLocal) (isFunction ? defined.functions : defined.methods).add(name);
  const kind = isFunction ? "function" : "method";
  return scope.declare({ name, kind, static: section.isStatic, exported: !section.isPrivate, ...spec });
}

export function visitMethod(node: SyntaxNode, context: Context): void {
  const object = node.field("object");
  // A method of some other object is no member of the type around it.
  const scope = !object || isOwnType(object, context) ? context.scope : context.scope.block();
  const spec = { ...extentOf(node, context), ...(object && { static: true, exported: true }) };
  const draft = declareMethod(node.field("name")?.text ?? "", { ...context, scope }, spec);
  visitMethodBody(draft, node, { ...context, scope, variables: new Variables() });
}

/** A method starts at its `sig`, or at the `private` or `memoize` in front of its `def`. Its doc is above those. */
function extentOf(method: SyntaxNode, { signatures }: Context): Partial<DeclarationSpec> {
  let statement = method;
  while (statement.parent?.type === "argument_list" && statement.parent.start === statement.start)
    statement = statement.parent.parent ?? statement.parent;
  return { node: signatures.get(statement.start) ?? statement, lastNode: method, signatureStart: method.start };
}

export function visitMethodBody(draft: Draft, node: SyntaxNode, context: Context): void {
  const { holder, scope } = context;
  const isStatic = draft.static === true;
  let self: Expr | undefined;
  if (holder) self = scope.isLocal ? UNKNOWN : isStatic ? holder.owner.ref : instance(holder.owner.ref);
  const method = { draft, returnsEarly: false };
  const inside = { ...context, scope: scope.enter(draft), self, isStatic, method };
  bindParameters(node.field("parameters"), inside);
  const last = visitBody(node, inside);
  if (!method.returnsEarly) draft.returns = last;
}

export function visitBody(node: SyntaxNode | undefined, context: Context): Expr {
  const body = node?.field("body");
  return body ? visit(body, context) : UNKNOWN;
}

export function bindParameters(list: SyntaxNode | undefined, context: Context, first = UNKNOWN): void {
  for (const node of list?.children ?? []) {
    const fallback = node.field("value");
    const held = fallback && visit(fallback, context);
    if (node.type === "destructured_parameter") bindParameters(node, context);
    else if (fallback?.field("method")?.text === "new")
      context.variables.introduce(node.field("name")?.text ?? "", held);
    else context.variables.introduce((node.field("name") ?? node).text, list?.children.length === 1 ? first : UNKNOWN);
  }
}

// Functions and classes.
import { EXTERNAL, type Expr, element, inherited, instance, parameter, result, UNKNOWN } from "../../expression.js";
import type { DeclarationSpec, Draft, Scope } from "../../scope.js";
import type { SyntaxNode } from "../../syntax.js";
import { decoratedExtent } from "./decorators.js";
import { propertyName, reach, visit } from "./expressions.js";
import { bindPattern, declareHolder, type Returns, visitReturned, visitStatements } from "./statements.js";
import { bindTypeParameters, typeOf } from "./types.js";

const FUNCTIONS = new Set(["arrow_function", "function_expression", "generator_function"]);

export function isFunction(node: SyntaxNode): boolean {
  return FUNCTIONS.has(node.type);
}

interface FunctionContext {
  /** Without it the function is an anonymous callback, whose references belong to the code around it. */
  spec?: DeclarationSpec;
  /** The function type that its holder is annotated with. */
  annotation?: SyntaxNode;
  /** The function type that its place calls for, which gives untyped parameters their types. */
  expected?: Expr;
  /** `this`, for a method of an object literal. */
  self?: Expr;
}

export function visitFunction(
  node: SyntaxNode,
  scope: Scope,
  { spec, annotation, expected, self }: FunctionContext,
): Expr {
  const body = node.field("body");
  const draft = spec && declareOnce(scope, { ...spec, body, stub: !body });
  const inside = draft ? scope.enter(draft) : scope.block();
  const signature = annotation ? typeOf(annotation, inside) : expected;
  if (self) inside.bind("this", self);
  else if (node.type !== "arrow_function" && spec?.kind !== "method") inside.bind("this", UNKNOWN);
  const ownName = isFunction(node) ? node.field("name") : undefined;
  if (ownName) inside.bind(ownName.text, draft?.ref ?? UNKNOWN);
  bindTypeParameters(node, inside);

  const list = node.field("parameters")?.children ?? node.fields("parameter");
  const parameters = list
    .filter((item) => {
      if (item.field("pattern")?.type !== "this") return true;
      inside.bind("this", typeOf(item.field("type"), inside));
      return false;
    })
    .map((item, position) => bindParameter(item, inside, signature && parameter(signature, position)));
  const declaredResult = node.field("return_type") && typeOf(node.field("return_type"), inside);
  const returns: Returns = { expected: declaredResult ?? (signature && result(signature)), found: [] };
  if (body?.type === "statement_block") visitStatements(body, inside, draft || signature ? returns : undefined);
  else if (body) visitReturned(body, inside, draft || signature ? returns : undefined);
  if (!draft) return UNKNOWN;

  const gives = declaredResult ?? (annotation && returns.expected) ?? returns.found.find((value) => value !== UNKNOWN);
  if (node.has("get")) draft.value = gives ?? UNKNOWN;
  else if (!node.has("set")) draft.returns ??= gives;
  draft.parameters ??= parameters;
  if (list.some(isRest)) draft.arity = [0, -1];
  return draft.ref;
}

/** Overload signatures and their implementation are one symbol, which spans them all. */
function declareOnce(scope: Scope, spec: DeclarationSpec): Draft {
  const earlier = scope.declared(spec.name);
  if (!earlier?.stub || earlier.kind !== spec.kind || earlier.static !== spec.static) return scope.declare(spec);
  earlier.lastNode = spec.lastNode ?? spec.node;
  earlier.stub = spec.stub;
  return earlier;
}

function isRest(node: SyntaxNode): boolean {
  return (node.field("pattern") ?? node).type === "rest_pattern";
}

/** Returns what an argument in this position is: for a rest parameter, one of its items. */
function bindParameter(node: SyntaxNode, scope: Scope, expected: Expr | undefined): Expr {
  const pattern = node.field("pattern") ?? node;
  const annotated = node.field("type") && typeOf(node.field("type"), scope);
  const fallback = node.field("value") && visit(node.field("value") as SyntaxNode, scope, annotated);
  for (const decorator of node.childrenOf("decorator")) visit(decorator, scope);
  if (isRest(node)) {
    if (pattern.children[0]) bindPattern(pattern.children[0], annotated ?? UNKNOWN, scope);
    return annotated ? element(annotated) : UNKNOWN;
  }
  const value = annotated ?? expected ?? (fallback === EXTERNAL ? undefined : fallback) ?? UNKNOWN;
  bindPattern(pattern, value, scope);
  if (node.child("accessibility_modifier") || node.has("readonly")) declareField(scope, pattern.text, value);
  return value;
}

/** A field that a method brings into being, by assigning to `this` or as a parameter property. */
export function declareField(scope: Scope, name: string, value: Expr): void {
  let holder = scope;
  while (holder.isLocal && holder.outer) holder = holder.outer;
  if (holder.owner.kind !== "class") return;
  const known = holder.declared(name);
  if (!known) holder.declare({ name, kind: "field", value });
  else if (known.value === UNKNOWN) known.value = value;
}

export function visitClass(node: SyntaxNode, scope: Scope, spec: Omit<DeclarationSpec, "kind">): Expr {
  const body = node.field("body");
  // Those before `export` are the statement's.
  const decorators = [spec.node, node].flatMap((holder) => holder?.fields("decorator") ?? []);
  const extent = spec.node && decoratedExtent(spec.node, [], decorators);
  const draft = scope.declare({ ...extent, ...spec, kind: "class", body });
  const inside = scope.enter(draft);
  const ownName = node.field("name")?.text;
  if (ownName && ownName !== spec.name) inside.bind(ownName, draft.ref);
  inside.bind("this", instance(draft.ref));
  inside.bind("super", inherited(draft.ref));
  bindTypeParameters(node, inside);
  for (const decorator of node.fields("decorator")) visit(decorator, inside);
  for (const clause of node.child("class_heritage")?.children ?? []) {
    if (clause.type === "implements_clause") {
      for (const type of clause.children) inside.inherit("implements", typeOf(type, inside, false), type);
    } else {
      const base = clause.field("value") ?? clause;
      inside.inherit("extends", reach(base, inside), base);
      for (const argument of clause.field("type_arguments")?.children ?? []) typeOf(argument, inside);
    }
  }
  const waiting: SyntaxNode[] = [];
  for (const child of body?.children ?? []) {
    const isDecorator = child.type === "decorator";
    visitClassMember(child, inside, isDecorator ? [] : waiting.splice(0));
    if (isDecorator) waiting.push(child);
  }
  return draft.ref;
}

function visitClassMember(node: SyntaxNode, scope: Scope, decoratorsBefore: SyntaxNode[]): void {
  const name = propertyName(node.field("name") ?? node.field("property"));
  const isMethod = node.type.includes("method_");
  if (!name) {
    if (isMethod) visitFunction(node, scope, {});
    else visit(node, scope.block());
    return;
  }
  const isPrivate = name.startsWith("#") || node.child("accessibility_modifier")?.text === "private";
  const decorators = node.fields("decorator");
  const extent = decoratedExtent(node, decoratorsBefore, decorators);
  const spec = { name, ...extent, exported: !isPrivate, static: node.has("static") };
  for (const decorator of decorators) visit(decorator, scope);
  if (isMethod) visitFunction(node, scope, { spec: { ...spec, kind: "method" } });
  else declareHolder(scope, { ...spec, kind: "field" }, node.field("value"), node.field("type"));
}

// Functions and properties.
import { collection, EXTERNAL, type Expr, inherited, UNKNOWN } from "../../expression.js";
import type { Draft, Scope } from "../../scope.js";
import type { SyntaxNode } from "../../syntax.js";
import { type Parameter, setParameters } from "../managed/declarations.js";
import { recordCall } from "../managed/values.js";
import { declare, hasModifier } from "./definitions.js";
import { visit } from "./expressions.js";
import { bindTypeParameters, isTypeNode, nameText, THIS, typeIn, typeOf, withReceiver } from "./types.js";

export function visitFunction(node: SyntaxNode, scope: Scope): void {
  const [name, list, body] = ["simple_identifier", "function_value_parameters", "function_body"].map((type) =>
    node.child(type),
  );
  const draft = declare(node, scope, scope.outer && !scope.isLocal ? "method" : "function", nameText(name), body);
  const own = scope.enter(draft);
  bindTypeParameters(node, own);
  const inside = enterReceiver(node, name, own, draft);
  setParameters(draft, bindParameters(list, inside));
  const written = node.children.find((child) => isTypeNode(child) && child.start > (list?.start ?? node.end));
  const declared = written && typeOf(written, inside);
  const given = body && visit(body, inside, declared);
  draft.returns = declared ?? (body?.has("=") ? given : EXTERNAL);
}

/** The type before the name of an extension is its receiver. */
function enterReceiver(node: SyntaxNode, name: SyntaxNode | undefined, scope: Scope, draft: Draft): Scope {
  const written = node.children.find((child) => isTypeNode(child) && child.start < (name?.start ?? 0));
  if (!written) return scope;
  draft.receiver = typeOf(written, scope);
  scope.bind(`${THIS}@${draft.name}`, draft.receiver);
  return withReceiver(scope, draft.receiver);
}

export function visitSecondaryConstructor(node: SyntaxNode, scope: Scope): void {
  const [body, chained] = [node.child("statements"), node.child("constructor_delegation_call")];
  const draft = declare(node, scope, "method", scope.owner.name, chained ?? body);
  const inside = scope.enter(draft);
  setParameters(draft, bindParameters(node.child("function_value_parameters"), inside));
  if (chained) {
    const callee = chained.has("super") ? inherited(scope.self()) : scope.owner.ref;
    recordCall(inside, callee, chained, chained.child("value_arguments")?.children ?? [], visit);
  }
  if (body) visit(body, inside);
}

export function bindParameters(list: SyntaxNode | undefined, scope: Scope): Parameter[] {
  const parameters: Parameter[] = [];
  let isVariadic = false;
  // In a function's list, modifiers and default values stand beside the parameters that they belong to.
  for (const item of list?.children ?? []) {
    const previous = parameters.at(-1);
    if (item.type.endsWith("modifiers")) isVariadic = /\bvararg\b/.test(item.text);
    else if (item.type === "parameter" || item.type === "class_parameter") {
      isVariadic ||= hasModifier(item, "vararg");
      const value = typeIn(item, scope) ?? UNKNOWN;
      const fallback = item.has("=") ? item.children.at(-1) : undefined;
      if (fallback) visit(fallback, scope, value);
      scope.bind(nameText(item.child("simple_identifier")), isVariadic ? collection(value) : value, item.end);
      parameters.push({ value, isVariadic, isOptional: item.has("=") });
      isVariadic = false;
    } else if (previous) {
      previous.isOptional = true;
      visit(item, scope, previous.value);
    }
  }
  return parameters;
}

/** A property, or in a local scope a variable. Its initial value is read in `initialisers`. */
export function visitProperty(node: SyntaxNode, scope: Scope, initialisers = scope): Draft | undefined {
  const variable = node.child("variable_declaration") ?? node.child("multi_variable_declaration");
  if (!variable) return undefined;
  const name = nameText(variable.child("simple_identifier"));
  const draft = scope.isLocal ? undefined : declare(node, scope, scope.outer ? "attribute" : "const", name);
  const own = draft ? initialisers.block(draft) : scope;
  bindTypeParameters(node, own);
  const inside = draft ? enterReceiver(node, variable, own, draft) : own;
  const declared = typeIn(variable, inside);
  let value = declared;
  const rest = node.children.filter((child) => child.start >= variable.end);
  const accessors = rest.filter((child) => child.type === "getter" || child.type === "setter");
  for (const child of rest) {
    if (accessors.includes(child)) continue;
    const held = visit(child, inside, declared);
    value ??= held;
  }
  if (!draft) bindVariables(variable, value ?? UNKNOWN, scope, node.end);
  else {
    draft.value = value ?? UNKNOWN;
    for (const accessor of accessors) visitAccessor(accessor, own.block(), draft);
  }
  return draft;
}

export function visitAccessor(node: SyntaxNode, scope: Scope, property: Draft): void {
  const inside = property.receiver ? withReceiver(scope, property.receiver) : scope;
  const parameter = node.child("parameter_with_optional_type")?.child("simple_identifier");
  for (const name of ["field", nameText(parameter)]) inside.bind(name, property.value ?? UNKNOWN);
  const body = node.child("function_body");
  const given = body && visit(body, inside);
  if (given && node.type === "getter" && body.has("=") && property.value === UNKNOWN) property.value = given;
}

/** Binds one variable, or those of a destructuring, from an offset on. */
export function bindVariables(node: SyntaxNode, value: Expr, scope: Scope, from: number): void {
  if (node.type === "variable_declaration") scope.bind(nameText(node.child("simple_identifier")), value, from);
  else for (const part of node.children) bindVariables(part, typeIn(part, scope) ?? UNKNOWN, scope, from);
}

// Classes, their members, functions and constants.
import type { SymbolKind } from "../../../../model/graph.js";
import { collection, type Expr, instance, member, UNKNOWN } from "../../expression.js";
import type { DeclarationSpec, Draft } from "../../scope.js";
import type { SyntaxNode } from "../../syntax.js";
import { type Context, isName, type TypeContext, typeNamed, within } from "./context.js";
import { visit } from "./expressions.js";
import { documentedTypes, typeOf } from "./types.js";

const ANONYMOUS = "class@anonymous";

export function declare(
  name: string,
  kind: SymbolKind,
  node: SyntaxNode,
  context: Context,
  more: Pick<DeclarationSpec, "reach" | "stub" | "test" | "value"> = {},
): Draft {
  const { scope } = context;
  const isMember = scope.owner === context.type?.draft;
  return scope.declare({
    name,
    kind,
    node,
    qualname: isMember ? `${scope.owner.qualname}::${name}` : context.prefix + name,
    signatureStart: node.field("attributes")?.end,
    body: node.field("body"),
    exported: more.reach === undefined && node.child("visibility_modifier")?.text !== "private",
    static: node.child("static_modifier") !== undefined,
    reach: more.reach,
    stub: more.stub,
    test: more.test,
    value: more.value,
  });
}

export function visitType(node: SyntaxNode, kind: SymbolKind, context: Context): Draft {
  const name = node.field("name")?.text ?? ANONYMOUS;
  const draft = declare(name, kind, node, context, name === ANONYMOUS ? { reach: "block" } : {});
  const type: TypeContext = { draft, self: instance(draft.ref), parent: UNKNOWN, assigned: new Map() };
  const inside = within(context, context.scope.enter(draft), context.variables, type);
  const body = node.field("body")?.children ?? [];
  const inherit = (rel: "extends" | "implements", clause: SyntaxNode | undefined): void => {
    for (const base of clause?.children.filter(isName) ?? [])
      inside.scope.inherit(rel, typeNamed(base.text, context), base);
  };
  // A trait's members win over the parent's.
  for (const child of body) if (child.type === "use_declaration") inherit("extends", child);
  inherit("extends", node.child("base_clause"));
  if (node.child("base_clause")) type.parent = draft.bases?.at(-1) ?? UNKNOWN;
  inherit("implements", node.child("class_interface_clause"));
  visitAttributes(node, inside);
  for (const child of body) visitMember(child, inside);
  for (const [property, value] of type.assigned) {
    const field = inside.scope.declared(property);
    if (field?.value === UNKNOWN) field.value = value;
  }
  return draft;
}

function visitMember(node: SyntaxNode, context: Context): void {
  const { scope } = context;
  if (node.type === "property_declaration") visitProperties(node, context);
  else if (node.type === "use_declaration") visitTraitRules(node, context);
  else if (node.type === "enum_case") {
    scope.declare({ name: node.field("name")?.text ?? "", kind: "const", value: instance(scope.owner.ref) });
  } else visit(node, context);
}

function visitTraitRules(node: SyntaxNode, context: Context): void {
  for (const rule of node.child("use_list")?.children ?? []) {
    const [original, ...rest] = rule.children;
    const [trait, method] = original?.children.length === 2 ? original.children : [node.children[0], original];
    const name = rule.type === "use_as_clause" ? rest.find(isName) : method;
    if (trait && method && name) context.scope.alias(name.text, member(typeNamed(trait.text, context), method.text));
  }
}

/** A property keeps its `$`, since a method may have the same name. */
function visitProperties(node: SyntaxNode, context: Context): void {
  for (const element of node.childrenOf("property_element")) {
    const draft = declare(element.field("name")?.text ?? "", "field", node, context);
    const inside = within(context, context.scope.block(draft));
    draft.value = typeOf(node.field("type"), documentedTypes(node, context).get("var"), inside);
    for (const part of [node.field("attributes"), element.field("default_value"), node.child("property_hook_list")]) {
      if (part) visit(part, inside);
    }
  }
}

export function visitConstants(node: SyntaxNode, context: Context): void {
  for (const element of node.childrenOf("const_element")) {
    const [name, value] = element.children;
    const draft = declare(name?.text ?? "", "const", node, context);
    if (value) draft.value = visit(value, within(context, context.scope.block(draft)));
  }
}

export function visitFunction(node: SyntaxNode, kind: "function" | "method", context: Context): void {
  const test = /\bTest\s*[,\]]/.test(node.field("attributes")?.text ?? "");
  const draft = declare(node.field("name")?.text ?? "", kind, node, context, { stub: !node.field("body"), test });
  const inside = within(context, context.scope.enter(draft), new Map());
  draft.returns = visitCallable(node, inside, context);
}

/** Reads the parameters and body of a function or closure, and returns a value of its return type. */
export function visitCallable(node: SyntaxNode, inside: Context, outside: Context): Expr {
  const documented = documentedTypes(node, outside);
  visitAttributes(node, inside);
  for (const parameter of node.field("parameters")?.children ?? []) {
    const name = parameter.field("name")?.text.replace("&", "") ?? "";
    const value = typeOf(parameter.field("type"), documented.get(name), inside);
    inside.variables.set(name, parameter.type === "variadic_parameter" ? collection(value) : value);
    if (parameter.type === "property_promotion_parameter") declare(name, "field", parameter, outside, { value });
    visitAttributes(parameter, inside);
    const fallback = parameter.field("default_value");
    if (fallback) visit(fallback, inside);
  }
  const returns = typeOf(node.field("return_type"), documented.get("return"), inside);
  const body = node.field("body");
  if (body) visit(body, inside);
  return returns;
}

function visitAttributes(node: SyntaxNode, context: Context): void {
  const attributes = node.field("attributes");
  if (attributes) visit(attributes, context);
}

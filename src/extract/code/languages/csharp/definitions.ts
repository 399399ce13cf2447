// Types and their members.

import type { SymbolKind } from "../../../../model/graph.js";
import { type Expr, element, inherited, instance, member, parameter, UNKNOWN } from "../../expression.js";
import type { Draft, Scope } from "../../scope.js";
import type { SyntaxNode } from "../../syntax.js";
import { afterAnnotations, isTestMark, type Parameter, setParameters } from "../managed/declarations.js";
import { recordCall } from "../managed/values.js";
import { functionValue } from "../unnamed-types.js";
import { visit } from "./expressions.js";
import { VARIADIC_MARK } from "./prepare.js";
import { bindTypeParameters, genericName, readType, typeOf } from "./types.js";

/** The local name for what the enclosing member returns, which gives `return new(...)` its type. */
export const RETURNED = "<returned>";

export const TYPE_KINDS = new Map<string, SymbolKind>([
  ["class_declaration", "class"],
  ["record_declaration", "class"],
  ["struct_declaration", "struct"],
  ["interface_declaration", "interface"],
  ["enum_declaration", "enum"],
  ["delegate_declaration", "type"],
]);

function hasModifier(node: SyntaxNode, word: string): boolean {
  return node.children.some((child) => child.type === "modifier" && child.text === word);
}

function declare(node: SyntaxNode, scope: Scope, kind: SymbolKind, name: string): Draft {
  const attributes = node.childrenOf("attribute_list").flatMap((list) => list.childrenOf("attribute"));
  const isOpen = hasModifier(node, "public") || hasModifier(node, "protected") || scope.owner.kind === "interface";
  const draft = scope.declare({
    name,
    kind,
    node,
    body: node.field("body") ?? node.field("accessors") ?? node.child("arrow_expression_clause"),
    signatureStart: afterAnnotations(node, node.children),
    exported: isOpen && !hasModifier(node, "private"),
    static: hasModifier(node, "static") || hasModifier(node, "const"),
    test: kind === "method" && attributes.some((attribute) => isTestMark(attribute.field("name")?.text)),
  });
  for (const attribute of attributes) visit(attribute, scope.block(draft));
  return draft;
}

export function visitAttribute(node: SyntaxNode, scope: Scope): void {
  const name = node.field("name");
  if (!name) return;
  const qualifier = name.field("qualifier");
  const written = (name.field("name") ?? name).text;
  const full = written.endsWith("Attribute") ? written : `${written}Attribute`;
  const type = qualifier ? member(readType(qualifier, scope).type, full) : scope.typeName(full, node.start);
  scope.refer("uses", type, node);
  for (const argument of node.child("attribute_argument_list")?.children ?? []) visit(argument, scope);
}

export function visitType(node: SyntaxNode, scope: Scope, kind: SymbolKind): void {
  const draft = declare(node, scope, node.has("struct") ? "struct" : kind, node.field("name")?.text ?? "");
  const typeParameters = node.child("type_parameter_list")?.children ?? [];
  const name = genericName(draft.name, typeParameters.length);
  draft.namespace = scope.owner.namespace ? `${scope.owner.namespace}.${name}` : name;
  // A generic type is found only by its full name, which holds the count of its type parameters.
  if (typeParameters.length > 0) draft.reach = "block";
  const inside = scope.enter(draft);
  bindTypeParameters(node, inside);
  if (kind === "type") {
    const parameters = bindParameters(node.field("parameters"), inside.block()).map(({ value }) => value);
    draft.value = functionValue(inside, parameters, typeOf(node.field("type"), inside));
    return;
  }
  const header = scope.block(draft);
  for (const item of typeParameters) header.bind(item.field("name")?.text ?? "", UNKNOWN);
  const bases = kind === "enum" ? [] : (node.child("base_list")?.children ?? []);
  for (const [position, base] of bases.entries()) {
    if (base.type === "argument_list") continue;
    const written = base.type === "primary_constructor_base_type" ? (base.field("type") ?? base) : base;
    // The syntax does not tell a base class from an interface, but the naming convention does.
    const isClass =
      position === 0 && draft.kind === "class" && !/^I[A-Z]/.test((written.field("name") ?? written).text);
    inside.inherit(isClass || kind === "interface" ? "extends" : "implements", readType(written, header).type, base);
  }
  visitPrimaryConstructor(node, inside);
  for (const item of node.field("body")?.children ?? []) visit(item, inside);
}

/** Its parameters are in scope throughout the type. Those of a record are properties. */
function visitPrimaryConstructor(type: SyntaxNode, inside: Scope): void {
  const list = type.child("parameter_list");
  if (!list) return;
  const node = type.field("body")?.child("constructor_declaration") && list;
  const draft = inside.declare({ name: inside.owner.name, kind: "method", node, exported: true });
  const isRecord = type.type === "record_declaration";
  const own = isRecord ? inside.enter(draft) : inside;
  const parameters = bindParameters(list, own);
  setParameters(draft, parameters);
  for (const [position, item] of isRecord ? list.childrenOf("parameter").entries() : []) {
    const name = item.field("name")?.text ?? "";
    inside.declare({ name, kind: "attribute", node: item, exported: true, value: parameters[position]?.value });
  }
  const bases = type.child("base_list");
  const passed = (bases?.child("primary_constructor_base_type") ?? bases)?.child("argument_list");
  if (passed) recordCall(own, inherited(inside.self()), passed, passed.children, visit);
}

function nameOfMethod(node: SyntaxNode): string {
  const name = node.field("name")?.text;
  if (name !== undefined) return node.type === "destructor_declaration" ? `~${name}` : name;
  if (node.type === "indexer_declaration") return "this[]";
  const list = node.field("parameters");
  const head = node.text.slice(0, (list?.start ?? node.start) - node.start);
  return head.slice(head.lastIndexOf("operator")).trim().replace(/\s+/g, " ");
}

export function visitMethod(node: SyntaxNode, scope: Scope): void {
  const kind = node.type === "local_function_statement" ? "function" : "method";
  const draft = declare(node, scope, kind, nameOfMethod(node));
  // Nothing can call a static constructor.
  if (node.type === "constructor_declaration" && draft.static) draft.reach = "block";
  draft.stub = hasModifier(node, "partial") && !node.field("body");
  const inside = scope.enter(draft);
  bindTypeParameters(node, inside);
  const list = node.field("parameters");
  const parameters = bindParameters(list, inside);
  if (list?.children[0] && hasModifier(list.children[0], "this")) draft.receiver = parameters.shift()?.value;
  setParameters(draft, parameters);
  draft.returns = typeOf(node.field("returns") ?? node.field("type"), inside);
  const chained = node.child("constructor_initializer");
  if (chained) {
    const callee = chained.has("base") ? inherited(scope.self()) : scope.owner.ref;
    recordCall(inside, callee, chained, chained.child("argument_list")?.children ?? [], visit);
  }
  visitBodies(node, inside, draft.returns);
}

export function visitProperty(node: SyntaxNode, scope: Scope): void {
  const draft = declare(node, scope, "attribute", node.field("name")?.text ?? "");
  const inside = scope.block(draft);
  draft.value = typeOf(node.field("type"), inside);
  visitBodies(node, inside, draft.value);
}

function visitBodies(node: SyntaxNode, inside: Scope, returned: Expr): void {
  inside.bind(RETURNED, returned);
  if (node.field("accessors")) inside.bind("value", returned);
  for (const holder of [node, ...(node.field("accessors")?.children ?? [])]) {
    const body = holder.field("body") ?? holder.field("value");
    if (body) visit(body, inside, returned);
  }
}

/** `expected` is the function type that gives a lambda's untyped parameters their types. */
export function bindParameters(list: SyntaxNode | undefined, scope: Scope, expected?: Expr): Parameter[] {
  const parameters: Parameter[] = [];
  for (const item of list?.type === "implicit_parameter" ? [list] : (list?.children ?? [])) {
    const isVariadic = item.childrenOf("attribute_list").some((mark) => mark.text === VARIADIC_MARK);
    if (!item.type.endsWith("parameter")) continue;
    const [name, type] = [item.field("name") ?? item, item.field("type")];
    const value = type ? typeOf(type, scope) : expected ? parameter(expected, parameters.length) : UNKNOWN;
    const fallback = item.has("=") ? item.children.at(-1) : undefined;
    if (fallback) visit(fallback, scope, value);
    scope.bind(name.text, value);
    parameters.push({ value: isVariadic ? element(value) : value, isOptional: fallback !== undefined, isVariadic });
  }
  return parameters;
}

/** The variables of a declaration: fields where `field` is given, else locals. */
export function visitVariables(node: SyntaxNode, scope: Scope, field?: SyntaxNode): void {
  const type = node.field("type");
  for (const declarator of node.childrenOf("variable_declarator")) {
    const name = declarator.field("name");
    const draft = field && declare(field, scope, "field", name?.text ?? "");
    const inside = draft ? scope.block(draft) : scope;
    const written = type?.type === "implicit_type" ? undefined : typeOf(type, inside);
    const initialiser = declarator.has("=") ? declarator.children.at(-1) : undefined;
    const held = initialiser && visit(initialiser, inside, written);
    const pattern = declarator.child("tuple_pattern");
    if (pattern) visit(pattern, scope);
    if (draft) draft.value = written;
    else if (name) scope.bind(name.text, written ?? held ?? UNKNOWN, name.end);
  }
}

export function visitEnumMember(node: SyntaxNode, scope: Scope): void {
  scope.declare({
    name: node.field("name")?.text ?? "",
    kind: "const",
    value: instance(scope.owner.ref),
    static: true,
  });
  const value = node.field("value");
  if (value) visit(value, scope.block());
}

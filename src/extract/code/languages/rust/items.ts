// Items: modules, functions, types, traits, `impl` blocks, constants and macros.
import type { SymbolKind } from "../../../../model/graph.js";
import { EXTERNAL, type Expr, imported, instance, member, UNKNOWN } from "../../expression.js";
import { isType } from "../../facts.js";
import type { DeclarationSpec, Draft, Scope } from "../../scope.js";
import type { SyntaxNode } from "../../syntax.js";
import { docAmong } from "./docs.js";
import { visit } from "./expressions.js";
import { generatedItems } from "./generated.js";
import { visitTokens } from "./macros.js";
import { macroNamespace } from "./modules.js";
import { declareAlias, fieldName, modulesAround, pathOf, prefixName, visitUse } from "./paths.js";
import { bindPattern } from "./patterns.js";
import { bindTypeParameters, plainName, typeOf } from "./types.js";

const TEST_ATTRIBUTE = /^#!?\[(?:(?:\w+::)*(?:test|bench|rstest|test_case)\b|cfg\((?:all\((?:[^()]*, *)?)?test\b)/;

/** An item with the attributes before it. */
interface Item {
  node: SyntaxNode;
  attributes: SyntaxNode[];
}

export function visitFile(root: SyntaxNode, file: Scope, path: string): void {
  const macros = file.enter(file.declare({ name: "", kind: "mod", namespace: macroNamespace(path) }));
  visitModuleBody(root, file);
  for (const draft of file.members()) if (draft.name.endsWith("!")) macros.alias(draft.name.slice(0, -1), draft.ref);
}

function visitModuleBody(body: SyntaxNode, scope: Scope): void {
  visitItems(body, scope);
  // Opened last and so searched first, since the other globs may start from a crate's name.
  scope.open(imported("extern"), "inside");
}

function* itemsOf(list: SyntaxNode | undefined): Iterable<Item> {
  let attributes: SyntaxNode[] = [];
  for (const node of list?.children ?? []) {
    if (node.type === "attribute_item") attributes.push(node);
    else {
      yield { node, attributes };
      attributes = [];
    }
  }
}

/** Visits the items and statements of a file, body or block, and returns the value of the last. */
export function visitItems(list: SyntaxNode | undefined, scope: Scope): Expr {
  let last = UNKNOWN;
  for (const item of itemsOf(list)) {
    const visitor = VISITORS.get(item.node.type);
    visitor?.(item, scope);
    last = visitor ? UNKNOWN : visit(item.node, scope.isLocal ? scope : declareGenerated(item.node, scope));
  }
  return last;
}

/** Declares what a macro invocation defines, and returns the scope that its references belong to. */
function declareGenerated(node: SyntaxNode, scope: Scope): Scope {
  const call = node.type === "expression_statement" ? node.child("macro_invocation") : node;
  const drafts =
    call?.type === "macro_invocation" ? generatedItems(call, scope).map((spec) => scope.declare(spec)) : [];
  return scope.block(drafts.length === 1 ? drafts[0] : undefined);
}

const VISITORS = new Map<string, (item: Item, scope: Scope) => void>([
  ["function_item", visitFunction],
  ["function_signature_item", visitFunction],
  ["struct_item", visitStruct],
  ["union_item", visitStruct],
  ["enum_item", visitEnum],
  ["trait_item", visitTrait],
  ["impl_item", visitImpl],
  ["type_item", visitTypeAlias],
  ["associated_type", visitTypeAlias],
  ["const_item", visitConstant],
  ["static_item", visitConstant],
  ["mod_item", visitModule],
  ["macro_definition", visitMacro],
  ["extern_crate_declaration", visitExternCrate],
  ["use_declaration", ({ node }, scope) => visitUse(node.field("argument") ?? node, [], scope, isPublic(node))],
  ["foreign_mod_item", ({ node }, scope) => visitItems(node.field("body"), scope)],
  ["ERROR", ({ node }, scope) => visitItems(node, scope)],
  ["inner_attribute_item", markTestModule],
]);

function markTestModule({ node }: Item, scope: Scope): void {
  scope.owner.test ||= TEST_ATTRIBUTE.test(node.text);
}

function isPublic(node: SyntaxNode): boolean {
  return node.child("visibility_modifier") !== undefined;
}

function declare({ node, attributes }: Item, scope: Scope, kind: SymbolKind, more?: Partial<DeclarationSpec>): Draft {
  const { owner } = scope;
  const isOfTrait = owner.kind === "trait" || (owner.kind === "impl" && owner.bases?.length !== 0);
  const body = node.field("body");
  return scope.declare({
    name: node.field("name")?.text ?? "",
    kind,
    node: attributes[0] ?? node,
    lastNode: node,
    signatureStart: node.start,
    doc: docAmong(attributes, node),
    body: body?.type === "ordered_field_declaration_list" ? undefined : body,
    exported: isOfTrait || node.child("visibility_modifier")?.text === "pub",
    unlisted: !isPublic(node),
    test: attributes.some((attribute) => TEST_ATTRIBUTE.test(attribute.text)),
    ...more,
  });
}

/** Declares a type, and returns the scope of its members, in which `Self` and its type parameters are bound. */
function enterType(item: Item, scope: Scope, kind: SymbolKind): Scope {
  const draft = declare(item, scope, kind);
  const prefix = prefixName(draft.name);
  if (prefix !== draft.name) declareAlias(prefix, draft.ref, scope, isPublic(item.node));
  const inside = scope.enter(draft);
  if (kind !== "type") inside.bind("Self", instance(draft.ref));
  bindTypeParameters(item.node, inside);
  return inside;
}

function visitFunction(item: Item, scope: Scope): void {
  const { node } = item;
  const draft = declare(item, scope, !scope.isLocal && isType(scope.owner) ? "method" : "function");
  const inside = scope.enter(draft);
  bindTypeParameters(node, inside);
  draft.parameters = [];
  for (const { node: parameter } of itemsOf(node.field("parameters"))) {
    const pattern = parameter.field("pattern");
    if (parameter.type === "self_parameter" || pattern?.type === "self") {
      inside.bind("self", scope.name("Self", node.start));
      continue;
    }
    const value = typeOf(parameter.field("type"), inside);
    draft.parameters.push(value);
    bindPattern(pattern, value, inside, parameter.end);
  }
  const returned = node.field("return_type");
  draft.returns = returned ? typeOf(returned, inside) : EXTERNAL;
  visitItems(node.field("body"), inside);
}

function visitStruct(item: Item, scope: Scope): void {
  declareFields(item.node.field("body"), enterType(item, scope, "struct"));
}

function declareFields(body: SyntaxNode | undefined, inside: Scope): void {
  for (const [position, type] of (body?.fields("type") ?? []).entries()) {
    inside.declare({ name: fieldName(String(position)), kind: "field", value: typeOf(type, inside) });
  }
  for (const item of itemsOf(body)) {
    if (item.node.type !== "field_declaration") continue;
    const draft = declare(item, inside, "field", { reach: "inside" });
    if (!inside.owner.node) draft.node = undefined;
    draft.value = typeOf(item.node.field("type"), inside.block(draft));
    inside.alias(fieldName(draft.name), draft.ref);
  }
}

/** A variant is a struct without a page that inherits from its enum. */
function visitEnum(item: Item, scope: Scope): void {
  const inside = enterType(item, scope, "enum");
  for (const variant of item.node.field("body")?.childrenOf("enum_variant") ?? []) {
    const draft = inside.declare({ name: plainName(variant), kind: "struct", bases: [inside.owner.ref] });
    declareFields(variant.field("body"), inside.enter(draft));
    const value = variant.field("value");
    if (value) visit(value, inside.block());
  }
}

function visitTrait(item: Item, scope: Scope): void {
  const inside = enterType(item, scope, "trait");
  for (const bound of item.node.field("bounds")?.children ?? []) {
    if (/identifier$|^generic_type$/.test(bound.type)) inside.inherit("extends", pathOf(bound, inside), bound);
  }
  visitItems(item.node.field("body"), inside);
}

function visitImpl(item: Item, scope: Scope): void {
  const { node } = item;
  const [written, trait, body] = [node.field("type"), node.field("trait"), node.field("body")];
  if (!written) return;
  const name = plainName(written).replace(/\s+/g, " ");
  // Declared without a name, so that in a function it does not hide the type that it is for.
  const draft = declare(item, scope, "impl", { bases: [], exported: true });
  draft.name = name;
  const inside = scope.enter(draft);
  bindTypeParameters(node, inside);
  typeOf(written, inside);
  draft.extension = { of: implementedType(written, node, scope.block(draft)), name };
  inside.bind("Self", instance(draft.ref));
  if (trait && !node.has("!")) inside.inherit("implements", pathOf(trait, inside), trait);
  visitItems(body, inside);
  // Macros, derives and the standard library add conversions that are not seen, so a written one is only a candidate.
  const conversion = trait && (inside.declared("from") ?? inside.declared("try_from"));
  if (conversion) inside.declare({ name: conversion.name, kind: "method" });
  const target = trait && plainName(trait) === "Deref" ? inside.declared("Target") : undefined;
  if (target?.value) draft.bases?.push(target.value);
}

/** Only a type that is named outright gains members: `impl Tr for Box<X>` and `impl<T: X> Tr for T` add none to X. */
function implementedType(written: SyntaxNode, impl: SyntaxNode, scope: Scope): Expr {
  let named = written;
  while (/^(?:reference|generic|dynamic)_type$/.test(named.type)) {
    const inner = named.field("type") ?? named.field("trait");
    if (!inner) break;
    named = inner;
  }
  const isParameter = impl.field("type_parameters")?.children.some((child) => plainName(child) === named.text);
  return named.type.endsWith("type_identifier") && !isParameter ? pathOf(named, scope) : EXTERNAL;
}

function visitTypeAlias(item: Item, scope: Scope): void {
  const inside = enterType(item, scope, "type");
  inside.owner.value = typeOf(item.node.field("type") ?? item.node.field("bounds"), inside);
  if (scope.owner.extension) scope.bind(`Self::${inside.owner.name}`, inside.owner.ref);
}

function visitConstant(item: Item, scope: Scope): void {
  const draft = declare(item, scope, "const", plainName(item.node) === "_" ? { name: "" } : {});
  const inside = scope.block(draft);
  draft.value = typeOf(item.node.field("type"), inside);
  const value = item.node.field("value");
  if (value) visit(value, inside);
}

function visitModule(item: Item, scope: Scope): void {
  const { node, attributes } = item;
  const [name, body] = [plainName(node), node.field("body")];
  if (body) {
    const draft = declare(item, scope, "mod");
    if (prefixName(name) !== name) declareAlias(prefixName(name), draft.ref, scope, isPublic(node));
    visitModuleBody(body, scope.enter(draft));
    return;
  }
  const inline = modulesAround(scope).map(({ owner }) => owner.name);
  const path = attributes.map(({ text }) => /^#\[path *= *"(.*)"/.exec(text)?.[1]).find(Boolean);
  const relative = [...inline.reverse().slice(1), path ?? name.replace("r#", "")].join("/");
  const target = imported(`${path ? "path" : "mod"} ${relative}`);
  scope.refer("references", target, node);
  declareAlias(prefixName(name), target, scope, isPublic(node));
}

function visitExternCrate({ node }: Item, scope: Scope): void {
  const name = plainName(node);
  const target = name === "self" ? imported("crate") : member(imported("extern"), prefixName(name));
  scope.refer("references", target, node);
  declareAlias(prefixName(node.field("alias")?.text ?? name), target, scope, isPublic(node));
}

function visitMacro(item: Item, scope: Scope): void {
  const name = plainName(item.node);
  const exported = item.attributes.some(({ text }) => text.startsWith("#[macro_export"));
  // Named after it is declared, so that it hides no function of the same name.
  const draft = declare(item, scope, "function", { name: "", reach: "block", exported });
  draft.name = name;
  scope.bind(`${name}!`, draft.ref, item.node.start);
  if (!scope.isLocal)
    modulesAround(scope)
      .at(-1)
      ?.declare({ name: `${name}!`, kind: "alias", value: draft.ref, node: item.node });
  for (const rule of item.node.childrenOf("macro_rule")) visitTokens(rule.field("right"), scope.enter(draft));
}

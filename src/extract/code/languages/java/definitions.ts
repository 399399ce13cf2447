// Types and their members.
import type { SymbolKind } from "../../../../model/graph.js";
import { collection, type Expr, instance, UNKNOWN } from "../../expression.js";
import type { Draft, Scope } from "../../scope.js";
import type { SyntaxNode } from "../../syntax.js";
import {
  afterAnnotations,
  completeEnum,
  declareFunctional,
  isTestMark,
  type Parameter,
  setParameters,
} from "../managed/declarations.js";
import { recordCall } from "../managed/values.js";
import { visit } from "./expressions.js";
import { bindTypeParameters, readType, typeOf } from "./types.js";

export const TYPE_KINDS = new Map<string, SymbolKind>([
  ["class_declaration", "class"],
  ["record_declaration", "class"],
  ["enum_declaration", "enum"],
  ["interface_declaration", "interface"],
  ["annotation_type_declaration", "interface"],
]);

function declare(node: SyntaxNode, scope: Scope, kind: SymbolKind, name = node.field("name")): Draft {
  const modifiers = node.child("modifiers");
  const isOpen = modifiers?.has("public") || modifiers?.has("protected") || scope.owner.kind === "interface";
  const draft = scope.declare({
    name: name?.text ?? "",
    kind,
    node,
    body: node.field("body"),
    signatureStart: modifiers?.text.startsWith("@") ? afterAnnotations(node, modifiers.children) : undefined,
    exported: isOpen && !modifiers?.has("private") && (scope.owner.name !== "" || !scope.owner.parent),
    static: modifiers?.has("static"),
    test: kind === "method" && modifiers?.children.some((annotation) => isTestMark(annotation.field("name")?.text)),
  });
  if (modifiers) visit(modifiers, scope.as(draft));
  return draft;
}

export function visitType(node: SyntaxNode, scope: Scope, kind: SymbolKind): void {
  const draft = declare(node, scope, kind);
  const inside = scope.enter(draft);
  const header = scope.block(draft);
  bindTypeParameters(node, inside);
  for (const parameter of node.field("type_parameters")?.children ?? []) {
    header.bind(parameter.child("type_identifier")?.text ?? "", UNKNOWN);
  }
  const listed = (clause: string): SyntaxNode[] => node.child(clause)?.child("type_list")?.children ?? [];
  for (const base of [...(node.field("superclass")?.children ?? []), ...listed("extends_interfaces")]) {
    inside.inherit("extends", readType(base, header).type, base);
  }
  for (const base of listed("super_interfaces")) inside.inherit("implements", readType(base, header).type, base);
  if (kind === "enum") completeEnum(inside);
  if (node.type === "record_declaration") declareComponents(node, inside);
  const members = node.field("body")?.children ?? [];
  for (const member of members) visit(member, inside);
  const [only, another] = members.filter((member) => member.type === "method_declaration" && !member.field("body"));
  if (kind === "interface" && !another) declareFunctional(inside, only?.field("name")?.text);
}

/** A record's components are fields that can also be called, and the parameters of its canonical constructor. */
function declareComponents(record: SyntaxNode, inside: Scope): void {
  const written = record.field("body")?.childrenOf("method_declaration") ?? [];
  const accessors = new Set(
    written.filter((node) => !node.field("parameters")?.children.length).map((node) => node.field("name")?.text),
  );
  for (const component of record.field("parameters")?.children ?? []) {
    const name = (component.child("variable_declarator") ?? component).field("name")?.text ?? "";
    const isOverridden = accessors.has(name);
    const draft = inside.declare({ name, kind: isOverridden ? "field" : "method", node: component, exported: true });
    const value = bindParameter(component, inside.block(draft)).value;
    if (isOverridden) draft.value = value;
    else {
      draft.returns = value;
      draft.arity = [0, 0];
      inside.bind(name, value);
    }
  }
}

export function visitAnonymousClass(body: SyntaxNode, scope: Scope, base: Expr): Expr {
  const draft = scope.declare({ name: "", kind: "class", bases: [base] });
  const inside = scope.enter(draft);
  for (const member of body.children) visit(member, inside);
  return instance(draft.ref);
}

export function visitEnumConstant(node: SyntaxNode, scope: Scope): void {
  const type = scope.owner.ref;
  const name = node.field("name")?.text ?? "";
  const body = node.field("body");
  const draft = scope.declare({ name, kind: "const", value: instance(type), static: true });
  const list = node.field("arguments");
  if (list) recordCall(scope.block(), type, node, list.children, visit);
  if (body) visitAnonymousClass(body, scope.block(draft), type);
}

export function visitMethod(node: SyntaxNode, scope: Scope): void {
  const draft = declare(node, scope, "method");
  const inside = scope.enter(draft);
  bindTypeParameters(node, inside);
  const isCompact = node.type === "compact_constructor_declaration";
  const list = (isCompact ? node.parent?.parent : node)?.field("parameters")?.children ?? [];
  const parameters = list.filter((item) => item.type !== "receiver_parameter");
  setParameters(
    draft,
    parameters.map((item) => bindParameter(item, inside)),
  );
  if (node.field("type")) draft.returns = typeOf(node.field("type"), inside);
  for (const thrown of node.child("throws")?.children ?? []) typeOf(thrown, inside);
  const body = node.field("body") ?? node.field("value");
  if (body) visit(body, inside);
}

export function bindParameter(node: SyntaxNode, scope: Scope): Parameter {
  const modifiers = node.child("modifiers");
  if (modifiers) visit(modifiers, scope);
  const isVariadic = node.type === "spread_parameter";
  const written = typeOf(node.field("type") ?? node.children[modifiers ? 1 : 0], scope);
  const value = node.field("dimensions") ? collection(written) : written;
  const name = (node.child("variable_declarator") ?? node).field("name");
  if (name) scope.bind(name.text, isVariadic ? collection(value) : value);
  return { value, isVariadic };
}

/** Fields, or local variables. */
export function visitVariables(node: SyntaxNode, scope: Scope): void {
  const type = node.field("type");
  const isField = node.type !== "local_variable_declaration" && !scope.isLocal;
  for (const declarator of node.fields("declarator")) {
    const name = declarator.field("name");
    const draft = isField ? declare(node, scope, "field", name) : undefined;
    const inside = draft ? scope.block(draft) : scope;
    const written = type?.text === "var" ? undefined : typeOf(type, inside);
    const initialiser = declarator.field("value");
    const held = initialiser && visit(initialiser, inside, written);
    const value = written && declarator.field("dimensions") ? collection(written) : (written ?? held ?? UNKNOWN);
    if (draft) draft.value = value;
    else if (name) scope.bind(name.text, value, name.end);
  }
}

// Classes and objects.
import type { SymbolKind } from "../../../../model/graph.js";
import { collection, type Expr, inherited, instance, UNKNOWN } from "../../expression.js";
import type { Draft, Scope } from "../../scope.js";
import type { SyntaxNode } from "../../syntax.js";
import {
  afterAnnotations,
  completeEnum,
  declareFunctional,
  isTestMark,
  setParameters,
} from "../managed/declarations.js";
import { recordCall } from "../managed/values.js";
import { visit } from "./expressions.js";
import { bindParameters, visitAccessor, visitProperty } from "./functions.js";
import { bindTypeParameters, nameText, readType, THIS, typeIn } from "./types.js";

const HEADER = /^(?:package_header|import_list|file_annotation|shebang_line)$/;

export function hasModifier(node: SyntaxNode, word: string): boolean {
  return node.child("modifiers")?.children.some((modifier) => modifier.text === word) ?? false;
}

export function declare(node: SyntaxNode, scope: Scope, kind: SymbolKind, name: string, body?: SyntaxNode): Draft {
  const modifiers = node.child("modifiers");
  const annotations = modifiers?.childrenOf("annotation") ?? [];
  const isPrivate = hasModifier(node, "private");
  const draft = scope.declare({
    name,
    kind,
    node,
    body,
    signatureStart: afterAnnotations(node, modifiers?.children),
    exported: !isPrivate && !hasModifier(node, "internal") && (scope.owner.name !== "" || !scope.owner.parent),
    reach: isPrivate && !scope.outer ? "inside" : undefined,
    stub: hasModifier(node, "actual"),
    test: node.type === "function_declaration" && annotations.some((item) => isTestMark(/[\w.]+/.exec(item.text)?.[0])),
  });
  for (const annotation of annotations) visit(annotation, scope.block(draft));
  return draft;
}

export function visitMembers(list: SyntaxNode, scope: Scope, initialisers = scope): void {
  let property: Draft | undefined;
  for (const node of list.children) {
    if (HEADER.test(node.type)) continue;
    // An accessor on a line of its own is the property's sibling in the tree.
    if (property && (node.type === "getter" || node.type === "setter")) {
      property.lastNode = node;
      visitAccessor(node, scope.block(property), property);
    } else if (node.type === "ERROR") visitMembers(node, scope, initialisers);
    else if (node.type === "property_declaration") property = visitProperty(node, scope, initialisers);
    else visit(node, node.type === "anonymous_initializer" ? initialisers : scope);
  }
}

export function visitClass(node: SyntaxNode, scope: Scope): Expr {
  const kind = node.has("interface") ? "interface" : node.has("enum") ? "enum" : "class";
  const body = node.child("class_body") ?? node.child("enum_class_body");
  const isCompanion = node.type === "companion_object";
  const name = nameText(node.child("type_identifier")) || (isCompanion ? "Companion" : "");
  const draft = declare(node, scope, kind, name, body);
  if (isCompanion) scope.open(instance(draft.ref));
  const inside = enterClass(scope, draft);
  bindTypeParameters(node, inside);
  const initialisers = inside.block();
  visitPrimaryConstructor(node, inside, initialisers, body);
  visitBases(node, scope.block(draft), inside, initialisers);
  if (kind === "enum") completeEnum(inside);
  if (body) visitMembers(body, inside, initialisers);
  const [only, another] = body?.childrenOf("function_declaration").filter((item) => !item.child("function_body")) ?? [];
  if (kind === "interface" && only && !another) declareFunctional(inside, nameText(only.child("simple_identifier")));
  return instance(draft.ref);
}

function enterClass(scope: Scope, draft: Draft): Scope {
  const inside = scope.enter(draft);
  for (const name of [THIS, `${THIS}@${draft.name}`]) inside.bind(name, instance(draft.ref));
  inside.bind("super", inherited(instance(draft.ref)));
  return inside;
}

/** A parameter is either a property, or a local name of the class's initialisers. */
function visitPrimaryConstructor(
  node: SyntaxNode,
  inside: Scope,
  initialisers: Scope,
  body: SyntaxNode | undefined,
): void {
  const list = node.child("primary_constructor");
  if (!list) return;
  // The class stands for its constructor, unless there are others to tell it from.
  const page = body?.child("secondary_constructor") && list;
  const exported = !hasModifier(list, "private") && !hasModifier(list, "internal");
  const draft = inside.declare({ name: inside.owner.name, kind: "method", node: page, exported });
  const parameters = bindParameters(list, inside.enter(draft));
  setParameters(draft, parameters);
  for (const [position, item] of list.childrenOf("class_parameter").entries()) {
    const name = nameText(item.child("simple_identifier"));
    const { value = UNKNOWN, isVariadic } = parameters[position] ?? {};
    const held = isVariadic ? collection(value) : value;
    if (item.child("binding_pattern_kind")) declare(item, inside, "attribute", name).value = held;
    else initialisers.bind(name, held);
  }
}

function visitBases(node: SyntaxNode, header: Scope, inside: Scope, constructing: Scope): void {
  const callsSuper = node
    .child("class_body")
    ?.childrenOf("secondary_constructor")
    .some((item) => item.child("constructor_delegation_call")?.has("super"));
  for (const [position, specifier] of node.childrenOf("delegation_specifier").entries()) {
    const holder = specifier.child("constructor_invocation") ?? specifier.child("explicit_delegation") ?? specifier;
    const [written, given] = holder.children;
    if (written?.type !== "user_type") continue;
    const { type } = readType(written, header);
    const isInvoked = holder.type === "constructor_invocation";
    const isClass = isInvoked || (callsSuper && position === 0);
    if (inside.owner.name !== "") {
      inside.inherit(isClass || inside.owner.kind === "interface" ? "extends" : "implements", type, written);
    } else {
      inside.owner.bases = [...(inside.owner.bases ?? []), type];
      header.refer("uses", type, written);
    }
    if (isInvoked) recordCall(constructing, type, written, given?.children ?? [], visit);
    else if (given) visit(given, constructing);
  }
}

export function visitEnumEntry(node: SyntaxNode, scope: Scope): void {
  const type = scope.owner.ref;
  const name = nameText(node.child("simple_identifier"));
  const entry = scope.declare({ name, kind: "const", value: instance(type), static: true });
  for (const argument of node.child("value_arguments")?.children ?? []) visit(argument, scope.block());
  const body = node.child("class_body");
  const around = scope.block(entry);
  if (body) visitMembers(body, enterClass(around, around.declare({ name: "", kind: "class", bases: [type] })));
}

export function visitTypeAlias(node: SyntaxNode, scope: Scope): void {
  const draft = declare(node, scope, "type", nameText(node.child("type_identifier")));
  const inside = scope.block(draft);
  bindTypeParameters(node, inside);
  draft.value = typeIn(node, inside) ?? UNKNOWN;
}

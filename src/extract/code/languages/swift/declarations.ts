// Types, extensions and their members.
import type { SymbolKind } from "../../../../model/graph.js";
import { collection, type Expr, instance, members, UNKNOWN } from "../../expression.js";
import { isType, LABEL } from "../../facts.js";
import type { DeclarationSpec, Draft, Scope } from "../../scope.js";
import type { SyntaxNode } from "../../syntax.js";
import { visit } from "./expressions.js";
import { bindPattern } from "./patterns.js";
import { visitStatements } from "./statements.js";
import { isTypeNode, namedType, plain, readGenerics, typeIn, typeOf } from "./types.js";

const KINDS: [string, SymbolKind][] = [
  ["protocol", "interface"],
  ["struct", "struct"],
  ["enum", "enum"],
  ["extension", "impl"],
];

const isMember = (scope: Scope): boolean => !scope.isLocal && isType(scope.owner);

/** The level at which a declaration may be read, if it names one. */
function accessOf(node: SyntaxNode | undefined): string | undefined {
  const levels = node?.child("modifiers")?.childrenOf("visibility_modifier");
  return levels?.find((level) => !level.has("set"))?.text;
}

function declare(node: SyntaxNode, scope: Scope, spec: DeclarationSpec): Draft {
  const { owner } = scope;
  const modifiers = node.child("modifiers")?.children ?? [];
  const access = accessOf(node) ?? (owner.kind === "impl" ? accessOf(owner.node) : undefined);
  const isPrivate = access?.endsWith("private") ?? false;
  const attributes = modifiers.filter((modifier) => modifier.type === "attribute");
  const draft = scope.declare({
    node,
    signatureStart: spec.body ? undefined : lineAfter(attributes, node),
    exported: access ? /public|open/.test(access) : owner.kind === "interface" || spec.kind === "impl",
    reach: isPrivate && !isMember(scope) ? "inside" : undefined,
    // A requirement gives way to a default implementation.
    stub: owner.kind === "interface",
    ...spec,
    test: spec.test || attributes.some((attribute) => /^@(?:Test|Suite)\b/.test(attribute.text)),
  });
  for (const attribute of attributes) visit(attribute, scope.block(draft));
  return draft;
}

/** A signature without a body is one line, which must not be that of an attribute. */
function lineAfter(attributes: SyntaxNode[], node: SyntaxNode): number | undefined {
  for (const { end } of attributes.toReversed()) {
    const gap = /^[ \t]*(?:\/\/.*)?\n\s*/.exec(node.text.slice(end - node.start));
    if (gap) return end + gap[0].length;
  }
  return undefined;
}

export function visitType(node: SyntaxNode, scope: Scope): void {
  const kind = KINDS.find(([keyword]) => node.has(keyword))?.[1] ?? "class";
  const [nameNode, body] = [node.field("name"), node.field("body")];
  const bases = node.childrenOf("inheritance_specifier").flatMap((specifier) => specifier.child("user_type") ?? []);
  const test = bases.some((base) => base.text.endsWith("TestCase"));
  const naming = kind === "impl" && nameNode ? extensionOf(nameNode, scope) : { name: plain(nameNode) };
  const draft = declare(node, scope, { kind, body, test, ...naming });
  const [inside, header] = [scope.enter(draft), scope.block(draft)];
  if (draft.extension && nameNode) header.refer("uses", draft.extension.of, nameNode);
  // Generic parameters are members, since extensions in other files see them.
  readGenerics(node, header, (name, value) => inside.declare({ name, kind: "type", value }));
  for (const [position, base] of bases.entries()) {
    const mayExtend = kind === "interface" || (kind === "class" && position === 0);
    inside.inherit(mayExtend ? "extends" : "implements", namedType(base, header), base);
  }
  // `extension P where Self: Base` sees the members of `Base`.
  for (const clause of node.child("type_constraints")?.children ?? []) {
    const [constraint] = clause.children;
    if (constraint?.children[0]?.text === "Self") inside.open(typeIn(constraint, header) ?? UNKNOWN, "inside");
  }
  if (body) visitStatements(body, inside);
}

function extensionOf(type: SyntaxNode, scope: Scope): Pick<DeclarationSpec, "name" | "qualname" | "extension"> {
  const names = type.childrenOf("type_identifier").map(plain);
  // `extension [Item]` adds to Array.
  const [first = type.type === "array_type" ? "Array" : "Dictionary", ...rest] = names;
  const name = rest.at(-1) ?? first;
  const extension = { of: members(scope.name(first, type.start), rest), name };
  return { name, qualname: [first, ...rest].join("."), extension };
}

function functionName(node: SyntaxNode): string {
  if (!node.type.includes("function")) return node.type.replace("_declaration", "");
  const name = node.child("simple_identifier");
  const head = node.text.slice((node.child("modifiers")?.end ?? node.start) - node.start);
  return name ? plain(name) : (/^\s*func\s*([^\s(]+)/.exec(head)?.[1] ?? "");
}

/** A function, initialiser, deinitialiser or subscript. */
export function visitFunction(node: SyntaxNode, scope: Scope): void {
  const body = node.field("body") ?? node.child("computed_property");
  const draft = declare(node, scope, { name: functionName(node), kind: isMember(scope) ? "method" : "function", body });
  const inside = scope.enter(draft);
  readGenerics(node, inside, (name, value) => inside.bind(name, value));
  draft.labels = [];
  draft.parameters = [];
  for (const child of node.children) {
    if (child.role === "default_value") visit(child, inside, draft.parameters.at(-1));
    else if (isTypeNode(child)) draft.returns = typeOf(child, inside);
    if (child.type !== "parameter") continue;
    const names = child.childrenOf("simple_identifier");
    const value = typeIn(child, inside) ?? UNKNOWN;
    const isVariadic = child.has("...");
    const isOptional = /^\s*=/.test(textAfter(child, node));
    draft.labels.push(plain(names[0]) + (isVariadic ? LABEL.repeated : isOptional ? LABEL.optional : ""));
    draft.parameters.push(value);
    inside.bind(plain(names.at(-1)), isVariadic ? collection(value) : value, child.end);
  }
  if (draft.name === "init") draft.returns = scope.self();
  if (body) visitStatements(body, inside);
}

/** A default of `nil` leaves no node. */
function textAfter(child: SyntaxNode, parent: SyntaxNode): string {
  return parent.text.slice(child.end - parent.start, child.end - parent.start + 40);
}

/** `let a = 1, b: T { ... }`: each pattern is followed by its own type, value and accessors. */
export function visitProperties(node: SyntaxNode, scope: Scope): void {
  const groups: SyntaxNode[][] = [];
  for (const child of node.children) {
    if (child.role === "name") groups.push([child]);
    else groups.at(-1)?.push(child);
  }
  for (const [pattern, ...parts] of groups) {
    const name = pattern?.child("simple_identifier");
    const body = parts.find((part) => /computed_property|_block$|requirements$/.test(part.type));
    const kind = isMember(scope) ? "field" : "const";
    const draft = name && !scope.isLocal ? declare(node, scope, { name: plain(name), kind, body }) : undefined;
    const inside = draft ? scope.block(draft) : scope;
    const annotated = typeIn(
      parts.find((part) => part.type === "type_annotation"),
      inside,
    );
    const initialiser = parts.find((part) => part.role === "value");
    const held = initialiser && visit(initialiser, inside, annotated);
    const value = annotated ?? held ?? UNKNOWN;
    if (draft) draft.value = value;
    else if (pattern) bindPattern(pattern, value, scope, (parts.at(-1) ?? pattern).end, true);
    if (body) visitAccessors(body, value, inside.block());
  }
}

function visitAccessors(body: SyntaxNode, value: Expr, scope: Scope): void {
  for (const name of ["newValue", "oldValue"]) scope.bind(name, value);
  for (const accessor of body.children) {
    const parameter = accessor.type === "statements" ? undefined : accessor.child("simple_identifier");
    if (parameter) scope.bind(parameter.text, value, accessor.start);
  }
  visitStatements(body, scope);
}

/** `typealias` or `associatedtype`. */
export function visitTypeAlias(node: SyntaxNode, scope: Scope): void {
  const draft = declare(node, scope, { name: plain(node.child("type_identifier")), kind: "type" });
  const inside = scope.block(draft);
  readGenerics(node, inside, (name, value) => inside.bind(name, value));
  draft.value = typeIn(node, inside) ?? UNKNOWN;
}

export function visitEnumCases(node: SyntaxNode, scope: Scope): void {
  for (const child of node.children) {
    if (child.role === "name") scope.declare({ name: plain(child), kind: "field", value: instance(scope.owner.ref) });
    else if (child.role === "data_contents") typeOf(child, scope.block());
  }
}

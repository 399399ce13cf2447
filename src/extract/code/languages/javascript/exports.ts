// Imports and exports, in both ES and CommonJS form.
import { type Expr, imported, member } from "../../expression.js";
import { DEFAULT_EXPORT } from "../../facts.js";
import type { Scope } from "../../scope.js";
import type { SyntaxNode } from "../../syntax.js";
import { reach, unwrap, visit } from "./expressions.js";
import { declareHolder, visitDeclaration } from "./statements.js";

export function stringValue(node: SyntaxNode): string {
  return node.text.slice(1, -1);
}

function sourceOf(node: SyntaxNode, scope: Scope): Expr | undefined {
  const specifier = node.field("source");
  if (!specifier) return undefined;
  const source = imported(stringValue(specifier));
  scope.refer("references", source, node);
  return source;
}

export function visitImport(node: SyntaxNode, scope: Scope): void {
  const required = node.child("import_require_clause");
  const source = sourceOf(required ?? node, scope);
  if (!source) return;
  if (required?.children[0]) scope.alias(required.children[0].text, source, "inside");
  for (const part of node.child("import_clause")?.children ?? []) {
    if (part.type === "identifier") scope.alias(part.text, member(source, DEFAULT_EXPORT), "inside");
    else if (part.type === "namespace_import") scope.alias(part.children[0]?.text ?? "", source, "inside");
    else {
      for (const item of part.children) {
        const [name, alias] = namesOf(item);
        scope.alias(alias, member(source, name), "inside");
      }
    }
  }
}

export function visitExport(node: SyntaxNode, scope: Scope): void {
  const source = sourceOf(node, scope);
  const declaration = node.field("declaration");
  for (const decorator of node.fields("decorator")) visit(decorator, scope);
  if (declaration) {
    const name = declaration.field("name");
    const isDefault = node.has("default");
    visitDeclaration(declaration, scope, { node, exported: true, reach: isDefault ? "inside" : undefined });
    if (isDefault && name) scope.alias(DEFAULT_EXPORT, scope.name(name.text, name.start), "outside");
    return;
  }
  const value = node.field("value") ?? (node.has("=") ? node.children[0] : undefined);
  if (value) {
    const published = publish(DEFAULT_EXPORT, value, node, scope);
    if (node.has("=")) scope.open(published, "outside");
    return;
  }
  const list = node.child("export_clause");
  const whole = node.child("namespace_export");
  if (source && whole) scope.alias(whole.children[0]?.text ?? DEFAULT_EXPORT, source, "outside");
  else if (source && !list) scope.open(source, "outside");
  for (const item of list?.children ?? []) {
    const [name, alias] = namesOf(item);
    scope.alias(alias, source ? member(source, name) : scope.name(name, item.start), "outside");
  }
}

/** The two sides of `name as alias`. In the JavaScript grammar `default` is a keyword there, and has no node. */
function namesOf(specifier: SyntaxNode): [name: string, alias: string] {
  const name = specifier.field("name")?.text ?? DEFAULT_EXPORT;
  return [name, specifier.field("alias")?.text ?? (specifier.has("as") ? DEFAULT_EXPORT : name)];
}

/** Exports a value under a name: as an alias where it is declared elsewhere, else as a symbol of its own. */
function publish(name: string, written: SyntaxNode, statement: SyntaxNode, scope: Scope): Expr {
  const value = unwrap(written);
  const isRequire = value.type === "call_expression" && value.field("function")?.text === "require";
  if (value.type === "identifier" || value.type === "member_expression" || isRequire) {
    const target = reach(value, scope);
    const declared = scope.declared(value.text);
    if (declared) declared.exported = true;
    scope.alias(name, target, "outside");
    return target;
  }
  for (const shorthand of value.childrenOf("shorthand_property_identifier")) {
    const declared = scope.declared(shorthand.text);
    if (declared) declared.exported = true;
  }
  const ownName = name === DEFAULT_EXPORT && value.field("body") ? value.field("name")?.text : undefined;
  const spec = { name: ownName ?? name, kind: "const", node: statement, exported: true, reach: "outside" } as const;
  const declared = declareHolder(scope, spec, written);
  if (ownName) scope.alias(name, declared, "outside");
  return declared;
}

/** Handles `module.exports = `, `exports.name = ` and `Type.prototype.name = `. Undefined for any other assignment. */
export function visitPublishingAssignment(
  node: SyntaxNode,
  left: SyntaxNode,
  right: SyntaxNode,
  scope: Scope,
): Expr | undefined {
  const [object, property] = [left.field("object"), left.field("property")];
  if (!object || !property) return undefined;
  const statement = node.parent ?? node;
  if (left.text === "module.exports") {
    const published = publish(DEFAULT_EXPORT, right, statement, scope);
    scope.open(published, "outside");
    return published;
  }
  if (object.text === "exports" || object.text === "module.exports")
    return publish(property.text, right, statement, scope);

  const isPrototype = object.field("property")?.text === "prototype";
  const owner = isPrototype ? object.field("object") : object;
  if (owner?.type !== "identifier" || !unwrap(right).field("body")) return undefined;
  const extension = { of: scope.name(owner.text, owner.start), name: owner.text };
  const inside = scope.enter(scope.declare({ name: "", kind: "impl", extension }));
  inside.bind("this", inside.self());
  return declareHolder(inside, { name: property.text, kind: "field", node: statement, exported: true }, right);
}

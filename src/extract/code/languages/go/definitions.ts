// Packages, imports, functions, types and variables.
import { cached } from "../../../../model/collections.js";
import { folderOf } from "../../../../model/paths.js";
import { type Expr, imported, instance, namespace, UNKNOWN } from "../../expression.js";
import type { Draft, Scope } from "../../scope.js";
import type { SyntaxNode } from "../../syntax.js";
import { visit, visitValues } from "./expressions.js";
import { OWN_NAME, packageNamespace } from "./modules.js";
import { bindTypeParameters, declareMembers, isExported, readSignature, shapeOf, typeOf } from "./types.js";

const TEST_NAME = /^(?:Test|Benchmark|Fuzz|Example)(?!\p{Ll})/u;

export function visitFile(root: SyntaxNode, file: Scope, path: string): void {
  const isTestFile = path.endsWith("_test.go");
  joinPackage(root.child("package_clause")?.children[0]?.text ?? "", folderOf(path), isTestFile, file);
  const receivers = new Map<string, Scope>();
  const visitTop = (node: SyntaxNode): void => {
    if (node.type === "ERROR") node.children.forEach(visitTop);
    else if (node.type === "import_declaration") for (const spec of specsOf(node)) visitImport(spec, file);
    else if (node.type === "method_declaration") visitMethod(node, file, receivers);
    else if (node.type === "function_declaration") {
      const draft = declareFunction(node, file, "function");
      draft.test = isTestFile && TEST_NAME.test(draft.name);
      visitFunction(node, file.enter(draft), draft);
    } else if (node.type !== "package_clause") visit(node, file);
  };
  root.children.forEach(visitTop);
}

function joinPackage(name: string, folder: string, isTestFile: boolean, file: Scope): void {
  const shared = packageNamespace(folder);
  // These may share a folder with the package that others import.
  const isApart = name === "main" || (isTestFile && name.endsWith("_test"));
  file.owner.namespace = isApart ? `${shared}:${name}` : shared;
  if (isApart || isTestFile) return;
  file.enter(file.declare({ name: "", kind: "mod", namespace: shared + OWN_NAME })).alias(name, namespace(shared));
}

function specsOf(node: SyntaxNode): SyntaxNode[] {
  const isList = (child: SyntaxNode): boolean => child.type.endsWith("_list");
  const { children } = node;
  return children.some(isList) ? children.flatMap((child) => (isList(child) ? child.children : [child])) : children;
}

function visitImport(spec: SyntaxNode, file: Scope): void {
  const path = spec.field("path")?.text.slice(1, -1);
  if (!path) return;
  const name = spec.field("name")?.text;
  file.refer("references", imported(path), spec);
  if (name === ".") file.open(imported(path), "inside");
  else file.alias(name ?? usualName(path), imported(path), "inside");
  // A package need not be named like its folder.
  if (!name && path.includes("/")) file.open(imported(path + OWN_NAME), "inside");
}

function usualName(path: string): string {
  const unversioned = path.replace(/[./]v\d+$/, "");
  return unversioned.slice(unversioned.lastIndexOf("/") + 1);
}

function declareFunction(node: SyntaxNode, scope: Scope, kind: "function" | "method"): Draft {
  const name = node.field("name")?.text ?? "";
  return scope.declare({ name, kind, node, body: node.field("body"), exported: isExported(name) });
}

function visitMethod(node: SyntaxNode, file: Scope, receivers: Map<string, Scope>): void {
  const receiver = node.field("receiver")?.children[0];
  let written = receiver?.field("type");
  while (written?.type === "pointer_type" || written?.type === "parenthesized_type") written = written.children[0];
  const name = (written?.field("type") ?? written)?.text ?? "";
  const type = file.name(name, node.start);
  const block = cached(receivers, name, () =>
    file.enter(file.declare({ name: "", kind: "impl", extension: { of: type, name } })),
  );
  const inside = block.enter(declareFunction(node, block, "method"));
  if (written?.type !== "generic_type") inside.owner.shape = shapeOf(node);
  inside.refer("uses", type, receiver ?? node);
  for (const argument of written?.field("type_arguments")?.children ?? []) inside.bind(argument.text, UNKNOWN);
  inside.bind(receiver?.field("name")?.text ?? "_", instance(type), node.field("body")?.start);
  visitFunction(node, inside, inside.owner);
}

/** Reads a function or closure in its own scope, and tells `draft` what it returns. */
export function visitFunction(node: SyntaxNode, inside: Scope, draft: Draft): void {
  bindTypeParameters(node, inside);
  Object.assign(draft, readSignature(node, inside));
  const body = node.field("body");
  if (body) visit(body, inside);
}

/** A `type`, `var` or `const` declaration, single or grouped. */
export function visitDeclaration(node: SyntaxNode, scope: Scope): void {
  const specs = specsOf(node);
  let repeated = UNKNOWN;
  for (const spec of specs) {
    // Outside a group, the keyword and the comment above it belong to the symbol.
    const whole = specs.length === 1 && spec.end === node.end ? node : spec;
    if (node.type === "type_declaration") visitType(spec, whole, scope);
    else repeated = visitVariables(spec, whole, scope, repeated);
  }
}

function visitType(spec: SyntaxNode, node: SyntaxNode, scope: Scope): void {
  const [name, type] = [spec.field("name")?.text, spec.field("type")];
  if (!name || !type) return;
  const kind = type.type === "struct_type" ? "struct" : type.type === "interface_type" ? "interface" : "type";
  const draft = scope.declare({ name, kind, node, exported: isExported(name) });
  const header = scope.block(draft);
  bindTypeParameters(spec, header);
  if (kind !== "type") declareMembers(type, header.enter(draft));
  else if (spec.type === "type_alias") draft.value = typeOf(type, header);
  else draft.bases = [typeOf(type, header)];
}

/** Returns the value that a following constant repeats when it gives none of its own, as after `iota`. */
function visitVariables(spec: SyntaxNode, node: SyntaxNode, scope: Scope, repeated: Expr): Expr {
  const names = spec.fields("name").map((name) => name.text);
  const drafts = scope.isLocal
    ? []
    : names.map((name) =>
        name === "_" ? undefined : scope.declare({ name, kind: "const", node, exported: isExported(name) }),
      );
  const inside = scope.block(drafts[0]);
  const [type, list] = [spec.field("type"), spec.field("value")];
  const annotated = type && typeOf(type, inside);
  const held = list && visitValues(list, names.length, inside);
  const values = names.map((_, position) => annotated ?? (held ? (held[position] ?? UNKNOWN) : repeated));
  for (const [position, value] of values.entries()) {
    const draft = drafts[position];
    if (draft) draft.value = value;
    else scope.bind(names[position] ?? "_", value, spec.end);
  }
  return values[0] ?? UNKNOWN;
}

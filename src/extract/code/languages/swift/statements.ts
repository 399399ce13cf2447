import { EXTERNAL, element, imported, members, namespace, UNKNOWN } from "../../expression.js";
import type { Scope } from "../../scope.js";
import type { SyntaxNode } from "../../syntax.js";
import { visitEnumCases, visitFunction, visitProperties, visitType, visitTypeAlias } from "./declarations.js";
import { visit } from "./expressions.js";
import { FOREIGN_TYPES, OWN_POOL, placeOf } from "./modules.js";
import { bindPattern, visitConditions } from "./patterns.js";
import { typeIn } from "./types.js";

export function visitFile(root: SyntaxNode, file: Scope, path: string): void {
  const { module, pool } = placeOf(path);
  file.owner.namespace = module;
  // The last that is opened is tried first, so imports come before these.
  for (const source of [namespace(FOREIGN_TYPES), namespace(""), imported(OWN_POOL)]) file.open(source, "inside");
  visitStatements(root, file);
  const declared = file.members();
  const block = (name: string): Scope => file.enter(file.declare({ name: "", kind: "mod", namespace: name }));

  const extended = new Set(declared.flatMap((draft) => (draft.extension ? (draft.qualname ?? []) : [])));
  const foreign = [...extended].filter((name) => !name.includes("."));
  const standIns = foreign.length > 0 ? block(FOREIGN_TYPES) : undefined;
  for (const name of foreign) standIns?.declare({ name, kind: "struct", bases: [EXTERNAL] });

  const pooled = pool === undefined ? undefined : block(pool);
  for (const { name, reach, extension, ref } of declared) if (name && !reach && !extension) pooled?.alias(name, ref);
}

export function visitStatements(node: SyntaxNode, scope: Scope): void {
  for (const child of node.children) visit(child, scope);
}

/** Visits a declaration or a statement. Returns false for anything else. */
export function visitStatement(node: SyntaxNode, scope: Scope): boolean {
  switch (node.type) {
    case "import_declaration":
      visitImport(node, scope);
      break;
    case "class_declaration":
    case "protocol_declaration":
      visitType(node, scope);
      break;
    case "function_declaration":
    case "protocol_function_declaration":
    case "init_declaration":
    case "deinit_declaration":
    case "subscript_declaration":
      visitFunction(node, scope);
      break;
    case "property_declaration":
    case "protocol_property_declaration":
      visitProperties(node, scope);
      break;
    case "typealias_declaration":
    case "associatedtype_declaration":
      visitTypeAlias(node, scope);
      break;
    case "enum_entry":
      visitEnumCases(node, scope);
      break;
    case "statements":
      visitStatements(node, scope.block());
      break;
    case "guard_statement":
    case "if_statement":
    case "while_statement":
      visitConditional(node, scope);
      break;
    case "for_statement":
      visitLoop(node, scope);
      break;
    case "switch_entry":
    case "catch_block":
      visitCase(node, scope.block());
      break;
    default:
      return false;
  }
  return true;
}

function visitImport(node: SyntaxNode, scope: Scope): void {
  const [module = "", ...names] = node.child("identifier")?.children.map((part) => part.text) ?? [];
  const name = names.at(-1);
  if (name) scope.alias(name, members(imported(module), names), "inside");
  else scope.open(imported(module), "inside");
}

function visitConditional(node: SyntaxNode, scope: Scope): void {
  const isGuard = node.type === "guard_statement";
  const inside = isGuard ? scope : scope.block();
  visitConditions(node, inside);
  let current = inside;
  for (const child of node.children) {
    if (child.type === "else") current = scope;
    else if (child.role === "") visit(child, current);
  }
}

function visitLoop(node: SyntaxNode, scope: Scope): void {
  const [item, items] = [node.field("item"), node.field("collection")];
  const inside = scope.block();
  const value = items ? element(visit(items, scope)) : UNKNOWN;
  const annotated = typeIn(node.child("type_annotation"), scope);
  if (item) bindPattern(item, annotated ?? value, inside, -1, true);
  for (const child of node.children) if (child !== item && child !== items) visit(child, inside);
}

function visitCase(node: SyntaxNode, scope: Scope): void {
  if (node.type === "catch_block" && !node.field("error")) scope.bind("error", UNKNOWN);
  for (const child of node.children) {
    if (child.type.endsWith("pattern")) bindPattern(child, UNKNOWN, scope, child.end);
    else visit(child, scope);
  }
}

import { element, imported } from "../../expression.js";
import { INCLUDE } from "../../facts.js";
import type { Scope } from "../../scope.js";
import type { SyntaxNode } from "../../syntax.js";
import { type Context, within } from "./context.js";
import { bindVariable, visitDeclaration, visitTypeAlias, visitTypedef, visitUsing } from "./declarations.js";
import { isCpp, isHeader } from "./dialect.js";
import { visit } from "./expressions.js";
import { bindParameters, visitFunction, visitMacroFunction } from "./functions.js";
import { visitMacro } from "./macros.js";
import { enterNamespace, partsOf } from "./names.js";
import { visitRecord } from "./records.js";
import { readDeclarator, shapeOf, typeOf } from "./types.js";

const TRANSPARENT =
  /^(?:ERROR|preproc_(?:if|el).*|linkage_specification|declaration_list|(?:condition|else)_clause|\w+_statement)$/;
const OWN_SCOPE = /^(?:compound|if|for|while|switch)_statement$/;

export function visitFile(root: SyntaxNode, scope: Scope, path: string): void {
  scope.owner.namespace = "";
  const { text } = root;
  const file = { scope, text, isCpp: isCpp(path, text), isHeader: isHeader(path), blocks: new Map() };
  visitStatements(root, { file, scope });
}

export function visitStatements(parent: SyntaxNode, outer: Context): void {
  let context = outer;
  let taken: SyntaxNode | undefined;
  for (const [index, node] of parent.children.entries()) {
    const next = parent.children[index + 1];
    const call = !context.scope.isLocal && next?.type === "compound_statement" && node.child("call_expression");
    if (call) {
      const written = call.field("arguments")?.children ?? [];
      visitMacroFunction(node, call.field("function")?.text ?? "", written, next, context);
      taken = next;
    } else if (node.type === "access_specifier") context = { ...context, isHidden: node.has("private") };
    else if (node !== taken) visitStatement(node, context);
  }
}

export function visitStatement(node: SyntaxNode, context: Context): void {
  const { scope } = context;
  switch (node.type) {
    case "preproc_include": {
      const path = node.field("path")?.text ?? "";
      if (!/^["<]/.test(path)) return;
      context.file.scope.refer("references", imported(path), node);
      context.file.scope.alias(INCLUDE, imported(path), "inside");
      return;
    }
    case "preproc_def":
    case "preproc_function_def":
      return visitMacro(node, context);
    case "namespace_definition":
      return visitNamespace(node, context);
    case "using_declaration":
    case "namespace_alias_definition":
      return visitUsing(node, context);
    case "template_declaration": {
      const declaration = node.children.at(-1);
      if (declaration?.role === "") visitStatement(declaration, { ...context, template: context.template ?? node });
      return;
    }
    case "function_definition":
      if (!scope.isLocal || node.field("declarator")?.type !== "parenthesized_declarator") {
        return visitFunction(node, node.field("declarator"), context);
      }
      return visitStatements(node, context);
    case "friend_declaration":
      return visitFriend(node, context);
    case "declaration":
    case "field_declaration":
      return visitDeclaration(node, context);
    case "type_definition":
      return visitTypedef(node, context);
    case "alias_declaration":
    case "concept_definition":
      return visitTypeAlias(node, context);
    case "class_specifier":
    case "struct_specifier":
    case "union_specifier":
    case "enum_specifier":
      if (node.field("body")) visitRecord(node, context);
      return;
    case "for_range_loop":
      return visitRangeLoop(node, within(context, scope.block()));
    case "catch_clause":
      return visitStatements(node, within(context, scope.block()));
    case "parameter_list":
      if (scope.isLocal) bindParameters(node, context);
      return;
    default:
      if (OWN_SCOPE.test(node.type) && scope.isLocal) visitStatements(node, within(context, scope.block()));
      else if (TRANSPARENT.test(node.type)) visitStatements(node, context);
      else visit(node, context);
  }
}

function visitNamespace(node: SyntaxNode, context: Context): void {
  const [name, body] = [node.field("name"), node.field("body")];
  let inside = name ? context : { ...context, isHidden: true };
  for (const part of name && !node.has("inline") ? partsOf(name) : []) {
    inside = { ...inside, scope: enterNamespace(part.text, inside) };
  }
  if (body) visitStatements(body, inside);
}

/** A friend is no member. One that is defined in place belongs to the namespace around the class. */
function visitFriend(node: SyntaxNode, context: Context): void {
  const definition = node.child("function_definition");
  let scope = context.scope;
  while (scope.outer && scope.enclosingType()) scope = scope.outer;
  if (definition) visitStatement(definition, { ...within(context, scope), template: context.template });
}

function visitRangeLoop(node: SyntaxNode, context: Context): void {
  const [type, declarator, items, body] = ["type", "declarator", "right", "body"].map((role) => node.field(role));
  if (!items) return;
  const item = element(visit(items, context));
  const isDeduced = type?.type === "placeholder_type_specifier";
  const value = isDeduced ? item : readDeclarator(declarator, typeOf(type, context), context);
  const inside = within(context, context.scope.block());
  bindVariable(shapeOf(declarator).name, value, inside);
  if (body) visitStatement(body, inside);
}

// Namespaces and `using` directives.
import { namespace } from "../../expression.js";
import type { Scope } from "../../scope.js";
import type { SyntaxNode } from "../../syntax.js";
import { visit } from "./expressions.js";
import { readType } from "./types.js";

export function visitFile(root: SyntaxNode, file: Scope): void {
  file.owner.namespace = "";
  visitMembers(root, file);
}

function visitMembers(list: SyntaxNode, outer: Scope): void {
  let scope = outer;
  const topLevelCode = outer.block();
  for (const node of list.children) {
    if (node.type === "using_directive") visitUsing(node, scope);
    else if (node.type === "file_scoped_namespace_declaration") scope = enterNamespace(node, outer);
    else if (node.type === "namespace_declaration") {
      visitMembers(node.field("body") ?? node, enterNamespace(node, scope));
    } else if (node.type === "ERROR") visitMembers(node, scope);
    else visit(node, node.type === "global_statement" ? topLevelCode : scope);
  }
}

function enterNamespace(node: SyntaxNode, scope: Scope): Scope {
  const name = node.field("name")?.text.replace(/\s/g, "") ?? "";
  const full = scope.owner.namespace ? `${scope.owner.namespace}.${name}` : name;
  // A namespace belongs to no one file, so it has no page.
  return scope.enter(scope.declare({ name, kind: "mod", namespace: full, qualname: "", reach: "block" }));
}

function visitUsing(node: SyntaxNode, scope: Scope): void {
  const [alias, written] = [node.field("name"), node.children.at(-1)];
  if (!written) return;
  // At the top of a file, a directive cannot build on another one.
  const target = readType(written, scope, scope.outer ? undefined : namespace("")).type;
  const reach = node.has("global") ? undefined : "inside";
  if (alias && alias !== written) scope.alias(alias.text, target, reach);
  else scope.open(target, reach);
  scope.refer("references", target, node);
}

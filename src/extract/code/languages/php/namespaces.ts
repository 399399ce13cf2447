import { namespace } from "../../expression.js";
import type { Scope } from "../../scope.js";
import type { SyntaxNode } from "../../syntax.js";
import { type Context, segmentsOf, valueAt } from "./context.js";
import { visit } from "./expressions.js";

export function visitFile(root: SyntaxNode, file: Scope): void {
  file.owner.namespace = "";
  const start = (scope: Scope, prefix: string[]): Context => ({
    source: root.text,
    scope,
    prefix,
    imports: { types: new Map(), values: new Map() },
    variables: new Map(),
  });
  let context = start(file, []);
  const visitTopLevel = (parent: SyntaxNode | undefined): void => {
    for (const node of parent?.children ?? []) {
      if (node.type === "namespace_definition") {
        const prefix = segmentsOf(node.field("name")?.text ?? "");
        context = start(file.enter(file.declare({ name: "", kind: "mod", namespace: prefix.join(".") })), prefix);
        visitTopLevel(node.field("body"));
      } else if (node.type === "namespace_use_declaration") visitUse(node, context);
      else if (node.type === "ERROR") visitTopLevel(node);
      else visit(node, context);
    }
  };
  visitTopLevel(root);
}

function visitUse(node: SyntaxNode, { scope, imports }: Context): void {
  const shared = segmentsOf(node.child("namespace_name")?.text ?? "");
  let isValue = false;
  for (const clause of (node.field("body") ?? node).childrenOf("namespace_use_clause")) {
    // Outside braces, the keyword before the first name holds for them all.
    if (shared.length > 0) isValue = false;
    isValue ||= [node, clause].some((part) => part.has("function") || part.has("const"));
    const full = [...shared, ...segmentsOf(clause.children[0]?.text ?? "")];
    const name = clause.field("alias")?.text ?? full.at(-1) ?? "";
    if (isValue) imports.values.set(name, full);
    else imports.types.set(name.toLowerCase(), full);
    scope.refer("references", isValue ? valueAt(full) : namespace(full.join(".")), clause);
  }
}

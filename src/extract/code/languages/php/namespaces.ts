import { namespace } from "../../expression.js";
import type { Scope } from "../../scope.js";
import type { SyntaxNode } from "../../syntax.js";
import { type Context, dotted, valueAt } from "./context.js";
import { visit } from "./expressions.js";

export function visitFile(root: SyntaxNode, file: Scope): void {
  file.owner.namespace = "";
  const start = (scope: Scope, prefix: string): Context => ({
    source: root.text,
    scope,
    prefix,
    imports: { types: new Map(), values: new Map() },
    classes: new Map(),
    variables: new Map(),
    type: undefined,
  });
  let context = start(file, "");
  const visitTopLevel = (parent: SyntaxNode | undefined): void => {
    for (const node of parent?.children ?? []) {
      if (node.type === "namespace_definition") {
        const name = node.field("name")?.text.replace(/^\\/, "") ?? "";
        context = start(
          file.enter(file.declare({ name: "", kind: "mod", namespace: dotted(name) })),
          name && `${name}\\`,
        );
        visitTopLevel(node.field("body"));
      } else if (node.type === "namespace_use_declaration") visitUse(node, context);
      else if (node.type === "ERROR") visitTopLevel(node);
      else visit(node, context);
    }
  };
  visitTopLevel(root);
}

function visitUse(node: SyntaxNode, { scope, imports, classes }: Context): void {
  const shared = node.child("namespace_name")?.text;
  if (classes.size > 0) classes.clear();
  let isValue = false;
  for (const clause of (node.field("body") ?? node).childrenOf("namespace_use_clause")) {
    // Outside braces, the keyword before the first name holds for them all.
    if (shared) isValue = false;
    isValue ||= importsValue(node) || importsValue(clause);
    const written = clause.children[0]?.text ?? "";
    const full = dotted(shared ? `${shared}\\${written}` : written);
    const name = clause.field("alias")?.text ?? full.slice(full.lastIndexOf(".") + 1);
    if (isValue) imports.values.set(name, full);
    else imports.types.set(name.toLowerCase(), full);
    scope.refer("references", isValue ? valueAt(full) : namespace(full), clause);
  }
}

const importsValue = (node: SyntaxNode): boolean => node.has("function") || node.has("const");

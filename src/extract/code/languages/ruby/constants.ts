import { type Expr, member, namespace, UNKNOWN } from "../../expression.js";
import type { Scope } from "../../scope.js";
import type { SyntaxNode } from "../../syntax.js";

export function isConstant(
  node: SyntaxNode | undefined,
): node is SyntaxNode & { type: "constant" | "scope_resolution" } {
  return node?.type === "constant" || node?.type === "scope_resolution";
}

export function constantOf(node: SyntaxNode, scope: Scope): Expr {
  if (node.type === "constant") return scope.name(node.text, node.start);
  const [outer, name] = [node.field("scope"), node.field("name")];
  if (node.type !== "scope_resolution" || !name) return UNKNOWN;
  return member(outer ? constantOf(outer, scope) : namespace(""), name.text);
}

/** Sees the constants written around `scope` but no inherited ones, since finding those needs the bases first. */
export function lexicalView(scope: Scope): Scope {
  return scope.enter(scope.declare({ name: "", kind: "mod" }));
}

/** The dotted name that `class A::B` declares. `A` is taken for an enclosing module if one has that name. */
export function fullNameOf(written: string, holder: Scope | undefined): string {
  const segments = written.split("::");
  if (segments[0] === "") return segments.slice(1).join(".");
  const around = holder?.owner.namespace?.split(".") ?? [];
  const repeated = segments.length > 1 ? around.lastIndexOf(segments[0] ?? "") : -1;
  return [...(repeated < 0 ? around : around.slice(0, repeated)), ...segments].join(".");
}

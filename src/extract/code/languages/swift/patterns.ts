// Patterns, and the conditions that bind names.
import { type Expr, UNKNOWN } from "../../expression.js";
import type { Scope } from "../../scope.js";
import type { SyntaxNode } from "../../syntax.js";
import { visit } from "./expressions.js";
import { isTypeNode, plain, typeIn, typeOf } from "./types.js";

/** Binds a pattern's names from an offset on. `binds` says that a `let` or `var` stands before it. */
export function bindPattern(node: SyntaxNode, value: Expr, scope: Scope, from: number, binds = false): void {
  const isBinding = binds || node.child("value_binding_pattern") !== undefined;
  const cast = node.has("as") ? typeIn(node, scope) : undefined;
  const isWhole = /^(?:(?:let|var) )?[\w`]+\??$/.test(node.text.slice(0, 200));
  for (const child of node.children) {
    const isName = child.role === "bound_identifier" || (child.type === "simple_identifier" && isWhole);
    if (isName && isBinding) scope.bind(plain(child), isWhole || cast ? (cast ?? value) : UNKNOWN, from);
    else if (child.type === "pattern") bindPattern(child, cast ?? (isWhole ? value : UNKNOWN), scope, from, isBinding);
    else if (isTypeNode(child)) typeOf(child, scope);
    // Any other plain name is a case or a label.
    else if (isName || child.type !== "simple_identifier") visit(child, scope);
  }
}

/** The clauses of `if`, `guard` or `while`, which the grammar lays out side by side. */
export function visitConditions(node: SyntaxNode, scope: Scope): void {
  const parts = node.children.filter((child) => child.role === "condition" || child.role === "bound_identifier");
  const text = node.text;
  const gapAfter = (index: number): string =>
    text.slice((parts[index]?.end ?? 0) - node.start, (parts[index + 1]?.start ?? 0) - node.start);
  let clause: SyntaxNode[] = [];
  for (const [index, part] of parts.entries()) {
    clause.push(part);
    const isInTuple = part.type === "pattern" && parts[index + 1]?.type === "pattern";
    if (index < parts.length - 1 && (isInTuple || !gapAfter(index).includes(","))) continue;
    visitCondition(clause, scope);
    clause = [];
  }
}

function visitCondition(parts: SyntaxNode[], scope: Scope): void {
  const last = parts.at(-1);
  if (!last) return;
  // In `if let name`, the name is also the value.
  let value = last.type === "pattern" ? UNKNOWN : visit(last, scope);
  const binds = parts[0]?.type === "value_binding_pattern";
  const rest = parts.slice(0, -1);
  for (const part of rest) {
    if (part.type === "type_annotation") value = typeIn(part, scope) ?? value;
    else if (isTypeNode(part)) {
      const type = typeOf(part, scope);
      if (part === rest.at(-1)) value = type;
    }
  }
  for (const part of rest) {
    if (part.role === "bound_identifier") scope.bind(plain(part), value, last.end);
    else if (part.type === "pattern") {
      const isCast = rest.at(-1)?.type === "user_type";
      bindPattern(part, isCast ? value : UNKNOWN, scope, last.end, binds);
    }
  }
}

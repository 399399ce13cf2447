// The statements that change what a variable is known to hold.
import { EXTERNAL, type Expr, element, instance, UNKNOWN } from "../../expression.js";
import type { SyntaxNode } from "../../syntax.js";
import { type Context, isName, typeNamed } from "./context.js";
import { visit } from "./expressions.js";
import { documentedTypes, typeOf } from "./types.js";

export function visitAssignment(node: SyntaxNode, context: Context): Expr {
  const left = node.field("left");
  const right = node.field("right");
  if (!left || !right) return UNKNOWN;
  const held = visit(right, context);
  const documented = documentedTypes(node, context).get(left.text);
  const value = documented ? typeOf(undefined, documented, context) : held;
  const keepsType = right.type === "null" || (node.type === "augmented_assignment_expression" && value === UNKNOWN);
  if (keepsType) visit(left, context);
  else assign(left, value, context);
  return value;
}

export function assign(target: SyntaxNode, value: Expr, context: Context): void {
  if (target.type === "variable_name") context.variables.set(target.text, value);
  else if (target.type === "list_literal" || target.type === "by_ref" || target.type === "global_declaration") {
    for (const part of target.children) assign(part, target.type === "by_ref" ? value : UNKNOWN, context);
  } else {
    visit(target, context);
    const property = target.field("object")?.text === "$this" ? `$${target.field("name")?.text}` : undefined;
    const assigned = context.type?.assigned;
    if (property && value !== UNKNOWN && value !== EXTERNAL && !assigned?.has(property)) assigned?.set(property, value);
  }
}

export function visitForeach(node: SyntaxNode, context: Context): void {
  const [items, pattern, ...body] = node.children;
  if (!items || !pattern) return;
  const item = element(visit(items, context));
  const targets = pattern.type === "pair" ? pattern.children : [pattern];
  for (const target of targets) assign(target, target === targets.at(-1) ? item : UNKNOWN, context);
  for (const statement of body) visit(statement, context);
}

export function visitCatch(node: SyntaxNode, context: Context): void {
  const [name, body] = [node.field("name"), node.field("body")];
  const value = typeOf(node.field("type"), undefined, context);
  if (name) assign(name, value, context);
  if (body) visit(body, context);
}

/** In the branch that `$x instanceof Foo` guards, `$x` is a Foo. */
export function visitIf(node: SyntaxNode, context: Context): void {
  const { variables } = context;
  const narrowed = narrowings(node.field("condition"), context);
  for (const child of node.children) {
    if (narrowed.length === 0 || child.role !== "body") {
      visit(child, context);
      continue;
    }
    const active = narrowed.map(({ name, value }) => ({ name, value, before: variables.get(name) }));
    for (const { name, value } of active) variables.set(name, value);
    visit(child, context);
    for (const { name, value, before } of active) {
      if (variables.get(name) !== value) continue;
      if (before) variables.set(name, before);
      else variables.delete(name);
    }
  }
}

function narrowings(condition: SyntaxNode | undefined, context: Context): { name: string; value: Expr }[] {
  if (condition?.type === "parenthesized_expression" || condition?.has("&&")) {
    return condition.children.flatMap((part) => narrowings(part, context));
  }
  if (!condition?.has("instanceof")) return [];
  const [left, right] = condition.children;
  if (!left || !/^(?:variable_name|member_access_expression)$/.test(left.type) || !right || !isName(right)) return [];
  return [{ name: left.text, value: instance(typeNamed(right.text, context)) }];
}

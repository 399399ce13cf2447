import { type Expr, member, UNKNOWN } from "../../expression.js";
import type { SyntaxNode } from "../../syntax.js";
import { isConstant } from "./constants.js";
import type { Context } from "./context.js";
import { visitConstant } from "./definitions.js";
import { visit } from "./expressions.js";

/** The member that stands for an instance variable. A class has its own, apart from those of its instances. */
export function instanceVariable(name: string, isStatic: boolean): string {
  return isStatic && !name.startsWith("@@") ? `self.${name}` : name;
}

export function readInstanceVariable(name: string, { self, isStatic, variables }: Context): Expr {
  return variables.get(name) ?? (self ? member(self, instanceVariable(name, isStatic)) : UNKNOWN);
}

export function visitAssignment(node: SyntaxNode, context: Context): Expr {
  const [left, right] = [node.field("left"), node.field("right")];
  if (!left || !right) return UNKNOWN;
  const isUpdate = node.type === "operator_assignment";
  if (isConstant(left)) {
    visitConstant(node, left, right, context);
    return UNKNOWN;
  }
  // In `x = x` the right side is already the variable.
  if (left.type === "identifier" && !context.variables.get(left.text)) context.variables.assign(left.text, UNKNOWN);
  const before = isUpdate ? visit(left, context) : UNKNOWN;
  const held = visit(right, context);
  const keepsValue = isUpdate && (!node.has("||=") || held === UNKNOWN);
  if (left.type === "call" || !(keepsValue || right.type === "nil")) assign(left, held, context);
  return keepsValue ? before : held;
}

export function assign(target: SyntaxNode, value: Expr, context: Context): void {
  const { holder, variables, scope, self } = context;
  switch (target.type) {
    case "identifier":
      return variables.assign(target.text, value);
    case "instance_variable":
    case "class_variable": {
      if (!holder || self === UNKNOWN) return variables.share(target.text, value);
      const name = instanceVariable(target.text, context.isStatic);
      if (value !== UNKNOWN && !holder.declared(name)) holder.declare({ name, kind: "attribute", value });
      return;
    }
    case "call": {
      const [receiver, method] = [target.field("receiver"), target.field("method")];
      if (receiver && method) scope.refer("calls", member(visit(receiver, context), `${method.text}=`), method);
      return;
    }
    case "element_reference":
      visitIndex(target, "[]=", context);
      return;
    default:
      for (const part of target.children) assign(part, UNKNOWN, context);
  }
}

/** Indexing is a call, but is recorded only on `self` and on constants: elsewhere it is nearly always a hash's. */
export function visitIndex(node: SyntaxNode, method: string, context: Context): Expr {
  const [items = UNKNOWN] = node.children.map((child) => visit(child, context));
  const [object] = node.children;
  if (object?.type === "self" || isConstant(object)) context.scope.refer("calls", member(items, method), node);
  return items;
}

/** Every plain name in a pattern is a new variable. */
export function visitPattern(node: SyntaxNode, context: Context): void {
  const isBareKey = node.type === "keyword_pattern" && node.children.length === 1;
  if (node.type === "identifier" || isBareKey) context.variables.assign(node.text.replace(":", ""), UNKNOWN);
  else if (isConstant(node) || node.type === "variable_reference_pattern") visit(node, context);
  else for (const child of node.children) visitPattern(child, context);
}

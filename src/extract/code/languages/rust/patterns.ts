import { type Expr, element, instance, member, UNKNOWN } from "../../expression.js";
import type { Scope } from "../../scope.js";
import type { SyntaxNode } from "../../syntax.js";
import { visit } from "./expressions.js";
import { fieldName, isCapitalised, pathOf } from "./paths.js";
import { plainName } from "./types.js";

/** Binds the names of a pattern that matches `value`, from an offset on, and records the types that it names. */
export function bindPattern(pattern: SyntaxNode | undefined, value: Expr, scope: Scope, from: number): void {
  if (!pattern) return;
  const bindAll = (held: Expr): void => {
    for (const child of pattern.children) if (child.role === "") bindPattern(child, held, scope, from);
  };
  const type = pattern.field("type");
  switch (pattern.type) {
    case "identifier":
      if (isCapitalised(pattern.text)) visit(pattern, scope);
      else scope.bind(pattern.text, value, from);
      return;
    case "scoped_identifier":
      visit(pattern, scope);
      return;
    case "tuple_pattern":
      return bindPositions(pattern, value, scope, from);
    case "tuple_struct_pattern":
      if (type && /^(?:Some|Ok)$/.test(plainName(type))) return bindAll(element(value));
      return bindPositions(pattern, matchedType(type, scope), scope, from);
    case "struct_pattern":
      return bindFields(pattern, matchedType(type, scope), scope, from);
    case "slice_pattern":
      return bindAll(pattern.child("captured_pattern") ? UNKNOWN : element(value));
    default:
      return bindAll(value);
  }
}

function matchedType(type: SyntaxNode | undefined, scope: Scope): Expr {
  if (!type || type.text === "Err") return UNKNOWN;
  const named = pathOf(type, scope);
  scope.refer("uses", named, type);
  return instance(named);
}

function bindPositions(pattern: SyntaxNode, value: Expr, scope: Scope, from: number): void {
  const { text, start } = pattern;
  let [position, end, isCounted] = [0, start, true];
  for (const child of pattern.children) {
    // `_` leaves no node, so the commas tell the position.
    position += text.slice(end - start, child.start - start).split(",").length - 1;
    end = child.end;
    isCounted &&= child.type !== "remaining_field_pattern";
    if (child.role !== "") continue;
    bindPattern(child, isCounted ? member(value, fieldName(String(position))) : UNKNOWN, scope, from);
  }
}

function bindFields(pattern: SyntaxNode, value: Expr, scope: Scope, from: number): void {
  for (const field of pattern.childrenOf("field_pattern")) {
    const name = plainName(field);
    const held = member(value, fieldName(name));
    scope.refer("uses", held, field);
    if (field.has(":")) bindPattern(field.field("pattern"), held, scope, from);
    else scope.bind(name, held, from);
  }
}

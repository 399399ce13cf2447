// Types, read as the values that they describe. An optional is its wrapped value.

import { wordSet } from "../../../../model/collections.js";
import { collection, type Expr, instance, member, UNKNOWN } from "../../expression.js";
import type { Scope } from "../../scope.js";
import type { SyntaxNode } from "../../syntax.js";
import { allOf, functionValue } from "../unnamed-types.js";

const COLLECTIONS = wordSet("Array Set Dictionary ArraySlice ContiguousArray");

export const isTypeNode = (node: SyntaxNode): boolean =>
  node.type !== "lambda_function_type" && /_type$|^metatype$/.test(node.type);

/** The type that is written directly in a node. */
export function typeIn(node: SyntaxNode | undefined, scope: Scope): Expr | undefined {
  const type = node?.children.findLast(isTypeNode);
  return type && typeOf(type, scope);
}

/** Records the types that are named as used, and returns a value of the type. */
export function typeOf(node: SyntaxNode, scope: Scope): Expr {
  if (node.type === "user_type") return userType(node, scope);
  if (node.type === "function_type") return functionType(node, scope);
  const parts = node.children.flatMap((child) =>
    isTypeNode(child) ? typeOf(child, scope) : (typeIn(child, scope) ?? []),
  );
  if (node.type === "array_type" || node.type === "dictionary_type") return collection(parts.at(-1) ?? UNKNOWN);
  if (node.type === "protocol_composition_type") return allOf(parts, scope);
  return parts.length === 1 ? (parts[0] ?? UNKNOWN) : UNKNOWN;
}

function userType(node: SyntaxNode, scope: Scope): Expr {
  const names = node.childrenOf("type_identifier").map((part) => part.text);
  const name = names.join(".");
  if (name === "Optional") return typeIn(node.child("type_arguments"), scope) ?? UNKNOWN;
  if (COLLECTIONS.has(name)) {
    const written = node.child("type_arguments")?.children.map((argument) => typeOf(argument, scope));
    return collection(written?.at(-1) ?? UNKNOWN);
  }
  if (name === "Any" || name === "AnyObject") return UNKNOWN;
  const type = namedType(node, scope);
  if (name !== "Self") scope.refer("uses", type, node);
  return names.at(-1) === "Type" ? type : instance(type);
}

/** The type itself. Its qualifiers and arguments are recorded as used, and it is not. */
export function namedType(node: SyntaxNode, scope: Scope): Expr {
  let type: Expr | undefined;
  for (const part of node.children) {
    if (part.type === "type_arguments") for (const argument of part.children) typeOf(argument, scope);
    else if (!type) type = nameIn(part, scope);
    else if (part.text !== "Type") {
      scope.refer("uses", type, part);
      type = member(type, part.text);
    }
  }
  return type ?? UNKNOWN;
}

export const plain = (node: SyntaxNode | undefined): string => node?.text.replaceAll("`", "") ?? "";

export function nameIn(node: SyntaxNode, scope: Scope): Expr {
  return node.text === "Self" ? scope.self() : scope.name(plain(node), node.start);
}

function functionType(node: SyntaxNode, scope: Scope): Expr {
  const list = node.field("params");
  const parameters = list?.childrenOf("tuple_type_item").map((item) => typeIn(item, scope) ?? UNKNOWN);
  return functionValue(scope, parameters, typeIn(node, scope));
}

/** Gives each generic parameter of a declaration to `define`, as a value of its constraints. */
export function readGenerics(node: SyntaxNode, scope: Scope, define: (name: string, value: Expr) => void): void {
  const bounds = new Map<string, Expr[]>();
  for (const parameter of node.child("type_parameters")?.childrenOf("type_parameter") ?? []) {
    const bound = typeIn(parameter, scope);
    bounds.set(plain(parameter.children[0]), bound ? [bound] : []);
  }
  for (const clause of node.child("type_constraints")?.childrenOf("type_constraint") ?? []) {
    const [constraint] = clause.children;
    const bound = typeIn(constraint, scope);
    if (bound) bounds.get(plain(constraint?.children[0]))?.push(bound);
  }
  for (const [name, values] of bounds) define(name, allOf(values, scope));
}

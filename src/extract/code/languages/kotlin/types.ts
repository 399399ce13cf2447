import { collection, type Expr, instance, members, namespace, UNKNOWN } from "../../expression.js";
import { CALL_SIGNATURE } from "../../facts.js";
import type { Scope } from "../../scope.js";
import type { SyntaxNode } from "../../syntax.js";
import { bindTypeParameter, builtIn, containerValue, sequenceValue } from "../managed/values.js";
import { functionValue } from "../unnamed-types.js";
import { restoreName } from "./prepare.js";

/** The local name of the receiver, and the member of a function type that holds its receiver. */
export const THIS = "this";

/** Kotlin's names for Java's types, which overloads and overrides in either language must agree on. */
const JAVA_TYPES = new Map([
  ...["Byte", "Short", "Int", "Long", "Float", "Double", "Char", "Boolean"].map(
    (name) => [name, name.toLowerCase()] as const,
  ),
  ["Any", "Object"],
]);

export function isTypeNode(node: SyntaxNode): boolean {
  return /^(?:user|nullable|not_nullable|function|parenthesized)_type$/.test(node.type);
}

export function nameText(node: SyntaxNode | undefined): string {
  return restoreName(node?.text ?? "").replaceAll("`", "");
}

/** The value of the type that stands directly in a node, if one does. */
export function typeIn(node: SyntaxNode | undefined, scope: Scope): Expr | undefined {
  const type = node?.children.find(isTypeNode);
  return type && typeOf(type, scope);
}

/** Records the types that a type names as used, and returns a value of it. */
export function typeOf(node: SyntaxNode, scope: Scope): Expr {
  if (node.type === "function_type") return functionType(node, scope);
  if (node.type !== "user_type") return typeIn(node, scope) ?? UNKNOWN;
  const javaName = JAVA_TYPES.get(node.text);
  if (javaName) return builtIn(javaName);
  const { type, value } = readType(node, scope);
  scope.refer("uses", type, node);
  return value;
}

/** A named type and a value of it. Only its type arguments are recorded as used. */
export function readType(node: SyntaxNode, scope: Scope): { type: Expr; value: Expr } {
  const [head = "", ...rest] = node.childrenOf("type_identifier").flatMap((part) => nameText(part).split("."));
  const isPackage = rest.length > 0 && /^[a-z]/.test(head);
  const type = members(isPackage ? namespace(head) : scope.typeName(head, node.start), rest);
  const typeArguments = node.child("type_arguments")?.children.map((item) => typeIn(item, scope) ?? UNKNOWN) ?? [];
  const item = /^(?:Mutable|Hash|LinkedHash)?Map$/.test(head) ? typeArguments[1] : undefined;
  if (item)
    return {
      type,
      value: containerValue(scope, type, { "get()": item, "getValue()": item, values: collection(item) }),
    };
  return { type, value: sequenceValue(rest.at(-1) ?? head, typeArguments) ?? instance(type) };
}

function functionType(node: SyntaxNode, scope: Scope): Expr {
  const [list, last] = [node.child("function_type_parameters"), node.children.at(-1)];
  const parameters = list?.children.map((item) => typeOf(item, scope)) ?? [];
  const returns = last && typeOf(last, scope);
  if (!node.child("type_identifier")) return functionValue(scope, parameters, returns);
  const draft = scope.declare({ name: "", kind: "interface" });
  const { type, value } = readType(node, scope);
  scope.refer("uses", type, node);
  scope.enter(draft).declare({ name: THIS, kind: "field", value });
  scope.enter(draft).declare({ name: CALL_SIGNATURE, kind: "method", parameters, returns });
  return instance(draft.ref);
}

export function bindTypeParameters(node: SyntaxNode, scope: Scope): void {
  const parameters = node.child("type_parameters")?.children ?? [];
  for (const parameter of [...parameters, ...(node.child("type_constraints")?.children ?? [])]) {
    const bounds = parameter.children.filter(isTypeNode);
    const name = nameText(parameter.child("type_identifier"));
    bindTypeParameter(scope, name, () => bounds.map((bound) => typeOf(bound, scope)));
  }
}

/** A scope in which `this` is the receiver. */
export function withReceiver(scope: Scope, receiver: Expr): Scope {
  const inside = withMembersOf(scope, receiver);
  inside.bind(THIS, receiver);
  return inside;
}

/** A scope in which a plain name may be a member of a value. */
export function withMembersOf(scope: Scope, value: Expr): Scope {
  return scope.enter(scope.declare({ name: "", kind: "interface", bases: [value] })).block(scope.owner);
}

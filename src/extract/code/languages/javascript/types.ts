// TypeScript's type syntax, read as the values that it describes.

import { wordSet } from "../../../../model/collections.js";
import { collection, EXTERNAL, type Expr, element, instance, member, result, UNKNOWN } from "../../expression.js";
import { CALL_SIGNATURE } from "../../facts.js";
import type { Scope } from "../../scope.js";
import type { SyntaxNode } from "../../syntax.js";
import { allOf } from "../unnamed-types.js";
import { visitFunction } from "./definitions.js";
import { stringValue } from "./exports.js";
import { propertyName, visit } from "./expressions.js";

const TRANSPARENT = wordSet(
  "Promise PromiseLike Awaited Readonly Partial Required NonNullable Omit Pick Exclude Extract",
);
const COLLECTIONS = wordSet(`Array ReadonlyArray Set ReadonlySet Iterable AsyncIterable IterableIterator Map ReadonlyMap
  WeakMap Record`);
const NOTHING = wordSet("null undefined void never");

/** The value of a standard generic type. */
export function genericValue(name: string, typeArguments: Expr[]): Expr | undefined {
  const [first] = typeArguments;
  if (!first) return undefined;
  if (TRANSPARENT.has(name)) return first;
  if (COLLECTIONS.has(name)) return collection(typeArguments.at(-1) ?? UNKNOWN);
  if (name === "ReturnType") return result(first);
  return name === "InstanceType" ? instance(first) : undefined;
}

/** Records the types that a type names as used, and returns a value of it. */
export function typeOf(node: SyntaxNode | undefined, scope: Scope, isUse = true): Expr {
  if (!node) return UNKNOWN;
  const [first, second] = node.children;
  switch (node.type) {
    case "type_annotation":
    case "parenthesized_type":
    case "readonly_type":
    case "constraint":
    case "optional_type":
    case "rest_type":
      return typeOf(first, scope);
    case "type_identifier":
    case "nested_type_identifier": {
      const type = typeName(node, scope);
      if (isUse) scope.refer("uses", type, node);
      return isUse ? instance(type) : type;
    }
    case "generic_type": {
      const typeArguments = second?.children.map((argument) => typeOf(argument, scope)) ?? [];
      return genericValue(first?.text ?? "", typeArguments) ?? typeOf(first, scope, isUse);
    }
    case "predefined_type":
      return /^(?:any|unknown|object)$/.test(node.text) ? UNKNOWN : EXTERNAL;
    case "literal_type":
    case "template_literal_type":
      return EXTERNAL;
    case "this_type":
      return scope.self();
    case "array_type":
      return collection(typeOf(first, scope));
    case "tuple_type":
      return collection(node.children.map((item) => typeOf(item.field("type") ?? item, scope)).at(-1) ?? UNKNOWN);
    case "type_query":
      return first ? visit(first, scope) : UNKNOWN;
    case "lookup_type": {
      const [owner, key] = [typeOf(first, scope), second?.child("string")];
      typeOf(second, scope);
      return key ? member(owner, stringValue(key)) : element(owner);
    }
    case "union_type":
    case "intersection_type":
      return combined(node, scope);
    case "function_type":
      return visitFunction(node, scope.block(), { spec: { name: "", kind: "function" } });
    case "object_type": {
      const draft = scope.declare({ name: "", kind: "interface" });
      declareTypeMembers(node, scope.enter(draft), false);
      return instance(draft.ref);
    }
    default:
      for (const child of node.children) if (child.role !== "name") typeOf(child, scope);
      return UNKNOWN;
  }
}

function typeName(node: SyntaxNode, scope: Scope): Expr {
  const [first, ...rest] = node.text.split(".").map((part) => part.trim());
  return rest.reduce(member, scope.name(first ?? "", node.start));
}

/** A union or intersection has its parts' members, as if it inherited from them. */
function combined(node: SyntaxNode, scope: Scope): Expr {
  const partsOf = (part: SyntaxNode): SyntaxNode[] =>
    part.type === node.type ? part.children.flatMap(partsOf) : [part];
  const values = partsOf(node)
    .filter((part) => part.end - part.start > 9 || !NOTHING.has(part.text))
    .map((part) => typeOf(part, scope));
  const known = values.filter((value) => value !== EXTERNAL && value !== UNKNOWN);
  if (known.length > 0) return allOf(known, scope);
  return values.includes(UNKNOWN) ? UNKNOWN : EXTERNAL;
}

export function bindTypeParameters(node: SyntaxNode, scope: Scope): void {
  for (const parameter of node.field("type_parameters")?.children ?? []) {
    const name = parameter.field("name");
    if (name) scope.bind(name.text, typeOf(parameter.field("constraint"), scope));
    typeOf(parameter.field("value"), scope);
  }
}

export function declareTypeMembers(body: SyntaxNode, scope: Scope, hasPages: boolean): void {
  for (const child of body.children) {
    const name = propertyName(child.field("name"));
    const spec = { node: hasPages ? child : undefined, exported: true };
    if (child.type === "call_signature") {
      // Each overload keeps its own parameters, since a callback takes its types from whichever fits.
      const overload = visitFunction(child, scope, { spec: { name: "", kind: "method" } });
      scope.declare({ name: CALL_SIGNATURE, kind: "alias", value: overload });
    } else if (child.type === "method_signature" && name) {
      visitFunction(child, scope, { spec: { ...spec, name, kind: "method" } });
    } else if (child.type === "property_signature" && name) {
      const draft = scope.declare({ ...spec, name, kind: "field" });
      draft.value = typeOf(child.field("type"), scope.block(draft));
    } else typeOf(child, scope);
  }
}

import { wordSet } from "../../../../model/collections.js";
import { collection, EXTERNAL, type Expr, instance, member, namespace, UNKNOWN } from "../../expression.js";
import type { Scope } from "../../scope.js";
import type { SyntaxNode } from "../../syntax.js";
import { bindTypeParameter, builtIn, containerValue, sequenceValue } from "../managed/values.js";
import { functionValue } from "../unnamed-types.js";

const MAPS = wordSet(
  "Map HashMap LinkedHashMap TreeMap SortedMap EnumMap ConcurrentMap ConcurrentHashMap ImmutableMap",
);
const CALLBACKS = wordSet("Consumer BiConsumer Predicate BiPredicate Function BiFunction UnaryOperator");

/** Records the types that a type names as used, and returns a value of it. */
export function typeOf(node: SyntaxNode | undefined, scope: Scope): Expr {
  if (!node) return UNKNOWN;
  switch (node.type) {
    case "type_identifier":
    case "scoped_type_identifier":
    case "generic_type": {
      const { type, value } = readType(node, scope);
      scope.refer("uses", type, node);
      return value;
    }
    case "array_type":
      return collection(typeOf(node.field("element"), scope));
    case "wildcard":
    case "annotated_type": {
      const value = typeOf(node.children.at(-1), scope);
      return node.child("super") ? UNKNOWN : value;
    }
    case "integral_type":
    case "floating_point_type":
    case "boolean_type":
      return builtIn(node.text);
    case "void_type":
      return EXTERNAL;
    default:
      return UNKNOWN;
  }
}

/** A named type and a value of it. Only its type arguments are recorded as used. */
export function readType(node: SyntaxNode, scope: Scope): { type: Expr; value: Expr } {
  const type = typeName(node, scope);
  const typeArguments = node.child("type_arguments")?.children.map((argument) => typeOf(argument, scope));
  if (!typeArguments) return { type, value: instance(type) };
  const written = node.children[0]?.text ?? "";
  const name = written.slice(written.lastIndexOf(".") + 1);
  const [key, item] = typeArguments;
  if (item && MAPS.has(name)) {
    const contents = { "get()": item, "remove()": item, "computeIfAbsent()": item, "values()": collection(item) };
    return { type, value: containerValue(scope, type, contents) };
  }
  if (item && name === "Entry")
    return { type, value: containerValue(scope, type, { "getKey()": key, "getValue()": item }) };
  if (typeArguments.length > 0 && CALLBACKS.has(name)) {
    return { type, value: functionValue(scope, typeArguments, undefined) };
  }
  return { type, value: sequenceValue(name, typeArguments) ?? instance(type) };
}

function typeName(node: SyntaxNode, scope: Scope): Expr {
  if (node.children.length === 0) return scope.typeName(node.text, node.start);
  const [first, last] = [node.children[0] as SyntaxNode, node.children.at(-1) as SyntaxNode];
  if (node.type !== "scoped_type_identifier") return typeName(node.type === "generic_type" ? first : last, scope);
  const isPackage = first.type === "type_identifier" && /^[a-z]/.test(first.text);
  return member(isPackage ? namespace(first.text) : typeName(first, scope), last.text);
}

export function bindTypeParameters(node: SyntaxNode, scope: Scope): void {
  for (const parameter of node.field("type_parameters")?.children ?? []) {
    const bounds = parameter.child("type_bound")?.children ?? [];
    const name = parameter.child("type_identifier")?.text ?? "";
    bindTypeParameter(scope, name, () => bounds.map((bound) => typeOf(bound, scope)));
  }
}

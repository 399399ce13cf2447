import { wordSet } from "../../../../model/collections.js";
import { collection, EXTERNAL, type Expr, instance, member, namespace, UNKNOWN } from "../../expression.js";
import type { Scope } from "../../scope.js";
import type { SyntaxNode } from "../../syntax.js";
import { bindTypeParameter, builtIn, containerValue, sequenceValue } from "../managed/values.js";
import { functionValue } from "../unnamed-types.js";

/** A task is written as what awaiting it gives. */
const TRANSPARENT = wordSet("Task ValueTask Nullable");
const HOLDERS = wordSet("Lazy AsyncLocal ThreadLocal IOptions IOptionsSnapshot");

/** The name under which a type is looked up. `Result` and `Result<T>` are different types. */
export function genericName(name: string, typeParameterCount: number): string {
  return typeParameterCount === 0 ? name : `${name}\`${typeParameterCount}`;
}

/** Records the types that a type names as used, and returns a value of it. */
export function typeOf(node: SyntaxNode | undefined, scope: Scope): Expr {
  if (!node) return UNKNOWN;
  switch (node.type) {
    case "identifier":
    case "generic_name":
    case "qualified_name":
    case "alias_qualified_name": {
      if (node.text === "dynamic") return UNKNOWN;
      const { type, value } = readType(node, scope);
      scope.refer("uses", type, node);
      return value;
    }
    case "array_type":
      return collection(typeOf(node.field("type"), scope));
    case "nullable_type":
    case "ref_type":
    case "scoped_type":
    case "pointer_type":
      return typeOf(node.field("type"), scope);
    case "predefined_type":
      return node.text === "void" ? EXTERNAL : builtIn(node.text);
    default:
      for (const child of node.children) typeOf(child.field("type"), scope);
      return UNKNOWN;
  }
}

/** A named type and a value of it, looked up in `root` or else in the scope. Only its type arguments count as used. */
export function readType(node: SyntaxNode, scope: Scope, root?: Expr): { type: Expr; value: Expr } {
  const [qualifier, last] = [node.field("qualifier"), node.field("name")];
  if (last) return readType(last, scope, qualifier ? readType(qualifier, scope, root).type : namespace(""));
  const plain = (node.child("identifier") ?? node).text;
  const typeArguments = node.child("type_argument_list")?.children.map((argument) => typeOf(argument, scope)) ?? [];
  const name = genericName(plain, typeArguments.length);
  const type = root ? member(root, name) : scope.typeName(name, node.start);
  return { type, value: standardValue(plain, type, typeArguments, scope) ?? instance(type) };
}

function standardValue(name: string, type: Expr, typeArguments: Expr[], scope: Scope): Expr | undefined {
  if (typeArguments.length === 0) return undefined;
  if (TRANSPARENT.has(name)) return typeArguments[0];
  const [first, item] = typeArguments;
  if (item && /^(?:I|IReadOnly|Concurrent|Sorted|I?Immutable)?Dictionary$/.test(name))
    return containerValue(scope, type, { "this[]()": item, Values: collection(item) });
  if (item && name === "KeyValuePair") return containerValue(scope, type, { Key: first, Value: item });
  if (HOLDERS.has(name)) return containerValue(scope, type, { Value: first });
  if (name === "Func") return functionValue(scope, typeArguments.slice(0, -1), typeArguments.at(-1));
  if (name === "Action" || name === "Predicate") return functionValue(scope, typeArguments, EXTERNAL);
  return sequenceValue(name, typeArguments);
}

export function bindTypeParameters(node: SyntaxNode, scope: Scope): void {
  const clauses = node.childrenOf("type_parameter_constraints_clause");
  const constraints = new Map(clauses.map((clause) => [clause.children[0]?.text, clause.children.slice(1)]));
  for (const parameter of node.child("type_parameter_list")?.children ?? []) {
    const name = parameter.field("name")?.text ?? "";
    const bounds = constraints.get(name)?.flatMap((constraint) => constraint.field("type") ?? []) ?? [];
    bindTypeParameter(scope, name, () => bounds.map((bound) => typeOf(bound, scope)));
  }
}

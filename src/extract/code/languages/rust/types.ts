// Rust's type syntax, read as the values that it describes.

import { addTo, wordSet } from "../../../../model/collections.js";
import { collection, EXTERNAL, type Expr, instance, UNKNOWN } from "../../expression.js";
import type { Scope } from "../../scope.js";
import type { SyntaxNode } from "../../syntax.js";
import { allOf, functionValue, recordOf } from "../unnamed-types.js";
import { visit } from "./expressions.js";
import { fieldName, pathOf } from "./paths.js";

/** Types that stand for what they hold, through `Deref` or `.await`. */
export const POINTERS = wordSet(`Box Arc Rc Pin Cow Ref RefMut MutexGuard RwLockReadGuard RwLockWriteGuard ManuallyDrop
  LazyLock Lazy Future BoxFuture`);
/** Types that hold values of their first argument, and have methods of their own. */
export const CONTAINERS = wordSet(`Option Result Vec VecDeque HashSet BTreeSet BinaryHeap Iterator IntoIterator Mutex
  RwLock RefCell OnceLock OnceCell`);
const MAPS = wordSet("HashMap BTreeMap IndexMap");
const MARKERS = wordSet("Send Sync Sized Unpin Copy Clone Debug");

/** The last name of a path or type, without its arguments. */
export function plainName(node: SyntaxNode): string {
  const inner = node.field("name") ?? node.field("type") ?? node.field("trait");
  return inner ? plainName(inner) : node.text;
}

/** Records the types that a type names as used, and returns a value of it. */
export function typeOf(node: SyntaxNode | undefined, scope: Scope): Expr {
  if (!node) return UNKNOWN;
  switch (node.type) {
    case "primitive_type":
    case "unit_type":
      return EXTERNAL;
    case "type_identifier":
    case "scoped_type_identifier":
    case "identifier":
    case "scoped_identifier": {
      const type = pathOf(node, scope);
      scope.refer("uses", type, node);
      return instance(type);
    }
    case "generic_type": {
      const [first, second = UNKNOWN] = typeArguments(node, scope);
      const [name, named] = [plainName(node), typeOf(node.field("type"), scope)];
      if (first && POINTERS.has(name)) return first;
      if (first && CONTAINERS.has(name)) return collection(first);
      return MAPS.has(name) ? collection(second) : named;
    }
    case "reference_type":
    case "pointer_type":
    case "type_binding":
    case "higher_ranked_trait_bound":
      return typeOf(node.field("type"), scope);
    case "abstract_type":
    case "dynamic_type":
      return typeOf(node.field("trait"), scope);
    case "qualified_type":
      typeOf(node.field("type"), scope);
      return typeOf(node.field("alias"), scope);
    case "bounded_type":
    case "trait_bounds":
      return allOf(boundsOf(node, scope), scope);
    case "array_type": {
      const length = node.field("length");
      if (length) visit(length, scope);
      return collection(typeOf(node.field("element"), scope));
    }
    case "tuple_type":
      return tupleOf(
        node.children.map((child) => typeOf(child, scope)),
        scope,
      );
    case "function_type": {
      const parameters = node.field("parameters")?.children.map((child) => typeOf(child, scope));
      const returns = typeOf(node.field("return_type"), scope);
      return instance(functionValue(scope, parameters, returns));
    }
    case "lifetime":
    case "macro_invocation":
      return UNKNOWN;
    default:
      for (const child of node.children) if (child.role !== "pattern") typeOf(child, scope);
      return UNKNOWN;
  }
}

export function typeArguments(node: SyntaxNode, scope: Scope): Expr[] {
  const written = node.field("type_arguments")?.children ?? [];
  return written.filter((argument) => argument.type !== "lifetime").map((argument) => typeOf(argument, scope));
}

export function tupleOf(values: Expr[], scope: Scope): Expr {
  return recordOf(
    values.map((value, position) => [fieldName(String(position)), value]),
    scope,
  );
}

function boundsOf(node: SyntaxNode | undefined, scope: Scope): Expr[] {
  const bounds = node?.children.filter((bound) => bound.type !== "type_identifier" || !MARKERS.has(bound.text)) ?? [];
  return bounds.map((bound) => typeOf(bound, scope)).filter((value) => value !== UNKNOWN);
}

/** A value with several bounds has the members of each, as if it inherited from them. */
/** Binds each type parameter to a value of its bounds, those of the `where` clause included. */
export function bindTypeParameters(node: SyntaxNode, scope: Scope): void {
  const bounds = new Map<string, Expr[]>();
  for (const parameter of node.field("type_parameters")?.children ?? []) {
    const name = parameter.field("name");
    if (name) bounds.set(name.text, boundsOf(parameter.field("bounds"), scope));
    typeOf(parameter.field("default_type") ?? parameter.field("type"), scope);
  }
  for (const predicate of node.child("where_clause")?.children ?? []) {
    const left = predicate.field("left");
    const name = left?.text ?? "";
    // A method may narrow a parameter of its `impl`, which by convention has a short name.
    if (!bounds.has(name) && /^[A-Z]\d?$/.test(name) && scope.outer) bounds.set(name, [scope.outer.name(name, 0)]);
    if (!bounds.has(name)) typeOf(left, scope);
    for (const bound of boundsOf(predicate.field("bounds"), scope)) if (bounds.has(name)) addTo(bounds, name, bound);
  }
  for (const [name, values] of bounds) scope.bind(name, allOf(values, scope));
}

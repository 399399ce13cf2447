// The types and calls that Java, Kotlin and C# have in common, read as the values that they describe.
import { wordSet } from "../../../../model/collections.js";
import {
  collection,
  EXTERNAL,
  type Expr,
  instance,
  member,
  namespace,
  parameter,
  result,
  UNKNOWN,
} from "../../expression.js";
import { LAMBDA_TYPE } from "../../facts.js";
import type { Scope } from "../../scope.js";
import type { SyntaxNode } from "../../syntax.js";

/** An offset at which no local name is visible, for a call that can only mean a member. */
export const BEFORE_LOCALS = Number.NEGATIVE_INFINITY;

const SEQUENCES = wordSet(`List ArrayList LinkedList Set HashSet LinkedHashSet TreeSet SortedSet Collection Iterable
  Iterator Queue Deque ArrayDeque Stack Stream Optional ImmutableList ImmutableSet Array Sequence MutableList MutableSet
  MutableCollection IEnumerable IAsyncEnumerable IQueryable ICollection IList ISet IReadOnlyList IReadOnlyCollection
  ImmutableArray Span ReadOnlySpan Supplier Callable Future AtomicReference ThreadLocal WeakReference`);

/** A value of a type that the language itself provides. Its name tells overloads apart. */
export const builtIn = (name: string): Expr => instance(member(namespace(""), name));
export const LAMBDA = builtIn(LAMBDA_TYPE);
const [INT, LONG, FLOAT, DOUBLE] = [builtIn("int"), builtIn("long"), builtIn("float"), builtIn("double")];

export function numberValue(literal: string, isInteger: boolean): Expr {
  const suffix = literal.slice(-1);
  if (isInteger) return suffix === "L" || suffix === "l" ? LONG : INT;
  if (suffix === "M" || suffix === "m") return EXTERNAL;
  return suffix === "F" || suffix === "f" ? FLOAT : DOUBLE;
}

/** The value of a standard collection or holder of one type of item. */
export function sequenceValue(name: string, typeArguments: Expr[]): Expr | undefined {
  return typeArguments.length === 1 && SEQUENCES.has(name) ? collection(typeArguments[0] ?? UNKNOWN) : undefined;
}

/** A foreign generic type, such as a map, with the members that hand out its contents. Methods end in "()". */
export function containerValue(scope: Scope, type: Expr, contents: Record<string, Expr | undefined>): Expr {
  const draft = scope.declare({ name: "", kind: "interface", bases: [type] });
  const inside = scope.enter(draft);
  for (const [name, value] of Object.entries(contents)) {
    if (name.endsWith("()")) inside.declare({ name: name.slice(0, -2), kind: "method", returns: value });
    else inside.declare({ name, kind: "field", value });
  }
  return instance(draft.ref);
}

/** A type parameter has the members of its bounds. */
export function bindTypeParameter(scope: Scope, name: string, bounds: () => Expr[]): void {
  // A bound may name the parameter itself.
  scope.bind(name, UNKNOWN);
  const bases = bounds();
  if (bases.length > 0) scope.assign(name, instance(scope.declare({ name: "", kind: "interface", bases }).ref));
}

/** Records a call on the line of `at`, and returns its result. Each argument is read knowing what its position calls for. */
export function recordCall(
  scope: Scope,
  callee: Expr,
  at: SyntaxNode,
  argumentNodes: SyntaxNode[],
  readArgument: (node: SyntaxNode, scope: Scope, expected: Expr) => Expr,
): Expr {
  const values = argumentNodes.map((node, position) => readArgument(node, scope, parameter(callee, position)));
  scope.refer("calls", callee, at, values.length, { values });
  const name = at.end - at.start === "toString".length ? at.text : "";
  if (name === "toString") return builtIn("String");
  return name === "ToString" ? builtIn("string") : result(callee, values.length);
}

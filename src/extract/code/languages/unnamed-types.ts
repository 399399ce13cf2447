// Types that the code describes without naming them.
import { EXTERNAL, type Expr, instance, UNKNOWN } from "../expression.js";
import type { Scope } from "../scope.js";

/** A value without a named type, such as a tuple or a function's several results, that has the given members. */
export function recordOf(fields: [name: string, value: Expr][], scope: Scope, bases?: Expr[]): Expr {
  if (!bases && fields.every(([, value]) => value === EXTERNAL)) return EXTERNAL;
  if (!bases && fields.every(([, value]) => value === UNKNOWN)) return UNKNOWN;
  const inside = scope.enter(scope.declare({ name: "", kind: "struct", bases }));
  for (const [name, value] of fields) inside.declare({ name, kind: "field", value });
  return instance(inside.owner.ref);
}

/** A value that has the members of all these types. */
export function allOf(bases: Expr[], scope: Scope): Expr {
  return bases.length > 1 ? instance(scope.declare({ name: "", kind: "interface", bases }).ref) : (bases[0] ?? UNKNOWN);
}

export function functionValue(scope: Scope, parameters: Expr[] | undefined, returns: Expr | undefined): Expr {
  return scope.declare({ name: "", kind: "function", parameters, returns }).ref;
}

// Calls, and the lambdas that are passed to them.
import { wordSet } from "../../../../model/collections.js";
import { collection, type Expr, MARK, member, parameter, UNKNOWN } from "../../expression.js";
import type { Scope } from "../../scope.js";
import type { SyntaxNode } from "../../syntax.js";
import { BEFORE_LOCALS, builtIn, LAMBDA, recordCall } from "../managed/values.js";
import { visit } from "./expressions.js";
import { bindVariables } from "./functions.js";
import { nameText, THIS, typeIn, withMembersOf, withReceiver } from "./types.js";

const PASSES_AS_IT = wordSet("let also use takeIf takeUnless");
const PASSES_AS_THIS = wordSet("apply run");
const GIVES_SUBJECT = wordSet("apply also takeIf takeUnless");
const MAKES_SEQUENCE =
  /^(?:(?:list|set|array|sequence|mutableList|mutableSet|arrayList|hashSet)Of|empty(?:List|Set|Array))$/;

export function visitCall(node: SyntaxNode, scope: Scope): Expr {
  const [outer, suffix] = node.children;
  if (!outer || !suffix) return UNKNOWN;
  // The grammar may read `f(x) { }` as a call of what `f(x)` returns.
  const isSplit = outer.type === "call_expression" && !suffix.child("value_arguments");
  const [target = outer, ...suffixes] = isSplit ? [...outer.children, suffix] : node.children;
  const parts = suffixes.flatMap((part) => part.children);
  const typeArguments = parts
    .filter((part) => part.type === "type_arguments")
    .flatMap((list) => list.children.map((item) => typeIn(item, scope) ?? UNKNOWN));
  const given = parts.flatMap((part) =>
    part.type === "value_arguments" ? part.children : (part.child("lambda_literal") ?? []),
  );
  const nameNode = target.type === "simple_identifier" ? target : target.child("navigation_suffix")?.children[0];
  const name = nameText(nameNode);
  const object = target.type === "navigation_expression" ? target.children[0] : undefined;
  const owner = object && visit(object, scope);
  const lambda = given.at(-1)?.type === "lambda_literal" ? given.at(-1) : undefined;

  if (lambda && given.length === 1 && (PASSES_AS_IT.has(name) || PASSES_AS_THIS.has(name))) {
    const subject = owner ?? scope.name(THIS, node.start);
    const inside = PASSES_AS_THIS.has(name) && owner ? withReceiver(scope, subject) : scope.block();
    const last = visitLambdaBody(lambda, inside, PASSES_AS_IT.has(name) ? () => subject : undefined);
    return GIVES_SUBJECT.has(name) ? subject : last;
  }
  if (lambda && !owner && name === "with" && given[0] && given.length === 2) {
    return visitLambdaBody(lambda, withReceiver(scope, visit(given[0], scope)), undefined);
  }
  if (lambda && !owner && name === "lazy" && given.length === 1)
    return visitLambdaBody(lambda, scope.block(), undefined);

  const callee = owner
    ? member(owner, name)
    : nameNode === target
      ? calledName(name, target, scope)
      : visit(target, scope);
  const returned = recordCall(scope, callee, nameNode ?? target, given, visit);
  return !owner && MAKES_SEQUENCE.test(name) ? collection(typeArguments[0] ?? UNKNOWN) : returned;
}

/** A variable of a plain type does not hide a function of its name. */
function calledName(name: string, node: SyntaxNode, scope: Scope): Expr {
  const local = scope.name(name, node.start);
  const bound = "lookUp" in local ? local.lookUp() : local;
  const isPlain = "step" in bound && bound.step === MARK.instance && "lookUp" in bound.base;
  return isPlain ? scope.name(name, BEFORE_LOCALS) : local;
}

/** `expected` is the function type that the lambda's place calls for. It may have a receiver. */
export function visitLambda(node: SyntaxNode, scope: Scope, expected: Expr | undefined): Expr {
  const isBuilder = node.parent?.parent?.parent?.children[0]?.text === "buildString";
  if (isBuilder) visitLambdaBody(node, withReceiver(scope, builtIn("StringBuilder")), undefined);
  else if (!expected) visitLambdaBody(node, scope.block(), () => UNKNOWN);
  else visitLambdaBody(node, withMembersOf(scope, member(expected, THIS)), (position) => parameter(expected, position));
  return LAMBDA;
}

/** Returns the value of the last statement. */
function visitLambdaBody(node: SyntaxNode, inside: Scope, parameterAt: ((position: number) => Expr) | undefined): Expr {
  const list = node.child("lambda_parameters")?.children;
  if (!list && parameterAt) inside.bind("it", parameterAt(0));
  for (const [position, item] of (list ?? []).entries()) {
    // A collection's `forEachIndexed` and its like pass the item second.
    const passed = list?.length === 1 ? parameterAt?.(position) : undefined;
    bindVariables(item, typeIn(item, inside) ?? passed ?? UNKNOWN, inside, item.end);
  }
  const body = node.child("statements");
  return body ? visit(body, inside) : UNKNOWN;
}

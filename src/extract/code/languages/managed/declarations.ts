// The parts of a declaration that Java, Kotlin and C# have in common.
import { distinct } from "../../../../model/collections.js";
import { collection, EXTERNAL, type Expr, instance, members, namespace } from "../../expression.js";
import { CALL_SIGNATURE } from "../../facts.js";
import type { Draft, Scope } from "../../scope.js";
import type { SyntaxNode } from "../../syntax.js";

export interface Parameter {
  /** What an argument in this position is: for a variadic parameter, one of its items. */
  value: Expr;
  isOptional?: boolean;
  isVariadic?: boolean;
}

const TEST_MARK =
  /(?:^|\.)(?:\w*Test|TestFactory|TestTemplate|TestCase|TestCaseSource|\w*TestMethod|\w*Fact|\w*Theory)$/;

export function setParameters(draft: Draft, parameters: Parameter[]): void {
  draft.parameters = parameters.map(({ value }) => value);
  const required = parameters.filter(({ isOptional, isVariadic }) => !isOptional && !isVariadic).length;
  draft.arity = [required, parameters.some(({ isVariadic }) => isVariadic) ? -1 : parameters.length];
}

/** Whether an annotation or attribute marks a test in JUnit, TestNG, kotlin.test, xUnit, NUnit or MSTest. */
export function isTestMark(name: string | undefined): boolean {
  return name !== undefined && TEST_MARK.test(name);
}

/** Where a signature starts: after the annotations that lead its declaration. */
export function afterAnnotations(node: SyntaxNode, parts: SyntaxNode[] | undefined): number | undefined {
  let end: number | undefined;
  for (const part of parts ?? []) {
    if (!part.type.endsWith("annotation") && part.type !== "attribute_list") break;
    end = part.end;
  }
  return end && end + Math.max(0, node.text.slice(end - node.start).search(/\S/));
}

/** Lets a lambda stand for an interface, by making the interface's one abstract method its call signature. */
export function declareFunctional(inside: Scope, methodName: string | undefined): void {
  const method = methodName === undefined ? undefined : inside.declared(methodName);
  if (method) inside.alias(CALL_SIGNATURE, method.ref);
}

/** What the compiler adds to a Java or Kotlin enum. */
export function completeEnum(inside: Scope): void {
  const { owner } = inside;
  const constant = instance(owner.ref);
  owner.bases = [...(owner.bases ?? []), EXTERNAL];
  inside.declare({ name: "valueOf", kind: "method", returns: constant, arity: [1, 1] });
  inside.declare({ name: "values", kind: "method", returns: collection(constant), arity: [0, 0] });
}

/** Puts a Java or Kotlin file in its package, and lets its code spell out names from the usual roots. */
export function enterPackage(file: Scope, name: string): void {
  file.owner.namespace = name;
  for (const root of distinct(["com", "org", name.split(".")[0] || "com"])) file.alias(root, namespace(root), "inside");
}

/** A Java or Kotlin import. Without a name it is a wildcard. */
export function importPath(file: Scope, path: string[], name: string | undefined, node: SyntaxNode): void {
  const target = members(namespace(""), path);
  if (name === undefined) file.open(target, "inside");
  else file.alias(name, target, "inside");
  file.refer("references", target, node);
}

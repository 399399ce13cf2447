// PHP settles what a class name means from the file alone, so names become full ones here.
import { type Expr, member, namespace, UNKNOWN } from "../../expression.js";
import type { Draft, Scope } from "../../scope.js";
import type { SyntaxNode } from "../../syntax.js";

export interface Context {
  source: string;
  scope: Scope;
  /** The current namespace's segments. */
  prefix: string[];
  /** What `use` has made each name stand for. Classes and namespaces go by their lower-cased name. */
  imports: { types: Map<string, string[]>; values: Map<string, string[]> };
  /** What each variable holds at the point that reading has reached. */
  variables: Map<string, Expr>;
  type?: TypeContext;
}

export interface TypeContext {
  draft: Draft;
  parent: Expr;
  /** What methods store in properties, for those that declare no type. */
  assigned: Map<string, Expr>;
}

export function isName(node: SyntaxNode): boolean {
  return /^(?:name|qualified_name|relative_name|relative_scope)$/.test(node.type);
}

export function segmentsOf(name: string): string[] {
  return name.split("\\").filter((segment) => segment !== "");
}

export function qualified(name: string, context: Context): string {
  return [...context.prefix, name].join("\\");
}

export function typeNamed(name: string, context: Context): Expr {
  if (/^(?:self|static)$/i.test(name)) return context.type?.draft.ref ?? UNKNOWN;
  if (/^parent$/i.test(name)) return context.type?.parent ?? UNKNOWN;
  return namespace(fullName(name, context).join("."));
}

/** A function or constant. A plain name falls back to the global namespace. */
export function valueNamed(node: SyntaxNode, context: Context): Expr {
  const full = node.type === "name" ? context.imports.values.get(node.text) : fullName(node.text, context);
  return full ? valueAt(full) : context.scope.name(node.text, node.start);
}

export function valueAt(full: string[]): Expr {
  return member(namespace(full.slice(0, -1).join(".")), full.at(-1) ?? "");
}

function fullName(name: string, { prefix, imports }: Context): string[] {
  const [head = "", ...rest] = segmentsOf(name);
  if (name.startsWith("\\")) return [head, ...rest];
  const start = head === "namespace" ? prefix : (imports.types.get(head.toLowerCase()) ?? [...prefix, head]);
  return [...start, ...rest];
}

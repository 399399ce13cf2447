// PHP settles what a class name means from the file alone, so names become full ones here.
import { type Expr, member, namespace, UNKNOWN } from "../../expression.js";
import type { Draft, Scope } from "../../scope.js";
import type { SyntaxNode } from "../../syntax.js";

export interface Context {
  source: string;
  scope: Scope;
  /** The current namespace as it is written, with a backslash after each segment. */
  prefix: string;
  /** What `use` has made each name stand for, in dotted form. Classes and namespaces go by their lower-cased name. */
  imports: { types: Map<string, string>; values: Map<string, string> };
  /** The class names met since the last `use`, as they are written. */
  classes: Map<string, Expr>;
  /** What each variable holds at the point that reading has reached. */
  variables: Map<string, Expr>;
  type: TypeContext | undefined;
}

export interface TypeContext {
  draft: Draft;
  /** `$this`. */
  self: Expr;
  parent: Expr;
  /** What methods store in properties, for those that declare no type. */
  assigned: Map<string, Expr>;
}

export function isName({ type }: SyntaxNode): boolean {
  return type === "name" || type === "qualified_name" || type === "relative_name" || type === "relative_scope";
}

/** The context inside a declaration. Every key is spelt out so that all contexts share one shape. */
export function within(outer: Context, scope: Scope, variables = outer.variables, type = outer.type): Context {
  const { source, prefix, imports, classes } = outer;
  return { source, scope, prefix, imports, classes, variables, type };
}

/** `\A\B` as `A.B`. */
export function dotted(name: string): string {
  if (!name.includes("\\")) return name;
  const path = name.replace(/\\+/g, ".");
  return path.slice(path.startsWith(".") ? 1 : 0, path.endsWith(".") ? -1 : path.length);
}

export function typeNamed(name: string, context: Context): Expr {
  let type = context.classes.get(name);
  if (type) return type;
  if (/^(?:self|static)$/i.test(name)) return context.type?.draft.ref ?? UNKNOWN;
  if (/^parent$/i.test(name)) return context.type?.parent ?? UNKNOWN;
  type = namespace(fullName(name, context));
  context.classes.set(name, type);
  return type;
}

/** A function or constant. A plain name falls back to the global namespace. */
export function valueNamed(node: SyntaxNode, context: Context): Expr {
  const { text } = node;
  const full = node.type === "name" ? context.imports.values.get(text) : fullName(text, context);
  return full === undefined ? context.scope.name(text, node.start) : valueAt(full);
}

export function valueAt(full: string): Expr {
  const dot = full.lastIndexOf(".");
  return member(namespace(full.slice(0, Math.max(0, dot))), full.slice(dot + 1));
}

function fullName(name: string, { prefix, imports }: Context): string {
  const slash = name.indexOf("\\");
  if (slash === 0) return dotted(name);
  const head = slash < 0 ? name : name.slice(0, slash);
  const rest = name.slice(head.length);
  if (head === "namespace") return dotted(prefix + rest);
  return dotted((imports.types.get(head.toLowerCase()) ?? prefix + head) + rest);
}

// Paths and `use`. Rust keeps modules, fields and macros apart from other names, so each is spelt its own way here:
// `serve::` is the module, `serve` the function, `.serve` a field and `serve!` a macro.
import { type Expr, imported, isBound, member } from "../../expression.js";
import { isModule, WILDCARD } from "../../facts.js";
import type { Scope } from "../../scope.js";
import type { SyntaxNode } from "../../syntax.js";
import { typeArguments, typeOf } from "./types.js";

export const MODULE_SUFFIX = "::";

export const isCapitalised = (name: string): boolean => /^_*\p{Lu}/u.test(name);
export const fieldName = (name: string): string => `.${name}`;
/** A name as it is spelt before `::`. */
export const prefixName = (name: string): string => (isCapitalised(name) ? name : name + MODULE_SUFFIX);

/** The module scopes around a scope, nearest first, ending with the file. */
export function modulesAround(scope: Scope): Scope[] {
  const modules: Scope[] = [];
  for (let outer: Scope | undefined = scope; outer; outer = outer.outer) {
    if (!outer.isLocal && isModule(outer.owner)) modules.push(outer);
  }
  return modules;
}

/** What a path names. The types on the way are recorded as used; its end is left to the caller. */
export function pathOf(node: SyntaxNode, scope: Scope): Expr {
  let head = node;
  const names: string[] = [];
  for (;;) {
    typeArguments(head, scope);
    const name = head.field("name");
    if (name) names.unshift(name.text);
    const before = head.field("path") ?? head.field("type");
    if (!before) break;
    head = before;
  }
  if (head.type === "bracketed_type") return names.reduce(member, typeOf(head.children[0], scope));
  const start = head.field("name") ? "" : head.text;
  return resolvePath([start, ...names], node, scope);
}

/** Like `pathOf`, for a path given as names. A leading `::` is an empty first name. */
export function resolvePath(names: string[], node: SyntaxNode, scope: Scope): Expr {
  const last = names.at(-1) ?? "";
  if (names.length === 1) return scope.name(last, node.start);
  // Several `impl` blocks of a type may each have an associated type of one name.
  const associated = names[0] === "Self" ? scope.name(names.join("::"), node.start) : undefined;
  if (associated && isBound(associated)) return associated;
  const prefix = resolvePrefix(names.slice(0, -1), node, scope);
  if (isCapitalised(names.at(-2) ?? "")) scope.refer("uses", prefix, node);
  return member(prefix, last);
}

/** A path that names a module or a type. */
function resolvePrefix(names: string[], node: SyntaxNode, scope: Scope): Expr {
  const [head = "", ...rest] = names;
  const within = (base: Expr, path: string[]): Expr => path.map(prefixName).reduce(member, base);
  if (head === "") return within(imported("extern"), rest);
  if (head === "crate" || head === "$crate") return within(imported("crate"), rest);
  if (head !== "self" && head !== "super") return within(scope.name(prefixName(head), node.start), rest);
  const levels = names.filter((name) => name === "super").length;
  const modules = modulesAround(scope);
  const module = modules[levels]?.owner.ref ?? imported(`super ${levels - modules.length + 1}`);
  return within(module, names.slice(levels + (head === "self" ? 1 : 0)));
}

/** The macro that a path names: the one in scope or imported, or else its package's. */
export function macroOf(names: string[], node: SyntaxNode, scope: Scope): Expr {
  const name = names.at(-1) ?? "";
  if (names.length > 1) return member(imported(`macros ${names.find(Boolean)}`), name);
  const inScope = scope.name(`${name}!`, node.start);
  return { name, lookUp: () => (isBound(inScope) ? inScope : member(imported("macros"), name)) };
}

/** Gives a module, import or lower-case type a name that a glob takes only if `isPublic`. */
export function declareAlias(name: string, value: Expr, scope: Scope, isPublic: boolean): void {
  if (scope.isLocal) scope.bind(name, value);
  else scope.declare({ name, kind: "alias", value, unlisted: !isPublic });
}

export function visitUse(node: SyntaxNode, prefix: string[], scope: Scope, isPublic: boolean): void {
  const namesOf = (path: SyntaxNode | undefined): string[] => [
    ...prefix,
    ...(path?.text.split("::").map((name) => name.trim()) ?? []),
  ];
  if (node.type === "use_list" || node.type === "scoped_use_list") {
    const names = namesOf(node.field("path"));
    for (const item of (node.field("list") ?? node).children) visitUse(item, names, scope, isPublic);
  } else if (node.type === "use_wildcard") visitGlob(namesOf(node.children[0]), node, scope);
  else {
    const isRenamed = node.type === "use_as_clause";
    visitImport(namesOf(isRenamed ? node.field("path") : node), node, scope, isPublic);
  }
}

function visitGlob(names: string[], node: SyntaxNode, scope: Scope): void {
  const source = resolvePrefix(names, node, scope);
  const [module = scope] = modulesAround(scope);
  scope.refer("references", source, node);
  // A module sees the private names of those around it. Held in a constant, the source hides none from the glob.
  const isAncestor = names.every((name) => name === "super" || name === "crate");
  const value = isAncestor ? module.declare({ name: "", kind: "const", value: source }).ref : source;
  module.declare({ name: WILDCARD, kind: "alias", value });
}

function visitImport(written: string[], node: SyntaxNode, scope: Scope, isPublic: boolean): void {
  const isSelf = written.length > 1 && written.at(-1) === "self";
  const names = isSelf ? written.slice(0, -1) : written;
  const name = names.at(-1) ?? "";
  const alias = node.field("alias")?.text ?? name;
  const add = (spelling: string, target: Expr): void => {
    scope.refer("references", target, node);
    declareAlias(spelling, target, scope, isPublic);
  };
  if (isCapitalised(name)) {
    const target = resolvePrefix(names, node, scope);
    add(alias, target);
    if (prefixName(alias) !== alias) add(prefixName(alias), target);
    return;
  }
  // `use anyhow::anyhow` must not hide the crate that it starts from.
  if (alias !== names[0]) add(prefixName(alias), resolvePrefix(names, node, scope));
  else if (names.length === 1) add(prefixName(alias), resolvePrefix(["", name], node, scope));
  if (isSelf || names.length === 1) return;
  add(alias, member(resolvePrefix(names.slice(0, -1), node, scope), name));
  scope.bind(`${alias}!`, macroOf(names, node, scope));
}

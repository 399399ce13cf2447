// Plain and qualified names, and the scopes that a qualifier opens.
import { cached } from "../../../../model/collections.js";
import { EXTERNAL, type Expr, member, namespace, UNKNOWN } from "../../expression.js";
import type { Scope } from "../../scope.js";
import type { SyntaxNode } from "../../syntax.js";
import { type Context, within } from "./context.js";
import { templateArguments } from "./types.js";

/** `a::B<T>::c` as `a`, `B<T>` and `c`. */
export function partsOf(node: SyntaxNode): SyntaxNode[] {
  if (node.type === "nested_namespace_specifier" || node.type === "dependent_name")
    return node.children.flatMap(partsOf);
  if (node.type !== "qualified_identifier") return [node];
  return node.children.filter((child) => child.role !== "").flatMap(partsOf);
}

/** The last part of a name, without template arguments. */
export function plainName(node: SyntaxNode | undefined): string {
  const last = node && partsOf(node).at(-1);
  if (!last) return "";
  if (last.type === "operator_cast") return `operator ${last.field("type")?.text ?? ""}`;
  const { text } = last.type.startsWith("template_") ? (last.field("name") ?? last) : last;
  return last.type === "operator_name" ? text.replace(/\s+(?=\W)/g, "") : text;
}

/** What a name leads to. Its qualifiers and template arguments are recorded as used; the name itself is not. */
export function lookUp(node: SyntaxNode, context: Context, parts = partsOf(node)): Expr {
  const { scope } = context;
  let value = node.type === "qualified_identifier" && !node.field("scope") ? namespace("") : undefined;
  for (const part of parts) {
    const name = plainName(part);
    templateArguments(part, context);
    if (value) scope.refer("uses", value, part);
    if (part.type === "decltype") value = UNKNOWN;
    else if (value) value = member(value, name);
    else value = name === "std" ? EXTERNAL : scope.name(name, part.start);
  }
  return value ?? UNKNOWN;
}

export function enterNamespace(name: string, { file, scope }: Context): Scope {
  return cached(file.blocks, `${scope.owner.index} namespace ${name}`, () => {
    const outer = scope.owner.namespace;
    return scope.enter(
      scope.declare({ name, kind: "mod", qualname: "", namespace: outer ? `${outer}.${name}` : name }),
    );
  });
}

/** Where the declaration of a name belongs: for `A::f`, in a block that adds to `A`. */
export function homeOf(name: SyntaxNode | undefined, context: Context): Context {
  const qualifiers = name ? partsOf(name).slice(0, -1) : [];
  if (!name || qualifiers.length === 0) return context;
  const { file, scope, template } = context;
  const names = qualifiers.map(plainName);
  const block = cached(file.blocks, `${scope.owner.index} ${names.join(" ")}`, () => {
    const prefixes: Expr[] = [];
    for (const part of names) {
      const outer = prefixes.at(-1);
      prefixes.push(outer ? member(outer, part) : scope.name(part, name.start));
    }
    const extension = { of: prefixes.at(-1) ?? UNKNOWN, name: names.at(-1) ?? "" };
    const inside = scope.enter(scope.declare({ name: "", kind: "impl", qualname: names.join("."), extension }));
    // Any qualifier may be a namespace, and the body sees the members of each.
    for (const prefix of prefixes) inside.open(prefix, "inside");
    return inside;
  });
  return { ...within(context, block), template };
}

// Calls that Ruby programs use as declarations.
import { imported, instance, member } from "../../expression.js";
import type { SyntaxNode } from "../../syntax.js";
import { constantOf, isConstant, lexicalView } from "./constants.js";
import { type Context, Variables } from "./context.js";
import { declareMethod, visitBody, visitMethodBody } from "./definitions.js";
import { visit } from "./expressions.js";
import { instanceVariable } from "./variables.js";

/** Calls whose symbols name methods of the instance. */
const NAMES_METHODS = /^(?:(?:before|after|around)_\w+|validate|helper_method)$/;

/** The text of a symbol, or of a string without interpolation. */
export function literalOf(node: SyntaxNode | undefined): string | undefined {
  if (node?.type === "simple_symbol") return node.text.slice(1);
  return node?.type === "string" && node.children.length === 1 ? node.child("string_content")?.text : undefined;
}

/** Returns whether the call was one of them, and so has been read. */
export function visitMacro(name: string, node: SyntaxNode, context: Context): boolean {
  const list = node.field("arguments")?.children ?? [];
  if (/^(?:require|require_relative|load|autoload)$/.test(name)) return visitRequire(name, list.at(-1), context);
  const { holder, scope } = context;
  if (!holder || scope.isLocal) return false;
  const first = literalOf(list[0]);
  switch (name) {
    case "include":
    case "prepend":
    case "extend":
      visitMixins(name, list, context);
      return true;
    case "attr":
    case "attr_reader":
    case "attr_writer":
    case "attr_accessor":
      declareAccessors(name, list, node, context);
      return true;
    case "private":
    case "protected":
    case "public":
    case "private_class_method":
    case "module_function":
      visitVisibility(name.startsWith("private"), list, context);
      return true;
    case "alias_method":
      declareAlias(first, literalOf(list[1]), node, context);
      return true;
    case "define_method": {
      const block = node.field("block");
      if (!first || !block) return false;
      const draft = declareMethod(first, context, { node });
      visitMethodBody(draft, block, { ...context, variables: new Variables(context.variables) });
      return true;
    }
    case "sig": {
      const after = node.parent?.text.slice(node.end - node.parent.start) ?? "";
      context.signatures.set(node.end + after.search(/\S/), node);
      return false;
    }
    case "included":
    case "class_methods":
      visitBody(node.field("block"), { ...context, section: { isStatic: name !== "included", isPrivate: false } });
      return true;
    default:
      for (const item of NAMES_METHODS.test(name) ? list : []) {
        if (item.type === "simple_symbol")
          scope.refer("uses", member(instance(holder.owner.ref), item.text.slice(1)), item);
      }
      return false;
  }
}

function visitRequire(name: string, argument: SyntaxNode | undefined, { scope }: Context): boolean {
  if (!argument) return false;
  const [, beside, base] = /^File\.expand_path\(['"]([^'"#]+)['"], *__(dir|FILE)__\)$/.exec(argument.text) ?? [];
  const path = beside
    ? `./${base === "FILE" ? beside.replace("../", "") : beside}`
    : argument.type === "string" && literalOf(argument);
  if (!path) return false;
  scope.refer("references", imported(name === "require_relative" ? `./${path}` : path), argument);
  return true;
}

function visitMixins(name: string, list: SyntaxNode[], context: Context): void {
  const { scope } = context;
  const view = lexicalView(scope);
  const mixins = list.filter(isConstant).map((node) => ({ node, base: constantOf(node, view) }));
  for (const { node, base } of mixins) scope.refer("extends", base, node);
  const [added, earlier] = [mixins.map(({ base }) => base), scope.owner.bases ?? []];
  // The latest mixin is searched first. What `extend` adds must hide nothing from instances.
  scope.owner.bases = name === "extend" ? [...earlier, ...added] : [...added, ...earlier];
  for (const node of list.filter((item) => item.type === "call")) visit(node, context);
}

function visitVisibility(isPrivate: boolean, list: SyntaxNode[], context: Context): void {
  if (list.length === 0) context.section.isPrivate = isPrivate;
  for (const item of list) {
    visit(item, { ...context, section: { ...context.section, isPrivate } });
    const named = context.scope.declared(literalOf(item) ?? item.field("name")?.text ?? "");
    if (named) named.exported = !isPrivate;
  }
}

/** A reader and its writer share one page. */
export function declareAccessors(
  macro: string,
  list: SyntaxNode[],
  call: SyntaxNode | undefined,
  context: Context,
): void {
  const { ref } = context.scope.owner;
  for (const item of list) {
    const name = literalOf(item);
    if (!name) continue;
    const returns = member(instance(ref), instanceVariable(`@${name}`, context.section.isStatic));
    const draft = declareMethod(macro === "attr_writer" ? `${name}=` : name, context, { node: call ?? item, returns });
    if (macro === "attr_accessor") context.scope.alias(`${name}=`, draft.ref);
  }
}

/** An alias is a method of its own that calls the original, so that callers of either show up. */
export function declareAlias(
  name: string | undefined,
  original: string | undefined,
  node: SyntaxNode,
  context: Context,
): void {
  const { holder, scope, section } = context;
  if (!name || !original || !holder) return;
  const earlier = scope.declared(original);
  const draft = declareMethod(name, context, { node, returns: earlier?.returns });
  const self = section.isStatic ? holder.owner.ref : instance(holder.owner.ref);
  scope.as(draft).refer("calls", earlier?.ref ?? member(self, original), node);
}

// Types and declarators, read as the values that they describe. A pointer, smart or raw, is a collection of one:
// `p->f()` is a member of its element, and `p.reset()` is not the project's.
import { wordSet } from "../../../../model/collections.js";
import { collection, EXTERNAL, type Expr, instance, UNKNOWN } from "../../expression.js";
import { isModule, isType } from "../../facts.js";
import type { Scope } from "../../scope.js";
import type { SyntaxNode } from "../../syntax.js";
import type { Context } from "./context.js";
import { visit } from "./expressions.js";
import { lookUp, partsOf, plainName } from "./names.js";
import { visitRecord } from "./records.js";

const HOLDERS = wordSet(`unique_ptr shared_ptr weak_ptr optional vector array deque list forward_list set multiset
  unordered_set queue stack priority_queue span initializer_list`);
const MAPS = wordSet("map unordered_map");

export const pointerTo = (value: Expr): Expr => (value === EXTERNAL ? value : collection(value));

/** Records the types that are named as used, declares those that are defined, and returns a value of the type. */
export function typeOf(node: SyntaxNode | undefined, context: Context): Expr {
  if (!node) return UNKNOWN;
  switch (node.type) {
    case "placeholder_type_specifier":
      return UNKNOWN;
    case "primitive_type":
    case "sized_type_specifier":
      return EXTERNAL;
    case "type_descriptor":
      return readDeclarator(node.field("declarator"), typeOf(node.field("type"), context), context);
    case "dependent_type":
      return typeOf(node.children[0], context);
    case "class_specifier":
    case "struct_specifier":
    case "union_specifier":
    case "enum_specifier":
      return node.field("body") ? instance(visitRecord(node, context).ref) : taggedType(node.field("name"), context);
    case "type_identifier":
    case "template_type":
    case "qualified_identifier":
      return namedType(node, context);
    default:
      visit(node, context);
      return UNKNOWN;
  }
}

export function templateArguments(node: SyntaxNode, context: Context): Expr[] {
  const list = node.type.startsWith("template_") ? node.field("arguments") : undefined;
  return list?.children.map((argument) => typeOf(argument, context)) ?? [];
}

function namedType(node: SyntaxNode, context: Context): Expr {
  const parts = partsOf(node);
  const name = plainName(node);
  const last = parts.at(-1);
  const isStandard = parts.length === 1 || parts[0]?.text === "std";
  if (last?.type === "template_type" && isStandard && (HOLDERS.has(name) || MAPS.has(name))) {
    if (parts.length === 1) context.scope.refer("uses", context.scope.name(name, node.start), node);
    return collection(templateArguments(last, context)[MAPS.has(name) ? 1 : 0] ?? UNKNOWN);
  }
  const type = lookUp(node, context);
  context.scope.refer("uses", type, node);
  return instance(type);
}

/** Variables and fields do not hide a tag, as in `struct list *list`. */
function taggedType(name: SyntaxNode | undefined, context: Context): Expr {
  if (name?.type !== "type_identifier") return typeOf(name, context);
  let type: Expr | undefined;
  for (let scope: Scope | undefined = context.scope; scope && !type; scope = scope.outer) {
    const declared = scope.declared(name.text);
    if (!scope.isLocal && isModule(scope.owner)) type = scope.name(name.text, name.start);
    else if (declared && isType(declared)) type = declared.ref;
  }
  context.scope.refer("uses", type ?? UNKNOWN, name);
  return instance(type ?? UNKNOWN);
}

interface Declarator {
  name: SyntaxNode | undefined;
  /** Set if the name is that of a function, and not of a pointer to one. */
  signature: SyntaxNode | undefined;
}

/** The declarators from the outermost in, and the name within them all. */
function layersOf(outermost: SyntaxNode | undefined): { layers: SyntaxNode[]; name: SyntaxNode | undefined } {
  const layers: SyntaxNode[] = [];
  let node = outermost;
  while (node?.type.endsWith("_declarator") && node.type !== "structured_binding_declarator") {
    if (!/parenthesized|attributed|init|variadic/.test(node.type)) layers.push(node);
    node =
      node.field("declarator") ??
      node.children.find((child) => child.role === "" && /declarator|identifier|_name$/.test(child.type));
  }
  return { layers, name: node };
}

export function shapeOf(declarator: SyntaxNode | undefined): Declarator {
  const { layers, name } = layersOf(declarator);
  const last = name && partsOf(name).at(-1);
  const innermost = last?.type === "operator_cast" ? layersOf(last.field("declarator")).layers.at(-1) : layers.at(-1);
  return { name, signature: innermost?.type.endsWith("function_declarator") ? innermost : undefined };
}

/** What a declarator makes of its base type. For a function, whose `signature` is passed, that is what it returns. */
export function readDeclarator(
  declarator: SyntaxNode | undefined,
  base: Expr,
  context: Context,
  signature?: SyntaxNode,
): Expr {
  let value = base;
  for (const layer of layersOf(declarator).layers) {
    if (layer === signature) break;
    const size = layer.field("size");
    if (size) visit(size, context);
    if (/pointer|array/.test(layer.type)) value = pointerTo(value);
    if (!layer.type.endsWith("function_declarator")) continue;
    for (const parameter of layer.field("parameters")?.children ?? []) typeOf(parameter.field("type"), context);
    value = UNKNOWN;
  }
  return value;
}

/** Hides whatever else has the name of a template parameter. */
export function bindTemplateParameters(template: SyntaxNode | undefined, scope: Scope): void {
  for (let node = template; node; node = node.child("template_declaration")) {
    for (const parameter of node.field("parameters")?.children ?? []) {
      const name = shapeOf(parameter.field("declarator")).name ?? parameter.child("type_identifier");
      if (name) scope.bind(name.text, UNKNOWN);
    }
  }
}

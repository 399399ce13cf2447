// Statements and expressions.
import { EXTERNAL, type Expr, element, instance, isBound, member, result, UNKNOWN } from "../../expression.js";
import type { Scope } from "../../scope.js";
import type { SyntaxNode } from "../../syntax.js";
import { visitDeclaration, visitFunction } from "./definitions.js";
import { RANGE_KEY, typeArguments, typeName, typeOf } from "./types.js";

/** Built-in and standard functions whose result has the type of their first argument. */
const LIKE_FIRST_ARGUMENT = [
  "make",
  "new",
  "append",
  "slices.Clone",
  "maps.Clone",
  "sync.OnceValue",
  "sync.OnceValues",
];

/** Records the references of a statement or expression, and returns its value. */
export function visit(node: SyntaxNode, scope: Scope): Expr {
  switch (node.type) {
    case "identifier":
    case "selector_expression": {
      const value = reach(node, scope);
      scope.refer("uses", value, node.field("field") ?? node);
      return value;
    }
    case "call_expression":
      return visitCall(node, scope);
    case "block":
    case "if_statement":
    case "for_statement":
    case "expression_switch_statement":
    case "expression_case":
    case "communication_case":
    case "default_case":
      visitAll(node, scope.block());
      return UNKNOWN;
    case "type_conversion_expression":
      return visitConversion(node, scope);
    case "interpreted_string_literal":
    case "raw_string_literal":
    case "int_literal":
    case "float_literal":
      return EXTERNAL;
    case "composite_literal":
      return visitLiteral(node.field("body"), typeOf(node.field("type"), scope), node.field("type"), scope);
    case "func_literal": {
      const draft = scope.declare({ name: "", kind: "function" });
      visitFunction(node, scope.block(), draft);
      return instance(draft.ref);
    }
    case "unary_expression":
      return node.has("<-") ? element(visitAll(node, scope)) : visitAll(node, scope);
    case "parenthesized_expression":
    case "slice_expression":
    case "variadic_argument":
      return visitAll(node, scope);
    case "index_expression":
      return element(visitAll(node, scope));
    case "type_assertion_expression":
      visitField(node, "operand", scope);
      return typeOf(node.field("type"), scope);
    case "short_var_declaration":
    case "receive_statement":
    case "range_clause":
      visitDefinition(node, scope);
      return UNKNOWN;
    case "type_switch_statement":
      visitTypeSwitch(node, scope.block());
      return UNKNOWN;
    case "type_declaration":
    case "var_declaration":
    case "const_declaration":
      visitDeclaration(node, scope);
      return UNKNOWN;
    case "type_identifier":
      return typeOf(node, scope);
    default:
      if (node.type.endsWith("_type")) return typeOf(node, scope);
      visitAll(node, scope);
      return UNKNOWN;
  }
}

/** Visits every child, and returns the value of the first. */
function visitAll(node: SyntaxNode, scope: Scope): Expr {
  let first: Expr | undefined;
  for (const child of node.children) {
    const value = visit(child, scope);
    first ??= value;
  }
  return first ?? UNKNOWN;
}

function visitField(node: SyntaxNode, role: string, scope: Scope): Expr {
  const child = node.field(role);
  return child ? visit(child, scope) : UNKNOWN;
}

/** Like `visit`, but the name is not itself recorded as used: the caller has a better relation for it. */
function reach(node: SyntaxNode, scope: Scope): Expr {
  if (node.type === "identifier") return scope.name(node.text, node.start);
  const name = node.type === "selector_expression" ? node.field("field") : undefined;
  return name ? member(visitField(node, "operand", scope), name.text) : visit(node, scope);
}

function visitCall(node: SyntaxNode, scope: Scope): Expr {
  const written = node.field("function");
  if (!written) return UNKNOWN;
  typeArguments(node, scope);
  const isIndexed = written.type === "index_expression";
  const target = (isIndexed ? written.field("operand") : undefined) ?? written;
  const callee = reach(target, scope);
  if (isIndexed) visitField(written, "index", scope);
  scope.refer("calls", callee, target.field("field") ?? target);
  const list = node.field("arguments");
  const first = list ? visitAll(list, scope) : UNKNOWN;
  if (LIKE_FIRST_ARGUMENT.includes(target.text) && !isBound(callee)) return first;
  // `(*T)(x)` converts.
  return target.type === "parenthesized_expression" && target.children[0]?.has("*") ? instance(callee) : result(callee);
}

/** The grammar cannot tell `f[T](x)`, a call of a generic function, from a conversion to a generic type. */
function visitConversion(node: SyntaxNode, scope: Scope): Expr {
  const type = node.field("type");
  visitField(node, "operand", scope);
  if (type?.type !== "generic_type") return typeOf(type, scope);
  const callee = typeName(type, scope);
  typeArguments(type, scope);
  scope.refer("calls", callee, type);
  return result(callee);
}

/** `type` is the literal's type as written, if the source spells it out. */
function visitLiteral(body: SyntaxNode | undefined, value: Expr, type: SyntaxNode | undefined, scope: Scope): Expr {
  const itemType = type?.field("element") ?? type?.field("value");
  for (const entry of body?.children ?? []) {
    const isKeyed = entry.type === "keyed_element";
    const key = isKeyed ? contentOf(entry.field("key")) : undefined;
    if (key?.type === "identifier" && !itemType) scope.refer("uses", member(value, key.text), key);
    else if (key?.type === "literal_value") visitLiteral(key, member(value, RANGE_KEY), undefined, scope);
    else if (key) visit(key, scope);
    const item = contentOf(isKeyed ? entry.field("value") : entry);
    if (item?.type === "literal_value") visitLiteral(item, element(value), itemType, scope);
    else if (item) visit(item, scope);
  }
  return value;
}

/** The grammar wraps each key and item of a literal, and the quick parser does not. */
function contentOf(node: SyntaxNode | undefined): SyntaxNode | undefined {
  return node?.type === "literal_element" ? node.children[0] : node;
}

/** The values that a right-hand side gives to `count` names. */
export function visitValues(right: SyntaxNode, count: number, scope: Scope): Expr[] {
  const nodes = right.type === "expression_list" ? right.children : [right];
  const values = nodes.map((node) => visit(node, scope));
  if (values.length >= count) return values;
  const only = values[0] ?? UNKNOWN;
  if (!/^(?:call|type_conversion)_expression$/.test(nodes[0]?.type ?? "")) return [only, EXTERNAL];
  return Array.from({ length: count }, (_, position) => member(only, String(position)));
}

function visitDefinition(node: SyntaxNode, scope: Scope): void {
  const names = node.field("left")?.children ?? [];
  const right = node.field("right");
  if (!right || !node.has(":=")) {
    visitAll(node, scope);
    return;
  }
  const ranged = node.type === "range_clause" ? visit(right, scope) : undefined;
  const values = ranged ? [member(ranged, RANGE_KEY), element(ranged)] : visitValues(right, names.length, scope);
  let position = 0;
  for (const name of names) scope.bind(name.text, values[position++] ?? UNKNOWN, node.end);
}

function visitTypeSwitch(node: SyntaxNode, scope: Scope): void {
  visitField(node, "initializer", scope);
  const subject = visitField(node, "value", scope);
  const alias = node.field("alias")?.text;
  for (const clause of node.children.filter((child) => child.role === "")) {
    const inside = scope.block();
    const [only, another] = clause.fields("type").map((type) => typeOf(type, scope));
    if (alias) inside.bind(alias, only && !another ? only : subject);
    for (const child of clause.children) if (child.role !== "type") visit(child, inside);
  }
}

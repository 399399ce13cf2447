// Variables, fields, typedefs and `using`.
import { EXTERNAL, type Expr, element, instance, member, UNKNOWN } from "../../expression.js";
import type { SyntaxNode } from "../../syntax.js";
import { type Context, declare, isInType, within } from "./context.js";
import { construct, visit } from "./expressions.js";
import { hasStorage, visitFunction } from "./functions.js";
import { homeOf, lookUp, plainName } from "./names.js";
import { visitRecord } from "./records.js";
import { visitStatements } from "./statements.js";
import { bindTemplateParameters, readDeclarator, shapeOf, typeOf } from "./types.js";

export function visitDeclaration(node: SyntaxNode, context: Context): void {
  const type = node.field("type");
  const body = type?.field("body");
  const declarators = node.fields("declarator");
  if (type && body && declarators.length === 0 && !type.field("name") && type.type !== "enum_specifier") {
    // The members of an anonymous union or struct are those of the type around it.
    return visitStatements(body, context);
  }
  const defined = body && typeOf(type, context);
  for (const declarator of declarators) {
    if (context.scope.isLocal) visitLocal(node, declarator, defined ?? typeOf(type, context), context);
    else if (shapeOf(declarator).signature) visitFunction(node, declarator, context);
    else visitVariable(node, declarator, defined, context);
  }
}

function visitVariable(node: SyntaxNode, declarator: SyntaxNode, defined: Expr | undefined, outer: Context): void {
  const { name } = shapeOf(declarator);
  // `static DEFINE_LOCK(name);` is a macro call.
  if (declarator.type === "parenthesized_declarator" && declarator.child("identifier")) return;
  const context = homeOf(name, outer);
  const kind = isInType(context) ? "field" : "const";
  // `int A::count = 0` repeats a field, which stays the one that is meant.
  const stub = context !== outer || (hasStorage(node, "extern") && !declarator.field("value"));
  const draft = declare(context, { name: plainName(name), kind, node, stub }, hasStorage(node, "static"));
  const inside = within(context, context.scope.block(draft));
  bindTemplateParameters(context.template, inside.scope);
  draft.value = initialise(node, declarator, defined ?? typeOf(node.field("type"), inside), inside);
}

function visitLocal(node: SyntaxNode, declarator: SyntaxNode, base: Expr, context: Context): void {
  const { name, signature } = shapeOf(declarator);
  if (!signature) return bindVariable(name, initialise(node, declarator, base, context), context);
  if (!context.file.isCpp || signature !== declarator || hasStorage(node, "extern")) return;
  // The grammar takes `Lock guard(mutex)` for a prototype.
  const written = signature.field("parameters")?.children ?? [];
  for (const argument of written) {
    const [head, rest] = [argument.field("type"), argument.field("declarator")];
    const isCall = rest?.text.startsWith("(");
    if (head && isCall) context.scope.refer("calls", lookUp(head, context), head);
    else typeOf(head, context);
  }
  construct(base, node, written.length, context);
  bindVariable(name, base, context);
}

export function bindVariable(name: SyntaxNode | undefined, value: Expr, { scope }: Context): void {
  if (name?.type !== "structured_binding_declarator") return name && scope.bind(name.text, value, name.end);
  for (const part of name.children) scope.bind(part.text, UNKNOWN, name.end);
}

/** Visits a variable's initialiser, and returns what the variable holds. */
function initialise(node: SyntaxNode, declarator: SyntaxNode, base: Expr, context: Context): Expr {
  const initialiser = declarator.field("value") ?? node.field("default_value") ?? node.field("value");
  const held = initialiser ? visit(initialiser, context) : UNKNOWN;
  if (node.field("type")?.type === "placeholder_type_specifier") return held;
  const value = readDeclarator(declarator, base, context);
  const isList = initialiser?.type === "argument_list" || initialiser?.type === "initializer_list";
  const isDefault = !initialiser && node.type === "declaration" && !hasStorage(node, "extern");
  const isReference = (declarator.field("declarator") ?? declarator).type === "reference_declarator";
  if (value === base && !isReference && (isList || isDefault)) {
    construct(base, node, initialiser?.children.length ?? 0, context);
  }
  if (initialiser && isList) useDesignatedFields(initialiser, value, context);
  return value;
}

function useDesignatedFields(list: SyntaxNode, owner: Expr, context: Context): void {
  for (const item of list.children) {
    const field = item.child("field_designator")?.children[0];
    if (field) context.scope.refer("uses", member(owner, field.text), field);
    else if (item.type === "initializer_list") useDesignatedFields(item, element(owner), context);
  }
}

export function visitTypedef(node: SyntaxNode, context: Context): void {
  const type = node.field("type");
  const declarators = node.fields("declarator");
  const plain = declarators.find((declarator) => declarator.children.length === 0);
  const record = type?.field("body") && visitRecord(type, context, plain?.text);
  for (const declarator of declarators) {
    const name = plainName(shapeOf(declarator).name);
    if (name === record?.name) continue;
    // `typedef struct list list` only announces the struct.
    const stub = name === type?.field("name")?.text;
    const draft = declare(context, { name, kind: "type", node, stub }, true);
    const inside = within(context, context.scope.block(draft));
    if (record) inside.scope.refer("uses", record.ref, node);
    const value = readDeclarator(declarator, record ? instance(record.ref) : typeOf(type, inside), inside);
    if (!stub) draft.value = value;
  }
}

/** `using A = B`, or a concept. */
export function visitTypeAlias(node: SyntaxNode, context: Context): void {
  const draft = declare(context, { name: plainName(node.field("name")), kind: "type", node }, true);
  const inside = within(context, context.scope.block(draft));
  bindTemplateParameters(context.template, inside.scope);
  draft.value = typeOf(node.children.at(-1), inside);
}

export function visitUsing(node: SyntaxNode, context: Context): void {
  const { scope, file } = context;
  const source = node.children.at(-1);
  // In a class it only brings back inherited members, which are found without it.
  if (!source || isInType(context)) return;
  const target = lookUp(source, context);
  if (node.type === "using_declaration" && node.has("namespace")) {
    if (target !== EXTERNAL) scope.open(target, "inside");
  } else scope.alias(plainName(node.children[0]), target, file.isHeader ? undefined : "inside");
}

// Functions, their prototypes, and the macros that stand for a function's head.
import { EXTERNAL, type Expr, member, UNKNOWN } from "../../expression.js";
import type { SyntaxNode } from "../../syntax.js";
import { type Context, declare, isInType, within } from "./context.js";
import { bindVariable } from "./declarations.js";
import { visit } from "./expressions.js";
import { homeOf, lookUp, plainName } from "./names.js";
import { visitStatement, visitStatements } from "./statements.js";
import { isMacroName } from "./tokens.js";
import { bindTemplateParameters, readDeclarator, shapeOf, typeOf } from "./types.js";

const TEST_MACRO = /(?:^|_)(?:TEST|SCENARIO)(?:_|$)/;
const FIXTURE_MACRO = /TEST_[FP]$|^TYPED_TEST|^TEST_CASE_METHOD$/;

export function hasStorage(node: SyntaxNode, keyword: string): boolean {
  return node.childrenOf("storage_class_specifier").some((specifier) => specifier.has(keyword));
}

export function visitFunction(node: SyntaxNode, declarator: SyntaxNode | undefined, outer: Context): void {
  const { name: nameNode, signature } = shapeOf(declarator);
  const name = plainName(nameNode);
  const body = node.field("body") ?? node.child("try_statement");
  const list = signature?.field("parameters");
  // An unknown macro can make a whole class or namespace look like a function.
  if (!signature) return body && visitStatements(body, outer);
  const context = homeOf(nameNode, outer);
  const type = isInType(context) ? context.scope.owner : undefined;
  const isConstructor = name === (type?.extension?.name ?? type?.name);
  if (!node.field("type") && !isConstructor && isMacroName(name)) {
    if (body) visitMacroFunction(node, name, list?.children ?? [], body, outer);
    return;
  }
  // A pure or defaulted member is as good as defined. A deleted one is never the one that is called.
  const isPrototype = node.type !== "function_definition" && !node.field("default_value");
  const stub = isPrototype || node.child("delete_method_clause") !== undefined;
  const isStatic = hasStorage(node, "static") || context.scope.declared(name)?.reach === "inside";
  const head = { name, node, body: node.child("field_initializer_list") ?? body, stub, arity: arityOf(list) };
  const draft = declare(context, { ...head, kind: type ? "method" : "function" }, isStatic);
  const inside = within(context, context.scope.enter(draft));
  bindTemplateParameters(context.template, inside.scope);
  const returned = signature.child("trailing_return_type")?.children[0] ?? node.field("type");
  draft.returns = readDeclarator(declarator, typeOf(returned, inside), inside, signature);
  const parameters = bindParameters(list, inside);
  // They tell which overload a method overrides.
  if (type) draft.parameters = parameters;
  if (isPrototype) {
    const definition = type ? member(type.ref, name) : context.scope.name(name, node.start);
    inside.scope.refer("uses", definition, node, draft.arity?.[1]);
  }
  for (const item of node.child("field_initializer_list")?.children ?? []) visitMemberInitialiser(item, inside);
  if (body) visitStatement(body, inside);
}

function arityOf(list: SyntaxNode | undefined): [number, number] {
  const parameters = list?.children.filter((parameter) => parameter.text !== "void") ?? [];
  const required = parameters.filter((parameter) => !/^(?:optional|variadic)/.test(parameter.type));
  const isOpen = list?.has("...") || parameters.some((parameter) => parameter.type.startsWith("variadic"));
  return [required.length, isOpen ? -1 : parameters.length];
}

export function bindParameters(list: SyntaxNode | undefined, context: Context): Expr[] {
  return (list?.children ?? []).map((parameter) => {
    const [declarator, fallback] = [parameter.field("declarator"), parameter.field("default_value")];
    const value = readDeclarator(declarator, typeOf(parameter.field("type"), context), context);
    if (fallback) visit(fallback, context);
    bindVariable(parameter.type === "identifier" ? parameter : shapeOf(declarator).name, value, context);
    return value;
  });
}

/** `Base(a)` runs a constructor, and `count_(a)` sets a field. */
function visitMemberInitialiser(node: SyntaxNode, context: Context): void {
  const [name, list] = [node.children[0], node.children.at(-1)];
  const { scope } = context;
  if (!name || !list) return;
  visit(list, context);
  const isField = name.type === "field_identifier" && !/^[A-Z]/.test(name.text);
  if (isField) scope.refer("uses", member(scope.self(), name.text), name);
  else scope.refer("calls", lookUp(name, context), name, list.children.length);
}

/** `TEST(Suite, Name) { ... }`, `TEST_CASE("name") { ... }` or any other macro that is followed by a body. */
export function visitMacroFunction(
  head: SyntaxNode,
  macro: string,
  written: SyntaxNode[],
  body: SyntaxNode,
  context: Context,
): void {
  const { scope } = context;
  const test = TEST_MACRO.test(macro);
  const title = written.find((argument) => argument.type === "string_literal")?.text.slice(1, -1);
  const words = written.slice(0, 2).map((argument) => argument.text);
  const path = test && words.length > 0 ? (title ? [title] : words) : [`${macro}(${words[0] ?? ""})`];
  // The body is a method of an unnamed class, so that it sees the fixture's members and nothing can call it.
  const fixture = FIXTURE_MACRO.test(macro) && words[0] ? scope.name(words[0], head.start) : undefined;
  const holder = scope.enter(scope.declare({ name: "", kind: "class", bases: [fixture ?? EXTERNAL] }));
  const name = path.at(-1) ?? "";
  const draft = holder.declare({
    name,
    qualname: path.join("."),
    kind: "function",
    node: head,
    lastNode: body,
    body,
    test,
    reach: "block",
  });
  const inside = holder.enter(draft);
  inside.refer("uses", fixture ?? UNKNOWN, head);
  inside.refer("calls", scope.name(macro, head.start), head);
  visitStatement(body, within(context, inside));
}

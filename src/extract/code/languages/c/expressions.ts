import { EXTERNAL, type Expr, element, MARK, member, result, UNKNOWN } from "../../expression.js";
import type { SyntaxNode } from "../../syntax.js";
import { type Context, within } from "./context.js";
import { bindParameters } from "./functions.js";
import { lookUp, partsOf, plainName } from "./names.js";
import { visitStatement } from "./statements.js";
import { pointerTo, templateArguments, typeOf } from "./types.js";

const NAME = /^(?:identifier|qualified_identifier|template_function)$/;
const CAST = /^(?:static|dynamic|const|reinterpret)_cast$/;
const POINTER_CAST = /^(?:static|dynamic|const)_pointer_cast$/;
const HANDS_OUT = /^(?:get|release|lock)$/;
const MAKES_POINTER = /^make_(?:unique|shared)$/;

/** Records an expression's references and returns its value. */
export function visit(node: SyntaxNode, context: Context): Expr {
  const { scope } = context;
  switch (node.type) {
    case "identifier":
    case "qualified_identifier":
    case "template_function":
    case "field_expression": {
      const value = reach(node, context);
      scope.refer("uses", value, node.field("field") ?? node);
      return value;
    }
    case "this":
      return pointerTo(scope.self());
    case "call_expression":
      return visitCall(node, context);
    case "new_expression":
    case "compound_literal_expression": {
      const value = typeOf(node.field("type"), context);
      const list = node.field("arguments") ?? node.field("value");
      for (const child of node.children) if (child.role !== "type") visit(child, context);
      construct(value, node, list?.children.length ?? 0, context);
      return node.type === "new_expression" ? pointerTo(value) : value;
    }
    case "type_descriptor":
    case "type_identifier":
      return typeOf(node, context);
    case "cast_expression":
    case "assignment_expression":
    case "parenthesized_expression":
    case "update_expression":
      return visitAll(node, context)[0] ?? UNKNOWN;
    case "conditional_expression":
      return visitAll(node, context).find((value, position) => position > 0 && value !== UNKNOWN) ?? UNKNOWN;
    case "subscript_expression":
      return element(visitAll(node, context)[0] ?? UNKNOWN);
    case "pointer_expression":
      return (node.has("&") ? pointerTo : element)(visitAll(node, context)[0] ?? UNKNOWN);
    case "lambda_expression":
      return visitLambda(node, within(context, scope.block()));
    case "compound_statement":
    case "function_definition":
    case "declaration":
    case "preproc_def":
    case "preproc_function_def":
      visitStatement(node, context);
      return UNKNOWN;
    case "string_literal":
    case "number_literal":
      return EXTERNAL;
    case "attribute_specifier":
    case "attribute_declaration":
      return UNKNOWN;
    default:
      for (const child of node.children) visit(child, context);
      return UNKNOWN;
  }
}

function visitAll(node: SyntaxNode, context: Context): Expr[] {
  return node.children.map((child) => visit(child, context));
}

/** Like `visit`, but a name or member is not itself recorded as used. */
function reach(node: SyntaxNode, context: Context): Expr {
  if (NAME.test(node.type)) return lookUp(node, context);
  if (node.type !== "field_expression") return visit(node, context);
  const [object, field] = [node.field("argument"), node.field("field")];
  if (!object || !field) return UNKNOWN;
  const owner = visit(object, context);
  if (field.type === "qualified_identifier") return lookUp(field, context);
  templateArguments(field, context);
  return member(node.has("->") ? element(owner) : owner, plainName(field));
}

/** Records that an object is made, if `value` is an instance of a named type. */
export function construct(value: Expr, node: SyntaxNode, argumentCount: number, { file, scope }: Context): void {
  if (file.isCpp && "step" in value && value.step === MARK.instance)
    scope.refer("calls", value.base, node, argumentCount);
}

function visitCall(node: SyntaxNode, context: Context): Expr {
  const [target, list] = [node.field("function"), node.field("arguments")];
  if (!target || !list) return UNKNOWN;
  const values = visitAll(list, context);
  const name = NAME.test(target.type) ? plainName(target) : "";
  const last = partsOf(target).at(-1);
  if (last && (CAST.test(name) || POINTER_CAST.test(name) || MAKES_POINTER.test(name))) {
    const value = templateArguments(last, context)[0] ?? UNKNOWN;
    if (MAKES_POINTER.test(name)) construct(value, node, values.length, context);
    return CAST.test(name) ? value : pointerTo(value);
  }
  if (/^(?:move|forward)$/.test(name) && target.field("scope")?.text === "std") return values[0] ?? UNKNOWN;
  const callee = reach(target, context);
  const isUnpacked = list.child("parameter_pack_expansion") !== undefined;
  context.scope.refer("calls", callee, target.field("field") ?? target, isUnpacked ? undefined : values.length);
  // A smart pointer hands out another pointer to the same object.
  const isHandOut = values.length === 0 && !target.has("->") && HANDS_OUT.test(plainName(target.field("field")));
  return isHandOut && "base" in callee ? pointerTo(element(callee.base)) : result(callee);
}

function visitLambda(node: SyntaxNode, context: Context): Expr {
  for (const capture of node.field("captures")?.childrenOf("lambda_capture_initializer") ?? []) {
    const [name, value] = capture.children;
    if (name && value) context.scope.bind(name.text, visit(value, context), capture.end);
  }
  bindParameters(node.field("declarator")?.field("parameters"), context);
  const body = node.field("body");
  if (body) visitStatement(body, context);
  return UNKNOWN;
}

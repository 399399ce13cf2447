import { collection, EXTERNAL, type Expr, element, instance, UNKNOWN } from "../../expression.js";
import type { SyntaxNode } from "../../syntax.js";
import { callOnSelf, callSuper, visitBlock, visitCall } from "./calls.js";
import { constantOf, isConstant } from "./constants.js";
import type { Context } from "./context.js";
import { visitMethod, visitSingletonClass, visitType } from "./definitions.js";
import { declareAlias, visitMacro } from "./macros.js";
import { assign, readInstanceVariable, visitAssignment, visitIndex, visitPattern } from "./variables.js";

/** Records an expression's references and returns its value. */
export function visit(node: SyntaxNode, context: Context): Expr {
  switch (node.type) {
    case "identifier":
      return visitName(node, context);
    case "constant":
    case "scope_resolution": {
      const outer = node.field("scope");
      if (outer && !isConstant(outer)) visit(outer, context);
      const value = constantOf(node, context.scope);
      context.scope.refer("uses", value, node);
      return value;
    }
    case "self":
      return context.self ?? UNKNOWN;
    case "super":
      return callSuper(node, context);
    case "instance_variable":
    case "class_variable":
      return readInstanceVariable(node.text, context);
    case "call":
      return visitCall(node, context);
    case "assignment":
    case "operator_assignment":
      return visitAssignment(node, context);
    case "element_reference":
      return element(visitIndex(node, "[]", context));
    case "array":
    case "hash":
      visitAll(node, context);
      return collection(UNKNOWN);
    case "string":
    case "regex":
    case "simple_symbol":
    case "integer":
    case "float":
    case "string_array":
    case "symbol_array":
      visitAll(node, context);
      return EXTERNAL;
    case "body_statement":
    case "block_body":
    case "parenthesized_statements":
    case "begin":
      return (
        visitAll(node, context).findLast((_, index) => !/^(?:rescue|ensure)$/.test(node.children[index]?.type ?? "")) ??
        UNKNOWN
      );
    default:
      visitStatement(node, context);
      return UNKNOWN;
  }
}

function visitStatement(node: SyntaxNode, context: Context): void {
  const [first, second] = node.children;
  switch (node.type) {
    case "class":
    case "module":
      return visitType(node, context);
    case "singleton_class":
      return visitSingletonClass(node, context);
    case "method":
    case "singleton_method":
      return visitMethod(node, context);
    case "alias":
      return declareAlias(first?.text.replace(/^:/, ""), second?.text.replace(/^:/, ""), node, context);
    case "undef":
      return;
    case "lambda":
    case "block":
    case "do_block":
      return visitBlock(node, context);
    case "exception_variable": {
      const [type, another] = node.parent?.field("exceptions")?.children ?? [];
      if (first) assign(first, type && !another ? instance(constantOf(type, context.scope)) : UNKNOWN, context);
      return;
    }
    case "pair":
      // `f(size:)` passes the variable or method of that name.
      if (first && !second) visitName(first, context);
      break;
    case "return":
      if (context.method && first && first.text !== "nil") context.method.returnsEarly = true;
      break;
  }
  for (const child of node.children) {
    if (child.role === "pattern" && node.type !== "when") visitPattern(child, context);
    else visit(child, context);
  }
}

function visitName(node: SyntaxNode, context: Context): Expr {
  const variable = context.variables.get(node.text);
  if (variable) return variable;
  return visitMacro(node.text, node, context) ? UNKNOWN : callOnSelf(node, context);
}

function visitAll(node: SyntaxNode, context: Context): Expr[] {
  return node.children.map((child) => visit(child, context));
}

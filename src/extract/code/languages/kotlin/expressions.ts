// Statements and expressions.
import { type Expr, element, member, result, UNKNOWN } from "../../expression.js";
import { ANY_ARGUMENTS } from "../../facts.js";
import type { Scope } from "../../scope.js";
import type { SyntaxNode } from "../../syntax.js";
import { BEFORE_LOCALS, builtIn, LAMBDA, numberValue, recordCall } from "../managed/values.js";
import { visitCall, visitLambda } from "./calls.js";
import { visitClass, visitEnumEntry, visitTypeAlias } from "./definitions.js";
import { bindParameters, bindVariables, visitFunction, visitProperty, visitSecondaryConstructor } from "./functions.js";
import { isTypeNode, nameText, THIS, typeIn, typeOf, withReceiver } from "./types.js";

const CLASS_LITERAL = builtIn("KClass");
const LITERALS = new Map([
  ["string_literal", builtIn("String")],
  ["character_literal", builtIn("char")],
  ["boolean_literal", builtIn("boolean")],
  ["long_literal", builtIn("long")],
  ["integer_literal", builtIn("int")],
]);

/** Records a node's declarations and references, and returns its value. `expected` is what its place calls for. */
export function visit(node: SyntaxNode, scope: Scope, expected?: Expr): Expr {
  const [first, last] = [node.children[0], node.children.at(-1)];
  switch (node.type) {
    case "simple_identifier":
    case "interpolated_identifier": {
      const value = scope.name(nameText(node), node.start);
      scope.refer("uses", value, node);
      return value;
    }
    case "this_expression":
      return scope.name(first ? `${THIS}@${first.text}` : THIS, node.start);
    case "super_expression":
      return typeIn(node, scope) ?? scope.name("super", node.start);
    case "navigation_expression":
    case "directly_assignable_expression":
    case "indexing_expression":
      return first
        ? node.children.slice(1).reduce((value, next) => visitSuffix(next, value, scope), visit(first, scope))
        : UNKNOWN;
    case "call_expression":
      return visitCall(node, scope);
    case "infix_expression":
      return visitInfix(node, scope);
    case "callable_reference":
      return visitReference(node, scope);
    case "lambda_literal":
      return visitLambda(node, scope, expected);
    case "anonymous_function": {
      const inside = scope.block();
      bindParameters(node.child("function_value_parameters"), inside);
      for (const child of node.children) if (child.type !== "function_value_parameters") visit(child, inside);
      return LAMBDA;
    }
    case "class_declaration":
    case "object_declaration":
    case "companion_object":
    case "object_literal":
      return visitClass(node, scope);
    case "value_argument": {
      const value = last ? visit(last, scope, node.has("=") ? undefined : expected) : UNKNOWN;
      return node.has("=") ? UNKNOWN : value;
    }
    case "statements": {
      const inside = scope.block();
      return node.children.map((child) => visit(child, inside)).at(-1) ?? UNKNOWN;
    }
    case "function_body":
    case "parenthesized_expression":
    case "postfix_expression":
      return first ? visit(first, scope, expected) : UNKNOWN;
    case "property_delegate": {
      const value = first ? visit(first, scope) : UNKNOWN;
      return first?.children[0]?.text === "lazy" ? value : UNKNOWN;
    }
    case "as_expression":
      return node.children.map((child) => visit(child, scope)).at(-1) ?? UNKNOWN;
    case "elvis_expression":
      return node.children.map((child) => visit(child, scope))[0] ?? UNKNOWN;
    case "real_literal":
      return numberValue(node.text, false);
    default:
      if (isTypeNode(node)) return typeOf(node, scope);
      visitStatement(node, scope);
      return LITERALS.get(node.type) ?? UNKNOWN;
  }
}

function visitStatement(node: SyntaxNode, scope: Scope): void {
  switch (node.type) {
    case "function_declaration":
      return visitFunction(node, scope);
    case "secondary_constructor":
      return visitSecondaryConstructor(node, scope);
    case "property_declaration":
      visitProperty(node, scope);
      return;
    case "enum_entry":
      return visitEnumEntry(node, scope);
    case "type_alias":
      return visitTypeAlias(node, scope);
    case "for_statement":
      return visitLoop(node, scope.block());
    case "when_expression":
      return visitWhen(node, scope.block());
    case "if_expression":
      for (const child of node.children) {
        const test = child.role === "consequence" ? node.field("condition") : undefined;
        visit(child, test?.type === "check_expression" ? narrowed(scope, test.children[0], test) : scope);
      }
      return;
    case "catch_block": {
      const [inside, body] = [scope.block(), node.child("statements")];
      inside.bind(nameText(node.child("simple_identifier")), typeIn(node, scope) ?? UNKNOWN);
      if (body) visit(body, inside);
      return;
    }
    default:
      for (const child of node.children) visit(child, scope);
  }
}

function visitSuffix(suffix: SyntaxNode, owner: Expr, scope: Scope): Expr {
  const name = suffix.child("simple_identifier");
  if (suffix.type !== "navigation_suffix") {
    visit(suffix, scope);
    return suffix.type === "indexing_suffix" ? result(member(owner, "get")) : UNKNOWN;
  }
  if (!name) return CLASS_LITERAL;
  if (owner === CLASS_LITERAL && name.text === "java") return builtIn("Class");
  const value = member(owner, nameText(name));
  scope.refer("uses", value, name, suffix.has("::") ? ANY_ARGUMENTS : undefined);
  return suffix.has("::") ? LAMBDA : value;
}

function visitInfix(node: SyntaxNode, scope: Scope): Expr {
  const [left, name, right] = node.children;
  if (!left || !name || !right) return UNKNOWN;
  const callee = member(visit(left, scope), nameText(name));
  if (name.text !== "to") return recordCall(scope, callee, name, [right], visit);
  visit(right, scope);
  return builtIn("Pair");
}

function visitReference(node: SyntaxNode, scope: Scope): Expr {
  const [qualifier, name] = [node.child("type_identifier"), node.child("simple_identifier")];
  const owner = qualifier && scope.name(nameText(qualifier), node.start);
  if (owner) scope.refer("uses", owner, node);
  if (!name) return CLASS_LITERAL;
  const target = owner ? member(owner, nameText(name)) : scope.name(nameText(name), BEFORE_LOCALS);
  scope.refer("uses", target, name, ANY_ARGUMENTS);
  return LAMBDA;
}

function visitLoop(node: SyntaxNode, inside: Scope): void {
  const [variable, items, body] = node.children.filter((child) => child.type !== "annotation");
  if (!variable || !items) return;
  const item = element(visit(items, inside));
  bindVariables(variable, typeIn(variable, inside) ?? item, inside, items.end);
  if (body) visit(body, inside);
}

function visitWhen(node: SyntaxNode, inside: Scope): void {
  const head = node.child("when_subject");
  const [variable, subject] = [head?.child("variable_declaration"), head?.children.at(-1)];
  const value = subject ? visit(subject, inside) : UNKNOWN;
  if (variable && head) bindVariables(variable, value, inside, head.end);
  for (const entry of node.children.filter((child) => child !== head)) {
    const [only, another] = entry.childrenOf("when_condition");
    const test = another ? undefined : only?.child("type_test");
    const scope = test ? narrowed(inside, variable?.children[0] ?? subject, test) : inside;
    for (const child of entry.children) visit(child, scope);
  }
}

/** A smart cast: the scope in which a name is known to be of the type that `test` checks for. */
function narrowed(scope: Scope, subject: SyntaxNode | undefined, test: SyntaxNode): Scope {
  const isName = subject?.type === "simple_identifier" || subject?.text === THIS;
  const value = isName && test.has("is") ? typeIn(test, scope) : undefined;
  if (!value) return scope;
  if (subject?.type === "this_expression") return withReceiver(scope, value);
  const inside = scope.block();
  inside.bind(nameText(subject), value);
  return inside;
}

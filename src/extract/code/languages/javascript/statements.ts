import { type Expr, element, member, UNKNOWN } from "../../expression.js";
import type { DeclarationSpec, Scope } from "../../scope.js";
import type { SyntaxNode } from "../../syntax.js";
import { isFunction, visitClass, visitFunction } from "./definitions.js";
import { visitExport, visitImport } from "./exports.js";
import { hasMethods, propertyName, unwrap, visit, visitObject } from "./expressions.js";
import { bindTypeParameters, declareTypeMembers, typeOf } from "./types.js";

/** How a statement's declarations are to be published: `node` includes the `export`. */
type Placement = Pick<DeclarationSpec, "node" | "exported" | "reach">;

/** What a `return` is expected to give, and what the returns seen so far gave. */
export interface Returns {
  expected: Expr | undefined;
  found: Expr[];
}

export function visitProgram(root: SyntaxNode, file: Scope): void {
  visitStatements(root, file, undefined);
  for (const list of root.childrenOf("export_statement")) {
    if (list.field("source")) continue;
    const names = list.child("export_clause")?.children.map((item) => item.field("name")) ?? [list.field("value")];
    for (const name of names) {
      const draft = name?.type === "identifier" ? file.declared(name.text) : undefined;
      if (draft) draft.exported = true;
    }
  }
}

export function visitStatements(node: SyntaxNode, scope: Scope, returns: Returns | undefined): void {
  for (const child of node.children) visitStatement(child, scope, returns);
}

export function visitStatement(node: SyntaxNode, scope: Scope, returns: Returns | undefined): void {
  switch (node.type) {
    case "import_statement":
      return visitImport(node, scope);
    case "export_statement":
      return visitExport(node, scope);
    case "expression_statement":
    case "ERROR":
    case "if_statement":
    case "else_clause":
    case "try_statement":
    case "finally_clause":
    case "while_statement":
    case "do_statement":
    case "switch_statement":
    case "switch_case":
    case "switch_default":
    case "labeled_statement":
      return visitStatements(node, scope, returns);
    case "statement_block":
    case "switch_body":
    case "for_statement":
      return visitStatements(node, scope.block(), returns);
    case "for_in_statement":
    case "catch_clause":
      return visitBindingBlock(node, scope, returns);
    case "return_statement":
      for (const value of node.children) visitReturned(value, scope, returns);
      return;
    default:
      if (!visitDeclaration(node, scope, { node, reach: "inside" })) visit(node, scope);
  }
}

export function visitReturned(node: SyntaxNode, scope: Scope, returns: Returns | undefined): void {
  const object = unwrap(node);
  const isNamedResult = returns !== undefined && object.type === "object";
  const value = isNamedResult
    ? visitObject(object, scope, returns.expected, true)
    : visit(node, scope, returns?.expected);
  if (node.type !== "null" && node.type !== "undefined") returns?.found.push(value);
}

/** Returns whether the node was a declaration. */
export function visitDeclaration(node: SyntaxNode, scope: Scope, placement: Placement): boolean {
  const name = node.field("name")?.text ?? "";
  const body = node.field("body");
  switch (node.type) {
    case "function_declaration":
    case "generator_function_declaration":
    case "function_signature":
      visitFunction(node, scope, { spec: { ...placement, name, kind: "function" } });
      return true;
    case "class_declaration":
    case "abstract_class_declaration":
      visitClass(node, scope, { ...placement, name });
      return true;
    case "lexical_declaration":
    case "variable_declaration": {
      const declarators = node.childrenOf("variable_declarator");
      for (const declarator of declarators) {
        visitVariable(declarator, scope, declarators.length === 1 ? placement : { ...placement, node: declarator });
      }
      return true;
    }
    case "interface_declaration": {
      const inside = scope.enter(scope.declare({ ...placement, name, kind: "interface", body }));
      bindTypeParameters(node, inside);
      for (const base of node.child("extends_type_clause")?.children ?? []) {
        inside.inherit("extends", typeOf(base, inside, false), base);
      }
      if (body) declareTypeMembers(body, inside, true);
      return true;
    }
    case "type_alias_declaration": {
      const draft = scope.declare({ ...placement, name, kind: "type" });
      const inside = scope.enter(draft);
      const value = node.field("value");
      bindTypeParameters(node, inside);
      if (value?.type === "object_type") declareTypeMembers(value, inside, true);
      else draft.value = typeOf(value, inside.block());
      return true;
    }
    case "enum_declaration":
      scope.declare({ ...placement, name, kind: "enum", body });
      return true;
    case "internal_module":
    case "module": {
      const draft = scope.declare({ ...placement, name: name.replace(/^["']|["']$/g, ""), kind: "module", body });
      if (body) visitStatements(body, scope.enter(draft), undefined);
      return true;
    }
    case "ambient_declaration":
      for (const child of node.children) {
        if (!visitDeclaration(child, scope, placement)) visitStatements(child, scope, undefined);
      }
      return true;
    default:
      return false;
  }
}

function visitVariable(node: SyntaxNode, scope: Scope, placement: Placement): void {
  const target = node.field("name");
  const written = node.field("value");
  if (!target) return;
  const value = written && unwrap(written);
  if (target.type !== "identifier" || (scope.isLocal && !isDefinition(value)) || isRequire(value)) {
    const annotated = node.field("type") && typeOf(node.field("type"), scope);
    const held = written ? visit(written, scope, annotated) : UNKNOWN;
    bindPattern(target, annotated ?? held, scope, (name, part) => {
      if (scope.isLocal) scope.bind(name, part);
      else if (isRequire(value)) scope.alias(name, part, placement.reach);
      else scope.declare({ ...placement, name, kind: "const", value: part });
    });
    return;
  }
  declareHolder(scope, { ...placement, name: target.text, kind: "const" }, written, node.field("type"));
}

/** Declares a variable, field or property as what it holds: a function, a class, an object's members, or a value. */
export function declareHolder(
  scope: Scope,
  spec: DeclarationSpec,
  written: SyntaxNode | undefined,
  annotation?: SyntaxNode,
  context?: Expr,
): Expr {
  const value = written && unwrap(written);
  if (value?.type === "class") return visitClass(value, scope, spec);
  const cast =
    written?.type === "as_expression" || written?.type === "satisfies_expression" ? written.children[1] : undefined;
  if (value && isFunction(value)) {
    const kind = spec.kind === "const" ? "function" : "method";
    return visitFunction(value, scope, { spec: { ...spec, kind }, annotation: annotation ?? cast, expected: context });
  }
  const draft = scope.declare(spec);
  const initialiser = scope.block(draft);
  const expected = (annotation ?? cast) ? typeOf(annotation ?? cast, initialiser) : context;
  if (value?.type === "object") {
    visitObject(value, scope, expected, spec.node !== undefined, draft);
    if (expected) draft.bases = [...(draft.bases ?? []), expected];
    if (expected && value.children.length === 0) draft.value = expected;
  } else {
    const held = written ? visit(written, initialiser, expected) : UNKNOWN;
    draft.value = annotation ? expected : held;
  }
  return draft.ref;
}

function isDefinition(value: SyntaxNode | undefined): boolean {
  return value !== undefined && (isFunction(value) || value.type === "class" || hasMethods(value));
}

function isRequire(value: SyntaxNode | undefined): boolean {
  if (value?.type === "member_expression" || value?.type === "await_expression") return isRequire(value.children[0]);
  return value?.type === "call_expression" && /^(?:require|import)$/.test(value.field("function")?.text ?? "");
}

function visitBindingBlock(node: SyntaxNode, scope: Scope, returns: Returns | undefined): void {
  const inside = scope.block();
  const source = node.field("right");
  const items = source && visit(source, scope);
  const pattern = node.field("left") ?? node.field("parameter");
  if (pattern) bindPattern(pattern, items && node.has("of") ? element(items) : UNKNOWN, inside);
  const body = node.field("body");
  if (body) visitStatement(body, inside, returns);
}

/** Binds each name of a destructuring pattern to its part of the value. */
export function bindPattern(
  pattern: SyntaxNode,
  value: Expr,
  scope: Scope,
  bind = (name: string, part: Expr): void => scope.bind(name, part),
): void {
  const inner = (node: SyntaxNode | undefined, part: Expr): void => node && bindPattern(node, part, scope, bind);
  switch (pattern.type) {
    case "identifier":
      return bind(pattern.text, value);
    case "shorthand_property_identifier_pattern":
      return bind(pattern.text, member(value, pattern.text));
    case "object_pattern":
      for (const child of pattern.children) inner(child, value);
      return;
    case "pair_pattern": {
      const key = propertyName(pattern.field("key"));
      return inner(pattern.field("value"), key ? member(value, key) : UNKNOWN);
    }
    case "assignment_pattern":
    case "object_assignment_pattern": {
      const fallback = pattern.field("right");
      if (fallback) visit(fallback, scope);
      return inner(pattern.field("left"), value);
    }
    case "array_pattern":
    case "rest_pattern":
      for (const child of pattern.children) inner(child, UNKNOWN);
      return;
  }
}

import { nameOf } from "../../../../model/paths.js";
import { type Expr, element, imported, member, result, UNKNOWN } from "../../expression.js";
import { WILDCARD } from "../../facts.js";
import type { Scope } from "../../scope.js";
import type { SyntaxNode } from "../../syntax.js";
import { docstringOf, visitClass, visitFunction } from "./definitions.js";
import { stringValue, visit } from "./expressions.js";
import { fixtureTable } from "./fixtures.js";
import { CONFTEST } from "./modules.js";
import { typeOf } from "./types.js";

const COMPOUND =
  /^(?:block|ERROR|expression_statement|(?:if|try|while|with|match)_statement|(?:elif|else|finally|case|with)_clause)$/;

export function visitModule(root: SyntaxNode, file: Scope, path: string): void {
  // Even an empty table leads on to the conftest.py above.
  if (nameOf(path) === CONFTEST) fixtureTable(file);
  file.owner.doc = docstringOf(root);
  visitStatements(root, file);
  const listed = publicNames(root);
  for (const draft of file.members()) {
    if (draft.name === WILDCARD) continue;
    draft.exported = listed?.has(draft.name) || !draft.name.startsWith("_");
    draft.unlisted = listed ? !listed.has(draft.name) : !draft.exported;
  }
}

/** The names in `__all__`, if it is a plain list that nothing adds to. */
function publicNames(root: SyntaxNode): Set<string> | undefined {
  const [statement, another] = root
    .childrenOf("expression_statement")
    .filter((node) => node.text.startsWith("__all__"));
  const list = statement?.children[0]?.field("right");
  if (another || !list?.children.every((item) => item.type === "string")) return undefined;
  return new Set(list.children.map(stringValue));
}

export function visitStatements(node: SyntaxNode, scope: Scope): void {
  for (const child of node.children) visitStatement(child, scope);
}

function visitStatement(node: SyntaxNode, scope: Scope): void {
  switch (node.type) {
    case "function_definition":
    case "class_definition":
    case "decorated_definition": {
      const definition = node.field("definition") ?? node;
      return (definition.type === "class_definition" ? visitClass : visitFunction)(definition, node, scope);
    }
    case "import_statement":
    case "import_from_statement":
      return visitImport(node, scope);
    case "assignment":
      visitAssignment(node, scope);
      return;
    case "return_statement": {
      const value = node.children[0] ? visit(node.children[0], scope) : UNKNOWN;
      if (value !== UNKNOWN) scope.owner.returns ??= value;
      return;
    }
    case "for_statement": {
      const [left, right] = [node.field("left"), node.field("right")];
      if (left && right) bindTarget(left, element(visit(right, scope)), scope, right.end);
      for (const child of node.children) if (child !== left && child !== right) visitStatement(child, scope);
      return;
    }
    case "with_item":
    case "except_clause":
      for (const child of node.children) {
        if (child.type === "as_pattern") visitAs(child, scope, node.type === "with_item");
        else visitStatement(child, scope);
      }
      return;
    case "type_alias_statement": {
      const draft = scope.declare({
        name: node.children[0]?.text.split("[")[0] ?? "",
        kind: "type",
        node,
        exported: true,
      });
      draft.value = typeOf(node.children[1], scope.block(draft));
      return;
    }
    case "future_import_statement":
    case "global_statement":
    case "nonlocal_statement":
      return;
    default:
      if (COMPOUND.test(node.type)) visitStatements(node, scope);
      else visit(node, scope);
  }
}

function visitAs(node: SyntaxNode, scope: Scope, isContext: boolean): void {
  const value = node.children[0] ? visit(node.children[0], scope) : UNKNOWN;
  const target = node.field("alias")?.children[0];
  if (target) bindTarget(target, result(isContext ? member(value, "__enter__") : value), scope, node.end);
}

function visitImport(node: SyntaxNode, scope: Scope): void {
  const from = node.field("module_name");
  const source = from && imported(from.text.replace(/\s/g, ""));
  if (source && node.child("wildcard_import")) {
    scope.open(source);
    scope.refer("references", source, node);
  }
  for (const item of node.fields("name")) {
    const name = (item.field("name") ?? item).text;
    const alias = item.field("alias")?.text;
    const target = source ? member(source, name) : imported(name);
    scope.refer("references", target, item);
    // `import a.b` binds `a`.
    const top = name.split(".")[0] ?? name;
    if (source || alias) scope.alias(alias ?? name, target);
    else scope.alias(top, imported(top));
  }
}

function visitAssignment(node: SyntaxNode, scope: Scope): Expr {
  const [left, right, annotation] = [node.field("left"), node.field("right"), node.field("type")];
  if (!left) return UNKNOWN;
  const isFirst = !scope.isLocal && left.type === "identifier" && scope.declared(left.text)?.kind === undefined;
  const kind = scope.owner.kind === "class" ? "attribute" : "const";
  const draft = isFirst
    ? scope.declare({ name: left.text, kind, node, exported: !left.text.startsWith("_") })
    : undefined;
  const inside = draft ? scope.as(draft) : scope;
  const annotated =
    annotation && !/TypeAlias$|^(?:\w+\.)?Final$/.test(annotation.text) ? typeOf(annotation, inside) : undefined;
  const held = right?.type === "assignment" ? visitAssignment(right, scope) : right ? visit(right, inside) : UNKNOWN;
  const value = annotated ?? held;
  if (draft) draft.value = value;
  else bindTarget(left, value, scope, node.end, annotated !== undefined);
  return value;
}

/** Binds what stands left of `=`, `in` or `:=`, from an offset on. */
export function bindTarget(target: SyntaxNode, value: Expr, scope: Scope, from: number, isAnnotated = false): void {
  if (target.type === "identifier") {
    if (scope.isLocal) scope.bind(target.text, value, from);
    else declareVariable(scope, target.text, value, isAnnotated);
  } else if (target.type === "attribute") {
    visit(target, scope);
    const name = target.field("attribute")?.text;
    let holder = scope;
    while (holder.isLocal && holder.outer) holder = holder.outer;
    if (name && target.field("object")?.text === "self" && holder.owner.kind === "class") {
      declareVariable(holder, name, value, isAnnotated);
    }
  } else if (target.type === "subscript") visit(target, scope);
  else for (const part of target.children) bindTarget(part, UNKNOWN, scope, from);
}

function declareVariable(scope: Scope, name: string, value: Expr, isAnnotated: boolean): void {
  const known = scope.declared(name);
  if (!known) scope.declare({ name, kind: "attribute", value });
  else if (known.value === UNKNOWN || (isAnnotated && known.kind === "attribute")) known.value = value;
}

// An expression stands for its statement, and a block or a case holds its statements directly.
import { wordSet } from "../../../../../model/collections.js";
import type { Cursor } from "../../../quick/cursor.js";
import { as, GIVE_UP, marked } from "../../../quick/token-reader.js";
import type { SyntaxNode } from "../../../syntax.js";
import { expression, expressions, MODE } from "./expressions.js";
import { declaration } from "./parse.js";
import { type } from "./types.js";

const ASSIGNS = wordSet("= += -= *= /= %= &= |= ^= <<= >>= &^=");
const DEFINITION = "short_var_declaration";

export function block(cursor: Cursor): SyntaxNode {
  const { start } = cursor;
  cursor.expect("{");
  const items = statements(cursor, []);
  cursor.expect("}");
  return cursor.node("block", start, items, "body");
}

function statements(cursor: Cursor, items: SyntaxNode[]): SyntaxNode[] {
  const outer = cursor.enter();
  while (!cursor.is("}") && !cursor.is("case") && !cursor.is("default")) {
    const node = statement(cursor);
    // A label is read as a name, and dropped.
    if (node?.type === "identifier" && cursor.accept(":")) continue;
    if (node) items.push(node);
    if (!cursor.is("}")) cursor.expect(";");
  }
  cursor.leave(outer);
  return items;
}

/** Undefined for a jump that holds no expression. */
function statement(cursor: Cursor): SyntaxNode | undefined {
  const { start, token } = cursor;
  switch (token) {
    case "<name>":
      return simpleStatement(cursor);
    case "if":
      return ifStatement(cursor);
    case "return":
      cursor.next();
      return cursor.is(";") || cursor.is("}")
        ? undefined
        : cursor.node("return_statement", start, expressions(cursor, []));
    case "for":
      return forStatement(cursor);
    case "var":
    case "const":
    case "type":
      return declaration(cursor);
    case "switch":
      return switchStatement(cursor);
    case "select":
      cursor.next();
      return cursor.node("select_statement", start, cases(cursor, [], communication));
    case "go":
    case "defer":
      cursor.next();
      return cursor.node("go_statement", start, [expression(cursor)]);
    case "break":
    case "continue":
    case "goto":
    case "fallthrough":
      cursor.next();
      if (token === "goto") cursor.expect("<name>");
      else if (token !== "fallthrough") cursor.accept("<name>");
      return undefined;
    case "{":
      return block(cursor);
    default:
      return simpleStatement(cursor);
  }
}

function simpleStatement(cursor: Cursor, mayRange = false): SyntaxNode {
  const { start } = cursor;
  const first = expression(cursor);
  if (cursor.is(";")) return first;
  if (cursor.accept("++") || cursor.accept("--")) return cursor.node("inc_statement", start, [first]);
  if (cursor.accept("<-")) return cursor.node("send_statement", start, [first, expression(cursor)]);
  const left = cursor.accept(",") ? expressions(cursor, [first]) : [first];
  const { token } = cursor;
  if (token !== ":=" && !ASSIGNS.has(token)) {
    if (left.length > 1) throw GIVE_UP;
    return first;
  }
  const names = token === ":=" ? cursor.node("expression_list", start, left, "left") : undefined;
  cursor.next();
  if (mayRange && (names || token === "=") && cursor.accept("range")) {
    const ranged = as("right", expression(cursor));
    return marked(cursor.node("range_clause", start, names ? [names, ranged] : [...left, ranged]), token);
  }
  if (!names) return marked(cursor.node("assignment_statement", start, expressions(cursor, left)), token);
  const right = cursor.node("expression_list", cursor.start, expressions(cursor, []), "right");
  return marked(cursor.node(DEFINITION, start, [names, right]), token);
}

/** What `simpleStatement` gave, where only an expression may stand. */
function condition(node: SyntaxNode): SyntaxNode {
  if (node.type === DEFINITION || node.type.endsWith("_statement")) throw GIVE_UP;
  return node;
}

function body(cursor: Cursor): SyntaxNode {
  cursor.mode = MODE.plain;
  return block(cursor);
}

function ifStatement(cursor: Cursor): SyntaxNode {
  const { start } = cursor;
  const outer = cursor.enter();
  cursor.next();
  cursor.mode = MODE.header;
  const first = simpleStatement(cursor);
  const parts = cursor.accept(";") ? [first, expression(cursor), body(cursor)] : [condition(first), body(cursor)];
  if (cursor.accept("else")) parts.push(cursor.is("if") ? ifStatement(cursor) : block(cursor));
  cursor.leave(outer);
  return cursor.node("if_statement", start, parts);
}

function forStatement(cursor: Cursor): SyntaxNode {
  const { start } = cursor;
  const parts: SyntaxNode[] = [];
  cursor.next();
  cursor.mode = MODE.header;
  if (cursor.accept("range")) parts.push(expression(cursor));
  else if (!cursor.is("{")) {
    const first = cursor.is(";") ? undefined : simpleStatement(cursor, true);
    if (first) parts.push(first);
    if (first?.type !== "range_clause" && cursor.accept(";")) {
      if (!cursor.is(";")) parts.push(expression(cursor));
      cursor.expect(";");
      if (!cursor.is("{")) parts.push(simpleStatement(cursor));
    } else if (first) condition(first);
  }
  parts.push(body(cursor));
  return cursor.node("for_statement", start, parts);
}

function switchStatement(cursor: Cursor): SyntaxNode {
  const { start } = cursor;
  const parts: SyntaxNode[] = [];
  cursor.next();
  cursor.mode = MODE.switchHeader;
  let subject = cursor.is("{") ? undefined : simpleStatement(cursor);
  if (subject && cursor.accept(";")) {
    parts.push(as("initializer", subject));
    subject = cursor.is("{") ? undefined : simpleStatement(cursor);
  }
  const isOfTypes = cursor.mode === MODE.afterTypeGuard;
  cursor.mode = MODE.plain;
  if (isOfTypes && subject?.type === DEFINITION) {
    const [alias, right] = subject.children as [SyntaxNode, SyntaxNode];
    if (right.children.length > 1) throw GIVE_UP;
    parts.push(as("alias", alias));
    subject = right.children[0];
  }
  if (subject) parts.push(as("value", condition(subject)));
  return isOfTypes
    ? cursor.node("type_switch_statement", start, cases(cursor, parts, caseTypes))
    : cursor.node(
        "expression_switch_statement",
        start,
        cases(cursor, parts, () => expressions(cursor, [])),
      );
}

/** Adds the clauses of a `switch` or `select` to `parts`. */
function cases(cursor: Cursor, parts: SyntaxNode[], head: (cursor: Cursor) => SyntaxNode[]): SyntaxNode[] {
  cursor.expect("{");
  while (!cursor.accept("}")) {
    const { start } = cursor;
    const isDefault = cursor.accept("default");
    if (!isDefault) cursor.expect("case");
    const items = isDefault ? [] : head(cursor);
    cursor.expect(":");
    parts.push(cursor.node("expression_case", start, statements(cursor, items)));
  }
  return parts;
}

function caseTypes(cursor: Cursor): SyntaxNode[] {
  const types = [type(cursor)];
  while (cursor.accept(",")) types.push(type(cursor));
  return types;
}

function communication(cursor: Cursor): SyntaxNode[] {
  const node = simpleStatement(cursor);
  if (node.type === "inc_statement" || (node.type === "assignment_statement" && !node.has("="))) throw GIVE_UP;
  return [node];
}

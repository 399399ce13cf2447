// Types and signatures.
import { wordSet } from "../../../../../model/collections.js";
import type { Cursor } from "../../../quick/cursor.js";
import { as, GIVE_UP, marked } from "../../../quick/token-reader.js";
import type { SyntaxNode } from "../../../syntax.js";
import { enclosed, expression } from "./expressions.js";

const STARTS_TYPE = wordSet("<name> * [ ( <- map chan func struct interface");

export function type(cursor: Cursor, role = "type"): SyntaxNode {
  const outer = cursor.enter();
  const node = cursor.is("<name>") ? namedType(cursor, cursor.leaf("type_identifier")) : typeLiteral(cursor);
  cursor.leave(outer);
  return as(role, node);
}

function typeLiteral(cursor: Cursor): SyntaxNode {
  const { start, token } = cursor;
  cursor.next();
  switch (token) {
    case "*":
      return cursor.node("pointer_type", start, [type(cursor, "")]);
    case "[": {
      if (cursor.accept("]")) return cursor.node("slice_type", start, [type(cursor, "element")]);
      const length = as("length", enclosed(cursor, expression));
      cursor.expect("]");
      return cursor.node("array_type", start, [length, type(cursor, "element")]);
    }
    case "map": {
      cursor.expect("[");
      const key = type(cursor, "key");
      cursor.expect("]");
      return cursor.node("map_type", start, [key, type(cursor, "value")]);
    }
    case "<-":
    case "chan":
      if (token === "<-") cursor.expect("chan");
      else cursor.accept("<-");
      return cursor.node("channel_type", start, [type(cursor, "value")]);
    case "func":
      return cursor.node("function_type", start, signature(cursor, []));
    case "struct":
      return cursor.node("struct_type", start, group(cursor, "{", "}", field));
    case "interface":
      return cursor.node("interface_type", start, group(cursor, "{", "}", interfaceMember));
    case "(": {
      const inner = type(cursor, "");
      cursor.expect(")");
      return cursor.node("parenthesized_type", start, [inner]);
    }
    default:
      throw GIVE_UP;
  }
}

/** The rest of `T`, `p.T` or `p.T[A]`, after its first name. */
function namedType(cursor: Cursor, first: SyntaxNode): SyntaxNode {
  const name = cursor.accept(".") ? qualified(cursor, first, cursor.name("type_identifier")) : first;
  if (!cursor.accept("[")) return name;
  const types = [union(cursor)];
  while (cursor.continues("]", false)) types.push(union(cursor));
  return generic(cursor, name, types, cursor.lastEnd);
}

export function qualified(cursor: Cursor, owner: SyntaxNode, name: SyntaxNode): SyntaxNode {
  const parts = [renamed(cursor, owner, "package_identifier", "package"), as("name", name)];
  return cursor.node("qualified_type", owner.start, parts, "", name.end);
}

export function generic(cursor: Cursor, name: SyntaxNode, types: SyntaxNode[], end: number): SyntaxNode {
  const list = cursor.node("type_arguments", name.end, types, "type_arguments", end);
  return cursor.node("generic_type", name.start, [as("type", name), list], "", end);
}

/** A name again, once what follows has shown what it is. */
export function renamed(cursor: Cursor, name: SyntaxNode, nodeType: string, role = ""): SyntaxNode {
  return cursor.node(nodeType, name.start, name.children, role, name.end);
}

/** A constraint. One term stands for itself. */
function union(cursor: Cursor, first = term(cursor)): SyntaxNode {
  if (!cursor.is("|")) return first;
  const terms = [first];
  while (cursor.accept("|")) terms.push(term(cursor));
  return cursor.node("type_elem", first.start, terms);
}

function term(cursor: Cursor): SyntaxNode {
  const { start } = cursor;
  return cursor.accept("~") ? cursor.node("negated_type", start, [type(cursor, "")]) : type(cursor, "");
}

/** Items in brackets, with a `;` between them. */
export function group(cursor: Cursor, open: string, close: string, item: (cursor: Cursor) => SyntaxNode): SyntaxNode[] {
  const items: SyntaxNode[] = [];
  cursor.expect(open);
  while (!cursor.accept(close)) {
    items.push(item(cursor));
    if (!cursor.is(close)) cursor.expect(";");
  }
  return items;
}

/** Adds the names that follow a first one, each after a comma. */
export function names(cursor: Cursor, first = cursor.name("identifier", "name")): SyntaxNode[] {
  const parts = [first];
  while (cursor.accept(",")) parts.push(cursor.name("identifier", "name"));
  return parts;
}

/** After a name, whether a type follows it, as in `a [N]T`. If not, the name begins one, as in `a[T]`. */
function typeFollows(cursor: Cursor): boolean {
  if (!cursor.is("[")) return STARTS_TYPE.has(cursor.token);
  return cursor.text.startsWith("]", cursor.end) || cursor.peek(isTypeAfterBrackets);
}

function isTypeAfterBrackets(cursor: Cursor): boolean {
  let open = 0;
  do {
    if (cursor.is("[")) open++;
    else if (cursor.is("]")) open--;
    cursor.next();
  } while (open > 0 && !cursor.is("<end>"));
  return STARTS_TYPE.has(cursor.token);
}

function field(cursor: Cursor): SyntaxNode {
  const { start } = cursor;
  const isPointer = cursor.accept("*");
  const first = cursor.name("field_identifier", "name");
  let parts: SyntaxNode[];
  if (!isPointer && (cursor.is(",") || typeFollows(cursor))) {
    parts = names(cursor, first);
    parts.push(type(cursor));
  } else parts = [as("type", namedType(cursor, renamed(cursor, first, "type_identifier")))];
  cursor.accept("<string>");
  return cursor.node("field_declaration", start, parts);
}

function interfaceMember(cursor: Cursor): SyntaxNode {
  const { start } = cursor;
  const name = cursor.is("<name>") ? cursor.leaf("field_identifier", "name") : undefined;
  if (name && cursor.is("(")) return cursor.node("method_elem", start, signature(cursor, [name]));
  const terms = union(cursor, name && namedType(cursor, renamed(cursor, name, "type_identifier")));
  return terms.type === "type_elem" ? terms : cursor.node("type_elem", start, [terms]);
}

export function typeParameters(cursor: Cursor): SyntaxNode {
  const { start } = cursor;
  const declarations: SyntaxNode[] = [];
  cursor.expect("[");
  do {
    declarations.push(
      cursor.node("type_parameter_declaration", cursor.start, [...names(cursor), as("type", union(cursor))]),
    );
  } while (cursor.continues("]", false));
  return cursor.node("type_parameter_list", start, declarations, "type_parameters");
}

/** Adds the parameters and the result to `parts`. */
export function signature(cursor: Cursor, parts: SyntaxNode[]): SyntaxNode[] {
  parts.push(parameters(cursor, "parameters"));
  if (cursor.is("(")) parts.push(parameters(cursor, "result"));
  else if (STARTS_TYPE.has(cursor.token)) parts.push(type(cursor, "result"));
  return parts;
}

/** In `(a, b)` the names are types, and in `(a, b T)` they are not, so each waits for what follows. */
export function parameters(cursor: Cursor, role: string): SyntaxNode {
  const { start } = cursor;
  const declarations: SyntaxNode[] = [];
  let waiting: SyntaxNode[] = [];
  let named = 0;
  cursor.expect("(");
  for (let isFirst = true; cursor.continues(")", isFirst); isFirst = false) {
    const name = cursor.is("<name>") ? cursor.leaf("identifier", "name") : undefined;
    if (name && (cursor.is("...") || typeFollows(cursor))) {
      waiting.push(name);
      declarations.push(parameter(cursor, waiting));
      named++;
    } else if (name && cursor.is(",")) {
      waiting.push(name);
      continue;
    } else {
      addUnnamed(cursor, waiting, declarations);
      declarations.push(
        name ? unnamed(cursor, namedType(cursor, renamed(cursor, name, "type_identifier"))) : parameter(cursor, []),
      );
    }
    waiting = [];
  }
  addUnnamed(cursor, waiting, declarations);
  if (named > 0 && named < declarations.length) throw GIVE_UP;
  return cursor.node("parameter_list", start, declarations, role);
}

function parameter(cursor: Cursor, parts: SyntaxNode[]): SyntaxNode {
  const start = parts.length > 0 ? (parts[0] as SyntaxNode).start : cursor.start;
  const isVariadic = parts.length <= 1 && cursor.accept("...");
  parts.push(type(cursor));
  const node = cursor.node("parameter_declaration", start, parts);
  return isVariadic ? marked(node, "...") : node;
}

function addUnnamed(cursor: Cursor, typeNames: SyntaxNode[], declarations: SyntaxNode[]): void {
  for (const name of typeNames) declarations.push(unnamed(cursor, renamed(cursor, name, "type_identifier")));
}

function unnamed(cursor: Cursor, written: SyntaxNode): SyntaxNode {
  return cursor.node("parameter_declaration", written.start, [as("type", written)], "", written.end);
}

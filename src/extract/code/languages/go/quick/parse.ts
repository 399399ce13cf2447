// Go's quick parser: a file and its declarations.
import { wordSet } from "../../../../../model/collections.js";
import { type Cursor, parseWith } from "../../../quick/cursor.js";
import { GIVE_UP } from "../../../quick/token-reader.js";
import type { SyntaxNode, SyntaxTree } from "../../../syntax.js";
import { expressions } from "./expressions.js";
import { scan } from "./scanner.js";
import { block } from "./statements.js";
import { group, names, parameters, signature, type, typeParameters } from "./types.js";

/** What follows `type A[T` if `T` is a type parameter, and not the length of an array. */
const AFTER_TYPE_PARAMETER = wordSet("<name> , ~ [ interface func map chan struct");

const SPECS = new Map([
  ["import", { nodeType: "import_declaration", read: importSpec }],
  ["type", { nodeType: "type_declaration", read: typeSpec }],
  ["var", { nodeType: "var_declaration", read: (cursor: Cursor) => valueSpec(cursor, false) }],
  ["const", { nodeType: "const_declaration", read: (cursor: Cursor) => valueSpec(cursor, true) }],
]);

export function parseQuickly(text: string): SyntaxTree | undefined {
  return parseWith(text, scan, "source_file", (cursor) => {
    const items: SyntaxNode[] = [];
    while (!cursor.is("<end>")) {
      const { start } = cursor;
      if (cursor.accept("package"))
        items.push(cursor.node("package_clause", start, [cursor.name("package_identifier")]));
      else items.push(cursor.is("func") ? functionDeclaration(cursor) : declaration(cursor));
      cursor.expect(";");
    }
    return items;
  });
}

function functionDeclaration(cursor: Cursor): SyntaxNode {
  const { start } = cursor;
  cursor.next();
  const isMethod = cursor.is("(");
  const parts = isMethod ? [parameters(cursor, "receiver")] : [];
  parts.push(cursor.name("identifier", "name"));
  if (!isMethod && cursor.is("[")) parts.push(typeParameters(cursor));
  signature(cursor, parts);
  if (cursor.is("{")) parts.push(block(cursor));
  return cursor.node(isMethod ? "method_declaration" : "function_declaration", start, parts);
}

/** An `import`, `type`, `var` or `const`, single or grouped. */
export function declaration(cursor: Cursor): SyntaxNode {
  const { start } = cursor;
  const spec = SPECS.get(cursor.token);
  if (!spec) throw GIVE_UP;
  cursor.next();
  return cursor.node(spec.nodeType, start, cursor.is("(") ? group(cursor, "(", ")", spec.read) : [spec.read(cursor)]);
}

function importSpec(cursor: Cursor): SyntaxNode {
  const { start } = cursor;
  const parts = cursor.is("<name>") || cursor.is(".") ? [cursor.leaf("package_identifier", "name")] : [];
  if (!cursor.is("<string>")) throw GIVE_UP;
  parts.push(cursor.leaf("interpreted_string_literal", "path"));
  return cursor.node("import_spec", start, parts);
}

function typeSpec(cursor: Cursor): SyntaxNode {
  const { start } = cursor;
  const parts = [cursor.name("type_identifier", "name")];
  if (cursor.is("[") && cursor.peek(startsTypeParameters)) parts.push(typeParameters(cursor));
  const isAlias = cursor.accept("=");
  parts.push(type(cursor));
  return cursor.node(isAlias ? "type_alias" : "type_spec", start, parts);
}

function startsTypeParameters(cursor: Cursor): boolean {
  cursor.next();
  return cursor.accept("<name>") && AFTER_TYPE_PARAMETER.has(cursor.token);
}

function valueSpec(cursor: Cursor, isConstant: boolean): SyntaxNode {
  const { start } = cursor;
  const parts = names(cursor);
  const repeats = isConstant && (cursor.is(";") || cursor.is(")"));
  if (!repeats && !cursor.is("=")) parts.push(type(cursor));
  if (cursor.accept("=")) parts.push(cursor.node("expression_list", cursor.start, expressions(cursor, []), "value"));
  else if (isConstant && !repeats) throw GIVE_UP;
  return cursor.node(isConstant ? "const_spec" : "var_spec", start, parts);
}

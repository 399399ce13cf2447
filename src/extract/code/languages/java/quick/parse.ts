// A quick parser for Java. It leaves modules, files without a class and receiver parameters to the grammar.
import { type Cursor, parseWith } from "../../../quick/cursor.js";
import { GIVE_UP } from "../../../quick/token-reader.js";
import type { SyntaxNode, SyntaxTree } from "../../../syntax.js";
import { typeDeclaration } from "./declarations.js";
import { scan } from "./lexer.js";
import { modifiers } from "./modifiers.js";

export function parseQuickly(text: string): SyntaxTree | undefined {
  return parseWith(text, scan, "program", (cursor) => {
    const declarations: SyntaxNode[] = [];
    while (!cursor.is("<end>")) if (!cursor.accept(";")) declarations.push(declaration(cursor));
    return declarations;
  });
}

function declaration(cursor: Cursor): SyntaxNode {
  const { start } = cursor;
  if (cursor.accept("import")) {
    cursor.accept("static");
    return path(cursor, "import_declaration", start);
  }
  const parts = modifiers(cursor);
  const hasKeyword = parts[0] !== undefined && parts[0].children.at(-1)?.end !== parts[0].end;
  if (!hasKeyword && cursor.accept("package")) return path(cursor, "package_declaration", start);
  const declared = typeDeclaration(cursor, start, parts);
  if (!declared) throw GIVE_UP;
  return declared;
}

function path(cursor: Cursor, nodeType: string, start: number): SyntaxNode {
  const nameStart = cursor.start;
  let nameEnd: number;
  let isWildcard: boolean;
  do {
    nameEnd = cursor.end;
    cursor.expect("<name>");
    isWildcard = cursor.accept(".");
  } while (isWildcard && !(cursor.is("*") && nodeType === "import_declaration"));
  const parts = [cursor.node("scoped_identifier", nameStart, [], "", nameEnd)];
  if (isWildcard) parts.push(cursor.leaf("asterisk"));
  cursor.expect(";");
  return cursor.node(nodeType, start, parts);
}

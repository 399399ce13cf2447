// Arrays, and strings that may hold expressions.
import type { Cursor } from "../../../quick/cursor.js";
import { as, GIVE_UP } from "../../../quick/token-reader.js";
import { codeAt } from "../../../quick/tokens.js";
import type { SyntaxNode } from "../../../syntax.js";
import { expression, referenceOr } from "./expressions.js";
import { endOfWord, matchesAt, resumeAt, startsWord } from "./scanner.js";

/** Entries of a data table, which refer to nothing. The count bounds the pattern's stack. */
const PLAIN_ENTRIES = /(?:(?:'[^'\\]*'|\d+)(?: => (?:'[^'\\]*'|\d+))?,[ \t\n]*){1,500}/y;
const HEREDOC_OPENING = /[ \t]*(["']?)([a-z_]\w*)\1\n/iy;
const PLAIN_INDEX = /\[(?:-?\d+|\$?[a-z_]\w*)\]/iy;

/** An array's keys and values side by side. Only a pair that may name a method keeps the grammar's shape. */
export function array(cursor: Cursor): SyntaxNode {
  const { start } = cursor;
  const closing = cursor.is("[") ? "]" : ")";
  let isPattern = cursor.is("list");
  let isValue = false;
  cursor.next();
  if (closing === ")") cursor.expect("(");
  const parts: SyntaxNode[] = [];
  while (!cursor.accept(closing)) {
    const isLiteral = cursor.is("<string>") || cursor.is("<integer>");
    if (isLiteral && (isValue || parts.length !== 1) && matchesAt(PLAIN_ENTRIES, cursor.text, cursor.start)) {
      isValue = true;
      resumeAt(cursor, PLAIN_ENTRIES.lastIndex);
    } else if (cursor.accept(",")) isPattern = true;
    else {
      const isSpread = cursor.accept("...");
      const first = isSpread ? expression(cursor) : referenceOr(cursor, expression);
      if (!isSpread && cursor.accept("=>")) parts.push(as("key", first), referenceOr(cursor, expression));
      else parts.push(first);
      isValue ||= isSpread;
      if (!cursor.is(closing)) cursor.expect(",");
    }
  }
  // `mode` counts the patterns that nothing is assigned to yet.
  if (isPattern) cursor.mode++;
  if (isValue || isPattern) return cursor.node(isValue ? "table" : "pattern", start, parts);
  if (parts.length !== 2 || parts[0]?.role === "key" || !isString(parts[1])) return cursor.node("array", start, parts);
  const pair = parts.map((part) => cursor.node("array_element_initializer", part.start, [part]));
  return cursor.node("array_creation_expression", start, pair);
}

export const isString = (node: SyntaxNode | undefined): boolean =>
  node?.type === "string" || node?.type === "encapsed_string";

export function doubleQuoted(cursor: Cursor): SyntaxNode {
  const { start, text } = cursor;
  const parts: SyntaxNode[] = [];
  let at = start + 1;
  for (; codeAt(text, at) !== 34; at = readPiece(cursor, at, parts)) if (at >= text.length) throw GIVE_UP;
  resumeAt(cursor, at + 1);
  return cursor.node("encapsed_string", start, parts);
}

export function heredoc(cursor: Cursor): SyntaxNode {
  const { start, text } = cursor;
  HEREDOC_OPENING.lastIndex = cursor.end;
  const [, quote, label] = HEREDOC_OPENING.exec(text) ?? [];
  if (!label) throw GIVE_UP;
  const parts: SyntaxNode[] = [];
  let at = HEREDOC_OPENING.lastIndex;
  for (;;) {
    while (codeAt(text, at) === 32 || codeAt(text, at) === 9) at++;
    if (text.startsWith(label, at) && endOfWord(text, at) === at + label.length) break;
    if (quote === "'") at = text.indexOf("\n", at);
    else while (at < text.length && text.charCodeAt(at) !== 10) at = readPiece(cursor, at, parts);
    if (at < 0 || at >= text.length) throw GIVE_UP;
    at++;
  }
  resumeAt(cursor, at + label.length);
  return cursor.node("heredoc", start, parts);
}

/** Reads a character, an escape or an interpolation, and returns its end. */
function readPiece(cursor: Cursor, at: number, parts: SyntaxNode[]): number {
  const { text } = cursor;
  const code = text.charCodeAt(at);
  if (code === 92) return codeAt(text, at + 1) === 10 ? at + 1 : at + 2;
  if (code === 36) return readVariable(cursor, at, parts);
  if (code !== 123 || codeAt(text, at + 1) !== 36) return at + 1;
  resumeAt(cursor, at + 1);
  parts.push(expression(cursor));
  if (!cursor.is("}")) throw GIVE_UP;
  return cursor.end;
}

function readVariable(cursor: Cursor, start: number, parts: SyntaxNode[]): number {
  const { text } = cursor;
  if (codeAt(text, start + 1) === 123) throw GIVE_UP;
  if (!startsWord(codeAt(text, start + 1))) return start + 1;
  const end = endOfWord(text, start + 1);
  if (codeAt(text, end) === 91 && !matchesAt(PLAIN_INDEX, text, end)) throw GIVE_UP;
  if (!text.startsWith("->", end) || !startsWord(codeAt(text, end + 2))) return end;
  const name = cursor.node("name", end + 2, [], "name", endOfWord(text, end + 2));
  const object = cursor.node("variable_name", start, [], "object", end);
  parts.push(cursor.node("member_access_expression", start, [object, name], "", name.end));
  return name.end;
}

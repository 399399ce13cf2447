// Annotations and modifiers.
import { wordSet } from "../../../../../model/collections.js";
import type { Cursor } from "../../../quick/cursor.js";
import { as, GIVE_UP } from "../../../quick/token-reader.js";
import { codeAt, isLetter } from "../../../quick/tokens.js";
import type { SyntaxNode } from "../../../syntax.js";
import { expression, initialiser } from "./expressions.js";
import { isWord } from "./lexer.js";
import { isAnnotationType, isKey } from "./lookahead.js";

const MODIFIERS = wordSet(
  "public protected private static abstract final default synchronized native transient volatile strictfp",
);
const NO_ANNOTATIONS: readonly SyntaxNode[] = [];

/** The first parts of a declaration: its `modifiers` node, or nothing. */
export function modifiers(cursor: Cursor): SyntaxNode[] {
  const { start } = cursor;
  const marks: SyntaxNode[] = [];
  const keywords: string[] = [];
  for (; ; cursor.next()) {
    while (isAnnotation(cursor)) marks.push(annotation(cursor));
    if (!cursor.is("<name>")) {
      if (!MODIFIERS.has(cursor.token)) break;
      keywords.push(cursor.token);
    } else if (isWord(cursor, "non") && cursor.text.startsWith("-sealed ", cursor.end)) cursor.end += "-sealed".length;
    else if (!isWord(cursor, "sealed")) break;
  }
  if (cursor.start === start) return [];
  const node = cursor.node("modifiers", start, marks);
  for (const keyword of keywords) node.addToken(keyword);
  return [node];
}

export function annotations(cursor: Cursor): readonly SyntaxNode[] {
  if (!cursor.is("@")) return NO_ANNOTATIONS;
  const found: SyntaxNode[] = [];
  while (cursor.is("@")) found.push(annotation(cursor));
  return found;
}

function isAnnotation(cursor: Cursor): boolean {
  if (!cursor.is("@")) return false;
  const code = codeAt(cursor.text, cursor.end);
  return (isLetter(code) && code !== "i".charCodeAt(0)) || !cursor.peek(isAnnotationType);
}

function annotation(cursor: Cursor): SyntaxNode {
  const { start } = cursor;
  cursor.next();
  const nameStart = cursor.start;
  do cursor.expect("<name>");
  while (cursor.accept("."));
  const name = cursor.node("identifier", nameStart, [], "name");
  if (!cursor.is("(")) return cursor.node("marker_annotation", start, [name]);
  return cursor.node("annotation", start, [name, as("arguments", annotationArguments(cursor))]);
}

function annotationArguments(cursor: Cursor): SyntaxNode {
  const { start } = cursor;
  const outerHeight = cursor.enter();
  const values: SyntaxNode[] = [];
  cursor.next();
  if (cursor.is("<name>") && cursor.peek(isKey)) {
    do {
      if (!isKey(cursor)) throw GIVE_UP;
      values.push(elementValue(cursor));
    } while (cursor.accept(","));
  } else if (!cursor.is(")")) values.push(elementValue(cursor));
  cursor.expect(")");
  cursor.leave(outerHeight);
  return cursor.node("annotation_argument_list", start, values);
}

export function elementValue(cursor: Cursor): SyntaxNode {
  if (cursor.is("{")) return initialiser(cursor, elementValue);
  return cursor.is("@") ? annotation(cursor) : expression(cursor);
}

// Questions for `Cursor.peek`, where a type and an expression begin alike. They build nothing and check little, since
// the parser then reads the same tokens in earnest.
import { wordSet } from "../../../../../model/collections.js";
import type { Cursor } from "../../../quick/cursor.js";
import { acceptClosingAngle, PRIMITIVES } from "./lexer.js";

const IN_TYPE_ARGUMENTS = wordSet("<name> , . ? extends super [ ]");
const AFTER_CAST = wordSet("<name> <string> <char> <integer> <float> ( ! ~ this super new switch true false null");

/** At a statement: a type and a name. */
export function isVariable(cursor: Cursor): boolean {
  return skipType(cursor) && cursor.is("<name>");
}

/** At a `case`: a type, and a name or a record's components. */
export function isPattern(cursor: Cursor): boolean {
  return skipType(cursor) && (cursor.is("<name>") || cursor.is("("));
}

/** At a `<` after a name, as in `List<T>::size`. */
export function isGenericReference(cursor: Cursor): boolean {
  return skipTypeArguments(cursor) && (cursor.is("::") || cursor.is("["));
}

/** At a `(`. */
export function isLambda(cursor: Cursor): boolean {
  cursor.next();
  if (cursor.is(")") || cursor.is("final")) return true;
  if (!skipType(cursor)) return false;
  return cursor.is(",") || cursor.is("<name>") || cursor.is("...") || (cursor.accept(")") && cursor.is("->"));
}

/** At the `(` of a lambda: whether its parameters have no types. */
export function isNameList(cursor: Cursor): boolean {
  cursor.next();
  return cursor.accept("<name>") && (cursor.is(",") || cursor.is(")"));
}

/** At a `(`. */
export function isCast(cursor: Cursor): boolean {
  cursor.next();
  const isPrimitive = PRIMITIVES.has(cursor.token);
  do if (!skipType(cursor)) return false;
  while (cursor.accept("&"));
  return cursor.accept(")") && (isPrimitive || AFTER_CAST.has(cursor.token) || PRIMITIVES.has(cursor.token));
}

/** At an `@`. */
export function isAnnotationType(cursor: Cursor): boolean {
  cursor.next();
  return cursor.is("interface");
}

/** At a word that may be a keyword or a variable, such as `record`. */
export const isBeforeName = (cursor: Cursor): boolean => cursor.accept("<name>") && cursor.is("<name>");

/** In an annotation's arguments. */
export const isKey = (cursor: Cursor): boolean => cursor.accept("<name>") && cursor.accept("=");

export function isConstructorCall(cursor: Cursor): boolean {
  return (cursor.accept("this") || cursor.accept("super")) && cursor.is("(");
}

function skipType(cursor: Cursor): boolean {
  do {
    skipAnnotations(cursor);
    if (!cursor.is("<name>") && !PRIMITIVES.has(cursor.token)) return false;
    cursor.next();
    if (cursor.is("<") && !skipTypeArguments(cursor)) return false;
  } while (cursor.accept("."));
  for (skipAnnotations(cursor); cursor.accept("["); skipAnnotations(cursor)) if (!cursor.accept("]")) return false;
  return true;
}

function skipTypeArguments(cursor: Cursor): boolean {
  let depth = 0;
  do {
    skipAnnotations(cursor);
    if (cursor.accept("<")) depth++;
    else if (acceptClosingAngle(cursor)) depth--;
    else if (IN_TYPE_ARGUMENTS.has(cursor.token) || PRIMITIVES.has(cursor.token)) cursor.next();
    else return false;
  } while (depth > 0);
  return true;
}

function skipAnnotations(cursor: Cursor): void {
  while (cursor.accept("@")) {
    do cursor.next();
    while (cursor.accept("."));
    for (let depth = Number(cursor.accept("(")); depth > 0 && !cursor.is("<end>"); cursor.next()) {
      if (cursor.is("(")) depth++;
      else if (cursor.is(")")) depth--;
    }
  }
}

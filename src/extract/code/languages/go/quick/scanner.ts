import { wordSet } from "../../../../../model/collections.js";
import type { Cursor } from "../../../quick/cursor.js";
import { GIVE_UP } from "../../../quick/token-reader.js";
import { codeAt, endOfClosing, endOfMatch, isDigit, isLetter, skipBlank, Vocabulary } from "../../../quick/tokens.js";

const KEYWORDS = new Vocabulary(`break case chan const continue default defer else fallthrough for func go goto if
  import interface map package range return select struct switch type var`);
const OPERATORS = new Vocabulary(`+ - * / % & | ^ << >> &^ += -= *= /= %= &= |= ^= <<= >>= &^= && || <- ++ -- == < > = !
  ~ != <= >= := ... ( ) [ ] { } , ; . :`);
const ENDS_STATEMENT = wordSet("<name> <number> <string> <rune> break continue fallthrough return ++ -- ) ] }");

const NAME = /[\p{L}_][\p{L}\p{Nd}_]*/uy;
const NUMBER =
  /0[xX](?:_?[\da-fA-F])+|0[oO]?(?:_?[0-7])+(?![\d.])|0[bB](?:_?[01])+|(?:\d(?:_?\d)*(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d+)?/y;
const ESCAPE = /\\(?:[abfnrtv\\'"]|[0-7]{3}|x[\da-fA-F]{2}|u[\da-fA-F]{4}|U[\da-fA-F]{8})/y;
const RUNE = new RegExp(`'(?:[^'\\\\\\n\\0]|${ESCAPE.source})'`, "uy");

/** A line end that closes a statement is given as an empty `;` just before the next token. */
export function scan(cursor: Cursor): void {
  const { text, end: from } = cursor;
  const start = skipBlank(cursor, from);
  cursor.start = start;
  const isOver = start === text.length;
  const code = codeAt(text, start);
  if ((isOver || hasLineEnd(text, from, start)) && ENDS_STATEMENT.has(cursor.token)) cursor.take(";", start);
  else if (isOver) cursor.take("<end>", start);
  else if (isLetter(code) || code >= 128) {
    KEYWORDS.takeWord(cursor);
    if (codeAt(text, cursor.end) >= 128) cursor.take("<name>", endOfMatch(cursor, NAME));
  } else if (code === 34) cursor.take("<string>", endOfString(text, start));
  else if (code === 96) cursor.take("<string>", endOfClosing(text, "`", start + 1));
  else if (code === 39) cursor.take("<rune>", endOfMatch(cursor, RUNE));
  else if (isDigit(code) || (code === 46 && isDigit(codeAt(text, start + 1)))) takeNumber(cursor);
  else OPERATORS.takeOperator(cursor);
}

function hasLineEnd(text: string, from: number, to: number): boolean {
  for (let at = from; at < to; at++) if (text.charCodeAt(at) === 10) return true;
  return false;
}

function endOfString(text: string, start: number): number {
  for (let at = start + 1; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === 34) return at + 1;
    if (code === 10 || code === 0) break;
    if (code !== 92) continue;
    ESCAPE.lastIndex = at++;
    if (!ESCAPE.test(text)) break;
  }
  throw GIVE_UP;
}

/** Imaginary numbers and hexadecimal fractions are left to the grammar. */
function takeNumber(cursor: Cursor): void {
  const end = endOfMatch(cursor, NUMBER);
  if (isLetter(codeAt(cursor.text, end))) throw GIVE_UP;
  cursor.take("<number>", end);
}

/** Whether the text from `start` to `end` is the word, without copying it. */
export function spells(text: string, start: number, end: number, word: string): boolean {
  return end - start === word.length && text.charCodeAt(start) === word.charCodeAt(0) && text.startsWith(word, start);
}

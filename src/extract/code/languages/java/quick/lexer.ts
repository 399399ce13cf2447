import type { Cursor } from "../../../quick/cursor.js";
import { GIVE_UP } from "../../../quick/token-reader.js";
import { codeAt, endOfMatch, isDigit, isLetter, skipBlank, Vocabulary } from "../../../quick/tokens.js";

/** Words that are keywords only in some places, such as `record` and `yield`, are names here. */
const KEYWORDS = new Vocabulary(`abstract assert boolean break byte case catch char class continue default do double
  else enum extends false final finally float for if implements import instanceof int interface long native new null
  package private protected public return short static strictfp super switch synchronized this throw throws transient
  true try void volatile while`);
const OPERATORS = new Vocabulary(`( ) { } [ ] ; , . ... @ :: : ? -> = == ! != ~ + ++ += - -- -= * *= / /= % %= & && &=
  | || |= ^ ^= < <= << <<= > >= >> >>= >>> >>>=`);

const NAME = /[\p{XID_Start}_$][\p{XID_Continue}$]*/uy;
// The groups of digits are counted, since each takes room on the stack of a regular expression.
const INTEGER =
  /(?:0x[\da-f]+(?:_[\da-f]+){0,64}|0b[01]+(?:_[01]+){0,64}|0(?:[0-7]+(?:_[0-7]+){0,64})?|[1-9]\d*(?:_\d+){0,64})l?/iy;
const FLOAT =
  /0x[\da-f]+(?:\.[\da-f]*)?p[+-]?\d+[fd]?|(?:\d+(?:_\d+){0,64}(?:\.(?:\d+(?:_\d+){0,64})?)?|\.\d+)(?:e[+-]?\d+)?[fd]?/iy;
const ESCAPE = /\\(?:[btnfrs"'\\0-7\n]|u[\da-fA-F]{4})/y;
const [NEWLINE, QUOTE, DOLLAR, APOSTROPHE, DOT, BACKSLASH] = [10, 34, 36, 39, 46, 92];

export function scan(cursor: Cursor): void {
  const { text } = cursor;
  const start = skipBlank(cursor, cursor.end);
  const code = codeAt(text, start);
  cursor.start = start;
  if (isLetter(code) || isRareLetter(code)) {
    KEYWORDS.takeWord(cursor);
    if (isRareLetter(codeAt(text, cursor.end))) cursor.take("<name>", endOfMatch(cursor, NAME));
  } else if (code === QUOTE) cursor.take("<string>", endOfLiteral(text, start));
  else if (code === APOSTROPHE && codeAt(text, start + 1) !== code) cursor.take("<char>", endOfLiteral(text, start));
  else if (isDigit(code) || (code === DOT && isDigit(codeAt(text, start + 1)))) takeNumber(cursor);
  else if (start === text.length) cursor.take("<end>", start);
  else OPERATORS.takeOperator(cursor);
}

const isRareLetter = (code: number): boolean => code === DOLLAR || code > 127;
const continuesNumber = (code: number): boolean => code === DOT || isDigit(code) || isLetter(code);

function takeNumber(cursor: Cursor): void {
  const { text, start } = cursor;
  if (text.charCodeAt(start) !== DOT) cursor.take("<integer>", endOfMatch(cursor, INTEGER));
  if (cursor.end <= start || continuesNumber(codeAt(text, cursor.end))) {
    cursor.take("<float>", endOfMatch(cursor, FLOAT));
    if (continuesNumber(codeAt(text, cursor.end)) || !/[.defp]/i.test(text.slice(start, cursor.end))) throw GIVE_UP;
  }
}

/** The end of a character, a string or a text block, all of whose escapes must be valid. */
function endOfLiteral(text: string, start: number): number {
  const quote = text.charCodeAt(start);
  const isBlock = codeAt(text, start + 1) === QUOTE && text.startsWith('"""', start);
  for (let at = start + (isBlock ? 3 : 1); at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === quote) {
      if (!isBlock) return at + 1;
      if (text.startsWith('"""', at)) return at + 3;
    } else if (code === BACKSLASH) {
      ESCAPE.lastIndex = at++;
      if (!ESCAPE.test(text)) break;
    } else if (code === 0 || (code === NEWLINE && !isBlock)) break;
  }
  throw GIVE_UP;
}

/** Whether the token is a name of this spelling. */
export function isWord(cursor: Cursor, word: string): boolean {
  return cursor.end - cursor.start === word.length && cursor.text.startsWith(word, cursor.start);
}

export function acceptWord(cursor: Cursor, word: string): boolean {
  return isWord(cursor, word) && cursor.accept("<name>");
}

/** Takes the `>` that ends type arguments, which may have been read as the start of `>>`. */
export function acceptClosingAngle(cursor: Cursor): boolean {
  if (cursor.is(">>") || cursor.is(">>>")) cursor.take(">", cursor.start + 1);
  return cursor.accept(">");
}

/** The node type of each primitive type's keyword. */
export const PRIMITIVES = new Map([
  ["byte", "integral_type"],
  ["short", "integral_type"],
  ["int", "integral_type"],
  ["long", "integral_type"],
  ["char", "integral_type"],
  ["float", "floating_point_type"],
  ["double", "floating_point_type"],
  ["boolean", "boolean_type"],
  ["void", "void_type"],
]);

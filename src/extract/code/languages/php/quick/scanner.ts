// Besides keywords and punctuation, the tokens are `<name>`, `<qualified>`, `<variable>`, `<integer>`, `<float>` and
// `<string>`, which is in single quotes. Of other strings only the opening is a token, and the parser reads on from it.
import type { Cursor } from "../../../quick/cursor.js";
import { GIVE_UP } from "../../../quick/token-reader.js";
import { addComment, codeAt, endOfClosing, endOfMatch, isDigit, isLetter, Vocabulary } from "../../../quick/tokens.js";

const KEYWORDS = new Vocabulary(
  `abstract and array as break case catch class clone const continue declare default do echo else elseif enddeclare
  endfor endforeach endif endswitch endwhile enum exit extends false final finally fn for foreach function global goto
  if implements include include_once instanceof insteadof interface list match namespace new null or parent print
  private protected public readonly require require_once return self static switch throw trait true try unset use var
  while xor yield`,
  true,
);
const OPERATORS = new Vocabulary(
  `( ) [ ] { } , ; : :: -> ?-> => ... #[ \\ $ " <<< @ ! ~ ? ++ -- + - * / % ** . & | ^ << >> && || ?? |> < > <= >= <=> <>
  == != === !== = += -= *= /= %= **= .= &= |= ^= <<= >>= ??= ?>`,
);
const INTEGER = /0x[\da-f]+(?:_[\da-f]+)*|0[bo]\d+(?:_\d+)*|\d+(?:_\d+)+(?![\d._e])/iy;
const FLOAT = /(?:\d+(?:_\d+)*(?:\.(?:\d+(?:_\d+)*)?)?|\.\d+)(?:e[+-]?\d+)?/iy;
const LINE_COMMENT_END = /\n|\?>|$/g;
const OPENING_TAG = /<\?(?:php(?=\s|$)|=)?|$/gi;
const ENUM_NAME = /\s+(?!extends\b|implements\b)[a-z_]/iy;

export const startsWord = (code: number): boolean => isLetter(code) || code > 0xa0;

export function scan(cursor: Cursor): void {
  const { text } = cursor;
  const start = skipBlank(cursor, cursor.end === 0 ? endOfMarkup(text, 0) : cursor.end);
  const code = codeAt(text, start);
  cursor.start = start;
  if (startsWord(code)) word(cursor);
  else if (code === 36 && startsWord(codeAt(text, start + 1))) cursor.take("<variable>", endOfWord(text, start + 1));
  else if (code === 39) cursor.take("<string>", endOfString(text, start));
  else if (isDigit(code) || (code === 46 && isDigit(codeAt(text, start + 1)))) number(cursor);
  else if (code === 92 && startsWord(codeAt(text, start + 1))) cursor.take("<qualified>", endOfPath(text, start));
  else if (start === text.length) cursor.take("<end>", start);
  else {
    OPERATORS.takeOperator(cursor);
    if (code === 63 && cursor.is("?>")) cursor.end = endOfMarkup(text, cursor.end);
  }
}

/** Whether the token is a plain name or a keyword, either of which may name a member. */
export function isWord(cursor: Cursor): boolean {
  return startsWord(codeAt(cursor.text, cursor.start)) && !cursor.is("<qualified>");
}

/** Whether a sticky pattern matches at an offset. Its `lastIndex` is then the end. */
export function matchesAt(pattern: RegExp, text: string, at: number): boolean {
  pattern.lastIndex = at;
  return pattern.test(text);
}

/** Goes on from an offset up to which the parser has read by itself. */
export function resumeAt(cursor: Cursor, offset: number): void {
  cursor.end = offset;
  cursor.next();
}

export function endOfWord(text: string, from: number): number {
  let at = from;
  for (let code = codeAt(text, at); startsWord(code) || isDigit(code); ) code = codeAt(text, ++at);
  return at;
}

function endOfPath(text: string, from: number): number {
  let at = from;
  while (codeAt(text, at) === 92 && startsWord(codeAt(text, at + 1))) at = endOfWord(text, at + 1);
  return at;
}

function word(cursor: Cursor): void {
  const { text } = cursor;
  KEYWORDS.takeWord(cursor);
  if (codeAt(text, cursor.end) > 0xa0) cursor.take("<name>", endOfWord(text, cursor.end));
  const end = endOfPath(text, cursor.end);
  if (end > cursor.end) cursor.take("<qualified>", end);
  else if (cursor.is("enum") && !matchesAt(ENUM_NAME, text, end)) cursor.token = "<name>";
}

function number(cursor: Cursor): void {
  const { text, start } = cursor;
  let end = start;
  while (isDigit(codeAt(text, end))) end++;
  const after = codeAt(text, end);
  if (after !== 46 && !isLetter(after)) cursor.take("<integer>", end);
  else if (matchesAt(INTEGER, text, start)) cursor.take("<integer>", INTEGER.lastIndex);
  else cursor.take("<float>", endOfMatch(cursor, FLOAT));
}

function endOfString(text: string, start: number): number {
  for (let at = start + 1; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === 39) return at + 1;
    if (code === 92) at++;
  }
  throw GIVE_UP;
}

/** Where code begins again after text that is only printed. */
function endOfMarkup(text: string, from: number): number {
  matchesAt(OPENING_TAG, text, from);
  return OPENING_TAG.lastIndex;
}

/** Unlike in C, `#` opens a comment too, and `?>` ends one. */
function skipBlank(cursor: Cursor, from: number): number {
  const { text } = cursor;
  let at = from;
  while (at < text.length) {
    const code = text.charCodeAt(at);
    if (code === 32 || code === 10 || code === 9) at++;
    else if (code !== 47 && code !== 35) break;
    else if (code === 47 && codeAt(text, at + 1) === 42) at = addComment(cursor, at, endOfClosing(text, "*/", at + 2));
    else if (code === 47 ? codeAt(text, at + 1) === 47 : codeAt(text, at + 1) !== 91) {
      LINE_COMMENT_END.lastIndex = at;
      at = addComment(cursor, at, LINE_COMMENT_END.exec(text)?.index ?? text.length);
    } else break;
  }
  return at;
}

// The pieces of a scanner. Each reads from `cursor.start` or a given offset, and allocates nothing but comments.
import { SyntaxNode } from "../syntax.js";
import { GIVE_UP, type TokenReader } from "./token-reader.js";

const ASCII = 128;
const DEAD = 0;
const ROOT = 1;
const WORD_UNITS = Uint8Array.from({ length: ASCII }, (_, code) => Number(/\w/.test(String.fromCharCode(code))));

/** Keywords or operators, as a trie over character codes. */
export class Vocabulary {
  private readonly steps: Uint16Array;
  /** For each state, the token that ends there, or "". */
  private readonly tokens = ["", ""];

  /** `spellings` are separated by white space. With `ignoresCase`, give them in lower case. */
  constructor(spellings: string, ignoresCase = false) {
    const steps = new Uint16Array((spellings.length + 2) * ASCII);
    // A property key is the one string that the parser's literals are too, so that comparing them takes no reading.
    for (const token of Object.keys(Object.fromEntries(spellings.split(/\s+/).map((spelling) => [spelling, 0])))) {
      let state = ROOT;
      for (const character of token) {
        const row = state * ASCII;
        state = steps[row + character.charCodeAt(0)] || this.tokens.push("") - 1;
        steps[row + character.charCodeAt(0)] = state;
        if (ignoresCase) steps[row + character.toUpperCase().charCodeAt(0)] = state;
      }
      this.tokens[state] = token;
    }
    this.steps = steps;
  }

  /** Takes a keyword or a `<name>` of ASCII letters, digits and `_`. The caller sees to any other letter after it. */
  takeWord(cursor: TokenReader): void {
    const { text } = cursor;
    const { steps } = this;
    let state = ROOT;
    let end = cursor.start;
    for (; end < text.length; end++) {
      const code = text.charCodeAt(end);
      if (code >= ASCII || WORD_UNITS[code] === 0) break;
      if (state !== DEAD) state = steps[state * ASCII + code] as number;
    }
    const token = this.tokens[state] as string;
    cursor.take(token === "" ? "<name>" : token, end);
  }

  /** Takes the longest operator or punctuation, and gives up if there is none. */
  takeOperator(cursor: TokenReader): void {
    const { text, start } = cursor;
    let found = DEAD;
    let end = start;
    for (let at = start, state = ROOT; at < text.length; at++) {
      const code = text.charCodeAt(at);
      state = code < ASCII ? (this.steps[state * ASCII + code] as number) : DEAD;
      if (state === DEAD) break;
      if (this.tokens[state] === "") continue;
      found = state;
      end = at + 1;
    }
    if (found === DEAD) throw GIVE_UP;
    cursor.take(this.tokens[found] as string, end);
  }
}

export const isDigit = (code: number): boolean => code >= 48 && code <= 57;

/** An ASCII letter or `_`. */
export const isLetter = (code: number): boolean => ((code | 32) >= 97 && (code | 32) <= 122) || code === 95;

/** The code at an offset, or 0 past the end, where `charCodeAt` would make V8 drop its optimised code. */
export const codeAt = (text: string, at: number): number => (at < text.length ? text.charCodeAt(at) : 0);

/** Where a sticky pattern ends, which must match from the start of the token. For rare tokens. */
export function endOfMatch(cursor: TokenReader, pattern: RegExp): number {
  pattern.lastIndex = cursor.start;
  if (!pattern.test(cursor.text)) throw GIVE_UP;
  return pattern.lastIndex;
}

/** The offset of the next token, or the text's length. Records the comments of both C styles on the way. */
export function skipBlank(cursor: TokenReader, from: number): number {
  const { text } = cursor;
  let at = from;
  while (at < text.length) {
    const code = text.charCodeAt(at);
    if (code === 32 || code === 9 || code === 10 || code === 13) at++;
    else if (code !== 47) break;
    else if (codeAt(text, at + 1) === 47) at = addComment(cursor, at, endOfLine(text, at));
    else if (codeAt(text, at + 1) === 42) at = addComment(cursor, at, endOfClosing(text, "*/", at + 2));
    else break;
  }
  return at;
}

export function endOfLine(text: string, from: number): number {
  const end = text.indexOf("\n", from);
  return end < 0 ? text.length : end;
}

/** The offset after the next `closing`, which must be there. */
export function endOfClosing(text: string, closing: string, from: number): number {
  const at = text.indexOf(closing, from);
  if (at < 0) throw GIVE_UP;
  return at + closing.length;
}

/** Returns `end`. */
export function addComment(cursor: TokenReader, start: number, end: number): number {
  cursor.comments.push(new SyntaxNode("comment", "", start, end, undefined, cursor.text));
  return end;
}

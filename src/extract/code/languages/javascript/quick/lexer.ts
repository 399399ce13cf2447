import { wordSet } from "../../../../../model/collections.js";
import { GIVE_UP, TokenReader } from "../../../quick/token-reader.js";
import { SyntaxNode } from "../../../syntax.js";

const RESERVED = wordSet(`break case catch class const continue debugger default delete do else enum export extends
  false finally for function if import in instanceof new null return super switch this throw true try typeof var void
  while with await yield`);
const CONTEXTUAL = wordSet(`abstract accessor as asserts async declare from get global implements infer interface is
  keyof let module namespace of out override private protected public readonly require satisfies set static type
  undefined unique using any boolean never number object string symbol unknown`);
const OPERATORS = wordSet(`= == === => ! != !== + ++ += - -- -= * ** *= **= / /= % %= & && &= &&= | || |= ||= ^ ^=
  < << <= <<= > >> >>> >= >>= >>>= ? ?? ??= ?.`);
/** Gives a token as the one string that the parser's literals are too, so that comparing them takes no reading. */
const SPELLINGS = new Map(
  Object.keys(Object.fromEntries([...RESERVED, ...CONTEXTUAL, ...OPERATORS].map((token) => [token, 0]))).map(
    (token) => [token, { token, isName: !RESERVED.has(token) }],
  ),
);

const WORD = 1;
const DIGIT = 2;
const SINGLE = 3;
const ASCII = Uint8Array.from({ length: 128 }, (_, code) => {
  const character = String.fromCharCode(code);
  if (/[A-Za-z_$]/.test(character)) return WORD;
  if (/\d/.test(character)) return DIGIT;
  return "(){}[],;:~@`>".includes(character) ? SINGLE : 0;
});

const OPERATOR = /=>|[=!]={0,2}|\+\+|--|\?\.(?!\d)|(?:\*\*|&&|\|\||\?\?|<<|>{1,3}|[-+*/%&|^<])=?|\?/y;
const NUMBER =
  /(?:0x[\da-f][\da-f_]*|0[ob]\d[\d_]*|(?:(?:0|[1-9][\d_]*)(?:\.(?:\d[\d_]*)?)?|\.\d[\d_]*)(?:e[+-]?\d+)?)n?/iy;
const NAME = /#?[\p{ID_Start}_$][\p{ID_Continue}$]*/uy;

/**
 * Beside keywords and punctuation, a token is `<name>`, `<private>`, `<number>`, `<string>` or `<end>`. Where the
 * meaning of a character depends on the syntax, the parser has it read again.
 */
export class Lexer extends TokenReader {
  /** Whether the token is a word, and whether one that may name a variable. */
  isWord = false;
  isName = false;
  startsLine = false;

  next(): void {
    const { text } = this;
    let at = this.end;
    let code = 0;
    this.lastEnd = at;
    this.startsLine = this.isWord = this.isName = false;
    for (; at < text.length; at++) {
      code = text.charCodeAt(at);
      if (code === 32 || code === 9) continue;
      if (code === 10) this.startsLine = true;
      else if (code === 47 && (text[at + 1] === "/" || text[at + 1] === "*")) at = this.skipComment(at) - 1;
      else break;
    }
    this.start = at;
    this.end = at + 1;
    const kind = code < 128 ? ASCII[code] : WORD;
    if (at >= text.length) this.take("<end>", text.length);
    else if (kind === WORD) this.word(code);
    else if (kind === SINGLE) this.token = text.charAt(at);
    else if (code === 46) this.dot();
    else if (code === 34 || code === 39) this.string(code);
    else if (kind === DIGIT) this.number();
    else if (code === 35) this.take("<private>", this.endOf(NAME));
    else this.operator();
  }

  /** A `>` is read alone, since it may close type arguments: this reads the whole operator that it begins. */
  operator(): void {
    const end = this.endOf(OPERATOR);
    this.take(SPELLINGS.get(this.text.slice(this.start, end))?.token ?? "", end);
  }

  /** Where a sticky pattern ends, which must match from the start of the token. */
  endOf(pattern: RegExp): number {
    pattern.lastIndex = this.start;
    if (!pattern.test(this.text)) throw GIVE_UP;
    return pattern.lastIndex;
  }

  private word(first: number): void {
    const { text, start } = this;
    let end = start;
    let code = first;
    while (code < 128 && (ASCII[code] === WORD || ASCII[code] === DIGIT)) {
      code = ++end < text.length ? text.charCodeAt(end) : 0;
    }
    if (code >= 128) end = this.endOf(NAME);
    const length = end - start;
    const keyword = first >= 97 && length > 1 && length <= 10 ? SPELLINGS.get(text.slice(start, end)) : undefined;
    this.end = end;
    this.isWord = true;
    this.token = keyword === undefined ? "<name>" : keyword.token;
    this.isName = keyword === undefined || keyword.isName;
  }

  private number(): void {
    this.take("<number>", this.endOf(NUMBER));
    const after = ASCII[this.text.charCodeAt(this.end)];
    if (after === WORD || after === DIGIT) throw GIVE_UP;
  }

  private dot(): void {
    const after = this.text.charCodeAt(this.end);
    if (after >= 48 && after <= 57) this.number();
    else if (after === 46 && this.text[this.end + 1] === ".") this.take("...", this.start + 3);
    else this.token = ".";
  }

  private string(quote: number): void {
    const { text } = this;
    for (let at = this.end; at < text.length; at++) {
      const code = text.charCodeAt(at);
      if (code === quote) return this.take("<string>", at + 1);
      if (code === 10) break;
      if (code === 92) at++;
    }
    throw GIVE_UP;
  }

  private skipComment(start: number): number {
    const { text } = this;
    let end: number;
    if (text[start + 1] === "/") {
      end = text.indexOf("\n", start);
      if (end < 0) end = text.length;
    } else {
      end = text.indexOf("*/", start + 2) + 2;
      if (end === 1) throw GIVE_UP;
      this.startsLine ||= text.slice(start, end).includes("\n");
    }
    this.comments.push(new SyntaxNode("comment", "", start, end, undefined, text));
    return end;
  }
}

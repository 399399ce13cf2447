import { isWordUnit } from "../../../../../text/terms.js";
import { GIVE_UP } from "../../../quick/cursor.js";
import { codeAt, endOfMatch, isDigit, Vocabulary } from "../../../quick/tokens.js";
import { SyntaxNode } from "../../../syntax.js";

const KEYWORDS =
  new Vocabulary(`and as assert async await break class continue def del elif else except finally for from global
  if import in is lambda nonlocal not or pass raise return try while with yield None True False`);
const OPERATORS = new Vocabulary(`** // << >> -> - + * / % & | ^ @ < > = ! : ~ ; . ...
  **= //= <<= >>= -= += *= /= %= &= |= ^= @= <= >= == != :=`);
const NUMBER = /0[xob][\da-f_]+|(?:\d[\d_]*\.?[\d_]*|\.\d[\d_]*)(?:e[+-]?\d+)?j?/iy;
const STRING_PREFIX = /^(?:[rbuft]|r[bft]|[bft]r)$/i;
const MAX_DEPTH = 100;

/** Reads one token ahead, and makes the nodes. */
export class Lexer {
  readonly text: string;
  readonly comments: SyntaxNode[] = [];
  /** A keyword or punctuation as written, or `<name>`, `<number>`, `<string>`, `<newline>` or `<end>`. */
  token = "";
  start = 0;
  /** For a string, only the end of its prefix: the parser reads on from there. */
  end = 0;
  /** The end of the token before. */
  lastEnd = 0;
  /** Inside brackets a line end is only white space. */
  brackets = 0;
  private depth = 0;

  constructor(text: string) {
    this.text = text;
  }

  next(): void {
    const { text } = this;
    this.lastEnd = this.token === "<newline>" ? this.lastEnd : this.end;
    const skipsLines = this.brackets > 0 || this.token === "<newline>" || this.token === "";
    let at = this.end;
    let code = 0;
    for (; at < text.length; at++) {
      code = text.charCodeAt(at);
      if (code === 35) at = this.skipComment(at) - 1;
      else if (code === 92 && text[at + 1] === "\n") at++;
      else if (code !== 32 && code !== 9 && (code !== 10 || !skipsLines)) break;
    }
    this.start = at;
    this.end = at + 1;
    if (at >= text.length) this.token = skipsLines ? "<end>" : "<newline>";
    else if (code === 10) this.token = "<newline>";
    else if (code === 40 || code === 91 || code === 123) this.bracket(1);
    else if (code === 41 || code === 93 || code === 125) this.bracket(-1);
    else if (code === 44) this.token = ",";
    else if (code === 34 || code === 39) this.take("<string>", at);
    else if (isDigit(code === 46 ? codeAt(text, at + 1) : code)) this.take("<number>", endOfMatch(this, NUMBER));
    else if (isWordUnit(code)) this.word();
    else OPERATORS.takeOperator(this);
  }

  /** A method, because the compiler would take a field for unchanged between two comparisons. */
  is(token: string): boolean {
    return this.token === token;
  }

  accept(token: string): boolean {
    if (this.token !== token) return false;
    this.next();
    return true;
  }

  expect(token: string): void {
    if (!this.accept(token)) throw GIVE_UP;
  }

  /** The current token as a node. */
  leaf(type: string): SyntaxNode {
    const node = new SyntaxNode(type, "", this.start, this.end, undefined, this.text);
    this.next();
    return node;
  }

  name(): SyntaxNode {
    if (this.token !== "<name>") throw GIVE_UP;
    return this.leaf("identifier");
  }

  /** A node from `start` to the last token read. */
  node(type: string, start: number, children: SyntaxNode[], end = this.lastEnd): SyntaxNode {
    const node = new SyntaxNode(type, "", start, end, undefined, this.text);
    node.children = children;
    for (let i = 0; i < children.length; i++) (children[i] as SyntaxNode).parent = node;
    return node;
  }

  /** Counts a level of nesting, so that the stack stays bounded. */
  descend(levels: number): void {
    this.depth += levels;
    if (this.depth > MAX_DEPTH) throw GIVE_UP;
  }

  /** The current token's column. */
  indentation(): number {
    if (this.token === "<end>") return -1;
    let lineStart = this.start;
    while (lineStart > 0 && this.text.charCodeAt(lineStart - 1) !== 10) lineStart--;
    return this.start - lineStart;
  }

  take(token: string, end: number): void {
    this.token = token;
    this.end = end;
  }

  private bracket(change: number): void {
    this.brackets += change;
    this.token = this.text.charAt(this.start);
  }

  private word(): void {
    const { text, start } = this;
    KEYWORDS.takeWord(this);
    let { end } = this;
    const after = codeAt(text, end);
    if (after >= 128) {
      while (isWordUnit(codeAt(text, end))) end++;
      this.take("<name>", end);
    } else if ((after === 34 || after === 39) && end - start <= 2 && STRING_PREFIX.test(text.slice(start, end)))
      this.token = "<string>";
  }

  private skipComment(start: number): number {
    const lineEnd = this.text.indexOf("\n", start);
    const end = lineEnd < 0 ? this.text.length : lineEnd;
    this.comments.push(new SyntaxNode("comment", "", start, end, undefined, this.text));
    return end;
  }
}

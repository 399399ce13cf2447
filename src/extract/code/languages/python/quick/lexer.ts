import { isWordUnit } from "../../../../../text/terms.js";
import { GIVE_UP, TokenReader } from "../../../quick/token-reader.js";
import { addComment, codeAt, endOfLine, endOfMatch, isDigit, Vocabulary } from "../../../quick/tokens.js";
import type { SyntaxNode } from "../../../syntax.js";

const KEYWORDS =
  new Vocabulary(`and as assert async await break class continue def del elif else except finally for from global
  if import in is lambda nonlocal not or pass raise return try while with yield None True False`);
const OPERATORS = new Vocabulary(`** // << >> -> - + * / % & | ^ @ < > = ! : ~ ; . ...
  **= //= <<= >>= -= += *= /= %= &= |= ^= @= <= >= == != :=`);
const NUMBER = /0[xob][\da-f_]+|(?:\d[\d_]*\.?[\d_]*|\.\d[\d_]*)(?:e[+-]?\d+)?j?/iy;
const STRING_PREFIX = /^(?:[rbuft]|r[bft]|[bft]r)$/i;
const MAX_DEPTH = 100;

/**
 * Beside keywords and punctuation, a token is `<name>`, `<number>`, `<string>`, `<newline>` or `<end>`. Of a string it
 * is only the prefix: the parser reads on from there.
 */
export class Lexer extends TokenReader {
  /** Inside brackets a line end is only white space. */
  brackets = 0;

  next(): void {
    const { text } = this;
    this.lastEnd = this.token === "<newline>" ? this.lastEnd : this.end;
    const skipsLines = this.brackets > 0 || this.token === "<newline>" || this.token === "";
    let at = this.end;
    let code = 0;
    for (; at < text.length; at++) {
      code = text.charCodeAt(at);
      if (code === 35) at = addComment(this, at, endOfLine(text, at)) - 1;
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

  name(): SyntaxNode {
    if (this.token !== "<name>") throw GIVE_UP;
    return this.leaf("identifier");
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
}

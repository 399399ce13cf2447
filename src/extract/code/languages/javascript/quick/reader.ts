import { GIVE_UP } from "../../../quick/token-reader.js";
import type { SyntaxNode } from "../../../syntax.js";
import { Lexer } from "./lexer.js";

/** Knows where statements end, and goes back after a wrong guess. */
export class Reader extends Lexer {
  readonly hasTypes: boolean;
  readonly hasJsx: boolean;

  constructor(text: string, grammar: string) {
    super(text);
    this.hasTypes = grammar !== "javascript";
    this.hasJsx = grammar !== "typescript";
  }

  endsStatement(): boolean {
    return this.startsLine || this.token === ";" || this.token === "}" || this.token === "<end>";
  }

  semicolon(): void {
    if (this.token === ";") this.next();
    else if (this.endsStatement()) this.takeTrailingComments();
    else throw GIVE_UP;
  }

  /** Where a semicolon is left out, the grammars end the node after the comments on its last line. */
  takeTrailingComments(): void {
    const { comments, text } = this;
    if (!this.endsStatement() || this.token === ";") return;
    let first = comments.length;
    while (first > 0 && (comments[first - 1] as SyntaxNode).start >= this.lastEnd) first--;
    for (; first < comments.length; first++) {
      const { start, end } = comments[first] as SyntaxNode;
      if (text.slice(this.lastEnd, start).includes("\n")) return;
      if (!this.hasTypes && (text[start + 1] === "*" || this.token === "}")) return;
      this.lastEnd = end;
    }
  }

  name(role = "", type = "identifier"): SyntaxNode {
    if (!this.isName) throw GIVE_UP;
    return this.leaf(type, role);
  }

  /** Reads on from an offset: an earlier `lastEnd`, or the end of what the parser has read by itself. */
  moveTo(offset: number): void {
    const { comments } = this;
    if (offset < this.end) this.allowance -= this.end - offset;
    if (this.allowance < 0) throw GIVE_UP;
    while (comments.length > 0 && (comments[comments.length - 1] as SyntaxNode).start >= offset) comments.pop();
    this.end = offset;
    this.next();
  }

  /** Asks about the token after this one. */
  peek(test: (reader: Reader) => boolean): boolean {
    const { lastEnd, startsLine } = this;
    this.next();
    const answer = test(this);
    this.moveTo(lastEnd);
    this.startsLine = startsLine;
    return answer;
  }

  /** What `read` gives, or undefined with nothing taken. */
  attempt<Result>(read: (reader: Reader) => Result | undefined): Result | undefined {
    const { lastEnd, depth, height } = this;
    try {
      const result = read(this);
      if (result !== undefined) return result;
    } catch (error) {
      if (error !== GIVE_UP) throw error;
    }
    this.depth = depth;
    this.height = height;
    this.moveTo(lastEnd);
    return undefined;
  }
}

export const isNameOnLine = (reader: Reader): boolean => reader.isName && !reader.startsLine;

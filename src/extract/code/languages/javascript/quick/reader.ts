import { GIVE_UP } from "../../../quick/cursor.js";
import { SyntaxNode } from "../../../syntax.js";
import { Lexer } from "./lexer.js";

/** In levels of the grammar's tree, and below the depth at which that is cut off. */
const MAX_HEIGHT = 540;
const NESTING_HEIGHT = 6;
const LINK_HEIGHT = 3;
/** How many times over a text may be read again after wrong guesses, which keeps the time linear. */
const REREADINGS = 6;
const LEAST_LENGTH = 1000;

/** The parser's place in the text: it takes tokens, makes nodes, and goes back after a wrong guess. */
export class Reader extends Lexer {
  readonly hasTypes: boolean;
  readonly hasJsx: boolean;
  private depth = 0;
  /** The height of the tallest tree read at this depth. */
  private height = 0;
  private allowance: number;

  constructor(text: string, grammar: string) {
    super(text);
    this.hasTypes = grammar !== "javascript";
    this.hasJsx = grammar !== "typescript";
    this.allowance = Math.max(text.length, LEAST_LENGTH) * REREADINGS;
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
    if (this.token !== token) throw GIVE_UP;
    this.next();
  }

  /** Whether a list goes on, at its start or after an item. Takes the comma or the closing bracket. */
  continues(closing: string, isFirst: boolean): boolean {
    if (!isFirst && this.token !== closing) this.expect(",");
    if (this.token !== closing) return true;
    this.next();
    return false;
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

  /** The current token as a node. */
  leaf(type: string, role = ""): SyntaxNode {
    const node = new SyntaxNode(type, role, this.start, this.end, undefined, this.text);
    this.next();
    return node;
  }

  name(role = "", type = "identifier"): SyntaxNode {
    if (!this.isName) throw GIVE_UP;
    return this.leaf(type, role);
  }

  /** A node from `start` to the last token read. */
  node(type: string, start: number, children: SyntaxNode[], role = ""): SyntaxNode {
    const node = new SyntaxNode(type, role, start, this.lastEnd, undefined, this.text);
    node.children = children;
    for (let i = 0; i < children.length; i++) (children[i] as SyntaxNode).parent = node;
    return node;
  }

  /** Begins a level of nesting. Give the result to `leave`. */
  enter(): number {
    const { height } = this;
    this.height = 0;
    this.depth += NESTING_HEIGHT;
    if (this.depth > MAX_HEIGHT) this.abandon();
    return height;
  }

  leave(outerHeight: number): void {
    this.depth -= NESTING_HEIGHT;
    this.height += NESTING_HEIGHT;
    if (this.height < outerHeight) this.height = outerHeight;
  }

  /** Counts a link of a chain such as `a.b.c`, which makes the tree taller though the parser goes no deeper. */
  link(): void {
    this.height += LINK_HEIGHT;
    if (this.depth + this.height > MAX_HEIGHT) this.abandon();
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

  /** Gives up in a way that no `attempt` recovers from. */
  private abandon(): never {
    this.allowance = -1;
    throw GIVE_UP;
  }
}

export const isNameOnLine = (reader: Reader): boolean => reader.isName && !reader.startsLine;

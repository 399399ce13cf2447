// What the quick parsers share. Such a parser reads valid code several times as fast as the grammar, and gives the nodes
// that the extractor reads, by the grammar's names. At a syntax error or rare syntax it gives up, and tree-sitter decides.
import { SyntaxNode } from "../syntax.js";

/** Thrown at anything that a quick parser does not know, valid or not. */
export const GIVE_UP = new Error("left to the grammar");

/** In levels of the grammar's tree, and below the depth at which that is cut off. */
const MAX_HEIGHT = 540;
const NESTING_HEIGHT = 6;
const LINK_HEIGHT = 3;
/** How many times over a text may be read again after wrong guesses, which keeps the time linear. */
const REREADINGS = 6;
const LEAST_LENGTH = 1000;

/** A parser's place in the text: it takes tokens and makes nodes. */
export abstract class TokenReader {
  readonly text: string;
  readonly comments: SyntaxNode[] = [];
  /** A keyword or punctuation as written, or a class of tokens such as `<name>` or `<end>`. */
  token = "";
  start = 0;
  end = 0;
  /** The end of the token before. */
  lastEnd = 0;
  protected depth = 0;
  /** The height of the tallest tree read at this depth. */
  protected height = 0;
  protected allowance: number;

  constructor(text: string) {
    this.text = text;
    this.allowance = Math.max(text.length, LEAST_LENGTH) * REREADINGS;
  }

  /** Reads the token after `end`, and sets `lastEnd`, `token`, `start` and `end`. */
  abstract next(): void;

  /** For a scanner: sets the token that begins at `start`. */
  take(token: string, end: number): void {
    this.token = token;
    this.end = end;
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
    return !this.accept(closing);
  }

  /** The current token as a node. */
  leaf(type: string, role = ""): SyntaxNode {
    const node = new SyntaxNode(type, role, this.start, this.end, undefined, this.text);
    this.next();
    return node;
  }

  /** A node from `start` to the last token read. */
  node(type: string, start: number, children: SyntaxNode[], role = "", end = this.lastEnd): SyntaxNode {
    const node = new SyntaxNode(type, role, start, end, undefined, this.text);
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

  /** Gives up in a way that no `attempt` recovers from. */
  protected abandon(): never {
    this.allowance = -1;
    throw GIVE_UP;
  }
}

/** Names the field that a node fills in its parent. */
export function as(role: string, node: SyntaxNode): SyntaxNode {
  node.role = role;
  return node;
}

/** Notes a keyword or operator that stands directly in a node. */
export function marked(node: SyntaxNode, token: string): SyntaxNode {
  node.addToken(token);
  return node;
}

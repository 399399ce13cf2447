import type { SyntaxNode, SyntaxTree } from "../syntax.js";
import { GIVE_UP, TokenReader } from "./token-reader.js";

/** Reads the token after `cursor.end`, and sets `token`, `start` and `end`. `token` is still the one before. */
type Scanner = (cursor: Cursor) => void;

/** Goes back after a wrong guess. Languages write functions over it and do not extend it, so that V8 sees one shape. */
export class Cursor extends TokenReader {
  /** The language's own state. It is restored when the cursor goes back. */
  mode = 0;
  private readonly scan: Scanner;

  constructor(text: string, scan: Scanner) {
    super(text);
    this.scan = scan;
  }

  next(): void {
    this.lastEnd = this.end;
    this.scan(this);
  }

  /** Like `leaf`, where the token must be a `<name>`. */
  name(type: string, role = ""): SyntaxNode {
    if (this.token !== "<name>") throw GIVE_UP;
    return this.leaf(type, role);
  }

  /** What `read` gives, or undefined with nothing taken. Giving up inside it is slow, so return undefined if you can. */
  attempt<Result>(read: (cursor: Cursor) => Result | undefined): Result | undefined {
    return this.explore(read, true);
  }

  /** Asks about what lies ahead, from the current token on, and takes nothing. */
  peek(test: (cursor: Cursor) => boolean): boolean {
    return this.explore(test, false) === true;
  }

  private explore<Result>(read: (cursor: Cursor) => Result | undefined, keeps: boolean): Result | undefined {
    const { token, start, end, lastEnd, mode, depth, height } = this;
    const commentCount = this.comments.length;
    let result: Result | undefined;
    try {
      result = read(this);
    } catch (error) {
      if (error !== GIVE_UP) throw error;
      // A token that never ends, such as an open comment, has been read to the end of the text.
      if (this.lastEnd === this.end) this.end = this.text.length;
    }
    if (keeps && result !== undefined) return result;
    this.allowance -= this.end - end;
    if (this.allowance < 0) this.abandon();
    while (this.comments.length > commentCount) this.comments.pop();
    this.take(token, end);
    this.start = start;
    this.lastEnd = lastEnd;
    this.mode = mode;
    this.depth = depth;
    this.height = height;
    return result;
  }
}

/** The tree of a whole text, or undefined if the parser gives up. `read` starts at the first token and reads to `<end>`. */
export function parseWith(
  text: string,
  scan: Scanner,
  rootType: string,
  read: (cursor: Cursor) => SyntaxNode[],
): SyntaxTree | undefined {
  const cursor = new Cursor(text, scan);
  try {
    cursor.next();
    const children = read(cursor);
    if (!cursor.is("<end>")) return undefined;
    return { root: cursor.node(rootType, 0, children, "", text.length), comments: cursor.comments, flaw: undefined };
  } catch (error) {
    if (error === GIVE_UP) return undefined;
    throw error;
  }
}

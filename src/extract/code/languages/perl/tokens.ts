// Perl is read as tokens nested by their brackets. The tree-sitter grammar that is available as WebAssembly fails on
// most real modules, at idioms as plain as `$_[0]->{key}`, and declarations and calls need no more than this.
// Node types: word, variable, string, words (`qw`), literal, operator, and "(", "[" and "{" for what brackets hold.
import { wordSet } from "../../../../model/collections.js";
import { SyntaxNode, type SyntaxTree } from "../../syntax.js";

const MAX_DEPTH = 300;
const CLOSERS: Record<string, string> = { "(": ")", "[": "]", "{": "}", "<": ">" };
const QUOTE_TYPES = new Map([
  ["q", "string"],
  ["qq", "string"],
  ["qw", "words"],
  ...["qx", "qr", "m", "s", "tr", "y"].map((word): [string, string] => [word, "literal"]),
]);
/** After these a slash opens a pattern; after any other word it divides. */
const BEFORE_PATTERN = wordSet(
  "split grep map if elsif unless while until and or not return when join push like unlike ok",
);

const WORD = /(?:::)?[A-Za-z_\u0080-\uffff][\w\u0080-\uffff]*(?:::\w*)*/y;
const VARIABLE = /(?:\$#|[$@%&*])\${0,16}(?:(?:::)?\w+(?:::\w+)*|\^\w|(?=\{))|\$[^\s\w]|@[-+$]/y;
const NUMBER = /\d\w*(?:\.\d\w*)*/y;
const OPERATOR = /->(?:[@%$&]#?\*)?|=>|<=>|[=!]~|[=!<>]=|(?:\|\||&&|\/\/|\*\*|<<)=?|\+\+|--|[-+.*/|]=|./sy;
const HEREDOC = /<<(~?)(?:([A-Za-z_]\w*)| *"([^"\n]*)"| *'([^'\n]*)')/y;
const PROTOTYPE = /\([\s$@%&*;\\[\]+_]*\)/y;
const QUOTE_OPENING = /(?:\s+(?!#)|(?!\s))(?!=>)[^\w\s;)}]/y;
const FILE_TEST = /-[a-zA-Z](?=\s+[$"'])/y;
const FORMAT = /format(?: +\w+)? *= *\n/y;
const LINE = /[^\n]*/y;
const FLAGS = /[a-z]*/y;
const SPACE = /\s*/y;

type Growing = { -readonly [Key in "end"]: SyntaxNode[Key] };

export function readTokens(text: string): SyntaxTree {
  return new Reader(text).read();
}

class Reader {
  private readonly text: string;
  private readonly tree: SyntaxTree;
  private group: SyntaxNode;
  private depth = 0;
  private at = 0;
  /** The lines that end the here-documents opened on the current line. */
  private terminators: string[] = [];

  constructor(text: string) {
    this.text = text;
    this.group = new SyntaxNode("file", "", 0, text.length, undefined, text);
    this.tree = { root: this.group, comments: [], flaw: undefined };
  }

  read(): SyntaxTree {
    while (this.at < this.text.length) this.next(this.text.charAt(this.at));
    if (this.depth > 0) this.fail(this.group.start);
    return this.tree;
  }

  private next(char: string): void {
    const start = this.at;
    const startsLine = start === 0 || this.text[start - 1] === "\n";
    if (char <= " ") {
      this.at++;
      if (char === "\n")
        for (const end of this.terminators.splice(0)) this.skipLines((line) => line.trim() === end.trim());
    } else if (char === "#") {
      this.take(LINE);
      this.tree.comments.push(new SyntaxNode("comment", "", start, this.at, undefined, this.text));
    } else if (startsLine && char === "=" && /[a-z]/.test(this.text.charAt(start + 1))) {
      this.skipLines((line) => line.startsWith("=cut"));
    } else if (startsLine && this.take(FORMAT)) this.skipLines((line) => line.trim() === ".");
    else if (char === "(" && this.followsSub() && this.take(PROTOTYPE)) this.add("literal", start);
    else if ("([{".includes(char)) this.open(char);
    else if (")]}".includes(char)) this.close(char);
    else this.add(this.token(char), start);
  }

  /** Moves past one token, and returns its type. */
  private token(char: string): string {
    if ("\"'`".includes(char)) {
      this.skipQuoted();
      return "string";
    }
    const word = this.take(WORD)?.[0];
    if (word) return this.afterWord(word);
    if (this.take(NUMBER)) return "literal";
    const wantsTerm = this.wantsTerm();
    if (char === "/" && wantsTerm) {
      this.skipQuoted();
      this.take(FLAGS);
      return "literal";
    }
    if (char === "-" && wantsTerm && this.take(FILE_TEST)) return "operator";
    const heredoc = char === "<" ? this.take(HEREDOC) : undefined;
    if (heredoc) {
      this.terminators.push(heredoc[2] ?? heredoc[3] ?? heredoc[4] ?? "");
      return "literal";
    }
    // In a signature, `$)` is a nameless parameter and the closing bracket.
    const isNameless = this.text.startsWith("$)", this.at) && this.followsSub(this.group.parent, 1);
    const maybeVariable = "$@".includes(char) || wantsTerm || this.group.children.at(-1)?.type !== "variable";
    if (maybeVariable && !isNameless && this.take(VARIABLE)) return "variable";
    this.take(OPERATOR);
    return "operator";
  }

  private afterWord(word: string): string {
    if (word === "__END__" || word === "__DATA__") {
      this.at = this.text.length;
      return "end";
    }
    const type = QUOTE_TYPES.get(word);
    const previous = this.group.children.at(-1);
    if (!type || isToken(previous, "->") || isToken(previous, "sub") || !this.take(QUOTE_OPENING)) return "word";
    const opener = this.text.charAt(--this.at);
    this.skipQuoted();
    if (word === "s" || word === "tr" || word === "y") {
      // Without brackets, the first part's closer also opens the second.
      if (CLOSERS[opener]) this.take(SPACE);
      else this.at--;
      this.skipQuoted();
    }
    if (type === "literal") this.take(FLAGS);
    return type;
  }

  private wantsTerm(): boolean {
    const previous = this.group.children.at(-1);
    if (!previous) return true;
    if (previous.type === "word")
      return BEFORE_PATTERN.has(previous.text) && !isToken(this.group.children.at(-2), "->");
    // A brace at the end of a line closes a block far more often than a subscript.
    if (previous.type === "{")
      return (
        this.text[previous.end] === "\n" && !this.text.startsWith("/ ", this.at) && !this.text.startsWith("//", this.at)
      );
    return previous.type === "operator" && !/^(?:\+\+|--|->.+)$/.test(previous.text);
  }

  private followsSub(group: SyntaxNode | undefined = this.group, skipped = 0): boolean {
    const [keyword, last] = [group?.children.at(-2 - skipped), group?.children.at(-1 - skipped)];
    return isToken(last, "sub") || (isToken(keyword, "sub") && last?.type === "word");
  }

  private open(bracket: string): void {
    const start = this.at++;
    if (++this.depth > MAX_DEPTH) this.tree.flaw ??= { kind: "nesting too deep", offset: start };
    else this.group = new SyntaxNode(bracket, "", start, this.text.length, this.group, this.text);
  }

  private close(bracket: string): void {
    const start = this.at++;
    if (this.depth > MAX_DEPTH) {
      this.depth--;
      return;
    }
    if (CLOSERS[this.group.type] !== bracket) {
      this.fail(start);
      // A brace ends whatever was left open inside its block. Any other stray bracket is dropped.
      if (bracket !== "}") return;
      while (this.group.parent && this.group.type !== "{") this.leave();
    }
    this.leave();
  }

  private leave(): void {
    const { parent } = this.group;
    if (!parent) return;
    (this.group as Growing).end = this.at;
    this.group = parent;
    this.depth--;
  }

  private skipQuoted(): void {
    const { text, at: start } = this;
    const opener = text.charAt(start);
    const closer = CLOSERS[opener] ?? opener;
    let open = 1;
    for (this.at++; this.at < text.length && open > 0; this.at++) {
      const char = text[this.at];
      if (char === closer) open--;
      else if (char === "\\") this.at++;
      else if (char === opener) open++;
    }
    this.at = Math.min(this.at, text.length);
    if (open > 0) this.fail(start);
  }

  private skipLines(isLast: (line: string) => boolean): void {
    for (let isDone = false; !isDone && this.at < this.text.length; this.at++)
      isDone = isLast(this.take(LINE)?.[0] ?? "");
  }

  private take(pattern: RegExp): RegExpExecArray | undefined {
    pattern.lastIndex = this.at;
    const match = pattern.exec(this.text) ?? undefined;
    if (match) this.at = pattern.lastIndex;
    return match;
  }

  private add(type: string, start: number): void {
    if (this.depth <= MAX_DEPTH && type !== "end") new SyntaxNode(type, "", start, this.at, this.group, this.text);
  }

  private fail(offset: number): void {
    this.tree.flaw ??= { kind: "syntax error", offset };
  }
}

export function isToken(node: SyntaxNode | undefined, text: string): boolean {
  return node !== undefined && node.end - node.start === text.length && node.text === text;
}

/** The names and strings in a list, however they are quoted or bracketed. */
export function wordsOf(tokens: readonly SyntaxNode[]): string[] {
  return tokens.flatMap((token) => {
    if (token.type === "word") return [token.text];
    if (token.type !== "string" && token.type !== "words") return wordsOf(token.children);
    const content = token.text.replace(/^(?:q[qw]?\s*)?./, "").slice(0, -1);
    return token.type === "string" ? [content] : (content.match(/\S+/g) ?? []);
  });
}

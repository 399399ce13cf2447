// The leaf blocks of Markdown or MDX, from markdown-it's block parser.
import markdownIt, { type Env, type MarkdownIt, type Token } from "markdown-it";
import { cached } from "../../model/collections.js";

export type Syntax = "markdown" | "mdx";

export type Block = { text: string; line: number } & (
  | { kind: "prose" | "html" }
  | { kind: "heading"; level: number }
  | { kind: "code"; info: string }
);

/** A parser, and the link definitions that it has met in one document. */
export interface Parsing {
  parser: MarkdownIt;
  env: Env;
}

/** MkDocs indents the text of an admonition or a tab, which CommonMark would take for code. */
const ADMONITION = /^(?:!!!|\?\?\?\+?|===) /;
const MAX_ADMONITION_DEPTH = 4;

const parsers = new Map<Syntax, MarkdownIt>();

export function startParsing(syntax: Syntax): Parsing {
  return { parser: cached(parsers, syntax, () => createParser(syntax)), env: {} };
}

export function parseBlocks(source: string, firstLine: number, parsing: Parsing, blocks: Block[], depth = 0): void {
  const tokens: Token[] = [];
  parsing.parser.block.parse(source, parsing.parser, parsing.env, tokens);
  tokens.forEach(({ type, map, content: text, info }, index) => {
    const line = firstLine + (map?.[0] ?? 0);
    if (type === "inline") {
      const opener = tokens[index - 1];
      // A table with a rule below it has the form of an underlined heading.
      const isHeading = opener?.type === "heading_open" && !/^\|.*\n/.test(text);
      blocks.push(
        isHeading ? { kind: "heading", text, line, level: Number(opener.tag.slice(1)) } : { kind: "prose", text, line },
      );
    } else if (type === "html_block") blocks.push({ kind: "html", text, line });
    else if (type === "fence") blocks.push({ kind: "code", text, line: line + 1, info });
    else if (type === "code_block") {
      const isAdmonition = depth < MAX_ADMONITION_DEPTH && ADMONITION.test(tokens[index - 2]?.content ?? "");
      if (isAdmonition) parseBlocks(text, line, parsing, blocks, depth + 1);
      else blocks.push({ kind: "code", text, line, info: "" });
    }
  });
}

/** Tables are left as paragraphs, which keeps their lines. MDX has no indented code, and Markdown goes on inside JSX. */
function createParser(syntax: Syntax): MarkdownIt {
  const parser = markdownIt({ html: syntax === "markdown" }).disable(syntax === "mdx" ? ["table", "code"] : "table");
  parser.normalizeLink = (url) => url;
  parser.validateLink = () => true;
  // The library's own tokens take a quarter of the parse to construct, and its block rules only assign to their fields.
  parser.block.State = class extends parser.block.State {
    override push(type: string, tag: string, nesting: -1 | 0 | 1): Token {
      if (nesting < 0) this.level--;
      const token = { type, tag, level: this.level, map: null, content: "", markup: "", info: "", children: null };
      if (nesting > 0) this.level++;
      this.tokens.push(token as Token);
      return token as Token;
    }
  };
  return parser;
}

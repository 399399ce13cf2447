// The blocks of a Markdown or MDX body, from markdown-it's block parser.
import markdownIt, { type Env, type MarkdownIt, type Token } from "markdown-it";
import { cached } from "../../model/collections.js";
import type { Body } from "./document.js";
import { scanInline } from "./inline.js";
import { type Heading, sectionsOf } from "./sections.js";

export type Syntax = "markdown" | "mdx";

const OWN_ANCHOR = /\{(?:\/\*)?:? ?#([^\s{}*]{1,200}) ?(?:\*\/)?\}$/;
const UNRENDERED_HTML = /^\s*<(?:script|style|pre|textarea)\b/i;
const MDX_STATEMENT = /^(?:import|export)\s|^\{\/\*/;
/** MkDocs indents the text of an admonition or a tab, which CommonMark would take for code. */
const ADMONITION = /^(?:!!!|\?\?\?\+?|===) /;
const MAX_ADMONITION_DEPTH = 4;
const MAX_TITLE_LENGTH = 500;

const parsers = new Map<Syntax, MarkdownIt>();

export function readBody(text: string, firstLine: number, lineCount: number, syntax: Syntax): Body {
  const parser = cached(parsers, syntax, () => createParser(syntax));
  const env: Env = {};
  const found: Omit<Body, "sections"> = { links: [], codeSpans: [], fences: [], tags: [] };
  const context = { parser, env, found };
  const headings: Heading[] = [];

  const readBlocks = (source: string, sourceLine: number, depth: number): void => {
    const tokens: Token[] = [];
    parser.block.parse(source, parser, env, tokens);
    for (const [index, { type, map, content, info }] of tokens.entries()) {
      const line = sourceLine + (map?.[0] ?? 0);
      if (type === "inline") {
        const opener = tokens[index - 1];
        if (opener?.type === "heading_open" && !/^\|.*\n/.test(content)) {
          headings.push({ ...headingText(content, parser), level: Number(opener.tag.slice(1)), line });
        }
        if (syntax !== "mdx" || !MDX_STATEMENT.test(content)) scanInline(content, line, context);
      } else if (type === "html_block") {
        if (!UNRENDERED_HTML.test(content)) scanInline(content, line, context);
      } else if (type === "fence") {
        found.fences.push({ language: /[\w+#-]+/.exec(info)?.[0].toLowerCase() ?? "", text: content, line: line + 1 });
      } else if (type === "code_block") {
        const isAdmonition = depth < MAX_ADMONITION_DEPTH && ADMONITION.test(tokens[index - 2]?.content ?? "");
        if (isAdmonition) readBlocks(content, line, depth + 1);
        else found.fences.push({ language: "", text: content, line });
      }
    }
  };
  readBlocks(text, firstLine, 0);
  return { ...found, sections: sectionsOf(headings, lineCount) };
}

/** Tables are left as paragraphs, which keeps their lines. MDX has no indented code, and Markdown goes on inside JSX. */
function createParser(syntax: Syntax): MarkdownIt {
  const parser = markdownIt({ html: syntax === "markdown" }).disable(syntax === "mdx" ? ["table", "code"] : "table");
  parser.normalizeLink = (url) => url;
  return parser;
}

/** A heading as a reader sees it, without its markup. */
function headingText(content: string, parser: MarkdownIt): Pick<Heading, "title" | "anchor"> {
  const source = content.slice(0, MAX_TITLE_LENGTH).replace(/\n[\w-]+:: .*/g, "");
  const anchor = OWN_ANCHOR.exec(source);
  const marked = source.slice(0, anchor?.index).replace(/\[\[(?:[^[\]|]*\|)?([^[\]]*)\]\]/g, "$1");
  if (!/[`*_[<&\\\n]/.test(marked)) return { title: marked.trim(), anchor: anchor?.[1] };
  const parts = (parser.parseInline(marked, {})[0]?.children ?? []).map(({ type, content: text }) =>
    type === "text" || type === "code_inline" ? text : type === "softbreak" ? " " : "",
  );
  return { title: parts.join("").trim(), anchor: anchor?.[1] };
}

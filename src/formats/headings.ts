// Where a Markdown text can be cut or added to, as a parser sees it.
import MarkdownIt from "markdown-it";

export interface Heading {
  level: number;
  title: string;
  /** Offsets of its first line's start, and of the start of the line after it. */
  start: number;
  end: number;
}

/** It stops at blocks, and leaves their text unparsed. */
export const blockParser = new MarkdownIt("commonmark").disable(["inline", "text_join"]);
const PROBE = "\n\n# end\n";

/** Those at the top level: not in code, HTML, a quote or a list. */
export function headingsOf(text: string): Heading[] {
  const starts = [0, ...Array.from(text.matchAll(/\n/g), ({ index }) => index + 1)];
  const tokens = blockParser.parse(text, {});
  return tokens.flatMap(({ type, tag, level, map }, at) => {
    if (type !== "heading_open" || level > 0 || !map) return [];
    const title = tokens[at + 1]?.content.trim() ?? "";
    return { level: Number(tag.slice(1)), title, start: starts[map[0]] ?? 0, end: starts[map[1]] ?? text.length };
  });
}

/** Ends a fence, a comment or a raw HTML block that is left open, and would swallow whatever is added. */
export function closeOpenBlock(text: string): string {
  if (!/```|~~~|</.test(text)) return text;
  const last = blockParser.parse(text + PROBE, {}).at(-1);
  if (last?.type === "fence") return `${text}\n${last.markup}`;
  if (last?.type !== "html_block") return text;
  const [, tag, mark = ""] = /^\s*<(?:(\w+)|(!--|\?|!\[))?/.exec(last.content) ?? [];
  const closers: Record<string, string> = { "!--": "-->", "?": "?>", "![": "]]>" };
  return `${text}\n${tag ? `</${tag}>` : (closers[mark] ?? ">")}`;
}

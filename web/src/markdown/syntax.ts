// Markdown as wikis write it: CommonMark with tables, wikilinks and citations. The result is not yet safe to show.
import MarkdownIt, { type StateBlock, type StateCore, type StateInline } from "markdown-it";

const WIKILINK = /!?\[\[([^[\]\n]{1,500})\]\](?!\()/y;
const CITATION = /\^\[([^[\]\n]{1,2000})\]/y;
const COMMENT = /%%[\s\S]*?%%/y;
/** Two prices, or two shell variables, are no formula. */
const MATHEMATICS = /(\$\$[^`]+?\$\$|\$(?!\s)[^$`\n]+(?<!\s)\$(?!\w))/y;
/** Looking further for each mark would make a long paragraph slow. */
const MAX_LINES_BACK = 100;
const BARE_TAG = /^<([a-z][\w-]*)>$/i;
const NEEDS_NO_END = /^(?:br|BR|hr|wbr|p|li|dd|dt|td|th|tr)$/;

const parser = new MarkdownIt({ html: true, linkify: true });
const { escapeHtml } = parser.utils;
parser.linkify.set({ fuzzyLink: false });

function inlineRule(name: string, pattern: RegExp, htmlOf: (inner: string) => string): void {
  parser.inline.ruler.before("link", name, (state: StateInline, isSilent: boolean) => {
    pattern.lastIndex = state.pos;
    const match = pattern.exec(state.src);
    if (!match || pattern.lastIndex > state.posMax) return false;
    if (!isSilent) state.push("html_inline", "", 0).content = htmlOf(escapeHtml(match[1] ?? ""));
    state.pos += match[0].length;
    return true;
  });
}

/** From a mark on a line of its own to the line that ends with the next, across blank lines. */
function blockRule(name: string, mark: string, isShown: boolean): void {
  const rule = (state: StateBlock, first: number, end: number, isSilent: boolean): boolean => {
    if (lineOf(state, first) !== mark) return false;
    // Asked whether it ends a paragraph, it may be the closer of a mark in that paragraph.
    if (isSilent && first - state.line > MAX_LINES_BACK) return false;
    if (isSilent && state.getLines(state.line, first, 0, false).split(mark).length % 2 === 0) return false;
    let last = first + 1;
    while (last < end && !lineOf(state, last).includes(mark)) last++;
    if (last === end || !lineOf(state, last).endsWith(mark)) return false;
    if (isSilent) return true;
    state.line = last + 1;
    const content = state.getLines(first, state.line, state.blkIndent, true);
    if (isShown) Object.assign(state.push("code_block", "code", 0), { content, map: [first, state.line] });
    return true;
  };
  parser.block.ruler.before("fence", name, rule, { alt: ["paragraph"] });
}

function lineOf({ src, bMarks, eMarks }: StateBlock, line: number): string {
  return src.slice(bMarks[line], eMarks[line]).trim();
}

inlineRule("wikilink", WIKILINK, (inner) => `<a data-wikilink="${inner}"></a>`);
inlineRule("citation", CITATION, (inner) => `<span data-citation="${inner}"></span>`);
inlineRule("comment", COMMENT, () => "");
inlineRule("mathematics", MATHEMATICS, (source) => source);
blockRule("comment", "%%", false);
blockRule("mathematics", "$$", true);

// `[^1]: Ibid.` has the form of a link's definition, which would hide it. The last rule makes a paragraph of anything.
const paragraph = parser.block.ruler.getRules("").at(-1);
parser.block.ruler.before(
  "reference",
  "footnote",
  (state, first, end, isSilent) =>
    /^\[\^[^\]]+\]:/.test(lineOf(state, first)) && (isSilent || !!paragraph?.(state, first, end, false)),
  { alt: ["paragraph"] },
);

// A tag that is never closed is a word, as in `List<String>`. As HTML it would vanish, and `<title>` with all after it.
parser.core.ruler.push("words", ({ src, tokens }: StateCore) => {
  const closed = new Set(src.toLowerCase().match(/(?<=<\/)[\w-]+/g));
  for (const token of tokens.flatMap(({ children }) => children ?? [])) {
    const name = token.type === "html_inline" && BARE_TAG.exec(token.content)?.[1];
    if (name && !NEEDS_NO_END.test(name) && !closed.has(name.toLowerCase())) token.type = "text";
  }
});

parser.core.ruler.push("places", ({ tokens, env }: StateCore) => {
  for (const token of tokens) {
    if (token.map && token.nesting >= 0 && token.type !== "inline") {
      token.attrSet("data-first", String(token.map[0] + Number(env.firstLine)));
      token.attrSet("data-last", String(token.map[1] + Number(env.firstLine) - 1));
    }
    // A table's alignment comes as a style, which the page's policy forbids.
    const align = /text-align:(\w+)/.exec(String(token.attrGet("style")))?.[1];
    if (align) token.attrs = [["align", align]];
  }
});

for (const type of ["html_block", "html_inline"]) {
  // The sanitiser drops these, but merely parsing them makes the browser report a breach of the policy.
  parser.renderer.rules[type] = (tokens, at) =>
    (tokens[at]?.content ?? "")
      .replace(/<(\/?)style\b/gi, "<$1template")
      .replace(/<base\b/gi, "<wbr")
      .replace(/<[a-z][^<>]*/gi, (tag) => tag.replace(/(?<=[\s"'/])(?:style|on[a-z]+)(?=\s*=)/gi, "data-$&"));
}

/** Each block bears the lines that it came from, counted from `firstLine`. */
export function toHtml(text: string, firstLine: number): string {
  return parser.render(text, { firstLine });
}

// Markdown as wikis write it: CommonMark with tables, wikilinks and citations. The result is not yet safe to show.
import MarkdownIt, { type StateCore, type StateInline } from "markdown-it";

const WIKILINK = /!?\[\[([^[\]\n]{1,500})\]\](?!\()/y;
const CITATION = /\^\[([^[\]\n]{1,2000})\]/y;
const COMMENT = /%%[\s\S]*?%%/y;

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

inlineRule("wikilink", WIKILINK, (inner) => `<a data-wikilink="${inner}"></a>`);
inlineRule("citation", CITATION, (inner) => `<span data-citation="${inner}"></span>`);
inlineRule("comment", COMMENT, () => "");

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

// What a Markdown or MDX body holds: sections, links, code and tags.
import type { Block, Parsing, Syntax } from "./blocks.js";
import type { Body } from "./document.js";
import { scanInline } from "./inline.js";
import { type Heading, sectionsOf } from "./sections.js";

const OWN_ANCHOR = /\{(?:\/\*)?:? ?#([^\s{}*]{1,200}) ?(?:\*\/)?\}$/;
const UNRENDERED_HTML = /^\s*<(?:script|style|pre|textarea)\b/i;
const MDX_STATEMENT = /^(?:import|export)\s/;
const SIMPLE_SPAN = /(?<![`\\])`[^`\s](?:[^`\n]*[^`\s])?`(?!`)/g;
const SPAN_OR_WIKILINK = /(`[^`]*`)|\[\[(?:[^[\]|]*\|)?([^[\]]*)\]\]/g;
const MAX_TITLE_LENGTH = 500;

export function bodyOf(blocks: Block[], parsing: Parsing, lineCount: number, syntax: Syntax): Body {
  const found: Omit<Body, "sections"> = { links: [], codeSpans: [], fences: [], tags: [], cited: [] };
  let index = -1;
  /** The block and the offset at which the last comment of several blocks ends. */
  let resume = { index, at: 0 };
  const missingClosers = new Set<string>();
  const runsOn = (closer: string): boolean => {
    for (let next = index + 1; next < blocks.length && !missingClosers.has(closer); next++) {
      const at = blocks[next]?.kind === "code" ? -1 : (blocks[next]?.text.indexOf(closer) ?? -1);
      if (at < 0) continue;
      resume = { index: next, at: at + closer.length };
      return true;
    }
    missingClosers.add(closer);
    return false;
  };
  const context = { parser: parsing.parser, env: parsing.env, found, syntax, runsOn };
  const headings: Heading[] = [];
  for (const block of blocks) {
    const { kind, text, line } = block;
    index++;
    if (kind === "code") {
      found.fences.push({ language: /[\w+#-]+/.exec(block.info)?.[0].toLowerCase() ?? "", text, line });
      continue;
    }
    if (kind === "heading") {
      const { title, anchor } = headingText(text, parsing);
      headings.push({ title, anchor, level: block.level, line });
    }
    const isHidden = kind === "html" ? UNRENDERED_HTML.test(text) : syntax === "mdx" && MDX_STATEMENT.test(text);
    if (!isHidden && index >= resume.index) scanInline(text, line, context, index === resume.index ? resume.at : 0);
  }
  return Object.assign(found, { sections: sectionsOf(headings, lineCount) });
}

/** A heading as a reader sees it, without its markup. */
function headingText(content: string, { parser, env }: Parsing): Pick<Heading, "title" | "anchor"> {
  const source = content.slice(0, MAX_TITLE_LENGTH).replace(/\n[\w-]+:: .*/g, "");
  const anchor = OWN_ANCHOR.exec(source);
  const marked = source.slice(0, anchor?.index).replace(SPAN_OR_WIKILINK, "$1$2");
  const plain = marked.replace(SIMPLE_SPAN, "");
  if (!/[`*_[<&\\\n]/.test(plain)) return { title: marked.replaceAll("`", "").trim(), anchor: anchor?.[1] };
  const parts = (parser.parseInline(marked, env)[0]?.children ?? []).map(({ type, content: text }) =>
    type === "text" || type === "code_inline" ? text : type === "softbreak" ? " " : "",
  );
  return { title: parts.join("").trim(), anchor: anchor?.[1] };
}

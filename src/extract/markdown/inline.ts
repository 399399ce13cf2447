// Finds links, code spans and tags in a block's text. It follows CommonMark for those, but builds no tokens and
// jumps over plain words, which makes it several times faster than a full inline parse.
import { addTo } from "../../model/collections.js";
import { countUpTo } from "../../text/lines.js";
import type { Parsing, Syntax } from "./blocks.js";
import { citationEntries } from "./citation-entries.js";
import type { Body } from "./document.js";
import { pathLink, wikilink } from "./links.js";
import { matchAt } from "./plain-blocks.js";

const MARK = /[`\\[\]<#]|%%/g;
const MDX_MARK = /[`\\[\]<#]|%%|\{\/\*/g;
/** A stray `%%` is common in prose, so only one on a line of its own reaches past its block. */
const LONE_PERCENTS = /(?<=^|\n)%%[ \t]*(?:\n|$)/y;
const WIKILINK = /\[\[([^[\]\n]{1,500})\]\](?!\()/y;
const CITATION = /\[([^[\]\n]{1,2000})\]/y;
const TAG = /#([\p{L}\p{N}\p{M}_/-]{1,100})/uy;
const HTML_TAG = /<([a-z][\w.-]{0,40})(\s[^<>]{0,2000})?>|<[a-z][a-z\d+.-]{1,31}:[^\s<>]{1,2000}>/iy;
const HTML_ADDRESS = /\s(href|src|to)\s*=\s*(?:"([^"]*)"|'([^']*)')/i;
const LINK_END = /(?:\s+(?:"[^"]{0,1000}"|'[^']{0,1000}'|\([^()]{0,1000}\)))?\s*\)/y;
const REFERENCE_LABEL = /\[([^[\]]{0,999})\]/y;
const MAX_DESTINATION_LENGTH = 2000;

interface InlineContext extends Parsing {
  found: Pick<Body, "links" | "codeSpans" | "tags" | "cited">;
  syntax: Syntax;
  /** Told of a comment that the block leaves open. Says whether a later block closes it. */
  runsOn(closer: string): boolean;
}

export function scanInline(text: string, firstLine: number, context: InlineContext, from = 0): void {
  const marks = context.syntax === "mdx" ? MDX_MARK : MARK;
  marks.lastIndex = from;
  if (marks.test(text)) new InlineScanner(text, firstLine, context).scan(marks, from);
}

class InlineScanner {
  private readonly text: string;
  private readonly context: InlineContext;
  private readonly brackets: { at: number; spanCount: number }[] = [];
  private readonly missingClosers = new Set<string>();
  private backtickRuns: Map<number, number[]> | undefined;
  private line: number;
  private nextLineEnd: number;

  constructor(text: string, firstLine: number, context: InlineContext) {
    this.text = text;
    this.context = context;
    this.line = firstLine;
    this.nextLineEnd = text.indexOf("\n");
  }

  scan(marks: RegExp, from: number): void {
    for (let at = from, mark = matchAt(marks, this.text, at); mark; mark = matchAt(marks, this.text, at)) {
      while (this.nextLineEnd >= 0 && this.nextLineEnd < mark.index) {
        this.line++;
        this.nextLineEnd = this.text.indexOf("\n", this.nextLineEnd + 1);
      }
      at = this.read(mark[0], mark.index);
    }
  }

  /** Reads what starts at a mark, and returns the offset after it. */
  private read(mark: string, at: number): number {
    switch (mark) {
      case "`":
        return this.codeSpan(at);
      case "[":
        return this.openBracket(at);
      case "]":
        return this.closeBracket(at);
      case "<":
        return this.text.startsWith("<!--", at)
          ? this.skipComment(at, "-->", this.context.syntax === "mdx")
          : this.htmlTag(at);
      case "#":
        return this.tag(at);
      case "%%":
        return this.skipComment(at, "%%", matchAt(LONE_PERCENTS, this.text, at) !== null);
      case "{/*":
        return this.skipComment(at, "*/}", true);
      default:
        return at + 2;
    }
  }

  private codeSpan(at: number): number {
    let start = at;
    while (this.text[start] === "`") start++;
    const end = this.closingRun(start, start - at);
    if (end === undefined) return start;
    const text = this.text
      .slice(start, end)
      .replace(/\n[ \t]*/g, " ")
      .trim();
    this.context.found.codeSpans.push({ text, line: this.line, linked: false });
    return end + start - at;
  }

  /** Where the next run of exactly that many backticks starts. */
  private closingRun(from: number, length: number): number | undefined {
    const next = this.text.indexOf("`", from);
    if (length === 1 && next >= 0 && this.text[next + 1] !== "`") return next;
    if (!this.backtickRuns) {
      this.backtickRuns = new Map();
      for (const run of this.text.matchAll(/`+/g)) addTo(this.backtickRuns, run[0].length, run.index);
    }
    const runs = this.backtickRuns.get(length) ?? [];
    return runs[countUpTo(runs, from)];
  }

  private openBracket(at: number): number {
    const { links, codeSpans, tags, cited } = this.context.found;
    const wiki = matchAt(WIKILINK, this.text, at);
    if (!wiki?.[1]?.trim()) {
      const mark = this.text[at - 1] === "^" ? matchAt(CITATION, this.text, at)?.[1] : undefined;
      for (const { file } of mark ? citationEntries(mark).citations : []) cited.push({ file, line: this.line });
      this.brackets.push({ at, spanCount: codeSpans.length });
      return at + 1;
    }
    const before = this.text.slice(Math.max(0, at - 8), at);
    if (/(?:^|\s)#$/.test(before)) tags.push({ name: wiki[1], line: this.line });
    else links.push(wikilink(wiki[1], this.line, before.endsWith("!") || before === "{{embed "));
    return at + wiki[0].length;
  }

  private closeBracket(at: number): number {
    const opener = this.brackets.pop();
    const link = opener && (this.inlineDestination(at + 1) ?? this.referenceDestination(opener.at, at));
    if (!opener || !link) return at + 1;
    const { links, codeSpans } = this.context.found;
    links.push(pathLink(link.destination, this.line, this.text[opener.at - 1] === "!"));
    for (const span of codeSpans.slice(opener.spanCount)) span.linked = true;
    // The spans are marked now, so no bracket around this link has to visit them again.
    const outer = this.brackets.at(-1);
    if (outer) outer.spanCount = codeSpans.length;
    return link.end;
  }

  private inlineDestination(at: number): { destination: string; end: number } | undefined {
    if (this.text[at] !== "(") return undefined;
    let start = at + 1;
    while (this.text[start] === " " || this.text[start] === "\n") start++;
    const limit = Math.min(this.text.length, start + MAX_DESTINATION_LENGTH);
    const { ok, pos, str } = this.context.parser.helpers.parseLinkDestination(this.text, start, limit);
    const closing = ok ? matchAt(LINK_END, this.text, pos) : null;
    return closing ? { destination: str, end: pos + closing[0].length } : undefined;
  }

  private referenceDestination(open: number, close: number): { destination: string; end: number } | undefined {
    const { parser, env } = this.context;
    if (!env.references) return undefined;
    const second = matchAt(REFERENCE_LABEL, this.text, close + 1);
    const written = second?.[1] || (close - open <= 1000 ? this.text.slice(open + 1, close) : "");
    const label = parser.utils.normalizeReference(written);
    // `[^1]: word` defines a footnote, though it has the form of a link's definition.
    const reference = !label.startsWith("^") && Object.hasOwn(env.references, label) && env.references[label];
    return reference ? { destination: reference.href, end: close + 1 + (second?.[0].length ?? 0) } : undefined;
  }

  private htmlTag(at: number): number {
    const tag = matchAt(HTML_TAG, this.text, at);
    if (!tag) return at + 1;
    const [, attribute, doubleQuoted, singleQuoted] = HTML_ADDRESS.exec(tag[2] ?? "") ?? [];
    const address = tag[1] === undefined ? tag[0].slice(1, -1) : (doubleQuoted ?? singleQuoted);
    if (address) this.context.found.links.push(pathLink(address, this.line, attribute?.toLowerCase() === "src"));
    return at + tag[0].length;
  }

  private tag(at: number): number {
    const name = at === 0 || /\s/.test(this.text.charAt(at - 1)) ? matchAt(TAG, this.text, at)?.[1] : undefined;
    if (name && /\p{L}/u.test(name)) this.context.found.tags.push({ name, line: this.line });
    return at + 1;
  }

  private skipComment(at: number, closer: string, mayRunOn: boolean): number {
    const end = this.missingClosers.has(closer) ? -1 : this.text.indexOf(closer, at + 2);
    if (end >= 0) return end + closer.length;
    this.missingClosers.add(closer);
    return mayRunOn && this.context.runsOn(closer) ? this.text.length : at + 2;
  }
}

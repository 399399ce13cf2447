// Makes a model's Markdown fit for a page, or says what the model must mend.
import { citationMark, readCitationMarks } from "../../formats/citations.js";
import { plainText } from "../../formats/inert-text.js";
import { readWikilinks, replaceSpans, withoutCode } from "../../formats/wiki-text.js";
import { distinct } from "../../model/collections.js";
import type { Citation } from "../../model/context-pack.js";
import { nameOf } from "../../model/paths.js";
import { redactSecrets } from "../../text/secrets.js";
import type { Checked } from "./asker.js";
import { blocksOf, isHeadingBlock, withoutEmptySections } from "./blocks.js";
import { citedBy } from "./marks.js";
import { withoutPackaging } from "./packaging.js";
import { inOrder } from "./parts.js";
import { quoteFinder } from "./quotes.js";
import { follows, type Span } from "./spans.js";

const SOURCE_LIST = /^#+ (?:sources?|references|citations):?$/i;
/** How models write a citation when they do not write it as asked. */
const FOOTNOTE = /\[\^([\d ,–-]+)\](?!:)/g;
const BRACKETS = /(?<=[\s.,])\[(\d[\d ,–-]*)\](?![(:])/g;
const COPIED_NUMBER = /^\d+\| (?!.*\|)/gm;
/** A picture would be fetched, and a tag run, by whatever shows the page. */
const ACTIVE = /!(?=\[)|<(?!https?:\/\/)(?=[A-Za-z!?/])/g;

/** The blocks of a reply, citing files and lines in place of the numbers that `shown` was given. */
export function checkReply(reply: string, shown: readonly Span[]): Checked<string[]> {
  const text = withUsualMarks(unwrapped(reply));
  const marks = readCitationMarks(text);
  const problems: string[] = [];
  const claims = marks.map((mark, at) => ({
    ...mark,
    claim:
      text
        .slice(marks[at - 1]?.end ?? 0, mark.start)
        .split("\n\n")
        .at(-1) ?? "",
  }));
  const cited = replaceSpans(text, claims, ({ start, end, claim }) => {
    const spans = citedBy(text.slice(start + 2, end - 1), claim, shown);
    if (!spans) problems.push(`${text.slice(start, end).slice(0, 80)} does not name lines from 1 to ${shown.length}.`);
    return citationMark(citationsOf(spans ?? []));
  });
  const findQuoted = quoteFinder(shown);
  const blocks = withoutSourceList(blocksOf(cited), shown).map((block) => {
    const quoted = isUncitedProse(block) && findQuoted(block);
    return quoted ? `${block} ${citationMark(citationsOf(quoted))}` : block;
  });
  if (!blocks.some((block) => !isHeadingBlock(block) && /[\p{L}\p{N}]/u.test(withoutMarks(block))))
    return { problems: ["It has no text."] };
  const citing = blocks.filter((block) => readCitationMarks(block).length > 0).length;
  if (problems.length === 0 && (citing === 0 || blocks.filter(isUncitedProse).length > citing + 1))
    problems.push(
      `It cites ${citing === 0 ? "no" : "too few"} lines: end each paragraph with ^[N], N being a line's number.`,
    );
  if (/^\0/.test(withoutCode(`${cited}\n\n.`).slice(-1))) problems.push("A code fence is never closed.");
  return problems.length > 0 ? { problems: distinct(problems) } : { value: withoutEmptySections(blocks) };
}

const isUncitedProse = (block: string): boolean =>
  /^[\p{L}\p{N}]/u.test(block) && !block.endsWith(":") && readCitationMarks(block).length === 0;

/** Each run of neighbouring lines as one range. */
export function citationsOf(spans: readonly Span[]): Citation[] {
  const ordered = inOrder(spans);
  const citations: Citation[] = [];
  for (const [at, span] of ordered.entries()) {
    const last = citations.at(-1);
    if (last && (follows(span, ordered[at - 1]) || (last.file === span.source && last.end === span.line)))
      last.end = span.line;
    else citations.push({ file: span.source, start: span.line, end: span.line });
  }
  return citations;
}

/** Without citations, and with each wikilink as its label. */
export function withoutMarks(text: string): string {
  const marks = readCitationMarks(text).map(({ start, end }) => ({
    start: text[start - 1] === " " ? start - 1 : start,
    end,
  }));
  return withoutLinks(replaceSpans(text, marks, () => ""));
}

function withoutLinks(text: string): string {
  return replaceSpans(text, readWikilinks(text), ({ target, label }) => label ?? target);
}

/** Code writes the title, the front matter and the links, so the model's own go. */
function unwrapped(reply: string): string {
  const body = withoutLinks(withoutPackaging(redactSecrets(plainText(reply)).trim()));
  const inert = outsideCode(body, ACTIVE, (found) => (found === "!" ? "" : "&lt;"));
  return outsideCode(
    outsideCode(inert, COPIED_NUMBER, () => ""),
    /^# /gm,
    () => "## ",
  );
}

function withUsualMarks(text: string): string {
  const asMark = (found: string): string => `^[${found.replace(/[[\]^]/g, "")}]`;
  const usual = outsideCode(text, FOOTNOTE, asMark);
  return usual.includes("^[") ? usual : outsideCode(usual, BRACKETS, asMark);
}

function outsideCode(text: string, pattern: RegExp, replace: (found: string) => string): string {
  const found = [...withoutCode(text).matchAll(pattern)].map(({ 0: whole, index }) => ({
    start: index,
    end: index + whole.length,
  }));
  return replaceSpans(text, found, ({ start, end }) => replace(text.slice(start, end)));
}

/** A list that cites lines, and names no file or line, says something: the sources of a vitamin, or of an error. */
function withoutSourceList(blocks: string[], shown: readonly Span[]): string[] {
  const [heading = "", list = ""] = blocks.slice(-2);
  if (blocks.length < 3 || !SOURCE_LIST.test(heading) || !/^(?:[-*]|\d+\.) /.test(list)) return blocks;
  const words = withoutMarks(list);
  const namesMaterial = /\blines? \d/i.test(words) || shown.some(({ source }) => words.includes(nameOf(source)));
  return readCitationMarks(list).length > 0 && /\p{L}/u.test(words) && !namesMaterial ? blocks : blocks.slice(0, -2);
}

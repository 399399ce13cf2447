// The stretches of a page that are worth quoting: whole symbols and sections where they fit.

import type { Chunk } from "../../model/context-pack.js";
import { nodeId } from "../../model/ids.js";
import type { Section } from "../../model/pages.js";
import type { StoredSymbol } from "../../store/plane.js";
import { sha256 } from "../../text/hash.js";
import { type Lines, oneLine } from "../../text/lines.js";
import { estimateTokens } from "../../text/tokens.js";
import { type Evidence, onlyOnLines } from "../ranking/evidence.js";
import { bestPassage, type Passage } from "../ranking/passage.js";

const MAX_LINE_LENGTH = 2000;
const MAX_COMMENT_LINES = 14;
const PLAIN_REACH = 10;
const COMMENT = /^\s*(?:\/\/|\/?\*|#(?!include)|--|@)/;
const SMALLEST_ROOM = 20;

export interface Quotable {
  evidence: Evidence;
  lines: Lines;
  symbols: StoredSymbol[];
  sections: Section[];
  /** The first line after the front matter. */
  bodyLine: number;
}

export interface Quote {
  chunk: Chunk;
  /** The line for whose sake it is quoted. */
  anchor: number;
  symbol: StoredSymbol | undefined;
}

interface Span {
  startLine: number;
  endLine: number;
}

/** The best passage that overlaps none of `taken`, in at most `room` tokens; undefined if no match is left. */
export function nextQuote(page: Quotable, taken: Span[], room: number): Quote | undefined {
  const { evidence, lines, bodyLine } = page;
  const isFree = (line: number): boolean => line >= bodyLine && !taken.some((span) => overlaps(span, line, line));
  const left = onlyOnLines(evidence, isFree);
  const { matches, definitions } = left;
  const hasMatch = definitions.length > 0 || matches.some((match) => match.lines.length > 0);
  if (bodyLine > lines.count || (!hasMatch && taken.length > 0)) return undefined;

  const symbols = page.symbols.filter(
    (symbol) => !taken.some((span) => overlaps(span, symbol.startLine, symbol.endLine)),
  );
  const passage: Passage = hasMatch
    ? bestPassage(
        { ...left, ...(taken.length > 0 && { phrase: undefined, place: undefined, meant: undefined }) },
        symbols,
        lines,
      )
    : { startLine: bodyLine, endLine: lines.count, keyLine: bodyLine, symbol: undefined, isNamed: false };
  // An API page is read from its top: the endpoint and its parameters.
  const key = evidence.file.api && taken.length === 0 ? 1 : passage.isNamed ? passage.startLine : passage.keyLine;
  const anchor = isFree(key) ? key : (matches.flatMap((match) => match.lines)[0] ?? bodyLine);
  if (!isFree(anchor)) return undefined;
  const isSmall = taken.length === 0 && (evidence.file.tokenCount <= room || evidence.file.api !== undefined);
  const wanted = isSmall ? { startLine: bodyLine, endLine: lines.count } : unitAround(page, passage);
  const chunk = quoteLines(lines, wanted, anchor, room, isFree);
  const { symbol } = passage;
  return {
    chunk: { ...chunk, score: shareOfTask(evidence, chunk), ...(symbol && { symbol: nodeId(symbol) }) },
    anchor,
    symbol,
  };
}

/** As much of `wanted` as fits, growing from `anchor`: two lines down for each line up. */
export function quoteLines(
  lines: Lines,
  wanted: Span,
  anchor: number,
  room: number,
  isFree = (_line: number) => true,
): Chunk {
  const longest = Math.min(MAX_LINE_LENGTH, Math.max(SMALLEST_ROOM, room) * 3);
  let isCut = false;
  const textOf = (line: number): string => {
    const text = lines.slice(line);
    return text.length > longest ? oneLine(text, longest) : text;
  };
  let [startLine, endLine] = [anchor, anchor];
  let left = room - estimateTokens(textOf(anchor));
  const takes = (line: number): boolean => {
    if (line < wanted.startLine || line > Math.min(wanted.endLine, lines.count) || !isFree(line)) return false;
    const cost = estimateTokens(textOf(line)) + 1;
    isCut ||= cost > left;
    if (cost > left) return false;
    left -= cost;
    return true;
  };
  for (let grew = true; grew; ) {
    const size = endLine - startLine;
    if (takes(startLine - 1)) startLine--;
    for (let step = 0; step < 2; step++) if (takes(endLine + 1)) endLine++;
    grew = endLine - startLine > size;
  }
  while (startLine < endLine && lines.slice(startLine).trim() === "") startLine++;
  while (endLine > startLine && lines.slice(endLine).trim() === "") endLine--;
  const text = Array.from({ length: endLine - startLine + 1 }, (_, at) => textOf(startLine + at)).join("\n");
  const isPartial = isCut || text !== lines.slice(startLine, endLine);
  return { text, score: 0, contentHash: chunkHash(text), startLine, endLine, ...(isPartial && { partial: true }) };
}

export function chunkHash(text: string): string {
  return sha256(text).slice(0, 16);
}

/** The symbol with the comment above it, or the section, that holds a passage. */
function unitAround({ evidence, lines, sections }: Quotable, passage: Passage): Span {
  let { startLine, endLine } = passage.symbol ?? passage;
  if (evidence.file.category === "module") {
    const top = Math.max(1, startLine - MAX_COMMENT_LINES);
    while (startLine > top && COMMENT.test(lines.slice(startLine - 1))) startLine--;
    return { startLine, endLine };
  }
  if (sections.length === 0) return { startLine: Math.max(1, startLine - PLAIN_REACH), endLine: endLine + PLAIN_REACH };
  const own = sections.findLast((section) => section.startLine <= passage.keyLine);
  const next = sections.find((section) => section.startLine > Math.max(passage.keyLine, endLine - 2));
  return { startLine: own?.startLine ?? 1, endLine: next ? next.startLine - 1 : lines.count };
}

/** How much of what the page holds of the task is within a span, from 0 to 1. */
function shareOfTask({ matches, definitions }: Evidence, span: Span): number {
  let [held, inside] = [0, 0];
  for (const { weight, lines, nameLines } of [...matches, ...definitions]) {
    const places = lines.length > 0 ? lines : nameLines;
    if (places.length > 0) held += weight;
    if (places.some((line) => overlaps(span, line, line))) inside += weight;
  }
  return held === 0 ? 0 : inside / held;
}

export function overlaps(span: Span, first: number, last: number): boolean {
  return span.startLine <= last && first <= span.endLine;
}

// Shares a pack's passages among its pages.
import type { Chunk } from "../../model/context-pack.js";
import { rounded } from "../../model/numbers.js";
import { nextQuote, overlaps, type Quote, quoteLines } from "./passages.js";
import type { Chosen } from "./primary.js";

/** The share of the budget that passages may take; the rest is for the envelope and the neighbours. */
const PASSAGE_SHARE = 0.55;
const ROOM = { least: 80, most: 1500 };
/** A further passage must hold at least this much of the task, beside the best passage of the best page. */
const WEAKEST_EXTRA = 0.25;

/** A passage that is near the task in meaning. */
export interface SemanticChunk {
  path: string;
  startLine: number;
  endLine: number;
  score: number;
}

/**
 * Every page gets its best passage first; the passages left go to whichever hold the most of the task.
 * Returns the anchor line of each.
 */
export function addChunks(
  chosen: Chosen[],
  semantic: SemanticChunk[],
  count: number,
  budget: number,
): Map<Chunk, number> {
  const total = budget * PASSAGE_SHARE;
  // A small budget buys a few useful passages, not many scraps.
  const even = total / Math.max(1, Math.min(count, chosen.length + 1, budget / 500));
  const roomFor = (score: number): number => Math.min(ROOM.most, Math.max(ROOM.least, even * (0.5 + 0.7 * score)));
  const quoteOf = (one: Chosen): Quote | undefined => {
    const { chunks, score } = one.page;
    const room = roomFor(score) / (chunks.length > 0 ? 2 : 1);
    const lexical = nextQuote(one, chunks, room);
    const near = semantic.find(
      ({ path, startLine, endLine }) =>
        path === one.evidence.file.path && !chunks.some((chunk) => overlaps(chunk, startLine, endLine)),
    );
    if (!near || (lexical && lexical.chunk.score >= near.score)) return lexical;
    const chunk = quoteLines(one.lines, near, near.startLine, room);
    return { chunk: { ...chunk, score: near.score }, anchor: near.startLine, symbol: undefined };
  };

  const offers = new Map(chosen.slice(0, count).map((one) => [one, quoteOf(one)]));
  const worth = ([{ page }, quote]: [Chosen, Quote | undefined]): number =>
    quote ? page.score * (page.chunks.length === 0 ? 1 : quote.chunk.score) + (page.chunks.length === 0 ? 1 : 0) : -1;
  const anchors = new Map<Chunk, number>();
  for (let left = count; left > 0; left--) {
    const [best] = [...offers].sort((a, b) => worth(b) - worth(a));
    const [one, quote] = best ?? [];
    if (!best || !one || !quote || worth(best) < WEAKEST_EXTRA) break;
    const chunk = { ...quote.chunk, score: rounded(quote.chunk.score * one.page.score, 2) };
    one.page.chunks.push(chunk);
    anchors.set(chunk, quote.anchor);
    if (quote.symbol) one.shown.push(quote.symbol);
    offers.set(one, quoteOf(one));
  }
  for (const { page, evidence } of chosen) {
    const isNear = ({ path, startLine, endLine }: SemanticChunk): boolean =>
      path === evidence.file.path && page.chunks.some((chunk) => overlaps(chunk, startLine, endLine));
    if (semantic.some(isNear)) page.reasons.push("semantic-chunk");
  }
  return anchors;
}

// Divides spans among requests, and shows them to a model.
import { distinct } from "../../model/collections.js";
import { compareText } from "../../model/paths.js";
import { estimateTokens } from "../../text/tokens.js";
import { follows, type Span } from "./spans.js";

const LABEL_TOKENS = 4;
/** A part is cut somewhere after this share of its room. */
const LEAST_FILL = 0.6;

export const tokensOf = (spans: readonly Span[]): number =>
  spans.reduce((sum, span) => sum + estimateTokens(span.text) + LABEL_TOKENS, 0);

/**
 * Every span, in order, in parts of at most `maxTokens`. The text decides where a part ends, so after an edit the
 * cuts soon fall where they fell before, and the answers saved for those parts still serve.
 */
export function splitIntoParts(spans: readonly Span[], maxTokens: number): Span[][] {
  const costs = spans.map((span) => tokensOf([span]));
  const parts: Span[][] = [];
  for (let start = 0; start < spans.length; ) {
    let [end, used] = [start, 0];
    let best: { at: number; rank: string } | undefined;
    while (end < spans.length && (end === start || used + (costs[end] ?? 0) <= maxTokens)) {
      used += costs[end++] ?? 0;
      const rank = used >= maxTokens * LEAST_FILL && rankOfCut(spans[end - 1], spans[end]);
      if (rank && (!best || rank < best.rank)) best = { at: end, rank };
    }
    const cut = end === spans.length ? end : (best?.at ?? end);
    parts.push(spans.slice(start, cut));
    start = cut;
  }
  return parts;
}

/** Lower is better: between sources, before a heading, between paragraphs, anywhere. */
function rankOfCut(before: Span | undefined, after: Span | undefined): string | undefined {
  if (!before || !after) return undefined;
  const kind =
    before.source !== after.source ? 0 : before.isHeading ? 4 : after.isHeading ? 1 : after.opensParagraph ? 2 : 3;
  return `${kind}${after.digest}`;
}

/**
 * The lines, numbered from 1 across all their sources. A model cites those numbers and code turns them into files and
 * lines, so it cannot cite what it was not shown, and a request stays the same when lines move.
 */
export function numbered(spans: readonly Span[]): string {
  // A small model takes a lone file name for the subject.
  const hasSeveral = spans.some(({ source }) => source !== spans[0]?.source);
  return spans
    .map((span, at) => {
      const previous = spans[at - 1];
      const gap = follows(span, previous) ? (span.opensParagraph ? "\n" : "") : "...\n";
      const name = hasSeveral ? `${previous ? "\n" : ""}From ${JSON.stringify(span.source)}:\n` : "";
      const lead = span.source === previous?.source ? gap : name;
      return `${lead}${at + 1}| ${span.text}`;
    })
    .join("\n");
}

/** Such as "3-5", "L3" or "lines 3–5". */
export function rangeOf(written: string): { start: number; end: number } | undefined {
  const [, first, last = first] = /^\s*(?:lines? |L)?(\d{1,9})(?: ?[-–] ?L?(\d{1,9}))?\s*$/i.exec(written) ?? [];
  const [start, end] = [Number(first), Number(last)];
  return start >= 1 && end >= start ? { start, end } : undefined;
}

/** The spans of a range, which ends with the last that was shown. Undefined if it is none, or starts past them. */
export function spansNamed(written: string, shown: readonly Span[]): Span[] | undefined {
  const range = rangeOf(written);
  return range && range.start <= shown.length ? shown.slice(range.start - 1, range.end) : undefined;
}

/** For an overview: the start of each group, in equal shares of one part. */
export function leadingSpans(groups: Span[][], maxTokens: number): Span[] {
  const leading = groups.flatMap((spans) => {
    let left = maxTokens / groups.length;
    const over = spans.findIndex((span) => {
      left -= tokensOf([span]);
      return left < 0;
    });
    return over < 0 ? spans : spans.slice(0, Math.max(1, over));
  });
  return inOrder(leading);
}

/** By source and line, each once. */
export function inOrder(spans: readonly Span[]): Span[] {
  return distinct(spans).sort((a, b) => compareText(a.source, b.source) || a.index - b.index);
}

// The unit that a compile tracks: a line of a source, known by its text and not by its place.
import { digestOf } from "../../formats/digest.js";
import { groupBy } from "../../model/collections.js";
import { fenceAfter, isHeadingBlock } from "./blocks.js";

/** A longer line is cut into several spans, so that any span fits the smallest window. */
const MAX_SPAN_LENGTH = 600;
const FRONT_MATTER = /^---[ \t]*\n(?=[\w-]+ ?:)(?:.*\n)*?---[ \t]*(?:\n|$)/;

export interface Span {
  source: string;
  line: number;
  text: string;
  digest: string;
  /** Its place among the spans of its source. */
  index: number;
  opensParagraph: boolean;
  /** Of Markdown. In code, the same sign opens a comment. */
  isHeading: boolean;
}

/** Every line that holds something, apart from front matter. */
export function spansOf(source: string, text: string): Span[] {
  const skipped = (FRONT_MATTER.exec(text.slice(0, 65_536))?.[0].trimEnd().split("\n") ?? []).length;
  const spans: Span[] = [];
  const isMarkdown = /\.(?:md|mdx|markdown)$/i.test(source);
  let opensParagraph = true;
  let fence: string | undefined;
  for (const [at, line] of text.split("\n").entries()) {
    if (at < skipped || line.trim() === "") opensParagraph = true;
    else {
      fence = fenceAfter(line, fence);
      for (const piece of piecesOf(line.trimEnd())) {
        const isHeading = isMarkdown && !fence && isHeadingBlock(piece);
        spans.push({
          source,
          line: at + 1,
          text: piece,
          digest: digestOf(piece),
          index: spans.length,
          opensParagraph,
          isHeading,
        });
        opensParagraph = false;
      }
    }
  }
  return spans;
}

/** Cuts after sentences chosen by their own text, so that an edit early in a long line leaves its later pieces alone. */
function piecesOf(line: string): string[] {
  if (line.length <= MAX_SPAN_LENGTH) return [line];
  const pieces: string[] = [];
  let piece = "";
  const sentences = line.split(/(?<=[.!?] |[。！？])/);
  for (const sentence of sentences.flatMap((whole) => whole.match(/.{1,400}(?: |$)|.{1,400}/gsu) ?? [])) {
    if (piece.length + sentence.length > MAX_SPAN_LENGTH && piece !== "") {
      pieces.push(piece);
      piece = "";
    }
    piece += sentence;
    if (sentence.length > 20 && sentence.length % 3 === 0) {
      pieces.push(piece);
      piece = "";
    }
  }
  return [...pieces, piece].map((text) => text.trimEnd()).filter((text) => text !== "");
}

/** Whether it says something, as a fence or a rule does not. */
export const hasWords = (span: Span): boolean => /[\p{L}\p{N}]/u.test(span.text.replace(/^\s*(?:```|~~~)\S*$/, ""));

export const follows = (span: Span, previous: Span | undefined): boolean =>
  span.source === previous?.source && span.index === previous.index + 1;

/**
 * For each item of `after`, its place in `before`, or undefined if it is new. Order does not matter, so a moved line
 * is found. A repeated line goes with its neighbours.
 */
export function align(before: readonly string[], after: readonly string[]): (number | undefined)[] {
  const places = groupBy(before.keys(), (at) => before[at]);
  const copies = groupBy(after.keys(), (at) => after[at]);
  const found: (number | undefined)[] = after.map(() => undefined);
  const taken = new Set<number>();
  const pair = (at: number, place: number | undefined): void => {
    if (place === undefined || found[at] !== undefined || taken.has(place) || before[place] !== after[at]) return;
    found[at] = place;
    taken.add(place);
  };
  const beside = (at: number, step: 1 | -1): number | undefined => {
    const neighbour = found[at - step];
    return neighbour === undefined ? undefined : neighbour + step;
  };

  for (const [at, item] of after.entries()) {
    if (places.get(item)?.length === 1 && copies.get(item)?.length === 1) pair(at, places.get(item)?.[0]);
  }
  for (const at of after.keys()) pair(at, at === 0 ? 0 : beside(at, 1));
  for (let at = after.length - 1; at >= 0; at--) pair(at, beside(at, -1));
  const free = new Map([...places].map(([item, all]) => [item, all.filter((place) => !taken.has(place)).reverse()]));
  for (const [at, item] of after.entries()) if (found[at] === undefined) pair(at, free.get(item)?.pop());
  return found;
}

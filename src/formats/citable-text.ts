// Finds cited lines again after their file has been edited. Indentation, blank lines and wrapping do not count.
import type { Citation } from "../model/context-pack.js";
import { countUpTo, Lines } from "../text/lines.js";
import type { CitedText } from "./baseline.js";
import { digestOf } from "./digest.js";

/** A text shorter than this may recur by chance, so it is only known by what stands around it. */
const DISTINCT_LENGTH = 20;
const MAX_CONTEXT_LENGTH = 80;
const MAX_PLACES = 1000;
const MAX_COMPARED = 50;
/** The share of their words that changed lines must keep to be the same lines. */
const LIKENESS = 0.5;
const WORD = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|[\p{L}\p{N}_]+/gu;

interface Range {
  start: number;
  end: number;
}

/** `start` and `end` are where the lines are now. */
export type Whereabouts = { status: "current" | "moved" | "changed" | "gone" } & Partial<Range>;

/** The text on one line, and the offset there and the number of each line that is not blank. */
interface Flat {
  text: string;
  offsets: number[];
  numbers: number[];
}

export class CitableText {
  readonly lines: Lines;
  private flattened: Flat | undefined;

  constructor(text: string) {
    this.lines = new Lines(text);
  }

  /** What a baseline keeps. Undefined if the lines are not there. */
  cite({ file, start, end = start }: Citation): CitedText | undefined {
    if (start === undefined || end === undefined) return { file, text: digestOf(this.flat.text) };
    if (end > this.lines.count) return undefined;
    const text = this.lines.slice(start, end);
    const wanted = flatten(text);
    const isRepeated = wanted !== "" && this.flat.text.indexOf(wanted) !== this.flat.text.lastIndexOf(wanted);
    const context = { before: this.beside(start, -1), after: this.beside(end, 1) };
    return { file, start, end, text, ...context, ...(isRepeated && { repeated: true }) };
  }

  locate(cited: CitedText): Whereabouts {
    const { start, end } = cited;
    if (start === undefined || end === undefined)
      return { status: cited.text === digestOf(this.flat.text) ? "current" : "changed" };
    if (!cited.repeated && end <= this.lines.count && this.lines.slice(start, end) === cited.text)
      return { status: "current", start, end };
    const wanted = flatten(cited.text);
    const isInPlace = end <= this.lines.count && flatten(this.lines.slice(start, end)) === wanted;
    if (isInPlace && (!cited.repeated || wanted === "")) return { status: "current", start, end };
    const same = wanted === "" ? undefined : this.sameText(cited, wanted, start);
    if (isInPlace && (!same || (same.start >= start && same.end <= end))) return { status: "current", start, end };
    if (same) return { status: "moved", ...same };
    const changed = this.likeText(cited, { start, end });
    return changed ? { status: "changed", ...changed } : { status: "gone" };
  }

  private get flat(): Flat {
    if (this.flattened) return this.flattened;
    const flat: Flat = { text: "", offsets: [], numbers: [] };
    for (const [index, line] of this.lines.text.split("\n").map(flatten).entries()) {
      if (line === "") continue;
      flat.offsets.push(flat.text.length);
      flat.numbers.push(index + 1);
      flat.text += `${line} `;
    }
    this.flattened = flat;
    return flat;
  }

  private beside(line: number, step: 1 | -1): string {
    let context = "";
    for (let at = line + step; at >= 1 && at <= this.lines.count && context.length < DISTINCT_LENGTH; at += step) {
      context = flatten(step > 0 ? `${context} ${this.lines.slice(at)}` : `${this.lines.slice(at)} ${context}`);
    }
    const cut = step > 0 ? context.slice(0, MAX_CONTEXT_LENGTH) : context.slice(-MAX_CONTEXT_LENGTH);
    return cut.replace(/\p{Cs}/gu, "").trim();
  }

  /** Of several places, the one with the most of the old surroundings, and then the nearest. */
  private sameText({ before = "", after = "", repeated }: CitedText, wanted: string, line: number): Range | undefined {
    const { text } = this.flat;
    const places = this.offsetsOf(wanted).flatMap((from) => {
      const next = from + wanted.length + 1;
      const fitsBefore = before === "" ? from === 0 : text.endsWith(`${before} `, from);
      const fitsAfter = after === "" ? next === text.length : text.startsWith(after, next);
      const fit = Number(fitsBefore) + Number(fitsAfter);
      // Words that were added to a line may reverse its sense, so a part of one counts only if it was merely rewrapped.
      const isWholeLines = this.startsLine(from) && this.startsLine(next);
      const needed = !isWholeLines ? 2 : repeated || wanted.length < DISTINCT_LENGTH ? 1 : 0;
      return fit < needed ? [] : { fit, start: this.lineAt(from), end: this.lineAt(next - 2) };
    });
    const [best] = places.sort((a, b) => b.fit - a.fit || Math.abs(a.start - line) - Math.abs(b.start - line));
    return best && { start: best.start, end: best.end };
  }

  /** Looks between the old surroundings, and then beside them, at the lines that survive, and in the old place. */
  private likeText({ text, before = "", after = "" }: CitedText, old: Range): Range | undefined {
    const length = old.end - old.start;
    const starts = before === "" ? [0] : this.offsetsOf(before).map((from) => from + before.length + 1);
    const ends = after === "" ? [this.flat.text.length] : this.offsetsOf(after);
    if (starts.some((from) => ends.includes(from))) return undefined;
    const survivors = text.split("\n", MAX_PLACES).flatMap((line, index) => {
      const from = flatten(line).length < DISTINCT_LENGTH ? -1 : this.flat.text.indexOf(flatten(line));
      return from < 0 ? [] : Math.max(1, this.lineAt(from) - index);
    });
    const between = starts.flatMap((from) => {
      const to = ends[countUpTo(ends, from)];
      return to === undefined ? [] : { start: this.lineAt(from), end: this.lineAt(to - 1) };
    });
    const bracketed = between.filter(({ start, end }) => end - start <= 3 * length + 10);
    const firstLines = [
      ...starts.map((from) => this.lineAt(from)),
      ...ends.map((to) => Math.max(1, this.lineAt(to - 1) - length)),
      ...survivors,
      old.start,
    ];
    const windows = [...new Set(firstLines)]
      .filter((start) => start <= this.lines.count)
      .map((start) => ({ start, end: Math.min(this.lines.count, start + length) }));
    const words = wordsOf(text);
    const room = 4 * text.length + MAX_CONTEXT_LENGTH;
    const likest = (ranges: Range[]): Range | undefined =>
      ranges
        .toSorted((a, b) => Math.abs(a.start - old.start) - Math.abs(b.start - old.start))
        .slice(0, MAX_COMPARED)
        .map((range) => ({
          range,
          share: likeness(words, wordsOf(this.lines.slice(range.start, range.end).slice(0, room))),
        }))
        .filter(({ share }) => share >= LIKENESS)
        .sort((a, b) => b.share - a.share)[0]?.range;
    return likest(bracketed) ?? likest(windows) ?? (bracketed.length === 1 ? bracketed[0] : undefined);
  }

  private offsetsOf(part: string): number[] {
    const { text } = this.flat;
    const offsets: number[] = [];
    for (let at = text.indexOf(part); at >= 0 && offsets.length < MAX_PLACES; at = text.indexOf(part, at + 1)) {
      offsets.push(at);
    }
    return offsets;
  }

  private startsLine(offset: number): boolean {
    const { offsets, text } = this.flat;
    return offset === text.length || offsets[countUpTo(offsets, offset) - 1] === offset;
  }

  private lineAt(offset: number): number {
    return this.flat.numbers[countUpTo(this.flat.offsets, offset) - 1] ?? 1;
  }
}

function flatten(text: string): string {
  return text.replace(/\s+/g, " ").trim();
}

function wordsOf(text: string): Set<string> {
  return new Set(text.toLowerCase().match(WORD));
}

function likeness(a: Set<string>, b: Set<string>): number {
  return (2 * [...a].filter((word) => b.has(word)).length) / (a.size + b.size || 1);
}

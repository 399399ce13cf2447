// Follows the lines that a page was written from to the lines that it should be written from now.
import { citationMark, readCitationMarks } from "../../formats/citations.js";
import { type KnownLine, knownLines, type Origin } from "../../formats/page-origin.js";
import { replaceSpans } from "../../formats/wiki-text.js";
import { cached, groupBy } from "../../model/collections.js";
import type { Citation } from "../../model/context-pack.js";
import { countUpTo } from "../../text/lines.js";
import { citationsOf } from "./reply.js";
import type { Material } from "./run.js";
import { align, type Span } from "./spans.js";

/** The spans on either side of a place, among those that have not changed. */
export interface Gap {
  before: Span | string;
  after: Span | string;
}

export interface Traced {
  /** What is left of the cited lines. */
  spans: Span[];
  /** Where cited lines have gone from. */
  gaps: Gap[];
  holds: boolean;
}

export class Trace {
  /** The spans that the page has not been shown. */
  readonly added: Span[];
  readonly hasLostLines: boolean;
  /** A source has changed since another compiler wrote the page, and nothing says what it held. */
  readonly isBlind: boolean;
  private readonly now = new Map<KnownLine, Span>();
  private readonly gaps = new Map<KnownLine | Span, Gap>();
  private readonly known: Map<string, KnownLine[]>;
  private readonly numbers = new Map<string, number[]>();
  private readonly spans: Map<string, Span[]>;
  private readonly unchanged: Set<string>;
  private readonly isOrderVital: boolean;

  /** `isOrderVital`: lines that change places mean something else, as in code. */
  constructor(origin: Origin, spans: Span[], materials: ReadonlyMap<string, Material>, isOrderVital: boolean) {
    const known = knownLines(origin);
    this.pair(known, spans, ({ source, digest }) => `${digest} ${source}`);
    // What is left may have gone to another file, as when a source is renamed.
    this.pair(known, spans, ({ digest }) => digest);
    const found = new Set(this.now.values());
    this.added = spans.filter((span) => !found.has(span));
    this.hasLostLines = found.size < known.length;
    this.known = groupBy(known, ({ source }) => source);
    this.spans = groupBy(spans, ({ source }) => source);
    this.unchanged = new Set(
      origin.sources.flatMap(({ file, hash }) => (materials.get(file)?.hash === hash ? file : [])),
    );
    this.isBlind = origin.sources.some(({ file, hash, lines }) => hash === "" && lines === "" && this.spans.has(file));
    this.isOrderVital = isOrderVital;
    for (const [source, lines] of this.known) this.findGaps(source, lines, (line) => this.now.get(line));
    for (const [source, all] of this.spans) this.findGaps(source, all, (span) => (found.has(span) ? span : undefined));
  }

  gapOf(added: Span): Gap | undefined {
    return this.gaps.get(added);
  }

  follow({ file, start, end = start }: Citation): Traced {
    const all = this.known.get(file) ?? [];
    const numbers = cached(this.numbers, file, () => all.map(({ line }) => line));
    const cited =
      start === undefined || end === undefined
        ? all
        : all.slice(countUpTo(numbers, start - 1), countUpTo(numbers, end));
    if (cited.length === 0) {
      const holds = this.unchanged.has(file);
      return { spans: holds ? [] : (this.spans.get(file) ?? []), gaps: [], holds };
    }
    const spans = cited.flatMap((line) => this.now.get(line) ?? []);
    const isInOrder = spans.every((span, at) => at === 0 || span.index > (spans[at - 1]?.index ?? 0));
    const isWhole = !this.isOrderVital || (isInOrder && citationsOf(spans).length === 1);
    const gaps = cited.flatMap((line) => this.gaps.get(line) ?? []);
    return { spans, gaps, holds: spans.length === cited.length && isWhole };
  }

  /** Where a citation should point now. One that no longer holds stays as it is. */
  moved(citation: Citation): Citation[] {
    const { spans, holds } = this.follow(citation);
    const [first] = spans;
    if (!holds || !first || (this.unchanged.has(citation.file) && first.source === citation.file)) return [citation];
    return citation.start === undefined ? [{ file: first.source }] : citationsOf(spans);
  }

  private pair(known: KnownLine[], spans: Span[], keyOf: (line: KnownLine) => string): void {
    const taken = new Set(this.now.values());
    const [before, after] = [known.filter((line) => !this.now.has(line)), spans.filter((span) => !taken.has(span))];
    const places = align(before.map(keyOf), after.map(keyOf));
    for (const [at, span] of after.entries()) {
      const line = before[places[at] ?? -1];
      if (line) this.now.set(line, span);
    }
  }

  /** A file's start and end go by its name. */
  private findGaps<Item extends KnownLine>(
    source: string,
    items: Item[],
    keptAs: (item: Item) => Span | undefined,
  ): void {
    let gap: Gap = { before: source, after: source };
    for (const item of items) {
      const kept = keptAs(item);
      if (kept) {
        gap.after = kept;
        gap = { before: kept, after: source };
      } else this.gaps.set(item, gap);
    }
  }
}

/** A mark whose citations all stay is left as it was written. */
export function renumbered(text: string, moved: (citation: Citation) => Citation[]): string {
  return replaceSpans(text, readCitationMarks(text), ({ citations, malformed, start, end }) => {
    const mark = citationMark(citations.flatMap(moved), malformed);
    return mark === citationMark(citations, malformed) ? text.slice(start, end) : mark;
  });
}

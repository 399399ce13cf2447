// What the vectors say about one question.
import { compareText } from "../../model/paths.js";
import type { FileFilter, Plane } from "../../store/plane.js";
import type { StoredChunk } from "../../store/vectors/vector-store.js";
import type { Passage } from "../passage.js";
import type { Question } from "../question.js";
import type { Ranked } from "../rank.js";
import { digestOf } from "./embedded-files.js";
import { fuse } from "./fusion.js";
import type { NearFile } from "./nearness.js";

/** Of the way from the middling file's cosine to 1, which compares across models better than a cosine does. */
const SURE_LEAD = 0.35;
const MOSTLY_MEANING = 0.7;

export interface SemanticWarning {
  code:
    | "embedding-store-missing"
    | "embedding-index-outdated"
    | "embedding-entry-stale"
    | "query-embedding-unavailable"
    | "semantic-retrieval-error";
  message: string;
}

export interface SemanticChunk {
  path: string;
  startLine: number;
  endLine: number;
  text: string;
  /** The cosine, from 0 to 1. */
  score: number;
  contentHash: string;
}

/** Lasts as long as the read that made it. Without usable vectors it changes nothing, and its warnings say why. */
export class Meaning {
  readonly warnings: SemanticWarning[];
  private readonly plane: Plane;
  private readonly near: Map<string, NearFile>;

  constructor(plane: Plane, warnings: SemanticWarning[], near = new Map<string, NearFile>()) {
    this.plane = plane;
    this.warnings = warnings;
    this.near = near;
  }

  /** The ranking by words and meaning together. It may hold files that have no word of the question. */
  fuse(ranked: Ranked[], question: Question, filter: FileFilter): Ranked[] {
    return fuse(ranked, this.near, question, filter);
  }

  /** Whether a hit is so much nearer than the middling file that it is no guess, whatever its words. */
  vouchesFor(hit: Ranked | undefined): boolean {
    const near = hit && this.near.get(hit.evidence.file.path);
    if (!near) return false;
    const cosines = Float64Array.from(this.near.values(), ({ best }) => best).sort();
    const middling = cosines[(cosines.length - 1) >> 1] as number;
    return near.best - middling > SURE_LEAD * (1 - middling);
  }

  /** Where to read a hit that was found for its meaning far more than for its words. */
  passageOf({ evidence, signals = {} }: Ranked): Passage | undefined {
    const near = this.near.get(evidence.file.path);
    const chunk = near?.chunks[near.cosines.indexOf(near.best)];
    const total = Object.values(signals).reduce((sum, part) => sum + part, 0);
    if (!chunk || (signals.meaning ?? 0) <= total * MOSTLY_MEANING) return undefined;
    const [, , , startLine, endLine] = chunk;
    return { startLine, endLine, keyLine: startLine, symbol: undefined, isNamed: false };
  }

  /** The passages of these files that are nearest to the question, best first. */
  async topChunks(paths: string[], count: number): Promise<SemanticChunk[]> {
    const top = [...new Set(paths)]
      .flatMap((path) => {
        const { chunks = [], cosines = [] } = this.near.get(path) ?? {};
        return cosines.map((cosine, at) => ({ path, cosine, chunk: chunks[at] as StoredChunk }));
      })
      .filter(({ cosine }) => cosine > 0)
      .sort((a, b) => b.cosine - a.cosine || compareText(a.path, b.path))
      .slice(0, count);
    const texts = await this.plane.texts([...new Set(top.map(({ path }) => path))]);
    return top.map(({ path, cosine, chunk: [, start, end, startLine, endLine] }) => {
      const text = texts.get(path)?.slice(start, end) ?? "";
      const score = Math.min(1, Math.round(cosine * 10_000) / 10_000);
      return { path, startLine, endLine, text, score, contentHash: digestOf(text).slice(0, 16) };
    });
  }
}

// What the vectors say about one question.
import { distinct } from "../../model/collections.js";
import { compareText } from "../../model/paths.js";
import type { FileFilter } from "../../store/plane.js";
import type { SemanticChunk } from "../context/chunks.js";
import type { Passage } from "../ranking/passage.js";
import type { Ranked, Ranking } from "../ranking/rank.js";
import { totalOf } from "../ranking/signals.js";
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

/** Without usable vectors it changes nothing, and its warnings say why. */
export class Meaning {
  readonly warnings: SemanticWarning[];
  private readonly near: Map<string, NearFile>;

  constructor(warnings: SemanticWarning[], near = new Map<string, NearFile>()) {
    this.warnings = warnings;
    this.near = near;
  }

  /** The ranking by words and meaning together. It may hold files that have no word of the question. */
  fuse(ranking: Ranking, filter: FileFilter): Ranked[] {
    return fuse(ranking, this.near, filter);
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
    if (!chunk || (signals.meaning ?? 0) <= totalOf(signals) * MOSTLY_MEANING) return undefined;
    const [, startLine, endLine] = chunk;
    return { startLine, endLine, keyLine: startLine, symbol: undefined, isNamed: false };
  }

  /** The passages of these files that are nearest to the question, best first. */
  topChunks(paths: string[], count: number): SemanticChunk[] {
    return distinct(paths)
      .flatMap((path) => {
        const { chunks = [], cosines = [] } = this.near.get(path) ?? {};
        return chunks.map(([, startLine, endLine], at) => ({
          path,
          startLine,
          endLine,
          score: Math.min(1, cosines[at] ?? 0),
        }));
      })
      .filter(({ score }) => score > 0)
      .sort((a, b) => b.score - a.score || compareText(a.path, b.path))
      .slice(0, count);
  }
}

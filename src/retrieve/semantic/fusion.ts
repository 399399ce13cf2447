// Adds nearness in meaning to the score that a file has earned by its words.
import { compareText } from "../../model/paths.js";
import type { FileFilter, StoredFile } from "../../store/plane.js";
import { passes } from "../filter.js";
import { noEvidence } from "../ranking/evidence.js";
import { prior } from "../ranking/prior.js";
import type { Question } from "../ranking/question.js";
import type { Ranked, Ranking } from "../ranking/rank.js";
import { totalOf } from "../ranking/signals.js";
import type { NearFile } from "./nearness.js";

/** Meaning's share of a score. In code, names and paths already say most of what a general model can. */
const SHARE = { prose: 0.4, code: 0.1 };
/** Models differ in the range of their cosines, so nearness runs from 1 for the nearest file to 0 at this rank. */
const ZERO_RANK = 100;
const LEADER_COUNT = 10;
/** The nearest files join the ranking. If its shortlist was full, their words are taken to be just short of it. */
const NEWCOMERS = { count: 20, ofLastScore: 0.8 };

export function fuse({ ranked, question, isCut }: Ranking, near: Map<string, NearFile>, filter: FileFilter): Ranked[] {
  const nearest = [...near.values()]
    .filter(({ file }) => passes(file, filter))
    .sort((a, b) => b.best - a.best || compareText(a.file.path, b.file.path));
  const leaders = ranked.length > 0 ? ranked.map(({ evidence }) => evidence.file) : nearest.map(({ file }) => file);
  const share = shareFor(question, leaders.slice(0, LEADER_COUNT));
  const top = nearest[0]?.best ?? 0;
  if (share === 0 || top <= 0 || isPointedAt(ranked[0])) return ranked;

  // Among a handful of files, the farthest may still be near.
  const zero = nearest.length < LEADER_COUNT ? 0 : (nearest[Math.min(ZERO_RANK, nearest.length - 1)] as NearFile).best;
  const nearness = ({ best }: NearFile): number => Math.max(0, best - zero) / (top - zero || 1);
  const topPrior = Math.max(
    ...nearest.slice(0, ZERO_RANK).map((entry) => nearness(entry) * prior(entry.file, question)),
  );
  const meaningOf = (entry: NearFile): number => (nearness(entry) * prior(entry.file, question)) / (topPrior || 1);

  const known = new Set(ranked.map(({ evidence }) => evidence.file.path));
  const score = isCut ? (ranked.at(-1)?.score ?? 0) * NEWCOMERS.ofLastScore : 0;
  const newcomers = nearest
    .slice(0, NEWCOMERS.count)
    .filter((entry) => !known.has(entry.file.path) && nearness(entry) > 0)
    .map(({ file }): Ranked => ({ evidence: noEvidence(file), score }));
  const fused = [...ranked, ...newcomers].map((entry) => {
    const found = near.get(entry.evidence.file.path);
    // Its score stands in for nearness if a file lacks vectors, or is here only to supply another operation's id.
    const isJudged = found?.isWhole && entry.signals?.supplies === undefined;
    const meaning = Math.max(found ? meaningOf(found) : 0, isJudged ? 0 : entry.score);
    return withMeaning(entry, (1 - share) * entry.score, share * meaning);
  });
  fused.sort((a, b) => b.score - a.score || compareText(a.evidence.file.path, b.evidence.file.path));
  const best = fused[0]?.score || 1;
  return fused.map((entry) => ({ ...entry, score: entry.score / best }));
}

/** A name is meant to the letter, and a report about code is mostly past the end of what a model reads. */
function shareFor({ kind }: Question, leaders: StoredFile[]): number {
  const prose = leaders.filter((file) => file.category === "document").length / (leaders.length || 1);
  if (kind === "name" || (kind === "report" && prose <= 0.5)) return 0;
  return SHARE.code + prose * (SHARE.prose - SHARE.code);
}

/** The question quotes the file or gives its path. */
function isPointedAt(hit: Ranked | undefined): boolean {
  return (hit?.evidence.phrase ?? hit?.evidence.place) !== undefined;
}

/** Keeps each signal's part in proportion to the new score. */
function withMeaning(entry: Ranked, ofWords: number, ofMeaning: number): Ranked {
  const parts = Object.entries(entry.signals ?? {});
  const total = totalOf(entry.signals ?? {}) || 1;
  const signals = Object.fromEntries(parts.map(([name, part]) => [name, (ofWords * part) / total]));
  return {
    ...entry,
    score: ofWords + ofMeaning,
    signals: ofMeaning > 0 ? { ...signals, meaning: ofMeaning } : signals,
  };
}

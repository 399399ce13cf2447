import { compareText } from "../model/paths.js";
import type { FileFilter, Plane } from "../store/plane.js";
import { type Evidence, gatherEvidence, searchTerms } from "./evidence.js";
import type { Question } from "./question.js";
import { prior, SIGNALS } from "./signals.js";

const MIN_SHORTLIST = 60;

export interface Ranked {
  evidence: Evidence;
  /** 1 for the best file. */
  score: number;
}

/** The files that bear on a question, best first: at least `count`, if there are as many. */
export async function rankFiles(
  plane: Plane,
  question: Question,
  filter: FileFilter,
  count: number,
): Promise<Ranked[]> {
  const shortlist = await plane.shortlist(searchTerms(question), filter, Math.max(MIN_SHORTLIST, count * 2));
  const ranked = gatherEvidence(question, shortlist).map((evidence) => ({ evidence, score: 0 }));
  for (const signal of SIGNALS) {
    const scores = ranked.map(({ evidence }) => signal.score(evidence));
    const best = scores.reduce((a, b) => Math.max(a, b), 0) || 1;
    // A capital letter alone makes a poor case that a word is a name.
    const weight = signal.weight * (signal.name === "definition" ? Math.max(0, ...question.names.values()) : 1);
    for (const [index, entry] of ranked.entries()) entry.score += (weight * (scores[index] as number)) / best;
  }
  for (const entry of ranked) entry.score *= prior(entry.evidence, question);
  ranked.sort((a, b) => b.score - a.score || compareText(a.evidence.file.path, b.evidence.file.path));
  const top = ranked[0]?.score || 1;
  return ranked.map(({ evidence, score }) => ({ evidence, score: score / top }));
}

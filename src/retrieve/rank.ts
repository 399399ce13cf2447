import { compareText } from "../model/paths.js";
import type { FileFilter, Plane, Shortlist } from "../store/plane.js";
import { tailsOf } from "./clues.js";
import { weighDefinitions } from "./definitions.js";
import { type Evidence, gatherEvidence, searchTerms } from "./evidence.js";
import { locatePhrases } from "./phrase.js";
import { prior } from "./prior.js";
import type { Question } from "./question.js";
import { SIGNALS, weightOf } from "./signals.js";
import { respell } from "./spelling.js";

const MIN_SHORTLIST = 60;
const LEADER_COUNT = 5;

export interface Ranked {
  evidence: Evidence;
  /** 1 for the best file. */
  score: number;
  /** What each signal added, before the sum was multiplied by the file's prior. */
  signals?: Record<string, number>;
}

interface Ranking {
  ranked: Ranked[];
  /** The question as it was searched for, and the words of it that were mended. */
  question: Question;
  misspelt: string[];
}

/** The files that bear on a question, best first: at least `count`, if there are as many. */
export async function rankFiles(
  plane: Plane,
  question: Question,
  filter: FileFilter,
  count: number,
): Promise<Ranked[]> {
  return (await rank(plane, question, filter, count)).ranked;
}

export async function rank(plane: Plane, asked: Question, filter: FileFilter, count: number): Promise<Ranking> {
  const shortlistFor = (question: Question): Promise<Shortlist> =>
    plane.shortlist(searchTerms(question), filter, Math.max(MIN_SHORTLIST, count * 2), asked.places.flatMap(tailsOf));
  let shortlist = await shortlistFor(asked);
  const { question = asked, misspelt = [] } = (await respell(plane, asked, shortlist.frequencies)) ?? {};
  if (question !== asked) shortlist = await shortlistFor(question);

  const candidates = gatherEvidence(question, shortlist);
  const phrases = await locatePhrases(plane, question.phrases, shortlist.candidates);
  for (const evidence of candidates) evidence.phrase = phrases.get(evidence.file.path);
  await weighDefinitions(plane, question, candidates);
  return { ranked: score(candidates, question), question, misspelt };
}

function score(candidates: Evidence[], question: Question): Ranked[] {
  const entries = candidates.map((evidence) => ({
    evidence,
    factor: prior(evidence.file, question),
    score: 0,
    signals: {} as Record<string, number>,
  }));
  const ordered = (): Ranked[] => {
    const top = entries.reduce((best, entry) => Math.max(best, entry.score), 0) || 1;
    return entries
      .map(({ evidence, score: total, signals }) => ({ evidence, score: total / top, signals }))
      .sort((a, b) => b.score - a.score || compareText(a.evidence.file.path, b.evidence.file.path));
  };
  for (const signal of SIGNALS) {
    const weight = weightOf(signal, question);
    if (weight === 0) continue;
    let leaders: Ranked[] | undefined;
    const leadersSoFar = (): Ranked[] => {
      leaders ??= ordered().slice(0, LEADER_COUNT);
      return leaders;
    };
    const scores = entries.map(({ evidence }) => signal.score(evidence, leadersSoFar));
    const best = signal.isAbsolute ? 1 : scores.reduce((a, b) => Math.max(a, b), 0);
    for (const [index, entry] of entries.entries()) {
      if (!scores[index]) continue;
      const part = (weight * scores[index]) / best;
      entry.signals[signal.name] = part;
      entry.score += part * entry.factor;
    }
  }
  return ordered();
}

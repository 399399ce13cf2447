import { compareText } from "../../model/paths.js";
import type { FileFilter, Plane, Shortlist } from "../../store/plane.js";
import { tailsOf } from "./clues.js";
import { weighDefinitions } from "./definitions.js";
import { type Evidence, gatherEvidence, searchTerms } from "./evidence.js";
import { locatePhrases } from "./phrase.js";
import { prior } from "./prior.js";
import type { Question } from "./question.js";
import { SIGNALS, type Signal, weightOf } from "./signals.js";
import { keepSignedWords } from "./signed-words.js";
import { respell } from "./spelling.js";

const MIN_SHORTLIST = 60;
/** The graph only settles the order of the best, and their edges are costly to read. */
const CONTENDER_COUNT = 20;
const LEADER_COUNT = 5;

export interface Ranked {
  evidence: Evidence;
  /** 1 for the best file. */
  score: number;
  /** What each signal added, before the sum was multiplied by the file's prior. */
  signals?: Record<string, number>;
}

export interface Ranking {
  ranked: Ranked[];
  /** The question as it was searched for, and the words of it that were mended. */
  question: Question;
  misspelt: string[];
  /** The shortlist was full, so other files may hold words of the question too. */
  isCut: boolean;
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
  const limit = Math.max(MIN_SHORTLIST, count * 2);
  const shortlistFor = (question: Question): Promise<Shortlist> =>
    plane.shortlist(searchTerms(question), filter, limit, asked.places.flatMap(tailsOf));
  let shortlist = await shortlistFor(asked);
  const { question = asked, misspelt = [] } = (await respell(plane, asked, shortlist.frequencies)) ?? {};
  if (question !== asked) shortlist = await shortlistFor(question);

  const candidates = gatherEvidence(question, shortlist);
  await keepSignedWords(plane, question, candidates);
  const phrases = await locatePhrases(plane, question.phrases, shortlist.candidates);
  for (const evidence of candidates) evidence.phrase = phrases.get(evidence.file.path);
  await weighDefinitions(plane, question, candidates);
  const ranked = await score(plane, question, candidates);
  const ranking = { ranked, question, misspelt, isCut: candidates.length >= limit };
  if (!ranked[0]?.evidence.file.api || question.values.length === 0) return ranking;
  const { withSuppliers } = await import("./suppliers.js");
  return { ...ranking, ranked: await withSuppliers(plane, ranked) };
}

interface Tally extends Required<Ranked> {
  factor: number;
}

async function score(plane: Plane, question: Question, candidates: Evidence[]): Promise<Ranked[]> {
  const tallies = candidates.map((evidence) => ({
    evidence,
    factor: prior(evidence.file, question),
    score: 0,
    signals: {},
  }));
  for (const signal of SIGNALS.text) add(signal, question, tallies, ({ evidence }) => evidence);
  const leaders = relative(tallies.sort(byScore).slice(0, LEADER_COUNT));
  const contenders = tallies.slice(0, CONTENDER_COUNT);
  const edges = await plane.dependents(contenders.map(({ evidence }) => evidence.file.handle));
  for (const signal of SIGNALS.graph)
    add(signal, question, contenders, ({ evidence }) => ({
      dependents: edges.get(evidence.file.handle) ?? [],
      leaders,
    }));
  return relative(tallies.sort(byScore));
}

function add<Subject>(
  signal: Signal<Subject>,
  question: Question,
  tallies: Tally[],
  subjectOf: (tally: Tally) => Subject,
): void {
  const weight = weightOf(
    signal,
    question,
    tallies.map(({ evidence }) => evidence),
  );
  if (weight === 0) return;
  const scores = tallies.map((tally) => signal.score(subjectOf(tally)));
  const best = signal.isAbsolute ? 1 : Math.max(...scores);
  for (const [index, tally] of tallies.entries()) {
    if (!scores[index]) continue;
    const part = (weight * scores[index]) / best;
    tally.signals[signal.name] = part;
    tally.score += part * tally.factor;
  }
}

function byScore(a: Ranked, b: Ranked): number {
  return b.score - a.score || compareText(a.evidence.file.path, b.evidence.file.path);
}

function relative(ordered: Tally[]): Ranked[] {
  const top = ordered[0]?.score || 1;
  return ordered.map(({ evidence, score: total, signals }) => ({ evidence, score: total / top, signals }));
}

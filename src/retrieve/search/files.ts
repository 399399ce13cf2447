// Turns ranked files into the rows of an answer.
import { groupBy } from "../../model/collections.js";
import { rounded } from "../../model/numbers.js";
import type { QueryRow } from "../../model/results.js";
import type { FileFilter, Plane } from "../../store/plane.js";
import { Lines } from "../../text/lines.js";
import { findFiles } from "../ranking/find.js";
import { bestPassage } from "../ranking/passage.js";
import { prior } from "../ranking/prior.js";
import type { Question } from "../ranking/question.js";
import { totalOf } from "../ranking/signals.js";
import type { Meaning } from "../semantic/meaning.js";
import { fileStub } from "../stubs.js";
import { folderRows } from "./folders.js";
import { placeInSpec, placeOf, SCORE_DIGITS } from "./place.js";
import { symbolRows } from "./symbols.js";

/** Rows that score less than this beside the best are not worth their tokens. */
const WEAK_SCORE = 0.5;

interface SearchOptions {
  explain?: boolean;
  dropWeak?: boolean;
  meaning?: Meaning;
}

export async function search(
  plane: Plane,
  question: Question,
  filter: FileFilter,
  count: number,
  options: SearchOptions = {},
): Promise<QueryRow[]> {
  const { category, ...place } = filter;
  const isKept = ({ score }: { score: number }): boolean => !options.dropWeak || score >= WEAK_SCORE;
  if (category === "overview") return (await folderRows(plane, question, place, count)).filter(isKept);
  if (category === "symbol") return (await symbolRows(plane, question, place, count)).filter(isKept);
  const { meaning } = options;
  const { ranked: found, isGuess, misspelt } = await findFiles(plane, question, count, { filter, meaning });
  const cautions = { ...(isGuess && { guess: true }), ...(misspelt.length > 0 && { misspelt }) };
  const ranked = found.slice(0, count).filter(isKept);
  const paths = ranked.map(({ evidence }) => evidence.file.path);
  const symbols = groupBy(await plane.symbolsIn(paths), (symbol) => symbol.path);
  const texts = await plane.texts(paths);
  return ranked.map(({ evidence, score, signals }) => {
    const { file } = evidence;
    const lines = new Lines(texts.get(file.path) ?? "");
    const passage =
      meaning?.passageOf({ evidence, score, signals }) ?? bestPassage(evidence, symbols.get(file.path) ?? [], lines);
    return {
      ...fileStub(file),
      ...placeOf(file.path, passage, lines, score, file.summary),
      ...(file.api && placeInSpec(file.api, file.summary)),
      ...cautions,
      ...(options.explain && { signals: sharesOf(signals ?? {}), prior: rounded(prior(file, question), SCORE_DIGITS) }),
    };
  });
}

/** Largest first. */
function sharesOf(signals: Record<string, number>): Record<string, number> {
  const parts = Object.entries(signals).sort((a, b) => b[1] - a[1]);
  const total = totalOf(signals);
  return Object.fromEntries(parts.map(([name, part]) => [name, rounded(part / total, SCORE_DIGITS)]));
}

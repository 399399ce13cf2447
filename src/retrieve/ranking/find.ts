// The whole way from a question to its files, for every kind of answer.
import type { FileFilter, Plane, StoredFile } from "../../store/plane.js";
import type { Meaning } from "../semantic/meaning.js";
import { isGoodMatch } from "./confidence.js";
import type { Question } from "./question.js";
import { type Ranking, rank } from "./rank.js";
import { withoutTwins } from "./twins.js";

interface FindOptions {
  filter?: FileFilter;
  meaning?: Meaning;
  /** What a filter cannot say. Other files count for nothing. */
  isEligible?(file: StoredFile): boolean;
}

export interface Found extends Ranking {
  /** The best files merely share a word with the question. */
  isGuess: boolean;
}

/** Ranks by words and then by meaning, keeps one of each pair of twins, and judges the result. */
export async function findFiles(
  plane: Plane,
  asked: Question,
  count: number,
  { filter = {}, meaning, isEligible = () => true }: FindOptions = {},
): Promise<Found> {
  const ranking = await rank(plane, asked, filter, count);
  const byWords = ranking.ranked.filter(({ evidence }) => isEligible(evidence.file));
  const fused = (meaning?.fuse({ ...ranking, ranked: byWords }, filter) ?? byWords).filter(({ evidence }) =>
    isEligible(evidence.file),
  );
  const isGood = isGoodMatch(
    ranking.question,
    byWords.map(({ evidence }) => evidence),
  );
  return {
    ...ranking,
    ranked: withoutTwins(fused, ({ evidence }) => evidence.file),
    isGuess: !isGood && !meaning?.vouchesFor(fused[0]),
  };
}

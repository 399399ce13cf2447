// What a question's terms are worth, and where a file holds them. Signals and passages are computed from this alone.
import type { Shortlist, StoredFile } from "../store/plane.js";
import { pathTerms } from "../text/path-terms.js";
import { fieldHash, linesOf } from "../text/term-vector.js";
import type { Question } from "./question.js";

const COMPOUND_WEIGHT = 0.5;

export interface WeightedTerm {
  text: string;
  /** Its rarity, times its weight in the question. */
  weight: number;
}

export interface TermMatch extends WeightedTerm {
  lines: number[];
  /** The lines of definitions or headings with the term in their name. */
  nameLines: number[];
}

export interface Evidence {
  file: StoredFile;
  /** Its length beside the average file's. */
  relativeLength: number;
  matches: TermMatch[];
  /** The question's names that the file defines. */
  definitions: TermMatch[];
  path: { name: string[]; all: string[] };
}

/** Every term to look for, with its weight in the question. */
export function searchTerms({ terms, compounds, names }: Question): Map<string, number> {
  return new Map([...terms, ...compounds.map((term): [string, number] => [term, COMPOUND_WEIGHT]), ...names]);
}

export function gatherEvidence(
  question: Question,
  { fileCount, averageTermCount, frequencies, candidates }: Shortlist,
): Evidence[] {
  const terms = [...searchTerms(question)].flatMap(([text, weight]) => {
    const frequency = frequencies.get(text) ?? 0;
    const rarity = Math.log(1 + (fileCount - frequency + 0.5) / (frequency + 0.5));
    return frequency === 0
      ? []
      : [{ text, weight: weight * rarity, inText: fieldHash(text, "text"), inName: fieldHash(text, "name") }];
  });
  return candidates.map(({ file, vector }) => {
    const matches: TermMatch[] = [];
    const definitions: TermMatch[] = [];
    for (const { text, weight, inText, inName } of terms) {
      const isName = question.names.has(text);
      const match = { text, weight, lines: isName ? [] : linesOf(vector, inText), nameLines: linesOf(vector, inName) };
      if (!isName) matches.push(match);
      else if (match.nameLines.length > 0) definitions.push(match);
    }
    return {
      file,
      relativeLength: file.termCount / (averageTermCount || 1),
      matches,
      definitions,
      path: pathTerms(file.path),
    };
  });
}

/** BM25's diminishing return on repeats, from 0 towards 1. */
export function saturate(count: number, halfway: number): number {
  return count / (count + halfway);
}

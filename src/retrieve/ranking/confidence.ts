// Whether the best files answer the question, or merely share a word with it.
import { termsOf } from "../../text/terms.js";
import type { Evidence } from "./evidence.js";
import type { Question } from "./question.js";

const FILES_JUDGED = 3;
const LEAST_SHARE = 0.6;

export function isGoodMatch(question: Question, best: Evidence[]): boolean {
  const judged = best.slice(0, FILES_JUDGED);
  if (judged.some(({ phrase, place }) => phrase ?? place)) return true;
  // Each file's evidence lists every term that the index holds.
  const known = new Set(best.flatMap(({ matches }) => matches.map(({ text }) => text)));
  if (question.kind === "name") return [...question.terms.keys()].every((term) => known.has(term));

  const values = judged[0]?.file.api ? question.values.flatMap(termsOf) : [];
  const terms = [...question.terms].filter(([term]) => /^\D./.test(term) && !values.includes(term));
  const weigh = (has: (term: string) => boolean): number =>
    terms.reduce((total, [term, weight]) => total + (has(term) ? weight : 0), 0);
  const held = judged.map(({ matches }) => {
    const own = new Set(matches.filter(({ lines }) => lines.length > 0).map(({ text }) => text));
    return weigh((term) => own.has(term));
  });
  const found = (weigh((term) => known.has(term)) + Math.max(0, ...held)) / 2;
  // One word is granted, or a short question would fail by a single miss.
  return found > 0 ? (found + 1) / (weigh(() => true) + 1) >= LEAST_SHARE : terms.length === 0;
}

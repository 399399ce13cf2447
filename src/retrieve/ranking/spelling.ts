// Mends a name or a few keywords that no file holds.
import type { Plane } from "../../store/plane.js";
import { editDistance } from "../../text/near-misses.js";
import { exactNameTerm, termsOfWord } from "../../text/terms.js";
import type { Question } from "./question.js";
import { otherForms } from "./word-forms.js";

/** In a longer question the other words carry it, and an unknown one is more often foreign than misspelt. */
const MAX_WORDS = 4;
const MIN_LENGTH = 5;
const LENGTH_FOR_TWO_SLIPS = 10;
/** Most shorter English words are one letter from another: party and parts, plane and planet. */
const LENGTH_FOR_OTHER_LETTERS = 8;
const PLAIN_WORD = /^[A-Za-z][a-z]+$/;

/** The question with each unknown term changed for the nearest known one, and the words that were mended. */
export async function respell(
  plane: Plane,
  question: Question,
  frequencies: Map<string, number>,
): Promise<{ question: Question; misspelt: string[] } | undefined> {
  if (question.words.length > MAX_WORDS) return undefined;
  const isKnown = (term: string): boolean => [term, ...otherForms(term)].some((form) => frequencies.get(form));
  const [terms, names] = [new Map(question.terms), new Map(question.names)];
  const misspelt: string[] = [];
  for (const word of new Set(question.words)) {
    const own = termsOfWord(word);
    if (isKnown(own.at(-1) ?? "")) continue;
    const unknown = own.filter((term) => !isKnown(term));
    const isPlain = PLAIN_WORD.test(word);
    let isMended = await mend(plane, names, exactNameTerm(word), isPlain);
    for (const term of unknown) isMended = (await mend(plane, terms, term, isPlain)) || isMended;
    if (!isMended) continue;
    // A part too short to mend by itself was mended with the whole.
    if (!terms.has(own.at(-1) ?? "")) for (const term of unknown) terms.delete(term);
    misspelt.push(word);
  }
  return misspelt.length > 0 ? { question: { ...question, terms, names }, misspelt } : undefined;
}

/** A plain word may be spelt rightly and only be absent, so less is changed in it than in a name from code. */
async function mend(plane: Plane, weights: Map<string, number>, term: string, isPlain: boolean): Promise<boolean> {
  const weight = weights.get(term);
  const mark = term.startsWith("=") ? 1 : 0;
  if (weight === undefined || term.length - mark < MIN_LENGTH || !/^=?[a-z]{2}[a-z\d]+$/.test(term)) return false;
  const keepsLetters = isPlain && term.length - mark < LENGTH_FOR_OTHER_LETTERS;
  let slips = isPlain || term.length - mark < LENGTH_FOR_TWO_SLIPS ? 1 : 2;
  let nearest: string | undefined;
  // People seldom slip in the first two letters, and all the rest would be too many to read.
  for (const known of await plane.termsStartingWith(term.slice(0, mark + 2))) {
    const distance = Math.abs(known.length - term.length) > slips ? slips + 1 : editDistance(term, known);
    if (distance > slips || (keepsLetters && !isSwappedOrDoubled(term, known))) continue;
    [nearest, slips] = [known, distance - 1];
  }
  if (nearest === undefined) return false;
  weights.delete(term);
  weights.set(nearest, weight);
  return true;
}

/** Of two words that are one slip apart. */
function isSwappedOrDoubled(a: string, b: string): boolean {
  const shape = (word: string): string =>
    a.length === b.length ? [...word].sort().join("") : word.replace(/(.)\1/g, "$1");
  return shape(a) === shape(b);
}

export function misspeltNotice(misspelt: string[]): string {
  return `No file holds ${misspelt.map((word) => `"${word}"`).join(" or ")}; these match the nearest spelling.`;
}

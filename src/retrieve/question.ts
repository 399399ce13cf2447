import { distinct, wordSet } from "../model/collections.js";
import { exactNameTerm, termsOf, termsOfWord, wordsOf } from "../text/terms.js";

const STOP_WORDS = wordSet(`a about after all also am an and any are as at be been before being between both but by can
  could did do does doing during each for from had has have how i if in into is it its me more most my no nor not of on
  only or other our should so some such than that the their them then there these they this those through to too under
  up very via was we were what when where which while who whom why will with would you your`);
/** They say that the asker wants code, not what the code is about. */
const ASKING_WORDS = wordSet(
  "implement implemented implementation implements defined located happen happens work works used code",
);
const ASKING_WEIGHT = 0.3;
const MAX_TERMS = 200;
const MAX_NAMES = 40;
const MAX_WORDS_TO_JOIN = 16;

export interface Question {
  text: string;
  /** Each search term, with how much it counts beside its rarity. */
  terms: Map<string, number>;
  /** Neighbouring words run together, as code writes them: "url map" as `urlmap`. */
  compounds: string[];
  /** The exact-name terms of what is written like an identifier, with how sure that is. */
  names: Map<string, number>;
  /** The identifiers as they were written. */
  identifiers: string[];
}

/** Reads any text as plain words. Nothing in it is ever an operator. */
export function parseQuestion(text: string): Question {
  const words = wordsOf(text);
  const useful = words.filter((word) => !STOP_WORDS.has(word.toLowerCase()));
  const chosen = useful.length > 0 ? useful : words;
  const terms = new Map<string, number>();
  for (const word of chosen) {
    const weight = ASKING_WORDS.has(word.toLowerCase()) ? ASKING_WEIGHT : 1;
    for (const term of termsOfWord(word)) {
      if (terms.size < MAX_TERMS || terms.has(term))
        terms.set(term, Math.min(2, (terms.get(term) ?? weight * 0.75) + weight * 0.25));
    }
  }

  const isBareName = !/\s/.test(text.trim());
  const identifiers = distinct(chosen.filter((word) => isBareName || looksLikeCode(word))).slice(0, MAX_NAMES);
  const names = new Map<string, number>();
  for (const word of chosen.slice(1, MAX_WORDS_TO_JOIN))
    if (/^[A-Z][a-z]/.test(word)) names.set(exactNameTerm(word), 0.3);
  for (const word of identifiers) names.set(exactNameTerm(word), 1);
  if (chosen.length > 1 && chosen.length <= 4) names.set(exactNameTerm(chosen.join("")), 1);

  const pairs = chosen.length > MAX_WORDS_TO_JOIN ? [] : chosen.slice(1).map((word, at) => `${chosen[at]}_${word}`);
  const compounds = distinct(pairs.flatMap((pair) => termsOf(pair).slice(-1))).filter((term) => !terms.has(term));
  return { text, terms, compounds, names, identifiers };
}

function looksLikeCode(word: string): boolean {
  return /[a-z\d][A-Z]|[A-Z]{2}[a-z]{2}|[^_]_[^_]/.test(word);
}

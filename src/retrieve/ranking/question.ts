import { distinct, wordSet } from "../../model/collections.js";
import { exactNameTerm, termsOf, termsOfWord, wordsOf } from "../../text/terms.js";
import { type Place, phrasesIn, placesIn, valuesIn, versionsIn } from "./clues.js";

const STOP_WORDS = wordSet(`a about after all also am an and any are as at be been before being between both but by can
  could did do does doing during each for from had has have how i if in into is it its me more most my no nor not of on
  only or other our should so some such than that the their them then there these they this those through to too under
  up very via was we were what when where which while who whom why will with would you your`);
/** They say that the asker wants code, not what the code is about. */
const ASKING_WORDS = wordSet(
  "implement implemented implementation implements defined located happen happens work works used code",
);
const WEIGHT = { askingWord: 0.3, repeat: 0.25, mostRepeated: 2, title: 2, capitalised: 0.3 };
const MAX_TERMS = 200;
const MAX_NAMES = 40;
const MAX_WORDS_TO_JOIN = 16;
/** More useful words than this make a report, and half as many do if they run over several lines. */
const MAX_QUESTION_WORDS = 40;

export interface Question {
  text: string;
  /** One name or path; some keywords or a sentence; or a report, such as an issue or a stack trace. */
  kind: "name" | "words" | "report";
  /** The words that count, as they were written. */
  words: string[];
  /** Each search term, with how much it counts beside its rarity. */
  terms: Map<string, number>;
  /** Neighbouring words run together, as code writes them: "work tree" as `worktree`. */
  compounds: string[];
  /** The first letters of each three words in a row, as files are named: "read eval print" as `rep`. */
  initials: string[];
  /** The exact-name terms of what is written like an identifier, with how sure that is. */
  names: Map<string, number>;
  /** The identifiers as they were written. */
  identifiers: string[];
  /** What may have been copied from a file, each as its terms. */
  phrases: string[][];
  places: Place[];
  /** Proper names and quoted text, which to an API are arguments more than subjects. */
  values: string[];
}

/** Reads any text as plain words. Nothing in it is ever an operator. */
export function parseQuestion(text: string): Question {
  const all = wordsOf(text);
  const useful = all.filter((word) => !STOP_WORDS.has(word.toLowerCase()));
  const words = useful.length > 0 ? useful : all;
  const kind = kindOf(text.trim(), words.length);
  const terms = weighTerms(words, kind === "report" ? titleOf(text) : "");
  const identifiers = distinct(words.filter((word) => kind === "name" || looksLikeCode(word))).slice(0, MAX_NAMES);
  const isNew = (term: string): boolean => !terms.has(term) && !STOP_WORDS.has(term);
  const joinable = words.length > MAX_WORDS_TO_JOIN ? [] : words;
  const compounds = distinct(joinable.slice(1).flatMap((word, at) => termsOf(`${words[at]}_${word}`).slice(-1)));
  return {
    text,
    kind,
    words,
    terms,
    compounds: compounds.filter(isNew),
    initials: kind === "words" ? initialsOf(joinable).filter(isNew) : [],
    names: weighNames(words, identifiers),
    identifiers,
    // The versions in a report are those that its writer happens to run.
    phrases: [...phrasesIn(text, kind === "words"), ...(kind === "report" ? [] : versionsIn(text))],
    places: placesIn(text),
    values: kind === "words" ? valuesIn(text) : [],
  };
}

function kindOf(text: string, wordCount: number): Question["kind"] {
  if (wordCount > MAX_QUESTION_WORDS / (text.includes("\n") ? 2 : 1)) return "report";
  return /\s/.test(text) ? "words" : "name";
}

function titleOf(text: string): string {
  return /^(.*)\r?\n/.exec(text.trim())?.[1] ?? "";
}

function weighTerms(words: string[], title: string): Map<string, number> {
  const terms = new Map<string, number>();
  for (const word of words) {
    const weight = ASKING_WORDS.has(word.toLowerCase()) ? WEIGHT.askingWord : 1;
    for (const term of termsOfWord(word)) {
      const before = terms.get(term);
      if (before !== undefined) terms.set(term, Math.min(WEIGHT.mostRepeated, before + weight * WEIGHT.repeat));
      else if (terms.size < MAX_TERMS) terms.set(term, weight);
    }
  }
  for (const term of distinct(termsOf(title))) {
    const weight = terms.get(term);
    if (weight !== undefined) terms.set(term, weight * WEIGHT.title);
  }
  return terms;
}

function weighNames(words: string[], identifiers: string[]): Map<string, number> {
  const names = new Map<string, number>();
  for (const word of words.slice(1, MAX_WORDS_TO_JOIN))
    if (/^[A-Z][a-z]/.test(word)) names.set(exactNameTerm(word), WEIGHT.capitalised);
  for (const word of identifiers) names.set(exactNameTerm(word), 1);
  if (words.length > 1 && words.length <= 4) names.set(exactNameTerm(words.join("")), 1);
  return names;
}

function initialsOf(words: string[]): string[] {
  const letters = words.map((word) => word[0]?.toLowerCase());
  const triples = letters.slice(2).map((_, at) => letters.slice(at, at + 3).join(""));
  return distinct(triples.filter((triple) => /^[a-z]+$/.test(triple)));
}

function looksLikeCode(word: string): boolean {
  return /[a-z\d][A-Z]|[A-Z]{2}[a-z]{2}|[^_]_[^_]/.test(word);
}

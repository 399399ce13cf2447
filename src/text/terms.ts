// Turns text into search terms, in the same way for the index and for a question.
import { stemmer } from "stemmer";
import { cached } from "../model/collections.js";

const MAX_WORD_LENGTH = 80;
const PLAIN_WORD = /^[A-Za-z][a-z]{0,60}$/;
/** Every ending that Porter's rules act on. Testing for it spares most words a dozen slower patterns. */
const MAY_HAVE_SUFFIX = /(?:[sey]|ed|ing|al|ul|ll|er|or|ic|nt|on|ou|sm|[ctlg]i)$/;
const MAX_REMEMBERED_WORDS = 10_000;
const knownWords = new Map<string, string[]>();
/** The same in accented Latin, Greek or Cyrillic letters. */
const PLAIN_ALPHABETIC_WORD = /^[A-Za-zÀ-ÖØ-öø-ÿΑ-ΡΣ-ΩΆά-ώЀ-џ][a-zß-öø-ÿά-ώа-џąćčďęěğıłńňőřśşšťůűźżž]{0,60}$/;
const ASCII_WORD = /^\w+$/;
const ASCII_PARTS = /[A-Z]+s?(?![a-z])\d*|[A-Z]?[a-z]+\d*|\d+/g;
// Built on first use: compiling Unicode classes costs a millisecond that most questions need not pay.
const UNSPACED = "\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Hangul}\\p{sc=Thai}ー";
let unicodePatterns: { runs: RegExp; parts: RegExp } | undefined;
let letterKinds: RegExp | undefined;

/** Whether a UTF-16 unit may be part of a word. Anything beyond ASCII may, until `termsOfWord` has looked closer. */
export function isWordUnit(code: number): boolean {
  return (
    code >= 128 ||
    (code >= 97 && code <= 122) ||
    (code >= 65 && code <= 90) ||
    (code >= 48 && code <= 57) ||
    code === 95
  );
}

export function wordsOf(text: string): string[] {
  return text.match(/[\w\u0080-\uffff]+/g) ?? [];
}

/** A word's stemmed parts, split at case changes and underscores, and then the whole if it has several. */
export function termsOfWord(word: string): string[] {
  if (PLAIN_WORD.test(word)) return [stem(word.toLowerCase())];
  if (ASCII_WORD.test(word)) return termsOfIdentifier(word, ASCII_PARTS);
  if (PLAIN_ALPHABETIC_WORD.test(word)) return [stem(withoutAccents(word.toLowerCase()))];
  unicodePatterns ??= {
    runs: new RegExp(`([${UNSPACED}]+)|(?:(?![${UNSPACED}])[\\p{L}\\p{M}\\p{N}_])+`, "gu"),
    parts: /\p{Lu}+(?!\p{Ll})\p{N}*|\p{Lu}?[\p{Ll}\p{Lo}\p{Lm}\p{M}]+\p{N}*|\p{N}+/gu,
  };
  const { runs, parts } = unicodePatterns;
  return [...word.normalize("NFKC").matchAll(runs)].flatMap(([run, unspaced]) =>
    unspaced ? characterPairs(run) : termsOfIdentifier(withoutAccents(run), parts),
  );
}

/**
 * For `kernels/letters.ts`: the UTF-16 unit that one becomes in a term, and above its 16 bits its kind. That is 1 for
 * a small letter, 2 for a capital, 3 for a letter without case, 4 for a mark and 5 for all that needs `termsOfWord`.
 */
export function describeLetter(code: number): number {
  letterKinds ??= new RegExp(`^(?![${UNSPACED}])(?:(\\p{Ll})|(\\p{Lu})|([\\p{Lo}\\p{Lm}])|(\\p{M}))$`, "u");
  const composed = String.fromCharCode(code).normalize("NFKC");
  const bare = withoutAccents(composed);
  const small = bare.toLowerCase();
  const kind = small.length === 1 && letterKinds.test(composed) ? letterKinds.exec(bare)?.indexOf(bare, 1) : undefined;
  return ((kind ?? 5) << 16) | small.charCodeAt(0);
}

/** A server meets the same paths and lines in question after question, so their words are remembered. */
export function termsOf(text: string): string[] {
  if (knownWords.size > MAX_REMEMBERED_WORDS) knownWords.clear();
  const terms: string[] = [];
  for (const word of wordsOf(text)) {
    // V8 keeps a longer word as a slice of its text, all of which the cache would then hold on to.
    const own = word.length < 13 ? cached(knownWords, word, () => termsOfWord(word)) : termsOfWord(word);
    for (const term of own) terms.push(term);
  }
  return terms;
}

/** The term under which a definition's whole name is found, however it is cased or joined. */
export function exactNameTerm(name: string): string {
  return `=${name.toLowerCase().replace(/[^a-z\d\u0080-\uffff]/g, "")}`;
}

/** `kernels/lexicon.ts` does the same on bytes, and a test holds the two together. */
function termsOfIdentifier(word: string, pattern: RegExp): string[] {
  if (word.length > MAX_WORD_LENGTH) return [];
  const parts = word.match(pattern) ?? [];
  if (parts.length === 1) return withoutNumber(parts[0].toLowerCase());
  const terms: string[] = [];
  for (const part of parts) if (part.length > 1) terms.push(...withoutNumber(part.toLowerCase()));
  if (parts.length > 0) terms.push(stem(parts.join("").toLowerCase()));
  return terms;
}

/** `sha256` is also found as `sha`. */
function withoutNumber(part: string): string[] {
  const letters = part.charCodeAt(part.length - 1) <= 57 ? /^\D{3,}(?=\d+$)/.exec(part)?.[0] : undefined;
  return letters ? [part, stem(letters)] : [stem(part)];
}

/** `kernels/porter.ts` does the same on bytes. */
function stem(word: string): string {
  return word.length > 3 && MAY_HAVE_SUFFIX.test(word) ? stemmer(word) : word;
}

function withoutAccents(word: string): string {
  return word.normalize("NFD").replace(/[\u0300-\u036f]/g, "");
}

/** Scripts without spaces are indexed by overlapping pairs, so that a word is found inside a sentence. */
function characterPairs(run: string): string[] {
  const characters = [...run];
  return characters.length === 1 ? characters : characters.slice(1).map((character, at) => characters[at] + character);
}

// Finds the lines that a paragraph all but quotes. Small models repeat their material well, and hardly ever cite it.
import { termsOf } from "../../text/terms.js";
import type { Span } from "./spans.js";

/** The share of a sentence's pairs of words that its lines must hold. Pairs, so that a reversed claim is no quote. */
const LIKENESS = 0.8;
const LEAST_PAIRS = 3;
const MAX_SPANS = 3;
const NEGATION = /^(?:no|not|never|t|without|cannot)$/;

const pairsOf = (terms: string[]): string[] => terms.slice(1).map((term, at) => `${terms[at]} ${term}`);

/** The function gives undefined unless each sentence of a paragraph is found, with all its numbers. */
export function quoteFinder(shown: readonly Span[]): (paragraph: string) => Span[] | undefined {
  let terms: string[][] | undefined;
  const linesOf = (sentence: string): Span[] | undefined => {
    terms ??= shown.map(({ text }) => termsOf(text));
    const words = termsOf(sentence);
    const [pairs, vital] = [pairsOf(words), words.filter((word) => /\d/.test(word) || NEGATION.test(word))];
    for (let length = 1; length <= MAX_SPANS && pairs.length >= LEAST_PAIRS; length++) {
      for (let at = 0; at + length <= shown.length; at++) {
        const there = terms.slice(at, at + length).flat();
        const theirPairs = new Set(pairsOf(there));
        const isAlike = pairs.filter((pair) => theirPairs.has(pair)).length >= LIKENESS * pairs.length;
        if (isAlike && vital.every((word) => there.includes(word))) return shown.slice(at, at + length);
      }
    }
    return undefined;
  };
  return (paragraph) => {
    const spans: Span[] = [];
    for (const sentence of paragraph.split(/(?<=[.!?])\s+|(?<=。)/)) {
      const lines = linesOf(sentence);
      if (!lines) return undefined;
      spans.push(...lines);
    }
    return spans;
  };
}

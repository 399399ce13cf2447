// Works out which of the lines that a model was shown a citation means.
import { distinct } from "../../model/collections.js";
import { nameOf } from "../../model/paths.js";
import { termsOf } from "../../text/terms.js";
import { rangeOf, spansNamed } from "./parts.js";
import type { Span } from "./spans.js";

/** The share of a claim's words that its lines must hold for a wrong file's name to be overlooked. */
const LEAST_SUPPORT = 0.5;

/** `mark` is what stands between the brackets, and `claim` the words before them. Undefined if it means nothing shown. */
export function citedBy(mark: string, claim: string, shown: readonly Span[]): Span[] | undefined {
  let file: string | undefined;
  const entries = mark.split(/[,;]/).map((entry) => {
    const [, name, lines = ""] = /^\s*(?:"?(.+?)"?[:#])?([^:#]*)$/s.exec(entry) ?? [];
    const whole = linesOfFile(entry.trim(), shown);
    if (whole.length > 0) return whole;
    file = name ?? file;
    // Bare numbers after a file's may be the request's again.
    const named = file === undefined ? undefined : inFile(file, lines, claim, shown);
    return named ?? (name === undefined ? spansNamed(lines, shown) : undefined);
  });
  return entries.every((spans) => spans !== undefined) ? entries.flat() : undefined;
}

const linesOfFile = (file: string, shown: readonly Span[]): Span[] =>
  shown.filter(({ source }) => source === file || nameOf(source) === nameOf(file));

/** After a file's name the numbers may be the request's or the file's own, and the claim's words say which. */
function inFile(file: string, lines: string, claim: string, shown: readonly Span[]): Span[] | undefined {
  const own = linesOfFile(file, shown);
  const asNumbered = spansNamed(lines, shown);
  if (own.length === 0) return asNumbered && supportOf(claim, asNumbered) >= LEAST_SUPPORT ? asNumbered : undefined;
  const { start = 0, end = 0 } = rangeOf(lines) ?? {};
  const readings = [
    asNumbered?.every((span) => own.includes(span)) ? asNumbered : [],
    own.filter(({ line }) => line >= start && line <= end),
  ];
  return readings.filter((spans) => spans.length > 0).sort((a, b) => supportOf(claim, b) - supportOf(claim, a))[0];
}

function supportOf(claim: string, spans: Span[]): number {
  const [words, held] = [distinct(termsOf(claim)), new Set(spans.flatMap(({ text }) => termsOf(text)))];
  return words.filter((word) => held.has(word)).length / Math.max(1, words.length);
}

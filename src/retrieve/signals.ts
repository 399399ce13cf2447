// The reasons to think that a file answers a question. Each is scaled by its best score before it is weighted.
import type { FileRole } from "../model/roles.js";
import { type Evidence, saturate, type TermMatch } from "./evidence.js";
import type { Question } from "./question.js";
import { bestWindow } from "./window.js";

interface Signal {
  name: string;
  weight: number;
  score(evidence: Evidence): number;
}

export const SIGNALS: readonly Signal[] = [
  { name: "text", weight: 1, score: wholeText },
  { name: "passage", weight: 1, score: ({ matches, file }) => bestWindow(matches, 1, file.lineCount).score },
  { name: "path", weight: 0.7, score: fileName },
  { name: "names", weight: 0.5, score: definedNames },
  { name: "definition", weight: 1, score: ({ definitions }) => sum(definitions, () => 1) },
];

function sum(matches: TermMatch[], share: (match: TermMatch) => number): number {
  return matches.reduce((total, match) => total + match.weight * share(match), 0);
}

function wholeText({ matches, relativeLength }: Evidence): number {
  return sum(matches, ({ lines }) => saturate(lines.length, 1.2 * (0.25 + 0.75 * relativeLength)));
}

/** A name that the question covers wholly says more than one that merely holds a word of it. */
function fileName({ matches, path }: Evidence): number {
  const covered =
    path.name.filter((term) => matches.some((match) => match.text === term)).length / (path.name.length || 1);
  return sum(matches, ({ text }) =>
    path.name.includes(text) ? 0.6 + 0.4 * covered : path.all.includes(text) ? 0.4 : 0,
  );
}

function definedNames({ matches, relativeLength }: Evidence): number {
  return sum(matches, ({ nameLines }) => saturate(nameLines.length, 0.5 + 0.5 * relativeLength));
}

/** What each kind of file is worth beside the product's own code, unless the question asks for that kind. */
const ROLES: Record<FileRole, { factor: number; askedBy?: RegExp }> = {
  main: { factor: 1 },
  test: { factor: 0.45, askedBy: /\b(?:tests?|tested|testing|specs?|fixtures?)\b/i },
  example: { factor: 0.5, askedBy: /\b(?:examples?|samples?|demos?|benchmarks?)\b/i },
  history: { factor: 0.45, askedBy: /\b(?:changelog|release|released|changed|version)\b/i },
  translation: { factor: 0.3, askedBy: /\b(?:translated|translation of|\.po)\b/i },
  vendored: { factor: 0.4, askedBy: /\bvendor/i },
  generated: { factor: 0.5, askedBy: /\bgenerated\b/i },
};
const PROSE_FACTOR = 0.8;
const ASKS_FOR_PROSE = /\b(?:docs?|documentation|documented|readme|guide|tutorial|how (?:do i|to|can i))\b/i;
/** In a longer text, such as a bug report, those words are there by chance. */
const MAX_ASKING_LENGTH = 200;

export function prior({ file }: Evidence, { text }: Question): number {
  const asks = (pattern: RegExp | undefined): boolean =>
    text.length <= MAX_ASKING_LENGTH && pattern?.test(text) === true;
  const { factor, askedBy } = ROLES[file.role];
  return (asks(askedBy) ? 0.9 : factor) * (file.category === "module" || asks(ASKS_FOR_PROSE) ? 1 : PROSE_FACTOR);
}

// The reasons to think that a file answers a question, and what each is worth.
import type { Handle } from "../../store/plane.js";
import { type Evidence, saturate, type TermMatch } from "./evidence.js";
import type { Question } from "./question.js";
import { bestWindow } from "./window.js";

/** A file among the best by its own text, and its place in the graph. */
interface Contender {
  /** The file at the far end of each edge into this one. */
  dependents: Handle[];
  /** The best few files so far, each with its score beside the first. */
  leaders: { evidence: Evidence; score: number }[];
}

export interface Signal<Subject> {
  name: string;
  score(subject: Subject): number;
  weight: number;
  /** Its weight for a report, which names much in passing. */
  inReport?: number;
  /** Its score is from 0 to 1 already. The others are divided by the best among the files. */
  isAbsolute?: true;
}

export const SIGNALS: { text: Signal<Evidence>[]; graph: Signal<Contender>[] } = {
  text: [
    { name: "text", score: wholeText, weight: 0.5 },
    { name: "bulk", score: bulk, weight: 1 },
    { name: "passage", score: ({ matches, file }) => bestWindow(matches, 1, file.lineCount).score, weight: 1 },
    { name: "line", score: bestLine, weight: 0.25 },
    { name: "phrase", score: ({ phrase }) => phrase?.fit ?? 0, weight: 3, inReport: 0.25, isAbsolute: true },
    { name: "path", score: fileName, weight: 1 },
    { name: "place", score: ({ place }) => place?.fit ?? 0, weight: 4, inReport: 1, isAbsolute: true },
    { name: "names", score: definedNames, weight: 0.25 },
    { name: "definition", score: ({ definitions }) => sum(definitions, () => 1), weight: 2, inReport: 0 },
  ],
  graph: [
    { name: "central", score: ({ dependents }) => Math.log(1 + new Set(dependents).size), weight: 0.5 },
    { name: "used", score: usedByLeaders, weight: 0.25, inReport: 0.5 },
  ],
};

export function weightOf<Subject>(
  { name, weight, inReport }: Signal<Subject>,
  { kind, names }: Question,
  candidates: Evidence[],
): number {
  if (kind === "report") return inReport ?? weight;
  if (name !== "definition") return weight;
  // A capital letter alone makes a poor case that a word is a name.
  const defined = candidates.flatMap(({ definitions }) => definitions.map(({ text }) => names.get(text) ?? 0));
  return weight * Math.max(0, ...defined);
}

/** What a file's signals come to together. */
export function totalOf(signals: Record<string, number>): number {
  return Object.values(signals).reduce((total, part) => total + part, 0);
}

function sum(matches: TermMatch[], share: (match: TermMatch) => number): number {
  return matches.reduce((total, match) => total + match.weight * share(match), 0);
}

/** BM25. */
function wholeText({ matches, relativeLength }: Evidence): number {
  return sum(matches, ({ lines }) => saturate(lines.length, 1.2 * (0.25 + 0.75 * relativeLength)));
}

/** BM25 favours the small file that mentions a thing. The one that does the work says it over and over. */
function bulk({ matches, file }: Evidence): number {
  // What an API page repeats is the names of its fields.
  return file.api ? 0 : sum(matches, ({ lines }) => Math.log(1 + lines.length));
}

function bestLine({ matches, file }: Evidence): number {
  const totals = new Float32Array(file.lineCount + 1);
  let best = 0;
  for (const { lines, weight } of matches) {
    let previous = 0;
    for (const line of lines) {
      if (line === previous) continue;
      previous = line;
      const total = (totals[line] ?? 0) + weight;
      totals[line] = total;
      if (total > best) best = total;
    }
  }
  return best;
}

/** A name that the question covers wholly says more than one that merely holds a word of it. */
function fileName({ path }: Evidence): number {
  return path.inName * (0.5 + 0.5 * path.covered) + 0.5 * path.inFolders;
}

function definedNames({ matches, relativeLength }: Evidence): number {
  return sum(matches, ({ nameLines }) => saturate(nameLines.length, 0.5 + 0.5 * relativeLength));
}

/** What the best hits call, import or link to is likely the heart of the matter. */
function usedByLeaders({ dependents, leaders }: Contender): number {
  return leaders.reduce((total, { evidence, score }) => {
    let edges = 0;
    for (const dependent of dependents) if (dependent === evidence.file.handle) edges++;
    return total + score * score * Math.log(1 + edges);
  }, 0);
}

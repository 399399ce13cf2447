// The order in which files are read. Each family of languages is linked as soon as it is all in, while the workers
// go on with the next; the smallest is first, so that linking starts soon. Then the documents are, and last comes plain text, on which little depends.
import { languageById } from "../extract/code/languages.js";
import { fileTypeOf, hasLinks } from "../extract/file-types.js";
import { groupBy } from "../model/collections.js";
import type { Job } from "./jobs.js";
import { familyOf } from "./link/unit.js";
import { readBytes } from "./read-source.js";
import { isHeavyGrammar } from "./v8-tuning.js";

/** Manifests, and files of no known type, which may turn out to be scripts. */
const FIRST = " first";
export const DOCUMENTS = " documents";
const LAST = " last";
const MAX_SCRIPT_BYTES = 100_000;

interface Stage {
  name: string;
  waiting: number;
}

export class Stages {
  readonly jobs: Job[];
  private readonly open: Stage[];
  private readonly byPath = new Map<string, Stage>();

  constructor(root: string, jobs: Job[]) {
    const typed = jobs.map((job) => ({ job, ...placeOf(root, job) })).sort((a, b) => a.rank - b.rank);
    const groups = [...groupBy(typed, ({ name }) => name)]
      .map(([name, members]) => {
        const own = members.map(({ job }) => job);
        return { name, own, rank: members.at(-1)?.rank ?? 0, bytes: own.reduce((sum, job) => sum + job.size, 0) };
      })
      .sort((a, b) => a.rank - b.rank || a.bytes - b.bytes);
    this.jobs = groups.flatMap(({ own }) => own);
    this.open = groups.map(({ name, own }) => {
      const stage = { name, waiting: own.length };
      for (const { path } of own) this.byPath.set(path, stage);
      return stage;
    });
  }

  /** Returns the families, or `DOCUMENTS`, that are whole now that this file is in, as is all that comes before them. */
  finish(path: string): string[] {
    (this.byPath.get(path) as Stage).waiting--;
    const whole: string[] = [];
    while (this.open[0]?.waiting === 0) whole.push((this.open.shift() as Stage).name);
    return whole.filter((name) => name !== FIRST && name !== LAST);
  }
}

function placeOf(root: string, { path }: Job): { name: string; rank: number } {
  const { category, language } = fileTypeOf(path);
  // A single `gradlew` among the first files would slow every grammar after it.
  const script = category === "document" && language === undefined ? interpreterOf(root, path) : undefined;
  const analysed = languageById(isHeavyGrammar(script) ? script : language);
  if (analysed) return { name: familyOf(analysed), rank: isHeavyGrammar(analysed.id) ? 2 : 1 };
  if (category === "config" || language === undefined) return { name: FIRST, rank: 0 };
  return hasLinks(path, language) ? { name: DOCUMENTS, rank: 3 } : { name: LAST, rank: 4 };
}

function interpreterOf(root: string, path: string): string | undefined {
  const read = readBytes(root, path, MAX_SCRIPT_BYTES);
  return read.kind === "read" ? fileTypeOf(path, read.bytes.toString("latin1", 0, 200)).language : undefined;
}

// The order in which files are read. Each family of languages is linked as soon as it is all in, while the workers
// go on with the next; the largest is first, so that little linking is left at the end. Then the documents are linked,
// while the plain text is read.
import { LANGUAGES, languageById } from "../extract/code/languages.js";
import { fileTypeOf, hasLinks } from "../extract/file-types.js";
import { distinct, groupBy } from "../model/collections.js";
import { familyOf } from "../model/families.js";
import type { Job } from "./jobs.js";
import { readBytes } from "./read-source.js";
import { isHeavyGrammar, needsOptimiser } from "./v8-tuning.js";

/** What may be a manifest, and files of no known type, which may turn out to be scripts. */
const FIRST = " first";
/** With them come the data files, any of which may be a spec. */
export const DOCUMENTS = " documents";
const LAST = " last";
const MANIFESTS = distinct(LANGUAGES.flatMap(({ manifests }) => manifests ?? []));
/** A larger JSON file is data, and can wait. Code that asks for it is linked again. */
const MAX_SETTINGS_BYTES = 3000;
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
    const bytesOf = (own: Job[]): number => own.reduce((sum, job) => sum + job.size, 0);
    const groups = [...groupBy(jobs, (job) => stageOf(root, job))]
      .map(([name, own]) => ({ name, own, bytes: bytesOf(own) }))
      .sort((a, b) => rankOf(a.name) - rankOf(b.name) || b.bytes - a.bytes);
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

function stageOf(root: string, { path, size }: Job): string {
  const { category, language } = fileTypeOf(path);
  // A single `gradlew` among the first files would slow every grammar after it.
  const script = category === "document" && language === undefined ? interpreterOf(root, path) : undefined;
  const analysed = languageById(isHeavyGrammar(script) ? script : language);
  if (analysed) return familyOf(analysed.id);
  if (language === undefined || MANIFESTS.some((manifest) => manifest.test(path))) return FIRST;
  const isData = language === "json" ? size > MAX_SETTINGS_BYTES : language === "yaml" || language === "xml";
  if (category === "config") return isData ? DOCUMENTS : FIRST;
  return hasLinks(path, language) ? DOCUMENTS : LAST;
}

function rankOf(stage: string): number {
  return stage === FIRST ? 0 : needsOptimiser(stage) ? 1 : stage === DOCUMENTS ? 3 : stage === LAST ? 4 : 2;
}

function interpreterOf(root: string, path: string): string | undefined {
  const read = readBytes(root, path, MAX_SCRIPT_BYTES);
  return read.kind === "read" ? fileTypeOf(path, read.bytes.toString("latin1", 0, 200)).language : undefined;
}

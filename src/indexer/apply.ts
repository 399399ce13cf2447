// Writes what a scan found: extract, store, link.
import { distinct } from "../model/collections.js";
import { pageKey } from "../model/page-names.js";
import type { SkipReason } from "../model/pages.js";
import type { Config } from "../project/config.js";
import { unpackSymbols } from "../store/packed.js";
import type { IndexWriter } from "../store/sqlite/writer.js";
import { sha1 } from "../text/hash.js";
import type { Job, Outcome, Row } from "./jobs.js";
import { Relinker } from "./link/relinker.js";
import type { Pool } from "./pool.js";
import { readBytes } from "./read-source.js";
import type { Scan } from "./scan.js";
import { skipReasonByName } from "./select.js";
import { DOCUMENTS, Stages } from "./stages.js";
import { ABSENT } from "./stamps.js";
import { Turns } from "./turns.js";
import { capYoungHeap, collectSooner, optimiseAsUsual } from "./v8-tuning.js";

/** Up to this many files are hashed here, since starting a thread only to find them unchanged takes longer. */
const FEW_FILES = 50;
const MANY_SOURCE_FILES = 200;
/**
 * From this many files on, memory matters more than the time that it takes to collect it. For a server that is soon,
 * since it keeps part of its peak for good.
 */
const FILES_BEFORE_THRIFT = { command: 8000, server: 200 };
const FILES_OF_A_MONOREPO = 20_000;

export interface Progress {
  phase: "reading" | "linking" | "embedding" | "sending" | "extracting" | "writing";
  done: number;
  total: number;
  /** While reading: the files that are still to come. */
  waiting?: ReadonlySet<string>;
}

export interface Changes {
  /** Files whose content was read into the index. */
  ingested: string[];
  removed: string[];
}

export interface ApplyContext {
  root: string;
  config: Config;
  pool: Pool;
  isServer: boolean;
  onProgress(progress: Progress): void;
}

export async function applyScan(
  writer: IndexWriter,
  scan: Scan,
  { root, config, pool, isServer, onProgress }: ApplyContext,
): Promise<Changes> {
  const changes: Changes = { ingested: [], removed: [] };
  const relinker = new Relinker(writer, root, config.maxHeldDeclarations, scan.formerRootName);
  const { files } = scan.snapshot;
  let listed: Set<string> | undefined;
  const isListed = (path: string): boolean => {
    listed ??= new Set(files.paths);
    return listed.has(path);
  };
  const again: Job[] = [];

  const putPages = (spec: string, pages: Row[]): void => {
    const kept = new Set(pages.map(({ record }) => record.path));
    for (const path of writer.pagesOf(spec))
      if (!kept.has(path)) relinker.replace(path, undefined, () => writer.remove(path));
    for (const page of pages.map((row) => ({ ...row, symbols: [] }))) {
      if (!isListed(page.record.path)) relinker.replace(page.record.path, page, () => writer.putFile(page));
    }
  };
  const drop = (path: string, reason?: SkipReason): void => {
    if (writer.paths.has(path)) changes.removed.push(path);
    putPages(path, []);
    relinker.replace(path, undefined, () => (reason ? writer.skip(path, reason) : writer.remove(path)));
  };
  const record = (job: Job, outcome: Outcome): void => {
    if (outcome.kind === "same") return writer.touch(job.path, job.modifiedMs);
    if (outcome.kind !== "extracted") return drop(job.path, outcome.kind === "skipped" ? outcome.reason : undefined);
    if (writer.withholds(outcome.file.record)) return drop(job.path);
    // A worker cannot tell what is ignored or secret. Changes to such a file go unseen, so it must not be used.
    const unlisted = outcome.spec?.otherFiles.filter((path) => !isListed(path)) ?? [];
    if (unlisted.length > 0) return void again.push({ ...job, unlisted: unlisted.concat(job.unlisted ?? []) });
    const file = { ...outcome.file, symbols: unpackSymbols(job.path, outcome.symbols) };
    relinker.replace(job.path, file, () => writer.putFile(file));
    putPages(job.path, outcome.spec?.pages ?? []);
    changes.ingested.push(job.path);
  };

  const jobs: Job[] = [];
  const readers = specsThatRead(writer, scan);
  for (const index of distinct([...scan.changed, ...readers])) {
    const path = files.paths[index] as string;
    const job = {
      path,
      size: files.sizeAt(index),
      modifiedMs: files.modifiedAt(index),
      knownHash: readers.has(index) ? undefined : writer.contentHash(path),
      // What can be ingested can be searched.
      ...(path.startsWith(`${config.sourcesDir}/`) &&
        path.endsWith(".md") && { maxBytes: Math.max(config.maxSourceKb, config.maxFileKb) * 1024 }),
    };
    const read =
      job.knownHash && scan.changed.length <= FEW_FILES ? readBytes(root, path, config.maxFileKb * 1024) : undefined;
    if (job.size === ABSENT) drop(path);
    else if (read?.kind === "read" && sha1(read.bytes) === job.knownHash) record(job, { kind: "same" });
    else jobs.push(job);
  }
  for (const path of scan.removed) drop(path);
  for (const path of scan.newlyUnread) drop(path, skipReasonByName(path));

  const stages = new Stages(root, jobs);
  const waiting = new Set(jobs.map((job) => job.path));
  const onLinked = (done: number, total: number): void => {
    if (waiting.size === 0) onProgress({ phase: "linking", done, total });
  };
  const early = new Turns();
  const linkEarly = async (stage: string): Promise<void> => {
    if (jobs.length - waiting.size > MANY_SOURCE_FILES) optimiseAsUsual();
    const unsettled = [...waiting, ...again.map(({ path }) => path)];
    if (stage !== DOCUMENTS) return relinker.linkEarly(stage, unsettled, onLinked);
    // A document may name a page of any spec.
    if (again.length > 0 || waiting.size === 0) return;
    await relinker.linkEarly(undefined, unsettled, onLinked);
    writer.completeIndexes();
  };
  const onOutcome = (job: Job, outcome: Outcome): void => {
    record(job, outcome);
    waiting.delete(job.path);
    if (jobs.length - waiting.size === FILES_BEFORE_THRIFT[isServer ? "server" : "command"]) collectSooner();
    if (jobs.length - waiting.size === FILES_OF_A_MONOREPO) capYoungHeap();
    onProgress({ phase: "reading", done: jobs.length - waiting.size, total: jobs.length, waiting });
    for (const stage of writer.isFresh ? stages.finish(job.path) : []) early.add(() => linkEarly(stage));
  };
  try {
    await pool.run(root, config, stages.jobs, onOutcome, () => early.underWay);
  } catch (error) {
    relinker.abandon();
    await early.underWay;
    throw error;
  }
  // What has not begun is left to the last linking.
  await early.end();
  while (again.length > 0) await pool.run(root, config, again.splice(0), record);
  await relinker.link(onLinked);
  changes.ingested.sort();
  changes.removed.sort();
  return changes;
}

/** The positions of the specs that refer to a changed file. */
function specsThatRead(writer: IndexWriter, { snapshot, changed, removed }: Scan): Set<number> {
  if (writer.isFresh) return new Set();
  const { paths } = snapshot.files;
  const touched = changed.map((index) => paths[index] as string).concat(removed);
  const specs = distinct(touched.flatMap((path) => writer.offering(pageKey.reader(path))));
  return new Set(specs.map((spec) => paths.indexOf(spec)).filter((index) => index >= 0));
}

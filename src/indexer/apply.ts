// Writes what a scan found: extract, store, link.
import { fileTypeOf } from "../extract/file-types.js";
import type { SkipReason } from "../model/pages.js";
import type { Config } from "../project/config.js";
import type { IndexWriter } from "../store/sqlite/writer.js";
import { isHeavyGrammar } from "./heavy-grammars.js";
import type { Job, Outcome } from "./jobs.js";
import { Relinker } from "./link/relinker.js";
import type { Pool } from "./pool.js";
import { readBytes } from "./read-source.js";
import type { Scan } from "./scan.js";
import { skipReasonByName } from "./select.js";
import { ABSENT } from "./stamps.js";

/** Up to this many files are hashed here, since starting a thread only to find them unchanged takes longer. */
const FEW_FILES = 50;
const YIELD_EVERY_MS = 100;

export interface Progress {
  phase: "reading" | "linking";
  done: number;
  total: number;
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
  onProgress(progress: Progress): void;
}

export async function applyScan(
  writer: IndexWriter,
  scan: Scan,
  { root, config, pool, onProgress }: ApplyContext,
): Promise<Changes> {
  const changes: Changes = { ingested: [], removed: [] };
  const relinker = new Relinker(writer, root);
  const drop = (path: string, reason?: SkipReason): void => {
    if (writer.paths.has(path)) changes.removed.push(path);
    relinker.replace(path, undefined, () => (reason ? writer.skip(path, reason) : writer.remove(path)));
  };
  const record = (job: Job, outcome: Outcome): void => {
    if (outcome.kind === "same") return writer.touch(job.path, job.modifiedMs);
    if (outcome.kind !== "extracted") return drop(job.path, outcome.kind === "skipped" ? outcome.reason : undefined);
    const file = { ...outcome.file, symbols: JSON.parse(outcome.symbols) };
    relinker.replace(job.path, file, () => writer.putFile(file));
    changes.ingested.push(job.path);
  };

  const { files } = scan.snapshot;
  const jobs: Job[] = [];
  for (const index of scan.changed) {
    const path = files.paths[index] as string;
    const job = {
      path,
      size: files.sizeAt(index),
      modifiedMs: files.modifiedAt(index),
      knownHash: writer.contentHash(path),
    };
    const read =
      job.knownHash && scan.changed.length <= FEW_FILES ? readBytes(root, path, config.maxFileKb * 1024) : undefined;
    if (job.size === ABSENT) drop(path);
    else if (read?.kind === "read" && read.hash === job.knownHash) record(job, { kind: "same" });
    else jobs.push(job);
  }
  for (const path of scan.removed) drop(path);
  for (const path of scan.newlyUnread) drop(path, skipReasonByName(path));

  const isHeavy = (job: Job): boolean => isHeavyGrammar(fileTypeOf(job.path).language);
  let done = 0;
  await pool.run(root, config, jobs.filter((job) => !isHeavy(job)).concat(jobs.filter(isHeavy)), (job, outcome) => {
    record(job, outcome);
    onProgress({ phase: "reading", done: ++done, total: jobs.length });
  });

  const affected = relinker.affected();
  const link = relinker.linker();
  let yieldedAt = Date.now();
  for (const [index, path] of affected.entries()) {
    link(path);
    onProgress({ phase: "linking", done: index + 1, total: affected.length });
    if (Date.now() - yieldedAt < YIELD_EVERY_MS) continue;
    // A server must still answer pings, and notice that its client has gone.
    await new Promise(setImmediate);
    yieldedAt = Date.now();
  }
  changes.ingested.sort();
  changes.removed.sort();
  return changes;
}

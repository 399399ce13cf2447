// Extraction without a worker, for files that need no grammar, and so can neither crash nor hang.
import { setImmediate } from "node:timers/promises";
import type { Extractors } from "../extract/file.js";
import { TermReader } from "../extract/search-terms.js";
import { perform } from "./extract-job.js";
import type { Batch, Job, Outcome } from "./jobs.js";

const FILES_BETWEEN_PAUSES = 64;

/** Returns the jobs that failed, for a worker to deal with. */
export async function performHere(batch: Batch, onOutcome: (job: Job, outcome: Outcome) => void): Promise<Job[]> {
  const tools: Extractors = {
    parser: { parse: () => Promise.reject(new Error("a grammar runs only in a worker")) },
    terms: new TermReader(),
  };
  const failed: Job[] = [];
  for (const [position, job] of batch.jobs.entries()) {
    const outcome = await perform(tools, batch, job).catch(() => undefined);
    if (outcome) onOutcome(job, outcome);
    else failed.push(job);
    // Signals and sockets get their turn.
    if (position % FILES_BETWEEN_PAUSES === FILES_BETWEEN_PAUSES - 1) await setImmediate();
  }
  return failed;
}

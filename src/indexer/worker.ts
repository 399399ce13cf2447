// A worker thread: reads and extracts batches of files. If a grammar throws, the thread dies with it, because
// the parser's memory can no longer be trusted; the pool starts another.
import { readFileSync } from "node:fs";
import { getPriority, setPriority } from "node:os";
import { parentPort, workerData } from "node:worker_threads";
import { SyntaxParser } from "../extract/code/parser.js";
import type { Extractors } from "../extract/file.js";
import { TermReader } from "../extract/search-terms.js";
import { grammarFile } from "../project/assets.js";
import { perform } from "./extract-job.js";
import { type Batch, CELL, type Outcome } from "./jobs.js";
import { isHeavyGrammar, optimiseSparingly, stopOptimisingGrammars } from "./v8-tuning.js";

// The main thread alone writes and links, so it must not wait for a core. Only on Linux is a priority the thread's own.
if (process.platform === "linux") setPriority(Math.min(19, getPriority() + 3));

const cells = workerData as Int32Array;
let parser: Promise<SyntaxParser> | undefined;
const tools: Extractors = {
  parser: {
    async parse(grammar, text) {
      parser ??= SyntaxParser.create(loadWasm);
      return (await parser).parse(grammar, text);
    },
  },
  terms: new TermReader(),
};

function loadWasm(name: string): Uint8Array {
  if (isHeavyGrammar(name)) stopOptimisingGrammars();
  return readFileSync(grammarFile(name));
}

async function performAll(batch: Batch): Promise<void> {
  const outcomes: Outcome[] = [];
  const foldersInside = new Set<string>();
  if (batch.runBytes) optimiseSparingly(batch.runBytes);
  Atomics.store(cells, CELL.batch, batch.id);
  for (const [position, job] of batch.jobs.entries()) {
    Atomics.store(cells, CELL.job, position);
    outcomes.push(await perform(tools, batch, job, foldersInside));
  }
  Atomics.store(cells, CELL.batch, 0);
  parentPort?.postMessage(outcomes);
}

let queue = Promise.resolve();
parentPort?.on("message", (batch: Batch) => {
  queue = queue.then(() => performAll(batch));
  queue.catch((error: unknown) =>
    process.nextTick(() => {
      throw error;
    }),
  );
});

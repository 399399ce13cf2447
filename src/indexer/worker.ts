// A worker thread: reads and extracts batches of files. If a grammar throws, the thread dies with it, because
// the parser's memory can no longer be trusted; the pool starts another.
import { readFileSync } from "node:fs";
import { parentPort, workerData } from "node:worker_threads";
import { SyntaxParser } from "../extract/code/parser.js";
import { type Extractors, extractFile } from "../extract/file.js";
import { TermReader } from "../extract/search-terms.js";
import { grammarFile } from "../project/assets.js";
import { pack } from "../store/packed.js";
import { type Batch, CELL, type Job, type Outcome } from "./jobs.js";
import { indexableText, readBytes } from "./read-source.js";
import { isHeavyGrammar, optimiseSparingly, stopOptimisingGrammars } from "./v8-tuning.js";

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

async function perform({ root, maxBytes }: Batch, job: Job): Promise<Outcome> {
  const read =
    job.bytes === undefined
      ? readBytes(root, job.path, maxBytes)
      : { kind: "read" as const, bytes: Buffer.from(job.bytes), hash: "" };
  if (read.kind !== "read") return read;
  if (read.hash === job.knownHash) return { kind: "same" };
  const source = indexableText(read.bytes);
  if (source.kind !== "text") return source;
  const { record, search, code } = await extractFile(tools, job.path, source.text, job.parserFault);
  const file = {
    record: { ...record, contentHash: read.hash, modifiedMs: job.modifiedMs },
    text: pack(source.text),
    vector: search.vector,
    postings: search.postings,
    facts: code && {
      declarations: pack(JSON.stringify(code.declarations)),
      references: pack(JSON.stringify(code.references)),
    },
  };
  return { kind: "extracted", file, symbols: JSON.stringify(code?.symbols ?? []) };
}

async function performAll(batch: Batch): Promise<void> {
  const outcomes: Outcome[] = [];
  if (batch.startsLongRun) optimiseSparingly();
  Atomics.store(cells, CELL.batch, batch.id);
  for (const [position, job] of batch.jobs.entries()) {
    Atomics.store(cells, CELL.job, position);
    outcomes.push(await perform(batch, job));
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

import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import { fileTypeOf } from "../extract/file-types.js";
import { messageOf } from "../model/errors.js";
import { WORKER_SCRIPT } from "../project/assets.js";
import type { Config } from "../project/config.js";
import { type Batch, CELL, type Job, type Outcome } from "./jobs.js";
import { giveMemoryBack } from "./v8-tuning.js";

/** A large spec gets the parser's time once for each so many bytes. */
const BYTES_PER_TIMEOUT = 4 << 20;
const MAX_WORKERS = 8;
const BYTES_PER_WORKER = 400_000;
const BATCH = { bytes: 150_000, leastBytes: 20_000, files: 64 };
/** A worker has its next batches in hand, so that it need not wait for a busy main thread. */
const BATCHES_AHEAD = 3;
/** What Node 20 gives each thread for new objects. Node 24 gives four times as much. */
const YOUNG_HEAP_MB = 48;
const IDLE_MS = 10_000;
const BYTES_WORTH_COLLECTING = 4 << 20;
/** Past this, a lean pool too is better off with threads. */
const MAX_BYTES_WITHOUT_WORKER = 1 << 20;

interface Thread {
  worker: Worker;
  cells: Int32Array;
}

/** Runs extraction in worker threads, and outlives any that crashes or hangs. */
export class Pool {
  private idle: Thread[] = [];
  private readonly busy = new Set<Thread>();
  private idleTimer: NodeJS.Timeout | undefined;
  private bytesSinceRest = 0;
  private lastBatchId = 0;
  private isClosed = false;

  /** A lean pool starts threads only for code: each costs memory, and the first edit after a pause a tenth of a second. */
  constructor(private readonly isLean = false) {}

  /** Starts threads now, for work that is known to be coming. */
  warmUp(count: number): void {
    if (this.isLean) return;
    while (this.idle.length < Math.min(count, availableParallelism())) this.idle.push(this.start());
    this.stopWhenIdle();
  }

  /**
   * Jobs start in the order given. `onOutcome` is called once for each, on this thread. While `ownWork` gives a
   * promise, this thread has other work that nothing else can do, and a core is left to it.
   */
  async run<Task extends Job>(
    root: string,
    config: Config,
    jobs: Task[],
    onOutcome: (job: Task, outcome: Outcome) => void,
    ownWork: () => Promise<unknown> | undefined = () => undefined,
  ): Promise<void> {
    const [maxBytes, maxSpecBytes] = [config.maxFileKb * 1024, config.maxSpecKb * 1024];
    const report = onOutcome as (job: Job, outcome: Outcome) => void;
    const whole = { id: 0, root, maxBytes, maxSpecBytes, jobs };
    const queue = (this.isLean ? await leftAfterProse(whole, report) : jobs).toReversed();
    const bytes = queue.reduce((sum, job) => sum + Math.min(job.size, maxBytes) + 1, 0);
    this.bytesSinceRest += bytes;
    let bytesLeft = bytes;
    let batchCount = 0;
    const nextBatch = (): Batch | undefined => {
      const taken: Job[] = [];
      // Not at the first batch: once a flag has changed, V8 refuses all saved bytecode, Node's own included.
      const runBytes = ++batchCount === BATCHES_AHEAD && bytes > BYTES_PER_WORKER ? bytes : undefined;
      // Batches shrink towards the end, so that the workers finish together.
      const limit = Math.min(BATCH.bytes, Math.max(BATCH.leastBytes, bytesLeft / (4 * BATCHES_AHEAD)));
      for (let size = 0; queue.length > 0 && size < limit && taken.length < BATCH.files; ) {
        const job = queue.pop() as Job;
        taken.push(job);
        size += job.size;
        bytesLeft -= Math.min(job.size, maxBytes);
      }
      return taken.length > 0
        ? { id: ++this.lastBatchId, root, maxBytes, maxSpecBytes, jobs: taken, runBytes }
        : undefined;
    };
    const work = async (_: unknown, lane: number): Promise<void> => {
      const pause = lane > 0 && lane === availableParallelism() - 1 ? ownWork : (): undefined => undefined;
      while (queue.length > 0) {
        if (pause()) {
          await pause();
          continue;
        }
        const next = (): Batch | undefined => (pause() ? undefined : nextBatch());
        const failure = await this.feed(next, report, config.parseTimeoutSeconds * 1000);
        if (!failure) continue;
        const { culprit, cause, unfinished } = failure;
        queue.push(...unfinished.filter((job) => job !== culprit));
        if (culprit.parserFault === undefined) queue.push({ ...culprit, parserFault: cause });
        else report(culprit, { kind: "skipped", reason: "unreadable" });
      }
    };
    const count = Math.min(availableParallelism(), MAX_WORKERS, Math.ceil(bytes / BYTES_PER_WORKER));
    try {
      await Promise.all(Array.from({ length: Math.max(1, count) }, work));
    } catch (error) {
      queue.length = 0;
      this.stop([...this.busy]);
      throw error;
    }
    // A thread that has read so much is large, and can end while this one finishes.
    if (bytes > BYTES_WORTH_COLLECTING) this.stop(this.idle.splice(0));
  }

  /** Ends all threads. A run under way fails. */
  close(): void {
    this.isClosed = true;
    clearTimeout(this.idleTimer);
    this.stop([...this.idle.splice(0), ...this.busy]);
  }

  /** Feeds one thread until the work runs out or the thread fails. */
  private feed(
    nextBatch: () => Batch | undefined,
    onOutcome: (job: Job, outcome: Outcome) => void,
    timeoutMs: number,
  ): Promise<{ culprit: Job; cause: string; unfinished: Job[] } | undefined> {
    const thread = this.take();
    const { worker, cells } = thread;
    const sent: Batch[] = [];
    const currentJob = (): Job | undefined =>
      sent.find((batch) => batch.id === Atomics.load(cells, CELL.batch))?.jobs[Atomics.load(cells, CELL.job)];
    return new Promise((resolve, reject) => {
      const finish = (): void => {
        clearInterval(watchdog);
        worker.off("message", receive).off("error", onError).off("exit", onExit);
      };
      const fail = (cause: string): void => {
        const culprit = this.busy.has(thread) ? currentJob() : undefined;
        finish();
        this.stop([thread]);
        if (culprit) resolve({ culprit, cause, unfinished: sent.flatMap((batch) => batch.jobs) });
        else reject(new Error(`a worker thread stopped: ${cause}`));
      };
      const send = (): void => {
        for (let batch: Batch | undefined; sent.length < BATCHES_AHEAD; sent.push(batch)) {
          batch = nextBatch();
          if (!batch) break;
          worker.postMessage(batch);
        }
      };
      const receive = (outcomes: Outcome[]): void => {
        if (!this.busy.has(thread)) return;
        try {
          const { jobs } = sent.shift() as Batch;
          send();
          for (const [position, job] of jobs.entries()) onOutcome(job, outcomes[position] as Outcome);
        } catch (error) {
          finish();
          return reject(error);
        }
        if (sent.length > 0) return;
        finish();
        this.release(thread);
        resolve(undefined);
      };
      const onError = (error: unknown): void => fail(`the parser crashed (${messageOf(error).slice(0, 100)})`);
      const onExit = (): void => fail("the parser crashed");
      let watched: { job: Job | undefined; since: number } = { job: undefined, since: 0 };
      const watchdog = setInterval(
        () => {
          const job = currentJob();
          if (job !== watched.job) watched = { job, since: Date.now() };
          // Plain text is read in linear time, so only a parse is ever cut short.
          else if (
            job &&
            !job.parserFault &&
            Date.now() - watched.since > timeoutMs * Math.max(1, job.size / BYTES_PER_TIMEOUT)
          )
            fail("the parser ran out of time");
        },
        Math.min(500, timeoutMs),
      );
      worker.on("message", receive).on("error", onError).on("exit", onExit);
      send();
    });
  }

  private take(): Thread {
    if (this.isClosed) throw new Error("the project was closed during a build");
    const thread = this.idle.pop() ?? this.start();
    thread.worker.ref();
    this.busy.add(thread);
    return thread;
  }

  private start(): Thread {
    const cells = new Int32Array(new SharedArrayBuffer(8));
    // The host's own flags, such as --input-type, are not meant for our script.
    const worker = new Worker(WORKER_SCRIPT, {
      workerData: cells,
      execArgv: [],
      resourceLimits: { maxYoungGenerationSizeMb: YOUNG_HEAP_MB },
    });
    const thread = { worker, cells };
    worker.unref();
    worker.on("error", () => {
      this.idle = this.idle.filter((other) => other !== thread);
    });
    return thread;
  }

  /** Keeps one thread for a while, since edits come in runs. */
  private release(thread: Thread): void {
    this.busy.delete(thread);
    thread.worker.unref();
    this.stop(this.idle.splice(0, this.idle.length, thread));
    this.stopWhenIdle();
  }

  private stopWhenIdle(): void {
    clearTimeout(this.idleTimer);
    this.idleTimer = setTimeout(() => {
      this.stop(this.idle.splice(0));
      if (this.busy.size > 0 || this.bytesSinceRest < BYTES_WORTH_COLLECTING) return;
      this.bytesSinceRest = 0;
      giveMemoryBack();
    }, IDLE_MS).unref();
  }

  private stop(threads: Thread[]): void {
    for (const thread of threads) {
      this.busy.delete(thread);
      void thread.worker.terminate();
    }
  }
}

/** Does on this thread what needs no grammar, and returns the other jobs. */
async function leftAfterProse(batch: Batch, onOutcome: (job: Job, outcome: Outcome) => void): Promise<Job[]> {
  const jobs = batch.jobs.filter(({ path, size }) => {
    const { category, language } = fileTypeOf(path);
    return category !== "module" && language !== undefined && size <= batch.maxBytes;
  });
  const bytes = jobs.reduce((sum, { size }) => sum + size, 0);
  if (jobs.length === 0 || bytes > MAX_BYTES_WITHOUT_WORKER) return batch.jobs;
  const failed = await (await import("./own-thread.js")).performHere({ ...batch, jobs }, onOutcome);
  const tried = new Set(jobs);
  return [...batch.jobs.filter((job) => !tried.has(job)), ...failed];
}

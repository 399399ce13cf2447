// HTML, PDF and Word files are read in a thread of their own, which runs this same bundle. A hostile file can be
// stopped there, a server goes on answering meanwhile, and what the libraries print stays out of an MCP stream.
import { parentPort, Worker, workerData } from "node:worker_threads";
import { type ErrorCode, messageOf, systemCodeOf, WikiplaneError } from "../../model/errors.js";
import { type ConversionJob, type Extracted, unreadable } from "./document.js";

const ROLE = "wikiplane-converter";
const MAX_MEMORY_MIB = 2048;
const MEMORY_CHECK_MS = 100;

type Outcome = { extracted: Extracted } | { code: ErrorCode; message: string };

/** Takes one job at a time. */
export class Converter {
  private worker: Worker | undefined;

  async convert(job: ConversionJob, timeoutSeconds: number, signal: AbortSignal | undefined): Promise<Extracted> {
    signal?.throwIfAborted();
    this.worker ??= startWorker();
    const { worker } = this;
    const cleanUps: (() => void)[] = [];
    let outcome: Outcome;
    try {
      outcome = await new Promise<Outcome>((resolve, reject) => {
        const mostMemory = process.memoryUsage.rss() + MAX_MEMORY_MIB * 2 ** 20;
        // Unpacked streams lie outside the heap, where the thread's own limit does not reach.
        const watch = setInterval(() => process.memoryUsage.rss() > mostMemory && reject(tooLarge()), MEMORY_CHECK_MS);
        const timer = setTimeout(() => reject(tooSlow(timeoutSeconds)), timeoutSeconds * 1000);
        const onError = (error: unknown): void =>
          reject(systemCodeOf(error) === "ERR_WORKER_OUT_OF_MEMORY" ? tooLarge() : broken(error));
        const onAbort = (): void => reject(signal?.reason);
        signal?.addEventListener("abort", onAbort);
        worker.once("message", resolve).once("error", onError).postMessage(job);
        cleanUps.push(() => {
          clearInterval(watch);
          clearTimeout(timer);
          signal?.removeEventListener("abort", onAbort);
          worker.off("error", onError);
        });
      });
    } catch (error) {
      await this.close();
      throw error;
    } finally {
      for (const cleanUp of cleanUps) cleanUp();
    }
    if ("extracted" in outcome) return outcome.extracted;
    throw new WikiplaneError(outcome.code, outcome.message);
  }

  async close(): Promise<void> {
    const { worker } = this;
    this.worker = undefined;
    await worker?.terminate();
  }
}

function startWorker(): Worker {
  const resourceLimits = { maxOldGenerationSizeMb: MAX_MEMORY_MIB };
  const worker = new Worker(__filename, { workerData: ROLE, stdout: true, stderr: true, resourceLimits, execArgv: [] });
  worker.stdout.resume();
  worker.stderr.resume();
  // A library may fail after it has answered, which must not end the process.
  return worker.on("error", () => {});
}

function tooSlow(seconds: number): WikiplaneError {
  return new WikiplaneError(
    "limit",
    `took more than ${seconds} s to read.`,
    'Split it, or raise "convertTimeoutSeconds".',
  );
}

function tooLarge(): WikiplaneError {
  return new WikiplaneError("limit", `needs more than ${MAX_MEMORY_MIB} MiB of memory to read.`, "Split it.");
}

function broken(error: unknown): WikiplaneError {
  return error instanceof WikiplaneError
    ? error
    : unreadable(`cannot be read (${messageOf(error)})`, "Save it again, or as text.");
}

async function work(job: ConversionJob): Promise<Outcome> {
  try {
    if (job.format === "pdf") return { extracted: await (await import("./pdf.js")).pdfAsText(job) };
    const { htmlAsMarkdown, fragmentAsMarkdown } = await import("./html.js");
    if (job.format === "html") return { extracted: await htmlAsMarkdown(job) };
    return { extracted: { text: await fragmentAsMarkdown(await (await import("./docx.js")).docxAsHtml(job)) } };
  } catch (error) {
    const { code, message } = broken(error);
    return { code, message };
  }
}

if (workerData === ROLE)
  parentPort?.on("message", async (job: ConversionJob) => parentPort?.postMessage(await work(job)));

// The only place that prints. It writes to the descriptors directly, because `process.stdout` takes 5 ms to set up.
import { fstatSync, writeSync } from "node:fs";
import type { Progress } from "../../indexer/apply.js";
import { systemCodeOf } from "../../model/errors.js";

const BAR_WIDTH = 24;
const BAR_DELAY_MS = 200;
const BAR_INTERVAL_MS = 80;
const CLEAR_LINE = "\r\x1b[K";

function isTerminal(descriptor: 1 | 2): boolean {
  return (
    fstatSync(descriptor).isCharacterDevice() && (descriptor === 1 ? process.stdout : process.stderr).isTTY === true
  );
}

function write(descriptor: 1 | 2, text: string): void {
  if (isTerminal(descriptor)) {
    (descriptor === 1 ? process.stdout : process.stderr).write(text);
    return;
  }
  const bytes = Buffer.from(text);
  for (let at = 0; at < bytes.length; ) {
    try {
      at += writeSync(descriptor, bytes, at);
    } catch (error) {
      if (systemCodeOf(error) === "EPIPE") return;
      if (systemCodeOf(error) !== "EAGAIN") throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
  }
}

export class Output {
  private nextBarAt = Date.now() + BAR_DELAY_MS;
  private isBarShown = false;

  result(text: string): void {
    this.clearBar();
    if (text !== "") write(1, `${isTerminal(1) ? decorate(text) : text}\n`);
  }

  /** A part of the result, as it comes. */
  piece(text: string): void {
    this.clearBar();
    write(1, isTerminal(1) ? withoutEscapes(text) : text);
  }

  notice(text: string): void {
    this.clearBar();
    write(2, `${withoutEscapes(text)}\n`);
  }

  progress({ phase, done, total }: Progress): void {
    if (Date.now() < this.nextBarAt) return;
    this.nextBarAt =
      isTerminal(2) && process.env.TERM !== "dumb" ? Date.now() + BAR_INTERVAL_MS : Number.POSITIVE_INFINITY;
    if (this.nextBarAt === Number.POSITIVE_INFINITY) return;
    const unit = phase === "extracting" || phase === "writing" ? "calls" : "files";
    const bar = "█".repeat(Math.round((BAR_WIDTH * done) / total)).padEnd(BAR_WIDTH, "░");
    write(2, `${CLEAR_LINE}${phase.charAt(0).toUpperCase()}${phase.slice(1)} ${bar} ${done}/${total} ${unit}`);
    this.isBarShown = true;
  }

  private clearBar(): void {
    if (this.isBarShown) write(2, CLEAR_LINE);
    this.isBarShown = false;
  }
}

/** A file's text must not steer the terminal. */
function withoutEscapes(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, "\ufffd");
}

function decorate(text: string): string {
  const plain = withoutEscapes(text);
  if (process.env.NO_COLOR || process.env.TERM === "dumb") return plain;
  return plain
    .replace(/\[((?:file|dir|sym):[^\]\n]{1,500})\]/g, "[\x1b[36m$1\x1b[0m]")
    .replace(/\(score=[^()\n]+\)$/gm, "\x1b[2m$&\x1b[0m");
}

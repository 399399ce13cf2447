// What eval keeps: its reports and its judge's verdicts, each as one line of JSON.

import { closeSync, fstatSync, openSync, readSync, statSync } from "node:fs";
import { messageOf, WikiplaneError } from "../../model/errors.js";
import type { EvalReport, Judgement } from "../../model/eval.js";
import { appendProjectFile, realPathInside, removeProjectFile } from "../../project/files.js";
import { isRecord, jsonOrUndefined } from "../../text/json.js";
import type { Wiki } from "./wiki.js";

/** The files only grow, so no more than their end is read. */
const MAX_READ_BYTES = 64 << 20;

const historyPath = ({ layout }: Wiki): string => `${layout.eval}/history.jsonl`;
const cachePath = ({ layout }: Wiki): string => `${layout.eval}/citation-cache.jsonl`;

/** The newest first. A line that is no report is passed over. */
export function* recordedReports(wiki: Wiki): Generator<EvalReport> {
  for (const record of newestRecords(wiki, historyPath(wiki))) {
    const { health, citationCoverage: coverage, timestamp } = record;
    const figures =
      isRecord(health) && isRecord(coverage) ? [health.score, coverage.coveragePercent, coverage.precisionPercent] : [];
    if (figures.length > 0 && figures.every(Number.isFinite) && typeof timestamp === "string")
      yield record as unknown as EvalReport;
  }
}

export function recordReport(wiki: Wiki, report: EvalReport): void {
  append(wiki, historyPath(wiki), report);
}

/** By their key, the newest first. */
export function cachedJudgements(wiki: Wiki): Map<string, Judgement> {
  const judgements = new Map<string, Judgement>();
  for (const record of newestRecords(wiki, cachePath(wiki))) {
    const texts = ["claimHash", "pageSlug", "citedFile", "claimText", "spanText", "reason", "model"].map(
      (key) => record[key],
    );
    const isWhole =
      texts.every((text) => typeof text === "string") && [0, 1, 2].some((score) => score === record.score);
    if (isWhole && !judgements.has(String(record.claimHash)))
      judgements.set(String(record.claimHash), record as unknown as Judgement);
  }
  return judgements;
}

export function cacheJudgement(wiki: Wiki, judgement: Judgement): void {
  append(wiki, cachePath(wiki), judgement);
}

export function clearJudgements(wiki: Wiki): void {
  removeProjectFile(wiki.root, cachePath(wiki));
}

function* newestRecords(wiki: Wiki, path: string): Generator<Record<string, unknown>> {
  for (const line of endOf(wiki, path, MAX_READ_BYTES).split("\n").reverse()) {
    const record = jsonOrUndefined(line.trim());
    if (isRecord(record)) yield record;
  }
}

/** A line that a crash tore is ended first. */
function append(wiki: Wiki, path: string, record: object): void {
  const gap = /[^\n]/.test(endOf(wiki, path, 1)) ? "\n" : "";
  appendProjectFile(wiki.root, path, `${gap}${JSON.stringify(record)}\n`);
}

function endOf({ root }: Wiki, path: string, bytes: number): string {
  const file = realPathInside(root, path);
  let descriptor: number | undefined;
  try {
    if (!statSync(file, { throwIfNoEntry: false })?.isFile()) return "";
    descriptor = openSync(file, "r");
    const { size } = fstatSync(descriptor);
    const buffer = Buffer.alloc(Math.min(size, bytes));
    return buffer.toString("utf8", 0, readSync(descriptor, buffer, 0, buffer.length, size - buffer.length));
  } catch (error) {
    throw new WikiplaneError("storage", `${path} cannot be read: ${messageOf(error)}.`, "Check its permissions.");
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

// What is kept beside each compiled page: the text that it cites, and the body that a model last gave it.
import type { Citation } from "../model/context-pack.js";
import { isRecord } from "../text/json.js";

export interface CitedText extends Citation {
  /** The cited lines. For a citation of a whole file, a digest of it. */
  text: string;
  /** A little of what stood around them, by which they are told from their like and found once they have changed. */
  before?: string;
  after?: string;
  /** The file held the same text more than once. */
  repeated?: true;
}

export interface Baseline extends Record<string, unknown> {
  /** Undefined for a page that was adopted or written by hand. */
  generated?: string;
  /** The compiler's own record of what that body was written from. */
  origin?: unknown;
  /** The page's `updatedAt`. Once that is another, some other program has rewritten the page, and this is void. */
  pageUpdatedAt?: unknown;
  citations: CitedText[];
}

/** Undefined if it is not one. It takes over the freshly parsed value, so every other key is kept. */
export function readBaseline(value: unknown): Baseline | undefined {
  if (!isRecord(value) || !Array.isArray(value.citations)) return undefined;
  const generated = typeof value.generated === "string" ? value.generated : undefined;
  return Object.assign(value, { generated, citations: value.citations.filter(isCitedText) });
}

export function renderBaseline(baseline: Baseline, pageUpdatedAt: string | undefined): string {
  return `${JSON.stringify({ version: 1, ...baseline, pageUpdatedAt }, null, 2)}\n`;
}

function isCitedText(value: unknown): value is CitedText {
  if (!isRecord(value) || typeof value.file !== "string" || typeof value.text !== "string") return false;
  const { start, end, before = "", after = "" } = value;
  const hasLines =
    Number.isInteger(start) && Number.isInteger(end) && Number(start) >= 1 && Number(end) >= Number(start);
  return (
    (hasLines || (start === undefined && end === undefined)) && typeof before === "string" && typeof after === "string"
  );
}

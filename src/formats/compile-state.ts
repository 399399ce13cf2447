// The compiler's `state.json` and `last-lint.json`.
import type { Freshness, LintSummary } from "../model/context-pack.js";
import { isRecord, stringsOf } from "../text/json.js";

const NEWEST_VERSION = 2;

export interface CompileState {
  status: "ok" | "missing" | "corrupt" | "too-new";
  /** Each source by its path under the sources folder, with its hash when compiled and the slugs that it owns. */
  sources: { id: string; hash: string; concepts: string[] }[];
}

/** `value` is the parsed file, or undefined if there is none. */
export function readCompileState(value: unknown): CompileState {
  if (value === undefined) return { status: "missing", sources: [] };
  if (isRecord(value) && Number(value.version) > NEWEST_VERSION) return { status: "too-new", sources: [] };
  if (!isRecord(value) || !isRecord(value.sources)) return { status: "corrupt", sources: [] };
  const sources = Object.entries(value.sources).flatMap(([id, entry]) =>
    isRecord(entry) ? [{ id, hash: String(entry.hash ?? ""), concepts: stringsOf(entry.concepts) }] : [],
  );
  return { status: "ok", sources };
}

/** Whether a concept page still matches its sources. `hashesOf` gives those that a source may go by; none if it is gone. */
export function freshnessOf(
  state: CompileState,
  page: { slug: string; isFlaggedOrphan: boolean },
  hashesOf: (source: string) => string[],
): Freshness {
  if (state.status !== "ok") return "unverified";
  if (page.isFlaggedOrphan) return "orphaned";
  const owners = state.sources
    .filter(({ concepts }) => concepts.includes(page.slug))
    .map(({ id, hash }) => ({ hash, current: hashesOf(id) }));
  if (owners.length === 0) return "unverified";
  if (owners.every(({ current }) => current.length === 0)) return "orphaned";
  return owners.every(({ hash, current }) => current.includes(hash)) ? "fresh" : "stale";
}

export function readLintSummary(value: unknown): LintSummary | null {
  if (!isRecord(value) || typeof value.errors !== "number" || typeof value.warnings !== "number") return null;
  const { warnings, errors, at, freshness } = value;
  const counts = isRecord(freshness) && {
    freshness: { stalePages: Number(freshness.stalePages) || 0, orphanedPages: Number(freshness.orphanedPages) || 0 },
  };
  return { warnings, errors, at: String(at ?? "").slice(0, 40), ...counts };
}

// The compiler's `state.json` and `last-lint.json`.
import { addTo } from "../model/collections.js";
import type { LintSummary } from "../model/context-pack.js";
import { compareText } from "../model/paths.js";
import { isRecord, stringsOf } from "../text/json.js";
import { recordOf } from "../text/loose.js";

const NEWEST_VERSION = 2;

/** Keys that we do not know are kept, so change an entry by spreading it. */
export interface SourceState extends Record<string, unknown> {
  /** Of the whole file when it was compiled; "" if that failed. */
  hash: string;
  /** The slugs of the live pages that it owns. */
  concepts: string[];
  compiledAt: string;
}

export interface CompileState {
  status: "ok" | "missing" | "corrupt" | "too-new";
  /** By the source's path under the sources folder. */
  sources: Map<string, SourceState>;
  /** Pages that await a rebuild. */
  frozenSlugs: string[];
  promptModifiers: string;
  /** The file as it was read, for the keys that we do not know. */
  stored: Record<string, unknown>;
}

/** `value` is the parsed file, or undefined if there is none. */
export function readCompileState(value: unknown): CompileState {
  const empty = { sources: new Map(), frozenSlugs: [], promptModifiers: "", stored: {} };
  if (value === undefined) return { status: "missing", ...empty };
  if (isRecord(value) && Number(value.version) > NEWEST_VERSION) return { status: "too-new", ...empty };
  if (!isRecord(value) || !isRecord(value.sources)) return { status: "corrupt", ...empty };
  return {
    status: "ok",
    sources: readSourceStates(value.sources),
    frozenSlugs: stringsOf(value.frozenSlugs),
    promptModifiers: stringsOf(value.promptModifiers)[0] ?? "",
    stored: value,
  };
}

export function readSourceStates(value: unknown): Map<string, SourceState> {
  const states = new Map<string, SourceState>();
  for (const [id, entry] of Object.entries(recordOf(value))) {
    if (!isRecord(entry)) continue;
    const [hash = "", compiledAt = ""] = [entry.hash, entry.compiledAt].map((field) => stringsOf(field)[0]);
    states.set(id, { ...entry, hash, concepts: stringsOf(entry.concepts), compiledAt });
  }
  return states;
}

export function renderCompileState({ sources, frozenSlugs, promptModifiers, stored }: CompileState): string {
  // Version 2 repeats each slug as a page id, beside the ids of typed pages.
  const mirrored = (key: string, ids: unknown, slugs: string[]): object =>
    stored.version === 2
      ? {
          [key]: [
            ...slugs.map((slug) => `concepts/${slug}`),
            ...stringsOf(ids).filter((id) => !/^concepts\//.test(id)),
          ],
        }
      : {};
  const entries = [...sources]
    .sort(([a], [b]) => compareText(a, b))
    .map(([id, entry]) => [id, { ...entry, ...mirrored("entities", entry.entities, entry.concepts) }]);
  const state = { version: 1, indexHash: "", ...stored, sources: Object.fromEntries(entries) };
  const frozen = mirrored("frozenEntities", stored.frozenEntities, frozenSlugs);
  return JSON.stringify({ ...state, frozenSlugs, ...frozen, promptModifiers }, null, 2);
}

/** The ids of the sources that own each concept, by its slug. */
export function ownersBySlug({ sources }: CompileState): Map<string, string[]> {
  const owners = new Map<string, string[]>();
  for (const [id, { concepts }] of sources) for (const slug of new Set(concepts)) addTo(owners, slug, id);
  return owners;
}

export function readLintSummary(value: unknown): LintSummary | null {
  if (!isRecord(value) || typeof value.errors !== "number" || typeof value.warnings !== "number") return null;
  const { warnings, errors, at, freshness } = value;
  const counts = isRecord(freshness) && {
    freshness: { stalePages: Number(freshness.stalePages) || 0, orphanedPages: Number(freshness.orphanedPages) || 0 },
  };
  return { warnings, errors, at: String(at ?? "").slice(0, 40), ...counts };
}

// A page that waits for review, in llmwiki's format. Keys marked as added are ours.
import { isRecord, stringsOf } from "../text/json.js";
import { type Baseline, readBaseline } from "./baseline.js";
import { readSourceStates, type SourceState } from "./compile-state.js";
import { isSafeName } from "./slug.js";

export interface HeldReason {
  code: string;
  detail?: string;
}

/** Other keys, such as `okfPath`, `candidateKind` or `confidence`, are kept as they are. */
export interface CandidateDraft extends Record<string, unknown> {
  title: string;
  slug: string;
  summary: string;
  sources: string[];
  /** The whole page, front matter included. */
  body: string;
  /** `policy`, `forced`, `imported` or `connector`. */
  reviewMode: string;
  heldReasons: HeldReason[];
  /** The folder under the wiki's; `concepts` by default. */
  targetDirectory?: string;
  /** The profile's type of the page, whose name is also its folder unless `targetDirectory` says otherwise. */
  targetEntityType?: string;
  /** The state of its sources when it was drafted, which approval records. */
  sourceStates?: Record<string, SourceState>;
  /** What the destination held when it was drafted. */
  expectedTargetHash?: string;
  expectTargetAbsent?: boolean;
  /** Added: new files that approval puts in the sources folder, by their path under it. */
  restoredSources?: Record<string, string>;
  /** Added: who drafted it. */
  by?: string;
  /** Added: what becomes the page's baseline. */
  baseline?: Baseline;
}

export interface Candidate extends CandidateDraft {
  id: string;
  generatedAt: string;
}

/** Throws what is wrong with it. A record may come with a clone, so it can name only a page and new sources. */
export function toCandidate(id: string, record: unknown): Candidate {
  if (!isRecord(record)) throw new SyntaxError("it is not a JSON object");
  const text = (key: string): string | undefined => (typeof record[key] === "string" ? record[key] : undefined);
  const [slug, body] = [text("slug"), text("body")];
  if (slug === undefined || !isSafeName(slug)) throw new SyntaxError('its "slug" is not the name of a page');
  if (body === undefined) throw new SyntaxError('it has no "body"');
  const candidate: Candidate = {
    ...record,
    id,
    title: text("title") ?? slug,
    slug,
    summary: text("summary") ?? "",
    sources: stringsOf(record.sources),
    body,
    generatedAt: text("generatedAt") ?? "",
    reviewMode: text("reviewMode") ?? "forced",
    heldReasons: [record.heldReasons].flat().flatMap(heldReasonOf),
    targetDirectory: text("targetDirectory"),
    targetEntityType: text("targetEntityType"),
    sourceStates: isRecord(record.sourceStates) ? Object.fromEntries(readSourceStates(record.sourceStates)) : undefined,
    expectedTargetHash: text("expectedTargetHash"),
    expectTargetAbsent: record.expectTargetAbsent === true || undefined,
    restoredSources: isRecord(record.restoredSources)
      ? Object.fromEntries(Object.entries(record.restoredSources).map(checkedSource))
      : undefined,
    by: text("by"),
    baseline: readBaseline(record.baseline),
  };
  if (!isSafePath(directoryOf(candidate))) throw new SyntaxError("its destination is not a folder of the wiki");
  return candidate;
}

export function directoryOf({ targetDirectory, targetEntityType }: CandidateDraft): string {
  // llmwiki may write its default beside a type.
  return (targetDirectory === "concepts" ? undefined : targetDirectory) ?? targetEntityType ?? "concepts";
}

function isSafePath(path: string): boolean {
  return path.split("/").every(isSafeName);
}

function heldReasonOf(reason: unknown): HeldReason[] {
  if (!isRecord(reason) || typeof reason.code !== "string") return [];
  return [{ ...reason, code: reason.code, detail: stringsOf(reason.detail)[0] }];
}

function checkedSource([id, text]: [string, unknown]): [string, string] {
  if (typeof text === "string" && isSafePath(id) && id.endsWith(".md")) return [id, text];
  throw new SyntaxError('one of its "restoredSources" is not a Markdown file under the sources folder');
}

// Writes what a compile has made, and reports it.
import type { Candidate } from "../../formats/candidate.js";
import type { CompileState } from "../../formats/compile-state.js";
import type { WikiPage } from "../../formats/wiki-page.js";
import { distinct } from "../../model/collections.js";
import type { HeldPage, WikiCompileResult } from "../../model/compile.js";
import { messageOf, WikiplaneError } from "../../model/errors.js";
import { plural } from "../../text/lines.js";
import { candidatePath, stageCandidates } from "../wiki/candidates.js";
import { appendLog } from "../wiki/listings.js";
import type { LockedWiki } from "../wiki/lock.js";
import { publish } from "../wiki/publish.js";
import { withUpkeep } from "../wiki/upkeep.js";
import { readPage } from "../wiki/wiki.js";
import { NotAsked } from "./asker.js";
import type { Shelf } from "./assemble.js";
import { ownCandidates } from "./draft.js";
import { withChanges } from "./front-matter.js";
import type { Run } from "./run.js";
import type { Outcome } from "./settle.js";

const MAX_LOGGED = 20;

/** All that a run would change, and what it makes of its sources. */
export interface Compilation {
  shelf: Shelf;
  outcomes: Outcome[];
  /** Live pages that nothing yields any more. */
  orphans: WikiPage[];
  /** Whether a draft of ours that waits for a page with no outcome is out of date. */
  isDropped(candidate: Candidate): boolean;
  state?: CompileState;
  sources: { compiled: string[]; skipped: number; deleted: string[]; pending: string[] };
  /** By the source that could not be read. */
  failures: Map<string, unknown>;
  /** Of a dry run: the pages that the sources not yet read are likely to take. */
  guess?: { calls: number; inputTokens: number };
}

/** Returns the candidates that it staged. */
export function commit(wiki: LockedWiki, run: Run, compilation: Compilation): Candidate[] {
  const { shelf, outcomes, orphans, state, sources } = compilation;
  const { directory, cited } = shelf;
  const held = outcomes.flatMap((outcome) => (outcome.kind === "held" ? outcome.candidate : []));
  const staged = stageCandidates(wiki, held, cited);
  if (run.isForcedReview) return staged;

  const kinds = new Map(outcomes.map(({ topic, kind }) => [topic.slug, kind]));
  const outdated = ownCandidates(run, shelf).filter((candidate) => {
    const kind = kinds.get(candidate.slug);
    return kind ? !["held", "waiting", "failed"].includes(kind) : compilation.isDropped(candidate);
  });
  const flagged = orphans.flatMap((orphan) => readPage(wiki, orphan) ?? []);
  const pages = outcomes.flatMap((outcome) => ("page" in outcome ? outcome.page : []));
  const files = new Map<string, string | undefined>([
    ...outdated.map(({ id }) => [candidatePath(wiki, id), undefined] as const),
    ...flagged.map((page) => [page.path, withChanges(page, { orphaned: true }, page.body)] as const),
  ]);
  const written = slugsOf(outcomes, "written");
  const created = written.filter((slug) => !readPage(wiki, { directory, slug }));
  const idsOf = (slugs: string[]): string[] => slugs.map((slug) => `${directory}/${slug}`);
  withUpkeep(wiki, () => publish(wiki, { pages, files, state, cited }), {
    written: idsOf(written),
    created: idsOf(created),
  });

  const links = (slugs: string[]): string => listed(slugs.map((slug) => `[[${slug}]]`));
  const details = Object.entries({
    Sources: listed(sources.compiled),
    Deleted: listed(sources.deleted),
    Created: links(created),
    Updated: links(written.filter((slug) => !created.includes(slug))),
    Orphaned: links(flagged.map(({ slug }) => slug)),
    Held: listed(staged.map(({ id }) => id)),
  }).filter(([, value]) => value !== "");
  const title = `${plural(sources.compiled.length, "source")} → ${plural(written.length, "page")}`;
  if (details.length > 0) appendLog(wiki, "compile", title, Object.fromEntries(details));
  return staged;
}

export function report(
  run: Run,
  { outcomes, orphans, sources, failures }: Compilation,
  staged: Candidate[],
): WikiCompileResult {
  const { asker, model, isForcedReview } = run;
  const written = outcomes.filter(({ kind }) => kind === "written").map(({ topic }) => topic);
  const faults = [
    ...failures,
    ...outcomes.flatMap((one) => (one.kind === "failed" ? [[`Page "${one.topic.title}"`, one.error] as const] : [])),
  ];
  const errors = faults
    .filter(([, error]) => error !== asker.stoppedBy && !(error instanceof NotAsked))
    .map(([subject, error]) => {
      if (error instanceof WikiplaneError) return `${subject}: ${error.message}`;
      if (asker.stoppedBy === undefined) throw error;
      return messageOf(asker.stoppedBy);
    });
  const rowsOf = (mode: string): HeldPage[] =>
    staged
      .filter(({ reviewMode }) => reviewMode === mode)
      .map(({ id, slug, heldReasons }) => ({ id, slug, reasons: heldReasons.map(({ code }) => code) }));
  return {
    compiled: sources.compiled.length,
    skipped: sources.skipped,
    deleted: sources.deleted.length,
    concepts: written.map(({ title }) => title),
    pages: written.map(({ slug }) => slug),
    errors: distinct([...(asker.stoppedBy === undefined ? [] : [messageOf(asker.stoppedBy)]), ...errors]),
    ...(staged.length > 0 && {
      candidates: staged.map(({ id }) => id),
      review: { held: rowsOf("policy"), forced: rowsOf("forced") },
    }),
    refreshed: isForcedReview ? [] : slugsOf(outcomes, "refreshed"),
    orphaned: isForcedReview ? [] : orphans.map(({ slug }) => slug),
    pending: sources.pending,
    model,
    usage: { ...asker.usage, reusedAnswers: asker.reused },
  };
}

function slugsOf(outcomes: Outcome[], kind: Outcome["kind"]): string[] {
  return outcomes.filter((outcome) => outcome.kind === kind).map(({ topic }) => topic.slug);
}

function listed(items: string[]): string {
  return [
    ...items.slice(0, MAX_LOGGED),
    ...(items.length > MAX_LOGGED ? [`and ${items.length - MAX_LOGGED} more`] : []),
  ].join(", ");
}

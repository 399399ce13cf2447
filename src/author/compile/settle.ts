// Decides what becomes of each draft: published, held for review, or nothing to do.
import { isDeepStrictEqual } from "node:util";
import type { CandidateDraft, HeldReason } from "../../formats/candidate.js";
import { readCitations } from "../../formats/citations.js";
import { mentionLinker } from "../../formats/linking.js";
import { readOrigin } from "../../formats/page-origin.js";
import { parseWikiPage, type WikiPage, withBody } from "../../formats/wiki-page.js";
import { WikiplaneError } from "../../model/errors.js";
import { expectationOf, reviewPolicy } from "../wiki/candidates.js";
import type { PageDraft } from "../wiki/publish.js";
import { baselineOf, readPage } from "../wiki/wiki.js";
import { type Assembled, assemble, type Shelf } from "./assemble.js";
import type { Draft } from "./draft.js";
import type { Run, Topic } from "./run.js";

const FORCED = "manual-review-requested";

export type Outcome = { topic: Topic; isLive: boolean } & (
  | { kind: "unchanged" | "rejected" | "waiting" }
  | { kind: "failed"; error: unknown }
  /** `recorded`: only its baseline changes. */
  | { kind: "written" | "refreshed" | "recorded"; page: PageDraft }
  | { kind: "held"; candidate: CandidateDraft & Pick<PageDraft, "generated" | "origin"> }
);

/** Reads each page again, since a person may have edited it while the model was writing. */
export function settle(run: Run, shelf: Shelf, drafts: Draft[], livePages: WikiPage[]): Outcome[] {
  const policy = reviewPolicy(run.wiki);
  const link = mentionLinker([
    ...livePages.flatMap(({ slug, title, isOrphaned }) => (title === undefined || isOrphaned ? [] : { slug, title })),
    ...drafts.flatMap(({ topic, content }) => (content ? topic : [])),
  ]);

  const outcomeOf = ({ topic, past, waiting, content, isRejected, error }: Draft): Outcome => {
    const place = { directory: shelf.directory, slug: topic.slug };
    const page = readPage(run.wiki, place);
    const about = { topic, isLive: page !== undefined && past !== undefined };
    if (!content) return isRejected ? { ...about, kind: "rejected" } : { ...about, kind: "failed", error };
    const baseline = baselineOf(run.wiki, place);
    const made = assemble(run, shelf, topic, content, page && { page, baseline, past });
    const { text, generated, origin, isRewritten, conflict } = made;
    const draft = { ...place, text, generated, origin };
    if (!isRewritten && !conflict) {
      if (text.trimEnd() !== page?.text.trimEnd()) return { ...about, kind: "refreshed", page: draft };
      const isRecorded = isDeepStrictEqual(readOrigin(baseline?.origin)?.sources, origin.sources);
      return isRecorded
        ? { ...about, kind: "unchanged" }
        : { ...about, kind: "recorded", page: { ...draft, text: page.text } };
    }

    checkCitations(shelf, made);
    const unlinked = parseWikiPage(place, "", text);
    const linked = parseWikiPage(place, "", withBody(unlinked, link(unlinked.body, topic.slug)));
    const isForced = run.isForcedReview || waiting?.reviewMode === "forced";
    const heldReasons: HeldReason[] = [
      ...(isForced ? [{ code: FORCED }] : []),
      ...(conflict ? [{ code: "edit-conflict", detail: conflict }] : []),
      ...policy(linked),
    ];
    if (heldReasons.length === 0) return { topic, isLive: true, kind: "written", page: draft };
    const isQueued =
      isDeepStrictEqual(readOrigin(waiting?.baseline?.origin)?.sources, origin.sources) &&
      readOrigin(waiting?.baseline?.origin)?.voice === origin.voice &&
      waiting?.expectedTargetHash === expectationOf(page).expectedTargetHash;
    if (isQueued) return { ...about, kind: "waiting" };
    const candidate = {
      title: linked.title ?? topic.title,
      slug: topic.slug,
      summary: linked.summary,
      sources: linked.sources,
      body: linked.text,
      reviewMode: isForced ? "forced" : "policy",
      heldReasons,
      confidence: linked.confidence,
      contradicted: linked.contradictedBy.length > 0,
      ...(shelf.directory !== "concepts" && { targetDirectory: shelf.directory }),
      ...(run.style.digest && { promptModifiers: run.style.digest }),
    };
    return { ...about, kind: "held", candidate: { ...candidate, generated: link(generated, topic.slug), origin } };
  };

  return drafts.map((draft) => {
    try {
      return outcomeOf(draft);
    } catch (error) {
      if (!(error instanceof WikiplaneError)) throw error;
      return { topic: draft.topic, isLive: draft.past !== undefined, kind: "failed", error };
    }
  });
}

/** The last check before publication, against the files themselves. A person's own citations are theirs to mend. */
function checkCitations({ directory, cited }: Shelf, { generated }: Assembled): void {
  const [problem] = cited.check(directory, generated).filter(({ code }) => code !== "malformed");
  if (problem) throw new WikiplaneError("bad-source", `A citation does not hold: ${problem.message}`);
  if (readCitations(generated).length === 0) throw new WikiplaneError("bad-source", "The page would cite nothing.");
}

// Gets each topic the text that its page should have, asking the model only for what has changed.
import type { Baseline } from "../../formats/baseline.js";
import type { Candidate } from "../../formats/candidate.js";
import { readCitations } from "../../formats/citations.js";
import { readOrigin } from "../../formats/page-origin.js";
import type { WikiPage } from "../../formats/wiki-page.js";
import { groupBy } from "../../model/collections.js";
import { WikiplaneError } from "../../model/errors.js";
import { placeOf, readCandidates } from "../wiki/candidates.js";
import { baselineOf, readPage } from "../wiki/wiki.js";
import { allOf } from "./asker.js";
import { contentOf, type Existing, type Shelf } from "./assemble.js";
import type { History } from "./history.js";
import { tokensOf } from "./parts.js";
import { type Outline, planRevision } from "./revise.js";
import type { Run, Topic } from "./run.js";
import { Trace } from "./trace.js";
import { revise, writePage } from "./write.js";

/** A page is written anew once more than half of its lines are new, and more than this. */
const SMALL_CHANGE_TOKENS = 400;

export type HistoryOf = (page: WikiPage, baseline: Baseline | undefined) => History | undefined;

interface Plan {
  topic: Topic;
  past?: Existing["past"];
  /** Our own draft of it in the review queue. */
  waiting?: Candidate;
  /** Without one, the whole page is written. */
  outline?: Outline;
  /** An adopted page may cite nothing, and is still left alone while its sources are. */
  mayCiteNothing?: boolean;
  /** A person has turned down a draft from these very lines. */
  isRejected?: boolean;
  error?: unknown;
}

/** `content` is missing if the draft was rejected before, or failed. */
export interface Draft extends Plan {
  content?: string[];
}

export async function draftPages(run: Run, shelf: Shelf, topics: Topic[], historyOf: HistoryOf): Promise<Draft[]> {
  const waiting = groupBy(ownCandidates(run, shelf), ({ slug }) => slug);
  const rejected = groupBy(ownCandidates(run, shelf, run.wiki.layout.rejectedCandidates), ({ slug }) => slug);
  const plans = topics.map((topic): Plan => {
    try {
      return plan(run, shelf, topic, historyOf, waiting.get(topic.slug)?.[0], rejected.get(topic.slug) ?? []);
    } catch (error) {
      return { topic, error };
    }
  });
  const tasks = plans.flatMap(({ outline = [] }) => outline.filter((item) => typeof item !== "string"));
  const answers = revise(run, tasks);
  const contentFor = async ({ topic, outline = [], mayCiteNothing }: Plan): Promise<string[]> => {
    const pieces = outline.map(async (item) => (typeof item === "string" ? [item] : (answers.get(item)?.() ?? [])));
    const blocks = await allOf(pieces).then(
      (some) => some.flat(),
      (error: unknown) => {
        if (!isBadReply(error)) throw error;
      },
    );
    // A model that cannot revise may still write, and the page would otherwise fail in every run.
    if (!blocks) return writePage(run, topic);
    return blocks.some((block) => readCitations(block).length > 0) || mayCiteNothing ? blocks : writePage(run, topic);
  };
  return Promise.all(
    plans.map(async (one): Promise<Draft> => {
      if (one.isRejected || one.error !== undefined) return one;
      return contentFor(one).then(
        (content) => ({ ...one, content }),
        (error: unknown) => ({ ...one, error }),
      );
    }),
  );
}

/** The server did answer, so it is not a fault that another request would meet too. */
const isBadReply = (error: unknown): boolean =>
  error instanceof WikiplaneError && error.code === "provider" && !("status" in error);

/** Those that a compile of ours drafted. */
export function ownCandidates({ wiki }: Run, { directory }: Shelf, folder?: string): Candidate[] {
  return readCandidates(wiki, folder).filter(
    (candidate) => placeOf(candidate).directory === directory && readOrigin(candidate.baseline?.origin),
  );
}

function plan(
  run: Run,
  { directory, materials }: Shelf,
  topic: Topic,
  historyOf: HistoryOf,
  waiting: Candidate | undefined,
  rejected: Candidate[],
): Plan {
  const traced = (history: History | undefined): Existing["past"] =>
    history && { ...history, trace: new Trace(history.origin, topic.spans, materials, directory === "code") };
  const ofCandidate = (candidate: Candidate | undefined): Existing["past"] => {
    const origin = readOrigin(candidate?.baseline?.origin);
    return traced(origin && { origin, generated: candidate?.baseline?.generated ?? "" });
  };
  const isCurrent = (one: Existing["past"]): boolean =>
    one?.origin.voice === run.style.voice && one.trace.added.length === 0 && !one.trace.hasLostLines;

  const place = { directory, slug: topic.slug };
  const page = readPage(run.wiki, place);
  const past = traced(page && historyOf(page, baselineOf(run.wiki, place)));
  if (!isCurrent(past) && !waiting && rejected.map(ofCandidate).some(isCurrent))
    return { topic, past, isRejected: true };
  const start = isCurrent(past) && !topic.isDue ? past : (ofCandidate(waiting) ?? past);
  if (!start || start.origin.voice !== run.style.voice) return { topic, past, waiting };
  const isMostlyNew = tokensOf(start.trace.added) > Math.max(SMALL_CHANGE_TOKENS, tokensOf(topic.spans) / 2);
  if (isMostlyNew || start.trace.isBlind || (topic.isDue && start === past)) return { topic, past, waiting };
  const outline = planRevision(topic.title, contentOf(start.generated), start.trace, run.partTokens);
  return { topic, past, waiting, outline, mayCiteNothing: isCurrent(start) };
}

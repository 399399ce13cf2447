// The one review queue.
import { createTwoFilesPatch, FILE_HEADERS_ONLY } from "diff";
import { distinct } from "../../model/collections.js";
import { WikiplaneError } from "../../model/errors.js";
import type { ReviewDetail, ReviewItem } from "../../model/notes.js";
import { compareText } from "../../model/paths.js";
import { oneLine } from "../../text/lines.js";
import { redactSecrets } from "../../text/secrets.js";
import { pendingArtifacts } from "../artifacts/pending.js";
import { inTurn, writeOwnFile } from "../own-files.js";
import { type LockedWiki, withWikiLock } from "../wiki/lock.js";
import { isUnsettled } from "../wiki/upkeep.js";
import { openWiki } from "../wiki/wiki.js";
import { candidates, changeOf } from "./candidates.js";
import { approveCandidates, editedCandidate, rejectCandidates } from "./decide-candidates.js";
import type { FileChange, Project, ReviewKind, Submission } from "./kind.js";
import { pendingNotes } from "./pending-notes.js";
import { proposals } from "./proposals.js";

type Decision = "approved" | "rejected";

const KINDS: ReviewKind[] = [proposals, pendingNotes, candidates, pendingArtifacts];
const TITLE_LENGTH = 200;
const MAX_DIFF_EDITS = 2000;

/** Oldest first. */
export function listQueue(project: Project, isHistoryWanted = false): ReviewItem[] {
  return submissionsOf(project, isHistoryWanted).map(describe);
}

export function showSubmission(project: Project, id: string): ReviewDetail {
  const submission = requireSubmission(project, id);
  const change = submission.change();
  const obstacle = submission.item.status === "pending" ? change.obstacle : undefined;
  return {
    ...describe(submission),
    path: change.path,
    diff: redactSecrets(diffOf(change)),
    obstacle: obstacle ?? null,
    ...(submission.isEditable && { draft: redactSecrets(change.after) }),
    ...submission.detail?.(),
  };
}

/**
 * Decides each of them, or none if one is unknown or decided. Of two deciders at once, the second finds it decided.
 * `edited` is approved in place of the one submission's own text.
 */
export async function decide(
  project: Project,
  ids: string[] | "all",
  status: Decision,
  edited?: string,
): Promise<ReviewItem[]> {
  const run = (wiki?: LockedWiki): Promise<ReviewItem[]> =>
    inTurn(project.root, () => {
      // A page that was staged after the look below waits for the next decision.
      const all = submissionsOf(project, ids !== "all").filter(
        (one) => wiki || one.item.status !== "pending" || !("candidate" in one),
      );
      const named = chosenOf(project, ids, all);
      const chosen = edited === undefined ? named : named.map((one) => withText(project, one, edited));
      if (status === "approved" && ids !== "all") for (const submission of chosen) checkIsPossible(submission);
      const taken = new Set<string>();
      const decided = chosen.filter((submission) => decideOne(project, submission, status, taken));
      const pages = decided.flatMap((submission) => ("candidate" in submission ? submission.candidate : []));
      if (wiki) (status === "approved" ? approveCandidates : rejectCandidates)(wiki, pages);
      return decided.map((submission) => ({ ...describe(submission), status }));
    });
  // Notes and proposals need not wait for a compile.
  const hasPage = candidates(project, false).some(({ item }) => ids === "all" || ids.includes(item.id));
  // An approval that was cut short may have removed its drafts already. The lock brings them back.
  const mayHidePage = isUnsettled(openWiki(project));
  return hasPage || mayHidePage ? withWikiLock(project, run) : run();
}

function chosenOf(project: Project, ids: string[] | "all", all: Submission[]): Submission[] {
  if (ids === "all") return all.filter(({ item }) => item.status === "pending");
  const chosen = distinct(ids.map((id) => requireSubmission(project, id, all)));
  for (const { item } of chosen) {
    if (item.status !== "pending")
      throw new WikiplaneError("conflict", `${item.id} has already been ${item.status}.`, "A decision is made once.");
  }
  return chosen;
}

/** False if it must go on waiting. A candidate is only checked here, and its page added to `taken`. */
function decideOne(project: Project, submission: Submission, status: Decision, taken: Set<string>): boolean {
  if (status === "approved") {
    // Worked out again, since the one before may have changed the same file.
    const {
      path,
      after,
      obstacle = taken.has(path) ? "Another draft of its page was approved." : undefined,
    } = submission.change(new Date());
    if (obstacle) {
      project.warn(`${submission.item.id} still waits. ${obstacle}`);
      return false;
    }
    if ("candidate" in submission) taken.add(path);
    else writeOwnFile(project.root, path, after);
  }
  if ("record" in submission) submission.record(status);
  return true;
}

function withText(project: Project, submission: Submission, text: string): Submission {
  if (!submission.isEditable)
    throw new WikiplaneError("usage", `${submission.item.id} cannot be edited.`, "Approve it, and then edit its page.");
  if (!("candidate" in submission))
    return { ...submission, change: (now) => ({ ...submission.change(now), after: text }) };
  const wiki = openWiki(project);
  const candidate = editedCandidate(wiki, submission.candidate, text);
  return { ...submission, candidate, change: () => changeOf(wiki, candidate) };
}

function checkIsPossible({ item, change }: Submission): void {
  const { obstacle } = change(new Date());
  if (obstacle) throw new WikiplaneError("conflict", `${item.id} cannot be approved.`, obstacle);
}

function submissionsOf(project: Project, isHistoryWanted: boolean): Submission[] {
  const timeOf = ({ item }: Submission): number => Date.parse(item.created_at) || 0;
  return KINDS.flatMap((kind) => kind(project, isHistoryWanted)).sort(
    (a, b) => timeOf(a) - timeOf(b) || compareText(a.item.id, b.item.id),
  );
}

function requireSubmission(project: Project, id: string, all = submissionsOf(project, true)): Submission {
  const found = all.find(({ item }) => item.id === id);
  if (found) return found;
  throw new WikiplaneError(
    "not-found",
    `There is nothing called "${oneLine(id, TITLE_LENGTH)}" to review.`,
    "`wikiplane review` lists the ids.",
  );
}

function describe({ item }: Submission): ReviewItem {
  return { ...item, title: oneLine(redactSecrets(item.title), TITLE_LENGTH), by: oneLine(item.by, TITLE_LENGTH) };
}

function diffOf({ path, before, after }: FileChange): string {
  if (before === after) return "";
  const names = [before === undefined ? "/dev/null" : `a/${path}`, `b/${path}`] as const;
  const options = { context: 3, headerOptions: FILE_HEADERS_ONLY, maxEditLength: MAX_DIFF_EDITS };
  const patch = createTwoFilesPatch(...names, before ?? "", after, undefined, undefined, options);
  if (patch !== undefined) return patch;
  // The search for the smallest diff is quadratic, so a large change is shown as all out, all in.
  const marked = (mark: string, text: string): string[] =>
    (text === "" ? [] : text.replace(/\n$/, "").split("\n")).map((line) => mark + line);
  const [removed, added] = [marked("-", before ?? ""), marked("+", after)];
  const range = `@@ -${Math.min(1, removed.length)},${removed.length} +1,${added.length} @@`;
  return [`--- ${names[0]}`, `+++ ${names[1]}`, range, ...removed, ...added, ""].join("\n");
}

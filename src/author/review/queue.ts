// The one review queue.
import { createTwoFilesPatch, FILE_HEADERS_ONLY } from "diff";
import { distinct } from "../../model/collections.js";
import { WikiplaneError } from "../../model/errors.js";
import type { ReviewDetail, ReviewItem } from "../../model/notes.js";
import { compareText } from "../../model/paths.js";
import { oneLine } from "../../text/lines.js";
import { redactSecrets } from "../../text/secrets.js";
import { inTurn, writeOwnFile } from "../own-files.js";
import type { FileChange, Project, ReviewKind, Submission } from "./kind.js";
import { pendingNotes } from "./pending-notes.js";
import { proposals } from "./proposals.js";

const KINDS: ReviewKind[] = [proposals, pendingNotes];
const TITLE_LENGTH = 200;
const MAX_DIFF_EDITS = 2000;

/** Oldest first. */
export function listQueue(project: Project): ReviewItem[] {
  return submissionsOf(project).map(describe);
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
  };
}

/** Decides each of them, or none if one is unknown or decided. Of two deciders at once, the second finds it decided. */
export function decide(
  project: Project,
  ids: string[] | "all",
  status: "approved" | "rejected",
): Promise<ReviewItem[]> {
  return inTurn(project.root, () => {
    const all = submissionsOf(project);
    const chosen =
      ids === "all"
        ? all.filter(({ item }) => item.status === "pending")
        : distinct(ids.map((id) => requireSubmission(project, id, all)));
    for (const { item } of chosen) {
      if (item.status !== "pending")
        throw new WikiplaneError("conflict", `${item.id} has already been ${item.status}.`, "A decision is made once.");
    }
    if (status === "approved" && ids !== "all") for (const submission of chosen) possibleChange(submission);
    return chosen.flatMap((submission) => {
      // Worked out again, since the one before may have changed the same file.
      const obstacle = status === "approved" && submission.change().obstacle;
      if (obstacle) {
        project.warn(`${submission.item.id} still waits. ${obstacle}`);
        return [];
      }
      if (status === "approved") {
        const { path, after } = possibleChange(submission);
        writeOwnFile(project.root, path, after);
      }
      submission.record(status);
      return { ...describe(submission), status };
    });
  });
}

function possibleChange({ item, change }: Submission): FileChange {
  const planned = change(new Date());
  if (planned.obstacle) throw new WikiplaneError("conflict", `${item.id} cannot be approved.`, planned.obstacle);
  return planned;
}

function submissionsOf(project: Project): Submission[] {
  const timeOf = ({ item }: Submission): number => Date.parse(item.created_at) || 0;
  return KINDS.flatMap((kind) => kind(project)).sort(
    (a, b) => timeOf(a) - timeOf(b) || compareText(a.item.id, b.item.id),
  );
}

function requireSubmission(project: Project, id: string, all = submissionsOf(project)): Submission {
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

import type { Project } from "../author/review/kind.js";
import { decide, listQueue, showSubmission } from "../author/review/queue.js";
import { hasOpenJournal } from "../author/wiki/journal.js";
import { openWiki } from "../author/wiki/wiki.js";
import { plainText } from "../formats/inert-text.js";
import { categoryOf, PAGE_CATEGORIES } from "../formats/reference-page.js";
import { REVIEW_STATUSES } from "../formats/review-status.js";
import { WikiplaneError } from "../model/errors.js";
import type { ReviewCounts, ReviewDetail, ReviewItem } from "../model/notes.js";
import { folderOf, suffixOf } from "../model/paths.js";
import { wikiFolders } from "../project/wiki-folders.js";
import type { Plane } from "../store/plane.js";
import { projectOf } from "./authoring.js";
import { oneOf, someText } from "./input.js";
import type { Workspace } from "./workspace.js";

export interface ReviewListInput {
  /** `pending`, the default, `approved`, `rejected` or `all`. */
  status?: string;
}

/** Oldest first. */
export async function reviewList(workspace: Workspace, input: ReviewListInput = {}): Promise<ReviewItem[]> {
  const status = oneOf("status", input.status, [...REVIEW_STATUSES, "all"]) ?? "pending";
  const project = projectOf(workspace);
  if (hasOpenJournal(openWiki(project)))
    project.warn(
      "A change of the wiki has not finished, so drafts may be missing. If it was cut short, `wikiplane build` rolls it back.",
    );
  return listQueue(project, status !== "pending").filter((item) => status === "all" || item.status === status);
}

/** What approval would change. */
export async function reviewShow(workspace: Workspace, id: string): Promise<ReviewDetail> {
  return showSubmission(projectOf(workspace), someText("id", id));
}

export async function approve(workspace: Workspace, ids: string[]): Promise<ReviewItem[]> {
  return decide(projectOf(workspace), checkedIds(ids), "approved");
}

export interface ApproveEditedInput {
  id: string;
  /** The whole file, front matter included: the `draft` of its detail, as the reviewer has changed it. */
  text: string;
}

/** Approves a page or a note with the reviewer's changes, which a later compile keeps. */
export async function approveEdited(workspace: Workspace, { id, text }: ApproveEditedInput): Promise<ReviewItem[]> {
  const edited = `${plainText(someText("text", text))}\n`;
  const limit = workspace.config().maxFileKb;
  if (Buffer.byteLength(edited) > limit * 1024)
    throw new WikiplaneError("limit", `The text is longer than ${limit} KiB.`, 'Shorten it, or raise "maxFileKb".');
  return decide(projectOf(workspace), checkedIds([id]), "approved", edited);
}

export async function reject(workspace: Workspace, ids: string[]): Promise<ReviewItem[]> {
  return decide(projectOf(workspace), checkedIds(ids), "rejected");
}

/** Approves all that waits, except what cannot be approved as things stand. */
export async function approveAll(workspace: Workspace): Promise<ReviewItem[]> {
  return decide(projectOf(workspace), "all", "approved");
}

export async function reviewCounts(workspace: Workspace, plane: Plane): Promise<ReviewCounts> {
  const project = projectOf(workspace);
  const folder = wikiFolders(project.root, project.config).reference;
  const paths = (await plane.filesUnder(folder))
    .map(({ path }) => path)
    .filter((path) => folderOf(path) === folder && suffixOf(path) === ".md");
  const categories = [...(await plane.texts(paths)).values()].map(categoryOf);
  const counts = PAGE_CATEGORIES.map((name) => [name, categories.filter((one) => one === name).length] as const);
  return {
    pending_reviews: pendingCount(project),
    reference_pages: Object.fromEntries(counts.filter(([, count]) => count > 0)),
  };
}

export function pendingCount(project: Project): number {
  try {
    return listQueue(project).filter((item) => item.status === "pending").length;
  } catch (error) {
    // The rest of the answer is still worth having.
    if (!(error instanceof WikiplaneError)) throw error;
    project.warn(error.message);
    return 0;
  }
}

function checkedIds(ids: string[]): string[] {
  return [ids].flat().map((id) => someText("id", id));
}

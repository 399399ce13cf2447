// A screen may be open for hours, and what it shows may have been drafted again since.
import { WikiplaneError } from "../../model/errors.js";
import type { ReviewDetail, ReviewItem } from "../../model/notes.js";
import { sha1 } from "../../text/hash.js";
import { approve, approveEdited, reviewShow } from "../review.js";
import type { Workspace } from "../workspace.js";

export type SubmissionView = ReviewDetail & { version: string };

export async function viewSubmission(workspace: Workspace, { id }: { id: string }): Promise<SubmissionView> {
  const detail = await reviewShow(workspace, id);
  return { ...detail, version: sha1(detail.diff) };
}

/** Approves the version that was shown, or with `text` the reviewer's own. */
export async function approveAsSeen(
  workspace: Workspace,
  { id, version, text }: { id: string; version: string; text?: string | undefined },
): Promise<ReviewItem[]> {
  const now = await viewSubmission(workspace, { id });
  if (now.status === "pending" && now.version !== version)
    throw new WikiplaneError("conflict", "This has changed since it was shown.", "Read it again, and then decide.");
  return text === undefined ? approve(workspace, [id]) : approveEdited(workspace, { id, text });
}

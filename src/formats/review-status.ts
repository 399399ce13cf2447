import { textOf } from "./fields.js";

export const REVIEW_STATUSES = ["pending", "approved", "rejected"] as const;
export type ReviewStatus = (typeof REVIEW_STATUSES)[number];

/** A record without a status is pending. Throws at any other word, which must not pass for a decision or for none. */
export function statusOf(value: unknown): ReviewStatus {
  const written = textOf(value)?.toLowerCase() ?? "pending";
  const status = REVIEW_STATUSES.find((known) => known === written);
  if (!status) throw new SyntaxError(`its status is none of ${REVIEW_STATUSES.join(", ")}`);
  return status;
}

// What the queue needs to know of each kind of thing that waits in it.
import type { ReviewItem } from "../../model/notes.js";
import type { Config } from "../../project/config.js";

export interface Project {
  root: string;
  config: Config;
  warn(message: string): void;
}

/** `before` is undefined for a new file. */
export interface FileChange {
  path: string;
  before: string | undefined;
  after: string;
  /** Why it must not be made. */
  obstacle?: string;
}

export interface Submission {
  item: ReviewItem;
  /** What approval would do now. Made twice, it gives the same file, so a crash before `record` does no harm. */
  change(now?: Date): FileChange;
  record(status: "approved" | "rejected"): void;
}

/** Lists its submissions, decided ones too. */
export type ReviewKind = (project: Project) => Submission[];

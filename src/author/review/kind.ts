// What the queue needs to know of each kind of thing that waits in it.
import type { Candidate } from "../../formats/candidate.js";
import type { ReviewItem } from "../../model/notes.js";
import type { CandidateDetail } from "../../model/wiki.js";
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

interface Listed {
  item: ReviewItem;
  /** What approval would do now. Made twice, it gives the same file, so a crash before `record` does no harm. */
  change(now?: Date): FileChange;
  /** A reviewer may approve another text for its file. */
  isEditable?: boolean;
  detail?(): CandidateDetail;
}

/** A record of one file's change, which holds the decision too. */
export interface Recorded extends Listed {
  record(status: "approved" | "rejected"): void;
}

/** Candidate pages are decided together, under the wiki's lock. */
export type Submission = Recorded | (Listed & { candidate: Candidate });

/** Lists its submissions, and at least when their history is wanted the decided ones too. */
export type ReviewKind = (project: Project, isHistoryWanted: boolean) => Submission[];

// What the operations on notes, reviews and compiled pages return.
import type { PageStub } from "./results.js";
import type { CandidateDetail } from "./wiki.js";

export interface ShownNote {
  note_id: string;
  /** The note's own page. */
  page_id: string;
  /** Its subject, where that is now. */
  about: string;
  title: string;
  text: string;
  by: string | null;
  date: string;
  /** The subject's code has changed since the note was written or confirmed, or the subject is gone. */
  outdated: boolean;
  moved_from?: string;
}

export interface NoteEdge {
  id: string;
  rel: string;
  direction: "out" | "in";
}

interface Saved {
  /** The note's file. */
  path: string;
  /** Set if the note waits for review, and so has no file yet. */
  review_id?: string;
}

export interface RememberResult extends Saved {
  page_id: string;
  title: string;
  category: string;
  status: "created" | "updated" | "pending";
  asserted_by: string;
  linked: string[];
  skipped_links: string[];
}

export interface NoteResult extends Saved {
  /** The page that the note is about. */
  page_id: string;
  note_id: string;
  status: "noted" | "pending" | "confirmed";
  by: string;
}

export interface LinkResult extends Saved {
  src: string;
  dst: string;
  rel: string;
  status: "linked";
  by: string;
}

export interface Memory extends Omit<PageStub, "category"> {
  category: string;
  updated_at: string;
  origin: "memory";
  asserted_by: string | null;
  content_hash: string;
  about: { id: string; state: "current" | "changed" | "missing"; moved_from?: string }[];
  outdated: boolean;
}

export interface ReviewItem {
  id: string;
  /** `proposal`, `note` or `page`. */
  kind: string;
  status: "pending" | "approved" | "rejected";
  title: string;
  /** The page or file that approval changes. */
  target: string;
  by: string;
  created_at: string;
}

export interface ReviewDetail extends ReviewItem, Partial<CandidateDetail> {
  /** The file that approval changes, and how, as a unified diff. */
  path: string;
  diff: string;
  /** Why it cannot be approved as things stand. */
  obstacle: string | null;
  /** The whole text that approval writes, if a reviewer may edit it. */
  draft?: string;
}

export interface ReviewCounts {
  pending_reviews: number;
  /** The reference pages of each category. */
  reference_pages: Record<string, number>;
}

export interface CompileResult {
  /** Where the pages are. */
  folder: string;
  /** The source files that were read. */
  files: string[];
  /** Page ids. */
  created: string[];
  updated: string[];
  unchanged: string[];
  removed: string[];
  /** Pages that the source no longer gives, which `prune` would remove. */
  stale: string[];
  /** Pages that were neither rewritten nor removed, because a person's words would be lost. */
  kept: { id: string; reason: string }[];
  warnings: string[];
}

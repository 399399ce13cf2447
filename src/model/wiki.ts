// What the operations on a compiled wiki return. The shapes are llmwiki's; keys marked as added are ours.
import type { Citation, Freshness, PackWarning } from "./context-pack.js";

/** `start` and `end` are where the cited lines are now, or where they were if they are gone. */
export interface FollowedCitation extends Citation {
  /** The cited file, from the root. */
  path: string;
  /** As the page's file has it, such as `a.md:7-9`. */
  written: string;
  /** `unverified` if nothing records what the lines held when they were cited. */
  status: "current" | "moved" | "changed" | "gone" | "unverified";
}

/** A compiled page as it is given to a reader. */
export interface ServedPage {
  freshness: Freshness;
  citations: FollowedCitation[];
  /** Any part of the page's text, with its citations at their present lines and a note on those that no longer hold. */
  show(text: string): string;
}

export interface PageReading {
  slug: string;
  title: string;
  summary: string;
  body: string;
  /** Added. */
  freshness: Freshness;
  /** Added. */
  citations: FollowedCitation[];
}

export interface WikiPageInfo {
  slug: string;
  pageDirectory: string;
  title: string;
  summary: string;
  tags: string[];
  /** The slugs that its wikilinks name. */
  links: string[];
  createdAt?: string;
  updatedAt?: string;
  orphaned: boolean;
  archived: boolean;
  /** Added. */
  freshness: Freshness;
  body?: string;
}

export interface SourceInfo {
  id: string;
  title: string;
  source: string;
  sourceType: string;
  ingestedAt?: string;
  body?: string;
}

export interface SourceChange {
  file: string;
  status: "new" | "changed" | "deleted";
}

/** Each list is cut at 100, and each count is the true total. */
export interface WikiStatus {
  /** Without those flagged as orphaned. Added: `code`, where there are pages about code, which `total` then includes. */
  pages: { concepts: number; queries: number; code?: number; total: number };
  /** Those that the state records. */
  sources: number;
  lastCompiledAt: string | null;
  /** A concept by its slug, and any other page by its id. */
  stalePages: string[];
  staleCount: number;
  orphanedPages: string[];
  orphanedCount: number;
  stateStatus: "ok" | "missing" | "corrupt" | "too-new";
  pendingCandidates: number;
  pendingChanges: SourceChange[];
  pendingChangesCount: number;
  warnings?: PackWarning[];
  profile?: { profileId: string; digest: string; entityCounts: Record<string, number> };
}

/** The lines that a draft cites, as they were when it was written. */
export interface CitedEvidence extends FollowedCitation {
  text: string;
}

/** What a reviewer is shown of a candidate page beside its diff. */
export interface CandidateDetail {
  held_reasons: { code: string; detail?: string }[];
  sources: string[];
  evidence: CitedEvidence[];
  /** The other files that approval creates. */
  added_files: string[];
}

export interface CitationProblem {
  /** The entry as written. */
  citation: string;
  code: "malformed" | "unknown-file" | "own-output" | "past-end" | "blank";
  message: string;
  /** Of its mark in the text. */
  offset: number;
}

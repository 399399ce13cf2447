// The envelope is llmwiki's, so its keys are in camel case. Keys marked as added are ours.

import type { Provenance } from "./graph.js";
import type { Placed } from "./namespaces.js";

export type Freshness = "fresh" | "stale" | "orphaned" | "unverified";

export interface PackWarning {
  code: string;
  message: string;
}

export interface Citation {
  /** The path under the sources folder; for a page about code, from the root. */
  file: string;
  start?: number;
  end?: number;
}

export interface Chunk {
  text: string;
  score: number;
  contentHash: string;
  /** Added: its lines in the page. */
  startLine: number;
  endLine: number;
  /** Added: the id of the symbol that it shows. */
  symbol?: string;
  /** Added: the symbol or section goes on beyond these lines. */
  partial?: true;
}

export interface PrimaryPage extends Placed {
  id: string;
  title: string;
  pageDirectory: string;
  /** Added: the file that holds it. */
  path: string;
  /** Added, for an API page: its lines in the spec. Its chunks count the lines of the page itself. */
  specLines?: { start: number; end: number };
  score: number;
  reasons: string[];
  summary: string;
  chunks: Chunk[];
  /** At the lines where the cited text is now. Added: `status`, if that text is no longer as it was cited. */
  citations: (Citation & { status?: "changed" | "gone" })[];
  sourceWindows: (Required<Citation> & { text: string })[];
  warnings: PackWarning[];
  freshnessStatus: Freshness;
  contradicted: boolean;
  archived: boolean;
  /** Added: what people have noted about it or its symbols. */
  notes?: { id: string; about: string; text: string; outdated: boolean }[];
}

export interface PackNeighbour {
  from: string;
  to: string;
  direction: "outgoing" | "incoming";
  distance: number;
  score: number;
  reason: "wikilink" | "relation";
  relationType?: string;
  /** Added: the line of `to` at which to start reading. */
  line?: number;
  /** Added: a signature or one line on what it is. */
  summary: string;
  /** Added, unless the edge is proved. */
  provenance?: Exclude<Provenance, "extracted">;
  /** Added. */
  draft?: true;
}

export interface SuggestedAction {
  command: string;
  reason: string;
  executable: { binary: string; args: string[]; placeholders?: string[] };
}

export interface LintSummary {
  warnings: number;
  errors: number;
  at: string;
  freshness?: { stalePages: number; orphanedPages: number };
}

export interface ContextPack {
  version: 1;
  prompt: string;
  budget: { requestedTokens: number; estimatedTokens: number; truncated: boolean; trimmedSections: string[] };
  project: { root: string | null; pages: number; pendingCandidates: number; lint: LintSummary | null };
  primary: PrimaryPage[];
  neighbors: PackNeighbour[];
  warnings: PackWarning[];
  gaps: (PackWarning & { pageId: string })[];
  suggestedActions: SuggestedAction[];
}

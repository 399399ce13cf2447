// What passes from a checkout's index to a database. Everything is named by path and key, never by a local id,
// so that a fresh clone finds the same things unchanged as the clone that published them.
import type { Provenance, Relation } from "../model/graph.js";
import type { FileRecord, SkippedFile } from "../model/pages.js";
import type { PlaneTotals } from "./plane.js";

/** A file or API page. The digests are of what was extracted, so they also differ where a new release reads it otherwise. */
export interface OutboxEntry {
  path: string;
  digest: string;
  linksDigest: string;
}

export interface OutgoingFacts {
  record: Omit<FileRecord, "modifiedMs">;
  postings: string;
  /** From `packSymbols`. */
  symbols: string;
  /** JSON. */
  sections: string | undefined;
  /** The keys of `pageKey` that it goes by. */
  offers: string[];
}

export interface OutgoingFile extends OutgoingFacts {
  text: Uint8Array;
  vector: Uint8Array;
}

/** A key of null stands for the file itself. */
export type OutgoingEdge = [
  sourceKey: string | null,
  targetPath: string,
  targetKey: string | null,
  rel: Relation,
  provenance: Provenance,
  lines: number[],
];

/** What the linking of one file found. */
export interface OutgoingLinks {
  edges: OutgoingEdge[];
  unresolved: [name: string, lines: number[]][];
}

export interface OutboxSummary {
  files: number;
  /** Files and API pages. */
  pages: number;
  termCount: number;
  totals: PlaneTotals;
  skipped: SkippedFile[];
}

export interface Outbox {
  /** By path. */
  entries: OutboxEntry[];
  summary: OutboxSummary;
  file(path: string): OutgoingFile;
  links(path: string): OutgoingLinks;
}

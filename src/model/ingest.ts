// What ingesting and removing sources return. The shapes are llmwiki's; keys marked as added are ours.

export type SourceType = "web" | "file" | "pdf" | "image" | "transcript";

export interface Ingested {
  /** The source's id: its path under the sources folder. */
  filename: string;
  charCount: number;
  /** Always false, since a source is kept whole or refused. */
  truncated: boolean;
  source: string;
  sourceType: SourceType;
  writeStatus: "created" | "updated" | "unchanged";
  /** Added: what was left out or replaced. */
  warnings?: string[];
}

export interface IngestReport {
  ingested: Ingested[];
  failed: { source: string; message: string }[];
  /** Files in a folder that are not documents, or may hold credentials. */
  skipped: { source: string; reason: string }[];
}

export interface Removal {
  /** The source's id. */
  source: string;
  dryRun: boolean;
  /** The slugs of the pages that it alone owned. */
  deleted: string[];
  /** Such pages that a person has edited. They stay, flagged as orphans. */
  orphaned: string[];
  /** Pages that other sources share, which the next compile writes again. */
  frozen: string[];
  /** The ids of the waiting drafts that came from it, which are moved to the archive. */
  rejected: string[];
}

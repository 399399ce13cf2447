// What exports and imports take and return.
import type { Citation, Freshness } from "./context-pack.js";

export interface ExportInput {
  /** `graph`, the default, is the whole graph as a bundle to browse; `okf` is the wiki's pages and their sources. */
  target?: string;
  /** A folder, from the root. For a target that is one file, it may also name that file. */
  out?: string;
  /** For `json`: a name to put in it. */
  projectId?: string;
  /** Refuses a folder outside the project, as for an agent. */
  isConfined?: boolean;
}

export interface ExportResult extends ExportChanges {
  /** Absolute, like `writtenPaths`. */
  outDir: string;
  /** Every file of the export, whether or not it has changed. */
  writtenPaths: string[];
  pageCount: number;
}

export interface ExportChanges {
  /** The files that are new or have other bytes, from the export's folder. */
  changed: string[];
  removed: string[];
  warnings: string[];
}

export interface JsonPage {
  title: string;
  slug: string;
  pageDirectory: string;
  path: string;
  summary: string;
  sources: string[];
  tags: string[];
  createdAt?: string;
  updatedAt?: string;
  /** The slugs of its wikilinks. */
  links: string[];
  body: string;
  kind?: string;
  /** For a page of a profile's type: the type, and all its fields. */
  entityType?: string;
  fields?: Record<string, unknown>;
  advisoryConfidence?: number;
  provenanceState?: string;
  contradictedBy?: { slug: string; reason?: string }[];
  citations: Citation[];
  aliases?: string[];
  freshnessStatus: Freshness;
  contradicted: boolean;
  archived: boolean;
  contentHash: string;
  /** Of its sources when they were compiled. */
  sourceHashes: string[];
  modelId?: string;
  promptVersion?: string;
}

export interface JsonExport {
  schemaVersion: 1;
  exportedAt: string;
  pageCount: number;
  projectId?: string;
  pages: JsonPage[];
}

export interface SkippedPage {
  slug: string;
  okfPath: string;
  reason: "live-page" | "pending-candidate" | "duplicate-in-bundle" | "invalid-page";
}

export interface ImportResult {
  mode: "staged" | "written" | "dry-run";
  pages: { slug: string; okfPath: string; targetDirectory: string }[];
  skipped: SkippedPage[];
  /** The ids of the sources that the pages bring with them. */
  sources: string[];
  warnings: string[];
  nextAction: string;
}

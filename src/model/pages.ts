import type { FileRole } from "./roles.js";

export const CATEGORIES = ["module", "document", "config", "overview", "symbol"] as const;
export type Category = (typeof CATEGORIES)[number];

/** What the index knows of a file, apart from its text. */
export interface FileRecord {
  path: string;
  category: Category;
  language: string | undefined;
  role: FileRole;
  summary: string;
  /** SHA-1 of the file's bytes. */
  contentHash: string;
  modifiedMs: number;
  lineCount: number;
  tokenCount: number;
  /** How many search terms its text holds. */
  termCount: number;
  /** Whether its symbols and references were extracted. */
  analysed: boolean;
  /** Why some or all of its symbols are missing. */
  problem: string | undefined;
}

export type SkipReason =
  "binary" | "too-large" | "unreadable" | "secret" | "symlink" | "lockfile" | "minified" | "nested-repository";

export interface SkippedFile {
  path: string;
  reason: SkipReason;
}

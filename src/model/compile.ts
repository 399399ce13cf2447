// What a compile with a model reports.

export interface HeldPage {
  id: string;
  slug: string;
  reasons: string[];
}

export interface CompileUsage {
  calls: number;
  inputTokens: number;
  outputTokens: number;
  /** Answers that an earlier run had paid for. */
  reusedAnswers: number;
}

export interface PassedOver {
  path: string;
  reason: "not-markdown" | "in-subfolder" | "symlink";
}

export interface WikiCompileResult {
  /** How many sources were new or changed and are now done, how many had not changed, and how many are gone. */
  compiled: number;
  skipped: number;
  deleted: number;
  /** The titles and the slugs of the pages that were written. */
  concepts: string[];
  pages: string[];
  errors: string[];
  /** The ids of the drafts that this run put in the review queue. */
  candidates?: string[];
  review?: { held: HeldPage[]; forced: HeldPage[] };
  /** Pages whose citations, links or front matter were brought up to date without a model. */
  refreshed: string[];
  /** Pages that no source yields any more. */
  orphaned: string[];
  /** Sources that the next run takes up again. */
  pending: string[];
  /** Pages whose drafts an earlier run left in the review queue. */
  waiting?: string[];
  /** Documents in the sources folder that are no sources; the first 100. */
  passedOver?: PassedOver[];
  model: string;
  usage: CompileUsage;
  /** Of a dry run. Until the sources have been read, the pages that they give are a guess. */
  estimate?: { calls: number; inputTokens: number; outputTokens: number; isExact: boolean };
}

export interface CompileProgress {
  phase: "extracting" | "writing";
  /** Model calls. The total grows when the pages are known. */
  done: number;
  total: number;
}

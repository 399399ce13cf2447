// What lint and eval return in llmwiki's shapes. Keys marked as added are ours.

export type Severity = "error" | "warning" | "info";

export interface LintResult {
  errors: number;
  warnings: number;
  info: number;
  /** `file` is absolute. A finding about a whole file has no `line`. */
  results: { rule: string; severity: Severity; file: string; message: string; line?: number }[];
}

export type HealthTier = "healthy" | "adequate" | "needs_work" | "broken";

export interface PageHealth {
  /** The page's id. */
  slug: string;
  score: number;
  tier: HealthTier;
  topIssues: string[];
}

export interface GraphHealth {
  pageCount: number;
  unreferencedCount: number;
  unreferencedPages: string[];
  componentCount: number;
  avgIndegree: number;
  hubPages: { id: string; indegree: number; outdegree: number; totalDegree: number }[];
  danglingCount: number;
  topDangling: { id: string; title: string; referenceCount: number }[];
}

/** A model's verdict on whether some lines support the claim that cites them. */
export interface Judgement {
  /** Its key in the cache: of the claim, the lines, the prompt and the model. */
  claimHash: string;
  pageSlug: string;
  citedFile: string;
  lineStart: number;
  lineEnd: number;
  claimText: string;
  spanText: string;
  /** 0 is unsupported, 1 partly and 2 fully supported. */
  score: number;
  reason: string;
  model: string;
  timestamp: string;
}

export interface CitationSupport {
  sampledCount: number;
  sampledHashes: string[];
  totalCitations: number;
  judgeErrors: number;
  meanScore: number;
  fullySupported: number;
  partiallySupported: number;
  unsupported: number;
  judgements: Judgement[];
}

export interface EvalReport {
  suite: "fast" | "full";
  timestamp: string;
  health: {
    score: number;
    maxScore: number;
    rules: { rule: string; count: number; severity: Severity; deduction: number }[];
    pendingReviews: number;
  };
  citationCoverage: {
    totalProseParagraphs: number;
    citedParagraphs: number;
    coveragePercent: number;
    totalCitations: number;
    validCitations: number;
    precisionPercent: number;
    perPage: { slug: string; proseParagraphs: number; citedParagraphs: number }[];
  };
  sourceUtilization: {
    totalSources: number;
    citedSources: number;
    uncitedSources: number;
    /** Null without sources. */
    utilizationRate: number | null;
    perSource: { sourceFile: string; citingPageCount: number; citingPages: string[] }[];
    warnings: string[];
  };
  citationDepth: {
    totalCitations: number;
    preciseCitations: number;
    vagueCitations: number;
    claimLevelRate: number;
    avgCitationsPerParagraph: number;
  };
  pageHealthDistribution: { distribution: Record<HealthTier, number>; perPage: PageHealth[]; worstPages: PageHealth[] };
  /** Absent without pages. */
  graphHealth?: GraphHealth;
  stats: {
    timestamp: string;
    sourceCount: number;
    pageCount: number;
    totalWikiChars: number;
    /** The pages that have current vectors from `wikiplane embed`, and their passages. */
    embeddingCount: number;
    chunkEmbeddingCount: number;
    avgPageLengthChars: number;
  };
  citationSupport?: CitationSupport;
  /** Against the last recorded report. */
  delta?: {
    healthScore: number;
    citationCoveragePercent: number;
    citationPrecisionPercent: number;
    citationSupportMean?: number;
  };
  thresholdViolations: string[];
  /** Added: its lists of pages and sources are cut. Every count is still the true one. */
  truncated?: true;
}

/** A report before it is compared with anything. */
export type EvalFigures = Omit<EvalReport, "delta" | "thresholdViolations">;

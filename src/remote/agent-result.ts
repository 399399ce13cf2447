// A bridge's answer. The keys are the wire format of the `llmwiki_agent_result` artifact.
import type { SourceBundle, SourceGraph } from "./source.js";

export const RESULT_NAME = "llmwiki_agent_result";
export const ANSWER_MODES = ["evidence-only", "delegated-runtime", "hybrid"] as const;
export type AnswerMode = (typeof ANSWER_MODES)[number];

export interface AgentResult {
  requestId: string;
  traceId: string;
  /** Markdown, in which `[n](#citation-n)` points at the nth citation. */
  answer: string;
  orchestrationMode: AnswerMode;
  /** Best first. */
  citations: Citation[];
  graph: SourceGraph;
  steps: Step[];
  sourceBundles: BundleSummary[];
  diagnostics: Diagnostic[];
  /** The pages by which each source introduces itself. */
  orientation: Citation[];
  limitations: string[];
  /** The question failed. Whatever evidence was found is still here. */
  error?: Failure;
}

export interface Failure {
  code: string;
  message: string;
  httpStatus: 400 | 500 | 502;
}

export interface Citation {
  /** `<connectionId>:<pageId>`, both of which may hold colons. */
  id: string;
  pageId: string;
  title: string;
  path: string;
  snippet: string;
  connectionId: string;
  sourceRefs: string[];
  startLine?: number | undefined;
  endLine?: number | undefined;
}

export interface Step {
  id: string;
  label: string;
  status: "done" | "error";
  detail: string;
  timestamp: string;
  connectionId?: string;
  toolName?: string;
  parentId?: string;
  citationIds?: string[];
  citationRefs?: { id: string; title: string; path: string; sourceRefs?: string[] }[];
  latencyMs?: number;
  error?: string;
  diagnostic?: Diagnostic;
}

/** It never holds a URL, a credential or another server's words. */
export interface Diagnostic {
  schemaVersion: "llmwiki.agent-bridge.diagnostic.v1";
  severity: "error" | "warning";
  scope: "source" | "runtime";
  phase: "query" | "source-bundle" | "retrieval" | "graph-context" | "chat-completions";
  protocol: string;
  subject: string;
  retryable: boolean;
  redacted: true;
  observations: { name: string; value: string }[];
  remediation: string;
  message: string;
}

export type BundleSummary = Partial<Omit<SourceBundle, "description">> & {
  connectionId: string;
  sourceRefCount?: number;
};

// The SDK. It prints nothing.
export type { Finding, Report } from "./audit/findings.js";
export { type Graph, openGraph } from "./doors/sdk/graph.js";
export { createWiki, type Wiki } from "./doors/sdk/wiki.js";
export { CodeStructuralToolkit, type ToolDefinition } from "./doors/tools/toolkit.js";
export type { Answer, FoundPages } from "./model/answer.js";
export type { WikiCompileResult } from "./model/compile.js";
export type * from "./model/context-pack.js";
export { type ErrorCode, WikiplaneError } from "./model/errors.js";
export type { EvalReport, LintResult } from "./model/eval.js";
export type { ExportResult, ImportResult, JsonExport } from "./model/exchange.js";
export type { Ingested, IngestReport } from "./model/ingest.js";
export type { NamespaceKind, NamespaceRow, Placed, SkippedNamespace } from "./model/namespaces.js";
export type * from "./model/notes.js";
export type * from "./model/results.js";
export type { SourceInfo, WikiPageInfo, WikiStatus } from "./model/wiki.js";
export type {
  ActionDetail,
  ActionResult,
  ActionSummary,
  ArtifactRef,
  ArtifactVerdict,
  RunStatus,
  WorkflowRun,
} from "./model/workflows.js";
export type { WorkspaceOptions as GraphOptions } from "./operations/workspace.js";

// The compiled wiki, with llm-wiki-compiler's method names and payloads. Each part is loaded at its first call.
import { mkdirSync } from "node:fs";
import type { Answer, FoundPages } from "../../model/answer.js";
import type { WikiCompileResult } from "../../model/compile.js";
import type { ContextPack } from "../../model/context-pack.js";
import type { EvalReport, LintResult } from "../../model/eval.js";
import type { ExportInput, ExportResult, ImportResult, JsonExport } from "../../model/exchange.js";
import type { Ingested, IngestReport } from "../../model/ingest.js";
import type { SourceInfo, WikiPageInfo, WikiStatus } from "../../model/wiki.js";
import type {
  ActionDetail,
  ActionResult,
  ActionSummary,
  ArtifactInput,
  ArtifactRef,
  ArtifactVerdict,
  RunStatus,
} from "../../model/workflows.js";
import type { EvalInput } from "../../operations/checks/eval.js";
import type { ContextInput } from "../../operations/context.js";
import type { Federated } from "../../operations/federated.js";
import type { AskInput } from "../../operations/wiki/ask.js";
import type { CompileWikiInput } from "../../operations/wiki/compile.js";
import type { ListPagesInput, ListSourcesInput } from "../../operations/wiki/pages.js";
import { Workspace, type WorkspaceOptions } from "../../operations/workspace.js";
import { attempt } from "../../project/attempt.js";
import { type Graph, graphOf } from "./graph.js";

/** It has the graph's methods too. The three whose names the wiki takes are under `graph`. */
export interface Wiki extends Omit<Graph, "query" | "compile" | "status"> {
  readonly graph: Graph;
  /** Adds one URL or file to the sources. */
  ingest(input: { source: string; signal?: AbortSignal }): Promise<Ingested>;
  /** Adds URLs, files and folders. What fails is listed, and the rest is kept. */
  ingestMany(input: { sources: string[]; signal?: AbortSignal }): Promise<IngestReport>;
  /** Touches no network and no other file. */
  ingestText(input: { title: string; text: string; source?: string }): Promise<Ingested>;
  /**
   * Needs a model, unless nothing has changed or it is a dry run. `systemPolicy` is another name for `instructions`.
   * With `embeddings`, `embed` runs afterwards.
   */
  compile(options?: CompileWikiInput & { systemPolicy?: string; embeddings?: boolean }): Promise<WikiCompileResult>;
  search(question: string): Promise<FoundPages>;
  /** A model's answer, with citations. */
  query(question: string, options?: Omit<AskInput, "question">): Promise<Answer>;
  getPage(place: { pageDirectory: string; slug: string }): Promise<WikiPageInfo | null>;
  listPages(options?: ListPagesInput): Promise<{ pages: WikiPageInfo[]; cursor?: string }>;
  getSource(id: string): Promise<SourceInfo | null>;
  listSources(options?: ListSourcesInput): Promise<{ sources: SourceInfo[]; cursor?: string }>;
  /** Whether there was such a source. Its pages are orphaned at the next compile. */
  deleteSource(id: string): Promise<boolean>;
  status(): Promise<WikiStatus>;
  lint(): Promise<LintResult>;
  getContextPack(input: ContextInput & Federated): Promise<ContextPack>;
  /** `full` needs a model. `mode` is another name for `suite`. */
  runEval(options?: EvalInput & { mode?: "fast" | "full" }): Promise<EvalReport>;
  /** As the `export` command: by default the whole graph, as pages to browse. */
  export(options?: Omit<ExportInput, "isConfined">): Promise<ExportResult>;
  exportJson(options?: { projectId?: string }): Promise<JsonExport>;
  exportOkf(options?: { out?: string }): Promise<Pick<ExportResult, "outDir" | "writtenPaths" | "warnings">>;
  /** Stages the bundle's pages for review, unless it is `trusted`. */
  importOkf(dir: string, options?: { trusted?: boolean; dryRun?: boolean }): Promise<ImportResult>;
  writeArtifact(input: ArtifactInput): Promise<{ ref: ArtifactRef }>;
  verifyArtifact(ref: ArtifactRef): Promise<ArtifactVerdict>;
  listActions(): Promise<ActionSummary[]>;
  showAction(actionId: string): Promise<ActionDetail>;
  /** A human gate cannot be approved this way. */
  runAction(actionId: string, inputs?: Record<string, unknown>): Promise<ActionResult>;
  workflowStatus(runId?: string): Promise<RunStatus[]>;
}

const ingesting = (): Promise<typeof import("../../operations/wiki/ingest.js")> =>
  import("../../operations/wiki/ingest.js");
const asking = (): Promise<typeof import("../../operations/wiki/ask.js")> => import("../../operations/wiki/ask.js");
const pages = (): Promise<typeof import("../../operations/wiki/pages.js")> => import("../../operations/wiki/pages.js");
const exporting = (): Promise<typeof import("../../operations/exchange/export.js")> =>
  import("../../operations/exchange/export.js");
const artifacts = (): Promise<typeof import("../../operations/profile/artifacts.js")> =>
  import("../../operations/profile/artifacts.js");
const workflows = (): Promise<typeof import("../../operations/profile/workflows.js")> =>
  import("../../operations/profile/workflows.js");

/** Opens a project's wiki. The folder is made if it is not there, and nothing is read until a method is called. */
export function createWiki(options: WorkspaceOptions = {}): Wiki {
  const { root } = options;
  // If it cannot be made, the workspace says what is wrong with the root.
  if (root) attempt(() => mkdirSync(root, { recursive: true }));
  const workspace = new Workspace(options);
  const graph = graphOf(workspace);
  return {
    ...graph,
    graph,
    ingest: async (input) => (await ingesting()).ingestOne(workspace, input),
    ingestMany: async (input) => (await ingesting()).ingestMany(workspace, input),
    ingestText: async (input) => (await ingesting()).ingestText(workspace, input),
    async compile({ systemPolicy, embeddings, ...input } = {}) {
      const { compileWiki } = await import("../../operations/wiki/compile.js");
      const result = await compileWiki(workspace, { instructions: systemPolicy, ...input });
      if (embeddings && !input.dryRun) await graph.embed();
      return result;
    },
    search: async (question) => (await asking()).searchPages(workspace, { question }),
    query: async (question, rest) => (await asking()).ask(workspace, { ...rest, question }),
    getPage: async (place) => (await pages()).getPage(workspace, place),
    listPages: async (input) => (await pages()).listPages(workspace, input),
    getSource: async (id) => (await pages()).getSource(workspace, id),
    listSources: async (input) => (await pages()).listSources(workspace, input),
    deleteSource: async (id) => (await ingesting()).deleteSource(workspace, { id }),
    status: async () => (await import("../../operations/wiki/status.js")).wikiStatus(workspace),
    lint: async () => (await import("../../operations/checks/lint.js")).lintWiki(workspace),
    getContextPack: ({ prompt, ...rest }) => graph.context(prompt, rest),
    runEval: async ({ mode, ...rest } = {}) =>
      (await import("../../operations/checks/eval.js")).runEval(workspace, { ...rest, suite: mode ?? rest.suite }),
    export: async (input) => (await exporting()).exportPages(workspace, input),
    exportJson: async (input) => (await exporting()).exportJson(workspace, input),
    exportOkf: async (input) => (await exporting()).exportOkf(workspace, input),
    importOkf: async (dir, rest) =>
      (await import("../../operations/exchange/import-okf.js")).importOkf(workspace, { ...rest, dir }),
    writeArtifact: async (input) => (await artifacts()).writeArtifact(workspace, input),
    verifyArtifact: async (ref) => (await artifacts()).verifyArtifact(workspace, ref),
    listActions: async () => (await workflows()).listActions(workspace),
    showAction: async (actionId) => (await workflows()).describeAction(workspace, actionId),
    runAction: async (actionId, inputs) =>
      (await workflows()).runAction(workspace, { actionId, inputs }, { surface: "sdk" }),
    workflowStatus: async (runId) => (await workflows()).runStatus(workspace, { runId }),
  };
}

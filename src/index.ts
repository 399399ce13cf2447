// The SDK. It prints nothing, and every call answers from an index that matches the disk.
import type {
  BlastResult,
  BuildResult,
  ImpactResult,
  LookupResult,
  Neighbour,
  OutlineResult,
  Page,
  QueryRow,
  Status,
  UpsertResult,
} from "./model/results.js";
import { type BuildInput, build, type UpsertInput, upsert } from "./operations/build.js";
import { type ImpactInput, impact } from "./operations/impact.js";
import { type PageInput, page, type RelatedInput, related } from "./operations/pages.js";
import { type QueryInput, query } from "./operations/query.js";
import { status } from "./operations/status.js";
import {
  type BlastInput,
  blast,
  type LookupInput,
  type OutlineInput,
  outline,
  type RefsInput,
  refs,
  symbolLookup,
} from "./operations/symbols.js";
import { Workspace, type WorkspaceOptions } from "./operations/workspace.js";

export { CodeStructuralToolkit, type ToolDefinition } from "./doors/tools/toolkit.js";
export { type ErrorCode, WikiplaneError } from "./model/errors.js";
export type * from "./model/results.js";
export type { WorkspaceOptions as GraphOptions };

export interface Graph {
  /** The project's real path. */
  readonly root: string;
  query(question: string, options?: Omit<QueryInput, "question">): Promise<QueryRow[]>;
  page(id: string, options?: Omit<PageInput, "id">): Promise<Page>;
  related(id: string, options?: Omit<RelatedInput, "id">): Promise<Neighbour[]>;
  symbolLookup(query: string, options?: Omit<LookupInput, "query">): Promise<LookupResult>;
  outline(target: string, options?: Omit<OutlineInput, "target">): Promise<OutlineResult>;
  blastRadius(symbol: string, options?: Omit<BlastInput, "symbol">): Promise<BlastResult>;
  refs(symbol: string, options?: Omit<RefsInput, "symbol">): Promise<BlastResult>;
  impact(options?: ImpactInput): Promise<ImpactResult>;
  status(): Promise<Status>;
  build(options?: BuildInput): Promise<BuildResult>;
  upsert(options?: UpsertInput): Promise<UpsertResult>;
  /** Lets go of the index's files. An open graph does not keep the process alive. */
  close(): Promise<void>;
}

/** Opens a project's graph. The first call that needs the index builds it. */
export function openGraph(options: WorkspaceOptions = {}): Graph {
  const workspace = new Workspace(options);
  return {
    root: workspace.root,
    query: (question, rest) => query(workspace, { ...rest, question }),
    page: (id, rest) => page(workspace, { ...rest, id }),
    related: (id, rest) => related(workspace, { ...rest, id }),
    symbolLookup: (text, rest) => symbolLookup(workspace, { ...rest, query: text }),
    outline: (target, rest) => outline(workspace, { ...rest, target }),
    blastRadius: (symbol, rest) => blast(workspace, { ...rest, symbol }),
    refs: (symbol, rest) => refs(workspace, { ...rest, symbol }),
    impact: (input) => impact(workspace, input),
    status: () => status(workspace),
    build: (input) => build(workspace, input),
    upsert: (input) => upsert(workspace, input),
    close: () => workspace.close(),
  };
}

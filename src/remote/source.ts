// What we know of any source of evidence, whatever protocol it speaks.

import type { Readiness } from "./readiness.js";

export const SOURCE_PROTOCOLS = ["llmwiki-http", "mcp", "a2a"] as const;
export type SourceProtocol = (typeof SOURCE_PROTOCOLS)[number];
export const SEARCH_MODES = ["lexical", "literal", "vector", "hybrid"] as const;
export type SearchMode = (typeof SEARCH_MODES)[number];
export const DIRECTIONS = ["out", "in", "both"] as const;

/** Each call gives up at its signal, and fails with a `RemoteError`. */
export interface SourceClient {
  /** The evidence for a question, with the source's orientation, limitations and graph. */
  context(request: SearchRequest): Promise<SourcePack>;
  search(request: SearchRequest): Promise<SourceHit[]>;
  /** By id or path. Gives undefined for a page that is missing or withheld. */
  read(pageId: string, options?: CallOptions): Promise<SourcePage | undefined>;
  graph(options?: CallOptions & { limit?: number | undefined }): Promise<SourceGraph>;
  neighbourhood(request: NeighbourhoodRequest): Promise<Neighbourhood>;
  /** What the source says about itself. */
  bundle(options?: CallOptions): Promise<SourceBundle>;
  /** Whether the source answers now. It never fails. */
  readiness(options?: CallOptions): Promise<Readiness<{ bundle: SourceBundle }>>;
}

export interface CallOptions {
  signal?: AbortSignal | undefined;
  /** A source honours this only if it was started with drafts allowed. */
  includeDrafts?: boolean | undefined;
}

export interface SearchRequest extends CallOptions {
  query: string;
  limit?: number | undefined;
  mode?: SearchMode | undefined;
  snippetChars?: number | undefined;
  fields?: string[] | undefined;
  excludePageIds?: string[] | undefined;
  queryVariants?: string[] | undefined;
}

export interface NeighbourhoodRequest extends CallOptions {
  /** Node ids or page ids. */
  seeds: string[];
  depth?: number | undefined;
  direction?: (typeof DIRECTIONS)[number] | undefined;
  relations?: string[] | undefined;
  limit?: number | undefined;
}

export interface SourceHit {
  pageId: string;
  title: string;
  path: string;
  snippet: string;
  /** The source's own, which compares with no other source's. */
  score: number;
  role?: string | undefined;
  sourceRefs: string[];
  startLine?: number | undefined;
  endLine?: number | undefined;
}

export interface SourcePack {
  title: string;
  description: string;
  adapter?: string | undefined;
  implementation?: string | undefined;
  pageCount?: number | undefined;
  approvedPageCount?: number | undefined;
  orientation: SourceHit[];
  /** Best first. */
  evidence: SourceHit[];
  limitations: string[];
  graph: SourceGraph;
  /** Vocabulary for a next search, not yet checked. */
  guidance?: unknown;
  /** The reply as a remote source sent it, for doors that pass it on. */
  reply?: Record<string, unknown> | undefined;
}

export interface SourcePage {
  id: string;
  title: string;
  path: string;
  text: string;
  summary: string;
  tags: string[];
  links: string[];
  headings: string[];
  sourceRefs: string[];
  /** The reply as a remote source sent it, for doors that pass it on. */
  reply?: Record<string, unknown> | undefined;
}

export interface SourceNode {
  id: string;
  label: string;
  kind: string;
  path: string;
  metadata: Record<string, unknown>;
}

export interface SourceEdge {
  source: string;
  target: string;
  relation: string;
  metadata: Record<string, unknown>;
}

export interface SourceGraph {
  nodes: SourceNode[];
  edges: SourceEdge[];
}

export interface Neighbourhood extends SourceGraph {
  /** The node ids that the seeds turned out to be. */
  seeds: string[];
  unmatched: string[];
}

export interface SourceBundle {
  sourceId?: string | undefined;
  bundleId?: string | undefined;
  title: string;
  description: string;
  adapter?: string | undefined;
  implementation?: string | undefined;
  capabilities: string[];
  projection?:
    | {
        signature?: string | undefined;
        pageCount?: number | undefined;
        approvedPageCount?: number | undefined;
        graphNodeCount?: number | undefined;
        graphEdgeCount?: number | undefined;
      }
    | undefined;
  rawOrigins?: { enabled: boolean; metadataOnly: boolean; publicRootLabelCount: number } | undefined;
  sourceRefs: { id: string; label: string; type: string; uri: string }[];
}

// What operations return. The keys are the wire format of `--json`, MCP and the SDK alike.
import type { Freshness } from "./context-pack.js";
import type { Provenance, Relation, SymbolKind } from "./graph.js";
import type { NamespaceRow, Placed, SkippedNamespace } from "./namespaces.js";
import type { ReviewCounts, ShownNote } from "./notes.js";
import type { Category, SkippedFile, Warning } from "./pages.js";
import type { FollowedCitation, WikiStatus } from "./wiki.js";

/** Present only if a namespace could not be read. */
export interface Partly {
  skipped?: SkippedNamespace[];
}

export interface PageStub extends Placed {
  concept_id: string;
  node_id: string;
  title: string;
  category: Category;
  summary: string;
  /** The path of the file that the page comes from; null for a folder. */
  source_id: string | null;
  /** About what the whole page costs to read. */
  token_count: number;
  /** Present only on a draft. */
  draft?: boolean;
  /** Only on a page of the compiled wiki, when it is found or read. */
  freshness?: Freshness;
}

export interface Page extends PageStub {
  created_at: string;
  updated_at: string;
  origin: "ingest";
  asserted_by: null;
  content_hash: string | null;
  body: string;
  /** Of a compiled page. */
  citations?: FollowedCitation[];
}

export interface QueryRow extends PageStub {
  /** From 0 to 1, relative to the best row. */
  score: number;
  path: string;
  start_line: number;
  end_line: number;
  /** A few lines of the best passage. */
  snippet: string;
  /** Why to open it: a symbol's doc, or the line that matches best. */
  reason: string;
  symbol?: string;
  symbol_id?: string;
  /** Nothing matched well, and the rows are only the nearest there are. */
  guess?: boolean;
  /** Words that no file holds, for which the nearest spelling was searched. */
  misspelt?: string[];
  /** With `explain`: each signal's share of the score, and the factor for the kind of file. */
  signals?: Record<string, number>;
  prior?: number;
  /** With `literal`: every line of the file that holds the text. */
  matches?: { line: number; text: string }[];
}

export interface Neighbour extends Placed {
  concept_id: string;
  rel: Relation;
  provenance: Provenance;
  title: string;
  category: Category;
  summary: string;
  token_count: number;
  direction: "out" | "in";
  /** Where the edge is written, in its source's file. */
  line: number | null;
  draft?: boolean;
}

export interface SymbolHit extends Placed {
  symbol_id: string;
  rel_path: string;
  qualname: string;
  kind: SymbolKind;
  signature: string;
  doc: string;
  start_line: number;
  end_line: number;
  exported: boolean;
  score: number;
  stale: boolean;
}

export interface LookupResult extends Partly {
  hits: SymbolHit[];
  total: number;
  /** How many more matched by name than `limit` allowed. */
  omitted: number;
  /** The files that this call found changed, and read again. */
  repaired_files: string[];
}

export interface OutlineResult extends Partly {
  target: string;
  language: string | null;
  symbols: SymbolHit[];
  source: string | null;
  /** Whether `source` was cut. */
  truncated: boolean;
  notes: string[];
}

export interface SourceLine {
  path: string;
  line: number;
  text: string;
}

export interface Dependent {
  /** For a file's top-level code, the file itself, of kind `module`. */
  symbol: SymbolHit;
  via: Relation;
  distance: number;
  /** `inferred` if any step on the way is a guess. */
  provenance: Provenance;
  /** The id of what it depends on, one step nearer. */
  target: string;
  is_test: boolean;
  sites: SourceLine[];
}

export interface Dependents {
  /** Production code first, then by distance. */
  impacted: Dependent[];
  /** How many there are, listed or not. */
  total: number;
  /** Complete, even when `impacted` is cut. */
  files: string[];
  test_files: string[];
  truncated: boolean;
  /** What the answer leaves out or is unsure of. */
  notes: string[];
}

export interface TouchedDocument {
  page_id: string;
  path: string;
  /** The ids of what it mentions or links to. */
  names: string[];
  /** Those of them that no longer exist, so that the document is now wrong. */
  names_gone: string[];
  provenance: Provenance;
  sites: SourceLine[];
  draft?: boolean;
}

export interface Endpoint {
  page_id: string;
  summary: string;
  /** The id of its handler, or of the schema that it uses. */
  through: string;
  /** 0 if its handler is itself what changes. */
  distance: number;
  provenance: Provenance;
}

/** What a change touches that is not code. */
export interface Touched {
  docs: TouchedDocument[];
  endpoints: Endpoint[];
  /** What people and agents have noted on it. */
  page_notes: ShownNote[];
}

export interface BlastResult extends Dependents, Touched, Partly {
  status: "found" | "ambiguous" | "not-found" | "not-analysed";
  root: SymbolHit | null;
  candidates: SymbolHit[];
  /** Calls of the same name whose target could not be worked out: any of them may be one more caller. */
  unresolved: { count: number; sites: SourceLine[] };
}

export interface ChangedSymbol {
  symbol_id: string;
  rel_path: string;
  qualname: string;
  kind: SymbolKind;
  change: "added" | "modified" | "deleted" | "renamed";
  /** For a renamed or moved symbol, its id before. */
  previous_id?: string;
}

export interface ImpactResult extends Dependents, Touched {
  /** What was compared, in words. */
  compared: string;
  changed_files: string[];
  changed: ChangedSymbol[];
  /** The pages from `compile --from` whose cited lines in those files have changed or gone, if there are any. */
  stale_pages?: string[];
}

export interface Stats {
  pages: number;
  edges: number;
  sources: number;
  embeddings: number;
  symbols: number;
  total_tokens: number;
  categories: Partial<Record<Category, number>>;
}

export interface NamespaceStatus
  extends Partial<Stats>,
    Pick<NamespaceRow, "kind" | "backend" | "origin" | "weight" | "description"> {
  read_only: boolean;
  storage_dir: string | null;
  status: "ok" | "unreachable";
}

export interface Status extends ReviewCounts, Partly {
  /** Present if the figures are those of one namespace. */
  namespace?: string;
  namespaces?: Record<string, NamespaceStatus>;
  root: string;
  wiki_name: string;
  backend: NamespaceRow["backend"] | "memory";
  storage_dir: string | null;
  env: "local";
  overlay: null;
  reachable: true;
  stats: Stats;
  sources: number;
  /** Files that have changed but could not be read in, because another process was writing. */
  stale_sources: number;
  /** For each language present, `tree-sitter` or `text`. */
  languages: Record<string, string>;
  structural: Record<string, string>;
  skipped_files: SkippedFile[];
  /** Searchable as text, but with some or all of their symbols missing. */
  partial_files: { path: string; reason: string }[];
  /** Broken front matter, faults in specs, and links that could mean several pages. */
  warnings: Warning[];
  /** Where there is a compiled wiki. */
  wiki?: WikiStatus;
}

export interface BuildResult {
  ingested: number;
  unchanged: number;
  removed: number;
  skipped: number;
  pages: number;
  edges: number;
  symbols: number;
}

export interface UpsertResult {
  ingested: string[];
  removed: string[];
  /** Another process was writing. The next read catches up. */
  deferred: boolean;
}

// What a person is shown of the graph. Unlike an agent's answers, these come in parts for a screen to lay out.
import type { Freshness } from "./context-pack.js";
import type { Provenance, Relation, SymbolKind } from "./graph.js";
import type { ShownNote } from "./notes.js";
import type { ApiPlace, Category } from "./pages.js";
import type { QueryRow, SymbolHit } from "./results.js";
import type { FollowedCitation } from "./wiki.js";

/** Enough of a page to link to it. */
export interface PageRef {
  id: string;
  title: string;
  category: Category;
  summary: string;
  draft?: boolean;
}

export interface OutlineEntry {
  title: string;
  /** From 1. */
  depth: number;
  line: number;
  /** A section has an anchor; a symbol has an id and a kind. */
  anchor?: string;
  id?: string;
  kind?: SymbolKind;
}

/** Where a link or a code span of a document leads. */
export interface LinkTarget {
  /** `target` as the Markdown reader gives it, or the text of the span. */
  written: string;
  form: "path" | "wiki" | "code";
  id: string;
  isGuess: boolean;
}

export interface Connection extends PageRef {
  rel: Relation;
  direction: "in" | "out";
  provenance: Provenance;
  /** For an edge that comes in, the line that makes it. */
  site?: { line: number; text: string };
}

export interface PageView extends PageRef {
  path: string;
  /** `listing` is a folder or a tag, whose `children` are its content. */
  form: "markdown" | "code" | "listing";
  language?: string;
  text: string;
  /** The first line after the front matter. */
  bodyLine: number;
  properties: [name: string, values: string[]][];
  /** The lines that the id names. */
  focus?: { first: number; last: number };
  symbol?: SymbolHit;
  api?: ApiPlace;
  outline: OutlineEntry[];
  /** Undefined for another server's page, whose links are looked up when they are followed. */
  links: LinkTarget[] | undefined;
  children: PageRef[];
  notes: ShownNote[];
  cautions: string[];
  /** Of a compiled page. */
  freshness?: Freshness;
  citations?: FollowedCitation[];
}

export interface Excerpt {
  id: string;
  path: string;
  language?: string;
  /** The number of the first of `lines`, which hold a few more than were cited. */
  firstLine: number;
  lines: string[];
  cited?: { first: number; last: number };
}

export interface GraphNode extends PageRef {
  /** The column in a layered picture: 0 for the subject, less for what leads to it. */
  layer?: number;
  /** How many files it stands for. */
  size?: number;
  /** Nodes of one group share a colour. */
  group?: string;
  isTest?: boolean;
}

export interface GraphEdge {
  from: string;
  to: string;
  rel: Relation;
  isGuess: boolean;
  weight: number;
}

export interface GraphView {
  subject: PageRef;
  nodes: GraphNode[];
  edges: GraphEdge[];
  /** What the picture leaves out. */
  notes: string[];
}

export interface LiveSearch {
  /** Symbols whose name starts with what was typed. */
  definitions: SymbolHit[];
  rows: (QueryRow & { snippet_line?: number; language?: string })[];
  /** The words and stems to mark in the rows. */
  marks: string[];
  isLiteral: boolean;
  warnings: string[];
}

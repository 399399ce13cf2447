import type { CodeSymbol, Provenance, Relation } from "../model/graph.js";
import type { Category, FileRecord, Section, SkippedFile } from "../model/pages.js";

/** Names a file or symbol to the plane that gave it, for as long as one read lasts. It never reaches an answer. */
export type Handle = number;
export type StoredFile = FileRecord & { handle: Handle };
export type StoredSymbol = CodeSymbol & { handle: Handle; language: string | undefined };

export interface FileFilter {
  category?: string;
  language?: string;
  pathPrefix?: string;
  /** Files that count as absent, in the frequencies too. */
  without?: readonly Handle[];
}

export interface Shortlist {
  fileCount: number;
  averageTermCount: number;
  /** For each term asked about, how many files hold it. */
  frequencies: Map<string, number>;
  candidates: { file: StoredFile; vector: Uint8Array }[];
}

/** An edge, seen from one of its ends. */
export interface Link {
  near: Handle;
  far: Handle;
  rel: Relation;
  provenance: Provenance;
  /** Lines of the source's file. */
  lines: number[];
  farPath: string;
  farCategory: Category;
  /** Undefined if the far end is a file or an API page. */
  farKey: string | undefined;
  farIsTest: boolean;
  /** The symbol around the far end, if that is declared inside a function. */
  farEnclosing: Handle | undefined;
}

export interface UnresolvedCalls {
  path: string;
  language: string | undefined;
  lines: number[];
}

/** An ambiguous link is kept among the unresolved calls, under its target with this in front. */
export const AMBIGUOUS_LINK = "[[";

export interface AmbiguousLink {
  path: string;
  target: string;
  lines: number[];
}

export interface PlaneTotals {
  /** API pages by category. */
  apiPages: Partial<Record<Category, number>>;
  symbols: number;
  symbolTokens: number;
  edges: number;
}

/** The searches of a plane as if it held only some of its files, whose list must not change. */
interface SearchAmong {
  /** The mean length of a file stays that of all. */
  shortlistAmong(among: readonly Handle[], ...request: Parameters<Plane["shortlist"]>): Promise<Shortlist>;
  termsAmong(among: readonly Handle[], prefix: string): Promise<string[]>;
}

/**
 * The read side of an index. Calls are few and coarse, so that a database server can stand behind it.
 * `shortlist`, `files`, `texts` and `pagesKnownAs` give API pages as well as files; the other calls do not.
 * Lists come in no particular order unless they say so.
 */
export interface Plane extends SearchAmong {
  /** Any of `paths`, then the files that best match the weighted terms. The store's own score goes no further. */
  shortlist(terms: Map<string, number>, filter: FileFilter, limit: number, paths?: string[]): Promise<Shortlist>;
  /** For each file, the file at the far end of every edge that comes into it from another. */
  dependents(files: Handle[]): Promise<Map<Handle, Handle[]>>;
  /** In order. `without` is as in `FileFilter`. */
  termsStartingWith(prefix: string, without?: readonly Handle[]): Promise<string[]>;
  /** Every file that holds all the terms, or of those only the source files that are not fully analysed. By path. */
  filesWithTerms(terms: string[], only?: "unanalysed"): Promise<StoredFile[]>;
  files(paths: string[]): Promise<StoredFile[]>;
  /** The files at any depth below a folder, by path; "" is the root. */
  filesUnder(folder: string, category?: Category): Promise<StoredFile[]>;
  /** The files whose path is `tail` or ends with "/" and `tail`, in any letter case, by path. */
  filesEndingWith(tail: string): Promise<StoredFile[]>;
  /** The pages of one spec, or of all, in the order of their lines. */
  apiPages(spec?: string): Promise<StoredFile[]>;
  /** The pages that go by a key of `pageKey`, by path. */
  pagesKnownAs(key: string): Promise<StoredFile[]>;
  /** The sections of those of the files that are Markdown or reStructuredText, in source order. */
  sections(paths: string[]): Promise<Map<string, Section[]>>;
  texts(paths: string[]): Promise<Map<string, string>>;
  /** In source order within each file. */
  symbolsIn(paths: string[]): Promise<StoredSymbol[]>;
  /** By their last name, in any letter case. */
  symbolsNamed(names: string[]): Promise<StoredSymbol[]>;
  symbols(handles: Handle[]): Promise<StoredSymbol[]>;
  /** Stored edges only: `contains` and `defines` follow from paths and parents. By default, of every relation. */
  links(nodes: Handle[], direction: "in" | "out", relations?: readonly Relation[]): Promise<Link[]>;
  ambiguousLinks(): Promise<AmbiguousLink[]>;
  unresolvedCalls(name: string): Promise<UnresolvedCalls[]>;
  /** By path. */
  skipped(): Promise<SkippedFile[]>;
  totals(): Promise<PlaneTotals>;
}

import { type Provenance, RELATIONS, type Relation } from "../../model/graph.js";
import type { Handle } from "../plane.js";

/**
 * A file's handle is its id times this, and its symbols take the numbers above. So one range holds all of a file's
 * symbols and outgoing edges, and neither table needs an index by file.
 */
export const SLOTS = 2 ** 16;
export const fileIdOf = (handle: Handle): number => Math.floor(handle / SLOTS);

/** A server keeps its cache's memory for good, so the large one is only for linking a tree that memory cannot hold. */
export const CACHE = { small: "PRAGMA cache_size = -4000", large: "PRAGMA cache_size = -64000" };

export const SYMBOL_FLAG = { exported: 1, local: 2, test: 4 } as const;

export const PROVENANCES: Provenance[] = ["extracted", "inferred", "asserted"];

/** A declared relation is kept as text even if it has one of our names, so that it is never taken for ours. */
export function relationCode(rel: Relation, isDeclared: boolean): number | string {
  const code = isDeclared ? -1 : (RELATIONS as readonly string[]).indexOf(rel);
  return code < 0 ? `:${rel}` : code;
}

export const relationOf = (code: number | string): Relation =>
  typeof code === "string" ? code.slice(1) : (RELATIONS[code] as Relation);

/** An edge belongs to the file whose linking made it. For this one that is the operation, so it is stored backwards. */
export const HANDLES = relationCode("handles", false);

/** An API page is a row of `files` that names its `spec`. The range lets the index on paths find them. */
export const PAGES_OF_SPEC = "files f WHERE f.path > ?1 || '#' AND f.path < ?1 || '$' AND f.spec = ?1";

// `segments` and `blocks` hold the inverted indexes, which `inverted/segment.ts` describes.
export const TABLES = `
CREATE TABLE meta (key TEXT PRIMARY KEY, value);
CREATE TABLE files (
  id INTEGER PRIMARY KEY, path TEXT NOT NULL UNIQUE, category TEXT NOT NULL, language TEXT, role TEXT NOT NULL,
  summary TEXT NOT NULL, content_hash TEXT NOT NULL, modified_ms INTEGER NOT NULL, line_count INTEGER NOT NULL,
  token_count INTEGER NOT NULL, term_count INTEGER NOT NULL, analysed INTEGER NOT NULL, problem TEXT,
  spec TEXT, details TEXT
);
CREATE TABLE skipped (path TEXT PRIMARY KEY, reason TEXT NOT NULL) WITHOUT ROWID;
CREATE TABLE texts (file INTEGER PRIMARY KEY, text BLOB NOT NULL);
CREATE TABLE vectors (file INTEGER PRIMARY KEY, vector BLOB NOT NULL);
CREATE TABLE facts (file INTEGER PRIMARY KEY, declarations BLOB NOT NULL, refs BLOB NOT NULL);
CREATE TABLE sections (file INTEGER PRIMARY KEY, sections TEXT NOT NULL);
CREATE TABLE ties (file INTEGER PRIMARY KEY, ties TEXT NOT NULL);
CREATE TABLE symbols (
  id INTEGER PRIMARY KEY, position INTEGER NOT NULL, key TEXT NOT NULL, name TEXT NOT NULL COLLATE NOCASE,
  kind TEXT NOT NULL, signature TEXT NOT NULL, doc TEXT NOT NULL, start_line INTEGER NOT NULL,
  end_line INTEGER NOT NULL, flags INTEGER NOT NULL, parent INTEGER, depth INTEGER NOT NULL, token_count INTEGER NOT NULL
);
CREATE TABLE edges (
  source INTEGER, target INTEGER, rel INTEGER, provenance INTEGER NOT NULL, lines TEXT NOT NULL,
  PRIMARY KEY (source, target, rel)
) WITHOUT ROWID;
CREATE TABLE unresolved (file INTEGER, name TEXT, lines TEXT NOT NULL, PRIMARY KEY (file, name)) WITHOUT ROWID;
CREATE TABLE offers (key TEXT, file INTEGER, PRIMARY KEY (key, file)) WITHOUT ROWID;
CREATE TABLE segments (id INTEGER PRIMARY KEY, name TEXT NOT NULL, posting_count INTEGER NOT NULL, files BLOB NOT NULL);
CREATE TABLE blocks (segment INTEGER NOT NULL, first BLOB NOT NULL, entries BLOB NOT NULL, UNIQUE (segment, first));
`;

export const NAME_INDEX = "CREATE INDEX IF NOT EXISTS symbols_by_name ON symbols (name)";
/** Made after a full load, when that is cheapest. */
export const INDEXES = `
${NAME_INDEX};
CREATE INDEX IF NOT EXISTS edges_by_target ON edges (target);
CREATE INDEX IF NOT EXISTS unresolved_by_name ON unresolved (name);
`;

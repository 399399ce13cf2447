// The schema, as the steps that lead to it. A released step is never edited: a change is a new one at the end.
// Files, symbols and names are keyed by `keyOf`; a symbol key of 0 stands for the file itself.

const FIRST_TABLES = `
CREATE TABLE wikiplane.planes (
  id integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY, name text COLLATE "C" NOT NULL UNIQUE,
  format integer NOT NULL, version text NOT NULL, commit text NOT NULL, committed_ms bigint NOT NULL,
  repository text NOT NULL, published_ms bigint NOT NULL, published_by text NOT NULL,
  files integer NOT NULL, pages integer NOT NULL, term_count bigint NOT NULL,
  settings text NOT NULL, totals text NOT NULL, skipped text NOT NULL
);

CREATE TABLE wikiplane.files (
  plane integer, file bigint, path text COLLATE "C" NOT NULL, category text NOT NULL, spec bigint,
  digest text NOT NULL, links_digest text NOT NULL, modified_ms bigint NOT NULL, record text NOT NULL, PRIMARY KEY (plane, file)
);
CREATE INDEX files_by_path ON wikiplane.files (plane, left(path, 400)) WHERE spec IS NULL;
CREATE INDEX files_by_spec ON wikiplane.files (plane, spec) WHERE spec IS NOT NULL;

CREATE TABLE wikiplane.contents (
  plane integer, file bigint, text bytea NOT NULL, vector bytea NOT NULL, sections text, PRIMARY KEY (plane, file)
);
ALTER TABLE wikiplane.contents ALTER text SET STORAGE EXTERNAL, ALTER vector SET STORAGE EXTERNAL;

CREATE TABLE wikiplane.postings (
  plane integer, file bigint, part integer, path text COLLATE "C" NOT NULL, category text NOT NULL,
  language text NOT NULL, lexemes tsvector NOT NULL, PRIMARY KEY (plane, file, part)
);
ALTER TABLE wikiplane.postings ALTER lexemes SET STORAGE EXTERNAL;
CREATE INDEX postings_by_lexeme ON wikiplane.postings USING gin (lexemes) WITH (gin_pending_list_limit = 1024);

CREATE TABLE wikiplane.frequencies (
  plane integer, lexeme text COLLATE "C", files integer NOT NULL, PRIMARY KEY (plane, lexeme) INCLUDE (files)
);

CREATE TABLE wikiplane.symbols (
  plane integer, file bigint, symbol bigint, position integer NOT NULL, name bigint NOT NULL, packed text NOT NULL,
  PRIMARY KEY (plane, file, symbol)
);
CREATE INDEX symbols_by_name ON wikiplane.symbols (plane, name);

CREATE TABLE wikiplane.edges (
  plane integer, file bigint, symbol bigint, position integer, target_file bigint NOT NULL,
  target_symbol bigint NOT NULL, is_reversed boolean NOT NULL, rel text NOT NULL, provenance text NOT NULL,
  lines text NOT NULL, PRIMARY KEY (plane, file, symbol, position)
);
CREATE INDEX edges_by_target ON wikiplane.edges (plane, target_file, target_symbol) INCLUDE (file);

CREATE TABLE wikiplane.unresolved (
  plane integer, file bigint, position integer, name bigint NOT NULL, packed text NOT NULL,
  PRIMARY KEY (plane, file, position)
);
CREATE INDEX unresolved_by_name ON wikiplane.unresolved (plane, name);

CREATE TABLE wikiplane.offers (plane integer, file bigint, name bigint, PRIMARY KEY (plane, file, name));
CREATE INDEX offers_by_name ON wikiplane.offers (plane, name);
`;

export const MIGRATIONS: readonly string[] = [FIRST_TABLES];

/** The tables with rows for each file, by what fills them. */
export const CONTENT_TABLES = ["files", "contents", "postings", "symbols", "offers"] as const;
export const LINK_TABLES = ["edges", "unresolved"] as const;
export const PLANE_TABLES = [...CONTENT_TABLES, ...LINK_TABLES, "frequencies"] as const;

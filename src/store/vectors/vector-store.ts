// Vectors cost time or money, so they have a file of their own, which outlives every rebuild of the index.
import { Connection, type Driver } from "../sqlite/driver.js";

// `vectors` is what has been paid for. `files` repeats each file's vectors in one row, which a search reads much faster.
const TABLES = `
PRAGMA journal_mode = WAL;
PRAGMA synchronous = NORMAL;
CREATE TABLE IF NOT EXISTS meta (key TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS models (label TEXT PRIMARY KEY, dimensions INTEGER NOT NULL);
CREATE TABLE IF NOT EXISTS vectors (model TEXT, hash TEXT, vector BLOB NOT NULL, PRIMARY KEY (model, hash));
CREATE TABLE IF NOT EXISTS files (
  model TEXT, path TEXT, version TEXT NOT NULL, chunks TEXT NOT NULL, vectors BLOB NOT NULL, PRIMARY KEY (model, path)
);`;

export type StoredChunk = [hash: string, startLine: number, endLine: number];

export interface EmbeddedFile {
  path: string;
  /** Changes whenever the file's chunks may have. */
  version: string;
  chunks: StoredChunk[];
  /** One for each chunk, packed end to end. */
  vectors: Uint8Array;
}

/** The vectors of one model, in a file that may hold those of others. */
export class VectorStore {
  private readonly db: Connection;
  private readonly model: string;

  constructor(driver: Driver, file: string, model: string) {
    this.db = new Connection(driver, file);
    this.model = model;
    this.db.exec("PRAGMA busy_timeout = 5000");
  }

  /** Makes the tables. Readers never do, and find a file without them damaged. */
  prepare(): void {
    this.db.exec(TABLES);
  }

  /** Differs after every write. */
  generation(): string | undefined {
    return this.meta("generation");
  }

  /** The kinds of file that are embedded; none listed means all. */
  categories(): string[] {
    return this.meta("categories")?.split(",").filter(Boolean) ?? [];
  }

  models(): string[] {
    return this.db.tuples<[string]>("label", "models").flat();
  }

  /** Undefined until the model has given a vector. */
  dimensions(): number | undefined {
    return this.db.value("SELECT dimensions FROM models WHERE label = ?", this.model);
  }

  vector(hash: string): Uint8Array | undefined {
    return this.db.value("SELECT vector FROM vectors WHERE model = ? AND hash = ?", this.model, hash);
  }

  /** By path, without the cost of reading vectors. */
  versions(): Map<string, { version: string; chunkCount: number }> {
    const columns = "path, version, json_array_length(chunks)";
    const rows = this.db.tuples<[string, string, number]>(columns, "files WHERE model = ?", this.model);
    return new Map(rows.map(([path, version, chunkCount]) => [path, { version, chunkCount }]));
  }

  files(): EmbeddedFile[] {
    return this.db
      .all<Omit<EmbeddedFile, "chunks"> & { chunks: string }>(
        "SELECT path, version, chunks, vectors FROM files WHERE model = ?",
        this.model,
      )
      .map((row) => ({ ...row, chunks: JSON.parse(row.chunks) }));
  }

  saveCategories(categories: string[]): void {
    this.write(() => this.db.run("REPLACE INTO meta VALUES ('categories', ?)", categories.join(",")));
  }

  saveVectors(dimensions: number, vectors: [hash: string, packed: Uint8Array][]): void {
    this.write(() => {
      this.db.run("REPLACE INTO models VALUES (?, ?)", this.model, dimensions);
      for (const [hash, packed] of vectors)
        this.db.run("REPLACE INTO vectors VALUES (?, ?, ?)", this.model, hash, packed);
    });
  }

  saveFiles(files: EmbeddedFile[]): void {
    this.write(() => {
      // One driver binds an empty blob as NULL.
      const sql = "REPLACE INTO files VALUES (?, ?, ?, ?, coalesce(?, x''))";
      for (const { path, version, chunks, vectors } of files)
        this.db.run(sql, this.model, path, version, JSON.stringify(chunks), vectors);
    });
  }

  /** Their vectors stay, for when the text comes back, as it does on a change of branch. */
  dropFiles(paths: string[]): void {
    this.write(() => {
      for (const path of paths) this.db.run("DELETE FROM files WHERE model = ? AND path = ?", this.model, path);
    });
  }

  dropModel(): void {
    this.write(() => this.deleteModels("="));
  }

  /** Deletes other models' vectors and those of text that is gone, and returns how many there were. */
  prune(): number {
    const count = (): number => this.db.value("SELECT count(*) FROM vectors") ?? 0;
    const before = count();
    this.write(() => {
      this.deleteModels("<>");
      this.db.run("DELETE FROM vectors WHERE hash NOT IN (SELECT value ->> 0 FROM files, json_each(chunks))");
    });
    const pruned = before - count();
    this.db.exec("VACUUM");
    return pruned;
  }

  /** Leaves the file whole without its log, so that it can be copied alone. One driver does not do so on closing. */
  flush(): void {
    this.db.exec("PRAGMA wal_checkpoint(TRUNCATE)");
  }

  close(): void {
    this.db.close();
  }

  private deleteModels(comparison: "=" | "<>"): void {
    this.db.run(`DELETE FROM models WHERE label ${comparison} ?`, this.model);
    for (const table of ["vectors", "files"])
      this.db.run(`DELETE FROM ${table} WHERE model ${comparison} ?`, this.model);
  }

  private meta(key: string): string | undefined {
    return this.db.value("SELECT value FROM meta WHERE key = ?", key);
  }

  private write(change: () => void): void {
    this.db.exec("BEGIN IMMEDIATE");
    try {
      change();
      this.db.run("REPLACE INTO meta VALUES ('generation', ?)", Math.random().toString(36).slice(2));
      this.db.exec("COMMIT");
    } finally {
      this.db.rollBack();
    }
  }
}

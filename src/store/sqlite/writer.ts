import { cached } from "../../model/collections.js";
import type { CodeSymbol, Edge, NodeRef } from "../../model/graph.js";
import type { FileRecord, SkipReason } from "../../model/pages.js";
import { hashText } from "../../text/hash.js";
import { HashFilter } from "../../text/hash-filter.js";
import { type NamedSymbol, type PackedFile, unpack } from "../packed.js";
import { Batch } from "./batch.js";
import type { Connection } from "./driver.js";
import { InvertedReader } from "./inverted/reader.js";
import { keyOfNumber, WEIGHT_BITS } from "./inverted/segment.js";
import { InvertedWriter } from "./inverted/writer.js";
import { symbolsOfFile, symbolsOfName } from "./named-symbols.js";
import { fileValues } from "./rows.js";
import {
  CACHE,
  INDEXES,
  NAME_INDEX,
  PAGES_OF_SPEC,
  PROVENANCES,
  relationCode,
  SLOTS,
  SYMBOL_FLAG,
  TABLES,
} from "./schema.js";

const FILE_TABLES = ["texts", "vectors", "facts", "sections", "ties"];
/** Most edges have one line, for which `join` is slow. */
const joined = (lines: number[]): string => (lines.length === 1 ? `${lines[0]}` : lines.join());

/** One write transaction. Readers see none of it until `commit`, and a crash undoes all of it. */
export class IndexWriter {
  /** The index was emptied first, so there is nothing old to look up or delete. */
  readonly isFresh: boolean;
  protected readonly db: Connection;
  private readonly fileIds: Map<string, number>;
  private readonly realPaths: Set<string>;
  /** Of a fresh index, every symbol's name: most words of a document are none, and then need no query. */
  private readonly names = new HashFilter();
  private readonly symbolIds = new Map<number, Map<string, number>>();
  private readonly batches: Record<"symbols" | "edges" | "unresolved" | "offers", Batch>;
  private readonly postings: InvertedWriter;
  private readonly topics: InvertedWriter;
  private lastFileId: number;
  private hasNameIndex = false;

  constructor(db: Connection, isFresh: boolean) {
    this.db = db;
    this.isFresh = isFresh;
    db.exec("BEGIN IMMEDIATE");
    if (isFresh) this.empty();
    const rows = db.tuples<[string, number, number]>("path, id, spec IS NULL", "files");
    this.fileIds = new Map(rows.map(([path, id]) => [path, id]));
    this.realPaths = new Set(rows.filter((row) => row[2]).map(([path]) => path));
    this.lastFileId = db.value<number>("SELECT max(id) FROM files") ?? 0;
    this.postings = new InvertedWriter(db, "postings");
    this.topics = new InvertedWriter(db, "topics");
    this.batches = {
      symbols: new Batch(db, "symbols", 13),
      edges: new Batch(db, "edges", 5),
      unresolved: new Batch(db, "unresolved", 3),
      offers: new Batch(db, "offers", 2),
    };
  }

  /** The indexed paths, as of the latest write. */
  get paths(): Pick<ReadonlySet<string>, "has" | "keys" | "size"> {
    return this.realPaths;
  }

  /** Whether there is a file or an API page at a path. */
  has(path: string): boolean {
    return this.fileIds.has(path);
  }

  /** Whether a file is to be treated as if it were not there. */
  withholds(_record: FileRecord): boolean {
    return false;
  }

  pagesOf(spec: string): string[] {
    return this.isFresh ? [] : this.db.tuples<[string]>("path", PAGES_OF_SPEC, spec).flat();
  }

  ties(path: string): string | undefined {
    return this.readColumn<string>("SELECT ties FROM ties WHERE file = ?", path);
  }

  hasSymbol(node: NodeRef): boolean {
    return this.handleOf(node) !== undefined;
  }

  /** The symbols of exactly that name, or of that file, that a document could mean. */
  namedSymbols(by: { name: string } | { path: string }): NamedSymbol[] {
    if ("name" in by && this.isFresh && !this.names.mayHold(hashText(by.name))) return [];
    this.batches.symbols.flush();
    if (this.isFresh && !this.hasNameIndex) this.db.exec(NAME_INDEX);
    this.hasNameIndex = true;
    return "name" in by ? symbolsOfName(this.db, by.name) : symbolsOfFile(this.db, this.handleOf(by) ?? 0);
  }

  contentHash(path: string): string | undefined {
    return this.readColumn<string>("SELECT content_hash FROM files WHERE id = ?", path);
  }

  text(path: string): string | undefined {
    const packed = this.readColumn<Uint8Array>("SELECT text FROM texts WHERE file = ?", path);
    return packed && unpack(packed);
  }

  language(path: string): string | undefined {
    return this.readColumn<string | null>("SELECT language FROM files WHERE id = ?", path) ?? undefined;
  }

  facts(path: string, part: "declarations" | "refs"): Uint8Array | undefined {
    return this.readColumn<Uint8Array>(`SELECT ${part} FROM facts WHERE file = ?`, path);
  }

  offering(key: string, limit = -1): string[] {
    this.batches.offers.flush();
    const offers = "(SELECT file FROM offers WHERE key = ? LIMIT CAST(? AS INTEGER))";
    return this.db.tuples<[string]>("f.path", `${offers} o CROSS JOIN files f ON f.id = o.file`, key, limit).flat();
  }

  /** The files whose links depend on any of the topics. */
  dependents(topics: Iterable<number>): string[] {
    this.topics.flush();
    const reader = new InvertedReader(this.db, "topics");
    const ids = new Set<number>();
    for (const topic of topics)
      for (const posting of reader.postings(keyOfNumber(topic))) ids.add(posting >>> WEIGHT_BITS);
    const from = "files WHERE id IN (SELECT value FROM json_each(?))";
    return this.db.tuples<[string]>("path", from, JSON.stringify([...ids])).flat();
  }

  putFile({ record, text, vector, postings, symbols, facts, sections, ties }: PackedFile): void {
    const { path } = record;
    const oldId = this.fileIds.get(path);
    const id = oldId ?? ++this.lastFileId;
    const oldSymbolIds = oldId === undefined ? new Map<string, number>() : this.symbolIdsOf(id);
    this.remove(path);
    this.fileIds.set(path, id);
    if (!record.api) this.realPaths.add(path);
    this.db.run("INSERT INTO files VALUES (?,?,?,?,?,?,?,?,?,?,?,?,?,?,?)", id, ...fileValues(record));
    this.db.run("INSERT INTO texts VALUES (?,?)", id, text);
    this.db.run("INSERT INTO vectors VALUES (?,?)", id, vector);
    if (facts) this.db.run("INSERT INTO facts VALUES (?,?,?)", id, facts.declarations, facts.references);
    if (sections) this.db.run("INSERT INTO sections VALUES (?,?)", id, sections);
    if (ties) this.db.run("INSERT INTO ties VALUES (?,?)", id, ties);
    this.postings.begin(id).addTerms(postings);
    this.putSymbols(id, symbols, oldSymbolIds);
  }

  /** Records a new time for a file whose content is the same. */
  touch(path: string, modifiedMs: number): void {
    this.db.run("UPDATE files SET modified_ms = ? WHERE path = ?", modifiedMs, path);
    for (const page of this.pagesOf(path)) this.touch(page, modifiedMs);
  }

  skip(path: string, reason: SkipReason): void {
    this.remove(path);
    this.db.run("INSERT INTO skipped VALUES (?,?)", path, reason);
  }

  /** Edges into the file stay until their own files are linked again. */
  remove(path: string): void {
    if (this.isFresh) return;
    this.db.run("DELETE FROM skipped WHERE path = ?", path);
    const id = this.fileIds.get(path);
    if (id === undefined) return;
    this.removeLinks(id);
    this.db.run("DELETE FROM files WHERE id = ?", id);
    for (const table of FILE_TABLES) this.db.run(`DELETE FROM ${table} WHERE file = ?`, id);
    this.postings.remove(id);
    this.db.run("DELETE FROM symbols WHERE id > ? AND id < ?", id * SLOTS, (id + 1) * SLOTS);
    this.fileIds.delete(path);
    this.realPaths.delete(path);
    this.symbolIds.delete(id);
  }

  addOffer(path: string, key: string): void {
    this.batches.offers.add(key, this.fileIds.get(path) ?? 0);
  }

  removeOffer(path: string, key: string): void {
    this.db.run("DELETE FROM offers WHERE key = ? AND file = ?", key, this.fileIds.get(path) ?? 0);
  }

  putLinks(path: string, edges: Edge[], unresolved: Map<string, number[]>, topics: Set<number>): void {
    const id = this.fileIds.get(path) as number;
    if (!this.isFresh) this.removeLinks(id);
    for (const { from, to, rel, provenance, lines } of edges) {
      const source = this.handleIn(from.path === path ? id : this.fileIds.get(from.path), from);
      const target = this.handleIn(to.path === path ? id : this.fileIds.get(to.path), to);
      const code = relationCode(rel, provenance === "asserted");
      if (source && target)
        this.batches.edges.add(source, target, code, PROVENANCES.indexOf(provenance), joined(lines));
    }
    for (const [name, lines] of unresolved) this.batches.unresolved.add(id, name, joined(lines.sort((a, b) => a - b)));
    this.topics.begin(id).addNumbers(topics);
  }

  /** Frees memory. They are looked up again as edges need them, for which the database gets a larger cache. */
  forgetSymbolIds(): void {
    this.db.exec(CACHE.large);
    this.symbolIds.clear();
  }

  /** Lets this connection's own reads see all that has been put so far. */
  flush(): void {
    for (const batch of Object.values(this.batches)) batch.flush();
    this.postings.flush();
    this.db.exec("INSERT OR REPLACE INTO meta SELECT 'corpus', json_array(count(*), total(term_count)) FROM files");
  }

  /** Part of `commit`, which can be done beforehand when little more is to be written. */
  completeIndexes(): void {
    this.flush();
    this.topics.flush();
    if (this.isFresh) this.db.exec(INDEXES);
  }

  /** The snapshot goes in with the data that it describes, so the two cannot drift apart. */
  commit(meta: Record<string, string | Uint8Array>): void {
    this.completeIndexes();
    for (const [key, value] of Object.entries(meta))
      this.db.run("INSERT OR REPLACE INTO meta VALUES (?,?)", key, value);
    this.db.exec("COMMIT");
    // Without waiting: a reader that is in the way only leaves the log for a later checkpoint.
    if (this.isFresh)
      this.db.exec("PRAGMA busy_timeout = 0; PRAGMA wal_checkpoint(TRUNCATE); PRAGMA busy_timeout = 5000");
    this.db.exec(CACHE.small);
  }

  private empty(): void {
    const tables =
      "SELECT name FROM pragma_table_list WHERE schema = 'main' AND type IN ('table', 'virtual') AND name NOT LIKE 'sqlite%'";
    for (const { name } of this.db.all<{ name: string }>(tables))
      this.db.exec(`DROP TABLE "${name.replaceAll('"', '""')}"`);
    this.db.exec(TABLES);
  }

  /** A symbol keeps its id across edits, so that edges from untouched files stay true. */
  private putSymbols(fileId: number, symbols: CodeSymbol[], oldIds: Map<string, number>): void {
    const ids = new Map<string, number>();
    const kept = new Set(oldIds.size > 0 ? symbols.map((symbol) => oldIds.get(symbol.key)) : []);
    let next = fileId * SLOTS;
    const freeId = (): number => {
      do next++;
      while (kept.has(next));
      return next;
    };
    symbols.forEach((symbol, position) => {
      const { key, name, kind, signature, doc, startLine, endLine, depth, tokenCount } = symbol;
      const id = oldIds.get(key) ?? freeId();
      const flags =
        (symbol.exported ? SYMBOL_FLAG.exported : 0) |
        (symbol.local ? SYMBOL_FLAG.local : 0) |
        (symbol.test ? SYMBOL_FLAG.test : 0);
      const parent = symbol.parent === undefined ? null : (ids.get(symbol.parent) ?? null);
      ids.set(key, id);
      if (this.isFresh) this.names.add(hashText(name));
      this.batches.symbols.add(
        id,
        position,
        key,
        name,
        kind,
        signature,
        doc,
        startLine,
        endLine,
        flags,
        parent,
        depth,
        tokenCount,
      );
    });
    if (!this.isFresh) this.symbolIds.set(fileId, ids);
  }

  private removeLinks(id: number): void {
    this.db.run("DELETE FROM edges WHERE source >= ? AND source < ?", id * SLOTS, (id + 1) * SLOTS);
    this.db.run("DELETE FROM unresolved WHERE file = ?", id);
    this.topics.remove(id);
  }

  protected handleOf(node: NodeRef): number | undefined {
    return this.handleIn(this.fileIds.get(node.path), node);
  }

  private handleIn(id: number | undefined, { key, position }: NodeRef): number | undefined {
    if (id === undefined || key === undefined) return id && id * SLOTS;
    // Until a file has been edited, its symbols are numbered in order.
    return this.isFresh && position !== undefined ? id * SLOTS + position + 1 : this.symbolIdsOf(id).get(key);
  }

  private symbolIdsOf(fileId: number): Map<string, number> {
    return cached(this.symbolIds, fileId, () => {
      this.batches.symbols.flush();
      const range = "symbols WHERE id > ? AND id < ?";
      return new Map(this.db.tuples<[string, number]>("key, id", range, fileId * SLOTS, (fileId + 1) * SLOTS));
    });
  }

  private readColumn<Value>(sql: string, path: string): Value | undefined {
    const id = this.fileIds.get(path);
    return id === undefined ? undefined : this.db.value<Value>(sql, id);
  }
}

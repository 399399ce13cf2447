// The index that is published. It is built apart from the project's own, from other files, so that nothing which stays
// at home can decide where a link leads. Each write also notes what would be sent, so a publish reads only what changed.
import type { Ties } from "../../extract/ties.js";
import type { Edge } from "../../model/graph.js";
import type { FileRecord } from "../../model/pages.js";
import { compareText } from "../../model/paths.js";
import { sha1 } from "../../text/hash.js";
import type { Outbox, OutgoingEdge, OutgoingFacts, OutgoingFile, OutgoingLinks } from "../outbox.js";
import { type PackedFile, pack, packSymbols, unpack } from "../packed.js";
import type { Connection } from "./driver.js";
import { corpusOf } from "./shortlist.js";
import { SqliteStore } from "./store.js";
import { IndexWriter } from "./writer.js";

const TABLES = `
CREATE TABLE IF NOT EXISTS outbox (path TEXT PRIMARY KEY, digest TEXT NOT NULL, links_digest TEXT NOT NULL) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS outgoing_facts (path TEXT PRIMARY KEY, facts BLOB NOT NULL);
CREATE TABLE IF NOT EXISTS outgoing_links (path TEXT PRIMARY KEY, links BLOB NOT NULL);
`;

export class OutboxStore extends SqliteStore {
  /** Runs `read` on one unchanging version of what is to be sent. */
  readOutbox<Result>(read: (outbox: Outbox) => Promise<Result>): Promise<Result> {
    return this.read(async (plane) => {
      const db = this.db();
      const entries = db
        .tuples<[string, string, string]>("path, digest, links_digest", "outbox")
        .map(([path, digest, linksDigest]) => ({ path, digest, linksDigest }))
        .sort((a, b) => compareText(a.path, b.path));
      const [pages, termCount] = corpusOf(db);
      const totals = await plane.totals();
      const files = Object.values(totals.apiPages).reduce((rest, count) => rest - count, pages);
      // Even the name of a file that holds secrets stays at home.
      const skipped = (await plane.skipped()).filter(({ reason }) => reason !== "secret");
      return read({
        entries,
        summary: { files, pages, termCount, totals, skipped },
        file: (path) => outgoingFile(db, path),
        links: (path) => outgoingLinks(db, path),
      });
    });
  }

  /** A new index may start as a copy of an ordinary one, which holds drafts and no outbox, and so is of no use here. */
  override snapshot(): Uint8Array | undefined {
    return this.db().value("SELECT 1 FROM sqlite_schema WHERE name = 'outbox'") ? super.snapshot() : undefined;
  }

  protected override async writerClass(): Promise<typeof IndexWriter> {
    return OutboxWriter;
  }
}

class OutboxWriter extends IndexWriter {
  constructor(db: Connection, isFresh: boolean) {
    super(db, isFresh);
    db.exec(TABLES);
  }

  override withholds(record: FileRecord): boolean {
    return record.draft === true;
  }

  override putFile(file: PackedFile): void {
    super.putFile(file);
    const { modifiedMs: _, ...record } = file.record;
    const facts: OutgoingFacts = {
      record,
      postings: new TextDecoder().decode(file.postings),
      symbols: packSymbols(file.symbols),
      sections: file.sections,
      offers: file.ties === undefined ? [] : (JSON.parse(file.ties) as Ties).offers,
    };
    const json = JSON.stringify(facts);
    // The text is unpacked, because two versions of Node may compress it differently.
    const digest = sha1(sha1(json) + sha1(unpack(file.text)) + sha1(file.vector));
    this.db.run("INSERT OR REPLACE INTO outbox VALUES (?,?,'')", record.path, digest);
    this.db.run("INSERT OR REPLACE INTO outgoing_facts VALUES (?,?)", record.path, pack(json));
  }

  override remove(path: string): void {
    super.remove(path);
    if (this.isFresh) return;
    for (const table of ["outbox", "outgoing_facts", "outgoing_links"])
      this.db.run(`DELETE FROM ${table} WHERE path = ?`, path);
  }

  override putLinks(path: string, edges: Edge[], unresolved: Map<string, number[]>, topics: Set<number>): void {
    super.putLinks(path, edges, unresolved, topics);
    const kept = edges
      .filter(({ from, to }) => this.handleOf(from) && this.handleOf(to))
      .map(({ from, to, rel, provenance, lines }): OutgoingEdge => {
        return [from.key ?? null, to.path, to.key ?? null, rel, provenance, lines];
      });
    const json = `{"edges":${inFixedOrder(kept)},"unresolved":${inFixedOrder([...unresolved])}}`;
    this.db.run("UPDATE outbox SET links_digest = ? WHERE path = ?", sha1(json), path);
    this.db.run("INSERT OR REPLACE INTO outgoing_links VALUES (?,?)", path, pack(json));
  }
}

function inFixedOrder(items: unknown[]): string {
  const texts = items.map((item) => JSON.stringify(item));
  return `[${texts.sort().join()}]`;
}

function outgoingFile(db: Connection, path: string): OutgoingFile {
  const sql = `SELECT o.facts, t.text, v.vector FROM outgoing_facts o CROSS JOIN files f ON f.path = o.path
    CROSS JOIN texts t ON t.file = f.id CROSS JOIN vectors v ON v.file = f.id WHERE o.path = ?`;
  const [row] = db.all<Record<"facts" | "text" | "vector", Uint8Array>>(sql, path);
  if (!row) throw new Error("the index's outbox is malformed");
  return { ...(JSON.parse(unpack(row.facts)) as OutgoingFacts), text: row.text, vector: row.vector };
}

function outgoingLinks(db: Connection, path: string): OutgoingLinks {
  const packed = db.value<Uint8Array>("SELECT links FROM outgoing_links WHERE path = ?", path);
  return packed ? JSON.parse(unpack(packed)) : { edges: [], unresolved: [] };
}

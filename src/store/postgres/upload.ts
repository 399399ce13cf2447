// Changes the rows of one plane, many files to a statement.
import { cached } from "../../model/collections.js";
import type { OutboxEntry, OutgoingFile, OutgoingLinks } from "../outbox.js";
import { packSymbols, unpackSymbols } from "../packed.js";
import { AMBIGUOUS_LINK } from "../plane.js";
import type { Parameter, Session } from "./client.js";
import { FILE_ITSELF, keyOf, lexemesOf, partsOf, planeLexeme, storable, symbolNameKey } from "./format.js";
import { CONTENT_TABLES, LINK_TABLES } from "./migrations.js";

type Value = Exclude<Parameter, unknown[]>;
type Table = (typeof CONTENT_TABLES)[number] | (typeof LINK_TABLES)[number];

const BATCH_BYTES = 2 << 20;
const LEXEMES_AT_ONCE = 50_000;

/** Each table's columns after `plane`, with the types that they are sent as. */
const COLUMNS: Record<Table, string> = {
  files: `file bigint, path text, category text, spec bigint, digest text, links_digest text, modified_ms bigint,
    record text`,
  contents: "file bigint, text bytea, vector bytea, sections text",
  postings: "file bigint, part int, path text, category text, language text, lexemes text",
  symbols: "file bigint, symbol bigint, position int, name bigint, packed text",
  offers: "file bigint, name bigint",
  edges: `file bigint, symbol bigint, position int, target_file bigint, target_symbol bigint, is_reversed boolean,
    rel text, provenance text, lines text`,
  unresolved: "file bigint, position int, name bigint, packed text",
};

const COUNT_LEXEMES = `
INSERT INTO wikiplane.frequencies AS q (plane, lexeme, files) SELECT $1::int, * FROM unnest($2::text[], $3::int[])
ON CONFLICT (plane, lexeme) DO UPDATE SET files = q.files + excluded.files`;
const DROP_UNUSED_LEXEMES =
  "DELETE FROM wikiplane.frequencies WHERE plane = $1 AND lexeme = ANY ($2::text[]) AND files = 0";
const MARK_LINKS = `UPDATE wikiplane.files SET links_digest = ($3::text[])[array_position($2, file)]
  WHERE plane = $1 AND file = ANY ($2::bigint[])`;
const MARKS_AT_ONCE = 1000;

export class Upload {
  /** Roughly, and before any encoding for the wire. */
  bytesSent = 0;
  private readonly session: Session;
  private readonly plane: number;
  private readonly waiting = new Map<Table, Value[][]>();
  private waitingBytes = 0;
  /** The server works on one batch while the next is made. */
  private underWay: Promise<unknown> = Promise.resolve();
  /** By how much each lexeme's count of files changes. An edit leaves most as they are. */
  private readonly counts = new Map<string, number>();
  private readonly keys = new Map<string, string>();

  constructor(session: Session, plane: number) {
    this.session = session;
    this.plane = plane;
  }

  /** Deletes files, by key, but for their links. */
  async dropContents(files: string[]): Promise<void> {
    if (files.length === 0) return;
    const lost = await this.session.rows<[string, number]>(
      `SELECT lexeme, count(*)::int FROM wikiplane.postings, unnest(tsvector_to_array(lexemes)) lexeme
        WHERE plane = $1 AND file = ANY ($2::bigint[]) AND lexeme != $3 GROUP BY lexeme`,
      ...[this.plane, files, planeLexeme(this.plane)],
    );
    for (const [lexeme, count] of lost) this.count(lexeme, -count);
    await this.drop(CONTENT_TABLES, files);
  }

  async dropLinks(files: string[]): Promise<void> {
    if (files.length > 0) await this.drop(LINK_TABLES, files);
  }

  async putContents(entry: OutboxEntry, outgoing: OutgoingFile, modifiedMs: number): Promise<void> {
    const { record, text, vector, sections } = outgoing;
    const [file, path] = [this.keyOf(entry.path), storable(entry.path)];
    const spec = record.api ? this.keyOf(record.api.spec) : null;
    const digests = [entry.digest, entry.linksDigest];
    this.add("files", file, path, record.category, spec, ...digests, modifiedMs, JSON.stringify(record));
    this.add("contents", file, text, vector, sections ?? null);
    const lexemes = lexemesOf(outgoing.postings);
    for (const lexeme of lexemes) this.count(lexeme, 1);
    for (const [part, joined] of partsOf(lexemes, this.plane).entries())
      this.add("postings", file, part, path, record.category, record.language ?? "", joined);
    for (const [position, symbol] of unpackSymbols(entry.path, outgoing.symbols).entries())
      this.add("symbols", file, this.keyOf(symbol.key), position, symbolNameKey(symbol.name), packSymbols([symbol]));
    for (const name of new Set(outgoing.offers.map(keyOf))) this.add("offers", file, name);
    if (this.waitingBytes > BATCH_BYTES) await this.send();
  }

  async putLinks(path: string, { edges, unresolved }: OutgoingLinks): Promise<void> {
    const file = this.keyOf(path);
    const symbolOf = (key: string | null): string => (key === null ? FILE_ITSELF : this.keyOf(key));
    for (const [position, [source, targetPath, target, rel, provenance, lines]] of edges.entries()) {
      const ends = [file, symbolOf(source), position, this.keyOf(targetPath), symbolOf(target)];
      const isReversed = rel === "handles" && provenance !== "asserted";
      this.add("edges", ...ends, isReversed, storable(rel), provenance, JSON.stringify(lines));
    }
    for (const [position, call] of unresolved.entries()) {
      const name = call[0].startsWith(AMBIGUOUS_LINK) ? AMBIGUOUS_LINK : call[0];
      this.add("unresolved", file, position, this.keyOf(name), JSON.stringify(call));
    }
    if (this.waitingBytes > BATCH_BYTES) await this.send();
  }

  /** Records the new digests of files whose links alone were replaced. */
  async markLinks(entries: OutboxEntry[]): Promise<void> {
    for (let at = 0; at < entries.length; at += MARKS_AT_ONCE) {
      const batch = entries.slice(at, at + MARKS_AT_ONCE);
      const [files, digests] = [batch.map(({ path }) => this.keyOf(path)), batch.map((entry) => entry.linksDigest)];
      await this.session.rows(MARK_LINKS, this.plane, files, digests);
    }
  }

  async finish(): Promise<void> {
    await this.send();
    await this.underWay;
    const changed = [...this.counts.keys()].filter((lexeme) => this.counts.get(lexeme) !== 0).sort();
    for (let at = 0; at < changed.length; at += LEXEMES_AT_ONCE) {
      const lexemes = changed.slice(at, at + LEXEMES_AT_ONCE);
      const counts = lexemes.map((lexeme) => this.counts.get(lexeme) ?? 0);
      await this.session.rows(COUNT_LEXEMES, this.plane, lexemes, counts);
      const fewer = lexemes.filter((_, index) => (counts[index] ?? 0) < 0);
      if (fewer.length > 0) await this.session.rows(DROP_UNUSED_LEXEMES, this.plane, fewer);
    }
  }

  private async drop(tables: readonly Table[], files: string[]): Promise<void> {
    const statementOf = (table: Table): string =>
      `DELETE FROM wikiplane.${table} WHERE plane = $1 AND file = ANY ($2::bigint[])`;
    await Promise.all(tables.map((table) => this.session.rows(statementOf(table), this.plane, files)));
  }

  private add(table: Table, ...row: Value[]): void {
    const columns = cached(this.waiting, table, () => row.map(() => []));
    row.forEach((value, at) => {
      columns[at]?.push(value);
      this.waitingBytes += typeof value === "string" || value instanceof Uint8Array ? value.length : 4;
    });
  }

  private async send(): Promise<void> {
    await this.underWay;
    this.underWay = Promise.all(
      Array.from(this.waiting, ([table, columns]) => this.session.rows(insertInto(table), this.plane, ...columns)),
    );
    // Its failure is reported when it is awaited; until then it must not count as unhandled.
    this.underWay.catch(() => {});
    this.bytesSent += this.waitingBytes;
    this.waiting.clear();
    this.waitingBytes = 0;
    await new Promise(setImmediate);
  }

  private count(lexeme: string, change: number): void {
    this.counts.set(lexeme, (this.counts.get(lexeme) ?? 0) + change);
  }

  private keyOf(text: string): string {
    return cached(this.keys, text, () => keyOf(text));
  }
}

function insertInto(table: Table): string {
  const columns = COLUMNS[table].split(/,\s+/).map((column) => column.split(" "));
  const names = columns.map(([name]) => name);
  const values = names.map((name) => (name === "lexemes" ? "array_to_tsvector(string_to_array(lexemes, ' '))" : name));
  const lists = columns.map(([, type], at) => `$${at + 2}::${type}[]`);
  return `INSERT INTO wikiplane.${table} (plane, ${names}) SELECT $1::int, ${values} FROM unnest(${lists}) r (${names})`;
}

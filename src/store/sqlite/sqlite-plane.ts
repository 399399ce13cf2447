import { RELATIONS, type Relation } from "../../model/graph.js";
import type { SkippedFile, SkipReason } from "../../model/pages.js";
import { compareText } from "../../model/paths.js";
import { unpack } from "../packed.js";
import type {
  FileFilter,
  Handle,
  Link,
  Plane,
  PlaneTotals,
  Shortlist,
  StoredFile,
  StoredSymbol,
  UnresolvedCalls,
} from "../plane.js";
import type { Connection, SqlValue } from "./driver.js";
import { FILE_COLUMNS, type FileRow, SYMBOL_COLUMNS, type SymbolRow, toFile, toLines, toSymbol } from "./rows.js";
import { SLOTS, SYMBOL_FLAG } from "./schema.js";
import { postingsOf, shortlist } from "./shortlist.js";

// CROSS JOIN fixes the order of the loops, which the planner would otherwise guess without statistics.
const FILES_BY_PATH = "json_each(?) j CROSS JOIN files f ON f.path = j.value";
const WITH_FILE = `CROSS JOIN files f ON f.id = s.id / ${SLOTS}`;
const asList = (items: readonly (string | number)[]): string => JSON.stringify([...new Set(items)]);

export class SqlitePlane implements Plane {
  private readonly db: Connection;

  constructor(db: Connection) {
    this.db = db;
  }

  async shortlist(terms: Map<string, number>, filter: FileFilter, limit: number): Promise<Shortlist> {
    return shortlist(this.db, terms, filter, limit);
  }

  async filesWithTerms(terms: string[], only?: "unanalysed"): Promise<StoredFile[]> {
    const [first, ...rest] = terms.map((term) => new Set(postingsOf(this.db, term).map((posting) => posting >>> 4)));
    const ids = [...(first ?? [])].filter((id) => rest.every((others) => others.has(id)));
    const condition = only ? "WHERE f.category = 'module' AND (NOT f.analysed OR f.problem IS NOT NULL)" : "";
    return this.readFiles(`json_each(?) j CROSS JOIN files f ON f.id = j.value ${condition}`, asList(ids));
  }

  async files(paths: string[]): Promise<StoredFile[]> {
    return this.readFiles(FILES_BY_PATH, asList(paths));
  }

  async filesUnder(folder: string): Promise<StoredFile[]> {
    // "0" is the character after "/".
    return folder === ""
      ? this.readFiles("files f")
      : this.readFiles("files f WHERE path > ? AND path < ?", `${folder}/`, `${folder}0`);
  }

  async filesEndingWith(tail: string): Promise<StoredFile[]> {
    const ending = `/${tail}`;
    return this.readFiles("files f WHERE substr('/' || path, -length(?)) = ? COLLATE NOCASE", ending, ending);
  }

  async texts(paths: string[]): Promise<Map<string, string>> {
    const sql = `SELECT f.path, t.text FROM ${FILES_BY_PATH} CROSS JOIN texts t ON t.file = f.id`;
    return new Map(
      this.db.all<{ path: string; text: Uint8Array }>(sql, asList(paths)).map((row) => [row.path, unpack(row.text)]),
    );
  }

  async symbolsIn(paths: string[]): Promise<StoredSymbol[]> {
    const range = `s.id > f.id * ${SLOTS} AND s.id < (f.id + 1) * ${SLOTS}`;
    return this.readSymbols(`${FILES_BY_PATH} CROSS JOIN symbols s ON ${range}`, asList(paths));
  }

  async symbolsNamed(names: string[]): Promise<StoredSymbol[]> {
    return this.readSymbols(`symbols s ${WITH_FILE} WHERE s.name IN (SELECT value FROM json_each(?))`, asList(names));
  }

  async symbols(handles: Handle[]): Promise<StoredSymbol[]> {
    return this.readSymbols(`json_each(?) j CROSS JOIN symbols s ON s.id = j.value ${WITH_FILE}`, asList(handles));
  }

  async links(nodes: Handle[], direction: "in" | "out", relations: readonly Relation[]): Promise<Link[]> {
    const [near, far] = direction === "in" ? ["e.target", "e.source"] : ["e.source", "e.target"];
    type Row = [Handle, Handle, number, number, string, string, string | null, number, Handle | null];
    const rows = this.db.tuples<Row>(
      `${near}, ${far}, e.rel, e.inferred, e.lines, f.path, s.key, f.role = 'test' OR s.flags & ${SYMBOL_FLAG.test},
        iif(s.flags & ${SYMBOL_FLAG.local}, s.parent, NULL)`,
      `json_each(?) j CROSS JOIN edges e ON ${near} = j.value CROSS JOIN files f ON f.id = ${far} / ${SLOTS}
        LEFT JOIN symbols s ON s.id = ${far} WHERE ? >> e.rel & 1`,
      asList(nodes),
      relations.reduce((mask, rel) => mask | (1 << RELATIONS.indexOf(rel)), 0),
    );
    return rows.map((row) => ({
      near: row[0],
      far: row[1],
      rel: RELATIONS[row[2]] as Relation,
      provenance: row[3] ? "inferred" : "extracted",
      lines: toLines(row[4]),
      farPath: row[5],
      farKey: row[6] ?? undefined,
      farIsTest: row[7] === 1,
      farEnclosing: row[8] ?? undefined,
    }));
  }

  async unresolvedCalls(name: string): Promise<UnresolvedCalls[]> {
    const from = "unresolved u CROSS JOIN files f ON f.id = u.file WHERE u.name = ?";
    const rows = this.db.tuples<[string, string | null, string]>("f.path, f.language, u.lines", from, name);
    return rows.map(([path, language, lines]) => ({ path, language: language ?? undefined, lines: toLines(lines) }));
  }

  async skipped(): Promise<SkippedFile[]> {
    return byPath(
      this.db.tuples<[string, SkipReason]>("path, reason", "skipped").map(([path, reason]) => ({ path, reason })),
    );
  }

  async totals(): Promise<PlaneTotals> {
    const sql = `SELECT count(*) AS symbols, total(token_count) AS symbolTokens,
      count(*) + count(parent) + (SELECT count(*) FROM edges) AS edges FROM symbols`;
    return { ...(this.db.all<PlaneTotals>(sql)[0] as PlaneTotals) };
  }

  private readFiles(from: string, ...values: SqlValue[]): StoredFile[] {
    return byPath(this.db.tuples<FileRow>(FILE_COLUMNS, from, ...values).map(toFile));
  }

  private readSymbols(from: string, list: string): StoredSymbol[] {
    const rows = this.db.tuples<SymbolRow>(SYMBOL_COLUMNS, from, list);
    return rows.sort((a, b) => compareText(a[2], b[2]) || a[0] - b[0]).map(toSymbol);
  }
}

function byPath<Item extends { path: string }>(items: Item[]): Item[] {
  return items.sort((a, b) => compareText(a.path, b.path));
}

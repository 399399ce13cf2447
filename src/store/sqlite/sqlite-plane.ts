import type { Provenance, Relation } from "../../model/graph.js";
import type { Category, Section, SkippedFile, SkipReason } from "../../model/pages.js";
import { compareText, sortByPath } from "../../model/paths.js";
import { unpack } from "../packed.js";
import type {
  AmbiguousLink,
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
import { AMBIGUOUS_LINK } from "../plane.js";
import { Candidates } from "./candidates.js";
import type { Connection, SqlValue } from "./driver.js";
import { FILE_COLUMNS, type FileRow, SYMBOL_COLUMNS, type SymbolRow, toFile, toLines, toSymbol } from "./rows.js";
import { HANDLES, PAGES_OF_SPEC, PROVENANCES, relationCode, relationOf, SLOTS, SYMBOL_FLAG } from "./schema.js";
import {
  type Among,
  dependentsOf,
  filesHoldingAll,
  type SearchAmong,
  shortlist,
  termsAmong,
  termsStartingWith,
} from "./shortlist.js";

// CROSS JOIN fixes the order of the loops, which the planner would otherwise guess without statistics.
const FILES_BY_PATH = "json_each(?) j CROSS JOIN files f ON f.path = j.value";
const WITH_FILE = `CROSS JOIN files f ON f.id = s.id / ${SLOTS}`;
const asList = (items: readonly (string | number)[]): string => JSON.stringify([...new Set(items)]);

export class SqlitePlane implements Plane, SearchAmong {
  private readonly db: Connection;
  private readonly candidates: Candidates;

  /** The planes of one version may share `candidates`. */
  constructor(db: Connection, candidates = new Candidates()) {
    this.db = db;
    this.candidates = candidates;
  }

  async shortlist(
    terms: Map<string, number>,
    filter: FileFilter,
    limit: number,
    paths: string[] = [],
  ): Promise<Shortlist> {
    return shortlist(this.db, this.candidates, terms, filter, limit, paths);
  }

  async shortlistAmong(
    among: Among,
    terms: Map<string, number>,
    filter: FileFilter,
    limit: number,
    paths: string[] = [],
  ): Promise<Shortlist> {
    return shortlist(this.db, this.candidates, terms, filter, limit, paths, among);
  }

  async termsAmong(among: Among, prefix: string): Promise<string[]> {
    return termsAmong(this.db, prefix, among);
  }

  async dependents(files: Handle[]): Promise<Map<Handle, Handle[]>> {
    return dependentsOf(this.db, files);
  }

  async termsStartingWith(prefix: string, without: readonly Handle[] = []): Promise<string[]> {
    return termsStartingWith(this.db, prefix, without);
  }

  async filesWithTerms(terms: string[], only?: "unanalysed"): Promise<StoredFile[]> {
    const ids = filesHoldingAll(this.db, terms);
    const condition = only
      ? "WHERE f.category = 'module' AND (NOT f.analysed OR f.problem IS NOT NULL)"
      : "WHERE f.spec IS NULL";
    return this.readFiles(`json_each(?) j CROSS JOIN files f ON f.id = j.value ${condition}`, asList(ids));
  }

  async files(paths: string[]): Promise<StoredFile[]> {
    return this.readFiles(FILES_BY_PATH, asList(paths));
  }

  async filesUnder(folder: string, category?: Category): Promise<StoredFile[]> {
    const from = "files f WHERE spec IS NULL AND coalesce(category = ?, 1)";
    // "0" is the character after "/".
    return folder === ""
      ? this.readFiles(from, category ?? null)
      : this.readFiles(`${from} AND path > ? AND path < ?`, category ?? null, `${folder}/`, `${folder}0`);
  }

  async filesEndingWith(tail: string): Promise<StoredFile[]> {
    const ending = `/${tail}`;
    return this.readFiles(
      "files f WHERE substr('/' || path, -length(?)) = ? COLLATE NOCASE AND spec IS NULL",
      ending,
      ending,
    );
  }

  async apiPages(spec?: string): Promise<StoredFile[]> {
    const pages =
      spec === undefined ? this.readFiles("files f WHERE spec NOT NULL") : this.readFiles(PAGES_OF_SPEC, spec);
    return pages.sort(({ api: a }, { api: b }) =>
      a && b ? compareText(a.spec, b.spec) || a.startLine - b.startLine : 0,
    );
  }

  async pagesKnownAs(key: string): Promise<StoredFile[]> {
    return this.readFiles("offers o CROSS JOIN files f ON f.id = o.file WHERE o.key = ?", key);
  }

  async sections(paths: string[]): Promise<Map<string, Section[]>> {
    const from = `${FILES_BY_PATH} CROSS JOIN sections s ON s.file = f.id`;
    return new Map(this.db.tuples<[string, Section[]]>("f.path, json(s.sections)", from, asList(paths)));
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

  async links(nodes: Handle[], direction: "in" | "out", relations?: readonly Relation[]): Promise<Link[]> {
    const codes = relations?.flatMap((rel) => [relationCode(rel, false), relationCode(rel, true)]);
    const wanted = `e.rel != ${HANDLES} AND (?2 IS NULL OR e.rel IN (SELECT value FROM json_each(?2)))`;
    const links = this.readLinks(direction === "in", wanted, asList(nodes), codes ? asList(codes) : null);
    if (codes && !codes.includes(HANDLES)) return links;
    return links.concat(this.readLinks(direction === "out", `e.rel = ${HANDLES}`, asList(nodes)));
  }

  async ambiguousLinks(): Promise<AmbiguousLink[]> {
    const from = "unresolved u CROSS JOIN files f ON f.id = u.file WHERE u.name > ?1 AND u.name < ?1 || char(0x10ffff)";
    return this.db
      .tuples<[string, string, string]>("f.path, u.name, u.lines", from, AMBIGUOUS_LINK)
      .map(([path, name, lines]) => ({ path, target: name.slice(AMBIGUOUS_LINK.length), lines: toLines(lines) }));
  }

  async unresolvedCalls(name: string): Promise<UnresolvedCalls[]> {
    const from = "unresolved u CROSS JOIN files f ON f.id = u.file WHERE u.name = ?";
    const rows = this.db.tuples<[string, string | null, string]>("f.path, f.language, u.lines", from, name);
    return rows.map(([path, language, lines]) => ({ path, language: language ?? undefined, lines: toLines(lines) }));
  }

  async skipped(): Promise<SkippedFile[]> {
    return sortByPath(
      this.db.tuples<[string, SkipReason]>("path, reason", "skipped").map(([path, reason]) => ({ path, reason })),
    );
  }

  async totals(): Promise<PlaneTotals> {
    const sql = `SELECT count(*) AS symbols, total(token_count) AS symbolTokens,
      count(*) + count(parent) + (SELECT count(*) FROM edges) AS edges FROM symbols`;
    const apiPages = this.db.tuples<[Category, number]>(
      "category, count",
      "(SELECT category, count(*) AS count FROM files WHERE spec NOT NULL GROUP BY category)",
    );
    return { ...(this.db.all<PlaneTotals>(sql)[0] as PlaneTotals), apiPages: Object.fromEntries(apiPages) };
  }

  private readLinks(byTarget: boolean, condition: string, ...values: SqlValue[]): Link[] {
    const [near, far] = byTarget ? ["e.target", "e.source"] : ["e.source", "e.target"];
    type Row = [
      Handle,
      Handle,
      number | string,
      number,
      string,
      string,
      Category,
      string | null,
      number,
      Handle | null,
    ];
    const rows = this.db.tuples<Row>(
      `${near}, ${far}, e.rel, e.provenance, e.lines, f.path, f.category, s.key,
        f.role = 'test' OR s.flags & ${SYMBOL_FLAG.test}, iif(s.flags & ${SYMBOL_FLAG.local}, s.parent, NULL)`,
      `json_each(?1) j CROSS JOIN edges e ON ${near} = j.value CROSS JOIN files f ON f.id = ${far} / ${SLOTS}
        LEFT JOIN symbols s ON s.id = ${far} WHERE ${condition}`,
      ...values,
    );
    return rows.map((row) => ({
      near: row[0],
      far: row[1],
      rel: relationOf(row[2]),
      provenance: PROVENANCES[row[3]] as Provenance,
      lines: toLines(row[4]),
      farPath: row[5],
      farCategory: row[6],
      farKey: row[7] ?? undefined,
      farIsTest: row[8] === 1,
      farEnclosing: row[9] ?? undefined,
    }));
  }

  private readFiles(from: string, ...values: SqlValue[]): StoredFile[] {
    return sortByPath(this.db.tuples<FileRow>(FILE_COLUMNS, from, ...values).map(toFile));
  }

  private readSymbols(from: string, list: string): StoredSymbol[] {
    const rows = this.db.tuples<SymbolRow>(SYMBOL_COLUMNS, from, list);
    return rows.sort((a, b) => compareText(a[2], b[2]) || a[0] - b[0]).map(toSymbol);
  }
}

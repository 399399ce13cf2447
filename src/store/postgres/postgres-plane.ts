import type { Relation } from "../../model/graph.js";
import { pageKey } from "../../model/page-names.js";
import type { Category, Section, SkippedFile } from "../../model/pages.js";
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
import type { Parameter, Session } from "./client.js";
import { keyOf, storable } from "./format.js";
import { dependentsOf, linksOf, symbolsAt, symbolsIn, symbolsNamed } from "./graph.js";
import { FILE_COLUMNS, type FileRow, type Scope } from "./scope.js";
import { filesHoldingAll, shortlist, termsAmong, termsStartingWith } from "./shortlist.js";

const PLANES = "unnest($1::int[]) n (plane)";
const LOCATED = "unnest($1::int[], $2::bigint[]) n (plane, file)";

// `OFFSET 0` keeps a lateral subquery as one probe of the index for each row before it.
const filesWhere = (from: string, condition: string): string =>
  `SELECT ${FILE_COLUMNS} FROM ${from}, LATERAL (SELECT * FROM wikiplane.files WHERE plane = n.plane AND ${condition} OFFSET 0) f`;
const namedIn = (table: string): string =>
  `${PLANES}, LATERAL (SELECT * FROM wikiplane.${table} WHERE plane = n.plane AND name = $2::bigint OFFSET 0) x`;

// The index has only the start of a path, since a whole one may not fit in it.
const UNDER = filesWhere(
  PLANES,
  `spec IS NULL AND left(path, 400) BETWEEN left($2, 400) AND left($2 || chr(1114111), 400)
    AND starts_with(path, $2) AND coalesce(category = $3::text, true)`,
);
const ENDING_WITH = filesWhere(
  "unnest($1::int[], $2::text[]) n (plane, folder)",
  `spec IS NULL AND lower(right('/' || n.folder || path, length($3))) = lower($3 COLLATE "C")`,
);
const UNRESOLVED = `SELECT ${FILE_COLUMNS}, x.packed FROM ${namedIn("unresolved")},
  LATERAL (SELECT * FROM wikiplane.files WHERE plane = x.plane AND file = x.file OFFSET 0) f`;

/** One or many published planes, as one. No call takes more statements for many than for one. */
export class PostgresPlane implements Plane {
  private readonly session: Session;
  private readonly scope: Scope;

  constructor(session: Session, scope: Scope) {
    this.session = session;
    this.scope = scope;
  }

  shortlist(terms: Map<string, number>, filter: FileFilter, limit: number, paths: string[] = []): Promise<Shortlist> {
    return shortlist(this.session, this.scope, { terms, filter, limit, paths });
  }

  shortlistAmong(
    among: readonly Handle[],
    terms: Map<string, number>,
    filter: FileFilter,
    limit: number,
    paths: string[] = [],
  ): Promise<Shortlist> {
    return shortlist(this.session, this.scope, { terms, filter, limit, paths, among });
  }

  termsAmong(among: readonly Handle[], prefix: string): Promise<string[]> {
    return termsAmong(this.session, this.scope, prefix, among);
  }

  dependents(files: Handle[]): Promise<Map<Handle, Handle[]>> {
    return dependentsOf(this.session, this.scope, files);
  }

  termsStartingWith(prefix: string, without: readonly Handle[] = []): Promise<string[]> {
    return termsStartingWith(this.session, this.scope, prefix, without);
  }

  async filesWithTerms(terms: string[], only?: "unanalysed"): Promise<StoredFile[]> {
    const files = sortByPath(await filesHoldingAll(this.session, this.scope, terms));
    return files.filter((file) => !only || (file.category === "module" && (!file.analysed || file.problem)));
  }

  async files(paths: string[]): Promise<StoredFile[]> {
    return paths.length > 0 ? this.readFiles(filesWhere(LOCATED, "file = n.file"), ...this.scope.locate(paths)) : [];
  }

  filesUnder(folder: string, category?: Category): Promise<StoredFile[]> {
    const { planes, rest } = this.scope.reachOf(folder && `${folder}/`);
    return this.readFiles(UNDER, planes, storable(rest), category ?? null);
  }

  filesEndingWith(tail: string): Promise<StoredFile[]> {
    const { scope } = this;
    const folders = scope.ids.map((id) => scope.pathIn(id, ""));
    return this.readFiles(ENDING_WITH, scope.ids, folders, storable(`/${tail}`));
  }

  async apiPages(spec?: string): Promise<StoredFile[]> {
    const pages = await (spec === undefined
      ? this.readFiles(filesWhere(PLANES, "spec IS NOT NULL"), this.scope.ids)
      : this.readFiles(filesWhere(LOCATED, "spec = n.file"), ...this.scope.locate([spec])));
    return pages.sort(({ api: a }, { api: b }) =>
      a && b ? compareText(a.spec, b.spec) || a.startLine - b.startLine : 0,
    );
  }

  pagesKnownAs(key: string): Promise<StoredFile[]> {
    // These keys hold a path, which names its plane.
    const start = [pageKey.apiPage(""), pageKey.reader("")].find((each) => key.startsWith(each));
    const { planes, rest } = this.scope.reachOf(start ? key.slice(start.length) : "");
    return this.readFiles(filesWhere(namedIn("offers"), "file = x.file"), planes, keyOf(start ? start + rest : key));
  }

  async sections(paths: string[]): Promise<Map<string, Section[]>> {
    const found = await this.readContents<string>("sections", paths);
    return new Map(found.map(([path, json]) => [path, JSON.parse(json)]));
  }

  async texts(paths: string[]): Promise<Map<string, string>> {
    const found = await this.readContents<Uint8Array>("text", paths);
    return new Map(found.map(([path, packed]) => [path, unpack(packed)]));
  }

  symbolsIn(paths: string[]): Promise<StoredSymbol[]> {
    return symbolsIn(this.session, this.scope, paths);
  }

  symbolsNamed(names: string[]): Promise<StoredSymbol[]> {
    return symbolsNamed(this.session, this.scope, names);
  }

  symbols(handles: Handle[]): Promise<StoredSymbol[]> {
    return symbolsAt(this.session, this.scope, handles);
  }

  links(nodes: Handle[], direction: "in" | "out", relations?: readonly Relation[]): Promise<Link[]> {
    return linksOf(this.session, this.scope, nodes, direction, relations);
  }

  async ambiguousLinks(): Promise<AmbiguousLink[]> {
    const found = await this.readUnresolved(AMBIGUOUS_LINK);
    return found.map(({ file, name, lines }) => ({
      path: file.path,
      target: name.slice(AMBIGUOUS_LINK.length),
      lines,
    }));
  }

  async unresolvedCalls(name: string): Promise<UnresolvedCalls[]> {
    const found = await this.readUnresolved(name);
    return found.map(({ file: { path, language }, lines }) => ({ path, language, lines }));
  }

  async skipped(): Promise<SkippedFile[]> {
    const lists = await this.readPlanes<SkippedFile[]>("skipped");
    return sortByPath(
      lists.flatMap(([plane, files]) => files.map((file) => ({ ...file, path: this.scope.pathIn(plane, file.path) }))),
    );
  }

  async totals(): Promise<PlaneTotals> {
    const sum: PlaneTotals = { symbols: 0, symbolTokens: 0, edges: 0, apiPages: {} };
    for (const [, totals] of await this.readPlanes<PlaneTotals>("totals")) {
      for (const key of ["symbols", "symbolTokens", "edges"] as const) sum[key] += totals[key];
      for (const [category, count] of Object.entries(totals.apiPages) as [Category, number][])
        sum.apiPages[category] = (sum.apiPages[category] ?? 0) + count;
    }
    return sum;
  }

  private async readFiles(statement: string, ...parameters: Parameter[]): Promise<StoredFile[]> {
    return sortByPath(
      (await this.session.rows<FileRow>(statement, ...parameters)).map((row) => this.scope.toFile(row)),
    );
  }

  private async readContents<Value>(column: "text" | "sections", paths: string[]): Promise<[string, Value][]> {
    if (paths.length === 0) return [];
    const rows = await this.session.rows<[...FileRow, Value]>(
      `SELECT f.*, c.${column} FROM (${filesWhere(LOCATED, "file = n.file")}) f, LATERAL (
        SELECT ${column} FROM wikiplane.contents WHERE plane = f.plane AND file = f.file AND ${column} NOTNULL OFFSET 0) c`,
      ...this.scope.locate(paths),
    );
    return rows.map((row) => [this.scope.toFile(row).path, row[4]]);
  }

  private async readUnresolved(key: string): Promise<{ file: StoredFile; name: string; lines: number[] }[]> {
    const rows = await this.session.rows<[...FileRow, string]>(UNRESOLVED, this.scope.ids, keyOf(key));
    return rows.map((row) => {
      const [name, lines] = JSON.parse(row[4]) as [string, number[]];
      return { file: this.scope.toFile(row), name, lines };
    });
  }

  private async readPlanes<Value>(column: "skipped" | "totals"): Promise<[number, Value][]> {
    const statement = `SELECT id, ${column} FROM wikiplane.planes WHERE id = ANY ($1::int[])`;
    const rows = await this.session.rows<[number, string]>(statement, this.scope.ids);
    return rows.map(([id, json]) => [id, JSON.parse(json)]);
  }
}

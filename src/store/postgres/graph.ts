// Symbols and edges.
import { addTo, cached, distinct } from "../../model/collections.js";
import type { Provenance, Relation } from "../../model/graph.js";
import { compareText } from "../../model/paths.js";
import { unpackSymbols } from "../packed.js";
import type { Handle, Link, StoredFile, StoredSymbol } from "../plane.js";
import type { Parameter, Session } from "./client.js";
import { keyOf, storable, symbolNameKey } from "./format.js";
import { FILE_COLUMNS, type FileRow, type Scope } from "./scope.js";

const NODES = "unnest($1::int[], $2::bigint[], $3::bigint[]) n (plane, file, symbol)";

/** A row for each file, which holds those of its symbols that meet the condition. */
const symbolsWhere = (wanted: string, condition: string): string => `
SELECT ${FILE_COLUMNS}, g.symbols, g.packed FROM (
  SELECT s.plane, s.file, array_agg(s.symbol ORDER BY s.position) AS symbols,
    string_agg(s.packed, chr(10) ORDER BY s.position) AS packed
  FROM ${wanted}, LATERAL (SELECT * FROM wikiplane.symbols WHERE plane = n.plane AND ${condition} OFFSET 0) s
  GROUP BY s.plane, s.file
) g, LATERAL (SELECT * FROM wikiplane.files WHERE plane = g.plane AND file = g.file OFFSET 0) f`;

const IN_FILES = symbolsWhere("unnest($1::int[], $2::bigint[]) n (plane, file)", "file = n.file");
const NAMED = symbolsWhere("unnest($1::int[]) n (plane), unnest($2::bigint[]) w (name)", "name = w.name");
const AT_NODES = symbolsWhere(NODES, "file = n.file AND symbol = n.symbol");

// An edge belongs to the file whose linking made it, so one that points at that file is stored reversed.
const LINKS = `
SELECT ${FILE_COLUMNS}, e.symbol, n.file, n.symbol, e.rel, e.provenance, e.lines,
  (SELECT packed FROM wikiplane.symbols WHERE plane = n.plane AND file = e.file AND symbol = e.symbol)
FROM ${NODES}, LATERAL (
  SELECT target_file AS file, target_symbol AS symbol, rel, provenance, lines FROM wikiplane.edges
  WHERE plane = n.plane AND file = n.file AND symbol = n.symbol AND is_reversed = $4::boolean
  UNION ALL
  SELECT file, symbol, rel, provenance, lines FROM wikiplane.edges
  WHERE plane = n.plane AND target_file = n.file AND target_symbol = n.symbol AND is_reversed != $4 OFFSET 0
) e, LATERAL (SELECT * FROM wikiplane.files WHERE plane = n.plane AND file = e.file OFFSET 0) f
WHERE coalesce(e.rel = ANY ($5::text[]), true)`;

const DEPENDENTS = `
SELECT n.plane, n.file, e.file, e.edges FROM unnest($1::int[], $2::bigint[]) n (plane, file), LATERAL (
  SELECT file, count(*)::int AS edges FROM wikiplane.edges
  WHERE plane = n.plane AND target_file = n.file AND file != n.file GROUP BY file) e`;

export function symbolsIn(session: Session, scope: Scope, paths: string[]): Promise<StoredSymbol[]> {
  return readSymbols(session, scope, IN_FILES, scope.locate(paths));
}

export function symbolsNamed(session: Session, scope: Scope, names: string[]): Promise<StoredSymbol[]> {
  return readSymbols(session, scope, NAMED, [scope.ids, distinct(names.map(symbolNameKey))]);
}

export function symbolsAt(session: Session, scope: Scope, handles: Handle[]): Promise<StoredSymbol[]> {
  return readSymbols(session, scope, AT_NODES, scope.nodesOf(handles));
}

async function readSymbols(
  session: Session,
  scope: Scope,
  statement: string,
  lists: Extract<Parameter, unknown[]>[],
): Promise<StoredSymbol[]> {
  if (lists.some((list) => list.length === 0)) return [];
  const rows = await session.rows<[...FileRow, symbols: string[], packed: string]>(statement, ...lists);
  return rows
    .map((row) => ({ row, file: scope.toFile(row) }))
    .sort((a, b) => compareText(a.file.path, b.file.path))
    .flatMap(({ row: [plane, key, , , symbols, packed], file }) =>
      packed.split("\n").map((one, at) => scope.toSymbol([plane, key, symbols[at] as string], one, file)),
    );
}

export async function linksOf(
  session: Session,
  scope: Scope,
  nodes: Handle[],
  direction: "in" | "out",
  relations?: readonly Relation[],
): Promise<Link[]> {
  if (nodes.length === 0) return [];
  type Row = [...FileRow, string, string, string, Relation, Provenance, string, string | null];
  const wanted = relations?.map(storable) ?? null;
  const rows = await session.rows<Row>(LINKS, ...scope.nodesOf(nodes), direction === "in", wanted);
  const files = new Map<Handle, StoredFile>();
  return rows.map((row) => {
    const [plane, farFile, , , farSymbol, nearFile, nearSymbol, rel, provenance, lines, packed] = row;
    const file = cached(files, scope.handleOf(plane, farFile), () => scope.toFile(row));
    const [symbol] = packed === null ? [] : unpackSymbols(file.path, packed);
    const enclosing = symbol?.local ? symbol.parent : undefined;
    return {
      near: scope.handleOf(plane, nearFile, nearSymbol),
      far: scope.handleOf(plane, farFile, farSymbol),
      rel,
      provenance,
      lines: JSON.parse(lines),
      farPath: file.path,
      farCategory: file.category,
      farKey: symbol?.key,
      farIsTest: file.role === "test" || symbol?.test === true,
      farEnclosing: enclosing === undefined ? undefined : scope.handleOf(plane, farFile, keyOf(enclosing)),
    };
  });
}

export async function dependentsOf(session: Session, scope: Scope, files: Handle[]): Promise<Map<Handle, Handle[]>> {
  const dependents = new Map(files.map((file): [Handle, Handle[]] => [file, []]));
  if (files.length === 0) return dependents;
  const [planes, keys] = scope.nodesOf(files);
  const rows = await session.rows<[number, string, string, number]>(DEPENDENTS, planes, keys);
  for (const [plane, file, source, edges] of rows) {
    const [near, far] = [scope.handleOf(plane, file), scope.handleOf(plane, source)];
    for (let edge = 0; edge < edges; edge++) addTo(dependents, near, far);
  }
  return dependents;
}

import { type Provenance, RELATIONS, type Relation } from "../model/graph.js";
import { compareText, folderOf } from "../model/paths.js";
import type { Neighbour, PageStub } from "../model/results.js";
import type { Handle, Plane } from "../store/plane.js";
import { childStubs } from "./pages.js";
import { fileStub, folderStub, symbolStub } from "./stubs.js";
import type { Target } from "./targets.js";

type Direction = Neighbour["direction"];

/** One hop from a page, outgoing edges first. */
export async function neighboursOf(
  plane: Plane,
  target: Target,
  directions: Direction[],
  rel?: string,
): Promise<Neighbour[]> {
  const relations = RELATIONS.filter((known) => rel === undefined || known === rel);
  const rows: Neighbour[] = [];
  for (const direction of directions) {
    const handle =
      target.kind === "folder" ? undefined : target.kind === "file" ? target.file.handle : target.symbol.handle;
    const stored = handle === undefined ? [] : await storedNeighbours(plane, handle, direction, relations);
    const structural = await (direction === "out" ? partsOf(plane, target) : holdersOf(plane, target));
    for (const row of stored.concat(structural)) if (relations.includes(row.rel)) rows.push(row);
  }
  return rows;
}

function row(
  stub: PageStub,
  rel: Relation,
  direction: Direction,
  line: number | undefined,
  provenance: Provenance = "extracted",
): Neighbour {
  const { concept_id, title, category, summary, token_count } = stub;
  return { concept_id, rel, provenance, title, category, summary, token_count, direction, line: line ?? null };
}

async function storedNeighbours(
  plane: Plane,
  node: Handle,
  direction: Direction,
  relations: Relation[],
): Promise<Neighbour[]> {
  const links = (await plane.links([node], direction, relations)).sort(
    (a, b) =>
      RELATIONS.indexOf(a.rel) - RELATIONS.indexOf(b.rel) ||
      Number(a.farIsTest) - Number(b.farIsTest) ||
      compareText(a.farPath, b.farPath) ||
      compareText(a.farKey ?? "", b.farKey ?? ""),
  );
  const symbols = await plane.symbols(links.map((link) => link.far));
  const files = await plane.files(links.filter((link) => link.farKey === undefined).map((link) => link.farPath));
  const stubs = new Map([
    ...symbols.map((symbol) => [symbol.handle, symbolStub(symbol)] as const),
    ...files.map((file) => [file.handle, fileStub(file)] as const),
  ]);
  return links.map((link) => row(stubs.get(link.far) as PageStub, link.rel, direction, link.lines[0], link.provenance));
}

async function partsOf(plane: Plane, target: Target): Promise<Neighbour[]> {
  if (target.kind === "folder")
    return childStubs(target.path, target.files).map((stub) => row(stub, "contains", "out", undefined));
  const symbols = await plane.symbolsIn([target.kind === "file" ? target.file.path : target.symbol.path]);
  const parts = target.kind === "file" ? symbols : symbols.filter((symbol) => symbol.parent === target.symbol.key);
  return parts.map((symbol) =>
    row(symbolStub(symbol), target.kind === "file" ? "defines" : "contains", "out", symbol.startLine),
  );
}

async function holdersOf(plane: Plane, target: Target): Promise<Neighbour[]> {
  if (target.kind === "symbol") {
    const { path, parent, startLine } = target.symbol;
    const around =
      parent === undefined ? [] : (await plane.symbolsIn([path])).filter((symbol) => symbol.key === parent);
    return [
      ...around.map((symbol) => row(symbolStub(symbol), "contains", "in", startLine)),
      ...(await plane.files([path])).map((file) => row(fileStub(file), "defines", "in", startLine)),
    ];
  }
  const path = target.kind === "file" ? target.file.path : target.path;
  const folder = folderOf(path);
  return path === "" ? [] : [row(folderStub(folder, await plane.filesUnder(folder)), "contains", "in", undefined)];
}

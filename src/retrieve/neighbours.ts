import { type Provenance, RELATIONS, type Relation } from "../model/graph.js";
import type { FileRecord } from "../model/pages.js";
import { compareText, folderOf } from "../model/paths.js";
import type { Neighbour, PageStub } from "../model/results.js";
import type { Handle, Plane } from "../store/plane.js";
import { linksOf } from "./notes.js";
import { childStubs } from "./pages.js";
import { fileStub, folderStub, symbolStub } from "./stubs.js";
import { readTag, type Tag } from "./tags.js";
import { findTargets, type Target, targetId } from "./targets.js";

type Direction = Neighbour["direction"];

/** One hop from a page, outgoing edges first. */
export async function neighboursOf(
  plane: Plane,
  target: Target,
  directions: Direction[],
  notesFolder: string,
  rel?: string,
): Promise<Neighbour[]> {
  const node = target.kind === "folder" ? undefined : target.kind === "file" ? target.file : target.symbol;
  const noted = await notedNeighbours(plane, target, notesFolder);
  const rows = new Map<string, Neighbour>();
  for (const direction of directions) {
    const groups = [
      node ? await storedNeighbours(plane, node.handle, direction, rel) : [],
      noted.filter((row) => row.direction === direction),
      direction === "out" && target.kind === "file" ? await tagsOf(plane, target.file) : [],
      await (direction === "out" ? partsOf(plane, target) : holdersOf(plane, target)),
    ];
    for (const row of groups.flat()) {
      const identity = `${direction} ${row.rel} ${row.concept_id}`;
      if ((rel === undefined || row.rel === rel) && !rows.has(identity)) rows.set(identity, row);
    }
  }
  return withoutImpliedMentions([...rows.values()]);
}

/** A page that declares a relation to another is about it too, which goes without saying. */
function withoutImpliedMentions(rows: Neighbour[]): Neighbour[] {
  const endOf = ({ direction, concept_id }: Neighbour): string => `${direction} ${concept_id}`;
  const asserted = rows.filter(({ provenance }) => provenance === "asserted");
  const declared = new Set(asserted.filter(({ rel }) => rel !== "mentions").map(endOf));
  return rows.filter((one) => one.rel !== "mentions" || one.provenance !== "asserted" || !declared.has(endOf(one)));
}

export function taggedWith({ name, files }: Tag): Neighbour[] {
  return files.map((file) => row(fileStub(file), "tagged", "in", file.tags?.find(([tag]) => tag === name)?.[1]));
}

async function tagsOf(plane: Plane, { tags = [] }: FileRecord): Promise<Neighbour[]> {
  return Promise.all(tags.map(async ([name, line]) => row((await readTag(plane, name)).stub, "tagged", "out", line)));
}

async function notedNeighbours(plane: Plane, target: Target, notesFolder: string): Promise<Neighbour[]> {
  const rows: Neighbour[] = [];
  for (const { id, rel, direction } of await linksOf(plane, notesFolder, targetId(target))) {
    const [other, another] = await findTargets(plane, id);
    if (other && !another) rows.push(row(stubOf(other), rel, direction, undefined, "asserted"));
  }
  return rows;
}

function stubOf(target: Target): PageStub {
  if (target.kind === "folder") return folderStub(target.path, target.files);
  return target.kind === "file" ? fileStub(target.file) : symbolStub(target.symbol);
}

/** Ours in their own order, then the declared ones. */
function rankOf(rel: Relation): number {
  return ((RELATIONS as readonly string[]).indexOf(rel) + 1 || RELATIONS.length + 1) - 1;
}

function row(
  stub: PageStub,
  rel: Relation,
  direction: Direction,
  line: number | undefined,
  provenance: Provenance = "extracted",
): Neighbour {
  const { concept_id, title, category, summary, token_count, draft } = stub;
  return {
    concept_id,
    rel,
    provenance,
    title,
    category,
    summary,
    token_count,
    direction,
    line: line ?? null,
    ...(draft && { draft }),
  };
}

async function storedNeighbours(
  plane: Plane,
  node: Handle,
  direction: Direction,
  rel: Relation | undefined,
): Promise<Neighbour[]> {
  const links = (await plane.links([node], direction, rel === undefined ? undefined : [rel])).sort(
    (a, b) =>
      rankOf(a.rel) - rankOf(b.rel) ||
      compareText(a.rel, b.rel) ||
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
  if (target.kind === "file" && target.file.isSpec)
    return (await plane.apiPages(target.file.path)).map((page) =>
      row(fileStub(page), "defines", "out", page.api?.startLine),
    );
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
  const api = target.kind === "file" ? target.file.api : undefined;
  if (api) return (await plane.files([api.spec])).map((spec) => row(fileStub(spec), "defines", "in", api.startLine));
  const path = target.kind === "file" ? target.file.path : target.path;
  const folder = folderOf(path);
  return path === "" ? [] : [row(folderStub(folder, await plane.filesUnder(folder)), "contains", "in", undefined)];
}

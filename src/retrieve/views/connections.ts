// What leads to a page and away from it, for its backlinks and its picture.
import { distinct, groupBy } from "../../model/collections.js";
import { pageIdOf } from "../../model/ids.js";
import type { Neighbour } from "../../model/results.js";
import type { Connection } from "../../model/views.js";
import type { Plane, StoredFile } from "../../store/plane.js";
import { Lines, oneLine } from "../../text/lines.js";
import { neighboursOf } from "../neighbours.js";
import type { Target } from "../targets.js";
import { fileRef, refOf } from "./refs.js";

const MAX_QUOTED = 60;
const QUOTE_LENGTH = 160;

/** A page's parts and its place are left out: the outline and the path show those. */
export async function connectionsOf(plane: Plane, target: Target, notesFolder: string): Promise<Connection[]> {
  const rows = (await neighboursOf(plane, target, ["in", "out"], notesFolder)).filter(
    ({ rel }) => rel !== "contains" && rel !== "defines",
  );
  const files = new Map((await plane.files(distinct(rows.flatMap(pathOf)))).map((file) => [pageIdOf(file), file]));
  const quoted = rows.filter(({ direction, line }) => direction === "in" && line !== null).slice(0, MAX_QUOTED);
  const texts = await plane.texts(distinct(quoted.flatMap(pathOf)));
  const lines = new Map([...texts].map(([path, text]) => [path, new Lines(text)]));
  const connections = rows.map((row): Connection => {
    const { line } = row;
    const file = files.get(row.concept_id);
    const text = line !== null && quoted.includes(row) && lines.get(pathOf(row)[0] ?? "")?.slice(line);
    return {
      ...connectionOf(row),
      ...(file && fileRef(file)),
      ...(text && !file?.api && { site: { line, text: oneLine(text, QUOTE_LENGTH) } }),
    };
  });
  if (target.kind === "file") connections.push(...(await throughSymbols(plane, target.file, rows)));
  return toldApart(connections);
}

export function connectionOf(row: Neighbour): Connection {
  const { rel, direction, provenance } = row;
  return { ...refOf(row), rel, direction, provenance };
}

/** Of five files called `index.ts`, each gets its folder's name too. */
function toldApart(connections: Connection[]): Connection[] {
  const namesakes = groupBy(new Map(connections.map(({ id, title }) => [id, title])).values(), String);
  return connections.map((connection) => {
    const { id, title } = connection;
    const isShared = id.startsWith("file:") && id.endsWith(`/${title}`) && namesakes.get(title)?.length !== 1;
    return isShared ? { ...connection, title: id.slice("file:".length).split("/").slice(-2).join("/") } : connection;
  });
}

/** The files that a file's symbols are tied to without an import, as in one Go package or Java folder. */
async function throughSymbols(plane: Plane, file: StoredFile, known: Neighbour[]): Promise<Connection[]> {
  const handles = (await plane.symbolsIn([file.path])).map(({ handle }) => handle);
  const connections: Connection[] = [];
  for (const direction of handles.length > 0 ? (["in", "out"] as const) : []) {
    const seen = new Set([file.path, ...known.filter((row) => row.direction === direction).flatMap(pathOf)]);
    const links = (await plane.links(handles, direction)).filter(({ farPath }) => !seen.has(farPath));
    // The last for a file wins, so a proved edge beats a guess.
    links.sort((a, b) => Number(b.provenance === "inferred") - Number(a.provenance === "inferred"));
    const byPath = new Map(links.map((link) => [link.farPath, link]));
    for (const far of await plane.files([...byPath.keys()].sort())) {
      const link = byPath.get(far.path);
      if (link) connections.push({ ...fileRef(far), rel: link.rel, direction, provenance: link.provenance });
    }
  }
  return connections;
}

function pathOf({ concept_id }: Neighbour): string[] {
  const [, whole, ofSymbol] =
    /^(?:(?:file|api):(.*)|sym:(.*)#[^#]*)$/s.exec(concept_id.replace(/(?<=[.#])#/, "")) ?? [];
  const path = whole ?? ofSymbol;
  return path === undefined ? [] : [path];
}

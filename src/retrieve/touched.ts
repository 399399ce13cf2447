// What a change touches apart from code: the documents that name it, and the endpoints that run it.
import { distinct, groupBy } from "../model/collections.js";
import type { CodeSymbol, Provenance } from "../model/graph.js";
import { fileId, nodeId, pageIdOf } from "../model/ids.js";
import type { FileRecord } from "../model/pages.js";
import { compareText } from "../model/paths.js";
import type { Endpoint, Touched, TouchedDocument } from "../model/results.js";
import type { Handle, Link, Plane, StoredFile } from "../store/plane.js";
import { lineReader, type Reached, type WalkOptions } from "./dependents.js";
import { notesAbout } from "./notes.js";

const MAX_SITES = 5;

/** Pages by their handles, each with its id. */
export type Subjects = Map<Handle, string>;

export function subjectsOf(nodes: ((FileRecord | CodeSymbol) & { handle: Handle })[]): Subjects {
  return new Map(nodes.map((node) => [node.handle, "key" in node ? nodeId(node) : pageIdOf(node)]));
}

/** `gone` holds what documents say of things that no longer exist. */
export async function touchedBy(
  plane: Plane,
  subjects: Subjects,
  reached: Reached[],
  { includeInferred }: WalkOptions,
  notesFolder: string,
  gone: Naming[] = [],
): Promise<Touched> {
  const isWanted = ({ provenance }: { provenance: Provenance }): boolean =>
    includeInferred || provenance !== "inferred";
  const namings = [...gone, ...(await namingsOf(plane, subjects))].filter(isWanted);
  return {
    docs: await describeDocuments(plane, namings, notesFolder),
    endpoints: (await endpointsOf(plane, subjects, reached)).filter(isWanted),
    page_notes: await notesAbout(plane, notesFolder, [...subjects.values()]),
  };
}

/** A document's lines that name something. */
export interface Naming {
  path: string;
  subject: string;
  provenance: Provenance;
  lines: number[];
  isGone?: boolean;
}

/** The documents' mentions of the subjects, and their links and declared relations to them. */
export async function namingsOf(plane: Plane, subjects: Subjects): Promise<Naming[]> {
  const links = await plane.links([...subjects.keys()], "in");
  return links
    .filter((link) => link.farCategory === "document" && link.farKey === undefined)
    .map(({ farPath, near, provenance, lines }) => ({
      path: farPath,
      subject: subjects.get(near) ?? "",
      provenance,
      lines,
    }));
}

/** One entry for each document, those that name something gone first. A changelog stays true, so it is left out. */
export async function describeDocuments(
  plane: Plane,
  namings: Naming[],
  notesFolder: string,
): Promise<TouchedDocument[]> {
  const byPath = groupBy(namings, (naming) => naming.path);
  const files = (await plane.files([...byPath.keys()])).filter(
    ({ path, role }) => role !== "history" && !path.startsWith(`${notesFolder}/`),
  );
  const quote = await lineReader(
    plane,
    files.map((file) => file.path),
  );
  const documents = files.map(({ path, draft }): TouchedDocument => {
    const own = byPath.get(path) ?? [];
    const gone = own.filter((naming) => naming.isGone);
    const linesOf = (some: Naming[]): number[] => some.flatMap((naming) => naming.lines).sort((a, b) => a - b);
    const lines = distinct([...linesOf(gone), ...linesOf(own)]);
    return {
      page_id: fileId(path),
      path,
      names: distinct(own.map((naming) => naming.subject)).sort(compareText),
      names_gone: distinct(gone.map((naming) => naming.subject)).sort(compareText),
      provenance: own.every((naming) => naming.provenance === "inferred") ? "inferred" : "extracted",
      sites: lines.slice(0, MAX_SITES).map((line) => quote(path, line)),
      ...(draft && { draft }),
    };
  });
  return documents.sort(
    (a, b) =>
      b.names_gone.length - a.names_gone.length || b.names.length - a.names.length || compareText(a.path, b.path),
  );
}

/** The operations that the subjects, or what depends on them, handle. Nearest first. */
export async function endpointsOf(plane: Plane, subjects: Subjects, reached: Reached[] = []): Promise<Endpoint[]> {
  const routes = new Map(reached.filter((entry) => !entry.isTest).map((entry) => [entry.handle, entry]));
  const links = await plane.links([...subjects.keys(), ...routes.keys()], "out", ["handles"]);
  const pages = new Map((await plane.files(links.map((link) => link.farPath))).map((page) => [page.handle, page]));
  const endpoints = links.flatMap(({ near, far, provenance }: Link) => {
    const [route, page] = [routes.get(near), pages.get(far)];
    const how = route?.provenance === "inferred" ? "inferred" : provenance;
    return page?.api
      ? toEndpoint(page, route ? nodeId(route) : (subjects.get(near) ?? ""), route?.distance ?? 0, how)
      : [];
  });
  endpoints.sort(
    (a, b) => a.distance - b.distance || compareText(a.page_id, b.page_id) || compareText(a.through, b.through),
  );
  return [...groupBy(endpoints, (endpoint) => endpoint.page_id).values()].flatMap((group) => group.slice(0, 1));
}

/** An API page and all the pages that use it, at any depth, with the operations among them as endpoints. */
export async function usersOfApiPage(
  plane: Plane,
  root: StoredFile,
): Promise<{ pages: StoredFile[]; endpoints: Endpoint[] }> {
  const pages = new Map([[root.handle, root]]);
  const endpoints: Endpoint[] = [];
  for (let frontier = [root], distance = 1; frontier.length > 0; distance++) {
    const links = await plane.links(
      frontier.map((page) => page.handle),
      "in",
      ["uses"],
    );
    frontier = await plane.files(
      links.filter((link) => link.farCategory !== "document" && !pages.has(link.far)).map((link) => link.farPath),
    );
    for (const page of frontier) {
      pages.set(page.handle, page);
      if (page.category === "api") endpoints.push(toEndpoint(page, pageIdOf(root), distance, "extracted"));
    }
  }
  return { pages: [...pages.values()], endpoints };
}

function toEndpoint(page: FileRecord, through: string, distance: number, provenance: Provenance): Endpoint {
  return { page_id: pageIdOf(page), summary: page.summary, through, distance, provenance };
}

// The lines at the head of a page that tie it to pages of other kinds.
import { nodeId } from "../model/ids.js";
import type { Plane, StoredFile, StoredSymbol } from "../store/plane.js";
import { noteLine, notesAbout } from "./notes.js";
import { describeDocuments, endpointsOf, namingsOf, subjectsOf } from "./touched.js";

const MAX_LISTED = 8;

/** `nodes` is the page itself, and for a file its symbols too. */
export async function tieLines(
  plane: Plane,
  id: string,
  nodes: (StoredFile | StoredSymbol)[],
  notesFolder: string,
): Promise<string[]> {
  const subjects = subjectsOf(nodes);
  const notes = await notesAbout(plane, notesFolder, [id]);
  const documents = await describeDocuments(plane, await namingsOf(plane, subjects), notesFolder);
  const handlers = id.startsWith("api:") ? await plane.links([...subjects.keys()], "in", ["handles"]) : [];
  const endpoints = await endpointsOf(plane, subjects);
  const lines = [
    ...notes.map((note) => noteLine(note, id)),
    ...listed(
      "Handled by",
      handlers.map(({ farPath, farKey }) => `[${nodeId({ path: farPath, key: farKey })}]`).sort(),
    ),
    ...listed(
      "Endpoints",
      endpoints.map(({ page_id }) => `[${page_id}]`),
    ),
    ...listed(
      "Named in",
      documents.map(({ path, sites }) => `${path}:${sites[0]?.line ?? 1}`),
    ),
  ];
  return lines.length > 0 ? [...lines, ""] : [];
}

function listed(label: string, items: string[]): string[] {
  const more = items.length > MAX_LISTED ? ` and ${items.length - MAX_LISTED} more` : "";
  return items.length > 0 ? [`${label}: ${items.slice(0, MAX_LISTED).join(", ")}${more}`] : [];
}

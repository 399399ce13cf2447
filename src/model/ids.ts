import type { NodeRef } from "./graph.js";
import type { FileRecord } from "./pages.js";

export const fileId = (path: string): string => `file:${path}`;
export const folderId = (path: string): string => `dir:${path || "."}`;
export const nodeId = ({ path, key }: NodeRef): string => (key === undefined ? fileId(path) : `sym:${path}#${key}`);
/** An API page has a row like a file's, under this path. */
export const apiPath = (spec: string, key: string): string => `${spec}#${key}`;
export const pageIdOf = ({ path, api }: FileRecord): string => (api ? `api:${path}` : fileId(path));

/** The parts of a name as people write it: `Repo.save`, `Repo::save`, `App\Repo->save()`. */
export function segmentsOf(name: string): string[] {
  return name
    .trim()
    .replace(/\(\)$/, "")
    .split(/::|->|[.\\]|(?<=[^.])#/)
    .filter(Boolean);
}

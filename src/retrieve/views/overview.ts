// A folder as a few dozen nodes, however many files it holds.
import { cached } from "../../model/collections.js";
import { folderId } from "../../model/ids.js";
import type { FileRecord } from "../../model/pages.js";
import type { GraphEdge, GraphNode, GraphView } from "../../model/views.js";
import type { Handle, Plane, StoredFile } from "../../store/plane.js";
import { plural } from "../../text/lines.js";
import { childrenOf, folderStub } from "../stubs.js";
import { fileRef, refOf } from "./refs.js";

/** Folders are opened for as long as the picture stays this small. */
const WANTED_NODES = 45;
const MAX_NODES = 120;
const MAX_EDGES = 300;

/** One file, a folder with all below it, or the files that lie directly in a folder that was opened. */
interface Part {
  path: string;
  files: FileRecord[];
  kind: "file" | "folder" | "loose";
}

export async function overviewPicture(plane: Plane, folder: string, files: StoredFile[]): Promise<GraphView> {
  const parts = divide(folder, files);
  const partOfPath = new Map(parts.flatMap((part) => part.files.map(({ path }) => [path, part] as const)));
  const partOf = new Map<Handle, Part | undefined>(files.map(({ handle, path }) => [handle, partOfPath.get(path)]));
  const weights = new Map<Part, Map<Part, number>>();
  for (const [handle, dependents] of await plane.dependents(files.map((file) => file.handle))) {
    const to = partOf.get(handle);
    for (const from of [...new Set(dependents)].map((dependent) => partOf.get(dependent))) {
      if (!from || !to || from === to) continue;
      const row = cached(weights, from, () => new Map<Part, number>());
      row.set(to, (row.get(to) ?? 0) + 1);
    }
  }

  const linked = new Set([...weights].flatMap(([from, row]) => [from, ...row.keys()]));
  const worthShowing = linked.size === 0 ? parts : parts.filter((part) => linked.has(part) || part.kind === "folder");
  const shown = worthShowing
    .toSorted((a, b) => Number(linked.has(b)) - Number(linked.has(a)) || b.files.length - a.files.length)
    .slice(0, MAX_NODES);
  const nodes = new Map(shown.map((part) => [part, nodeOf(folder, part)]));
  const edges = [...weights]
    .flatMap(([source, row]) =>
      [...row].flatMap(([target, weight]): GraphEdge[] => {
        const [from, to] = [nodes.get(source)?.id, nodes.get(target)?.id];
        return from && to ? [{ from, to, rel: "depends on", isGuess: false, weight }] : [];
      }),
    )
    .sort((a, b) => b.weight - a.weight);
  const hidden = files.length - shown.reduce((sum, part) => sum + part.files.length, 0);
  return {
    subject: refOf(folderStub(folder, files)),
    nodes: [...nodes.values()],
    edges: edges.slice(0, MAX_EDGES),
    notes: [
      ...(hidden > 0 ? [`Not drawn: ${plural(hidden, "file")} with few links or none.`] : []),
      ...(edges.length > MAX_EDGES ? [`Showing the ${MAX_EDGES} strongest of ${edges.length} links.`] : []),
    ],
  };
}

function divide(folder: string, files: FileRecord[]): Part[] {
  if (files.length <= WANTED_NODES * 2) return files.map((file) => ({ path: file.path, files: [file], kind: "file" }));
  let parts = partsOf(folder, files);
  for (;;) {
    const opening = parts
      .filter(({ kind, files: inside }) => kind === "folder" && inside.length * WANTED_NODES > files.length * 4)
      .sort((a, b) => b.files.length - a.files.length)
      .map((part) => ({ part, inner: opened(part) }))
      .find(({ inner }) => inner.some(isFolder) && [...parts, ...inner].filter(isFolder).length <= WANTED_NODES);
    if (!opening) return parts;
    parts = [...parts.filter((part) => part !== opening.part), ...opening.inner];
  }
}

function isFolder({ kind }: Part): boolean {
  return kind === "folder";
}

function partsOf(folder: string, files: FileRecord[]): Part[] {
  return [...childrenOf(folder, files)].map(([path, inside]) => ({
    path,
    files: inside,
    kind: inside[0]?.path === path ? "file" : "folder",
  }));
}

function opened({ path, files }: Part): Part[] {
  const inner = partsOf(path, files);
  const loose = inner.filter((part) => !isFolder(part)).flatMap((part) => part.files);
  return [...inner.filter(isFolder), ...(loose.length > 0 ? [{ path, files: loose, kind: "loose" as const }] : [])];
}

function nodeOf(folder: string, { path, files, kind }: Part): GraphNode {
  const below = folder === "" ? path : path.slice(folder.length + 1);
  const group = kind === "file" && !below.includes("/") ? "." : below.split("/")[0];
  if (kind === "file") return { ...fileRef(files[0] as FileRecord), size: 1, group };
  const title = below.split("/").slice(-2).join("/") + (kind === "loose" ? "/*" : "");
  const summary = plural(files.length, "file");
  return { id: folderId(path), title, category: "overview", summary, size: files.length, group };
}

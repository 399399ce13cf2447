// The documents that a wiki is compiled from, and how they differ from its state.
import { type Dirent, readdirSync } from "node:fs";
import { join } from "node:path";
import type { CompileState } from "../../formats/compile-state.js";
import type { WikiSettings } from "../../formats/wiki-settings.js";
import { readBytes } from "../../indexer/read-source.js";
import { messageOf, systemCodeOf, WikiplaneError } from "../../model/errors.js";
import { compareText, joinPath } from "../../model/paths.js";
import type { SourceChange } from "../../model/wiki.js";
import { decodeText } from "../../text/decode.js";
import { sha256 } from "../../text/hash.js";
import { readSettings, type Wiki } from "./wiki.js";

export const MAX_SOURCE_BYTES = 65 << 20;

export interface Source {
  /** Its path under the sources folder. */
  id: string;
  /** From the root. */
  path: string;
  /** The whole file, decoded. Citations count its lines. It may hold secrets. */
  text: string;
  /** What the state records. */
  hash: string;
}

/** The ids that `sources.recursive` and `sources.exclude` select, in order. Links are left out. */
export function listSourceIds(wiki: Wiki, selection?: WikiSettings["sources"]): string[] {
  return scanSources(wiki, selection).ids;
}

/** The same, the links that would otherwise have been among them, and the other files and folders that were met. */
export function scanSources(
  wiki: Wiki,
  selection = readSettings(wiki).sources,
): { ids: string[]; links: string[]; others: string[] } {
  const [ids, links, others]: [string[], string[], string[]] = [[], [], []];
  const folders = [""];
  for (const folder of folders) {
    for (const entry of entriesOf(wiki, folder)) {
      const id = joinPath(folder, entry.name);
      if (entry.name.startsWith(".") || isExcluded(selection, id)) continue;
      if (entry.isDirectory() && selection.recursive) folders.push(id);
      else if (entry.isFile() && isSelected(selection, id)) ids.push(id);
      else if (entry.isSymbolicLink() && isSelected(selection, id)) links.push(id);
      else others.push(id);
    }
  }
  return { ids: ids.sort(compareText), links: links.sort(compareText), others: others.sort(compareText) };
}

const isExcluded = ({ exclude }: WikiSettings["sources"], id: string): boolean =>
  exclude.some((path) => id === path || id.startsWith(`${path}/`));

export function isSelected(selection: WikiSettings["sources"], id: string): boolean {
  return (
    /\.md$/i.test(id) &&
    !/(?:^|\/)\./.test(id) &&
    (selection.recursive || !id.includes("/")) &&
    !isExcluded(selection, id)
  );
}

/** Undefined if it is gone, a link, or no path under the sources folder. Throws if it is there and cannot be read. */
export function readSource({ root, layout }: Wiki, id: string): Source | undefined {
  if (joinPath(id) !== id || /^\.\.(?:\/|$)|[\\\0]/.test(id) || id.length > 1000) return undefined;
  const path = `${layout.sources}/${id}`;
  const file = readBytes(root, path, MAX_SOURCE_BYTES);
  if (file.kind === "gone") return undefined;
  if (file.kind === "skipped" && (file.reason === "symlink" || file.reason === "nested-repository")) return undefined;
  const text = file.kind === "read" ? decodeText(file.bytes) : undefined;
  if (file.kind === "read" && text !== undefined) return { id, path, text, hash: sha256(file.bytes) };
  const reason = file.kind === "skipped" ? file.reason : "binary";
  throw new WikiplaneError("bad-source", `${path} cannot be read (${reason}).`, "Mend it, or move it away.");
}

/** A checkout or an editor that only changed the line ends or the encoding has not changed the source. */
export function matchesHash({ text, hash }: Source, recorded: string): boolean {
  return recorded === hash || recorded === sha256(text) || recorded === sha256(text.replaceAll("\n", "\r\n"));
}

/** By file. A source that the settings no longer select counts as deleted, and one that cannot be read as changed. */
export function sourceChanges(wiki: Wiki, state: CompileState): SourceChange[] {
  const ids = new Set(listSourceIds(wiki));
  const changes = [...ids].flatMap((file): SourceChange[] => {
    const recorded = state.sources.get(file);
    if (!recorded) return [{ file, status: "new" }];
    return sourceStanding(wiki, file, recorded.hash) === "same" ? [] : [{ file, status: "changed" }];
  });
  const deleted = [...state.sources.keys()].filter((file) => !ids.has(file));
  return changes
    .concat(deleted.map((file) => ({ file, status: "deleted" })))
    .sort((a, b) => compareText(a.file, b.file));
}

export function sourceStanding(wiki: Wiki, id: string, recordedHash: string): "same" | "changed" | "gone" {
  try {
    const source = readSource(wiki, id);
    return source ? (matchesHash(source, recordedHash) ? "same" : "changed") : "gone";
  } catch (error) {
    if (error instanceof WikiplaneError) return "changed";
    throw error;
  }
}

function entriesOf({ root, layout }: Wiki, folder: string): Dirent[] {
  const path = joinPath(layout.sources, folder);
  try {
    return readdirSync(join(root, path), { withFileTypes: true });
  } catch (error) {
    if (systemCodeOf(error) === "ENOENT" || systemCodeOf(error) === "ENOTDIR") return [];
    throw new WikiplaneError("storage", `${path} cannot be read: ${messageOf(error)}.`, "Check its permissions.");
  }
}

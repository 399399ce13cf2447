// Writes an export's files. A mark lists what was written, with digests, and nothing else is ever replaced or removed.
import { existsSync, lstatSync, readdirSync, rmdirSync } from "node:fs";
import { join } from "node:path";
import { digestOf } from "../../formats/digest.js";
import { readBytes } from "../../indexer/read-source.js";
import { WikiplaneError } from "../../model/errors.js";
import type { ExportChanges } from "../../model/exchange.js";
import { compareText, foldersAbove, joinPath } from "../../model/paths.js";
import { whenReleased } from "../../project/disk-faults.js";
import { BUNDLE_MARK } from "../../project/export-marks.js";
import { removeProjectFile, writeProjectFile } from "../../project/files.js";
import { isTemporary } from "../../project/temporary-files.js";
import { decodeText } from "../../text/decode.js";
import { plural } from "../../text/lines.js";

const MARK_HEADER =
  "# What `wikiplane export` wrote here. It replaces and removes nothing else. Commit this file with them.";
const MARK_ROW = /^([0-9a-f]{12}) (.+)$/gm;
const MAX_FILE_BYTES = 500 << 20;
const SYSTEM_FILES = new Set([".DS_Store", "Thumbs.db", "desktop.ini", ".gitkeep"]);
const ELSEWHERE = "Nothing was written. Move it away, or export to another folder.";

/** `folder` is a real path, and `shown` is what messages call it. */
export function writeExport(folder: string, shown: string, mark: string, files: Map<string, string>): ExportChanges {
  const nameOf = (path: string): string => joinPath(shown, path).replace(/^(?!\/)/, shown.startsWith("/") ? "/" : "");
  const recorded = readMark(folder, mark, nameOf(mark));
  const strangers = mark === BUNDLE_MARK ? filesIn(folder).filter((path) => path !== mark && !recorded?.has(path)) : [];
  if (!recorded && strangers[0] !== undefined) {
    throw new WikiplaneError("conflict", `${nameOf(strangers[0])} was not written by \`wikiplane export\`.`, ELSEWHERE);
  }
  const wanted = new Map([...files].map(([path, text]) => [path, digestOf(text)]));
  const isOurs = (path: string, digest: string): boolean => recorded?.get(path)?.includes(digest) === true;
  // Where the file system ignores case, a page that was renamed only in case finds its old file in its place.
  const earlierName = new Map([...(recorded?.keys() ?? [])].map((path) => [path.toLowerCase(), path]));

  const changed = [...wanted].flatMap(([path, digest]) => {
    const current = digestOnDisk(folder, path);
    if (current === undefined || isOurs(path, current)) return current === digest ? [] : [path];
    if (current === digest && recorded?.has(path)) return [];
    if (isOurs(earlierName.get(path.toLowerCase()) ?? path, current)) return [path];
    const fault = recorded?.has(path) ? "was changed after it was exported" : "was not written by `wikiplane export`";
    throw new WikiplaneError("conflict", `${nameOf(path)} ${fault}.`, ELSEWHERE);
  });
  const warnings: string[] = [];
  const removed = [...(recorded?.keys() ?? [])].filter((path) => {
    const current = wanted.has(path) ? undefined : digestOnDisk(folder, path);
    if (current === undefined || isOurs(path, current)) return current !== undefined;
    warnings.push(`${nameOf(path)} is no longer part of the export, and is kept because it was changed by hand.`);
    return false;
  });
  if (strangers[0] !== undefined) {
    const count = plural(strangers.length, "other file");
    warnings.push(`The export's folder holds ${count}, such as ${nameOf(strangers[0])}. Nothing in it is indexed.`);
  }

  // Both the old and the new digests are on record while the files change, so that a killed export can be run again.
  const old = [...(recorded ?? [])].flatMap(([path, digests]) => digests.map((digest) => [path, digest] as const));
  const isSame =
    changed.length === 0 && old.length === wanted.size && old.every(([path, digest]) => wanted.get(path) === digest);
  if (isSame && recorded) return { changed, removed, warnings };
  writeMark(folder, mark, [...old, ...wanted]);
  for (const path of removed) removeWithEmptyFolders(folder, path);
  for (const path of changed) writeProjectFile(folder, path, files.get(path) ?? "");
  writeMark(folder, mark, [...wanted]);
  return { changed, removed, warnings };
}

/** A mark may come with a clone, so a path in it that leaves the folder counts for nothing. */
function readMark(folder: string, mark: string, name: string): Map<string, string[]> | undefined {
  const file = readBytes(folder, mark, MAX_FILE_BYTES);
  if (file.kind === "gone") return undefined;
  if (file.kind !== "read") throw new WikiplaneError("conflict", `${name} is not a plain file.`, ELSEWHERE);
  const recorded = new Map<string, string[]>();
  for (const [, digest = "", path = ""] of (decodeText(file.bytes) ?? "").matchAll(MARK_ROW)) {
    if (!/(?:^|\/)(?:\.|$)|[\\:]/.test(path)) recorded.set(path, [...(recorded.get(path) ?? []), digest]);
  }
  return recorded;
}

function writeMark(folder: string, mark: string, entries: (readonly [path: string, digest: string])[]): void {
  const rows = entries.toSorted(([a], [b]) => compareText(a, b)).map(([path, digest]) => `${digest} ${path}`);
  writeProjectFile(folder, mark, `${[MARK_HEADER, ...new Set(rows)].join("\n")}\n`);
}

/** Of the text, so that a checkout's line ends are no edit. Empty for a link, or anything else that we never write. */
function digestOnDisk(folder: string, path: string): string | undefined {
  const isPlainWay = foldersAbove(path)
    .reverse()
    .every((above) => lstatSync(join(folder, above), { throwIfNoEntry: false })?.isDirectory() ?? true);
  const file = isPlainWay ? readBytes(folder, path, MAX_FILE_BYTES) : undefined;
  if (file?.kind === "gone") return undefined;
  return file?.kind === "read" ? digestOf(decodeText(file.bytes) ?? file.bytes.toString()) : "";
}

function filesIn(folder: string, below = ""): string[] {
  if (!existsSync(folder)) return [];
  return readdirSync(join(folder, below), { withFileTypes: true }).flatMap((entry) => {
    const path = joinPath(below, entry.name);
    if (SYSTEM_FILES.has(entry.name) || isTemporary(entry.name)) return [];
    return entry.isDirectory() && entry.name !== ".git" ? filesIn(folder, path) : [path];
  });
}

function removeWithEmptyFolders(folder: string, path: string): void {
  removeProjectFile(folder, path);
  for (const above of foldersAbove(path).slice(0, -1)) {
    if (readdirSync(join(folder, above)).length > 0) return;
    whenReleased(() => rmdirSync(join(folder, above)));
  }
}

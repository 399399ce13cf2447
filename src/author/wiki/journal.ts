// Changes several files as one. An undo record in llmwiki's format goes first, so that either program can roll back.
import { isAbsolute, join, relative, sep } from "node:path";
import type { PackWarning } from "../../model/context-pack.js";
import { foldedPath } from "../../model/file-names.js";
import { joinPath } from "../../model/paths.js";
import { LEDGER_FOLDER } from "../../project/compile-files.js";
import { listProjectFolder, realPathInside, removeProjectFile, writeProjectFile } from "../../project/files.js";
import { sha256 } from "../../text/hash.js";
import { isRecord } from "../../text/json.js";
import { readOwnFile, writeOwnFile } from "../own-files.js";
import { orWarn, readJson, type Wiki } from "./wiki.js";

/** A file's new text by its path from the root; undefined removes it. */
export type FileChanges = Map<string, string | undefined>;

interface UndoEntry {
  targetPath: string;
  preState: { absent: true } | { absent: false; content: string };
  /** Ours: the hash of what was to be written, or "" for a removal. A file that holds anything else has been edited. */
  writtenHash: string;
}

/** All of them or none, also if the process is killed. A file that already holds its text is not touched. */
export function changeFiles(wiki: Wiki, changes: FileChanges): void {
  const { root, layout } = wiki;
  const real = [...changes]
    .map(([path, after]) => ({ path, after, before: readOwnFile(root, path) }))
    .filter(({ before, after }) => before !== after);
  const apply = (): void => {
    for (const { path, after } of real) put(root, path, after);
  };
  if (real.length <= 1) return apply();
  const batchId = `${Date.now()}-${process.pid}-${Math.random().toString(36).slice(2, 8)}`;
  const entries = real.map(
    ({ path, before, after }): UndoEntry => ({
      targetPath: join(root, path),
      preState: before === undefined ? { absent: true } : { absent: false, content: before },
      writtenHash: after === undefined ? "" : sha256(after),
    }),
  );
  const record = `${layout.journal}/${batchId}.json`;
  writeProjectFile(root, record, JSON.stringify({ batchId, root, status: "pending", entries }));
  try {
    apply();
  } catch (error) {
    orWarn(wiki, () => {
      for (const { path, before, after } of real) if (readOwnFile(root, path) === after) put(root, path, before);
      removeProjectFile(root, record);
    });
    throw error;
  }
  removeProjectFile(root, record);
}

/** Undoes each batch that did not finish, the newest first. Call it with the lock. */
export function rollBackJournal(wiki: Wiki): void {
  for (const { path, batch } of journalRecords(wiki).reverse()) {
    if (!isPending(batch)) continue;
    const entries = Array.isArray(batch.entries) ? batch.entries.filter(isRecord) : [];
    for (const entry of entries.reverse()) undo(wiki, typeof batch.root === "string" ? batch.root : wiki.root, entry);
    removeProjectFile(wiki.root, path);
    wiki.warn("An earlier change of the wiki did not finish, and was rolled back.");
  }
}

export function journalWarnings(wiki: Wiki): PackWarning[] {
  const records = orWarn(wiki, () => journalRecords(wiki));
  if (!records?.every(({ batch }) => isRecord(batch)))
    return [{ code: "journal-unavailable", message: `A record in ${wiki.layout.journal} cannot be read.` }];
  return records.some(({ batch }) => isPending(batch))
    ? [{ code: "incomplete-compile", message: "The last compile did not finish, so its pages may be half updated." }]
    : [];
}

/** Whether a change is under way, or was cut short. */
export function hasOpenJournal(wiki: Wiki): boolean {
  return orWarn(wiki, () => journalRecords(wiki))?.some(({ batch }) => isPending(batch)) ?? false;
}

function isPending(batch: unknown): batch is Record<string, unknown> {
  return isRecord(batch) && batch.status === "pending";
}

function journalRecords(wiki: Wiki): { path: string; batch: unknown }[] {
  return listProjectFolder(wiki.root, wiki.layout.journal)
    .filter((name) => name.endsWith(".json"))
    .map((name) => `${wiki.layout.journal}/${name}`)
    .map((path) => ({ path, batch: readJson(wiki, path) }))
    .filter(({ batch }) => batch !== undefined);
}

function undo(wiki: Wiki, recordedRoot: string, { targetPath, preState, writtenHash }: Record<string, unknown>): void {
  if (typeof targetPath !== "string" || !isRecord(preState)) return;
  const before = typeof preState.content === "string" ? preState.content : undefined;
  if (before === undefined && preState.absent !== true) return;
  // The project may have been moved since.
  const path = joinPath(
    (isAbsolute(targetPath) ? relative(recordedRoot, targetPath) : targetPath).replaceAll(sep, "/"),
  );
  if (!isWikiFile(wiki, path))
    return wiki.warn(`The journal names ${targetPath}, which is no file of the wiki; it is left alone.`);
  const now = readOwnFile(wiki.root, path);
  if (now === before) return;
  if (typeof writtenHash !== "string" || writtenHash === (now === undefined ? "" : sha256(now)))
    put(wiki.root, path, before);
  else wiki.warn(`${path} has been edited since a change of it was cut short; it is left as it is.`);
}

/** A record may come with a clone, so it can reach neither code nor settings, by name or through a link. */
function isWikiFile(wiki: Wiki, path: string): boolean {
  const { root, layout } = wiki;
  const isIn = (...folders: string[]): boolean => folders.some((folder) => path.startsWith(`${folder}/`));
  const isNamed =
    path === layout.state ||
    (isIn(layout.wiki, layout.sources) && /\.(?:md|jsonl)$/.test(path)) ||
    isIn(layout.candidates, layout.baselines, LEDGER_FOLDER, layout.artifacts, `${layout.workflows}/runs`);
  const real = isNamed && orWarn(wiki, () => realPathInside(root, path));
  return typeof real === "string" && foldedPath(real) === foldedPath(join(root, path));
}

function put(root: string, path: string, text: string | undefined): void {
  if (text === undefined) removeProjectFile(root, path);
  else writeOwnFile(root, path, text);
}

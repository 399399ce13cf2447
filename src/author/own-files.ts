// Reading and writing the wiki's own files.
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { fileTypeOf } from "../extract/file-types.js";
import { readBytes } from "../indexer/read-source.js";
import { WikiplaneError } from "../model/errors.js";
import type { Config } from "../project/config.js";
import { appendProjectFile, writeProjectFile } from "../project/files.js";
import { CONFIG_FILE, prepareLock } from "../project/layout.js";
import { spellingOnDisk } from "../project/spelling.js";
import { loadDriver } from "../store/sqlite/driver.js";
import { takeLock } from "../store/sqlite/lock.js";
import { decodeText } from "../text/decode.js";

const MAX_FILE_BYTES = 64 << 20;
const LOCK_WAIT_MS = 30_000;

/** Undefined if there is no such file. Links are not followed. */
export function readOwnFile(root: string, path: string): string | undefined {
  const file = readBytes(root, path, MAX_FILE_BYTES);
  if (file.kind === "gone") return undefined;
  const text = file.kind === "read" ? decodeText(file.bytes) : undefined;
  if (text !== undefined) return text;
  const reason = file.kind === "skipped" ? file.reason.replace("nested-repository", "a folder") : "binary";
  throw new WikiplaneError("storage", `${path} cannot be read (${reason}).`, "Mend it, or move it away.");
}

export function writeOwnFile(root: string, path: string, text: string): void {
  writeProjectFile(root, path, withLineEndsOf(root, path, text));
}

export function appendOwnFile(root: string, path: string, text: string): void {
  appendProjectFile(root, path, withLineEndsOf(root, path, text));
}

/** A file that has Windows line ends keeps them, so that git shows only what changed. */
function withLineEndsOf(root: string, path: string, text: string): string {
  const old = readBytes(root, path, MAX_FILE_BYTES);
  const hasCrlf = old.kind === "read" && old.bytes[old.bytes.indexOf("\n") - 1] === "\r".charCodeAt(0);
  return hasCrlf ? text.replaceAll("\n", "\r\n") : text;
}

/** Runs a read-change-write of those files while no other process or call does. A killed process leaves no lock. */
export async function inTurn<Result>(root: string, change: () => Result): Promise<Result> {
  const [lock, driver] = await Promise.all([prepareLock(root, "author.lock"), loadDriver()]);
  const release = await takeLock(driver, lock, LOCK_WAIT_MS);
  if (!release) throw new WikiplaneError("busy", "Another process is changing the wiki.", "Try again in a moment.");
  try {
    return change();
  } finally {
    release();
  }
}

/** A project may have a package called `wiki`; our files do not belong in it. */
export function checkIsOurs(root: string, folder: string, { wikiDir }: Config): void {
  if (!folder.startsWith(`${wikiDir}/`)) return;
  checkSpelling(root, wikiDir, "wikiDir");
  if (existsSync(join(root, folder))) return;
  const code = codeIn(join(root, wikiDir), 2);
  if (code === undefined) return;
  throw new WikiplaneError(
    "bad-config",
    `${wikiDir}/ holds program code (${code}), so the wiki is not kept there.`,
    `Set "wikiDir" in ${CONFIG_FILE} to another folder.`,
  );
}

/** Swift's `Sources/` is the same folder where letter case does not count. */
export function checkSourcesAreOurs(root: string, { sourcesDir }: Config): void {
  const code = codeIn(join(root, sourcesDir), 3);
  if (code === undefined) return checkSpelling(root, sourcesDir, "sourcesDir");
  throw new WikiplaneError(
    "bad-config",
    `${sourcesDir}/ holds program code (${code}), so the wiki's sources are not kept there.`,
    `Set "sourcesDir" in ${CONFIG_FILE} to another folder.`,
  );
}

/** The index goes by the name on disk, and would not know the files in `Wiki/` for those of `wiki/`. */
function checkSpelling(root: string, folder: string, setting: string): void {
  // Most calls end here, without listing a folder: the file system tells the two apart.
  if (![folder.toUpperCase(), folder.toLowerCase()].every((other) => existsSync(join(root, other)))) return;
  const real = spellingOnDisk(root, folder);
  if (real.normalize() === folder.normalize()) return;
  throw new WikiplaneError(
    "bad-config",
    `${folder}/ is called ${real}/ on this disk.`,
    `Set "${setting}" in ${CONFIG_FILE} to "${real}", or to another folder.`,
  );
}

function codeIn(folder: string, depth: number): string | undefined {
  try {
    for (const entry of readdirSync(folder, { withFileTypes: true })) {
      if (entry.name.startsWith(".")) continue;
      if (entry.isFile() && fileTypeOf(entry.name).category === "module") return entry.name;
      const deeper = entry.isDirectory() && depth > 1 && codeIn(join(folder, entry.name), depth - 1);
      if (deeper) return `${entry.name}/${deeper}`;
    }
  } catch {
    // What cannot be listed cannot be written either, and the write says why.
  }
  return undefined;
}

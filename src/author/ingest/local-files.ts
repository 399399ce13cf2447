// The files and folders that are ingested. They may lie anywhere.

import { existsSync, lstatSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { readBytes } from "../../indexer/read-source.js";
import { walk } from "../../indexer/walk.js";
import { WikiplaneError } from "../../model/errors.js";
import { compareText, foldersAbove } from "../../model/paths.js";
import { withoutExports } from "../../project/export-marks.js";
import { isInside } from "../../project/files.js";
import { entriesOf, git, workTreeOf } from "../../project/git.js";
import { homeFolder } from "../../project/root.js";
import { PAGE_DIRECTORIES } from "../../project/wiki-folders.js";
import { readOwnFile } from "../own-files.js";
import { isOurLog } from "../wiki/listings.js";
import { orWarn, type Wiki } from "../wiki/wiki.js";
import { unreadable } from "./document.js";
import type { RawDocument } from "./extract.js";
import { formatOfName, KNOWN_FORMATS } from "./formats.js";

/** Hidden files, and the lock files of an open Word document. */
const UNSEEN = /(?:^|\/)(?:\.|~\$|node_modules\/)/;

export interface LocalPath {
  /** As it is recorded: as it was written if that holds from the root too, and else from the root. */
  source: string;
  /** With its links resolved. */
  real: string;
  isFolder: boolean;
}

/** A relative path is tried from `from`, and then from the root. */
export function findPath(root: string, written: string, from: string): LocalPath {
  const spelt = /^file:\/\//i.test(written)
    ? pathOfUrl(written)
    : written.replace(/^~(?=[\\/])/, () => homeFolder() ?? "~");
  const path = [from, root].map((base) => resolve(base, spelt)).find(existsSync);
  if (!path) {
    const hint = /^[\w-]+(?:\.[\w-]+)+\//.test(written) ? "A URL starts with https://." : "Check the path.";
    throw new WikiplaneError("not-found", "is no file or folder.", hint);
  }
  const real = realpathSync.native(path);
  const isAsWritten = isAbsolute(spelt) || path === resolve(root, spelt);
  return {
    source: isAsWritten ? spelt : relative(root, path).replaceAll(sep, "/") || ".",
    real,
    isFolder: statSync(real).isDirectory(),
  };
}

/** In order, without exports, what git ignores or the wiki's own files. Links are given as they are. */
export async function filesIn(wiki: Wiki, folder: LocalPath): Promise<LocalPath[]> {
  const prefix = folder.source === "." ? "" : folder.source.replace(/[\\/]*$/, "/");
  const files = withoutExports([...new Set(walk(folder.real, { ...wiki.config, include: [], exclude: [] }).files)]);
  const ignored = await ignoredByGit(folder.real, files);
  return files
    .filter((file) => !UNSEEN.test(file) && !ignored.has(file))
    .sort(compareText)
    .map((file) => ({ source: prefix + file, real: join(folder.real, file), isFolder: false }))
    .filter(({ real }) => !isOwnFile(wiki, real));
}

/** The walk knows only the ignore files inside the folder. One that is itself ignored was asked for by name. */
async function ignoredByGit(folder: string, files: string[]): Promise<Set<string>> {
  const top = workTreeOf(folder);
  if (top === undefined) return new Set();
  if (top !== folder && (await git(top, ["check-ignore", "--no-index", folder])).status === 0) return new Set();
  const { output } = await git(folder, [
    "ls-files",
    "-z",
    "--others",
    "--ignored",
    "--exclude-standard",
    "--directory",
  ]);
  const ignored = new Set(entriesOf(output).map((path) => path.replace(/\/$/, "")));
  return new Set(files.filter((file) => [file, ...foldersAbove(file)].some((path) => ignored.has(path))));
}

/** Why a file that merely lies in a folder is passed over. */
export function reasonToSkip({ real }: LocalPath): string | undefined {
  const format = formatOfName(basename(real));
  if (!format) return "not a document";
  if (format === "image") return "a picture, which takes a model; name it to ingest it";
  const stats = lstatSync(real, { throwIfNoEntry: false });
  return stats?.isSymbolicLink() ? "a link" : stats?.size === 0 ? "empty" : undefined;
}

export function readDocument(wiki: Wiki, { source, real }: LocalPath): RawDocument {
  if (isOwnFile(wiki, real))
    throw unreadable("is part of the wiki already", `\`wikiplane compile\` reads what is in ${wiki.layout.sources}/.`);
  const name = basename(source);
  const format = formatOfName(name);
  if (!format) throw unreadable("is of a type that cannot be ingested", `Give ${KNOWN_FORMATS}.`);
  const { maxSourceKb } = wiki.config;
  const file = readBytes(dirname(real), basename(real), maxSourceKb * 1024);
  if (file.kind === "read") return { format, bytes: file.bytes, name };
  if (file.kind === "skipped" && file.reason === "too-large")
    throw new WikiplaneError("limit", `is larger than ${maxSourceKb} KiB ("maxSourceKb").`, "Split it.");
  throw unreadable("cannot be read", "Check that it is an ordinary file, and its permissions.");
}

/** A source, or what was compiled from sources. */
function isOwnFile(wiki: Wiki, real: string): boolean {
  const { root, layout } = wiki;
  if (real === join(root, layout.log)) return isOurLog(orWarn(wiki, () => readOwnFile(root, layout.log)) ?? "");
  const pages = PAGE_DIRECTORIES.map((directory) => `${layout.wiki}/${directory}`);
  const own = [layout.sources, ...pages, layout.index, layout.mapOfContent];
  return real.endsWith(".md") && own.some((path) => isInside(join(root, path), real));
}

function pathOfUrl(url: string): string {
  try {
    return fileURLToPath(url);
  } catch {
    throw new WikiplaneError("usage", "is not the URL of a file on this machine.");
  }
}

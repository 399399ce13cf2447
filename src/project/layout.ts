// Where a project's own files live.
import {
  accessSync,
  constants,
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  writeFileSync,
} from "node:fs";
import { basename, isAbsolute, join } from "node:path";
import { messageOf, WikiplaneError } from "../model/errors.js";
import { hashText } from "../text/hash.js";
import { attempt } from "./attempt.js";
import { isFullDisk, writeFailure } from "./disk-faults.js";
import { git, workTreeOf } from "./git.js";
import { homeFolder } from "./root.js";

export const OWN_FOLDER = ".wikiplane";
/** Bookkeeping, ours and that of the tools we replace. It holds what nobody has reviewed, and is never content. */
export const STATE_FOLDERS = [OWN_FOLDER, ".llmwiki", ".parrot", ".agentwiki/proposals"];
export const CONFIG_FILE = `${OWN_FOLDER}/config.json`;
/** The settings of the tools that we replace, which apply underneath ours. */
export const INHERITED_CONFIG_FILES = [".parrot/wiki.json", ".llmwiki/config.json"];
export const AGENTWIKI_PAGES = ".agentwiki/pages";
export const CACHE_FOLDER = `${OWN_FOLDER}/cache`;
export const INDEX_FILE = "index.db";

export interface CacheLayout {
  folder: string;
  index: string;
  lock: string;
  /** Where a watcher writes its markers. */
  markers: string;
  /** Why it is not in the project, if that is only for want of space. */
  shortage?: unknown;
}

/** Makes the cache folder: in the project, or in the user's cache for a guest or if it cannot be written or trusted. */
export async function prepareCache(root: string, isGuest = false): Promise<CacheLayout> {
  const inProject = join(root, CACHE_FOLDER);
  const isTrusted = !isGuest && holdsNoLinks(root) && (await isUntracked(root));
  const refusal = isTrusted ? tryCreate(inProject) : undefined;
  const folder = isTrusted && refusal === undefined ? inProject : userCacheFolder(root);
  const failure = folder === inProject ? undefined : tryCreate(folder);
  if (isFullDisk(failure)) throw writeFailure(CACHE_FOLDER, failure);
  if (failure !== undefined) {
    const hint = "Set WIKIPLANE_CACHE_DIR to a folder that you can write, or pass --backend memory.";
    throw new WikiplaneError("storage", `There is nowhere to keep the index: ${messageOf(failure)}.`, hint);
  }
  return {
    folder,
    index: join(folder, INDEX_FILE),
    lock: join(folder, "writer.lock"),
    markers: join(folder, "markers"),
    shortage: isFullDisk(refusal) ? refusal : undefined,
  };
}

/** The file by which writers of the project take turns. A full disk must not send one of them to another. */
export async function prepareLock(root: string, name: string): Promise<string> {
  const { folder, shortage } = await prepareCache(root);
  if (shortage) throw writeFailure(CACHE_FOLDER, shortage);
  return join(folder, name);
}

/** The cache folder that already holds a file, if one does. Unlike `prepareCache`, it writes and starts nothing. */
export function findCacheHolding(root: string, name: string): string | undefined {
  const folders = [...(holdsNoLinks(root) ? [join(root, CACHE_FOLDER)] : []), userCacheFolder(root)];
  return folders.find((folder) => existsSync(join(folder, name)));
}

/** Another folder's index, if it has one that we made. Nothing is written there. */
export async function trustedIndexOf(root: string): Promise<string | undefined> {
  const folder = findCacheHolding(root, INDEX_FILE);
  const isTracked = folder === join(root, CACHE_FOLDER) && (await isCacheTracked(root));
  return folder === undefined || isTracked ? undefined : join(folder, INDEX_FILE);
}

async function isCacheTracked(root: string): Promise<boolean> {
  return (await git(root, ["ls-files", "-z", "--", `:(icase)${CACHE_FOLDER}`])).output.length > 0;
}

/** A link could send our writes out of the project. */
function holdsNoLinks(root: string): boolean {
  try {
    for (const folder of [OWN_FOLDER, CACHE_FOLDER]) {
      const stats = lstatSync(join(root, folder), { throwIfNoEntry: false });
      if (!stats?.isDirectory()) return stats === undefined;
    }
    return !readdirSync(join(root, CACHE_FOLDER), { withFileTypes: true }).some((entry) => entry.isSymbolicLink());
  } catch {
    return false;
  }
}

/**
 * A cache that came with a clone could say anything. Git's answer is remembered under the stamp of git's own index,
 * which no clone can foretell, so that most reads start one process less.
 */
async function isUntracked(root: string): Promise<boolean> {
  const top = workTreeOf(root);
  if (top === undefined) return true;
  const memo = join(root, CACHE_FOLDER, "untracked-at");
  const index = attempt(() => lstatSync(join(top, ".git", "index")));
  const stamp = index && `${index.ino} ${index.ctimeMs} ${index.size}`;
  if (stamp && attempt(() => readFileSync(memo, "utf8")) === stamp) return true;
  if (await isCacheTracked(root)) return false;
  if (stamp && tryCreate(join(root, CACHE_FOLDER)) === undefined) attempt(() => writeFileSync(memo, stamp));
  return true;
}

/** Returns why it failed. */
function tryCreate(folder: string): unknown {
  try {
    mkdirSync(folder, { recursive: true });
    accessSync(folder, constants.W_OK);
    const ignoreFile = join(folder, ".gitignore");
    if (!lstatSync(ignoreFile, { throwIfNoEntry: false })?.size) writeFileSync(ignoreFile, "*\n");
    return undefined;
  } catch (error) {
    return error;
  }
}

export function userCacheBase(): string {
  const { WIKIPLANE_CACHE_DIR, XDG_CACHE_HOME, LOCALAPPDATA } = process.env;
  const home = homeFolder() ?? process.getBuiltinModule("node:os").homedir();
  const system = process.platform === "darwin" ? join(home, "Library", "Caches") : join(home, ".cache");
  // A relative folder would land in whatever project is being read.
  const chosen = [XDG_CACHE_HOME, LOCALAPPDATA].find((folder) => folder && isAbsolute(folder));
  return WIKIPLANE_CACHE_DIR || join(chosen ?? system, "wikiplane");
}

function userCacheFolder(root: string): string {
  return join(userCacheBase(), `${basename(root)}-${hashText(root).toString(36)}${hashText(root, 7).toString(36)}`);
}

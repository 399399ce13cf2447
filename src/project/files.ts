import {
  chmodSync,
  closeSync,
  existsSync,
  fstatSync,
  mkdirSync,
  openSync,
  readdirSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  truncateSync,
  writeFileSync,
  writeSync,
} from "node:fs";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { messageOf, systemCodeOf, WikiplaneError } from "../model/errors.js";
import { isLegalOnWindows } from "../model/file-names.js";
import { attempt } from "./attempt.js";
import { whenReleased, writeFailure } from "./disk-faults.js";
import { foldersUp } from "./root.js";
import { sweepTemporaries, temporaryFolder, temporaryName } from "./temporary-files.js";

/** The temporary folder is on another disk, cannot be written, or has just been emptied. */
const OUT_OF_REACH = /^(?:EXDEV|EACCES|EROFS|ENOENT)$/;

export function isInside(root: string, path: string): boolean {
  const way = relative(root, path);
  return way !== ".." && !way.startsWith(`..${sep}`) && !isAbsolute(way);
}

/** A path as a user wrote it, absolute or from the root, as the index spells it. */
export function toProjectPath(root: string, written: string): string {
  const path = resolve(root, written.replaceAll("\\", "/"));
  // The root is a real path, while the user may reach it through a link.
  const real = isInside(root, path) ? path : realPathOf(path);
  if (!isInside(root, real)) {
    throw new WikiplaneError("outside-root", `"${written}" is outside the project.`, "Give a path inside its root.");
  }
  return relative(root, real).replaceAll(sep, "/");
}

/** Replaces a file of the project in one step, so that no reader or crash sees half of it. It keeps its mode. */
export function writeProjectFile(
  root: string,
  path: string,
  text: string | Uint8Array,
  mode?: number,
  flush = true,
): void {
  const target = realPathInside(root, path);
  checkIsLegal(relative(root, target));
  const replaceFrom = (folder: string, permissions: number | undefined): void => {
    sweepTemporaries(folder);
    const temporary = join(folder, temporaryName());
    try {
      writeFileSync(temporary, text, { flush, flag: "wx", mode: permissions });
      // The umask can only have narrowed them, and some file systems have none to set.
      if (permissions !== undefined) attempt(() => chmodSync(temporary, permissions));
      whenReleased(() => renameSync(temporary, target));
    } catch (error) {
      attempt(() => rmSync(temporary));
      throw error;
    }
  };
  try {
    mkdirSync(dirname(target), { recursive: true });
    const old = statSync(target, { throwIfNoEntry: false });
    const permissions = mode ?? (old && old.mode & 0o777);
    try {
      replaceFrom(temporaryFolder(root), permissions);
    } catch (error) {
      if (!OUT_OF_REACH.test(systemCodeOf(error) ?? "")) throw error;
      replaceFrom(dirname(target), permissions);
    }
  } catch (error) {
    throw writeFailure(path, error);
  }
}

/** One write, which the system does not interleave with another process's. If only a part fits, that is taken back. */
export function appendProjectFile(root: string, path: string, text: string): void {
  const target = realPathInside(root, path);
  const bytes = Buffer.from(text);
  let descriptor: number | undefined;
  let [start, written] = [0, 0];
  try {
    mkdirSync(dirname(target), { recursive: true });
    descriptor = openSync(target, "a");
    start = fstatSync(descriptor).size;
    while (written < bytes.length) written += writeSync(descriptor, bytes, written);
  } catch (error) {
    // Unless another process has added to it since.
    if (written > 0) attempt(() => statSync(target).size === start + written && truncateSync(target, start));
    throw writeFailure(path, error);
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

export function removeProjectFile(root: string, path: string): void {
  const target = resolve(realPathInside(root, dirname(path)), basename(path));
  try {
    whenReleased(() => rmSync(target, { force: true }));
  } catch (error) {
    throw writeFailure(path, error, "removed");
  }
}

/** Node would make a `con.md` that no other program can open or delete, and hide `a:b.md` inside a file `a`. */
function checkIsLegal(path: string): void {
  const illegal = process.platform === "win32" && path.split(sep).find((name) => !isLegalOnWindows(name));
  if (illegal) throw new WikiplaneError("storage", `Windows allows no file called "${illegal}".`, "Use another name.");
}

/** The names in a folder of the project, in order; none if there is no such folder. */
export function listProjectFolder(root: string, folder: string): string[] {
  const target = realPathInside(root, folder);
  try {
    return readdirSync(target).sort();
  } catch (error) {
    if (systemCodeOf(error) === "ENOENT" || systemCodeOf(error) === "ENOTDIR") return [];
    throw new WikiplaneError("storage", `${folder} cannot be read: ${messageOf(error)}.`, "Check its permissions.");
  }
}

export function realPathInside(root: string, path: string): string {
  const target = realPathOf(resolve(root, path));
  if (isInside(root, target)) return target;
  throw new WikiplaneError(
    "outside-root",
    `${path} is a link that leads out of the project.`,
    "Replace the link with what it stands for.",
  );
}

/** Resolves the links in as much of a path as exists. */
export function realPathOf(path: string): string {
  const existing = foldersUp(path).find((candidate) => existsSync(candidate)) ?? path;
  return resolve(realpathSync.native(existing), relative(existing, path));
}

import {
  chmodSync,
  existsSync,
  mkdirSync,
  readdirSync,
  realpathSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, isAbsolute, relative, resolve, sep } from "node:path";
import { messageOf, systemCodeOf, WikiplaneError } from "../model/errors.js";
import { foldersUp } from "./root.js";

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

/** Replaces a file of the project in one step, so that no reader or crash sees half of it. */
export function writeProjectFile(
  root: string,
  path: string,
  text: string | Uint8Array,
  mode?: number,
  flush = true,
): void {
  const target = realPathInside(root, path);
  const temporary = `${target}.${process.pid}.tmp`;
  try {
    mkdirSync(dirname(target), { recursive: true });
    writeFileSync(temporary, text, { flush, flag: "wx", mode });
    if (mode !== undefined) chmodSync(temporary, mode);
    renameSync(temporary, target);
  } catch (error) {
    if (existsSync(temporary)) rmSync(temporary);
    throw new WikiplaneError(
      "storage",
      `${path} could not be written: ${messageOf(error)}.`,
      "Check its permissions and the free space.",
    );
  }
}

export function removeProjectFile(root: string, path: string): void {
  const target = resolve(realPathInside(root, dirname(path)), basename(path));
  try {
    rmSync(target, { force: true });
  } catch (error) {
    throw new WikiplaneError("storage", `${path} could not be removed: ${messageOf(error)}.`, "Check its permissions.");
  }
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

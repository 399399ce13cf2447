// A module is a namespace, named after its folder in `Sources` or `Tests`. Files elsewhere share the global one.
// Only the manifest tells whether those folders are targets or parts of one, and extraction cannot read it. So each
// file also lists its names in a pool for all of `Sources` or `Tests`, which is opened if that is a single target.
import { foldersAbove, joinPath } from "../../../../model/paths.js";
import type { ModuleTarget, ProjectFiles } from "../../language.js";

/** The specifier for the pool of the importing file. */
export const OWN_POOL = "(pool)";
/** Holds a stand-in for each type from outside the project that some file extends. */
export const FOREIGN_TYPES = "(foreign)";

const LAYOUT = /^((?:.*\/)?(Sources|Tests))\/(?:([^/]+)\/)?/;
const MANIFEST = "Package.swift";

const identifier = (name: string): string => name.replace(/[^\p{L}\p{N}_]/gu, "_");

export function placeOf(path: string): { module: string; pool?: string } {
  const [, root, , folder] = LAYOUT.exec(path) ?? [];
  if (root === undefined) return { module: "" };
  const pool = `(${identifier(root)})`;
  return folder === undefined ? { module: pool } : { module: identifier(folder), pool };
}

export function resolveModule(specifier: string, from: string, files: ProjectFiles): ModuleTarget | undefined {
  const folder = foldersAbove(from).find((candidate) => files.has(joinPath(candidate, MANIFEST)));
  const paths = folder === undefined ? undefined : files.read(joinPath(folder, MANIFEST), targetPaths);
  if (specifier === OWN_POOL) {
    const root = LAYOUT.exec(from)?.[1];
    const isOneTarget = !paths || [...paths.values()].some((path) => joinPath(folder ?? "", path) === root);
    return root && isOneTarget ? { namespace: placeOf(`${root}/`).module } : "external";
  }
  const path = paths?.get(specifier);
  return { namespace: path === undefined ? specifier : placeOf(`${joinPath(folder ?? "", path)}/`).module };
}

/** The targets that name their own folder. */
function targetPaths(manifest: string): Map<string, string> {
  const paths = new Map<string, string>();
  for (const target of manifest.split(/\.(?:target|executableTarget|testTarget|macro)\s*\(/).slice(1)) {
    const name = /name:\s*"([^"]+)"/.exec(target)?.[1];
    const path = /\bpath:\s*"([^"]+)"/.exec(target)?.[1];
    if (name && path) paths.set(identifier(name), path);
  }
  return paths;
}

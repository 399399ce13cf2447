// The tree of module files. Specifiers are "crate", "super 2", "extern", "mod a/b", "path a/b.rs" and "macros name".
import { folderOf, foldersAbove, joinPath, nameOf, stemOf } from "../../../../model/paths.js";
import type { ModuleTarget, ProjectFiles } from "../../language.js";
import { findLibrary, MANIFEST, manifestIn, packageFolder } from "./cargo.js";
import { MODULE_SUFFIX } from "./paths.js";

/** Each file in such a folder is a crate of its own. */
const TARGET_FOLDER = /(?:^|\/)bin$|^(?!(?:.*\/)?src\/)(?:.*\/)?(?:tests|examples|benches)$/;
/** Stands for the modules above a root that lies inside a crate. */
const ABOVE_ROOT = { folder: ".." };

/** A `macro_rules!` macro is seen wherever it is in textual scope, which we take to be its whole package. */
export function macroNamespace(path: string): string {
  const home = /^(.*\/|)src\//.exec(path)?.[1] ?? /^(.*\/|)(?:tests|examples|benches)\//.exec(path)?.[1] ?? "";
  return `macros:${home.replaceAll(".", "%2E")}`;
}

export function resolveModule(specifier: string, from: string, files: ProjectFiles): ModuleTarget | undefined {
  const [, form, argument = ""] = /^(\w+) ?(.*)/.exec(specifier) ?? [];
  switch (form) {
    case "mod":
      return childModule(from, argument, files);
    case "path":
      return firstFile([joinPath(folderOf(from), argument)], files);
    case "super":
      return ancestor(from, Number(argument), files);
    case "crate":
      return crateRoot(from, files);
    case "extern":
      // The manifest stands for a folder whose modules are the crates that the package can name.
      return { folder: joinPath(packageFolder(from, files) ?? "", MANIFEST) };
    default:
      return macrosOf(argument, from, files);
  }
}

export function resolveSubmodule(
  parent: { file: string } | { folder: string },
  member: string,
  files: ProjectFiles,
): ModuleTarget | undefined {
  if (!member.endsWith(MODULE_SUFFIX)) return undefined;
  const name = member.slice(0, -MODULE_SUFFIX.length);
  if ("file" in parent) return undefined;
  if (nameOf(parent.folder) === MANIFEST) {
    return findCrate(name, folderOf(parent.folder), files);
  }
  if (parent.folder !== ABOVE_ROOT.folder) return moduleAt(joinPath(parent.folder, name), files);
  return files.isRootName(name) ? (firstFile(["mod.rs"], files) ?? { folder: "" }) : undefined;
}

function macrosOf(head: string, from: string, files: ProjectFiles): ModuleTarget {
  const crate = findCrate(head, packageFolder(from, files) ?? "", files);
  return crate === "external" ? crate : { namespace: macroNamespace(crate?.file ?? from) };
}

/** Undefined if the package knows no crate of that name. */
function findCrate(name: string, home: string, files: ProjectFiles): { file: string } | "external" | undefined {
  const file = findLibrary(name, home, files);
  if (file !== undefined) return { file };
  return /^(?:std|core|alloc)$/.test(name) || manifestIn(home, files)?.dependencies.has(name) ? "external" : undefined;
}

function firstFile(paths: string[], files: ProjectFiles): { file: string } | undefined {
  const file = paths.find((path) => files.has(path));
  return file === undefined ? undefined : { file };
}

function moduleAt(path: string, files: ProjectFiles): { file: string } | undefined {
  return firstFile([`${path}.rs`, `${path}/mod.rs`], files);
}

function childModule(from: string, path: string, files: ProjectFiles): ModuleTarget | undefined {
  const ownsFolder = nameOf(from) === "mod.rs" || isCrateRoot(from, files);
  const nested = ownsFolder ? undefined : moduleAt(joinPath(folderOf(from), stemOf(from), path), files);
  // A file that was itself named by `#[path]` has its modules beside it.
  return nested ?? moduleAt(joinPath(folderOf(from), path), files);
}

function isCrateRoot(path: string, files: ProjectFiles): boolean {
  if (/(?:^|\/)(?:lib|main)\.rs$/.test(path)) return true;
  const home = packageFolder(path, files);
  const named = home === undefined ? [] : ["build.rs", ...(manifestIn(home, files)?.targetPaths ?? [])];
  if (named.some((target) => joinPath(home ?? "", target) === path)) return true;
  return TARGET_FOLDER.test(folderOf(path)) && nameOf(path) !== "mod.rs" && !owner(folderOf(path), path, files);
}

/** The module file whose children lie in a folder. Where a library and a program share it, the one that has `child`. */
function owner(folder: string, child: string, files: ProjectFiles): string | undefined {
  const home = packageFolder(child, files) ?? "";
  const targets = (manifestIn(home, files)?.targetPaths ?? []).map((path) => joinPath(home, path));
  const candidates = [
    ...["mod.rs", "lib.rs", "main.rs"].map((name) => joinPath(folder, name)),
    `${folder}.rs`,
    ...targets.filter((path) => folderOf(path) === folder && !TARGET_FOLDER.test(folder)),
  ].filter((path) => path !== child && files.has(path));
  if (candidates.length < 2) return candidates[0];
  const name = stemOf(child.slice(folder.length).split("/").find(Boolean) ?? "");
  return candidates.find((path) => files.read(path, declaredModules)?.has(name)) ?? candidates[0];
}

function declaredModules(text: string): Set<string> {
  return new Set([...text.matchAll(/\bmod (\w+);/g)].map(([, name = ""]) => name));
}

function ancestor(from: string, levels: number, files: ProjectFiles): ModuleTarget | undefined {
  let file = from;
  for (let level = 1; level <= levels; level++) {
    if (file === "mod.rs") return ABOVE_ROOT;
    const folder = folderOf(nameOf(file) === "mod.rs" ? folderOf(file) : file);
    const parent = owner(folder, file, files);
    if (parent === undefined) return level === levels ? { folder } : undefined;
    file = parent;
  }
  return { file };
}

function crateRoot(from: string, files: ProjectFiles): ModuleTarget | undefined {
  if (isCrateRoot(from, files)) return { file: from };
  const home = packageFolder(from, files);
  const isModule = nameOf(from) === "mod.rs" || owner(folderOf(from), from, files) !== undefined;
  for (const folder of foldersAbove(from)) {
    const file = owner(folder, from, files);
    if (file !== undefined && isCrateRoot(file, files)) return { file };
    // Helpers such as tests/common/mod.rs belong to every crate beside them.
    if (file === undefined && TARGET_FOLDER.test(folder)) return isModule ? { folder } : { file: from };
    if (folder === home) return undefined;
  }
  return ABOVE_ROOT;
}

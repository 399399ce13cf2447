import { folderOf, foldersAbove, joinPath } from "../../../../model/paths.js";
import type { ModuleTarget, ProjectFiles } from "../../language.js";

const PACKAGE_FILE = "__init__.py";
export const CONFTEST = "conftest.py";
/** Not an import that code can write: the specifier of the nearest conftest.py above a file. */
export const NEAREST_CONFTEST = "<conftest>";

export function resolveModule(specifier: string, from: string, files: ProjectFiles): ModuleTarget | undefined {
  if (specifier === NEAREST_CONFTEST) {
    const file = foldersAbove(from)
      .map((folder) => joinPath(folder, CONFTEST))
      .find((path) => path !== from && files.has(path));
    return file === undefined ? undefined : { file };
  }
  const dots = /^\.*/.exec(specifier)?.[0].length ?? 0;
  const path = specifier.slice(dots).replaceAll(".", "/");
  if (dots > 0) {
    const folder = joinPath(folderOf(from), "../".repeat(dots - 1), path);
    return moduleAt(folder, files) ?? { folder };
  }
  const [top = "", ...rest] = path.split("/");
  // A script's own folder is on the path, and so is the folder around a package; a package's inside is not.
  const roots = files.remember(`python roots\0${folderOf(from)}`, () =>
    foldersAbove(from)
      .filter((folder) => !files.has(joinPath(folder, PACKAGE_FILE)))
      .flatMap((folder) => [folder, joinPath(folder, "src"), joinPath(folder, "lib")]),
  );
  for (const root of roots) {
    const found = moduleAt(joinPath(root, path), files);
    if (found) return found;
  }
  const rootIsPackage = files.has(PACKAGE_FILE);
  const inRoot = rootIsPackage ? moduleAt(files.isRootName(top) ? rest.join("/") : path, files) : undefined;
  if (inRoot && (files.isRootName(top) || rest.length > 0)) return inRoot;
  // Another project of a monorepo: a top-level package of that name, wherever it lies.
  const packages = files
    .endingWith(`${top}/${PACKAGE_FILE}`)
    .map(folderOf)
    .filter((folder) => !files.has(joinPath(folderOf(folder), PACKAGE_FILE)));
  if (packages.length !== 1) return packages.length === 0 ? "external" : undefined;
  return moduleAt(joinPath(packages[0] ?? "", ...rest), files);
}

export function resolveSubmodule(
  parent: { file: string } | { folder: string },
  name: string,
  files: ProjectFiles,
): ModuleTarget | undefined {
  if ("folder" in parent) return moduleAt(joinPath(parent.folder, name), files);
  return /(?:^|\/)__init__\.pyi?$/.test(parent.file)
    ? moduleAt(joinPath(folderOf(parent.file), name), files)
    : undefined;
}

function moduleAt(path: string, files: ProjectFiles): ModuleTarget | undefined {
  return files.remember(`python module\0${path}`, () => {
    const candidates = [joinPath(path, PACKAGE_FILE), `${path}.py`, joinPath(path, `${PACKAGE_FILE}i`), `${path}.pyi`];
    const file = candidates.find((candidate) => files.has(candidate));
    return file === undefined ? undefined : { file };
  });
}

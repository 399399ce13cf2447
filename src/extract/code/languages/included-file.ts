import { foldersAbove, joinPath } from "../../../model/paths.js";
import type { ModuleTarget, ProjectFiles } from "../language.js";

/**
 * Finds a script that another one loads by path. A path that starts with a dot is tried from the loader's folder first.
 * What any other starts from is only known at run time, so the nearest file that fits is taken, or else the only one.
 */
export function includedFile(path: string, from: string, files: ProjectFiles): ModuleTarget | undefined {
  if (/^[/~]/.test(path)) return "external";
  const folders = foldersAbove(from);
  const bases = path.startsWith(".") ? [folders[0] ?? "", ""] : folders;
  const near = bases.map((folder) => joinPath(folder, path)).find((candidate) => files.has(candidate));
  if (near !== undefined) return { file: near };
  return path.startsWith(".") ? undefined : onlyFileEndingWith(path, files);
}

export function onlyFileEndingWith(tail: string, files: ProjectFiles): ModuleTarget | undefined {
  const [file, another] = files.endingWith(tail);
  return file === undefined || another !== undefined ? undefined : { file };
}

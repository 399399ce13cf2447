import { foldersAbove, joinPath } from "../../../../model/paths.js";
import type { ModuleTarget, ProjectFiles } from "../../language.js";

/** Finds `"a/b.h"` or `<a/b.h>`. The build's include path is not known, so the usual ones are tried, nearest first. */
export function resolveInclude(specifier: string, from: string, files: ProjectFiles): ModuleTarget | undefined {
  const path = specifier.slice(1, -1);
  const isAngled = specifier.startsWith("<");
  // <time.h> is the system's, even where the project has a time.h among its sources.
  const mayBeSystem = isAngled && !path.includes("/");
  const roots = mayBeSystem ? ["include"] : ["", "include", "src"];
  const candidates = foldersAbove(from).flatMap((folder) => roots.map((root) => joinPath(folder, root, path)));
  const [top = "", ...rest] = path.split("/");
  if (rest.length > 0 && files.isRootName(top)) candidates.push(rest.join("/"));
  const near = candidates.find((candidate) => files.has(candidate));
  if (near !== undefined) return { file: near };
  const [file, another] = files.endingWith(isAngled ? `include/${path}` : path);
  if (file === undefined) return isAngled ? "external" : undefined;
  return another === undefined ? { file } : undefined;
}

// A package is a namespace named after its folder, which is all that a file knows of its own import path.
import { wordSet } from "../../../../model/collections.js";
import { folderOf, foldersAbove, joinPath } from "../../../../model/paths.js";
import type { ModuleTarget, ProjectFiles } from "../../language.js";

/** After an import path or a package's namespace: an inner namespace that holds only the package's declared name. */
export const OWN_NAME = ".(name)";

const MANIFEST = "go.mod";
const STANDARD_TREES = wordSet(`archive compress container crypto database debug encoding go hash html image index io
  log math mime net os path regexp runtime sync testing text time unicode`);

interface Manifest {
  module: string | undefined;
  /** Module paths, and the relative folders that stand in for them. */
  replacements: [module: string, folder: string][];
}

/** Dots would split the name into nested namespaces. */
export function packageNamespace(folder: string): string {
  return `/${folder.replaceAll(".", "%2E")}`;
}

export function resolveModule(specifier: string, from: string, files: ProjectFiles): ModuleTarget {
  const suffix = specifier.endsWith(OWN_NAME) ? OWN_NAME : "";
  const folder = findPackage(specifier.slice(0, specifier.length - suffix.length), from, files);
  return folder === undefined ? "external" : { namespace: packageNamespace(folder) + suffix };
}

function findPackage(path: string, from: string, files: ProjectFiles): string | undefined {
  if (path.startsWith(".")) return joinPath(folderOf(from), path);
  const home = files.remember(`go home\0${folderOf(from)}`, () =>
    foldersAbove(from).find((folder) => files.has(joinPath(folder, MANIFEST))),
  );
  const modules = files.remember(`go modules\0${home ?? "/"}`, () => modulesSeenFrom(home, files));
  const longest = modules.find(([name]) => path.startsWith(name) && (path[name.length] ?? "/") === "/");
  if (longest) return joinPath(longest[1], path.slice(longest[0].length));
  if (home === undefined) return findWithoutManifest(path, files);
  return files.has(joinPath(home, "vendor/modules.txt")) ? joinPath(home, "vendor", path) : undefined;
}

/** Each module's path and folder, the longest path first. */
function modulesSeenFrom(home: string | undefined, files: ProjectFiles): [string, string][] {
  const own = home === undefined ? undefined : files.read(joinPath(home, MANIFEST), parseManifest);
  const modules: [string, string][] = (own?.replacements ?? []).map(([name, to]) => [name, joinPath(home ?? "", to)]);
  if (own?.module) modules.push([own.module, home ?? ""]);
  for (const [manifest, { module: name }] of files.readAll(MANIFEST, parseManifest)) {
    // A name without a host, such as "log", could as well mean the standard library.
    if (name && /[./]/.test(name)) modules.push([name, folderOf(manifest)]);
  }
  return modules.sort(([a], [b]) => b.length - a.length);
}

/** The root lies inside a module, so its own name is one of the import path's segments. */
function findWithoutManifest(path: string, files: ProjectFiles): string | undefined {
  const segments = path.split("/");
  const root = segments.findLastIndex((segment) => files.isRootName(segment));
  if (root < 0 || segments.length === 1 || STANDARD_TREES.has(segments[0] ?? "")) return undefined;
  return segments.slice(root + (/^v\d+$/.test(segments[root + 1] ?? "") ? 2 : 1)).join("/");
}

function parseManifest(text: string): Manifest {
  const replacements = text.matchAll(/^[ \t]*(?:replace[ \t]+)?"?([^\s"]+)"?(?: v\S+)?[ \t]+=>[ \t]*"?(\.[^\s"]*)/gm);
  return {
    module: /^module\s+"?([^\s"]+)/m.exec(text)?.[1],
    replacements: [...replacements].map(([, name = "", folder = ""]) => [name, folder]),
  };
}

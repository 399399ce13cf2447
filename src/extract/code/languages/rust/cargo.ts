// The little of Cargo.toml that says where crates are.
import { foldersAbove, joinPath } from "../../../../model/paths.js";
import type { ProjectFiles } from "../../language.js";

export const MANIFEST = "Cargo.toml";

interface Manifest {
  /** As code spells it. */
  libraryName: string | undefined;
  libraryPath: string;
  /** Crate roots that the manifest names. */
  targetPaths: string[];
  /** Each dependency, with its folder if it names one. */
  dependencies: Map<string, string | undefined>;
  /** The folders that a workspace or a patch gives to dependencies. */
  shared: Map<string, string>;
}

const DEPENDENCY = /^(workspace\.|target\..+\.)?(?:(?:dev-|build-)?dependencies|(patch)\.[^.]+)\.([\w-]+)(\.path)?/;

const crateName = (name: string): string => name.replaceAll("-", "_");

export function manifestIn(folder: string, files: ProjectFiles): Manifest | undefined {
  return files.read(joinPath(folder, MANIFEST), parseManifest);
}

export function packageFolder(path: string, files: ProjectFiles): string | undefined {
  return foldersAbove(path).find((folder) => files.has(joinPath(folder, MANIFEST)));
}

/** The root file of the library that a package's code knows by a name, if it lies in the project. */
export function findLibrary(name: string, home: string, files: ProjectFiles): string | undefined {
  const own = manifestIn(home, files);
  if (!own) {
    return files.isRootName(name, crateName) ? ["src/lib.rs", "lib.rs"].find((path) => files.has(path)) : undefined;
  }
  if (!own.dependencies.has(name)) return name === own.libraryName ? libraryIn(home, files) : undefined;
  const direct = own.dependencies.get(name);
  if (direct !== undefined) return libraryIn(joinPath(home, direct), files);
  for (const folder of foldersAbove(joinPath(home, MANIFEST))) {
    const shared = manifestIn(folder, files)?.shared.get(name);
    if (shared !== undefined) return libraryIn(joinPath(folder, shared), files);
  }
  return undefined;
}

function libraryIn(folder: string, files: ProjectFiles): string | undefined {
  const path = joinPath(folder, manifestIn(folder, files)?.libraryPath ?? "src/lib.rs");
  return files.has(path) ? path : undefined;
}

function parseManifest(text: string): Manifest {
  const manifest: Manifest = {
    libraryName: undefined,
    libraryPath: "src/lib.rs",
    targetPaths: [],
    dependencies: new Map(),
    shared: new Map(),
  };
  for (const [key, value] of settingsOf(text)) {
    if (key === "package.name") manifest.libraryName ??= crateName(value);
    if (key === "lib.name") manifest.libraryName = value;
    if (key === "lib.path") manifest.libraryPath = value;
    if (/^(?:lib|bin|test|example|bench)\.path$/.test(key)) manifest.targetPaths.push(value);
    const [, table, patch, written, isPath] = DEPENDENCY.exec(key) ?? [];
    if (!written) continue;
    const name = crateName(written);
    if (table !== "workspace." && !patch) {
      manifest.dependencies.set(name, isPath ? value : manifest.dependencies.get(name));
    } else if (isPath) manifest.shared.set(name, value);
  }
  return manifest;
}

/** Each setting by its full dotted key, with its value if that is a string. Of an inline table only `path` is read. */
function* settingsOf(text: string): Iterable<[key: string, value: string]> {
  let table = "";
  for (const line of text.split("\n")) {
    table = /^\s*\[\[?([^[\]]+)\]/.exec(line)?.[1] ?? table;
    const [, key, value = ""] = /^\s*([\w.-]+)\s*=\s*(?:["']([^"']*))?/.exec(line) ?? [];
    if (!key) continue;
    yield [`${table}.${key}`, value];
    const path = /[{,]\s*path\s*=\s*["']([^"']*)/.exec(line)?.[1];
    if (path !== undefined) yield [`${table}.${key}.path`, path];
  }
}

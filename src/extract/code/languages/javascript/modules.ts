// Module resolution as TypeScript and the bundlers do it, limited to what lies in the project.
import { isBuiltin } from "node:module";
import { folderOf, foldersAbove, joinPath, suffixOf } from "../../../../model/paths.js";
import type { ModuleTarget, ProjectFiles } from "../../language.js";
import { entryPoints, type PackageManifest, parsePackage } from "./package-json.js";
import { aliasTargets } from "./tsconfig.js";

const MANIFEST = "package.json";
const SOURCE_SUFFIXES = [".ts", ".tsx", ".d.ts", ".js", ".jsx", ".mts", ".mjs", ".cts", ".cjs", ".vue", ".svelte"];
const COMPILED_FROM: Record<string, string[]> = {
  ".js": [".ts", ".tsx", ".js", ".jsx", ".d.ts"],
  ".jsx": [".tsx", ".jsx"],
  ".mjs": [".mts", ".mjs", ".d.mts"],
  ".cjs": [".cts", ".cjs", ".d.cts"],
};
const OUTPUT_FOLDER = /^(?:dist|build|lib|out)(?:\/(?:esm|cjs|es|types|src))?(?=\/)/;

export function resolveModule(written: string, from: string, files: ProjectFiles): ModuleTarget | undefined {
  const specifier = written.replace(/\?.*/, "");
  if (isBuiltin(specifier)) return "external";
  const find = (candidates: string[]): string | undefined => firstFound(candidates, (path) => findModule(path, files));
  if (/^\.\.?(?:\/|$)/.test(specifier)) return asTarget(find([joinPath(folderOf(from), specifier)]));
  const file =
    find(aliasTargets(specifier, from, files)) ??
    findInPackages(specifier, from, files) ??
    find(conventionalTargets(specifier, from));
  return asTarget(file) ?? (isDependency(specifier, from, files) ? "external" : undefined);
}

function asTarget(file: string | undefined): ModuleTarget | undefined {
  return file === undefined ? undefined : { file };
}

function firstFound<Item>(items: readonly Item[], find: (item: Item) => string | undefined): string | undefined {
  for (const item of items) {
    const found = find(item);
    if (found !== undefined) return found;
  }
  return undefined;
}

function findModule(path: string, files: ProjectFiles): string | undefined {
  const suffix = suffixOf(path);
  const sources = COMPILED_FROM[suffix]?.map((source) => path.slice(0, -suffix.length) + source);
  const withSuffix = (stem: string): string | undefined =>
    firstFound(SOURCE_SUFFIXES, (source) => (files.has(stem + source) ? stem + source : undefined));
  return (
    (sources ?? (suffix ? [path] : [])).find((candidate) => files.has(candidate)) ??
    withSuffix(path) ??
    withSuffix(joinPath(path, "index"))
  );
}

function packageName(specifier: string): string {
  return specifier.split("/", specifier.startsWith("@") ? 2 : 1).join("/");
}

/** A `#private` import of the nearest package, or an entry of any package in the project. */
function findInPackages(specifier: string, from: string, files: ProjectFiles): string | undefined {
  const name = packageName(specifier);
  const isPrivate = specifier.startsWith("#");
  const nearby = packagesAbove(from, files).find(([, manifest]) => isPrivate || manifest.name === name)?.[0];
  const manifestPath = nearby ?? (isPrivate ? undefined : packagesByName(files).get(name));
  const manifest = manifestPath === undefined ? undefined : files.read(manifestPath, parsePackage);
  if (!manifest || manifestPath === undefined) return undefined;
  // Entries usually name build output, which is not indexed; its source lies at the same place under src/.
  const entries = entryPoints(manifest, isPrivate ? specifier : `.${specifier.slice(name.length)}`).flatMap((entry) => {
    const path = joinPath(entry);
    return [path.replace(OUTPUT_FOLDER, "src").replace(/(?:\.d)?\.[cm]?[jt]s$/, ""), path];
  });
  return firstFound(entries, (entry) => findModule(joinPath(folderOf(manifestPath), entry), files));
}

/** Nearest first. */
function packagesAbove(from: string, files: ProjectFiles): [path: string, manifest: PackageManifest][] {
  return files.remember(`packages above\0${folderOf(from)}`, () =>
    foldersAbove(from).flatMap((folder): [string, PackageManifest][] => {
      const path = joinPath(folder, MANIFEST);
      const manifest = files.read(path, parsePackage);
      return manifest ? [[path, manifest]] : [];
    }),
  );
}

/** The manifests' paths. Of namesakes, the first counts. */
function packagesByName(files: ProjectFiles): Map<unknown, string> {
  return files.remember(
    "packages by name",
    () => new Map([...files.readAll(MANIFEST, parsePackage)].reverse().map(([path, { name }]) => [name, path])),
  );
}

/** Aliases that frameworks set up in generated or executable configs, which cannot be read. */
function conventionalTargets(specifier: string, from: string): string[] {
  const match = /^(?:\$lib|[@~])(?=\/|$)/.exec(specifier);
  if (!match) return [];
  const rest = joinPath(match[0] === "$lib" ? "lib" : "", specifier.slice(match[0].length));
  return [...foldersAbove(from).map((folder) => joinPath(folder, "src", rest)), rest];
}

function isDependency(specifier: string, from: string, files: ProjectFiles): boolean {
  const name = packageName(specifier);
  if (/^[a-z]+:/.test(specifier)) return true;
  return packagesAbove(from, files).some(([, { dependencies }]) => dependencies.has(name));
}

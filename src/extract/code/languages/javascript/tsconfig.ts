import { folderOf, foldersAbove, joinPath } from "../../../../model/paths.js";
import { isRecord, parseJsonc, stringsOf } from "../../../../text/json.js";
import type { ProjectFiles } from "../../language.js";

const MAX_EXTENDS = 8;

interface AliasOptions {
  baseUrl?: string;
  paths?: { table: Record<string, unknown>; folder: string };
}

/** Where `paths` and `baseUrl` send a specifier. */
export function aliasTargets(specifier: string, from: string, files: ProjectFiles): string[] {
  return files
    .remember(`aliases\0${folderOf(from)}`, () => optionsFor(from, files))
    .flatMap(({ baseUrl, paths }) => {
      const mapped = paths ? matchPattern(paths.table, specifier, stringsOf) : [];
      const targets = mapped.map((target) => joinPath(baseUrl ?? paths?.folder ?? "", target));
      return baseUrl === undefined ? targets : [...targets, joinPath(baseUrl, specifier)];
    });
}

/** Of the nearest config and the projects that it references. */
function optionsFor(from: string, files: ProjectFiles): AliasOptions[] {
  const nearest = foldersAbove(from)
    .flatMap((folder) => [joinPath(folder, "tsconfig.json"), joinPath(folder, "jsconfig.json")])
    .find((path) => files.has(path));
  if (nearest === undefined) return [];
  const config = files.read(nearest, parseJsonc);
  const references = isRecord(config) && Array.isArray(config.references) ? config.references.filter(isRecord) : [];
  const referenced = references
    .flatMap(({ path }) => stringsOf(path))
    .map((path) => configPath(folderOf(nearest), path, files));
  return [nearest, ...referenced].map((path) => optionsOf(path, files, new Set()));
}

/** The targets of a table's exact key, or else of its longest matching `*` pattern. */
export function matchPattern(
  table: Record<string, unknown>,
  name: string,
  targetsOf: (entry: unknown) => string[],
): string[] {
  if (Object.hasOwn(table, name)) return targetsOf(table[name]);
  for (const pattern of Object.keys(table).sort((a, b) => b.indexOf("*") - a.indexOf("*"))) {
    const [before = "", after] = pattern.split("*");
    if (after === undefined || !name.startsWith(before) || !name.endsWith(after)) continue;
    const matched = name.slice(before.length, name.length - after.length);
    return targetsOf(table[pattern]).map((target) => target.replaceAll("*", () => matched));
  }
  return [];
}

function configPath(folder: string, written: string, files: ProjectFiles): string {
  const path = joinPath(folder, written);
  return [path, `${path}.json`].find((candidate) => files.has(candidate)) ?? joinPath(path, "tsconfig.json");
}

function optionsOf(path: string, files: ProjectFiles, seen: Set<string>): AliasOptions {
  const config = files.read(path, parseJsonc);
  if (!isRecord(config) || seen.has(path) || seen.add(path).size > MAX_EXTENDS) return {};
  const folder = folderOf(path);
  const options: AliasOptions = {};
  for (const base of stringsOf(config.extends))
    Object.assign(options, optionsOf(configPath(folder, base, files), files, seen));
  const { baseUrl, paths } = isRecord(config.compilerOptions) ? config.compilerOptions : {};
  if (typeof baseUrl === "string") options.baseUrl = joinPath(folder, baseUrl);
  if (isRecord(paths)) options.paths = { table: paths, folder };
  return options;
}

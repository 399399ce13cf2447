import { isRecord, parseJsonc } from "../../../../text/json.js";
import { matchPattern } from "./tsconfig.js";

export interface PackageManifest {
  name: unknown;
  fields: Record<string, unknown>;
  dependencies: Set<string>;
}

export function parsePackage(text: string): PackageManifest | undefined {
  const fields = parseJsonc(text);
  if (!isRecord(fields)) return undefined;
  const groups = [fields.dependencies, fields.devDependencies, fields.peerDependencies, fields.optionalDependencies];
  return { name: fields.name, fields, dependencies: new Set(groups.filter(isRecord).flatMap(Object.keys)) };
}

/** Where a subpath (".", "./x" or "#x") of a package may lead, best first. */
export function entryPoints({ fields }: PackageManifest, subpath: string): string[] {
  const { exports, imports } = fields;
  const hasSubpaths = isRecord(exports) && Object.keys(exports).some((key) => key.startsWith("."));
  const table = subpath.startsWith("#") ? imports : hasSubpaths ? exports : { ".": exports };
  const mapped = isRecord(table) ? matchPattern(table, subpath, conditionTargets) : [];
  if (subpath !== ".") return [...mapped, `src/${subpath}`, subpath];
  return [
    ...mapped,
    ...[fields.source, fields.module, fields.main, fields.types].flatMap((field) => conditionTargets(field)),
    "src",
    ".",
  ];
}

function conditionTargets(entry: unknown): string[] {
  if (typeof entry === "string") return [entry];
  return typeof entry === "object" && entry !== null ? Object.values(entry).flatMap(conditionTargets) : [];
}

// Reads and edits the registries of namespaces: the project's, the user's, and WikiToolkit's underneath each.

import { basename, dirname, join, resolve } from "node:path";
import { WikiplaneError } from "../model/errors.js";
import { isNamespaceName, NAMESPACE_KINDS, type NamespaceKind } from "../model/namespaces.js";
import { compareText } from "../model/paths.js";
import { isRecord, stringsOf, withJsonValue } from "../text/json.js";
import { recordOf } from "../text/loose.js";
import { parseConfig, readConfigText } from "./config.js";
import { isInside, realPathOf, writeProjectFile } from "./files.js";
import { CONFIG_FILE } from "./layout.js";
import { userRegistryPath, wikiToolkitRegistryPath } from "./namespace-files.js";
import { homeFolder } from "./root.js";
import { keyAsWritten, plainKey, setting } from "./setting-keys.js";
import { writeUserFile } from "./user-files.js";
import { WIKITOOLKIT_CONFIG } from "./wikitoolkit-files.js";

const OTHER_KEYS = ["backend", "credentials_env", "description", "weight"];

export interface Registry {
  origin: "repo" | "global";
  /** The folder that its file and its relative paths count from. */
  base: string;
  file: string;
  isWikiToolkit: boolean;
}

export interface Namespace {
  name: string;
  kind: NamespaceKind;
  /** As it is written. */
  target: string;
  /** For a folder, its real path; otherwise the same as `target`. */
  location: string;
  /** The environment variable that holds its connection string or token. */
  variable: string | undefined;
  weight: number;
  description: string;
  isArangoDb: boolean;
  isTrusted: boolean;
  /** What is wrong with the entry. The other namespaces still work. */
  problem: string | undefined;
  registry: Registry;
}

/** Each overrides those before it. The last of an origin is the one that we add to. */
export function registriesOf(root: string): Registry[] {
  const ofUser = (path: string, isWikiToolkit: boolean): Registry => ({
    origin: "global",
    base: dirname(path),
    file: basename(path),
    isWikiToolkit,
  });
  const inherited = wikiToolkitRegistryPath();
  return [
    ...(inherited ? [ofUser(resolve(inherited), true)] : []),
    ofUser(userRegistryPath(), false),
    { origin: "repo", base: root, file: WIKITOOLKIT_CONFIG, isWikiToolkit: true },
    { origin: "repo", base: root, file: CONFIG_FILE, isWikiToolkit: false },
  ];
}

/** By name. */
export function loadNamespaces(root: string): Namespace[] {
  const trusted = trustedBy(root);
  const all = registriesOf(root).flatMap((registry) =>
    Object.entries(entriesOf(registry)).map(([name, entry]) => {
      const namespace = parseEntry(name, entry, registry);
      return { ...namespace, isTrusted: needsNoTrust(root, namespace) || trusted.includes(trustKey(namespace)) };
    }),
  );
  return [...new Map(all.map((each) => [each.name, each])).values()].sort((a, b) => compareText(a.name, b.name));
}

export function entriesOf(registry: Registry): Record<string, unknown> {
  const entries = setting(contentOf(registry), "namespaces") ?? {};
  if (isRecord(entries)) return entries;
  const cause = `In ${labelOf(registry)}, "namespaces" must be an object.`;
  throw new WikiplaneError("bad-config", cause, 'For example: {"namespaces": {"api": {"path": "../api"}}}');
}

export function parseEntry(name: string, written: unknown, registry: Registry): Omit<Namespace, "isTrusted"> {
  const entry = recordOf(written);
  const text = (key: string): string | undefined => {
    const value = setting(entry, key);
    return typeof value === "string" && value.trim() !== "" ? value.trim() : undefined;
  };
  const kinds = NAMESPACE_KINDS.filter((key) => text(key) !== undefined);
  const [kind = "path"] = kinds;
  const target = text(kind) ?? "";
  // `Number` alone would take "" and false for 0, and silence the namespace.
  const weight = Number(String(setting(entry, "weight") ?? 1).trim() || Number.NaN);
  const known = [...NAMESPACE_KINDS, ...OTHER_KEYS].map(plainKey);
  const unknown = Object.keys(entry).find((key) => !known.includes(plainKey(key)));
  const variable = text("credentials_env");
  const isVariable = variable === undefined || /^[A-Za-z_]\w*$/.test(variable);
  const holdsSecret = /^[a-z][\w+.-]*:\/\/[^/]*@/i.test(target) || (kind === "database" && /:\/\/|=/.test(target));
  const problems = [
    !isNamespaceName(name) &&
      'Its name may hold letters, digits and "_.:-", but not "::", and cannot be all, local, file, dir, sym or tag',
    kinds.length !== 1 && `It needs exactly one of the keys ${NAMESPACE_KINDS.join(", ")}`,
    unknown !== undefined && `It has no key "${unknown}"`,
    !(weight >= 0 && weight <= 1) && "Its weight must be from 0 to 1",
    (holdsSecret || !isVariable) && "Credentials belong in an environment variable, which credentials_env names",
  ];
  const isFolder = kind !== "url" && kind !== "database";
  return {
    name,
    kind,
    target: holdsSecret ? "[redacted]" : target,
    location: isFolder ? realPathOf(resolve(registry.base, expandHome(target))) : target,
    variable: isVariable ? variable : undefined,
    weight,
    description: text("description") ?? "",
    isArangoDb: kind === "database" && (registry.isWikiToolkit || text("backend")?.toLowerCase() === "arangodb"),
    problem: problems.find((problem) => problem !== false),
    registry,
  };
}

/** Undefined removes it. Comments and other keys stay. */
export function saveEntry(registry: Registry, name: string, entry: Record<string, unknown> | undefined): void {
  edit(registry, [keyAsWritten(contentOf(registry), "namespaces") ?? "namespaces", name], entry);
}

/** Trust is in what an entry points at, so it lapses when a later commit points it elsewhere. */
export function saveTrust(root: string, namespace: Omit<Namespace, "isTrusted">, isTrusted: boolean): void {
  const others = trustedBy(root).filter((key) => key !== trustKey(namespace));
  const keys = isTrusted ? [...others, trustKey(namespace)] : others;
  if (keys.length !== trustedBy(root).length) edit(ownRegistry(root, "global"), ["trusted", root], keys);
}

export function ownRegistry(root: string, origin: Registry["origin"]): Registry {
  return registriesOf(root).findLast((registry) => registry.origin === origin) as Registry;
}

export function labelOf({ origin, base, file }: Registry): string {
  return origin === "repo" ? file : join(base, file);
}

export function expandHome(path: string): string {
  return path.replaceAll("\\", "/").replace(/^~(?=\/|$)/, () => homeFolder() ?? "~");
}

/** A stored index could say anything, so even one inside the project must be trusted. */
export function needsNoTrust(root: string, { registry, kind, location }: Omit<Namespace, "isTrusted">): boolean {
  return registry.origin === "global" || ((kind === "path" || kind === "vault") && isInside(root, location));
}

function trustKey({ kind, location, variable }: Omit<Namespace, "isTrusted">): string {
  return [kind, location, variable && `$${variable}`].filter(Boolean).join(" ");
}

function trustedBy(root: string): string[] {
  const trusted = contentOf(ownRegistry(root, "global")).trusted;
  return isRecord(trusted) ? stringsOf(trusted[root]) : [];
}

function contentOf(registry: Registry): Record<string, unknown> {
  const text = textOf(registry);
  return text === undefined ? {} : parseConfig(labelOf(registry), text);
}

function textOf(registry: Registry): string | undefined {
  return readConfigText(registry.origin === "repo" ? registry.base : "", labelOf(registry));
}

function edit(registry: Registry, path: string[], value: unknown): void {
  const isUsers = registry.origin === "global";
  const text = textOf(registry) ?? (isUsers ? '{\n  "version": 1\n}\n' : "{}\n");
  const changed = withJsonValue(text, path, value);
  if (isUsers) writeUserFile(labelOf(registry), changed);
  else writeProjectFile(registry.base, registry.file, changed);
}

// `ns list`, `add`, `remove` and `trust`.
import { mkdirSync } from "node:fs";
import { join, relative, resolve, sep } from "node:path";
import { WikiplaneError } from "../../model/errors.js";
import { NAMESPACE_KINDS, type NamespaceKind, type NamespaceRow } from "../../model/namespaces.js";
import { realPathOf } from "../../project/files.js";
import { userCacheBase } from "../../project/layout.js";
import {
  entriesOf,
  expandHome,
  labelOf,
  loadNamespaces,
  type Namespace,
  needsNoTrust,
  ownRegistry,
  parseEntry,
  registriesOf,
  saveEntry,
  saveTrust,
} from "../../project/namespace-registry.js";
import { httpUrl } from "../../remote/connection.js";
import { checkPlaneGlob } from "../../store/postgres/names.js";
import { loadDriver } from "../../store/sqlite/driver.js";
import { takeLock } from "../../store/sqlite/lock.js";
import type { Workspace } from "../workspace.js";
import { backendOf, isBuilt, obstacleOf } from "./open.js";
import { unknownNamespace } from "./selection.js";

const LOCK_WAIT_MS = 10_000;

/** Exactly one of `path` (a project), `store`, `vault`, `url` and `database`. Folders count from the working folder. */
export interface AddNamespaceInput extends Partial<Record<NamespaceKind, string>> {
  name: string;
  /** The environment variable that holds the database's connection string, or the server's token. */
  credentialsEnv?: string;
  description?: string;
  /** From 0 to 1: what its scores are multiplied by. */
  weight?: number;
  /** For every project of this user, in place of this one's config. */
  global?: boolean;
}

export async function listNamespaces({ root }: Workspace): Promise<NamespaceRow[]> {
  return loadNamespaces(root).map(rowOf);
}

export async function addNamespace(workspace: Workspace, input: AddNamespaceInput): Promise<NamespaceRow> {
  const { root } = workspace;
  const { name, credentialsEnv, description, weight } = input;
  const registry = ownRegistry(root, input.global ? "global" : "repo");
  const kinds = NAMESPACE_KINDS.filter((kind) => input[kind] !== undefined);
  const [kind] = kinds;
  if (!kind || kinds.length > 1)
    throw new WikiplaneError(
      "usage",
      "A namespace points at one thing.",
      "Give one of --project, --store, --vault, --url and --database.",
    );
  const target = targetOf(root, kind, input[kind] ?? "", input.global === true);
  const entry = { [kind]: target, credentials_env: credentialsEnv, description, weight };
  const namespace = { ...parseEntry(name, entry, registry), isTrusted: true };
  const obstacle = obstacleOf(namespace);
  if (obstacle?.reason === "invalid") {
    const hint = namespace.problem ? undefined : obstacle.hint;
    throw new WikiplaneError("usage", `The namespace "${name}" cannot be added. ${obstacle.detail}`, hint);
  }
  if (kind !== "store" && namespace.location === root && !input.global)
    throw new WikiplaneError("usage", "That is this project itself.", "It is always read, as `local`.");
  await editing(() => {
    const twin = registriesOf(root).find(
      (each) => each.origin === registry.origin && Object.hasOwn(entriesOf(each), name),
    );
    if (twin)
      throw new WikiplaneError(
        "conflict",
        `${labelOf(twin)} already has a namespace "${name}".`,
        "Remove it first, or choose another name.",
      );
    if (!needsNoTrust(root, namespace)) saveTrust(root, namespace, true);
    saveEntry(registry, name, entry);
  });
  if (obstacle) workspace.notify(`${obstacle.detail} It is skipped until there is.`);
  return rowOf(namespace);
}

export function removeNamespace({ root }: Workspace, input: { name: string; global?: boolean }): Promise<NamespaceRow> {
  const { name } = input;
  return editing(() => {
    const holding = registriesOf(root).filter((registry) => Object.hasOwn(entriesOf(registry), name));
    const registry = holding.findLast(({ origin }) => (origin === "global") === (input.global === true));
    if (!registry && holding.length === 0) throw unknownNamespace(loadNamespaces(root), name);
    if (!registry) {
      const [whose, advice] = input.global ? ["the project's", "Leave out"] : ["your own", "Add"];
      throw new WikiplaneError("not-found", `"${name}" is in ${whose} registry.`, `${advice} --global.`);
    }
    const namespace = { ...parseEntry(name, entriesOf(registry)[name], registry), isTrusted: false };
    saveEntry(registry, name, undefined);
    const isShared = loadNamespaces(root).some(({ location }) => location === namespace.location);
    if (!isShared) saveTrust(root, namespace, false);
    return rowOf(namespace);
  });
}

/** Lets a namespace of the project's config be read, for as long as it points where it does now. */
export function trustNamespace({ root }: Workspace, name: string): Promise<NamespaceRow> {
  return editing(() => {
    const known = loadNamespaces(root);
    const namespace = known.find((each) => each.name === name);
    if (!namespace) throw unknownNamespace(known, name);
    if (namespace.problem)
      throw new WikiplaneError("bad-config", `${namespace.problem}.`, `Mend it in ${labelOf(namespace.registry)}.`);
    if (!namespace.isTrusted) saveTrust(root, namespace, true);
    return rowOf({ ...namespace, isTrusted: true });
  });
}

function targetOf(root: string, kind: NamespaceKind, given: string, isGlobal: boolean): string {
  if (given.trim() === "") throw new WikiplaneError("usage", "What the namespace points at is empty.");
  if (kind === "url" && !httpUrl(given)) {
    const cause = "A server's URL must start with http:// or https://, and hold no user name or password.";
    throw new WikiplaneError("usage", cause, "For a token, name its environment variable with --credentials-env.");
  }
  if (kind === "url" || kind === "database") return kind === "url" ? given : checkPlaneGlob(given);
  const folder = realPathOf(resolve(expandHome(given)));
  return (isGlobal ? folder : relative(root, folder) || ".").replaceAll(sep, "/");
}

function rowOf(namespace: Namespace): NamespaceRow {
  const { name, kind, target, weight, description, isTrusted, problem, registry, variable } = namespace;
  return {
    name,
    kind,
    backend: backendOf(namespace),
    origin: registry.origin,
    target,
    // Its `problem` says what is wrong with one that is no number.
    weight: Number.isFinite(weight) ? weight : 1,
    description,
    built: isBuilt(namespace),
    trusted: isTrusted,
    ...(variable && { credentials_env: variable }),
    ...(problem && { problem }),
  };
}

/** One lock serves every registry, since an edit may touch two. */
async function editing<Result>(edit: () => Result): Promise<Result> {
  mkdirSync(userCacheBase(), { recursive: true });
  const release = await takeLock(await loadDriver(), join(userCacheBase(), "namespaces.lock"), LOCK_WAIT_MS);
  if (!release)
    throw new WikiplaneError("busy", "Another process is changing the namespaces.", "Try again in a moment.");
  try {
    return edit();
  } finally {
    release();
  }
}

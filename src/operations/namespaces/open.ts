// From an entry of a registry to something that can be read, or to the reason why not.
import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { messageOf, WikiplaneError } from "../../model/errors.js";
import { isLate } from "../../model/fan-out.js";
import type { NamespaceRow, SkippedNamespace } from "../../model/namespaces.js";
import { labelOf, type Namespace } from "../../project/namespace-registry.js";
import { Workspace } from "../workspace.js";
import { databaseSource } from "./database-source.js";
import type { Source } from "./source.js";
import { storedIndexIn, storedSource } from "./stored-source.js";

/** What keeps it from being read, as far as can be told without opening it. */
export function obstacleOf(namespace: Namespace): SkippedNamespace | undefined {
  const { name, kind, location, problem, registry } = namespace;
  const skip = (reason: SkippedNamespace["reason"], detail: string, hint: string): SkippedNamespace => ({
    name,
    reason,
    detail,
    hint,
  });
  if (problem) return skip("invalid", `${problem}.`, `Mend it in ${labelOf(registry)}.`);
  if (namespace.isArangoDb)
    return skip(
      "invalid",
      "It is in ArangoDB, which wikiplane does not read.",
      "Publish its project to PostgreSQL with `wikiplane publish`.",
    );
  if (!namespace.isTrusted)
    return skip(
      "untrusted",
      `The project's config points it at ${namespace.target}.`,
      `If that is right, run \`wikiplane ns trust ${name}\`.`,
    );
  if (kind === "url" || kind === "database") return undefined;
  if (!existsSync(location) || !statSync(location).isDirectory())
    return skip(
      "unbuilt",
      `There is no folder ${namespace.target}.`,
      `Put it there, or run \`wikiplane ns remove ${name}\`.`,
    );
  if (kind === "vault" && !existsSync(join(location, ".obsidian")))
    return skip("invalid", `${namespace.target} holds no .obsidian folder.`, "Register it with --project.");
  return undefined;
}

export function isBuilt({ kind, location }: Namespace): boolean | null {
  if (kind === "url" || kind === "database") return null;
  return kind === "store" ? storedIndexIn(location) !== undefined : existsSync(location);
}

export async function openSource(host: Workspace, { name, kind, location, variable }: Namespace): Promise<Source> {
  if (kind === "url") return (await import("./remote-source.js")).remoteSource(host, location, variable);
  if (kind === "store") return storedSource(host, location);
  if (kind === "database") return databaseSource(host, location, variable);
  const { backend, watch, sparesMemory, onProgress } = host.options;
  const onNotice = (message: string): void => host.notify(`In the namespace ${name}: ${message}`);
  const workspace = new Workspace({
    root: location,
    cache: "user",
    backend,
    watch,
    sparesMemory,
    onProgress,
    onNotice,
  });
  return { readerFor: () => workspace, workspace, close: () => workspace.close() };
}

export function skipFor({ name, kind }: Namespace, error: unknown): SkippedNamespace {
  if (isLate(error)) {
    const isServer = kind === "url" || kind === "database";
    const detail = isServer ? "It gave no answer in time." : "It is still being indexed.";
    return { name, reason: "unreachable", detail, hint: `Asked by name (--ns ${name}), it is given longer.` };
  }
  const { code, hint } = error instanceof WikiplaneError ? error : { code: undefined, hint: undefined };
  const detail = hint ? messageOf(error).slice(0, -hint.length).trim() : messageOf(error);
  const reason =
    code === "not-found" ? "unbuilt" : code === "bad-config" || code === "usage" ? "invalid" : "unreachable";
  return { name, reason, detail, hint: hint ?? "Check that it is running, and where it is registered to be." };
}

export function backendOf({ kind, isArangoDb }: Namespace): NamespaceRow["backend"] {
  return kind === "url" ? "http" : kind === "database" ? (isArangoDb ? "arangodb" : "postgres") : "sqlite";
}

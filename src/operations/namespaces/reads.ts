// The ways in which a read goes to namespaces: to all of them as one, or to the one that holds a page.
import { WikiplaneError } from "../../model/errors.js";
import { qualified, type SkippedNamespace } from "../../model/namespaces.js";
import type { NamespaceStatus, Status } from "../../model/results.js";
import type { Namespace } from "../../project/namespace-registry.js";
import { qualify } from "../../retrieve/namespaces/qualify.js";
import type { Reader } from "../reader.js";
import { planeStatus, statsOf, status } from "../status.js";
import { Workspace } from "../workspace.js";
import { type Federation, federationOf, refusal } from "./federation.js";
import { backendOf } from "./manage.js";
import { type Selection, select, splitId } from "./selection.js";
import type { Need, Source } from "./source.js";

export interface Answer<Result> {
  result: Result;
  skipped: SkippedNamespace[];
}

/** One ranking over all the selected planes. */
export async function acrossAll<Result>(
  host: Workspace,
  selector: string,
  need: Need,
  run: (reader: Reader) => Promise<Result>,
): Promise<Answer<Result>> {
  const federation = federationOf(host);
  const selection = select(federation.namespaces(), selector);
  const only = onlyOne(selection);
  if (selection.namespaces.length === 0) return { result: await run(host), skipped: [] };
  if (!only) return federation.joined(selection, need, run);
  const result = await inside(federation, only, (source) => {
    const reader = readerOf(source, need);
    return run(reader).then((answer) => qualifiedBy(only, reader, answer));
  });
  return { result, skipped: [] };
}

/**
 * Reads a page where its id says. A bare id is looked for in the project first, and then in the namespaces.
 * `isMiss` tells an answer that says "not here" without failing.
 */
export async function whereItIs<Result>(
  host: Workspace,
  selector: string,
  written: string,
  read: {
    needs: "page" | "symbols";
    isMiss?(result: Result): boolean;
    ofServer?(source: Source, id: string): Promise<Result> | undefined;
  },
  run: (reader: Reader, id: string) => Promise<Result>,
): Promise<Answer<Result>> {
  const federation = federationOf(host);
  const known = federation.namespaces();
  const selection = select(known, selector);
  const { namespace: named = onlyOne(selection), id } = splitId(known, written);
  const need: Need = read.needs === "page" ? { kind: "page", id } : { kind: "symbols" };
  const readIn = async (source: Source, namespace: Namespace): Promise<Result> => {
    const reader = readerOf(source, need);
    return qualifiedBy(namespace, reader, await (read.ofServer?.(source, id) ?? run(reader, id)));
  };
  if (named) return { result: await inside(federation, named, (source) => readIn(source, named)), skipped: [] };

  const isFound = (answer: Promise<Result>): Promise<boolean> =>
    answer.then(
      (result) => !read.isMiss?.(result),
      (error: unknown) => (isPageFault(error, "not-found") ? false : Promise.reject(error)),
    );
  const local = selection.hasLocal ? run(host, id) : undefined;
  if (local && (await isFound(local))) return { result: await local, skipped: [] };
  const { answers, skipped } = await federation.ask(selection, async (source, namespace) => {
    const answer = source.readerFor(need) && readIn(source, namespace);
    // That it could be several pages of a namespace is an answer too.
    const isThere =
      answer && (await isFound(answer).catch((error) => isPageFault(error, "ambiguous") || Promise.reject(error)));
    return isThere;
  });
  if (selection.isByName && skipped[0]) throw refusal(skipped[0]);
  const [first, ...others] = answers.filter(([, isThere]) => isThere).map(([namespace]) => namespace);
  if (first && others.length === 0)
    return { result: await inside(federation, first, (source) => readIn(source, first)), skipped };
  if (first) {
    const ids = [first, ...others].map(({ name }) => qualified(name, id));
    throw new WikiplaneError(
      "ambiguous",
      `"${id}" is in ${ids.length} namespaces.`,
      `Give one of:\n  ${ids.join("\n  ")}`,
    );
  }
  const unread = skipped.length > 0 ? ` Not looked in: ${skipped.map(({ name }) => name).join(", ")}.` : "";
  const result = await (local ?? Promise.reject(new WikiplaneError("not-found", `There is no page "${id}".`))).catch(
    (error: WikiplaneError) => Promise.reject(new WikiplaneError(error.code, error.message + unread)),
  );
  return { result, skipped };
}

/** Runs what needs a project's own files, in the one that is named. Only a write may keep its cache there. */
export async function inProject<Result>(
  host: Workspace,
  selector: string | undefined,
  { ids, writes }: { ids: string[]; writes: boolean },
  run: (workspace: Workspace, ids: string[]) => Promise<Result>,
): Promise<Result> {
  const federation = federationOf(host);
  const known = federation.namespaces();
  const selection = select(known, selector ?? "local");
  const only = onlyOne(selection);
  if (!only && (selection.namespaces.length > 0 || !selection.isByName))
    throw new WikiplaneError("usage", "This works in one project at a time.", "Name one namespace.");
  const own = ids.map((written) => {
    const { namespace, id } = splitId(known, written);
    if (!namespace || namespace === only) return id;
    const cause = `${written} is in the namespace ${namespace.name}, and a note stays in the plane of its subject.`;
    throw new WikiplaneError("usage", cause, `A person can write it there with --ns ${namespace.name}.`);
  });
  if (!only) return run(host, own);
  return inside(federation, only, async ({ workspace }) => {
    if (!workspace) throw new WikiplaneError("usage", "It has no files on this machine.", "Name a project or a vault.");
    if (!writes) return qualifiedBy(only, workspace, await run(workspace, own));
    const writable = new Workspace({ ...workspace.options, cache: "project", watch: false });
    return qualifiedBy(only, writable, await run(writable, own).finally(() => writable.close()));
  });
}

export async function statusOfAll(host: Workspace, selector: string): Promise<Status> {
  const federation = federationOf(host);
  const selection = select(federation.namespaces(), selector);
  const only = onlyOne(selection);
  if (only) {
    const own = await inside(federation, only, async (source) => {
      if (source.workspace) return status(source.workspace);
      const reader = source.readerFor({ kind: "symbols" }) ?? readerOf(source, { kind: "search", question: only.name });
      const whole = await planeStatus(reader);
      const stats = source.stats
        ? { ...whole.stats, categories: {}, total_tokens: 0, edges: 0, ...(await source.stats()) }
        : whole.stats;
      return {
        ...whole,
        stats,
        sources: stats.sources,
        root: only.target,
        wiki_name: only.name,
        backend: backendOf(only),
      };
    });
    return { ...own, namespace: only.name };
  }
  const local = await status(host);
  if (selection.namespaces.length === 0) return local;
  const { answers, skipped } = await federation.ask(selection, async (source) => ({
    storage_dir: null,
    ...(await (source.stats?.() ??
      readerOf(source, { kind: "symbols" }).read(async ({ plane }) => statsOf(plane, await plane.filesUnder(""))))),
    ...(source.workspace && { storage_dir: source.workspace.cacheFolder ?? null }),
  }));
  const rows = selection.namespaces.map((namespace): [string, NamespaceStatus] => {
    const { name, kind, registry, weight, description } = namespace;
    const figures = answers.find(([each]) => each === namespace)?.[1];
    const facts = {
      kind,
      backend: backendOf(namespace),
      origin: registry.origin,
      read_only: true,
      weight,
      description,
    };
    return [name, { storage_dir: null, ...figures, ...facts, status: figures ? "ok" : "unreachable" }];
  });
  return { ...local, namespaces: Object.fromEntries(rows), skipped };
}

function onlyOne({ hasLocal, namespaces }: Selection): Namespace | undefined {
  return hasLocal || namespaces.length > 1 ? undefined : namespaces[0];
}

function readerOf(source: Source, need: Need): Reader {
  const reader = source.readerFor(need);
  if (reader) return reader;
  throw new WikiplaneError("usage", "A server gives pages, not symbols.", "Use query, page or related.");
}

function qualifiedBy<Result>({ name }: Namespace, reader: Reader, result: Result): Result {
  return qualify(result, (_, path) => reader.originOf?.(path), name);
}

/** A fault of the question stays what it is, and any other becomes the namespace's. */
async function inside<Result>(
  federation: Federation,
  namespace: Namespace,
  run: (source: Source) => Promise<Result>,
): Promise<Result> {
  let fault: WikiplaneError | undefined;
  const { answers, skipped } = await federation.ask(
    { hasLocal: false, namespaces: [namespace], isByName: true },
    (source) =>
      run(source).catch((error: unknown) => {
        if (error instanceof WikiplaneError && !["bad-config", "bad-source"].includes(error.code)) fault = error;
        throw error;
      }),
  );
  if (answers[0]) return answers[0][1];
  if (!fault) throw refusal(skipped[0] as SkippedNamespace);
  const message = fault.message.replace(/(?<=\s)(?=(?:file|dir|sym|api):\S)/g, qualified(namespace.name, ""));
  throw new WikiplaneError(fault.code, `In the namespace ${namespace.name}: ${message}`);
}

function isPageFault(error: unknown, code: "not-found" | "ambiguous"): boolean {
  return error instanceof WikiplaneError && error.code === code;
}

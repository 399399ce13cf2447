// The ways in which a read goes to namespaces: to all of them as one, or to the one that holds a page.
import { messageOf, WikiplaneError } from "../../model/errors.js";
import { qualified, type SkippedNamespace } from "../../model/namespaces.js";
import type { Namespace } from "../../project/namespace-registry.js";
import { qualify } from "../../retrieve/namespaces/qualify.js";
import type { Reader } from "../reader.js";
import { Workspace } from "../workspace.js";
import { federationOf, refusal } from "./federation.js";
import { onlyOne, select, splitId } from "./selection.js";
import { type Need, readerOf, type Source } from "./source.js";

export interface Located {
  namespace?: string;
  /** As that plane knows it. */
  id: string;
  reader: Reader | undefined;
}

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
  if (!only || (need.kind === "search" && need.isJoined)) return federation.joined(selection, need, run);
  const result = await federation.inside(only, (source) => {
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
  run: (reader: Reader, id: string, namespace?: string) => Promise<Result>,
): Promise<Answer<Result>> {
  const federation = federationOf(host);
  const known = federation.namespaces();
  const selection = select(known, selector);
  const { namespace: named = onlyOne(selection), id } = splitId(known, written);
  const need: Need = read.needs === "page" ? { kind: "page", id } : { kind: "symbols" };
  const readIn = async (source: Source, namespace: Namespace): Promise<Result> => {
    const reader = readerOf(source, need);
    return qualifiedBy(namespace, reader, await (read.ofServer?.(source, id) ?? run(reader, id, namespace.name)));
  };
  if (named) return { result: await federation.inside(named, (source) => readIn(source, named)), skipped: [] };

  // That it could be several pages there is an answer too.
  const isFound = (answer: Promise<Result>): Promise<boolean> =>
    answer.then(
      (result) => !read.isMiss?.(result),
      (error: unknown) =>
        !isPageFault(error, "not-found") && (isPageFault(error, "ambiguous") || Promise.reject(error)),
    );
  const local = selection.hasLocal ? run(host, id) : undefined;
  if (local && (await isFound(local))) return { result: await local, skipped: [] };
  const { answers, skipped } = await federation.ask(selection, async (source, namespace) => {
    const answer = source.readerFor(need) && readIn(source, namespace);
    return answer && (await isFound(answer)) ? { namespace, answer } : undefined;
  });
  if (selection.isByName && skipped[0]) throw refusal(skipped[0]);
  const found = answers.flatMap(([, each]) => each ?? []);
  if (found.length > 1) {
    const ids = found.map(({ namespace }) => qualified(namespace.name, id)).join("\n  ");
    throw new WikiplaneError("ambiguous", `"${id}" is in ${found.length} namespaces.`, `Give one of:\n  ${ids}`);
  }
  const [only] = found;
  if (only) return { result: await federation.inside(only.namespace, () => only.answer), skipped };
  try {
    if (local) return { result: await local, skipped };
    throw new WikiplaneError("not-found", `There is no page "${id}".`);
  } catch (error) {
    const unread = skipped.length > 0 ? `Not looked in: ${skipped.map(({ name }) => name).join(", ")}.` : undefined;
    throw new WikiplaneError("not-found", messageOf(error), unread);
  }
}

/** The reader of the plane that an id is in, for a caller with reads of its own. A server has none. */
export async function locate(host: Workspace, written: string): Promise<Located> {
  const federation = federationOf(host);
  const { namespace, id } = splitId(federation.namespaces(), written);
  if (!namespace) return { id, reader: host };
  const reader = await federation.inside(namespace, async (source) => source.readerFor({ kind: "symbols" }));
  return { namespace: namespace.name, id, reader };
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
  return federation.inside(only, async ({ workspace }) => {
    if (!workspace) throw new WikiplaneError("usage", "It has no files on this machine.", "Name a project or a vault.");
    if (!writes) return qualifiedBy(only, workspace, await run(workspace, own));
    const writable = new Workspace({ ...workspace.options, cache: "project", watch: false });
    return qualifiedBy(only, writable, await run(writable, own).finally(() => writable.close()));
  });
}

function qualifiedBy<Result>({ name }: Namespace, reader: Reader, result: Result): Result {
  return qualify(result, (_, path) => reader.originOf?.(path), name);
}

function isPageFault(error: unknown, code: "not-found" | "ambiguous"): boolean {
  return error instanceof WikiplaneError && error.code === code;
}

// All of these share one bundle, and so one federation for each workspace.
export { statusOfAll } from "./status.js";

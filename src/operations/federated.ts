// The reads and notes as the doors offer them: over the project and its namespaces.
// A project that has none loads nothing beyond this file.

import { WikiplaneError } from "../model/errors.js";
import type { SkippedNamespace } from "../model/namespaces.js";
import type { BlastResult, LookupResult, Neighbour, OutlineResult, Page, QueryRow, Status } from "../model/results.js";
import { mayHaveNamespaces } from "../project/namespace-files.js";
import { questionText } from "./input.js";
import type { Answer, Located, whereItIs } from "./namespaces/reads.js";
import type { Need } from "./namespaces/source.js";
import * as pages from "./pages.js";
import * as search from "./query.js";
import type { Reader } from "./reader.js";
import { status as localStatus } from "./status.js";
import * as symbols from "./symbols.js";
import type { Workspace } from "./workspace.js";

export interface InNamespace {
  /** `all`, `local`, a namespace's name, or a comma list. A read takes `all` by default, and a write `local`. */
  namespace?: string;
}

export interface Federated extends InNamespace {
  /** Told of each namespace that could not be read. By default that is a notice. */
  onSkipped?(skipped: SkippedNamespace): void;
}

const reads = (): Promise<typeof import("./namespaces/reads.js")> => import("./namespaces/reads.js");

export async function query(reader: Reader, input: search.QueryInput & Federated): Promise<QueryRow[]> {
  const need: Need = {
    kind: "search",
    question: questionText(input.question, reader.config()),
    isLiteral: input.literal,
  };
  return (await acrossAll(reader, input, need, (each) => search.query(each, input))).result;
}

export async function symbolLookup(reader: Reader, input: symbols.LookupInput & Federated): Promise<LookupResult> {
  return withSkipped(await acrossAll(reader, input, { kind: "symbols" }, (each) => symbols.symbolLookup(each, input)));
}

export async function page(reader: Reader, input: pages.PageInput & Federated): Promise<Page> {
  const run = (each: Reader, id: string, name?: string): Promise<Page> => pages.page(each, { ...input, id }, name);
  return (await byId(reader, input, input.id, { needs: "page" }, run)).result;
}

export async function related(reader: Reader, input: pages.RelatedInput & Federated): Promise<Neighbour[]> {
  const { result } = await byId<Neighbour[]>(
    reader,
    input,
    input.id,
    {
      needs: "page",
      ofServer: (source, id) => source.neighbours?.(id).then((rows) => pages.keptNeighbours(rows, input)),
    },
    (each, id) => pages.related(each, { ...input, id }),
  );
  return result;
}

export async function outline(reader: Reader, input: symbols.OutlineInput & Federated): Promise<OutlineResult> {
  const run = (each: Reader, target: string): Promise<OutlineResult> => symbols.outline(each, { ...input, target });
  return withSkipped(await byId(reader, input, input.target, { needs: "symbols" }, run));
}

export async function blast(reader: Reader, input: symbols.BlastInput & Federated): Promise<BlastResult> {
  const run = (each: Reader, symbol: string): Promise<BlastResult> => symbols.blast(each, { ...input, symbol });
  const isMiss = ({ status }: BlastResult): boolean => status === "not-found";
  return withSkipped(await byId(reader, input, input.symbol, { needs: "symbols", isMiss }, run));
}

export function refs(reader: Reader, input: symbols.RefsInput & Federated): Promise<BlastResult> {
  return blast(reader, { ...input, ...symbols.DIRECT_USES });
}

export async function status(workspace: Workspace, input: InNamespace = {}): Promise<Status> {
  const route = routeOf(workspace, input);
  return route ? (await reads()).statusOfAll(route.host, route.selector) : localStatus(workspace);
}

export async function locate(workspace: Workspace, id: string): Promise<Located> {
  const route = id.includes("::") && routeOf(workspace, {});
  return route ? (await reads()).locate(route.host, id) : { id, reader: workspace };
}

/** Runs what needs a project's own files in this one, or in the one namespace that is named. */
export async function inProject<Result>(
  workspace: Workspace,
  { namespace, ids = [], writes = false }: InNamespace & { ids?: string[]; writes?: boolean },
  run: (workspace: Workspace, ids: string[]) => Promise<Result>,
): Promise<Result> {
  const isHere = namespace === undefined && !ids.some((id) => String(id).includes("::"));
  if (isHere || !routeOf(workspace, { namespace })) return run(workspace, ids);
  return (await reads()).inProject(workspace, namespace, { ids, writes }, run);
}

export async function acrossAll<Result>(
  reader: Reader,
  input: Federated,
  need: Need,
  run: (reader: Reader) => Promise<Result>,
): Promise<Answer<Result>> {
  const route = routeOf(reader, input);
  if (!route) return { result: await run(reader), skipped: [] };
  return told(reader, input, await (await reads()).acrossAll(route.host, route.selector, need, run));
}

async function byId<Result>(
  reader: Reader,
  input: Federated,
  id: string,
  how: Parameters<typeof whereItIs<Result>>[3],
  run: (reader: Reader, id: string, namespace?: string) => Promise<Result>,
): Promise<Answer<Result>> {
  const route = routeOf(reader, input);
  if (!route) return { result: await run(reader, id), skipped: [] };
  return told(reader, input, await (await reads()).whereItIs(route.host, route.selector, id, how, run));
}

/** Undefined if the reader alone is meant. A guest, such as a served folder, never reaches the user's namespaces. */
function routeOf(reader: Reader, { namespace }: InNamespace): { host: Workspace; selector: string } | undefined {
  const host = reader.host;
  const selector = String(namespace ?? "").trim() || host?.options.namespace || "all";
  const isPlain = selector === "all" || selector === "local";
  if (host) return isPlain && !mayHaveNamespaces(host.config()) ? undefined : { host, selector };
  if (isPlain) return undefined;
  throw new WikiplaneError("not-found", `There is no namespace "${selector}".`, "None is served here.");
}

function told<Result>(reader: Reader, { onSkipped }: Federated, answer: Answer<Result>): Answer<Result> {
  const notify = ({ name, reason, detail, hint }: SkippedNamespace): void =>
    reader.notify(`(namespace '${name}' skipped: ${reason} — ${detail} ${hint})`);
  for (const skipped of answer.skipped) (onSkipped ?? notify)(skipped);
  return answer;
}

function withSkipped<Result>({ result, skipped }: Answer<Result>): Result {
  return skipped.length > 0 ? { ...result, skipped } : result;
}

// Adds the neighbourhood of each source's evidence to the graph.
import { distinct } from "../../model/collections.js";
import { fanOut } from "../../model/fan-out.js";
import type { Citation, Failure } from "../../remote/agent-result.js";
import { asRemoteError, RemoteError } from "../../remote/remote-error.js";
import type { SourceGraph } from "../../remote/source.js";
import { plural } from "../../text/lines.js";
import { joinGraphs, prefixedGraph } from "./evidence.js";
import { type Gathered, SOURCES_AT_ONCE } from "./gather.js";
import type { GraphContext, Question } from "./question.js";
import { sourceFailure, stepNames, type Trace } from "./trace.js";

const MAX_SEEDS = 8;

export async function walkGraphs(
  { sources, timeoutMs, signal }: Question,
  { seedFrom, isRequired, ...walk }: GraphContext,
  { gathered, citations }: { gathered: Gathered[]; citations: Citation[] },
  trace: Trace,
): Promise<{ graph: SourceGraph; failure: Failure | undefined }> {
  const seeded = gathered.flatMap(({ source, pack }) => {
    const offered = {
      citations: citations.flatMap(({ connectionId, pageId }) => (connectionId === source.id ? pageId : [])),
      graph: (pack?.graph.nodes ?? []).flatMap(({ id }) => (id.startsWith("page:") ? id : [])),
    };
    const seeds = distinct(seedFrom.flatMap((kind) => offered[kind])).slice(0, MAX_SEEDS);
    return seeds.length > 0 ? { source, seeds } : [];
  });
  const answers = await fanOut(
    seeded,
    ({ source, seeds }, own) =>
      source.client.neighbourhood?.({ ...walk, seeds, signal: own }) ??
      Promise.reject(new RemoteError("unsupported", "This source has no graph to walk.")),
    { waitMs: () => timeoutMs, concurrency: SOURCES_AT_ONCE, signal },
  );
  signal?.throwIfAborted();
  const names = stepNames(sources);
  const graphs: SourceGraph[] = [];
  let failure: Failure | undefined;
  for (const answer of answers) {
    const { source } = answer.item;
    const step = {
      id: `graph-context-${names.get(source)}`,
      label: `Walk the graph of ${source.name}`,
      connectionId: source.id,
      parentId: `tool-${names.get(source)}`,
      latencyMs: answer.elapsedMs,
    };
    if (answer.isAnswered) {
      graphs.push(prefixedGraph(source.id, answer.value));
      trace.step({ ...step, detail: `Found ${plural(answer.value.nodes.length, "node")} around the evidence.` });
      continue;
    }
    const severity = isRequired ? "error" : "warning";
    const problem = sourceFailure(source, answer.error, { phase: "graph-context", severity, timeoutMs });
    trace.step({ ...step, detail: problem.message }, problem);
    const message = `${source.name} gave no graph context. ${problem.message}`;
    if (!isRequired) continue;
    failure ??=
      asRemoteError(answer.error).fault === "unsupported"
        ? { code: "graph_context_unsupported", message, httpStatus: 400 }
        : { code: "graph_context_failed", message, httpStatus: 502 };
  }
  return { graph: joinGraphs(graphs), failure };
}

// The tools that read one source, with no model.
import * as z from "zod/mini";
import { fanOut } from "../../model/fan-out.js";
import { traceDescription } from "../../operations/bridge/answer.js";
import { citationOf, joinGraphs, prefixedGraph, summaryOf } from "../../operations/bridge/evidence.js";
import { capabilitiesOf, describe, SOURCES_AT_ONCE } from "../../operations/bridge/gather.js";
import { planSearch, splitId } from "../../operations/bridge/retrieval.js";
import { diagnostic, sourceFailure, stepNames, Trace } from "../../operations/bridge/trace.js";
import type { Citation, Diagnostic } from "../../remote/agent-result.js";
import { checkedGuidance } from "../../remote/guidance.js";
import {
  DIRECTIONS,
  type SearchRequest,
  type SourceClient,
  type SourceGraph,
  type SourceHit,
} from "../../remote/source.js";
import { stringsOf } from "../../text/json.js";
import { type Descriptor, listed } from "./descriptors.js";
import { badRequest, clamped, RETRIEVAL, readQuery, readRetrieval } from "./request.js";
import { bridgeTool, type Caller, chooseOne, chooseSources, ONE_SOURCE } from "./tool.js";

const limit = z.optional(z.number());
const oneOrMore = z.optional(z.union([z.string(), z.array(z.string())]));
const SEARCH = { query: z.string(), limit, retrieval: z.optional(RETRIEVAL), ...ONE_SOURCE };

const context = bridgeTool(
  { name: "llmwiki_context", description: "Get one source's orientation, evidence and limitations for a question." },
  SEARCH,
  async (args, caller) => {
    const { source, client, request, diagnostics } = await prepareSearch(args, caller);
    const { title, orientation, evidence, graph, guidance, reply: _, ...rest } = await client.context(request);
    const retrievalGuidance = checkedGuidance(guidance);
    if (guidance && !retrievalGuidance) {
      const message = "The source's retrieval guidance is not of the agreed shape, and was left out.";
      diagnostics.push(diagnostic(source, { phase: "retrieval", message, remediation: "Update that server." }));
    }
    const cite = (hit: SourceHit): object => citationOf(source.id, hit);
    const found = { wikiTitle: title, ...rest, orientation: orientation.map(cite), citations: evidence.map(cite) };
    const value = { source: listed(source, caller.bridge.policy), query: request.query, ...found, retrievalGuidance };
    return {
      value: { ...value, graph: prefixedGraph(source.id, graph), diagnostics },
      text: JSON.stringify({ ...found, diagnostics }),
    };
  },
);

const search = bridgeTool(
  { name: "llmwiki_search", description: "Search one source's pages, best first." },
  SEARCH,
  async (args, caller) => {
    const { source, client, request, diagnostics } = await prepareSearch(args, caller);
    const results = (await client.search(request)).map((hit) => ({ ...citationOf(source.id, hit), score: hit.score }));
    return {
      value: { source: listed(source, caller.bridge.policy), query: request.query, results, diagnostics },
      text: JSON.stringify({ results, diagnostics }),
    };
  },
);

const read = bridgeTool(
  {
    name: "llmwiki_read",
    description: "Read a whole page. pageId is needed: a citation's id, or a page's id or path.",
  },
  { pageId: z.optional(z.string()), ...ONE_SOURCE },
  async (args, { bridge, signal }) => {
    if (!args.pageId?.trim()) throw badRequest("pageId is missing.");
    const { source, rest: pageId } = chooseOne(chooseSources(bridge, args), args.pageId.trim());
    const page = await bridge.connect(source).client.read(pageId, { signal, includeDrafts: args.includeDrafts });
    return {
      value: { source: listed(source, bridge.policy), pageId, page: page?.reply ?? { found: false } },
      text: page ? `${page.title} (${page.path})\n\n${page.text}` : `${source.name} serves no page "${pageId}".`,
    };
  },
);

const graph = bridgeTool(
  { name: "llmwiki_graph", description: "Get one source's graph of pages, headings, tags and references." },
  { limit, ...ONE_SOURCE },
  async (args, { bridge, signal }) => {
    const { source } = chooseOne(chooseSources(bridge, args));
    const options = { limit: clamped(args.limit, 120, 500), includeDrafts: args.includeDrafts, signal };
    const whole = prefixedGraph(source.id, await bridge.connect(source).client.graph(options));
    return { value: { source: listed(source, bridge.policy), limit: options.limit, graph: whole } };
  },
);

const neighbours = bridgeTool(
  {
    name: "llmwiki_graph_neighbors",
    description:
      "Walk the graph from nodeId or nodeIds. An id without a source's prefix is looked for in every source.",
  },
  {
    nodeId: z.optional(z.string()),
    nodeIds: oneOrMore,
    depth: z.optional(z.number()),
    direction: z.optional(z.enum(DIRECTIONS)),
    relation: oneOrMore,
    relations: oneOrMore,
    limit,
    ...ONE_SOURCE,
  },
  async (args, { bridge, signal }) => {
    const nodeIds = [args.nodeId, args.nodeIds].flatMap(stringsOf).filter((id) => id.trim());
    if (nodeIds.length === 0) throw badRequest("Give nodeId or nodeIds.");
    const walk = {
      depth: clamped(args.depth, 1, 4),
      direction: args.direction ?? "both",
      relations: [args.relation, args.relations].flatMap(stringsOf),
      limit: clamped(args.limit, 120, 500),
    };
    const ready = chooseSources(bridge, args);
    const ids = nodeIds.map((id) => splitId(id, ready));
    const seedsOf = (source: Descriptor): string[] =>
      ids.flatMap(({ owner = source, rest }) => (owner === source ? rest : []));
    const timeoutMs = bridge.settings.requestTimeoutMs;
    const answers = await fanOut(
      ready.filter((source) => seedsOf(source).length > 0),
      (source, own) =>
        bridge
          .connect(source)
          .client.neighbourhood({ ...walk, seeds: seedsOf(source), includeDrafts: args.includeDrafts, signal: own }),
      { waitMs: () => timeoutMs, concurrency: SOURCES_AT_ONCE, signal },
    );
    const failures = answers.flatMap((answer) => (answer.isAnswered ? [] : answer));
    if (failures.length === answers.length) throw failures[0]?.error;
    const neighborhoods = answers.flatMap((answer) => {
      if (!answer.isAnswered) return [];
      const { item, value } = answer;
      const seeds = value.seeds.map((id) => `${item.id}:${id}`);
      return {
        source: listed(item, bridge.policy),
        seeds,
        unmatched: value.unmatched,
        graph: prefixedGraph(item.id, value),
      };
    });
    const diagnostics = failures.map(({ item, error }) =>
      sourceFailure(item, error, { phase: "graph-context", severity: "warning", timeoutMs }),
    );
    const citations = answers.flatMap((answer) => (answer.isAnswered ? pagesIn(answer.item.id, answer.value) : []));
    const joined = joinGraphs(neighborhoods.map((each) => each.graph));
    const sources = neighborhoods.map(({ source }) => source);
    const unmatched = neighborhoods.flatMap(({ source, unmatched: own }) => own.map((id) => `${source.id}:${id}`));
    return {
      value: { sources, nodeIds, ...walk, neighborhoods, graph: joined, citations, diagnostics },
      text: JSON.stringify({ ...joined, unmatched, diagnostics }),
    };
  },
);

const bundle = bridgeTool(
  {
    name: "llmwiki_source_bundle",
    description: "Get one source's identity, size, capabilities and source references.",
  },
  ONE_SOURCE,
  async (args, { bridge, signal }) => {
    const { source } = chooseOne(chooseSources(bridge, args));
    const connected = bridge.connect(source);
    const startedAt = Date.now();
    const own = await connected.client.bundle({ signal, includeDrafts: args.includeDrafts });
    const trace = new Trace();
    const name = stepNames([connected]).get(connected) ?? "";
    traceDescription(connected, name, { bundle: own, latencyMs: Date.now() - startedAt }, trace);
    const sourceBundle = summaryOf(source.id, own);
    return {
      value: { source: listed(source, bridge.policy, own), sourceBundle, steps: trace.steps, diagnostics: [] },
      text: JSON.stringify(sourceBundle),
    };
  },
);

export const SOURCE_TOOLS = [context, search, read, graph, neighbours, bundle];

async function prepareSearch(
  args: z.infer<z.ZodMiniObject<typeof SEARCH>>,
  { bridge, signal }: Caller,
): Promise<{ source: Descriptor; client: SourceClient; request: SearchRequest; diagnostics: Diagnostic[] }> {
  const query = readQuery(args.query);
  const retrieval = readRetrieval(args.retrieval);
  const { source } = chooseOne(chooseSources(bridge, args));
  const connected = bridge.connect(source);
  const description = retrieval && (await describe(connected, bridge.settings.requestTimeoutMs, signal));
  const plan = retrieval && planSearch(connected, capabilitiesOf(connected, description), retrieval, [connected]);
  if (plan?.shortfall && !plan.options) throw badRequest(plan.shortfall.message);
  const most = plan?.options?.limit ?? clamped(args.limit, 8, 50);
  return {
    source,
    client: connected.client,
    request: { ...plan?.options, query, limit: most, includeDrafts: args.includeDrafts, signal },
    diagnostics: plan?.shortfall ? [plan.shortfall] : [],
  };
}

function pagesIn(sourceId: string, { nodes }: SourceGraph): Citation[] {
  return nodes
    .filter(({ id }) => id.startsWith("page:"))
    .map(({ id, label: title, path, metadata }) => {
      const page = { pageId: id.slice("page:".length), title, path, sourceRefs: stringsOf(metadata.source_refs) };
      return citationOf(sourceId, { ...page, snippet: "", score: 0 });
    });
}

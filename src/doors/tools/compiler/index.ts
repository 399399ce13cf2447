// The tools and resources of the compiler that we replace. A project that has no use for them never loads this.
import { isRecord } from "../../../text/json.js";
import type { Tool, Toolset } from "../tool.js";
import { askTools } from "./ask.js";
import { compileWikiTool } from "./compile.js";
import { exchangeTools } from "./exchange.js";
import { ingestTool } from "./ingest.js";
import { evalResources, qualityTools } from "./quality.js";
import { wikiResources, wikiTools } from "./wiki.js";
import { workflowTools } from "./workflows.js";

const TOOLS: Tool[] = [
  ingestTool,
  compileWikiTool,
  ...askTools,
  ...wikiTools,
  ...qualityTools,
  ...exchangeTools,
  ...workflowTools,
];
const RESOURCES = [...wikiResources, ...evalResources];
const INSTRUCTIONS =
  "A wiki compiled from this project's sources, whose claims cite their lines. search_pages and get_context_pack find pages with no model, and read_page reads one; ingest_source and then compile_wiki add to it; wiki_status shows what is stale or pending.";

/** The `others` that are on, and ours. Two names are the graph's too: each is listed once, in the compiler's form. */
export function withCompiler(others: Tool[], graphTools: Tool[]): Required<Toolset> {
  const ofGraph = (name: string): Tool[] => graphTools.filter((tool) => tool.name === name);
  const own = [...TOOLS, ...ofGraph("get_context_pack")].map((tool): Tool => {
    const [graphStatus] = tool.name === "wiki_status" ? ofGraph(tool.name) : [];
    return { ...(graphStatus ? bothStatuses(tool, graphStatus) : tool), structured: "wrapped" };
  });
  const rest = others.filter(({ name }) => !own.some((tool) => tool.name === name));
  return { tools: [...rest, ...own], resources: RESOURCES, instructions: INSTRUCTIONS };
}

/** The compiler's keys win, and the graph's figures stay under `stats`. A namespace has only the graph's status. */
function bothStatuses(ofWiki: Tool, ofGraph: Tool): Tool {
  return {
    ...ofGraph,
    description: `${ofWiki.description} Also what is indexed (stats) and skipped.`,
    async run(workspace, args, call) {
      const graph = await ofGraph.run(workspace, args, call);
      const named = String((isRecord(args) && args.namespace) || "").trim();
      const wiki = ["", "all", "local"].includes(named) ? await ofWiki.run(workspace, {}, call) : undefined;
      if (!isRecord(graph) || !isRecord(wiki)) return graph;
      const ofFiles = [graph.warnings].flat().filter(isRecord);
      const warnings = [...[wiki.warnings ?? []].flat(), ...ofFiles.map((one) => ({ code: "file-warning", ...one }))];
      return { ...graph, ...wiki, warnings };
    },
  };
}

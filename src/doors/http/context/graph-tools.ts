// The `wiki_*` tools that need nothing but a plane, for a server that shows all of it.
import { WikiplaneError } from "../../../model/errors.js";
import type { Reader } from "../../../operations/reader.js";
import type { ServedWiki } from "../../../operations/server/wiki.js";
import { statsOf } from "../../../operations/status.js";
import { blastTool, lookupTool, outlineTool } from "../../tools/code.js";
import { graphTools } from "../../tools/graph.js";
import { defineTool, type Tool } from "../../tools/tool.js";

const LISTED_FILES = 10;
/** Failures that are about the request, and name nothing of this machine. */
const TOLD = ["not-found", "ambiguous", "bad-range", "outside-root"];

export interface GraphTool {
  name: string;
  description: string;
  inputSchema: object;
  call(args: unknown): Promise<object>;
}

const statusTool = defineTool("wiki_status", "What is indexed, and what was skipped.", {}, (reader: Reader) =>
  reader.read(async ({ plane, config, refresh }) => {
    const stats = await statsOf(plane, await plane.filesUnder(""));
    const skipped = await plane.skipped();
    return {
      ...stats,
      stats,
      wiki_name: config.name,
      stale_sources: refresh.staleCount,
      skipped_count: skipped.length,
      skipped_files: skipped.slice(0, LISTED_FILES),
    };
  }),
);

export function graphToolsOn(wiki: ServedWiki): GraphTool[] {
  const reads = graphTools.filter(({ name }) => ["wiki_query", "wiki_page", "wiki_related"].includes(name));
  const tools = [...reads, statusTool, lookupTool, outlineTool, blastTool] as Tool<unknown, Reader>[];
  return tools.map(({ name, description, inputSchema, run }) => {
    const { namespace: _, ...properties } = inputSchema.properties as Record<string, unknown>;
    return {
      name,
      description,
      inputSchema: { ...inputSchema, properties },
      async call(args) {
        try {
          const result = await wiki.withReader((reader) => run(reader, args));
          return { content: [{ type: "text", text: typeof result === "string" ? result : JSON.stringify(result) }] };
        } catch (error) {
          if (!(error instanceof WikiplaneError && TOLD.includes(error.code))) throw error;
          return { isError: true, content: [{ type: "text", text: `Error: ${error.message}` }] };
        }
      },
    };
  });
}

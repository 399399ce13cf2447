import type { Connection } from "./connection.js";
import type { Fields } from "./fields.js";
import { McpSession } from "./mcp-session.js";
import { bundleOf, draftsField, graphOf, hitsOf, neighbourhoodOf, packOf, pageOf, searchBody } from "./payloads.js";
import type { CallOptions, SourceClient } from "./source.js";

export function mcpSource(connection: Connection): Omit<SourceClient, "readiness"> {
  const session = new McpSession(connection);
  const call = (tool: string, args: Fields, options: CallOptions = {}): Promise<unknown> =>
    session.callTool(tool, { ...args, ...draftsField(options) }, options.signal);
  return {
    context: async (request) => packOf(await call("llmwiki_context", searchBody(request), request)),
    search: async (request) => hitsOf(await call("llmwiki_search", searchBody(request), request)),
    read: async (pageId, options) => pageOf(await call("llmwiki_read", { page_id: pageId }, options)),
    graph: async (options) => graphOf(await call("llmwiki_graph", { limit: options?.limit }, options)),
    async neighbourhood(request) {
      const { seeds, depth, direction, relations, limit } = request;
      const args = { seeds, depth, direction, relations, limit };
      return neighbourhoodOf(await call("llmwiki_graph_neighbors", args, request));
    },
    bundle: async (options) => bundleOf(await call("llmwiki_source_bundle", {}, options)),
  };
}

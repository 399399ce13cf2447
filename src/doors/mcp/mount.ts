// Tools and resources as an MCP server, for any transport.
import {
  type CallToolResult,
  type Tool as ListedTool,
  ProtocolError,
  ProtocolErrorCode,
  Server,
} from "@modelcontextprotocol/server";
import { messageOf, WikiplaneError } from "../../model/errors.js";
import { isRecord } from "../../text/json.js";
import type { Tool, ToolCall, Toolset } from "../tools/tool.js";
import { reportingProgress } from "./progress.js";
import { mountResources } from "./resources.js";

/** Clients commonly give up on a call after 60 s. */
const PATIENCE_MS = 45_000;

/** What the tools work on. */
export interface Host<Subject> {
  /** Asked at each call. What it throws is that call's error. */
  subject(): Subject;
  /** What the agent should know beside a result. Each is given once. */
  takeNotices?(): string[];
  /** Why a tool that should be quick has not answered. Without it, a call is waited for. */
  overdue?(): Promise<Error>;
  /** Tells of the indexing that a call is waiting for, until what it returns is called. */
  watchProgress?(listener: Required<ToolCall>["onProgress"]): () => void;
}

export function mcpServer<Subject>(toolset: Toolset<Subject>, host: Host<Subject>, name = "wikiplane"): Server {
  const { tools, resources = [], instructions } = toolset;
  const server = new Server(
    { name, version: WIKIPLANE_VERSION },
    { capabilities: { tools: {}, ...(resources.length > 0 && { resources: {} }) }, instructions },
  );
  server.setRequestHandler("tools/list", () => ({ tools: tools.map(listed) }));
  server.setRequestHandler("tools/call", ({ params }, { mcpReq }) => {
    const tool = tools.find((each) => each.name === params.name);
    if (!tool) throw new ProtocolError(ProtocolErrorCode.InvalidParams, `There is no tool "${params.name}".`);
    return reportingProgress(mcpReq, (call) => answer(host, tool, params.arguments, call));
  });
  if (resources.length > 0) mountResources(server, resources, () => host.subject());
  return server;
}

function listed<Subject>(tool: Tool<unknown, Subject>): ListedTool {
  const { name, description, inputSchema, overwrites = false, writes = overwrites, reachesOut = false } = tool;
  const annotations = {
    readOnlyHint: !writes,
    ...(writes && { destructiveHint: overwrites }),
    openWorldHint: reachesOut,
  };
  return { name, description, inputSchema, annotations };
}

async function answer<Subject>(
  host: Host<Subject>,
  tool: Tool<unknown, Subject>,
  args: unknown,
  call: ToolCall,
): Promise<CallToolResult> {
  let timer: NodeJS.Timeout | undefined;
  const tooLong = new Promise<never>((_, reject) => {
    if (host.overdue && !tool.isLong) timer = setTimeout(() => host.overdue?.().then(reject, reject), PATIENCE_MS);
  });
  // A long tool counts steps of its own.
  const unwatch = call.onProgress && !tool.isLong ? host.watchProgress?.(call.onProgress) : undefined;
  try {
    const result = await Promise.race([tool.run(host.subject(), args, call), tooLong]);
    return present(result, tool.structured, host.takeNotices?.() ?? []);
  } catch (error) {
    if (!(error instanceof WikiplaneError || call.signal?.aborted)) console.error(error);
    return { isError: true, content: [{ type: "text", text: `Error: ${messageOf(error)}` }] };
  } finally {
    clearTimeout(timer);
    unwatch?.();
  }
}

function present(result: unknown, structured: Tool["structured"], notices: string[]): CallToolResult {
  const blocks = (...texts: string[]): CallToolResult["content"] => texts.map((text) => ({ type: "text", text }));
  if (structured) {
    // A program reads this payload, so notices stay out of it.
    const structuredContent = structured === "plain" && isRecord(result) ? result : { result };
    return { content: blocks(JSON.stringify(result), ...notices), structuredContent };
  }
  if (typeof result === "string") return { content: blocks([result, ...notices].join("\n")) };
  return { content: blocks(JSON.stringify(notices.length > 0 ? { ...(result as object), notices } : result)) };
}

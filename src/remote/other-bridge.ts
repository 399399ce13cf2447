// A client of another bridge, or of any A2A agent that answers questions.

import { isRecord, stringsOf } from "../text/json.js";
import { recordOf } from "../text/loose.js";
import { A2aAgent, CARD_ROUTE } from "./a2a-agent.js";
import { type AgentResult, type AnswerMode, type Citation, RESULT_NAME, type Step } from "./agent-result.js";
import { Connection, type Endpoint, httpUrl } from "./connection.js";
import { type Fields, firstText, numberOf, recordsOf, unexpected } from "./fields.js";
import { McpSession } from "./mcp-session.js";
import { graphIn, pageOf } from "./payloads.js";
import { type Readiness, readinessOf } from "./readiness.js";
import type { SourcePage } from "./source.js";

const RUN_TOOL = "llmwiki_agent_run";

interface Introduction {
  name: string;
  description: string;
  settingsUrl: string | undefined;
}

export interface BridgeQuestion {
  query: string;
  mode?: AnswerMode | undefined;
  history?: { role: string; content: string }[] | undefined;
  /** By default, the bridge's own. */
  sources?: { id: string; name?: string; protocol: string; url: string }[] | undefined;
  signal?: AbortSignal | undefined;
}

export type BridgeAnswer = Pick<AgentResult, "answer" | "citations" | "graph" | "steps" | "limitations"> & {
  diagnostics: { severity: string; subject: string; message: string; remediation: string }[];
};

export class OtherBridge {
  private readonly base: URL;
  private readonly agent: A2aAgent | undefined;
  /** Even a bridge that is asked by A2A lists and reads its sources by MCP. */
  private readonly session: McpSession;

  constructor(endpoint: Endpoint & { protocol: "a2a" | "mcp" }) {
    const connection = new Connection(endpoint);
    this.base = connection.base;
    this.agent = endpoint.protocol === "a2a" ? new A2aAgent(connection) : undefined;
    this.session = new McpSession(new Connection({ ...endpoint, url: endpoint.url.replace(CARD_ROUTE, "") }));
  }

  /** It never fails. */
  readiness(signal?: AbortSignal): Promise<Readiness<Introduction>> {
    return readinessOf(() => this.introduction(signal));
  }

  async sources(signal?: AbortSignal): Promise<{ id: string; name: string; protocol: string; isReady: boolean }[]> {
    const { sources } = await this.tool("llmwiki_list_sources", {}, "llmwiki_sources", signal);
    return recordsOf(sources).flatMap(({ id, name, protocol, readiness }) =>
      typeof id === "string"
        ? { id, name: firstText(name) ?? id, protocol: String(protocol), isReady: recordOf(readiness).ready === true }
        : [],
    );
  }

  async read(sourceId: string, pageId: string, signal?: AbortSignal): Promise<SourcePage | undefined> {
    return pageOf((await this.tool("llmwiki_read", { sourceId, pageId }, "llmwiki_read", signal)).page);
  }

  async ask({ query, mode, history, sources, signal }: BridgeQuestion): Promise<BridgeAnswer> {
    const knowledgeSources = sources?.map(({ id, name, protocol, url }) => ({
      id,
      name,
      protocol,
      url,
      status: "ready",
    }));
    const data = { query, mode, messages: history, knowledgeSources };
    if (!this.agent) return answerOf(await this.tool(RUN_TOOL, data, RESULT_NAME, signal), "");
    const { artifact = {}, text } = await this.agent.send(data, RESULT_NAME, signal);
    return answerOf(artifact, text);
  }

  private async introduction(signal: AbortSignal | undefined): Promise<Introduction> {
    const reply = await (this.agent?.card(signal) ?? this.session.request("tools/list", {}, signal));
    if (!this.agent && !recordsOf(reply.tools).some(({ name }) => name === RUN_TOOL))
      throw unexpected(`a list of tools with ${RUN_TOOL}`);
    const about = { ...reply, ...recordOf(reply.metadata), ...recordOf(reply.serverInfo) };
    const settings = firstText(about.settingsUrl);
    return {
      name: firstText(reply.name, about.name) ?? "",
      description: firstText(reply.description) ?? "",
      settingsUrl: settings && httpUrl(settings, this.base)?.href,
    };
  }

  private async tool(name: string, args: Fields, key: string, signal: AbortSignal | undefined): Promise<Fields> {
    const value = recordOf(await this.session.callTool(name, args, signal))[key];
    if (isRecord(value)) return value;
    throw unexpected(`a result of ${name}`);
  }
}

function answerOf(data: Fields, text: string): BridgeAnswer {
  const answer = firstText(data.answer, text);
  if (answer === undefined) throw unexpected("an answer");
  return {
    answer,
    // None is dropped, since anchors count them.
    citations: recordsOf(data.citations).map(citationIn),
    graph: graphIn(recordOf(data.graph)),
    steps: recordsOf(data.steps).map(stepIn),
    limitations: stringsOf(data.limitations),
    diagnostics: recordsOf(data.diagnostics).map(({ severity, subject, message, remediation }) => ({
      severity: firstText(severity) ?? "warning",
      subject: firstText(subject) ?? "",
      message: firstText(message) ?? "",
      remediation: firstText(remediation) ?? "",
    })),
  };
}

function citationIn(given: Fields): Citation {
  const id = firstText(given.id) ?? "";
  const connectionId = firstText(given.connectionId) ?? "";
  return {
    id,
    pageId: firstText(given.pageId) ?? (id.startsWith(`${connectionId}:`) ? id.slice(connectionId.length + 1) : id),
    title: firstText(given.title) ?? id,
    path: firstText(given.path) ?? "",
    snippet: firstText(given.snippet) ?? "",
    connectionId,
    sourceRefs: stringsOf(given.sourceRefs),
    startLine: numberOf(given.startLine),
    endLine: numberOf(given.endLine),
  };
}

function stepIn({ id, label, status, detail, timestamp, latencyMs, error }: Fields, index: number): Step {
  return {
    id: firstText(id) ?? `step-${index + 1}`,
    label: firstText(label, id) ?? "",
    status: status === "error" ? "error" : "done",
    detail: firstText(detail) ?? "",
    timestamp: firstText(timestamp) ?? "",
    latencyMs: numberOf(latencyMs),
    error: firstText(error),
  };
}

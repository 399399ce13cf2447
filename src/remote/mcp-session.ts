// MCP over HTTP. The official client cannot serve here, since llmwiki-serve's `/mcp` refuses the handshake.
import { isRecord } from "../text/json.js";
import { recordOf } from "../text/loose.js";
import type { Connection } from "./connection.js";
import { type Fields, firstText, numberOf, parsedJson, recordsOf, unexpected } from "./fields.js";
import { asRemoteError, RemoteError } from "./remote-error.js";

const PROTOCOL_VERSION = "2025-06-18";

export class McpSession {
  private readonly connection: Connection;
  private readonly url: URL;
  private handshake: Promise<Record<string, string>> | undefined;
  private lastId = 0;

  constructor(connection: Connection) {
    this.connection = connection;
    this.url = connection.at(/\/mcp(?:\/stream)?$/.test(connection.path) ? "" : "/mcp");
  }

  /** A tool's payload, which may come bare, as `structuredContent` or as JSON text. */
  async callTool(name: string, args: Fields, signal?: AbortSignal): Promise<unknown> {
    const result = await this.request("tools/call", { name, arguments: args }, signal);
    if (result.isError === true) throw new RemoteError("refused", `The server's tool ${name} failed.`);
    if (isRecord(result.structuredContent)) return result.structuredContent;
    const text = firstText(...recordsOf(result.content).map((part) => part.text));
    return text === undefined ? result : parsedJson(text);
  }

  /** Shakes hands only with a server that insists, and again when it has forgotten the session. */
  async request(method: string, params: Fields, signal?: AbortSignal): Promise<Fields> {
    const tried = this.handshake;
    try {
      return (await this.exchange(method, params, (await tried) ?? {}, signal)).result;
    } catch (error) {
      const { status } = asRemoteError(error).details;
      if (status !== 400 && !(tried && status === 404)) throw error;
    }
    if (this.handshake === tried || !this.handshake) this.handshake = this.shakeHands(signal);
    return (await this.exchange(method, params, await this.handshake, signal)).result;
  }

  private async shakeHands(signal: AbortSignal | undefined): Promise<Record<string, string>> {
    try {
      const clientInfo = { name: "wikiplane", version: WIKIPLANE_VERSION };
      const params = { protocolVersion: PROTOCOL_VERSION, capabilities: {}, clientInfo };
      const { result, session } = await this.exchange("initialize", params, {}, signal);
      const headers = {
        "mcp-protocol-version": firstText(result.protocolVersion) ?? PROTOCOL_VERSION,
        ...(session && { "mcp-session-id": session }),
      };
      await this.post({ method: "notifications/initialized" }, headers, signal);
      return headers;
    } catch (error) {
      this.handshake = undefined;
      throw error;
    }
  }

  private async exchange(
    method: string,
    params: Fields,
    sessionHeaders: Record<string, string>,
    signal: AbortSignal | undefined,
  ): Promise<{ result: Fields; session: string | undefined }> {
    const { text, headers } = await this.post({ id: ++this.lastId, method, params }, sessionHeaders, signal);
    const texts = headers["content-type"]?.includes("text/event-stream") ? eventData(text) : [text];
    const reply = recordsOf(texts.map(parsedJson)).find((message) => "result" in message || "error" in message);
    if (reply?.error) {
      const rpcCode = numberOf(recordOf(reply.error).code);
      throw new RemoteError("refused", `The server answered with JSON-RPC error ${rpcCode ?? "?"}.`, { rpcCode });
    }
    if (!isRecord(reply?.result)) throw unexpected("JSON-RPC");
    return { result: reply.result, session: headers["mcp-session-id"] };
  }

  private post(
    message: Fields,
    headers: Record<string, string>,
    signal: AbortSignal | undefined,
  ): ReturnType<Connection["send"]> {
    return this.connection.send(this.url, {
      body: { jsonrpc: "2.0", ...message },
      headers: { accept: "application/json, text/event-stream", ...headers },
      signal,
    });
  }
}

function eventData(stream: string): string[] {
  return stream
    .split(/\r?\n\r?\n/)
    .map((event) =>
      event
        .split(/\r?\n/)
        .flatMap((line) => (line.startsWith("data:") ? line.slice("data:".length) : []))
        .join("\n")
        .trim(),
    )
    .filter(Boolean);
}

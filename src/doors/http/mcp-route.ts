// One route for every kind of MCP client. It keeps no session and replies in plain JSON, which Streamable HTTP allows,
// so a client that skips the handshake and the headers is answered just as one that does not.
import type { Context, Handler } from "hono";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import { isRecord } from "../../text/json.js";
import { readJson } from "./body.js";
import type { ModernHandler } from "./mcp-modern.js";
import { capabilitiesOf, type McpService, type Method, methodsOf, RPC, RpcError, toRpcError } from "./mcp-service.js";
import { Refusal } from "./refusal.js";

const HANDSHAKE_VERSIONS = ["2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05"];
const MODERN_VERSION = "2026-07-28";
const VERSION_KEY = "io.modelcontextprotocol/protocolVersion";
const MAX_BATCH = 32;

/** `invalidStatus` is the HTTP status of a body that is no JSON-RPC request. */
export function mcpRoute(service: McpService, invalidStatus: ContentfulStatusCode = 400): Handler {
  const own = methodsOf(service);
  const methods = new Map([...own, ...openingMethods(service)]);
  let modern: Promise<ModernHandler> | undefined;
  const loadModern = async (): Promise<ModernHandler> =>
    (await import("./mcp-modern.js")).modernHandler({
      identify: () => service.describe().catch(() => ({ name: "wikiplane" })),
      capabilities: capabilitiesOf(service),
      methods: own,
    });

  const answer = async (message: unknown, context: Context): Promise<object | undefined> => {
    if (!isMessage(message)) return failure(message, new RpcError(RPC.request, "A request needs a method."));
    const { id = null, method, params } = message;
    if (typeof method !== "string" || (id === null && method.startsWith("notifications/"))) return undefined;
    try {
      const run = methods.get(method);
      if (!run) throw new RpcError(RPC.method, "Method not found");
      const given = params ?? {};
      if (!isRecord(given)) throw new RpcError(RPC.params, "params must be an object.");
      return { jsonrpc: "2.0", id, result: await run(given, context.req.raw) };
    } catch (error) {
      return failure(message, toRpcError(error, service));
    }
  };

  return async (context) => {
    const refuse = (status: ContentfulStatusCode, code: number, message: string, body?: unknown): Response =>
      context.json(failure(body, new RpcError(code, message)), status);
    if (context.req.method !== "POST") {
      context.header("Allow", "POST");
      return refuse(405, RPC.internal, "Method not allowed: this server keeps no session, and takes only POST.");
    }
    if (!/(?:application|\*)\/(?:json|\*)/i.test(context.req.header("accept") || "*/*"))
      return refuse(406, RPC.request, "The client must accept application/json.");
    const body = await readJson(context).catch((error: Refusal) => error);
    if (body instanceof Refusal) return refuse(invalidStatus, RPC.parse, body.message);
    if (isModern(context, body)) {
      modern ??= loadModern();
      const response = await (await modern)(context.req.raw, body);
      return context.newResponse(response.body, response);
    }
    const messages = Array.isArray(body) ? body : [body];
    if (messages.length > MAX_BATCH) return refuse(400, RPC.request, `A batch holds at most ${MAX_BATCH} requests.`);
    if (!messages.some(isMessage)) return refuse(invalidStatus, RPC.request, "A request needs a method.", body);
    const replies = (await Promise.all(messages.map((each) => answer(each, context)))).filter(Boolean);
    return replies.length === 0 ? context.body(null, 202) : context.json(Array.isArray(body) ? replies : replies[0]);
  };
}

function openingMethods(service: McpService): [string, Method][] {
  const introduce = async (): Promise<object> => {
    const { name, instructions } = await service.describe();
    return { capabilities: capabilitiesOf(service), serverInfo: { name, version: WIKIPLANE_VERSION }, instructions };
  };
  const agree = (asked: unknown): string | undefined =>
    HANDSHAKE_VERSIONS.find((version) => version === asked) ?? HANDSHAKE_VERSIONS[0];
  return [
    ["ping", async () => ({})],
    ["initialize", async (params) => ({ protocolVersion: agree(params.protocolVersion), ...(await introduce()) })],
    [
      "server/discover",
      async () => ({ supportedVersions: [MODERN_VERSION, ...HANDSHAKE_VERSIONS], ...(await introduce()) }),
    ],
  ];
}

/** An unknown version counts too, since the SDK knows how to refuse it. */
function isModern(context: Context, body: unknown): boolean {
  const version = context.req.header("mcp-protocol-version");
  const meta = isRecord(body) && isRecord(body.params) ? body.params._meta : undefined;
  return (version !== undefined && !HANDSHAKE_VERSIONS.includes(version)) || (isRecord(meta) && VERSION_KEY in meta);
}

/** A request, a notification or a reply. The `jsonrpc` key may be left out, as hand-written clients do. */
function isMessage(value: unknown): value is Record<string, unknown> {
  if (!isRecord(value) || (value.jsonrpc ?? "2.0") !== "2.0") return false;
  return typeof value.method === "string" || "result" in value || "error" in value;
}

function failure(request: unknown, { code, message, data }: RpcError): object {
  return { jsonrpc: "2.0", id: (isRecord(request) ? request.id : undefined) ?? null, error: { code, message, data } };
}

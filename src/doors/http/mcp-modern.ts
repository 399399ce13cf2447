// MCP from 2026-07-28 on, where each request carries its own version. The SDK is loaded with the first of them.
import { createMcpHandler, ProtocolError, Server, type ServerResult } from "@modelcontextprotocol/server";
import type { Method } from "./mcp-service.js";

interface Offer {
  identify(): Promise<{ name: string; instructions?: string }>;
  capabilities: Record<string, Record<string, never>>;
  methods: Map<string, Method>;
}

export type ModernHandler = (request: Request, parsedBody: unknown) => Promise<Response>;

export function modernHandler({ identify, capabilities, methods }: Offer): ModernHandler {
  const handler = createMcpHandler(
    async ({ requestInfo }) => {
      const headers = requestInfo?.headers ?? new Headers();
      const { name, instructions } = await identify();
      const server = new Server({ name, version: WIKIPLANE_VERSION }, { capabilities, instructions });
      for (const [method, run] of methods) {
        server.setRequestHandler(method as "ping", ({ params }, { mcpReq }) =>
          (
            run(params ?? {}, { signal: mcpReq.signal, headers }) as Promise<ServerResult & Record<string, never>>
          ).catch(({ code, message, data }) => Promise.reject(new ProtocolError(code, message, data))),
        );
      }
      return server;
    },
    { legacy: "reject" },
  );
  return (request, parsedBody) => handler.fetch(request, { parsedBody });
}

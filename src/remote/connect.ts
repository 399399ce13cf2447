import { a2aSource } from "./a2a.js";
import { Connection, type Endpoint, SOURCE_CALL_HEADER } from "./connection.js";
import { httpSource } from "./llmwiki-http.js";
import { mcpSource } from "./mcp.js";
import { readinessOf } from "./readiness.js";
import type { SourceClient, SourceProtocol } from "./source.js";

const PROTOCOLS = { "llmwiki-http": httpSource, mcp: mcpSource, a2a: a2aSource };

/** Nothing is sent until a method is called. With no protocol named, the URL's ending decides. */
export function connectSource(endpoint: Endpoint & { protocol?: SourceProtocol | undefined }): SourceClient {
  const connection = new Connection({ ...endpoint, headers: { [SOURCE_CALL_HEADER]: "1" } });
  const client = PROTOCOLS[endpoint.protocol ?? protocolOf(connection.path)](connection);
  return { ...client, readiness: (options) => readinessOf(async () => ({ bundle: await client.bundle(options) })) };
}

function protocolOf(path: string): SourceProtocol {
  if (/\/mcp(?:\/stream)?$/.test(path)) return "mcp";
  return path.endsWith("/agent-card.json") ? "a2a" : "llmwiki-http";
}

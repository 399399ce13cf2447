import { createServer, type ServerResponse } from "node:http";
import { type AddressInfo, isIPv6 } from "node:net";
import { getRequestListener } from "@hono/node-server";
import { messageOf, systemCodeOf, WikiplaneError } from "../../model/errors.js";
import { wholeNumber } from "../../operations/input.js";

const STOP_SIGNALS = ["SIGTERM", "SIGINT"] as const;
const GRACE_MS = 30_000;
/** Longer than clients keep an idle connection, so that it is never we who close one as a request sets out on it. */
const KEEP_ALIVE_MS = 65_000;

export interface Listening {
  /** Such as `http://127.0.0.1:8765`, with the real port if 0 was asked for. */
  url: string;
  port: number;
  /** Takes no more requests and finishes those under way. What is still open after the grace is cut. */
  stop(graceMs?: number): Promise<void>;
}

/** Call `checkBind` first. */
export async function listen(
  app: { fetch: Parameters<typeof getRequestListener>[0] },
  { host, port }: { host: string; port: number },
): Promise<Listening> {
  wholeNumber("port", port, 0, 65_535);
  // "localhost" may mean ::1 to us and 127.0.0.1 to a client.
  const address = host.toLowerCase() === "localhost" ? "127.0.0.1" : host.replace(/^\[|\]$/g, "");
  const answer = getRequestListener(app.fetch);
  const underWay = new Set<ServerResponse>();
  const server = createServer({ keepAliveTimeout: KEEP_ALIVE_MS }, (request, response) => {
    underWay.add(response);
    // A connection that was opened just before the stop must not be kept for further requests.
    if (!server.listening) response.shouldKeepAlive = false;
    response.once("close", () => {
      underWay.delete(response);
      if (!server.listening && underWay.size === 0) server.closeAllConnections();
    });
    void answer(request, response);
  });
  await new Promise<void>((resolve, reject) => {
    server.once("error", (error) => reject(listenFailure(error, address, port))).listen(port, address, resolve);
  });
  const bound = (server.address() as AddressInfo).port;
  return {
    url: `http://${isIPv6(address) ? `[${address}]` : address}:${bound}`,
    port: bound,
    stop: (graceMs = GRACE_MS) =>
      new Promise((resolve) => {
        const cut = setTimeout(() => server.closeAllConnections(), underWay.size > 0 ? graceMs : 0);
        for (const response of underWay) {
          response.shouldKeepAlive = false;
          // An MCP subscription never finishes by itself.
          if (response.req.headers["mcp-method"] === "subscriptions/listen") response.destroy();
        }
        server.close(() => resolve(clearTimeout(cut)));
      }),
  };
}

/** Resolves once SIGTERM or Ctrl-C has stopped the server. A second signal ends the process at once. */
export function untilStopped(server: Pick<Listening, "stop">): Promise<void> {
  return new Promise((resolve) => {
    const stop = (): void => {
      for (const signal of STOP_SIGNALS) process.off(signal, stop);
      resolve(server.stop());
    };
    for (const signal of STOP_SIGNALS) process.on(signal, stop);
  });
}

function listenFailure(error: unknown, host: string, port: number): WikiplaneError {
  const code = systemCodeOf(error);
  if (code === "EADDRINUSE")
    return new WikiplaneError(
      "busy",
      `Port ${port} on ${host} is in use.`,
      "Stop what uses it, or pass another --port.",
    );
  if (code === "EACCES")
    return new WikiplaneError("usage", `This user may not listen on port ${port}.`, "Pass a --port above 1023.");
  const cause = /^(?:EADDRNOTAVAIL|ENOTFOUND|EAI_)/.test(code ?? "") ? "it is not this machine's" : messageOf(error);
  return new WikiplaneError("usage", `Cannot listen on ${host}: ${cause}.`, "Pass another --host, such as 127.0.0.1.");
}

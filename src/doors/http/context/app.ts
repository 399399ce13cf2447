// The context server's routes. Whatever goes wrong, a client is told no path of this machine.
import { type Context, Hono } from "hono";
import { WikiplaneError } from "../../../model/errors.js";
import type { ServedWiki } from "../../../operations/server/wiki.js";
import { guard } from "../guard.js";
import { ioLog } from "../io-log.js";
import { mcpRoute } from "../mcp-route.js";
import { Refusal } from "../refusal.js";
import { mountA2a } from "./a2a-routes.js";
import { A2A_ROUTES } from "./discovery.js";
import { contextMcp } from "./mcp-tools.js";
import { openApiDocument, plainManual } from "./openapi.js";
import { type Operation, operationsOf } from "./operations.js";
import { decodedId, NO_SUCH_PAGE } from "./page-reply.js";
import { InvalidInput } from "./parameters.js";
import { readObject } from "./read-object.js";
import type { ContextSettings } from "./settings.js";

const READ_PREFIX = "/read/";

export function contextApp(wiki: ServedWiki, settings: ContextSettings): Hono {
  const { access, log, hasA2a } = settings;
  const operations = operationsOf(wiki, settings);
  const app = new Hono({ strict: false });
  app.use(guard({ access: () => access, preflightStatus: 200 }));
  if (log) app.use(ioLog({ write: log, secrets: () => [access.token] }));

  for (const operation of operations) {
    app.on(operation.method, operation.path.replace("{page_id}", "*"), (context) => answer(context, operation));
  }
  const mcp = mcpRoute(contextMcp(wiki, settings, operations), 422);
  app.all("/mcp", mcp).all("/mcp/stream", mcp);
  if (hasA2a) mountA2a(app, wiki, settings, operations.find(({ path }) => path === "/query") as Operation);
  app.get("/openapi.json", (context) => context.json(openApiDocument(operations, settings)));
  app.get("/docs", (context) => context.text(plainManual(operations, settings)));

  const paths = [
    ...operations.map(({ path }) => path),
    "/openapi.json",
    "/docs",
    ...(hasA2a ? Object.values(A2A_ROUTES) : []),
  ];
  app.notFound((context) =>
    paths.includes(context.req.path) || context.req.path.startsWith(READ_PREFIX)
      ? context.json({ detail: "Method Not Allowed" }, 405)
      : context.json({ detail: "Not Found" }, 404),
  );
  app.onError((error, context) => failure(context, error, settings));
  return app;
}

async function answer(context: Context, { method, path, run }: Operation): Promise<Response> {
  if (method === "post") return context.json(await run(await readObject(context), "body"));
  const inPath = path.startsWith(READ_PREFIX) && {
    page_id: decodedId(new URL(context.req.url).pathname.slice(READ_PREFIX.length)),
  };
  const reply = await run({ ...context.req.queries(), ...inPath }, "query");
  return reply === NO_SUCH_PAGE ? context.json({ detail: "page not found" }, 404) : context.json(reply);
}

function failure(context: Context, error: Error, { onFault }: ContextSettings): Response {
  const coded = (status: 404 | 422 | 503, code: string, message: string): Response =>
    context.json({ error: { code, message } }, status);
  if (error instanceof InvalidInput) return context.json({ detail: error.detail }, 422);
  if (error instanceof Refusal)
    return error.status === 422
      ? coded(422, error.code, error.message)
      : context.json({ detail: error.message }, error.status);
  const code = error instanceof WikiplaneError ? error.code : undefined;
  if (code === "usage" || code === "limit") return context.json({ detail: error.message }, 400);
  onFault(error);
  if (code === "bad-root" || code === "not-found")
    return coded(404, "wiki_root_missing", "The wiki is no longer there.");
  if (code === undefined) return context.text("Internal Server Error", 500);
  context.header("Retry-After", "1");
  return coded(503, "wiki_unavailable", "The wiki cannot be read just now. The server's output says why.");
}

import { type Context, Hono } from "hono";
import { suffixOf } from "../../model/paths.js";
import { viewImage } from "../../operations/views/read.js";
import type { Workspace } from "../../operations/workspace.js";
import { hasToken, isSameOrigin } from "../http/access.js";
import { guard } from "../http/guard.js";
import { Refusal } from "../http/refusal.js";
import { Asking } from "./ask.js";
import { type Call, failureOf, inputOf } from "./call.js";
import { DECISIONS, READS } from "./calls.js";
import { assets, htmlPage } from "./static-files.js";

export const HOST = "127.0.0.1";

const IMAGE_TYPES: Record<string, string> = {
  ".png": "image/png",
  ".jpg": "image/jpeg",
  ".jpeg": "image/jpeg",
  ".gif": "image/gif",
  ".webp": "image/webp",
  ".avif": "image/avif",
  ".svg": "image/svg+xml",
};

export function workbench(workspace: Workspace, token: string): Hono {
  const app = new Hono();
  const mount = (calls: Record<string, Call<unknown, unknown>>): void => {
    for (const [name, call] of Object.entries(calls))
      app.post(`/api/${name}`, (context) => answer(context, workspace, call));
  };
  app.onError((error, context) => {
    const { status, ...failure } = failureOf(error, workspace);
    return context.json({ error: failure }, status);
  });
  app.use(guard({ access: () => ({ host: HOST, allowsLoopbackOrigins: false }) }));
  app.route("/", assets());
  app.get("/image", (context) => image(context, workspace));
  mount(READS);
  app.post("/api/access", (context) => context.json({ result: hasToken(token, context.req.header("authorization")) }));

  // All that follows changes something, spends a key or reaches another server.
  app.use("/api/*", (context, next) => {
    requireOwnPage(context, token);
    return next();
  });
  const asking = new Asking(workspace);
  mount({ ...DECISIONS, ...asking.calls });
  app.route("/api", asking.routes());
  app.all("/api/*", () => {
    throw new Refusal(404, "not_found", "There is no such call. Reload the page.");
  });
  return app.get("*", (context) => htmlPage(context, "index.html"));
}

function requireOwnPage({ req }: Context, token: string): void {
  if (!hasToken(token, req.header("authorization")))
    throw new Refusal(401, "unauthorized", "This tab may only read. Open the link that `wikiplane ui` printed.");
  // A browser names the origin of every request but a GET.
  if (req.method !== "GET" && !isSameOrigin(req.header("origin") ?? "", req.header("host")))
    throw new Refusal(403, "origin_not_allowed", "Only the workbench's own page may do this.");
}

async function answer(context: Context, workspace: Workspace, call: Call<unknown, unknown>): Promise<Response> {
  return context.json({ result: await call.run(workspace, await inputOf(context, call.input)) });
}

async function image(context: Context, workspace: Workspace): Promise<Response> {
  const { path = "", name } = context.req.query();
  // A name with another suffix could fetch a file that is no image.
  const type = suffixOf(name ?? path) === suffixOf(path) && IMAGE_TYPES[suffixOf(path)];
  const bytes = type && (await viewImage(workspace, path, name).catch(() => undefined));
  // The page shows the image's description in its place.
  if (!bytes) return context.body(null, 204);
  return context.body(new Uint8Array(bytes), 200, {
    "Content-Type": type,
    // An SVG file may hold scripts, and may be opened by itself.
    "Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'; sandbox",
    "Cross-Origin-Resource-Policy": "same-origin",
  });
}

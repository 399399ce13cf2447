import { type Context, Hono } from "hono";
import { messageOf, WikiplaneError } from "../../model/errors.js";
import { suffixOf } from "../../model/paths.js";
import { viewImage } from "../../operations/views/read.js";
import type { Workspace } from "../../operations/workspace.js";
import { readJson } from "../http/body.js";
import { guard } from "../http/guard.js";
import { Refusal } from "../http/refusal.js";
import { type Call, READS } from "./calls.js";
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

export function workbench(workspace: Workspace): Hono {
  const app = new Hono();
  app.onError((error, context) => {
    if (error instanceof Refusal)
      return context.json({ error: { code: error.code, message: error.message } }, error.status);
    workspace.notify(`internal error: ${error.stack}`);
    return context.json({ error: { code: "internal", message: messageOf(error) } }, 500);
  });
  app.use(guard({ access: () => ({ host: HOST, allowsLoopbackOrigins: false }) }));
  app.route("/", assets());
  for (const [name, call] of Object.entries(READS))
    app.post(`/api/${name}`, (context) => answer(context, workspace, call));
  app.get("/image", (context) => image(context, workspace));
  app.all("/api/*", () => {
    throw new Refusal(404, "not_found", "There is no such call. Reload the page.");
  });
  return app.get("*", (context) => htmlPage(context, "index.html"));
}

/** A failure that the user can mend, such as a missing page, is an answer like any other, and no HTTP error. */
async function answer(context: Context, workspace: Workspace, call: Call<unknown, unknown>): Promise<Response> {
  const input = call.input.safeParse((await readJson(context)) ?? {});
  if (!input.success) {
    const field = input.error.issues[0]?.path.join(".") || "body";
    throw new Refusal(400, "bad_request", `The request's "${field}" is missing or not valid.`);
  }
  try {
    return context.json({ result: await call.run(workspace, input.data) });
  } catch (error) {
    if (!(error instanceof WikiplaneError)) throw error;
    return context.json({ error: { code: error.code, message: error.message } });
  }
}

async function image(context: Context, workspace: Workspace): Promise<Response> {
  const path = context.req.query("path") ?? "";
  const type = IMAGE_TYPES[suffixOf(path)];
  const bytes = type && (await viewImage(workspace, path).catch(() => undefined));
  // The page shows the image's description in its place.
  if (!bytes) return context.body(null, 204);
  return context.body(new Uint8Array(bytes), 200, {
    "Content-Type": type,
    // An SVG file may hold scripts, and may be opened by itself.
    "Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'; sandbox",
    "Cross-Origin-Resource-Policy": "same-origin",
  });
}

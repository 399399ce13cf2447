// The built web app, and the policy under which a browser runs it.
import { readFile } from "node:fs/promises";
import { extname } from "node:path";
import { type Context, Hono } from "hono";
import { systemCodeOf } from "../../model/errors.js";
import { webFile } from "../../project/web-files.js";

const POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "img-src 'self' data:",
  "connect-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
  // The sanitiser is the only way from a string to the document.
  "require-trusted-types-for 'script'",
  "trusted-types dompurify",
].join("; ");

const TYPES: Record<string, string> = { ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

/** The page for a bridge's `/settings`. It holds no data, so it goes in front of the token check. */
export function settingsPage(): Hono {
  return assets().get("/settings", (context) => htmlPage(context, "settings.html"));
}

export function assets(): Hono {
  return new Hono().get("/assets/:name{[\\w-][\\w.-]*}", async (context) => {
    const name = context.req.param("name");
    const type = TYPES[extname(name)];
    const text = type && (await readBuilt(`assets/${name}`));
    if (!text) return context.text("There is no such file. Reload the page.", 404);
    // Each name holds a digest of the content.
    const headers = { "Content-Type": `${type}; charset=utf-8`, "Cache-Control": "max-age=31536000, immutable" };
    return context.body(text, 200, headers);
  });
}

export async function htmlPage(context: Context, name: string): Promise<Response> {
  const html = await readBuilt(name);
  if (!html) return context.text("This build of wikiplane has no workbench. Run `npm run build`.", 503);
  return context.html(html, 200, {
    "Content-Security-Policy": POLICY,
    "Cross-Origin-Opener-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-cache",
  });
}

async function readBuilt(name: string): Promise<string | undefined> {
  try {
    return await readFile(webFile(name), "utf8");
  } catch (error) {
    if (systemCodeOf(error) === "ENOENT" || systemCodeOf(error) === "ENAMETOOLONG") return undefined;
    throw error;
  }
}

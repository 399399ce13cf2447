// A line of JSON for each exchange, for those who ask for one. Headers are never logged, and known secrets are removed.
import { appendFileSync, mkdirSync } from "node:fs";
import { dirname } from "node:path";
import type { MiddlewareHandler } from "hono";
import { messageOf, WikiplaneError } from "../../model/errors.js";
import { redactSecrets } from "../../text/secrets.js";

const MAX_LOGGED_CHARS = 64 << 10;
const SECRET_FIELD = /("[\w-]{0,40}(?:key|token|secret|password|authorization)"\s*:\s*)"(?:[^"\\]|\\.)*"?/gi;

interface LogOptions {
  write(line: string): void;
  /** False leaves only the method, route, status and time. */
  hasBodies?: boolean;
  /** Values that must not be logged, such as the server's token. */
  secrets?(): (string | undefined)[];
}

/** Goes after `guard`, which limits the size of what is read here. */
export function ioLog({ write, hasBodies = true, secrets }: LogOptions): MiddlewareHandler {
  const clean = (text: string): string =>
    (secrets?.() ?? [])
      .reduce<string>((rest, secret) => (secret ? rest.replaceAll(secret, "[redacted]") : rest), redactSecrets(text))
      .slice(0, MAX_LOGGED_CHARS)
      .replace(SECRET_FIELD, '$1"[redacted]"');
  return async (context, next) => {
    const started = performance.now();
    const { req } = context;
    const request = hasBodies ? await req.text().catch(() => "") : "";
    await next();
    const isStream = context.res.headers.get("content-type")?.includes("event-stream");
    const entry = {
      time: new Date().toISOString(),
      method: req.method,
      path: hasBodies ? clean(req.path + new URL(req.url).search) : req.routePath,
      status: context.res.status,
      duration_ms: Math.round(performance.now() - started),
      ...(hasBodies && {
        request: clean(request),
        response: isStream ? null : clean(await context.res.clone().text()),
      }),
    };
    write(JSON.stringify(entry));
  };
}

/** A `write` that appends to a file which only its owner can read. A full disk costs log lines, never requests. */
export function logFile(path: string, onNotice: (message: string) => void): (line: string) => void {
  const append = (text: string): void => appendFileSync(path, text, { mode: 0o600 });
  try {
    mkdirSync(dirname(path), { recursive: true });
    append("");
  } catch (error) {
    throw new WikiplaneError("storage", `The log cannot be written: ${messageOf(error)}.`, "Choose another file.");
  }
  let hasFailed = false;
  return (line) => {
    try {
      append(`${line}\n`);
      hasFailed = false;
    } catch (error) {
      if (!hasFailed) onNotice(`The log cannot be written: ${messageOf(error)}.`);
      hasFailed = true;
    }
  };
}

// One JSON call to a model's endpoint, tried again while the fault may pass.
import { setTimeout as sleep } from "node:timers/promises";
import { messageOf, systemCodeOf, WikiplaneError } from "../model/errors.js";
import { isRecord } from "../text/json.js";
import { oneLine } from "../text/lines.js";
import { redactSecrets } from "../text/secrets.js";

const RETRY_WAITS_MS = [1000, 4000, 16_000];
const MAX_ASKED_WAIT_MS = 120_000;
const MAX_REPLY_BYTES = 256 * 2 ** 20;
const DETAIL_LENGTH = 300;
const DROPPED = /^(?:UND_ERR_SOCKET|ECONNRESET|EPIPE)$/;

export interface JsonRequest<Result> {
  url: string;
  key: string | undefined;
  body: unknown;
  timeoutMs: number;
  isRetried: boolean;
  /** Gives undefined for a reply of the wrong shape. */
  read(reply: unknown): Result | undefined;
  /** What the user can do about a status, or about no answer at all. */
  hint(status: number | undefined): string;
  onNotice?: ((message: string) => void) | undefined;
}

export class EndpointError extends WikiplaneError {
  readonly status: number | undefined;
  /** The endpoint's own words. */
  readonly detail: string;

  constructor(message: string, hint: string, status: number | undefined, detail: string) {
    super("provider", message, hint);
    this.status = status;
    this.detail = detail;
  }
}

interface Fault {
  what: string;
  detail?: string;
  status?: number;
  isLasting?: boolean;
  waitMs?: number | undefined;
}

export async function postJson<Result>(request: JsonRequest<Result>): Promise<Result> {
  for (let tries = 0; ; tries++) {
    const outcome = await tryOnce(request);
    if ("result" in outcome) return outcome.result;
    // A server may close an idle connection just as it is used again, which says nothing of its health.
    if (tries === 0 && DROPPED.test(outcome.detail ?? "")) continue;
    // Endpoints repeat a bad key in their complaint.
    const said = outcome.detail ?? "";
    const detail = oneLine(
      redactSecrets(request.key ? said.replaceAll(request.key, "[redacted]") : said),
      DETAIL_LENGTH,
    );
    const message = `${request.url} ${outcome.what}${detail && `: ${detail.replace(/\.$/, "")}`}.`;
    const longest = request.isRetried && !outcome.isLasting ? RETRY_WAITS_MS[tries] : undefined;
    const waitMs = outcome.waitMs ?? (longest ?? 0) * (0.5 + Math.random() / 2);
    if (longest === undefined || waitMs > MAX_ASKED_WAIT_MS)
      throw new EndpointError(message, request.hint(outcome.status), outcome.status, detail);
    request.onNotice?.(`${message} Trying again in ${Math.ceil(waitMs / 1000)} s.`);
    await sleep(waitMs);
  }
}

async function tryOnce<Result>(request: JsonRequest<Result>): Promise<{ result: Result } | Fault> {
  const { url, key, body, timeoutMs } = request;
  try {
    const response = await fetch(url, {
      method: "POST",
      headers: { "content-type": "application/json", ...(key && { authorization: `Bearer ${key}` }) },
      body: JSON.stringify(body),
      // A redirect would take the text somewhere that the user did not name.
      redirect: "manual",
      signal: AbortSignal.timeout(timeoutMs),
    });
    const { status } = response;
    const text = await textOf(response);
    if (text === undefined) return { what: "sent an endless reply", status, isLasting: true };
    const reply = parsed(text);
    const result = response.ok ? request.read(reply) : undefined;
    if (result !== undefined) return { result };
    const fault = { status, detail: complaintOf(reply), waitMs: askedWait(response) };
    if (response.ok) return { ...fault, what: `sent ${reply === undefined ? "no valid JSON" : "an unexpected reply"}` };
    const isLasting = status < 500 && status !== 429 && status !== 408;
    return { ...fault, what: `answered ${status}`, detail: reply === undefined ? text : fault.detail, isLasting };
  } catch (error) {
    if (error instanceof Error && error.name === "TimeoutError")
      return { what: `did not answer within ${timeoutMs / 1000} s` };
    const detail = networkCause(error);
    return { what: "cannot be reached", detail, isLasting: /^(?:ECONNREFUSED|ENOTFOUND)$|CERT|SSL/.test(detail) };
  }
}

/** `fetch` itself says only that it failed. */
export function networkCause(error: unknown): string {
  const cause = (error instanceof Error && error.cause) || error;
  return systemCodeOf(cause) ?? messageOf(cause);
}

async function textOf(response: Response): Promise<string | undefined> {
  const parts: Uint8Array[] = [];
  let size = 0;
  for await (const part of response.body ?? []) {
    size += part.length;
    if (size > MAX_REPLY_BYTES) return undefined;
    parts.push(part);
  }
  return new TextDecoder().decode(Buffer.concat(parts));
}

function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function complaintOf(reply: unknown): string {
  if (typeof reply === "string") return reply;
  return isRecord(reply) ? complaintOf(reply.error ?? reply.message ?? reply.detail) : "";
}

/** `Retry-After` holds seconds or a date. */
function askedWait(response: Response): number | undefined {
  const asked = response.headers.get("retry-after") ?? "";
  const waitMs = /^\d+(?:\.\d+)?$/.test(asked) ? Number(asked) * 1000 : Date.parse(asked) - Date.now();
  return Number.isNaN(waitMs) ? undefined : Math.max(0, waitMs);
}

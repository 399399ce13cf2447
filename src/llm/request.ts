// One JSON call to a model's endpoint.

import { messageOf, systemCodeOf } from "../model/errors.js";
import { isRecord, jsonOrUndefined } from "../text/json.js";
import { askedWait, type Fault, isLastingStatus, late, type RetryPolicy, unreachable, withRetries } from "./retry.js";

export const MAX_REPLY_BYTES = 256 * 2 ** 20;

interface JsonRequest<Result> extends RetryPolicy {
  body: unknown;
  timeoutMs: number;
  /** Gives undefined for a reply of the wrong shape. */
  read(reply: unknown): Result | undefined;
}

export function postJson<Result>(request: JsonRequest<Result>): Promise<Result> {
  return withRetries(request, () => tryOnce(request));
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
    if (text === undefined) return { kind: "broken", what: "sent an endless reply", status, isLasting: true };
    const result = response.ok ? request.read(jsonOrUndefined(text)) : undefined;
    return result === undefined ? replyFault(status, text, response.headers.get("retry-after")) : { result };
  } catch (error) {
    return error instanceof Error && error.name === "TimeoutError" ? late(timeoutMs) : unreachable(networkCause(error));
  }
}

/** What is wrong with a reply that came whole and could not be used. */
export function replyFault(status: number, body: string, retryAfter: string | null | undefined): Fault {
  const reply = jsonOrUndefined(body);
  const fault = { status, detail: complaintOf(reply), waitMs: askedWait(retryAfter) };
  if (status < 300)
    return { ...fault, kind: "broken", what: `sent ${reply === undefined ? "no valid JSON" : "an unexpected reply"}` };
  const detail = reply === undefined ? body : fault.detail;
  return { ...fault, kind: "refused", what: `answered ${status}`, detail, isLasting: isLastingStatus(status) };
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

export function complaintOf(reply: unknown): string {
  if (typeof reply === "string") return reply;
  return isRecord(reply) ? complaintOf(reply.error ?? reply.message ?? reply.detail) : "";
}

/** Half of a surrogate pair, as a cut can leave, is not valid in every server's JSON. */
export function wellFormed(text: string): string {
  return text.replace(/\p{Cs}/gu, "");
}

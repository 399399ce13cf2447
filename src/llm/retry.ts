// A call to a model's endpoint is tried again while its fault may pass.
import { setTimeout as sleep } from "node:timers/promises";
import { WikiplaneError } from "../model/errors.js";
import { oneLine } from "../text/lines.js";
import { redactSecrets } from "../text/secrets.js";

const RETRY_WAITS_MS = [1000, 4000, 16_000];
const MAX_ASKED_WAIT_MS = 120_000;
const DETAIL_LENGTH = 300;
const DROPPED = /^(?:UND_ERR_SOCKET|ECONNRESET|EPIPE)$/;
/** Shorter ones are placeholders for a local server, and occur in ordinary words. */
const SHORTEST_KEY = 4;

/** `refused` is an HTTP error, and `broken` a reply that cannot be used. */
type FaultKind = "unreachable" | "late" | "refused" | "broken";

export interface Fault {
  kind: FaultKind;
  what: string;
  /** The endpoint's own words, or the system's code. */
  detail?: string;
  status?: number | undefined;
  isLasting?: boolean;
  waitMs?: number | undefined;
}

export interface RetryPolicy {
  url: string;
  key: string | undefined;
  isRetried: boolean;
  /** What the user can do about it. */
  hint(fault: Fault): string;
  signal?: AbortSignal | undefined;
  onNotice?: ((message: string) => void) | undefined;
}

export class EndpointError extends WikiplaneError {
  readonly kind: FaultKind;
  readonly status: number | undefined;
  /** The endpoint's own words. */
  readonly detail: string;

  /** By its fields, because each bundle has its own copy of this class. */
  static override [Symbol.hasInstance](value: unknown): boolean {
    return value instanceof WikiplaneError && value.code === "provider" && "kind" in value && "detail" in value;
  }

  constructor(message: string, hint: string, { kind, status, detail = "" }: Omit<Fault, "what">) {
    super("provider", message, hint);
    this.kind = kind;
    this.status = status;
    this.detail = detail;
  }
}

export async function withRetries<Result>(
  policy: RetryPolicy,
  tryOnce: () => Promise<{ result: Result } | Fault>,
): Promise<Result> {
  const { url, key = "", signal } = policy;
  for (let tries = 0; ; tries++) {
    const outcome = await tryOnce();
    if ("result" in outcome) return outcome.result;
    signal?.throwIfAborted();
    // A server may close an idle connection just as it is used again, which says nothing of its health.
    if (tries === 0 && !outcome.isLasting && DROPPED.test(outcome.detail ?? "")) continue;
    // Endpoints repeat a bad key in their complaint.
    const said = outcome.detail ?? "";
    const safe = redactSecrets(key.length < SHORTEST_KEY ? said : said.replaceAll(key, "[redacted]"));
    const detail = oneLine(safe, DETAIL_LENGTH);
    const message = `${url} ${outcome.what}${detail && `: ${detail.replace(/\.$/, "")}`}.`;
    const longest = policy.isRetried && !outcome.isLasting ? RETRY_WAITS_MS[tries] : undefined;
    const waitMs = outcome.waitMs ?? (longest ?? 0) * (0.5 + Math.random() / 2);
    if (longest === undefined || waitMs > MAX_ASKED_WAIT_MS)
      throw new EndpointError(message, policy.hint(outcome), { ...outcome, detail });
    policy.onNotice?.(`${message} Trying again in ${Math.ceil(waitMs / 1000)} s.`);
    await pause(waitMs, signal);
  }
}

/** Rejects with the signal's own reason. */
export function pause(ms: number, signal: AbortSignal | undefined): Promise<void> {
  return sleep(ms, undefined, { signal }).catch(() => signal?.throwIfAborted());
}

export function late(timeoutMs: number): Fault {
  return { kind: "late", what: `did not answer within ${timeoutMs / 1000} s` };
}

export function unreachable(cause: string): Fault {
  return { kind: "unreachable", what: "cannot be reached", detail: cause, isLasting: isLastingCause(cause) };
}

export function isLastingStatus(status: number): boolean {
  return status < 500 && status !== 429 && status !== 408;
}

export function isLastingCause(code: string): boolean {
  return /^(?:ECONNREFUSED|ENOTFOUND|EPROTO)$|CERT|SSL/.test(code);
}

/** `Retry-After` holds seconds or a date. */
export function askedWait(header: string | null | undefined): number | undefined {
  const asked = header ?? "";
  const waitMs = /^\d+(?:\.\d+)?$/.test(asked) ? Number(asked) * 1000 : Date.parse(asked) - Date.now();
  return Number.isNaN(waitMs) ? undefined : Math.max(0, waitMs);
}

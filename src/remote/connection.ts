// JSON calls to another server, bounded in time and size. A redirect is never followed, so a token stays where it was sent.
import { networkCause } from "../llm/request.js";
import { WikiplaneError } from "../model/errors.js";
import { parsedJson } from "./fields.js";
import { RemoteError } from "./remote-error.js";

const DEFAULT_TIMEOUT_MS = 10_000;
const MAX_REPLY_BYTES = 16 * 2 ** 20;

export interface Endpoint {
  url: string;
  /** Sent as a bearer token, and only to the origin of `url`. */
  token?: string | undefined;
  /** For each call. */
  timeoutMs?: number | undefined;
  /** Stands in for the global `fetch`, to apply an address policy. */
  fetch?: ((url: URL, init: Outgoing) => Promise<Response>) | undefined;
}

export interface Outgoing {
  method: string;
  headers: Record<string, string>;
  body?: string;
  signal: AbortSignal;
}

export interface Call {
  /** With one, the call is a POST. */
  body?: unknown;
  headers?: Record<string, string>;
  signal?: AbortSignal | undefined;
}

/** Gives undefined unless it is http or https, with no credentials. */
export function httpUrl(text: string, base?: URL): URL | undefined {
  const url = URL.canParse(text, base?.href) ? new URL(text, base) : undefined;
  return url && /^https?:$/.test(url.protocol) && !url.username && !url.password ? url : undefined;
}

export class Connection {
  readonly base: URL;
  private readonly endpoint: Endpoint;

  constructor(endpoint: Endpoint) {
    const base = httpUrl(endpoint.url);
    if (!base)
      throw new WikiplaneError(
        "usage",
        "A server's URL must start with http:// or https://, and hold no user name or password.",
      );
    this.base = base;
    this.endpoint = endpoint;
  }

  /** The base's path without a final slash. */
  get path(): string {
    return this.base.pathname.replace(/\/$/, "");
  }

  /** A route below the base, which keeps its own path and query. */
  at(route: string, parameters: Record<string, unknown> = {}): URL {
    const url = new URL(this.base);
    url.pathname = this.path + route;
    for (const [name, values] of Object.entries(parameters))
      for (const value of [values ?? []].flat()) url.searchParams.append(name, String(value));
    return url;
  }

  async json(url: URL, call: Call = {}): Promise<unknown> {
    return parsedJson((await this.send(url, call)).text);
  }

  async send(url: URL, { body, headers, signal }: Call): Promise<{ text: string; headers: Headers }> {
    const { token, timeoutMs = DEFAULT_TIMEOUT_MS, fetch = fetchOnce } = this.endpoint;
    const timer = new AbortController();
    const timeout = setTimeout(() => timer.abort(), timeoutMs);
    try {
      const response = await fetch(url, {
        method: body === undefined ? "GET" : "POST",
        headers: {
          accept: "application/json",
          ...(body !== undefined && { "content-type": "application/json" }),
          ...(token && url.origin === this.base.origin && { authorization: `Bearer ${token}` }),
          ...headers,
        },
        ...(body !== undefined && { body: JSON.stringify(body) }),
        signal: signal ? AbortSignal.any([signal, timer.signal]) : timer.signal,
      });
      if (response.ok) return { text: await textOf(response), headers: response.headers };
      await response.body?.cancel();
      throw refusal(response.status);
    } catch (error) {
      if (error instanceof RemoteError) throw error;
      signal?.throwIfAborted();
      if (timer.signal.aborted)
        throw new RemoteError("timeout", `The server did not answer within ${timeoutMs / 1000} s.`);
      // Only a code is safe to repeat: a message may hold the address or a header.
      const code = /^[A-Z][A-Z\d_]+$/.exec(networkCause(error))?.[0];
      throw new RemoteError("unreachable", `The server cannot be reached${code ? ` (${code})` : ""}.`);
    } finally {
      clearTimeout(timeout);
    }
  }
}

function fetchOnce(url: URL, init: Outgoing): Promise<Response> {
  return fetch(url, { ...init, redirect: "manual" });
}

function refusal(status: number): RemoteError {
  const fault = status === 401 ? "unauthorized" : status < 400 ? "redirect" : "status";
  return new RemoteError(fault, `The server answered HTTP ${status}.`, { status });
}

async function textOf(response: Response): Promise<string> {
  const parts: Uint8Array[] = [];
  let size = 0;
  for await (const part of response.body ?? []) {
    size += part.length;
    if (size > MAX_REPLY_BYTES)
      throw new RemoteError("too-large", `The server's reply is larger than ${MAX_REPLY_BYTES / 2 ** 20} MiB.`);
    parts.push(part);
  }
  return new TextDecoder().decode(Buffer.concat(parts));
}

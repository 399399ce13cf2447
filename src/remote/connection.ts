// JSON calls to another server, bounded in time and size. A redirect is never followed, so a token stays where it was sent.
import { systemCodeOf, WikiplaneError } from "../model/errors.js";
import { parsedJson } from "./fields.js";
import { type Fetched, guardedFetch } from "./guarded-fetch.js";
import { RemoteError } from "./remote-error.js";

const DEFAULT_TIMEOUT_MS = 10_000;
const MAX_REPLY_BYTES = 16 * 2 ** 20;
/** By these hints we know which limit a fetch has met. */
const LIMITS = { size: "size", time: "time" };

/** A bridge that was taken for a source would ask itself for ever, so it refuses calls with this header, by this status. */
export const SOURCE_CALL_HEADER = "x-wikiplane-source-call";
export const NOT_A_SOURCE = 508;

export interface Endpoint {
  url: string;
  /** Sent as a bearer token, and only to the origin of `url`. */
  token?: string | undefined;
  /** Sent with each call. */
  headers?: Record<string, string> | undefined;
  /** For each call. */
  timeoutMs?: number | undefined;
  /** Asked about each address that a host resolves to, before anything is sent there. By default all are allowed. */
  allows?: ((url: URL, address: string) => boolean) | undefined;
}

interface Call {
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

  async send(url: URL, { body, headers, signal }: Call): Promise<Pick<Fetched, "headers"> & { text: string }> {
    const { token, timeoutMs = DEFAULT_TIMEOUT_MS, allows } = this.endpoint;
    const reply = await guardedFetch(url, {
      method: body === undefined ? "GET" : "POST",
      headers: {
        accept: "application/json",
        ...(body !== undefined && { "content-type": "application/json" }),
        ...(token && url.origin === this.base.origin && { authorization: `Bearer ${token}` }),
        ...this.endpoint.headers,
        ...headers,
      },
      body: JSON.stringify(body),
      signal,
      timeoutMs,
      maxBytes: MAX_REPLY_BYTES,
      maxRedirects: 0,
      hints: LIMITS,
      checkAddress(address) {
        if (allows?.(url, address) === false)
          throw new RemoteError("policy", "The source policy does not allow this server's address.");
      },
    }).catch((error: unknown) => {
      signal?.throwIfAborted();
      throw withoutAddress(error, timeoutMs);
    });
    const { status } = reply;
    if (status < 300) return { text: new TextDecoder().decode(reply.body), headers: reply.headers };
    if (status === NOT_A_SOURCE) throw new RemoteError("bridge", "That server is a bridge, not a source.", { status });
    const fault = status === 401 ? "unauthorized" : status < 400 ? "redirect" : "status";
    throw new RemoteError(fault, `The server answered HTTP ${status}.`, { status });
  }
}

function withoutAddress(error: unknown, timeoutMs: number): RemoteError {
  if (error instanceof RemoteError) return error;
  const { hint, cause } = error as WikiplaneError;
  if (hint === LIMITS.time)
    return new RemoteError("timeout", `The server did not answer within ${timeoutMs / 1000} s.`);
  if (hint === LIMITS.size)
    return new RemoteError("too-large", `The server's reply is larger than ${MAX_REPLY_BYTES / 2 ** 20} MiB.`);
  const code = systemCodeOf(cause);
  return new RemoteError("unreachable", `The server cannot be reached${code ? ` (${code})` : ""}.`);
}

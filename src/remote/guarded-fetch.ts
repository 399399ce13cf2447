// A fetch of a URL that someone else chose. The name is resolved once, and only the addresses that passed are dialled.
import type { LookupAddress } from "node:dns";
import { lookup } from "node:dns/promises";
import { request as httpRequest, type IncomingMessage } from "node:http";
import { request as httpsRequest } from "node:https";
import type { LookupFunction } from "node:net";
import { pipeline, type Readable, type Transform } from "node:stream";
import { createBrotliDecompress, createUnzip } from "node:zlib";
import { messageOf, systemCodeOf, WikiplaneError } from "../model/errors.js";

const REDIRECTS = [301, 302, 303, 307, 308];
const DECODERS = new Map<string, () => Transform>([
  ["gzip", createUnzip],
  ["x-gzip", createUnzip],
  ["deflate", createUnzip],
  ["br", createBrotliDecompress],
]);

export interface GuardedRequest {
  method?: string;
  /** After a redirect to another origin, only `accept` and `user-agent` are sent. */
  headers?: Record<string, string>;
  body?: string;
  /** Once it is aborted, the fetch rejects with its reason. */
  signal?: AbortSignal | undefined;
  /** For the whole exchange, redirects and body included. */
  timeoutMs: number;
  /** Of the body, once it is unpacked. */
  maxBytes: number;
  /** With 0, a redirect is given back like any other answer. */
  maxRedirects: number;
  /** Throws to refuse. It is asked about each address of each host, before anything is sent there. */
  checkAddress(address: string, url: URL): void;
  /** How to get past `maxBytes` or `timeoutMs`. */
  hints?: { size: string; time: string };
}

export interface Fetched {
  /** After redirects. */
  url: URL;
  status: number;
  headers: Record<string, string>;
  body: Buffer;
}

export async function guardedFetch(first: URL, request: GuardedRequest): Promise<Fetched> {
  const timeout = AbortSignal.timeout(request.timeoutMs);
  const signal = request.signal ? AbortSignal.any([request.signal, timeout]) : timeout;
  let [url, hop] = [first, request];
  try {
    for (let redirects = 0; ; redirects++) {
      const reply = await send(url, hop, signal);
      const { statusCode: status = 0, headers } = reply;
      if (request.maxRedirects === 0 || !REDIRECTS.includes(status) || !headers.location) {
        const fields = Object.entries(headers).map(([name, value]) => [name, String(value)]);
        return { url, status, headers: Object.fromEntries(fields), body: await bodyOf(reply, url, request) };
      }
      reply.destroy();
      if (redirects === request.maxRedirects)
        throw new WikiplaneError(
          "limit",
          `${first.host} redirects more than ${redirects} times.`,
          "Give the final URL.",
        );
      const next = new URL(withBytesEscaped(headers.location), url);
      [url, hop] = [next, redirected(hop, status, next.origin === url.origin)];
    }
  } catch (error) {
    request.signal?.throwIfAborted();
    if (error instanceof WikiplaneError) throw error;
    if (timeout.aborted)
      throw new WikiplaneError(
        "limit",
        `${url.host} took longer than ${request.timeoutMs / 1000} s.`,
        request.hints?.time,
      );
    const cause = systemCodeOf(error) ?? messageOf(error);
    const failure = new WikiplaneError(
      "bad-source",
      `${url.host} cannot be read (${cause}).`,
      "Check the URL and the network.",
    );
    throw Object.assign(failure, { cause: error });
  }
}

async function send(url: URL, request: GuardedRequest, signal: AbortSignal): Promise<IncomingMessage> {
  if (!/^https?:$/.test(url.protocol) || url.username || url.password)
    throw new WikiplaneError("bad-source", "Only http:// and https:// URLs with no user name or password are fetched.");
  const addresses = await addressesOf(url, signal);
  for (const { address } of addresses) request.checkAddress(address, url);
  const pinned: LookupFunction = (_, { all }, done) =>
    all ? done(null, addresses) : done(null, addresses[0]?.address ?? "", addresses[0]?.family);
  const { method = "GET", body } = request;
  const headers = { "accept-encoding": "gzip, br", ...request.headers };
  return new Promise((resolve, reject) => {
    // With no agent, no pooled connection or proxy can stand in for the checked address.
    const options = { method, headers, signal, lookup: pinned, agent: false };
    (url.protocol === "https:" ? httpsRequest : httpRequest)(url, options, resolve).on("error", reject).end(body);
  });
}

/** The system's resolver cannot be cancelled, only left behind. */
function addressesOf(url: URL, signal: AbortSignal): Promise<LookupAddress[]> {
  signal.throwIfAborted();
  return new Promise((resolve, reject) => {
    signal.addEventListener("abort", reject, { once: true });
    lookup(url.hostname.replace(/^\[|\]$/g, ""), { all: true })
      .then(resolve, reject)
      .finally(() => signal.removeEventListener("abort", reject));
  });
}

/** Node reads a header as Latin-1, and a URL would encode each byte of a letter in UTF-8 as a letter of its own. */
function withBytesEscaped(location: string): string {
  return location.replace(/[\x80-\xff]/g, (byte) => `%${byte.charCodeAt(0).toString(16).toUpperCase()}`);
}

function redirected(request: GuardedRequest, status: number, isSameOrigin: boolean): GuardedRequest {
  const kept = Object.entries(request.headers ?? {}).filter(
    ([name]) => isSameOrigin || /^(?:accept|user-agent)$/i.test(name),
  );
  return { ...request, headers: Object.fromEntries(kept), ...(status < 307 && { method: "GET", body: undefined }) };
}

async function bodyOf(reply: IncomingMessage, url: URL, { maxBytes, hints }: GuardedRequest): Promise<Buffer> {
  const refuse = (): never => {
    reply.destroy();
    const most = maxBytes < 2 ** 20 ? `${Math.ceil(maxBytes / 1024)} KiB` : `${Math.round(maxBytes / 2 ** 20)} MiB`;
    throw new WikiplaneError("limit", `What ${url.host} sends is larger than ${most}.`, hints?.size);
  };
  if (Number(reply.headers["content-length"]) > maxBytes) refuse();
  const decoder = DECODERS.get(reply.headers["content-encoding"]?.trim().toLowerCase() ?? "")?.();
  // An error reaches the loop below, since it destroys the decoder.
  const stream: Readable = decoder ? pipeline(reply, decoder, () => {}) : reply;
  const parts: Buffer[] = [];
  let size = 0;
  for await (const part of stream as AsyncIterable<Buffer>) {
    size += part.length;
    if (size > maxBytes) refuse();
    parts.push(part);
  }
  return Buffer.concat(parts);
}

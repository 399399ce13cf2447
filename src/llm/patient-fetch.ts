import { request as httpRequest, type IncomingMessage } from "node:http";
import { request as httpsRequest } from "node:https";
import { MAX_REPLY_BYTES } from "./request.js";

/**
 * A POST for the AI SDK. Node's own `fetch` gives up after five minutes of silence, which a local model can need, and
 * follows redirects, which would take the text somewhere that the user did not name.
 */
export function patientPost(url: string, body: string, init: RequestInit | undefined): Promise<Response> {
  return new Promise((resolve, reject) => {
    const headers = { ...Object.fromEntries(new Headers(init?.headers)), "content-length": Buffer.byteLength(body) };
    const send = url.startsWith("https:") ? httpsRequest : httpRequest;
    const outgoing = send(url, { method: "POST", headers, signal: init?.signal ?? undefined }, (reply) => {
      const { statusCode = 500 } = reply;
      const status = statusCode > 599 || [204, 205, 304].includes(statusCode) ? 502 : statusCode;
      const fields = Object.entries(reply.headers).map(([name, value]): [string, string] => [name, String(value)]);
      resolve(new Response(bounded(reply), { status, headers: fields }));
    });
    outgoing.on("error", reject).end(body);
  });
}

async function* bounded(reply: IncomingMessage): AsyncGenerator<Uint8Array> {
  let size = 0;
  for await (const part of reply as AsyncIterable<Buffer>) {
    size += part.length;
    if (size > MAX_REPLY_BYTES) throw new Error("the reply does not end");
    yield part;
  }
}

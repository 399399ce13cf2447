import { serve } from "./loopback.js";

/** The words that this small model knows. Those on one line mean the same. */
export const TOPICS = [
  ["car", "automobile", "vehicle"],
  ["doctor", "physician"],
  ["bread", "loaf"],
  ["rain", "drizzle"],
];

function vectorOf(text) {
  const words = text.toLowerCase().match(/[a-z]+/g) ?? [];
  return [...TOPICS.map((topic) => words.filter((word) => topic.includes(word)).length), 0.01];
}

/**
 * An embeddings endpoint. `faults` are used up one for each request; `always` then takes over.
 * Either is called with the response, the request's body and the right rows, and answers in its own way.
 */
export async function embeddingServer() {
  const server = {
    requests: [],
    faults: [],
    always: undefined,
    inputs: () => server.requests.flatMap(({ input }) => input),
  };
  const origin = await serve(async (request, response) => {
    const body = JSON.parse(Buffer.concat(await request.toArray()).toString());
    server.requests.push({ ...body, path: request.url, authorization: request.headers.authorization });
    // Rows are matched to inputs by their index, not their order.
    const data = body.input.map((text, index) => ({ object: "embedding", index, embedding: vectorOf(text) })).reverse();
    const answer = server.faults.shift() ?? server.always ?? succeed;
    answer(response, body, data);
  });
  return Object.assign(server, { origin, url: `${origin}/v1` });
}

export function succeed(response, { model }, data) {
  response.end(JSON.stringify({ object: "list", model, data, usage: { total_tokens: 1 } }));
}

export function fail(status, body = "", headers = {}) {
  return (response) =>
    response
      .writeHead(status, { "retry-after": "0", ...headers })
      .end(typeof body === "string" ? body : JSON.stringify(body));
}

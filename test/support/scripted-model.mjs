// A chat model on a loopback port. It speaks Anthropic's and OpenAI's protocols, streamed or not.
// It is plain JavaScript, so that the benchmarks can use it too.
import { createServer } from "node:http";

export const KEY = "test-key-0123456789";

/**
 * `queue` is used up, one answer for each request; `answer` then takes over. An answer is a text, an object (sent as
 * JSON), one of the faults below, or a function, which may be async, from the request to any of these.
 * A request is `{protocol, path, headers, body, model, system, messages, prompt, text, schema, isStreamed}`, where
 * `prompt` is the last message and `text` is all that the model was given.
 */
export async function startModel(answer = "An answer.") {
  const server = { requests: [], queue: [], answer, mostAtOnce: 0 };
  let open = 0;
  const listener = createServer(async (incoming, response) => {
    const body = await incoming.toArray().catch(() => undefined);
    if (!body) return;
    // A probe asks for the list of models.
    if (incoming.method === "GET") return response.end('{"data":[]}');
    const request = readRequest(incoming, JSON.parse(Buffer.concat(body).toString()));
    server.requests.push(request);
    server.mostAtOnce = Math.max(server.mostAtOnce, ++open);
    response.on("close", () => {
      open--;
      request.isClosed = true;
    });
    let reply = server.queue.length > 0 ? server.queue.shift() : server.answer;
    while (typeof reply === "function") reply = await reply(request);
    if (reply instanceof Fault) reply.act(response, request);
    else send(response, request, reply);
  });
  await new Promise((resolve) => listener.listen(0, "127.0.0.1", resolve));
  const origin = `http://127.0.0.1:${listener.address().port}`;
  const url = `${origin}/v1`;
  /** The variables that point wikiplane at this server. */
  const env = (provider = "openai") => ({
    LLMWIKI_PROVIDER: provider,
    ...{
      anthropic: { ANTHROPIC_BASE_URL: origin, ANTHROPIC_API_KEY: KEY },
      openai: { OPENAI_BASE_URL: url, OPENAI_API_KEY: KEY },
      ollama: { OLLAMA_HOST: origin },
    }[provider],
  });
  const close = () => {
    listener.closeAllConnections();
    listener.close();
  };
  return Object.assign(server, { origin, url, env, close });
}

class Fault {
  constructor(act) {
    this.act = act;
  }
}

/** An HTTP error, which asks for no wait unless `headers` do. */
export const status = (code, message = "Something went wrong", headers = {}) =>
  new Fault((response) =>
    response
      .writeHead(code, { "content-type": "application/json", "retry-after": "0", ...headers })
      .end(JSON.stringify({ type: "error", error: { type: "api_error", message } })),
  );
/** A 200 whose body is not JSON. */
export const badJson = () => new Fault((response) => response.writeHead(200, { "retry-after": "0" }).end('{"choi'));
/** The model ran into its token limit. */
export const cutOff = (text) => new Fault((response, request) => send(response, request, text, "limit"));
/** The connection breaks, in a stream after `text`. */
export const dropped = (text = "") => new Fault((response, request) => send(response, request, text, "broken"));
export const hang = () => new Fault(() => {});

function readRequest({ url: path, headers }, body) {
  const textOf = (content = "") =>
    typeof content === "string" ? content : content.map(({ text = "" }) => text).join("");
  const all = (body.messages ?? []).map(({ role, content }) => ({ role, content: textOf(content) }));
  const messages = all.filter(({ role }) => role === "user" || role === "assistant");
  const system = textOf(body.system) || (all.find((message) => !messages.includes(message))?.content ?? "");
  return {
    protocol: path.endsWith("/messages") ? "anthropic" : "openai",
    path,
    headers,
    body,
    model: body.model,
    system,
    messages,
    prompt: messages.at(-1)?.content ?? "",
    text: [system, ...messages.map(({ content }) => content)].join("\n"),
    schema:
      body.response_format?.json_schema?.schema ?? body.output_config?.format?.schema ?? body.tools?.[0]?.input_schema,
    isStreamed: body.stream === true,
  };
}

function send(response, request, reply, ending = "whole") {
  const text = typeof reply === "string" ? reply : JSON.stringify(reply);
  const tokens = [request.text, text].map(({ length }) => Math.ceil(length / 4));
  const speak = request.protocol === "anthropic" ? anthropicReply : openAiReply;
  const { whole, start, piece, end } = speak(request, text, tokens, ending === "limit");
  if (!request.isStreamed) {
    if (ending === "broken") return response.destroy();
    return response.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify(whole));
  }
  const events = [...start, ...(text.match(/.{1,7}/gsu) ?? []).map(piece), ...(ending === "broken" ? [] : end)];
  const lines = events.map(
    (event) => `${event.type ? `event: ${event.type}\n` : ""}data: ${JSON.stringify(event)}\n\n`,
  );
  response.writeHead(200, { "content-type": "text/event-stream" }).write(lines.join(""));
  if (ending === "broken") return setTimeout(() => response.destroy(), 50);
  return response.end(request.protocol === "openai" ? "data: [DONE]\n\n" : "");
}

function anthropicReply({ model, body }, text, [input, output], isCut) {
  const tool = body.tools?.[0]?.name;
  const asInput = tool && !body.stream && objectIn(text);
  const block = asInput ? { type: "tool_use", id: "toolu_1", name: tool, input: asInput } : { type: "text", text };
  const reason = isCut ? "max_tokens" : asInput ? "tool_use" : "end_turn";
  const usage = { input_tokens: input, output_tokens: output };
  const message = { id: "msg_1", type: "message", role: "assistant", model, usage };
  return {
    whole: { ...message, content: [block], stop_reason: reason },
    start: [
      { type: "message_start", message: { ...message, content: [] } },
      { type: "content_block_start", index: 0, content_block: { type: "text", text: "" } },
    ],
    piece: (part) => ({ type: "content_block_delta", index: 0, delta: { type: "text_delta", text: part } }),
    end: [
      { type: "content_block_stop", index: 0 },
      { type: "message_delta", delta: { stop_reason: reason }, usage },
      { type: "message_stop" },
    ],
  };
}

function openAiReply({ model }, text, [input, output], isCut) {
  const usage = { prompt_tokens: input, completion_tokens: output, total_tokens: input + output };
  const reason = isCut ? "length" : "stop";
  const frame = (choice) => ({ id: "chat-1", created: 1, model, choices: [{ index: 0, ...choice }] });
  return {
    whole: { ...frame({ message: { role: "assistant", content: text }, finish_reason: reason }), usage },
    start: [frame({ delta: { role: "assistant" } })],
    piece: (content) => frame({ delta: { content } }),
    end: [{ ...frame({ delta: {}, finish_reason: reason }), usage }],
  };
}

function objectIn(text) {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

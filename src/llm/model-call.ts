// One try of one call. Only this module loads the AI SDK.

import { createAnthropic } from "@ai-sdk/anthropic";
import { createOpenAI } from "@ai-sdk/openai";
import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import {
  APICallError,
  generateText,
  jsonSchema,
  type LanguageModel,
  type LanguageModelUsage,
  type ModelMessage,
  Output,
  streamText,
} from "ai";
import { messageOf, systemCodeOf } from "../model/errors.js";
import { isRecord, jsonOrUndefined } from "../text/json.js";
import { estimateTokens } from "../text/tokens.js";
import type { ChatReply, ChatRequest } from "./chat.js";
import type { ChatSettings } from "./chat-settings.js";
import { patientPost } from "./patient-fetch.js";
import { withoutReasoning } from "./reasoning.js";
import { complaintOf, replyFault, wellFormed } from "./request.js";
import { type Fault, late, unreachable } from "./retry.js";

const REASONING_MODEL = /^(?:o\d|gpt-[5-9])/;

// The SDK would print its warnings, and stdout may be an MCP stream.
globalThis.AI_SDK_LOG_WARNINGS ??= false;

interface Received {
  text: string;
  finishReason: string;
  usage: LanguageModelUsage | undefined;
  toolCalls?: { input: unknown }[];
}

export async function callModel(
  settings: ChatSettings,
  request: ChatRequest,
  shape: object | undefined,
): Promise<{ result: ChatReply } | Fault> {
  const timeout = AbortSignal.timeout(settings.timeoutMs);
  let isPlainJson = false;
  const fetch: typeof globalThis.fetch = async (url, init) => {
    const body = String(init?.body);
    const response = await patientPost(
      String(url),
      settings.protocol === "anthropic" ? body : adjusted(body, settings),
      init,
    );
    isPlainJson = response.ok && /^application\/json/.test(response.headers.get("content-type") ?? "");
    return response;
  };
  const call = {
    model: modelOf(settings, fetch),
    ...(request.system && { system: wellFormed(request.system) }),
    messages: messagesOf(request),
    maxOutputTokens: request.maxTokens ?? settings.maxTokens,
    // These take none but their default.
    temperature: REASONING_MODEL.test(settings.model) ? undefined : request.temperature,
    maxRetries: 0,
    abortSignal: request.signal ? AbortSignal.any([request.signal, timeout]) : timeout,
    providerOptions: { openai: { strictJsonSchema: false }, compatible: { strictJsonSchema: false } },
    output: shape ? rawJson(shape) : Output.text(),
  };
  let shown = 0;
  const show = (text: string, isWhole: boolean): void => {
    const piece = withoutReasoning(text, isWhole).slice(shown);
    shown += piece.length;
    if (piece) request.onText?.(piece);
  };
  try {
    // Some servers cannot stream, and say so only by sending a whole reply.
    const unstreamed = (error: unknown): Promise<Received> =>
      isPlainJson && shown === 0 ? generateText(call) : Promise.reject(error);
    const received = await (request.onText ? receiveStream(call, show).catch(unstreamed) : generateText(call));
    show(received.text, true);
    return { result: replyOf(request, shape ? withCallAsText(received) : received) };
  } catch (error) {
    const fault = timeout.aborted ? late(settings.timeoutMs) : faultOf(error);
    return shown > 0 ? { ...fault, isLasting: true } : fault;
  }
}

async function receiveStream(
  call: Parameters<typeof streamText>[0],
  show: (text: string, isWhole: boolean) => void,
): Promise<Received> {
  let text = "";
  for await (const part of streamText({ ...call, onError: () => {} }).fullStream) {
    if (part.type === "error") throw part.error;
    if (part.type === "text-delta") {
      text += part.text;
      show(text, false);
    }
    // Only a server that got to its end gives a reason.
    if (part.type === "finish" && part.rawFinishReason)
      return { text, finishReason: part.finishReason, usage: part.totalUsage };
  }
  throw new Error("the reply stopped before its end");
}

/** A model that is trained on tools may give the value as a call of one, though it was offered none. */
function withCallAsText({ text, finishReason, usage, toolCalls = [] }: Received): Received {
  const input = toolCalls.at(-1)?.input;
  const json = typeof input === "string" ? input : JSON.stringify(input);
  return { text: input === undefined ? text : `${text}\n${json}`, finishReason, usage };
}

function replyOf(request: ChatRequest, { text, finishReason, usage }: Received): ChatReply {
  const asked = [request.system, ...(request.history ?? []).map(({ content }) => content), request.prompt];
  return {
    text: withoutReasoning(text, true).trimEnd(),
    isCutOff: ["length", "content-filter", "error"].includes(finishReason),
    usage: {
      calls: 1,
      inputTokens: usage?.inputTokens || estimateTokens(asked.join("\n")),
      outputTokens: usage?.outputTokens || estimateTokens(text),
    },
  };
}

/** Asks the server for the shape, and leaves the reading of the reply to us. */
function rawJson(shape: object): ReturnType<typeof Output.text> {
  const { responseFormat } = Output.object({ schema: jsonSchema(shape) });
  return { ...Output.text(), responseFormat };
}

function messagesOf({ history = [], prompt, image }: ChatRequest): ModelMessage[] {
  const text = wellFormed(prompt);
  return [
    ...history
      .filter(({ content }) => content.trim())
      .map(({ role, content }) => ({ role, content: wellFormed(content) })),
    {
      role: "user",
      content: image
        ? [
            { type: "image", image: image.bytes, mediaType: image.mediaType },
            { type: "text", text },
          ]
        : text,
    },
  ];
}

function modelOf(settings: ChatSettings, fetch: typeof globalThis.fetch): LanguageModel {
  const { protocol, model, url: baseURL, key } = settings;
  if (protocol === "compatible") {
    const options = { name: "compatible", baseURL, apiKey: key, fetch };
    return createOpenAICompatible({ ...options, includeUsage: true, supportsStructuredOutputs: true })(model);
  }
  // Given no key, the SDK would look in the environment for one, which may be meant for another endpoint.
  if (protocol === "openai") return createOpenAI({ baseURL, apiKey: key ?? "", fetch }).chat(model);
  return createAnthropic({
    baseURL,
    fetch,
    ...(key && settings.isBearerKey ? { authToken: key } : { apiKey: key ?? "" }),
  })(model);
}

/** The user's extra fields may tune a request, but not replace what is asked or how the reply comes. */
function adjusted(json: string, { model, tokenParameter, extraBody }: ChatSettings): string {
  const body = jsonOrUndefined(json);
  if (!isRecord(body)) return json;
  const { max_tokens: limit, max_completion_tokens: newLimit, ...rest } = body;
  const isNew = newLimit !== undefined || REASONING_MODEL.test(model);
  const parameter = tokenParameter ?? (isNew ? "max_completion_tokens" : "max_tokens");
  const { messages, stream } = rest;
  return JSON.stringify({ ...rest, [parameter]: limit ?? newLimit, ...extraBody, model, messages, stream });
}

function faultOf(error: unknown): Fault {
  const code = networkCode(error);
  if (code) return unreachable(code);
  if (!APICallError.isInstance(error) || error.statusCode === undefined) {
    const detail = error instanceof Error ? messageOf(error) : complaintOf(error);
    return { kind: "broken", what: "sent a broken reply", detail: detail.split("\n")[0] ?? "", status: 502 };
  }
  return replyFault(error.statusCode, error.responseBody ?? "", error.responseHeaders?.["retry-after"]);
}

function networkCode(error: unknown): string | undefined {
  return error instanceof Error ? (systemCodeOf(error) ?? networkCode(error.cause)) : undefined;
}

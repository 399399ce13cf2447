// A conversation with a model: text, streamed text, or a value of a given shape.
import type * as z from "zod/mini";
import { WikiplaneError } from "../model/errors.js";
import type { ChatSettings } from "./chat-settings.js";
import { EndpointError, type Fault, isLastingCause, pause, withRetries } from "./retry.js";
import { jsonSchemaOf, parseReply } from "./structured.js";

const MAX_REPAIRS = 2;
const TOO_LONG = /too (?:long|large)|context[ _](?:length|size|window)|exceeds?\b.{0,200}\b(?:context|tokens)/i;
const REPLY_LIMIT = /max_(?:completion_)?tokens/;
const NO_FORMAT = /response_format|json_schema|output_(?:format|config)|structured|grammar|schema|tool/i;

export interface ChatMessage {
  role: "user" | "assistant";
  content: string;
}

export interface Usage {
  calls: number;
  inputTokens: number;
  outputTokens: number;
}

export interface ChatReply {
  /** Without any reasoning that came before it. */
  text: string;
  /** The model was stopped before its end, by the token limit or a filter. */
  isCutOff: boolean;
  /** As the server counts, or else estimated. */
  usage: Usage;
}

export interface ChatRequest {
  system?: string | undefined;
  /** Earlier turns, oldest first. */
  history?: ChatMessage[] | undefined;
  prompt: string;
  /** A picture that the prompt is about. */
  image?: { bytes: Uint8Array; mediaType: string } | undefined;
  maxTokens?: number | undefined;
  temperature?: number | undefined;
  /** Once it is aborted, the call rejects with its reason. */
  signal?: AbortSignal | undefined;
  /** Streams the reply. After its first piece, a failed call is not tried again. */
  onText?: ((piece: string) => void) | undefined;
  /** Gets each reply as it arrives, before anything else is done. `isUsable`: whole, not empty, and of the right shape. */
  onReply?: ((reply: ChatReply, isUsable: boolean) => void) | undefined;
}

export interface ChatOptions {
  onNotice?: ((message: string) => void) | undefined;
  /** False for one try alone, when someone is waiting and has a fallback. */
  isRetried?: boolean;
}

export class Chat {
  /** Of all the replies so far. */
  readonly usage: Usage = { calls: 0, inputTokens: 0, outputTokens: 0 };
  readonly model: string;
  // Truly private, so that no log of this object can show the key.
  readonly #settings: ChatSettings;
  private readonly options: ChatOptions;
  private resumeAt = 0;
  private takesSchemas = true;

  constructor(settings: ChatSettings, options: ChatOptions = {}) {
    this.model = settings.model;
    this.#settings = settings;
    this.options = options;
  }

  /** The reply may be empty or cut off: `wholeText` refuses both. */
  async text(request: ChatRequest): Promise<ChatReply> {
    const reply = await this.send(request, undefined);
    request.onReply?.(reply, !reply.isCutOff && reply.text !== "");
    return reply;
  }

  /** A reply of the wrong shape is shown to the model with its fault, twice at most. */
  async object<Value>(request: ChatRequest, schema: z.ZodMiniType<Value>): Promise<{ value: Value; reply: ChatReply }> {
    const shape = jsonSchemaOf(schema);
    // Some servers ignore a schema, and others enforce it without showing it to the model.
    const system = `${request.system ?? ""}\n\nReply with JSON alone, of this schema: ${JSON.stringify(shape)}`.trim();
    let turn: ChatRequest = { ...request, system };
    let isEnforced = true;
    for (let repairs = 0; ; repairs++) {
      const reply = await this.sendShaped(turn, isEnforced ? shape : undefined);
      const parsed = parseReply(reply.text, schema);
      request.onReply?.(reply, !reply.isCutOff && "value" in parsed);
      if (reply.isCutOff) throw cutOffError();
      if ("value" in parsed) return { value: parsed.value, reply };
      if (repairs === MAX_REPAIRS)
        throw badReply(`is not what was asked for, after ${repairs + 1} tries: ${parsed.problem}`);
      isEnforced = reply.text !== "";
      if (reply.text === "") continue;
      const history: ChatMessage[] = [
        ...(request.history ?? []),
        { role: "user", content: request.prompt },
        { role: "assistant", content: reply.text },
      ];
      turn = { ...turn, history, prompt: `That cannot be used: ${parsed.problem}. Send the mended JSON alone.` };
    }
  }

  private async sendShaped(request: ChatRequest, shape: object | undefined): Promise<ChatReply> {
    if (!shape || !this.takesSchemas) return this.send(request, undefined);
    try {
      return await this.send(request, shape);
    } catch (error) {
      const isRefused = error instanceof EndpointError && [400, 422].includes(error.status ?? 0);
      if (!isRefused || !NO_FORMAT.test(error.detail)) throw error;
      this.takesSchemas = false;
      return this.send(request, undefined);
    }
  }

  private async send(request: ChatRequest, shape: object | undefined): Promise<ChatReply> {
    const { callModel } = await import("./model-call.js");
    const settings = this.#settings;
    const { signal } = request;
    const { onNotice, isRetried = true } = this.options;
    const hint = (fault: Fault): string => hintFor(settings, fault);
    // A rate limit is the account's, so new calls wait with the one that met it.
    if (this.resumeAt > Date.now()) await pause(this.resumeAt - Date.now(), signal);
    const reply = await withRetries(
      { url: settings.url, key: settings.key, isRetried, hint, signal, onNotice },
      async () => {
        signal?.throwIfAborted();
        const outcome = await callModel(settings, request, shape);
        if ("what" in outcome && outcome.status === 429)
          this.resumeAt = Date.now() + Math.min(outcome.waitMs ?? 0, 60_000);
        return outcome;
      },
    );
    this.usage.calls++;
    this.usage.inputTokens += reply.usage.inputTokens;
    this.usage.outputTokens += reply.usage.outputTokens;
    return reply;
  }
}

export function wholeText(reply: ChatReply): string {
  if (reply.isCutOff) throw cutOffError();
  if (reply.text === "") throw badReply("is empty");
  return reply.text;
}

/** Whether every other call would fail alike: a wrong key, model or URL, or a server that is not there. */
export function isSetupFault(error: unknown): boolean {
  if (!(error instanceof EndpointError)) return false;
  const { status, detail } = error;
  if (status === undefined) return isLastingCause(detail);
  return (status >= 300 && status < 400) || [401, 402, 403, 404, 405].includes(status) || isAboutModel(detail);
}

/** Whether the prompt was more than the model's window holds. */
export function isTooLong(error: unknown): boolean {
  if (!(error instanceof EndpointError) || error.status === 429) return false;
  return isAboutLength(error.status, error.detail);
}

/** A limit on the reply that is too large by itself is not mended by a shorter prompt. */
function isAboutLength(status: number | undefined, detail: string): boolean {
  const isOfReply = REPLY_LIMIT.test(detail) && !/context|prompt|input|messages/i.test(detail);
  return status === 413 || (TOO_LONG.test(detail) && !isOfReply);
}

function cutOffError(): WikiplaneError {
  return new WikiplaneError("provider", "The model's reply was cut off.", "Raise LLMWIKI_MAX_TOKENS.");
}

function badReply(what: string): WikiplaneError {
  return new WikiplaneError(
    "provider",
    `The model's reply ${what}.`,
    "Try again, or choose another with LLMWIKI_MODEL.",
  );
}

function isAboutModel(detail: string): boolean {
  return /\b(?:invalid|unknown|no such) model|\bmodel\b.{0,80}(?:not (?:be )?found|not exist|not supported)/i.test(
    detail,
  );
}

function hintFor({ names, model, provider }: ChatSettings, { status, detail = "", kind }: Fault): string {
  const isOllama = provider === "ollama";
  if (kind === "late") return `Try again, or raise ${names.timeout}.`;
  if (status === undefined)
    return isOllama
      ? `Check that Ollama is running, and ${names.url}.`
      : `Check ${names.url}, and that the server is up.`;
  if (status === 401 || status === 403) return `Check the key in ${names.key}.`;
  if (status === 429 || status === 402) return "Wait, or check the account's quota.";
  if (status >= 500) return "Try again later.";
  if (isAboutLength(status, detail))
    return `${names.prompt ? `Lower ${names.prompt}` : "Ask fewer sources"}, or give the model a larger context.`;
  if (names.reply && REPLY_LIMIT.test(detail)) return `Check ${names.reply}.`;
  const ofModel = `${names.model} (now "${model}")${isOllama ? ", and that Ollama has pulled it" : ""}`;
  if (status >= 400 && /model/i.test(detail)) return `Check ${ofModel}.`;
  return status < 400 ? `Check ${names.url}.` : `Check ${names.url} and ${ofModel}.`;
}

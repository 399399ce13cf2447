// OpenAI's embeddings protocol, which Ollama and most servers share, and Voyage's variant of it.
import { isRecord } from "../text/json.js";
import type { Embedder, EmbedderOptions } from "./embedder.js";
import { type EmbeddingSettings, embeddingNumber, keyOf, keyVariables } from "./embedding-settings.js";
import { postJson, wellFormed } from "./request.js";
import { EndpointError } from "./retry.js";

const QUERY_TIMEOUT_MS = 5000;
const DOCUMENT_TIMEOUT_MS = 10 * 60_000;
const TOO_MUCH =
  /too (?:long|large|many)|context (?:length|size|window)|batch size|max(?:imum)?\b.{0,200}\b(?:tokens|inputs)/i;
const SHORTEST_CUT = 200;

export function httpEmbedder(settings: EmbeddingSettings, { purpose, onNotice }: EmbedderOptions): Embedder {
  const { provider, model, url } = settings;
  const key = keyOf(settings);
  const timeoutMs =
    purpose === "query"
      ? (embeddingNumber("QUERY_TIMEOUT_MS") ?? QUERY_TIMEOUT_MS)
      : (embeddingNumber("REQUEST_TIMEOUT_MS") ?? DOCUMENT_TIMEOUT_MS);

  const embed: Embedder = async (texts) => {
    try {
      return await postJson({
        url: `${url}/embeddings`,
        key,
        body: { model, input: texts, ...(provider === "voyage" && { input_type: purpose }) },
        timeoutMs,
        isRetried: purpose === "document",
        read: (reply) => vectorsOf(reply, texts.length),
        hint: ({ status }) => hintFor(settings, status),
        onNotice,
      });
    } catch (error) {
      // Servers differ in how much they take at once, and tell only by refusing.
      if (!isTooMuch(error)) throw error;
      const half = Math.ceil(texts.length / 2);
      if (texts.length > 1) return [...(await embed(texts.slice(0, half))), ...(await embed(texts.slice(half)))];
      const [text = ""] = texts;
      if (text.length < 2 * SHORTEST_CUT) throw error;
      onNotice?.("A passage is too long for the model, so only its start is embedded.");
      return embed([wellFormed(text.slice(0, text.length / 2))]);
    }
  };
  return (texts) => embed(texts.map(wellFormed));
}

function isTooMuch(error: unknown): boolean {
  if (!(error instanceof EndpointError)) return false;
  return error.status === 413 || (error.status !== 429 && TOO_MUCH.test(error.detail));
}

/** Rows may come in any order, and some servers leave their index out. */
function vectorsOf(reply: unknown, count: number): number[][] | undefined {
  if (!isRecord(reply) || !Array.isArray(reply.data) || reply.data.length !== count) return undefined;
  const byIndex = new Map(reply.data.filter(isRecord).map((row, at) => [row.index ?? at, row.embedding]));
  const vectors = Array.from({ length: count }, (_, at) => byIndex.get(at)).filter(isVector);
  return vectors.length === count && vectors.every(({ length }) => length === vectors[0]?.length) ? vectors : undefined;
}

function isVector(value: unknown): value is number[] {
  return Array.isArray(value) && value.length > 0 && value.every(Number.isFinite);
}

function hintFor(settings: EmbeddingSettings, status: number | undefined): string {
  const isOllama = settings.provider === "ollama";
  if (status === undefined) return isOllama ? "Check that Ollama is running." : "Check the URL and the network.";
  if (status === 401 || status === 403) return `Check the key in ${keyVariables(settings).join(" or ")}.`;
  if (status === 429) return "Wait, or check the account's quota.";
  if (status >= 500) return "Try again later.";
  return status === 404 && isOllama
    ? `Check the URL, and that Ollama has pulled ${settings.model}.`
    : "Check the URL and the model's name.";
}

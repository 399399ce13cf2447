// Reads a question, as A2A messages and `llmwiki_agent_run` carry it.
import { randomUUID } from "node:crypto";
import * as z from "zod/mini";
import english from "zod/v4/locales/en.js";
import type { ChatMessage } from "../../llm/chat.js";
import type { GraphContext, Question, Retrieval } from "../../operations/bridge/question.js";
import { ANSWER_MODES } from "../../remote/agent-result.js";
import { type Fields, firstText, numberOf, recordsOf } from "../../remote/fields.js";
import { checkedGuidance } from "../../remote/guidance.js";
import { DIRECTIONS, SEARCH_MODES } from "../../remote/source.js";
import { isRecord } from "../../text/json.js";
import { oneLine } from "../../text/lines.js";
import { recordOf } from "../../text/loose.js";
import { textOfMessage } from "../http/a2a.js";
import { Refusal } from "../http/refusal.js";
import type { Bridge } from "./bridge.js";

const MAX_QUESTION_BYTES = 64 * 1024;
const ROLES = ["user", "agent", "ROLE_USER", "ROLE_AGENT"];

const between = (least: number, most: number): z.ZodMiniOptional<z.ZodMiniInt> =>
  z.optional(z.int().check(z.minimum(least), z.maximum(most)));
const texts = (most: number): z.ZodMiniOptional<z.ZodMiniArray<z.ZodMiniString<string>>> =>
  z.optional(z.array(z.string().check(z.regex(/\S/, "must not be blank"))).check(z.maxLength(most)));

export const RETRIEVAL = z.strictObject({
  schemaVersion: z.literal("llmwiki.retrieval.v1"),
  searchMode: z.enum(SEARCH_MODES),
  fallback: z.optional(z.enum(["lexical", "none"])),
  search: z.optional(
    z.strictObject({
      limit: between(1, 50),
      snippetChars: between(1, 20_000),
      fields: texts(16),
      excludePageIds: texts(50),
      queryVariants: texts(2),
    }),
  ),
});

export const GRAPH_CONTEXT = z.strictObject({
  enabled: z.optional(z.boolean()),
  seedFrom: z.optional(z.array(z.enum(["citations", "graph"]))),
  depth: z.optional(z.number()),
  direction: z.optional(z.enum(DIRECTIONS)),
  relations: texts(16),
  limit: z.optional(z.number()),
  fallback: z.optional(z.enum(["omit", "error"])),
});

export type Asked = Omit<Question, "timeoutMs">;

export function readQuestion(bridge: Bridge, body: unknown, headers: Headers): Asked {
  if (!isRecord(body)) throw badRequest("The request must be a JSON object.");
  const message = messageIn(body);
  // A client of A2A 1.0 can put our fields nowhere but in a part.
  const parts = recordsOf(message?.parts).map(({ data }) => recordOf(data));
  const fields: Fields = Object.assign({}, ...parts, isRecord(body.data) ? body.data : body);
  const mode = fields.orchestrationMode ?? fields.mode ?? body.orchestrationMode ?? body.mode ?? "delegated-runtime";
  if (fields.retrievalGuidance && !checkedGuidance(fields.retrievalGuidance))
    throw new Refusal(400, "invalid_retrieval_guidance", "retrievalGuidance is not what a source gives.");
  return {
    query: readQuery(firstText(fields.query) ?? textOfMessage(message)),
    mode: checked("mode", z.enum(ANSWER_MODES), mode),
    retrieval: readRetrieval(fields.retrieval),
    graphContext: readGraphContext(fields.graphContext),
    history: readHistory(fields.messages, recordOf(fields.configuration ?? body.configuration).historyLength),
    labels: readLabels({
      threadId: message?.contextId,
      ...recordOf(recordOf(fields.runtimeContext).conversation),
      ...fields,
    }),
    ...bridge.prepare(bridge.sourcesFor(fields.knowledgeSources ?? fields.knowledge_sources)),
    ...idsIn(headers),
  };
}

export function idsIn(headers: Headers): { requestId: string; traceId: string } {
  const idIn = (name: string): string => /^[\w.:-]{1,128}$/.exec(headers.get(name) ?? "")?.[0] ?? randomUUID();
  return { requestId: idIn("x-request-id"), traceId: idIn("x-trace-id") };
}

export function messageIn(body: unknown): Fields | undefined {
  const { data, message } = recordOf(body);
  return recordsOf([recordOf(data).message, message]).find(({ role }) => ROLES.includes(String(role)));
}

export function readQuery(text: string): string {
  if (text.trim() === "") throw badRequest("The question is missing: give `query`, or a message with a text part.");
  if (Buffer.byteLength(text) > MAX_QUESTION_BYTES)
    throw badRequest(`The question is longer than ${MAX_QUESTION_BYTES / 1024} KiB.`);
  return text.trim();
}

export function readRetrieval(given: unknown): Retrieval | undefined {
  if (given === undefined || given === null) return undefined;
  const code = "invalid_retrieval_intent";
  const { searchMode: mode, fallback, search } = checked("retrieval", RETRIEVAL, given, code);
  if (search?.queryVariants?.length && mode !== "lexical")
    throw new Refusal(400, code, "retrieval.search.queryVariants needs the lexical search mode.");
  return { mode, mayFallBack: fallback !== "none", ...search };
}

export function checked<Value>(
  name: string,
  schema: z.ZodMiniType<Value>,
  given: unknown,
  code = "bad_request",
): Value {
  const { success, data, error } = schema.safeParse(given, { error: english().localeError });
  if (success) return data;
  const [{ path = [], message = "" } = {}] = error.issues;
  throw new Refusal(400, code, oneLine(`${[name, ...path].join(".")}: ${message}.`, 300));
}

export function clamped(value: number | undefined, initial: number, most: number): number {
  return Math.min(most, Math.max(1, Math.floor(value ?? initial)));
}

export function badRequest(message: string): Refusal {
  return new Refusal(400, "bad_request", message);
}

function readGraphContext(given: unknown): GraphContext | undefined {
  const wanted = checked("graphContext", GRAPH_CONTEXT, given ?? {}, "invalid_graph_context");
  const { enabled, seedFrom = ["citations", "graph"], depth, direction = "both", relations, limit, fallback } = wanted;
  if (!enabled) return undefined;
  const size = { depth: clamped(depth, 1, 4), limit: clamped(limit, 40, 120) };
  return { seedFrom, direction, relations, ...size, isRequired: fallback === "error" };
}

function readHistory(messages: unknown, length: unknown): ChatMessage[] {
  const turns = recordsOf(messages).flatMap(({ role, content }): ChatMessage[] =>
    (role === "user" || role === "assistant") && typeof content === "string" ? [{ role, content }] : [],
  );
  // Clients send the question itself as the last turn.
  if (turns.at(-1)?.role === "user") turns.pop();
  return turns.slice(Math.max(0, turns.length - (numberOf(length) ?? turns.length)));
}

function readLabels(fields: Fields): Record<string, string> | undefined {
  const labels = ["threadId", "sessionId", "turnId"].flatMap((key) => {
    const label = firstText(fields[key]);
    return label ? [[key, oneLine(label, 200)]] : [];
  });
  return labels.length > 0 ? Object.fromEntries(labels) : undefined;
}

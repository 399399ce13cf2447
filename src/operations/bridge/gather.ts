// Asks every source for its evidence.

import { fanOut, inTime } from "../../model/fan-out.js";
import type { Diagnostic } from "../../remote/agent-result.js";
import type { SearchRequest, SourceBundle, SourceHit, SourcePack } from "../../remote/source.js";
import { parseQuestion } from "../../retrieve/ranking/question.js";
import { wordsOf } from "../../text/terms.js";
import type { AnswerSource, Question } from "./question.js";
import { planSearch } from "./retrieval.js";
import { sourceFailure } from "./trace.js";

export const SOURCES_AT_ONCE = 8;
const HITS_PER_SOURCE = 8;
/** Enough to rank by and to answer from. */
const SNIPPET_CHARS = 1000;
const MAX_KEYWORDS = 12;
const MAX_SIDE_CALL_MS = 10_000;

export interface Gathered {
  source: AnswerSource;
  latencyMs: number;
  /** Missing if the source failed. */
  pack?: SourcePack;
  failure?: Diagnostic;
  /** What it finds for the question's useful words alone, if that was asked. */
  keywordHits?: SourceHit[] | undefined;
  description?: Description | undefined;
  shortfall?: Diagnostic | undefined;
}

export type Description = { latencyMs: number } & (
  | { bundle: SourceBundle; failure?: undefined }
  | { bundle?: undefined; failure: Diagnostic }
);

/** In the order of the sources. One that fails or is late never holds up the rest. */
export async function gather(question: Question): Promise<Gathered[]> {
  const { sources, timeoutMs, signal } = question;
  const answers = await fanOut(sources, (source, own) => ask(source, question, own), {
    waitMs: () => timeoutMs,
    concurrency: SOURCES_AT_ONCE,
    signal,
  });
  signal?.throwIfAborted();
  return answers.map((answer) => ({
    source: answer.item,
    latencyMs: answer.elapsedMs,
    ...(answer.isAnswered
      ? answer.value
      : { failure: sourceFailure(answer.item, answer.error, { phase: "query", severity: "error", timeoutMs }) }),
  }));
}

async function ask(source: AnswerSource, question: Question, signal: AbortSignal): Promise<Partial<Gathered>> {
  const { query, retrieval, sources, timeoutMs } = question;
  const describing = describe(source, timeoutMs, signal);
  const plan = retrieval && planSearch(source, capabilitiesOf(source, await describing), retrieval, sources);
  if (plan && !plan.options) return { failure: plan.shortfall };
  const { limit = HITS_PER_SOURCE, snippetChars = SNIPPET_CHARS, ...options } = plan?.options ?? {};
  const request = { ...options, query, limit, snippetChars, signal };
  const startedAt = Date.now();
  const pack = await source.client.context(request);
  // Only wikiplane gives lines, and it knows which words count.
  const isSettled = retrieval || pack.evidence.some(({ startLine }) => startLine !== undefined);
  const leftMs = timeoutMs - (Date.now() - startedAt);
  const keywordHits = isSettled ? undefined : await searchKeywords(source, request, leftMs);
  return { pack, keywordHits, description: await describing, shortfall: plan?.shortfall };
}

export async function describe(
  source: AnswerSource,
  timeoutMs: number,
  signal: AbortSignal | undefined,
): Promise<Description | undefined> {
  const { client } = source;
  if (!client.bundle) return undefined;
  const read = client.bundle.bind(client);
  const startedAt = Date.now();
  try {
    const bundle = await sideCall(timeoutMs, signal, (own) => read({ signal: own }));
    return { bundle, latencyMs: Date.now() - startedAt };
  } catch (error) {
    const failure = sourceFailure(source, error, { phase: "source-bundle", severity: "warning", timeoutMs });
    return { failure, latencyMs: Date.now() - startedAt };
  }
}

export function capabilitiesOf(source: AnswerSource, description: Description | undefined): string[] {
  const own = description?.bundle?.capabilities ?? [];
  return own.some((name) => name.startsWith("llmwiki_")) ? own : (source.capabilities ?? []);
}

/** A server without a stop list finds pages for "what is the", and cuts its snippets around those words. */
async function searchKeywords(
  { client }: AnswerSource,
  request: SearchRequest,
  timeoutMs: number,
): Promise<SourceHit[] | undefined> {
  const useful = new Set(parseQuestion(request.query).words);
  const written = request.query.split(/\s+/);
  const keywords = written.filter((word) => wordsOf(word).some((part) => useful.has(part) && !/^[st]$/.test(part)));
  if (!client.search || keywords.length === written.length || keywords.length === 0) return undefined;
  if (keywords.length > MAX_KEYWORDS) return undefined;
  const search = client.search.bind(client);
  const query = keywords.map((word) => word.replace(/[.,;:!?]$/, "")).join(" ");
  return sideCall(timeoutMs, request.signal, (signal) => search({ ...request, query, signal })).catch(() => undefined);
}

/** A call that the answer can do without gives up well before the source's time is over. */
function sideCall<Value>(
  timeoutMs: number,
  signal: AbortSignal | undefined,
  call: (signal: AbortSignal) => Promise<Value>,
): Promise<Value> {
  const waitMs = Math.min(timeoutMs / 2, MAX_SIDE_CALL_MS);
  return inTime(waitMs, (own) => call(signal ? AbortSignal.any([signal, own]) : own));
}

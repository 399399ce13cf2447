// The part of a full eval that calls a model, apart so that a fast one loads none of it.

import { type Claim, sampleOf } from "../../audit/eval/claims.js";
import { judgeSample } from "../../audit/eval/judge.js";
import { cachedJudgements, cacheJudgement, recordedReports } from "../../author/wiki/eval-records.js";
import { orWarn, type Wiki } from "../../author/wiki/wiki.js";
import { Chat } from "../../llm/chat.js";
import { chatSettings } from "../../llm/chat-settings.js";
import { callsAtOnce, readVariables } from "../../llm/variables.js";
import type { CitationSupport } from "../../model/eval.js";
import { stringsOf } from "../../text/json.js";

export interface JudgeInput {
  provider?: string;
  model?: string;
  signal?: AbortSignal;
  onProgress?(progress: { done: number; total: number }): void;
}

export function judgeCitations(
  wiki: Wiki,
  claims: Claim[],
  sampleSize: number,
  input: JudgeInput,
): Promise<CitationSupport> {
  const { provider, model, signal, onProgress } = input;
  const chat = new Chat(chatSettings(wiki.root, { provider, model }), { onNotice: wiki.warn });

  return judgeSample(sampleOf(claims, sampleSize, lastSample(wiki)), claims.length, {
    chat,
    concurrency: callsAtOnce(readVariables(wiki.root)),
    cache: cachedJudgements(wiki),
    save: (judgement) => orWarn(wiki, () => cacheJudgement(wiki, judgement)),
    warn: wiki.warn,
    signal,
    onProgress,
  });
}

function lastSample(wiki: Wiki): string[] {
  for (const { citationSupport } of recordedReports(wiki))
    if (citationSupport) return stringsOf(citationSupport.sampledHashes);
  return [];
}

// One call of the model, on as much of the evidence as its window holds.

import { type Chat, type ChatRequest, isTooLong, wholeText } from "../../llm/chat.js";
import type { Answer, PageRef } from "../../model/answer.js";
import { rounded } from "../../model/numbers.js";
import { plural } from "../../text/lines.js";
import { estimateTokens } from "../../text/tokens.js";
import type { Wiki } from "../wiki/wiki.js";
import type { Evidence, FoundPage } from "./evidence.js";
import { linesOf, promptFor, type Shown, shownEvidence } from "./prompt.js";

const LEAST_BUDGET_TOKENS = 300;

interface Asking extends Pick<ChatRequest, "onText" | "signal"> {
  question: string;
  language: string | undefined;
  budgetTokens: number;
}

/** With nothing to show, the model is not called and the text is empty. */
export async function answerFrom(
  wiki: Wiki,
  chat: Chat,
  evidence: Evidence,
  asking: Asking,
): Promise<{ text: string; shown: Shown[] }> {
  const { question, language, budgetTokens, onText, signal } = asking;
  const shown = shownEvidence(wiki, evidence, Math.max(LEAST_BUDGET_TOKENS, budgetTokens));
  if (shown.length === 0) return { text: "", shown };
  const request = promptFor(question, shown, language);
  try {
    return { text: wholeText(await chat.text({ ...request, onText, signal })), shown };
  } catch (error) {
    const smaller = Math.min(budgetTokens, estimateTokens(request.prompt)) / 2;
    if (!isTooLong(error) || smaller < LEAST_BUDGET_TOKENS) throw error;
    wiki.warn("The evidence is more than the model's context holds, so less of it is sent.");
    return answerFrom(wiki, chat, evidence, { ...asking, budgetTokens: smaller });
  }
}

export function refTo({ page, freshness }: FoundPage, isWhole: boolean): PageRef {
  return {
    pageId: page.id,
    slug: page.slug,
    title: page.title ?? page.slug,
    kind: isWhole ? "page" : "chunk",
    freshness,
  };
}

/** What an answer was made from. */
export function groundsOf(
  shown: Shown[],
): Pick<Answer, "selectedPages" | "pageIds" | "refs" | "passages" | "reasoning"> {
  const refs = shown.flatMap(({ found, isWhole }) => ("page" in found ? refTo(found, isWhole) : []));
  const passages = shown.flatMap((one) => {
    const { path, api } = one.found.evidence.file;
    return "page" in one.found ? [] : one.chunks.map((chunk) => ({ path: api?.spec ?? path, ...linesOf(one, chunk) }));
  });
  const how = shown.some(({ found }) => found.near.length > 0) ? "words and meaning" : "words";
  return {
    selectedPages: refs.map(({ slug }) => slug),
    pageIds: refs.map(({ pageId }) => pageId),
    refs,
    passages,
    reasoning:
      shown.length === 0
        ? "Nothing in the project bears on the question, so no model was asked."
        : `${plural(refs.length, "page")} and ${plural(passages.length, "passage")}, ranked by ${how}.`,
  };
}

export function debugOf(shown: Shown[]): Answer["debug"] {
  const described = shown.map(({ found, name: slug, chunks }) => {
    const [pageId, title] =
      "page" in found ? [found.page.id, found.page.title] : [`file:${found.path}`, found.evidence.file.title];
    return { pageId, slug, title: title ?? slug, score: rounded(found.score, 3), chunks };
  });
  return {
    pages: described.map(({ pageId, score }) => ({ pageId, score })),
    chunks: described.flatMap(({ chunks, ...page }) =>
      chunks.map(({ text }, chunkIndex) => ({ ...page, chunkIndex, text })),
    ),
    usedChunks: shown.length > 0,
    reranked: shown.some(({ found }) => found.near.length > 0),
  };
}

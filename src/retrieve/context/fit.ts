// Makes a pack keep to its budget.
import type { Chunk, ContextPack } from "../../model/context-pack.js";
import { oneLine } from "../../text/lines.js";
import { estimateTokens } from "../../text/tokens.js";
import { chunkHash } from "./passages.js";

/** What the envelope needs with nothing in it. */
export const SMALLEST_BUDGET = 160;
/** The nearest few are worth more than a page's second passage. */
const KEPT_NEIGHBOURS = 3;

/** Takes one more thing out of a pack and returns it, or undefined if there is none. */
type Cut = (pack: ContextPack, anchors: Map<Chunk, number>) => unknown;

/** In turn, what is given up. A page goes before the passages of better pages do, since the text is what is wanted. */
const CUTS: [section: string, cut: Cut][] = [
  ["prompt", (pack) => shortenPrompt(pack, Math.max(60, pack.budget.requestedTokens / 8))],
  ["neighbors", (pack) => (pack.neighbors.length > KEPT_NEIGHBOURS ? pack.neighbors.pop() : undefined)],
  ["sourceWindows", (pack) => pack.primary.findLast((page) => page.sourceWindows.length > 0)?.sourceWindows.pop()],
  ["chunks", (pack) => pack.primary.findLast((page) => page.chunks.length > 1)?.chunks.pop()],
  ["neighbors", (pack) => pack.neighbors.pop()],
  ["suggestedActions", (pack) => (pack.suggestedActions.length > 1 ? pack.suggestedActions.pop() : undefined)],
  ["primary", (pack) => (pack.primary.length > 1 ? dropLastPage(pack) : undefined)],
  ["suggestedActions", (pack) => pack.suggestedActions.pop()],
  ["gaps", (pack) => pack.gaps.pop()],
  ["citations", (pack) => pack.primary[0]?.citations.pop()],
  ["notes", (pack) => pack.primary[0]?.notes?.pop()],
  ["chunks", dropFarthestLine],
  ["primary", dropLastPage],
  ["warnings", (pack) => pack.warnings.pop()],
  ["project", dropProjectDetails],
  ["prompt", (pack) => shortenPrompt(pack, 1)],
  ["", (pack) => pack.budget.trimmedSections.pop()],
];

/** By our estimate or by llmwiki's rule of four characters, whichever is more. */
function tokensOf(value: unknown): number {
  const json = JSON.stringify(value);
  return Math.max(estimateTokens(json), Math.ceil(json.length / 4));
}

/** `anchors` has the line that each passage keeps longest. */
export function fitToBudget(pack: ContextPack, anchors: Map<Chunk, number>): ContextPack {
  const { budget } = pack;
  // The figure is part of what it measures, so it is measured at its widest.
  budget.estimatedTokens = budget.requestedTokens;
  let excess = tokensOf(pack) - budget.requestedTokens;
  for (const [section, cut] of CUTS) {
    while (excess > 0) {
      const removed = cut(pack, anchors);
      if (removed === undefined) break;
      budget.truncated = true;
      if (section && !budget.trimmedSections.includes(section)) budget.trimmedSections.push(section);
      excess -= tokensOf(removed) + 1;
      if (excess <= 0) excess = tokensOf(pack) - budget.requestedTokens;
    }
  }
  budget.estimatedTokens = tokensOf(pack);
  return pack;
}

function dropLastPage(pack: ContextPack): unknown {
  const page = pack.primary.pop();
  const gaps = pack.gaps.filter((gap) => gap.pageId === page?.id);
  pack.gaps = pack.gaps.filter((gap) => !gaps.includes(gap));
  return page && [page, gaps];
}

function dropFarthestLine({ primary: [page] }: ContextPack, anchors: Map<Chunk, number>): unknown {
  const chunk = page?.chunks[0];
  if (!chunk?.text.includes("\n")) return page?.chunks.pop();
  const anchor = anchors.get(chunk) ?? chunk.startLine;
  const lines = chunk.text.split("\n");
  const isFirst = anchor - chunk.startLine >= chunk.endLine - anchor;
  const line = isFirst ? lines.shift() : lines.pop();
  const text = lines.join("\n");
  const span = isFirst ? { startLine: chunk.startLine + 1 } : { endLine: chunk.endLine - 1 };
  Object.assign(chunk, { text, contentHash: chunkHash(text), ...span, partial: true });
  return `\n${line}`;
}

function shortenPrompt(pack: ContextPack, length: number): unknown {
  const { prompt } = pack;
  if (prompt.length <= length) return undefined;
  pack.prompt = oneLine(prompt, Math.floor(length));
  return prompt;
}

function dropProjectDetails({ project }: ContextPack): unknown {
  const key = (["lint", "root"] as const).find((name) => project[name] !== null);
  const removed = key && project[key];
  if (key) project[key] = null;
  return removed;
}

import { countThatFit, estimateTokens } from "../../text/tokens.js";

export const DEFAULT_BUDGET = 1200;

/** As many rows as fit beside the fixed text. The first always does, so that an answer is never empty for its budget. */
export function rowsThatFit(rows: string[], budget: number, fixedText: string): string[] {
  return rows.slice(0, Math.max(1, countThatFit(rows, budget - estimateTokens(fixedText), String)));
}

/** A name or path on one line, so that it cannot pass for another row or steer a terminal. */
export function printable(text: string): string {
  return text.replace(/\p{Cc}/gu, (char) => `\\x${char.charCodeAt(0).toString(16).padStart(2, "0")}`);
}

/** The first items that fit, joined, and how many more there are. */
export function shortList(items: string[], budget: number): string {
  const count = countThatFit(items, budget, (item) => `${item}, `);
  return [
    ...items.slice(0, count).map(printable),
    ...(count < items.length ? [`… ${items.length - count} more`] : []),
  ].join(", ");
}

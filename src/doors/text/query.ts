import type { QueryRow } from "../../model/results.js";
import { oneLine } from "../../text/lines.js";
import { estimateTokens } from "../../text/tokens.js";
import { printable, rowsThatFit } from "./budget.js";

/** Rows that score less than this beside the best are not worth their tokens. */
const WEAK_SCORE = 0.35;

export interface QueryTextOptions {
  budget: number;
  /** Name a hit by its symbol's id, where it has one. */
  bySymbol?: boolean;
  /** Keep the weak rows, because their number was asked for. */
  keepWeak?: boolean;
  heading?: string;
  /** How to open the best hit, and how to get more, in the door's own words. */
  next(best: string): string;
  more: string;
}

export function renderQuery(rows: QueryRow[], options: QueryTextOptions): string {
  const heading = options.heading === undefined ? [] : [`# Wiki results for: ${oneLine(options.heading, 120)}`];
  const [best] = rows;
  if (!best) return [...heading, "No results: no indexed file holds any of those words."].join("\n");
  const strong = rows
    .filter((row) => options.keepWeak || row.score >= WEAK_SCORE)
    .map((row) => stubLine(row, options.bySymbol));
  const next = options.next(
    printable(best.start_line > 0 ? `${best.path}:${best.start_line}-${best.end_line}` : best.concept_id),
  );
  const footer = (shown: number, tokens: number): string =>
    `(${shown}/${rows.length} results, ~${tokens} tokens${shown < strong.length ? `; ${options.more}` : ""})\n${next}`;
  const shown = rowsThatFit(strong, options.budget, [...heading, footer(0, options.budget)].join("\n"));
  const body = [...heading, ...shown].join("\n");
  return `${body}\n${footer(shown.length, estimateTokens(body))}`;
}

function stubLine(row: QueryRow, bySymbol = false): string {
  const id = bySymbol ? (row.symbol_id ?? row.concept_id) : row.concept_id;
  const lines = row.start_line > 0 ? ` L${row.start_line}-${row.end_line}` : "";
  const symbol = row.symbol && id !== row.symbol_id ? ` ${row.symbol}` : "";
  return printable(
    `- [${id}]${lines}${symbol}${row.reason && ` — ${row.reason}`} (score=${row.score.toFixed(2)}, ~${row.token_count}tok)`,
  );
}

import type { LookupResult, OutlineResult, SymbolHit } from "../../model/results.js";
import { firstSentence, oneLine } from "../../text/lines.js";
import { printable, rowsThatFit } from "./budget.js";
import { originLines } from "./origin.js";

const NO_RESULTS = "(no results)";

export function hitLine(hit: SymbolHit): string {
  const about = oneLine(firstSentence(hit.doc) || hit.signature, 120);
  return printable(
    `[${hit.symbol_id}] — ${hit.kind} L${hit.start_line}-${hit.end_line}: ${about}${hit.stale ? " (stale)" : ""}`,
  );
}

function hitLines(hits: SymbolHit[], omitted: number, budget: number, advice: string): string[] {
  if (hits.length === 0) return [NO_RESULTS];
  const more = (count: number): string => `(${count} more: ${advice})`;
  const shown = rowsThatFit(hits.map(hitLine), budget, [more(omitted + hits.length), ...originLines(hits)].join("\n"));
  const left = omitted + hits.length - shown.length;
  return [...shown, ...(left > 0 ? [more(left)] : []), ...originLines(hits.slice(0, shown.length))];
}

export function renderLookup({ hits, omitted }: LookupResult, budget: number): string {
  return hitLines(hits, omitted, budget, "narrow by kind, language or path prefix, or raise the limit and budget").join(
    "\n",
  );
}

/** `omitted` counts symbols that the caller has already dropped. */
export function renderOutline({ symbols, notes }: OutlineResult, budget: number, omitted = 0): string {
  return [...hitLines(symbols, omitted, budget, "lower the depth or raise the budget"), ...notes].join("\n");
}

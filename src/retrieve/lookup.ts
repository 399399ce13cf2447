import type { SymbolHit } from "../model/results.js";
import type { Plane, StoredSymbol } from "../store/plane.js";
import { parseQuestion } from "./ranking/question.js";
import { searchSymbols } from "./search/symbols.js";
import { symbolHit } from "./stubs.js";
import { type Fit, findByName } from "./symbol-names.js";

const SCORES: Record<Fit, number> = { qualname: 1, name: 0.9, "other-case": 0.8 };
/** Text matches weaker than this, beside the best one, are noise. */
const WEAKEST_TEXT_MATCH = 0.4;

export interface SymbolFilter {
  kind?: string;
  language?: string;
  pathPrefix?: string;
}

/** Symbols by exact qualname, then by exact name, then by the words of their name and text. */
export async function lookUpSymbols(
  plane: Plane,
  query: string,
  filter: SymbolFilter,
  limit: number,
): Promise<{ hits: SymbolHit[]; omitted: number }> {
  const { kind, language, pathPrefix = "" } = filter;
  // WikiToolkit has one name for both.
  const languages = language === "javascript" ? [language, "typescript"] : [language];
  const passes = (symbol: StoredSymbol): boolean =>
    (kind === undefined || symbol.kind === kind) &&
    (language === undefined || languages.includes(symbol.language)) &&
    symbol.path.startsWith(pathPrefix);

  const named = (await findByName(plane, query)).filter(({ symbol }) => passes(symbol));
  const hits = named.slice(0, limit).map(({ symbol, fit }) => symbolHit(symbol, SCORES[fit]));
  if (hits.length < limit) {
    const taken = new Set(named.map(({ symbol }) => symbol.handle));
    const place = { pathPrefix: filter.pathPrefix, language: languages.length === 1 ? language : undefined };
    const found = (await searchSymbols(plane, parseQuestion(query), place)).found.filter(({ symbol }) =>
      passes(symbol),
    );
    const weakest = (found[0]?.score ?? 0) * WEAKEST_TEXT_MATCH;
    // Beside an exact match, only similar names are of interest, not the code that mentions it.
    const others = found.filter(
      ({ symbol, score, isNamed }) => !taken.has(symbol.handle) && (named.length > 0 ? isNamed : score >= weakest),
    );
    for (const [rank, { symbol }] of others
      .slice(0, Math.min(limit - hits.length, named.length > 0 ? 5 : limit))
      .entries()) {
      hits.push(symbolHit(symbol, Math.max(10, 50 - 5 * rank) / 100));
    }
  }
  return { hits, omitted: Math.max(0, named.length - limit) };
}

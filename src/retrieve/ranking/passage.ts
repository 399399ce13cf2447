// Where in a file to start reading.
import { isMinorKind } from "../../model/graph.js";
import type { StoredSymbol } from "../../store/plane.js";
import { countUpTo, type Lines } from "../../text/lines.js";
import { exactNameTerm, termsOf } from "../../text/terms.js";
import { type Evidence, saturate } from "./evidence.js";
import { bestWindow } from "./window.js";
import { otherForms } from "./word-forms.js";

const TYPICAL_SYMBOL_LINES = 25;
/** A symbol of a line or two is dense with its own words, and explains little. */
const LEAST_SYMBOL_LINES = 15;
const MAX_WHOLE_SYMBOL_LINES = 120;
const OPENING_LINES = 40;
const CONTEXT_LINES = 2;
const LINES_AROUND_POINTER = 10;
const FRONT_MATTER = /^(---|\+\+\+)\n[\s\S]*?\n\1(?=\n|$)/;

export interface Passage {
  startLine: number;
  endLine: number;
  /** The line that holds the most of the question. */
  keyLine: number;
  symbol: StoredSymbol | undefined;
  /** Whether the symbol was chosen for its name, more than for its body. */
  isNamed: boolean;
  /** Whether the question gives the key line, by its number or its text. */
  isQuoted?: boolean;
}

export function bestPassage(evidence: Evidence, symbols: StoredSymbol[], lines: Lines): Passage {
  const pointed = pointedAt(evidence, symbols, lines);
  if (pointed) return pointed;
  const window = bestWindow(evidence.matches, 1, lines.count);
  const [best] = scoreSymbols(evidence, symbols);
  if (!best || best.score < window.score * 0.6) {
    const definedAt = evidence.definitions.toSorted((a, b) => b.weight - a.weight)[0]?.nameLines[0];
    if (definedAt === undefined) return intoBody(tighten(evidence, window.first, window.last), evidence, lines);
    const endLine = Math.min(lines.count, definedAt + TYPICAL_SYMBOL_LINES);
    const opening = { startLine: definedAt, endLine, keyLine: definedAt, symbol: undefined, isNamed: false };
    return intoBody(opening, evidence, lines);
  }
  const { symbol, isNamed } = best;
  const { startLine, endLine } = symbol;
  if (endLine - startLine < MAX_WHOLE_SYMBOL_LINES) {
    return { startLine, endLine, keyLine: tighten(evidence, startLine, endLine).keyLine, symbol, isNamed };
  }
  if (isNamed) return { startLine, endLine: startLine + OPENING_LINES - 1, keyLine: startLine, symbol, isNamed };
  const inner = bestWindow(evidence.matches, startLine, endLine);
  return { ...tighten(evidence, inner.first, inner.last), symbol };
}

/** A match in front matter names the document, so the passage goes on into what the document says. */
function intoBody(passage: Passage, { file }: Evidence, lines: Lines): Passage {
  const header = file.category === "document" ? FRONT_MATTER.exec(lines.text)?.[0] : undefined;
  const lastOfHeader = header?.split("\n").length ?? 0;
  if (passage.keyLine > lastOfHeader) return passage;
  const endLine = Math.max(passage.endLine, Math.min(lines.count, lastOfHeader + LINES_AROUND_POINTER));
  return { ...passage, endLine, isNamed: true };
}

/** The place that the question names outright: by a line number, by a symbol's name or by the text of a line. */
function pointedAt({ place, meant, phrase }: Evidence, symbols: StoredSymbol[], lines: Lines): Passage | undefined {
  const keyLine = [place?.line, phrase?.line].find((line) => line !== undefined && line >= 1 && line <= lines.count);
  if (keyLine === undefined) {
    if (place?.isAll)
      return { startLine: 1, endLine: Math.max(1, lines.count), keyLine: 1, symbol: undefined, isNamed: true };
    if (!meant) return undefined;
    return {
      startLine: meant.startLine,
      endLine: meant.endLine,
      keyLine: meant.startLine,
      symbol: meant,
      isNamed: true,
    };
  }
  const symbol = symbols.findLast(
    ({ startLine, endLine, local }) => !local && startLine <= keyLine && keyLine <= endLine,
  );
  const { startLine, endLine } =
    symbol && symbol.endLine - symbol.startLine < MAX_WHOLE_SYMBOL_LINES
      ? symbol
      : {
          startLine: Math.max(1, keyLine - LINES_AROUND_POINTER),
          endLine: Math.min(lines.count, keyLine + LINES_AROUND_POINTER),
        };
  return { startLine, endLine, keyLine, symbol, isNamed: false, isQuoted: true };
}

export interface ScoredSymbol {
  symbol: StoredSymbol;
  score: number;
  isNamed: boolean;
}

/** The symbols of a file that hold any of the question, best first. */
export function scoreSymbols({ matches, definitions }: Evidence, symbols: StoredSymbol[]): ScoredSymbol[] {
  const namedLines = new Set([...matches, ...definitions].flatMap((match) => match.nameLines));
  const scored: ScoredSymbol[] = [];
  for (const symbol of symbols) {
    const { startLine, endLine } = symbol;
    const halfway = 0.4 + (0.6 * Math.max(LEAST_SYMBOL_LINES, endLine - startLine + 1)) / TYPICAL_SYMBOL_LINES;
    let inBody = 0;
    for (const { lines, weight } of matches) {
      // The comment above a symbol speaks for it too.
      const count = countUpTo(lines, endLine) - countUpTo(lines, startLine - (symbol.doc ? 4 : 1));
      if (count > 0) inBody += weight * saturate(count, halfway);
    }
    let inName = 0;
    if (namedLines.has(startLine)) {
      const terms = termsOf(symbol.name);
      const held = matches.filter(
        ({ text, nameLines }) =>
          terms.includes(text) ||
          (nameLines.includes(startLine) && otherForms(text).some((form) => terms.includes(form))),
      );
      const exact = definitions.find((match) => match.text === exactNameTerm(symbol.name));
      inName =
        held.reduce((total, match) => total + match.weight, 0) * (0.4 + (0.6 * held.length) / (terms.length || 1));
      inName = (inName + 2 * (exact?.weight ?? 0)) * (isMinorKind(symbol.kind) ? 0.3 : 1);
    }
    if (inBody + inName > 0) scored.push({ symbol, score: inBody + inName, isNamed: inName > inBody });
  }
  return scored.sort((a, b) => b.score - a.score);
}

/** Narrows a stretch to the lines that match, and finds the best of them. */
function tighten({ matches, file }: Evidence, first: number, last: number): Passage {
  const weights = new Map<number, number>();
  for (const { lines, weight } of matches) {
    for (const line of new Set(lines.slice(countUpTo(lines, first - 1), countUpTo(lines, last)))) {
      weights.set(line, (weights.get(line) ?? 0) + weight);
    }
  }
  const ordered = [...weights].sort((a, b) => a[0] - b[0]);
  const [keyLine, top] = ordered.reduce((best, entry) => (entry[1] > best[1] ? entry : best), [first, 0]);
  const strong = ordered.filter(([, weight]) => weight >= top / 3).map(([line]) => line);
  return {
    startLine: Math.max(1, (strong[0] ?? first) - CONTEXT_LINES),
    endLine: Math.max(1, Math.min(file.lineCount, (strong.at(-1) ?? last) + CONTEXT_LINES)),
    keyLine,
    symbol: undefined,
    isNamed: false,
  };
}

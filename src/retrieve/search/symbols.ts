import { groupBy } from "../../model/collections.js";
import type { QueryRow } from "../../model/results.js";
import type { FileFilter, Plane } from "../../store/plane.js";
import { Lines } from "../../text/lines.js";
import { type ScoredSymbol, scoreSymbols } from "../ranking/passage.js";
import type { Question } from "../ranking/question.js";
import { rank } from "../ranking/rank.js";
import { symbolStub } from "../stubs.js";
import { placeOf } from "./place.js";

const FILES_FOR_SYMBOLS = 20;

/** The symbols that best fit a question, with scores relative to the best. */
export async function searchSymbols(
  plane: Plane,
  question: Question,
  filter: FileFilter,
): Promise<{ found: ScoredSymbol[]; misspelt: string[] }> {
  const { ranked: files, misspelt } = await rank(plane, question, { ...filter, category: "module" }, FILES_FOR_SYMBOLS);
  const ranked = files.slice(0, FILES_FOR_SYMBOLS);
  const symbols = groupBy(
    await plane.symbolsIn(ranked.map(({ evidence }) => evidence.file.path)),
    (symbol) => symbol.path,
  );
  const scored = ranked
    .flatMap(({ evidence, score }) =>
      scoreSymbols(evidence, symbols.get(evidence.file.path) ?? []).map((entry) => ({
        ...entry,
        score: entry.score * (0.3 + score),
      })),
    )
    .sort((a, b) => b.score - a.score);
  return { found: scored.map((entry) => ({ ...entry, score: entry.score / (scored[0]?.score ?? 1) })), misspelt };
}

export async function symbolRows(
  plane: Plane,
  question: Question,
  filter: FileFilter,
  count: number,
): Promise<QueryRow[]> {
  const { found: all, misspelt } = await searchSymbols(plane, question, filter);
  const found = all.slice(0, count);
  const texts = await plane.texts(found.map(({ symbol }) => symbol.path));
  return found.map(({ symbol, score }) => {
    const { path, startLine, endLine } = symbol;
    const passage = { startLine, endLine, keyLine: startLine, symbol, isNamed: true };
    return {
      ...symbolStub(symbol),
      ...placeOf(path, passage, new Lines(texts.get(path) ?? ""), score, ""),
      ...(misspelt.length > 0 && { misspelt }),
    };
  });
}

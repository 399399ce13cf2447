import { nodeId } from "../../model/ids.js";
import { rounded } from "../../model/numbers.js";
import type { ApiPlace } from "../../model/pages.js";
import type { QueryRow } from "../../model/results.js";
import { firstSentence, type Lines, oneLine } from "../../text/lines.js";
import type { Passage } from "../ranking/passage.js";
import type { fileStub } from "../stubs.js";

export const SCORE_DIGITS = 4;
const SNIPPET = { lines: 8, lineLength: 200 };
/** Without a space after them, `#`, `*` and `--` are code: `#include`, `*next` or `--count`. */
const COMMENT_MARK = /^\s*(?:\/\/+|\/\*+|"""|(?:#+|\*+|--)(?=\s))/;
const REASON_LENGTH = 110;

export function placeOf(
  path: string,
  passage: Passage,
  lines: Lines,
  score: number,
  summary: string,
): Omit<QueryRow, keyof ReturnType<typeof fileStub>> {
  const { startLine, endLine, keyLine, symbol, isNamed: isByName, isQuoted } = passage;
  const first = isByName ? startLine : Math.max(startLine, Math.min(keyLine - 2, endLine - SNIPPET.lines + 1));
  const snippet = lines.slice(first, Math.min(endLine, first + SNIPPET.lines - 1)).split("\n");
  const matched = lines.slice(keyLine).replace(COMMENT_MARK, "");
  const reason =
    symbol && !isQuoted && (symbol.doc || isByName)
      ? firstSentence(symbol.doc) || symbol.signature
      : (isByName ? "" : matched.trim()) || summary;
  return {
    score: rounded(score, SCORE_DIGITS),
    path,
    start_line: startLine,
    end_line: endLine,
    snippet: snippet
      .map((line) => (line.length > SNIPPET.lineLength ? oneLine(line, SNIPPET.lineLength) : line))
      .join("\n"),
    reason: oneLine(reason, REASON_LENGTH),
    ...(symbol && { symbol: symbol.qualname, symbol_id: nodeId(symbol) }),
  };
}

/** The passage is in the rendered page, but a row points at the file that people edit. */
export function placeInSpec({ spec, startLine, endLine }: ApiPlace, summary: string): Partial<QueryRow> {
  return { path: spec, start_line: startLine, end_line: endLine, reason: oneLine(summary, REASON_LENGTH) };
}

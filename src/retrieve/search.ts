// Turns ranked files into the rows of an answer.
import { distinct, groupBy } from "../model/collections.js";
import { nodeId } from "../model/ids.js";
import type { ApiPlace } from "../model/pages.js";
import { folderOf, foldersAbove, nameOf } from "../model/paths.js";
import type { QueryRow } from "../model/results.js";
import type { FileFilter, Plane } from "../store/plane.js";
import { firstSentence, Lines, oneLine } from "../text/lines.js";
import { termsOf } from "../text/terms.js";
import { isGoodMatch } from "./confidence.js";
import { bestPassage, type Passage, scoreSymbols } from "./passage.js";
import { prior } from "./prior.js";
import type { Question } from "./question.js";
import { type Ranked, rank, rankFiles } from "./rank.js";
import type { Meaning } from "./semantic/meaning.js";
import { fileStub, folderStub, symbolStub } from "./stubs.js";
import { withoutTwins } from "./twins.js";

const SNIPPET = { lines: 8, lineLength: 200 };
/** Rows that score less than this beside the best are not worth their tokens. */
const WEAK_SCORE = 0.5;
/** Without a space after them, `#`, `*` and `--` are code: `#include`, `*next` or `--count`. */
const COMMENT_MARK = /^\s*(?:\/\/+|\/\*+|"""|(?:#+|\*+|--)(?=\s))/;
const REASON_LENGTH = 110;
const FILES_FOR_SYMBOLS = 20;

interface SearchOptions {
  explain?: boolean;
  dropWeak?: boolean;
  meaning?: Meaning;
}

export async function search(
  plane: Plane,
  question: Question,
  filter: FileFilter,
  count: number,
  options: SearchOptions = {},
): Promise<QueryRow[]> {
  const { category, ...place } = filter;
  const isKept = ({ score }: { score: number }): boolean => !options.dropWeak || score >= WEAK_SCORE;
  if (category === "overview") {
    const files = (await rankFiles(plane, question, place, count)).filter(({ evidence }) => !evidence.file.api);
    return (await folderRows(plane, question, files, count)).filter(isKept);
  }
  if (category === "symbol") return (await symbolRows(plane, question, place, count)).filter(isKept);
  const ranking = await rank(plane, question, filter, count);
  const { misspelt } = ranking;
  const isGood = isGoodMatch(
    ranking.question,
    ranking.ranked.map(({ evidence }) => evidence),
  );
  const { meaning } = options;
  const fused = meaning?.fuse(ranking.ranked, ranking.question, filter) ?? ranking.ranked;
  const isGuess = !isGood && !meaning?.vouchesFor(fused[0]);
  const cautions = { ...(isGuess && { guess: true }), ...(misspelt.length > 0 && { misspelt }) };
  const ranked = withoutTwins(fused, ({ evidence }) => evidence.file)
    .slice(0, count)
    .filter(isKept);
  const paths = ranked.map(({ evidence }) => evidence.file.path);
  const symbols = groupBy(await plane.symbolsIn(paths), (symbol) => symbol.path);
  const texts = await plane.texts(paths);
  return ranked.map(({ evidence, score, signals }) => {
    const { file } = evidence;
    const lines = new Lines(texts.get(file.path) ?? "");
    const passage =
      meaning?.passageOf({ evidence, score, signals }) ?? bestPassage(evidence, symbols.get(file.path) ?? [], lines);
    return {
      ...fileStub(file),
      ...placeOf(file.path, passage, lines, score, file.summary),
      ...(file.api && placeInSpec(file.api, file.summary)),
      ...cautions,
      ...(options.explain && { signals: sharesOf(signals ?? {}), prior: round(prior(file, question)) }),
    };
  });
}

/** The passage is in the rendered page, but a row points at the file that people edit. */
function placeInSpec({ spec, startLine, endLine }: ApiPlace, summary: string): Partial<QueryRow> {
  return { path: spec, start_line: startLine, end_line: endLine, reason: oneLine(summary, REASON_LENGTH) };
}

/** Largest first. */
function sharesOf(signals: Record<string, number>): Record<string, number> {
  const parts = Object.entries(signals).sort((a, b) => b[1] - a[1]);
  const total = parts.reduce((sum, [, part]) => sum + part, 0);
  return Object.fromEntries(parts.map(([name, part]) => [name, round(part / total)]));
}

/** The symbols that best fit a question, with scores relative to the best. */
export async function searchSymbols(
  plane: Plane,
  question: Question,
  filter: FileFilter,
): Promise<ReturnType<typeof scoreSymbols>> {
  const ranked = (await rankFiles(plane, question, { ...filter, category: "module" }, FILES_FOR_SYMBOLS)).slice(
    0,
    FILES_FOR_SYMBOLS,
  );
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
  return scored.map((entry) => ({ ...entry, score: entry.score / (scored[0]?.score ?? 1) }));
}

async function symbolRows(plane: Plane, question: Question, filter: FileFilter, count: number): Promise<QueryRow[]> {
  const found = (await searchSymbols(plane, question, filter)).slice(0, count);
  const texts = await plane.texts(found.map(({ symbol }) => symbol.path));
  return found.map(({ symbol, score }) => {
    const { path, startLine, endLine } = symbol;
    const passage = { startLine, endLine, keyLine: startLine, symbol, isNamed: true };
    return { ...symbolStub(symbol), ...placeOf(path, passage, new Lines(texts.get(path) ?? ""), score, "") };
  });
}

/** Folders count by their best files, and double if the question names them. */
async function folderRows(plane: Plane, question: Question, ranked: Ranked[], count: number): Promise<QueryRow[]> {
  const folders = distinct(
    ranked.flatMap(({ evidence }) =>
      foldersAbove(evidence.file.path).filter((folder, depth) => depth === 0 || isNamed(folder, question)),
    ),
  );
  const scored = folders
    .map((folder) => {
      const inside = ranked.filter(
        ({ evidence: { file } }) =>
          folderOf(file.path) === folder || (folder !== "" && file.path.startsWith(`${folder}/`)),
      );
      const score = inside.slice(0, 3).reduce((total, entry, at) => total + entry.score / (at + 1), 0);
      return { folder, score: score * (isNamed(folder, question) ? 2 : 1) };
    })
    .sort((a, b) => b.score - a.score)
    .slice(0, count);
  const rows: QueryRow[] = [];
  for (const { folder, score } of scored) {
    const stub = folderStub(folder, await plane.filesUnder(folder));
    rows.push({
      ...stub,
      score: round(score / (scored[0]?.score ?? 1)),
      path: folder || ".",
      start_line: 0,
      end_line: 0,
      snippet: "",
      reason: stub.summary,
    });
  }
  return rows;
}

function isNamed(folder: string, question: Question): boolean {
  return termsOf(nameOf(folder)).some((term) => question.terms.has(term));
}

function placeOf(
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
    score: round(score),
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

function round(score: number): number {
  return Math.round(score * 10_000) / 10_000;
}

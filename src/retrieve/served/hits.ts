// The pages that answer a search, each with the lines that show why.

import { distinct, groupBy } from "../../model/collections.js";
import { compareText } from "../../model/paths.js";
import type { StoredFile } from "../../store/plane.js";
import { Lines } from "../../text/lines.js";
import { escapeRegExp } from "../../text/patterns.js";
import { termsOfWord, wordsOf } from "../../text/terms.js";
import { onlyOnLines, saturate } from "../ranking/evidence.js";
import { findFiles } from "../ranking/find.js";
import { bestPassage } from "../ranking/passage.js";
import { parseQuestion } from "../ranking/question.js";
import type { Ranked } from "../ranking/rank.js";
import { frontMatterOf, isMarkdown } from "./facts.js";
import { focusOn, type Snippet, snippetAt } from "./snippet.js";
import { type ShownPage, TEXTS_AT_ONCE, type View } from "./view.js";

/** The customary constant of reciprocal rank fusion. */
const RANK_OFFSET = 60;
const MAX_LITERAL_FILES = 5000;
const MAX_LITERAL_TERMS = 24;

export interface Hit {
  page: ShownPage;
  /** The whole file. */
  text: string;
  score: number;
  snippet: Snippet;
}

export interface Findings {
  hits: Hit[];
  /** The best pages share only a little with the question. */
  isGuess?: boolean;
  misspelt?: string[];
  /** How many pages a literal search read, if it had to give up before the last. */
  gaveUpAfter?: number;
}

interface Wanted {
  count: number;
  snippetLength: number;
}

/** Several wordings of one question are ranked apart, and their ranks fused. The best score is 1. */
export async function rankedHits(view: View, wordings: string[], { count, snippetLength }: Wanted): Promise<Findings> {
  const { catalogue, plane } = view;
  const lists: Ranked[][] = [];
  const findings = { isGuess: true, misspelt: [] as string[] };
  for (const wording of distinct(wordings)) {
    const { ranked, isGuess, misspelt } = await findFiles(plane, parseQuestion(wording), count, {
      filter: catalogue.filter,
      isEligible: ({ path }) => catalogue.shows(path),
    });
    lists.push(ranked);
    findings.isGuess &&= isGuess;
    findings.misspelt.push(...misspelt);
  }
  const best = (lists.length > 1 ? fuse(lists) : (lists[0] ?? [])).slice(0, count);
  const files = best.map(({ evidence }) => evidence.file);
  const texts = await plane.texts(files.map(({ path }) => path));
  const code = files.filter(({ analysed }) => analysed).map(({ path }) => path);
  const symbols = groupBy(code.length > 0 ? await plane.symbolsIn(code) : [], ({ path }) => path);
  const hits = (await view.pages(files, texts)).map((page, at) => {
    const { evidence, score } = best[at] as Ranked;
    const lines = new Lines(texts.get(page.file.path) ?? "");
    const { bodyStart } = page.facts;
    // Front matter helps to rank a page, but is not quoted.
    const bodyLine = lines.lineAt(bodyStart);
    const inBody = onlyOnLines(evidence, (line) => line >= bodyLine);
    const { keyLine } = bestPassage(inBody, symbols.get(page.file.path) ?? [], lines);
    const weights = new Map(evidence.matches.map(({ text, weight }) => [text, weight]));
    const focus = Math.max(bodyStart, focusOn(lines, keyLine, weights));
    const snippet = snippetAt(lines, bodyStart, focus, snippetLength);
    return { page, text: lines.text, score: score / (best[0]?.score || 1), snippet };
  });
  return { hits, ...findings };
}

/** The pages that hold a text, in any letter case and across line breaks. More occurrences score higher. */
export async function literalHits(view: View, literal: string, { count, snippetLength }: Wanted): Promise<Findings> {
  const runs = literal.split(/\s+/).map(escapeRegExp);
  const pattern = new RegExp(runs.join("\\s+"), "giu");
  const files = await likeliestFirst(view, literal, count);
  const found: { file: StoredFile; text: string; focus: number; score: number }[] = [];
  let read = 0;
  for (; read < Math.min(files.length, MAX_LITERAL_FILES) && found.length < count; read += TEXTS_AT_ONCE) {
    const batch = files.slice(read, read + TEXTS_AT_ONCE);
    const texts = await view.plane.texts(batch.map(({ path }) => path));
    for (const file of batch) {
      const text = texts.get(file.path) ?? "";
      const places = Array.from(text.matchAll(pattern), ({ index }) => index);
      if (places.length === 0) continue;
      const bodyStart = isMarkdown(file) ? frontMatterOf(file.path, text).bodyStart : 0;
      const focus = places.find((place) => place >= bodyStart) ?? bodyStart;
      found.push({ file, text, focus, score: saturate(places.length, 1) });
    }
  }
  const best = found.sort((a, b) => b.score - a.score || compareText(a.file.path, b.file.path)).slice(0, count);
  const pages = await view.pages(
    best.map(({ file }) => file),
    new Map(best.map(({ file, text }) => [file.path, text])),
  );
  const hits = best.map(({ text, focus, score }, at) => ({
    ...hitAt(pages[at] as ShownPage, text, focus, snippetLength),
    score: score / (best[0]?.score ?? 1),
  }));
  return { hits, ...(found.length < count && read < files.length && { gaveUpAfter: read }) };
}

/** The pages to read first, whatever the question: the hubs, a whole project's README, and the rest by path. */
export async function openingHits(view: View, { count, snippetLength }: Wanted): Promise<Hit[]> {
  const { hubs, scope, pages } = view.catalogue;
  const readme = scope.isAll ? pages.filter(({ path }) => path === "README.md") : [];
  const files = distinct([...hubs, ...readme, ...(await view.firstFiles(count))]).slice(0, count);
  const texts = await view.plane.texts(files.map(({ path }) => path));
  return (await view.pages(files, texts)).map((page, at) => ({
    ...hitAt(page, texts.get(page.file.path) ?? "", 0, snippetLength),
    score: Math.max(0.01, 1 - at / 100),
  }));
}

function hitAt(page: ShownPage, text: string, focus: number, snippetLength: number): Omit<Hit, "score"> {
  const lines = new Lines(text);
  const { bodyStart } = page.facts;
  return { page, text, snippet: snippetAt(lines, bodyStart, Math.max(bodyStart, focus), snippetLength) };
}

function fuse(lists: Ranked[][]): Ranked[] {
  const fused = new Map<string, Ranked>();
  for (const list of lists) {
    for (const [at, { evidence }] of list.entries()) {
      const entry = fused.get(evidence.file.path) ?? { evidence, score: 0 };
      fused.set(evidence.file.path, { ...entry, score: entry.score + 1 / (RANK_OFFSET + at + 1) });
    }
  }
  return [...fused.values()].sort((a, b) => b.score - a.score);
}

/** The first and last words may be parts of longer ones: they order the files, but only those between rule any out. */
async function likeliestFirst(view: View, literal: string, count: number): Promise<StoredFile[]> {
  const { catalogue, plane } = view;
  const wholeTerms = (words: string[]): string[] =>
    distinct(words.flatMap((word) => termsOfWord(word).slice(-1))).slice(0, MAX_LITERAL_TERMS);
  const inner = wholeTerms(
    literal
      .split(/[^\w\u0080-\uffff]+/)
      .slice(1, -1)
      .filter((word) => /^[a-z]+$/i.test(word)),
  );
  const terms = new Map(wholeTerms(wordsOf(literal)).map((term) => [term, 1]));
  const { candidates } = await plane.shortlist(terms, catalogue.filter, count * 2);
  const rest = inner.length > 0 ? await plane.filesWithTerms(inner) : await view.firstFiles(MAX_LITERAL_FILES + 1);
  const files = [...candidates.map(({ file }) => file), ...rest].filter(({ path }) => catalogue.shows(path));
  return [...new Map(files.map((file) => [file.path, file])).values()];
}

// Gathers all that is needed to start a task into one answer.
import { groupBy } from "../../model/collections.js";
import type { ContextPack, PackWarning } from "../../model/context-pack.js";
import { fileId } from "../../model/ids.js";
import type { ServedPage } from "../../model/wiki.js";
import { PAGE_DIRECTORIES } from "../../project/wiki-folders.js";
import type { Plane, StoredFile } from "../../store/plane.js";
import { oneLine, plural } from "../../text/lines.js";
import { findFiles } from "../ranking/find.js";
import type { Question } from "../ranking/question.js";
import type { Ranked } from "../ranking/rank.js";
import { misspeltNotice } from "../ranking/spelling.js";
import type { Meaning } from "../semantic/meaning.js";
import { addNotes, danglingLinks, isShownAbove, pageWarnings } from "./annotations.js";
import { addChunks } from "./chunks.js";
import { fitToBudget } from "./fit.js";
import { neighboursAround } from "./neighbours.js";
import { nextSteps } from "./next-steps.js";
import { type Chosen, describePage } from "./primary.js";
import { addSourceWindows } from "./source-windows.js";
import { type CompiledWiki, type Home, isListing, isSource, mayBeSource, pageDirectoryOf } from "./wiki.js";

const MAX_PROMPT_ECHO = 1024;
/** Beside the best page's 1. */
const WEAKEST_PAGE = 0.2;
/** Enough to fill a pack although ingested sources outrank its pages. */
const SPARE_CANDIDATES = 25;

export interface PackRequest {
  question: Question;
  budget: number;
  depth: number;
  topPages: number;
  topChunks: number;
  includeSources: boolean;
  root: string | null;
  /** The project's own. */
  wiki: CompiledWiki;
  /** Tells where any path is at home that shares a plane with one of these. */
  homes(paths: string[]): (path: string) => Home;
  /** Those of the paths that are compiled pages, in this project or another. */
  served(paths: string[]): Promise<Map<string, ServedPage>>;
  warnings: PackWarning[];
  /** Search by meaning, where the project has vectors. */
  meaning?: Meaning;
}

export async function contextPack(plane: Plane, request: PackRequest): Promise<ContextPack> {
  const { wiki, meaning, includeSources } = request;
  const { text } = request.question;
  const count = request.topPages + SPARE_CANDIDATES;
  const { ranked, question, misspelt, isGuess } = await findFiles(plane, request.question, count, { meaning });
  const homeOf = request.homes(ranked.map(({ evidence }) => evidence.file.path));
  const { chosen: best, withheld } = await choosePages(plane, ranked, homeOf, { ...request, question });
  await addNotes(best);
  const chosen = best.filter((one, at) => !isShownAbove(one, at, best));
  const primary = chosen.map(({ page }) => page);
  const shownNotes = new Set(primary.flatMap(({ notes = [] }) => notes.map(({ id }) => id)));

  const paths = chosen.map(({ evidence }) => evidence.file.path);
  const anchors = addChunks(
    chosen,
    meaning?.topChunks(paths, request.topChunks) ?? [],
    request.topChunks,
    request.budget,
  );
  const neighbors = await neighboursAround(plane, chosen, request.depth, {
    homeOf,
    relevance: new Map(ranked.map(({ evidence, score }) => [evidence.file.path, score])),
    isWithheld: (file) =>
      shownNotes.has(fileId(file.path)) ||
      isListing(homeOf(file.path), file.path) ||
      (!includeSources && mayBeSource(homeOf(file.path), file)),
  });
  for (const page of primary) page.reasons.sort();

  const { pendingCandidates, lint } = wiki;
  const notices: [holds: boolean, code: string, message: string][] = [
    [text.length > MAX_PROMPT_ECHO, "truncated-prompt", "The echo of the prompt is cut; all of it was searched."],
    [isGuess && primary.length > 0, "weak-match", "No page holds much of the task, so these are guesses."],
    [misspelt.length > 0, "misspelt", misspeltNotice(misspelt)],
    [
      withheld > 0,
      "sources-withheld",
      `${plural(withheld, "ingested source")} matched; includeSources adds their text.`,
    ],
    [pendingCandidates > 0, "pending-candidates", `Waiting for review, and not in this pack: ${pendingCandidates}.`],
    [(lint?.errors ?? 0) > 0, "lint-errors", `The last lint found ${plural(lint?.errors ?? 0, "error")}.`],
  ];
  const pack: ContextPack = {
    version: 1,
    prompt: text.length > MAX_PROMPT_ECHO ? oneLine(text, MAX_PROMPT_ECHO) : text,
    budget: { requestedTokens: request.budget, estimatedTokens: 0, truncated: false, trimmedSections: [] },
    project: { root: request.root, pages: await pageCount(plane, request), pendingCandidates, lint },
    primary,
    neighbors,
    warnings: [
      ...request.warnings,
      ...wiki.warnings,
      ...notices.filter(([holds]) => holds).map(([, code, message]) => ({ code, message })),
      ...(includeSources ? await addSourceWindows(plane, chosen) : []),
    ],
    gaps: [...(await danglingLinks(chosen)), ...pageWarnings(chosen)],
    suggestedActions: [],
  };
  pack.suggestedActions = nextSteps(pack);
  return fitToBudget(pack, anchors);
}

async function choosePages(
  plane: Plane,
  ranked: Ranked[],
  homeOf: (path: string) => Home,
  { served, question, topPages, includeSources }: PackRequest,
): Promise<{ chosen: Chosen[]; withheld: number }> {
  const fileOf = ({ evidence }: Ranked): StoredFile => evidence.file;
  const isDoubtful = (file: StoredFile): boolean =>
    !homeOf(file.path).isCompiled && mayBeSource(homeOf(file.path), file);
  const doubtful = includeSources ? [] : ranked.map(fileOf).filter(isDoubtful);
  const heads = await plane.texts(doubtful.map((file) => file.path));
  const isHeldBack = (file: StoredFile): boolean =>
    !includeSources && isSource(homeOf(file.path), file, heads.get(file.path) ?? "");
  const pages = ranked.filter(({ evidence: { file } }) => !isListing(homeOf(file.path), file.path) && !file.isSpec);
  const allowed = pages.filter((one) => !isHeldBack(fileOf(one)));
  const top = allowed[0]?.score || 1;
  const best = allowed
    .slice(0, topPages)
    .map((one) => ({ ...one, score: one.score / top }))
    .filter(({ score }) => score >= WEAKEST_PAGE);

  const paths = best.map((one) => fileOf(one).path);
  const texts = await plane.texts(paths);
  const symbols = groupBy(await plane.symbolsIn(paths), (symbol) => symbol.path);
  const sections = await plane.sections(paths);
  const compiled = await served(paths);
  const chosen: Chosen[] = [];
  for (const one of best) {
    const { path } = fileOf(one);
    chosen.push(
      await describePage(homeOf(path), question, one, {
        text: texts.get(path) ?? "",
        served: compiled.get(path),
        symbols: symbols.get(path) ?? [],
        sections: sections.get(path) ?? [],
      }),
    );
  }
  return { chosen, withheld: pages.slice(0, topPages).filter((one) => isHeldBack(fileOf(one))).length };
}

/** In a compiled wiki, the compiler's pages, as it counts them; elsewhere, all files. */
async function pageCount(plane: Plane, { wiki }: PackRequest): Promise<number> {
  if (!wiki.isCompiled) return (await plane.shortlist(new Map(), {}, 0, [])).fileCount;
  let count = 0;
  for (const directory of PAGE_DIRECTORIES) {
    const files = await plane.filesUnder(`${wiki.wikiFolder}/${directory}`);
    count += files.filter(({ path }) => pageDirectoryOf(wiki, path)).length;
  }
  return count;
}

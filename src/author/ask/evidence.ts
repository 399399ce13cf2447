// What the project holds on a question: the wiki's pages, and its sources, code and docs.

import { readFrontMatter } from "../../extract/markdown/front-matter.js";
import { type PagePlace, parseWikiPage, type WikiPage } from "../../formats/wiki-page.js";
import { groupBy } from "../../model/collections.js";
import type { Freshness, PackWarning } from "../../model/context-pack.js";
import { folderOf, stemOf } from "../../model/paths.js";
import type { FollowedCitation } from "../../model/wiki.js";
import type { SemanticChunk } from "../../retrieve/context/chunks.js";
import type { Quotable } from "../../retrieve/context/passages.js";
import { findFiles } from "../../retrieve/ranking/find.js";
import type { Question } from "../../retrieve/ranking/question.js";
import type { Ranked } from "../../retrieve/ranking/rank.js";
import type { Meaning } from "../../retrieve/semantic/meaning.js";
import type { Plane, StoredFile } from "../../store/plane.js";
import { Lines } from "../../text/lines.js";
import { PageStandings } from "../wiki/freshness.js";
import { pageDirectories, type Wiki } from "../wiki/wiki.js";

const CANDIDATES = 60;
/** Beside the best hit's 1. A page is short and was written to be read, so it is worth its tokens sooner. */
const WEAKEST = { page: 0.15, file: 0.35 };
const NEAR_CHUNKS = 30;
const FAILED_EMBEDDING = ["query-embedding-unavailable", "semantic-retrieval-error"];

export interface Found extends Quotable {
  path: string;
  score: number;
  /** Its passages that are near the question in meaning, best first. */
  near: SemanticChunk[];
}

export interface FoundPage extends Found {
  page: WikiPage;
  freshness: Freshness;
  citations: FollowedCitation[];
}

export interface Evidence {
  pages: FoundPage[];
  files: Found[];
  warnings: PackWarning[];
}

export interface EvidenceRequest {
  question: Question;
  meaning: Meaning | undefined;
  mostPages: number;
  mostFiles: number;
  /** The id of a page that is about to be replaced, and so cannot support its successor. */
  without?: string | undefined;
}

export async function gatherEvidence(wiki: Wiki, plane: Plane, request: EvidenceRequest): Promise<Evidence> {
  const { meaning, mostPages, mostFiles } = request;
  const placeOf = pagePlaces(wiki);
  const { hits, isWeak } = await rankedHits(wiki, plane, request);
  const pathOf = ({ evidence }: Ranked): string => evidence.file.path;
  const pageHits = hits.filter((hit) => placeOf(pathOf(hit)) && hit.score >= WEAKEST.page);
  const fileHits = hits.filter((hit) => !placeOf(pathOf(hit)) && hit.score >= WEAKEST.file).slice(0, mostFiles);

  const paths = [...pageHits, ...fileHits].map(pathOf);
  const texts = await plane.texts(paths);
  const sections = await plane.sections(paths);
  const symbols = groupBy(await plane.symbolsIn(fileHits.map(pathOf)), (symbol) => symbol.path);
  const found = ({ evidence, score }: Ranked): Found => {
    const { path, category } = evidence.file;
    const text = texts.get(path) ?? "";
    return {
      path,
      score,
      evidence,
      lines: new Lines(text),
      symbols: symbols.get(path) ?? [],
      sections: sections.get(path) ?? [],
      bodyLine: category === "document" ? readFrontMatter(text).bodyLine : 1,
      near: meaning?.topChunks([path], NEAR_CHUNKS) ?? [],
    };
  };

  const standings = new PageStandings(wiki);
  const pages: FoundPage[] = [];
  for (const hit of pageHits) {
    const place = placeOf(pathOf(hit));
    if (!place || pages.length === mostPages) break;
    const page = parseWikiPage(place, pathOf(hit), texts.get(pathOf(hit)) ?? "");
    if (page.isOrphaned || page.isArchived || page.id === request.without || page.body === "") continue;
    pages.push({ ...found(hit), page, freshness: standings.freshnessOf(page), citations: standings.citationsOf(page) });
  }
  const skipped = await plane.skipped();
  const unread = skipped.filter(({ path }) => placeOf(path));
  const unsearched = skipped.filter(
    ({ path, reason }) => mostFiles > 0 && reason === "too-large" && path.startsWith(`${wiki.layout.sources}/`),
  );
  const hasAny = pages.length + fileHits.length > 0;
  const warnings = [
    ...(meaning?.warnings ?? []).map(({ code, message }) => ({
      code: FAILED_EMBEDDING.includes(code) ? "embedding-degraded" : code,
      message,
    })),
    ...unread.map(({ path, reason }) => ({
      code: "page-hydration-dropped",
      message: `${path} cannot be read (${reason}), and is left out.`,
    })),
    ...unsearched.map(({ path }) => ({
      code: "source-not-searched",
      message: `${path} is too large to index, so only the pages compiled from it were searched.`,
    })),
    ...pages.flatMap(freshnessWarning),
    ...(isWeak && hasAny
      ? [{ code: "weak-match", message: "Nothing holds much of the question, so the evidence is a guess." }]
      : []),
  ];
  return { pages, files: fileHits.map(found), warnings };
}

/** Best first, with scores beside the best. None if the project shares neither a word nor a meaning with the question. */
async function rankedHits(
  { layout }: Wiki,
  plane: Plane,
  { question: asked, meaning, mostFiles }: EvidenceRequest,
): Promise<{ hits: Ranked[]; isWeak: boolean }> {
  const filter = mostFiles === 0 ? { pathPrefix: `${layout.wiki}/` } : {};
  // The listings and the log hold every title and question, and answer none.
  const listings = [layout.index, layout.mapOfContent, layout.log];
  const isEligible = ({ isSpec, path }: StoredFile): boolean => !isSpec && !listings.includes(path);
  const { ranked, isGuess } = await findFiles(plane, asked, CANDIDATES, { filter, meaning, isEligible });
  // A word that only says what kind of answer is wanted, or that was respelt to fit, is no sign of one.
  const sharesWord = ranked.some(({ evidence }) =>
    evidence.matches.some(({ text }) => (asked.terms.get(text) ?? 0) >= 1),
  );
  // A saved answer has the question for its title, and would make all that it was written from look weak.
  const best =
    (ranked.find(({ evidence }) => folderOf(evidence.file.path) !== `${layout.wiki}/queries`) ?? ranked[0])?.score || 1;
  return {
    hits: !isGuess || sharesWord ? ranked.map((hit) => ({ ...hit, score: Math.min(1, hit.score / best) })) : [],
    isWeak: isGuess,
  };
}

function pagePlaces(wiki: Wiki): (path: string) => PagePlace | undefined {
  const directories = new Map(
    pageDirectories(wiki).map((directory) => [`${wiki.layout.wiki}/${directory}`, directory]),
  );
  return (path) => {
    const directory = path.endsWith(".md") ? directories.get(folderOf(path)) : undefined;
    return directory === undefined ? undefined : { directory, slug: stemOf(path) };
  };
}

function freshnessWarning({ page, freshness }: FoundPage): PackWarning[] {
  if (freshness === "stale")
    return [{ code: "stale-page", message: `A source of ${page.id} has changed since it was written.` }];
  return freshness === "orphaned" ? [{ code: "orphaned-page", message: `The sources of ${page.id} are gone.` }] : [];
}

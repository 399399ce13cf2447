// Gathers what lint and eval look at: the pages from the index, and beside them the state, baselines and sources.
import type { Finding } from "../../audit/findings.js";
import { lintFindings } from "../../audit/lint/index.js";
import type { LintedPage, LintedWiki, PageLink } from "../../audit/lint/subject.js";
import { placeOf, readCandidates } from "../../author/wiki/candidates.js";
import { PageStandings } from "../../author/wiki/freshness.js";
import { journalWarnings } from "../../author/wiki/journal.js";
import { scanSources } from "../../author/wiki/sources.js";
import {
  orWarn,
  pageDirectories,
  pagePath,
  pageSlugs,
  readJson,
  readPage,
  readSchema,
  type Wiki,
} from "../../author/wiki/wiki.js";
import { wikilink } from "../../extract/markdown/links.js";
import { citationText, readCitationMarks } from "../../formats/citations.js";
import { linkResolver } from "../../formats/link-targets.js";
import { parseWikiPage, type WikiPage } from "../../formats/wiki-page.js";
import { proseParagraphs, readWikilinks } from "../../formats/wiki-text.js";
import { cached } from "../../model/collections.js";
import { PAGE_DIRECTORIES } from "../../project/wiki-folders.js";
import { askFinder } from "../../retrieve/views/follow-links.js";
import type { Plane } from "../../store/plane.js";
import { countUpTo, Lines } from "../../text/lines.js";
import { redactSecrets } from "../../text/secrets.js";
import { profileProblems } from "../profile/health.js";

export async function lintWithIndex(wiki: Wiki, plane: Plane): Promise<{ linted: LintedWiki; findings: Finding[] }> {
  const { layout } = wiki;
  const all = await indexedPages(wiki, plane);
  const standings = new PageStandings(wiki);
  const candidates = readCandidates(wiki);
  const [findPage, findCandidate] = [
    linkResolver(all),
    linkResolver(candidates.map((one) => ({ ...placeOf(one), title: one.title, aliases: [] }))),
  ];
  const targets = new Map<string, PageLink["leadsTo"]>();
  const resolve = (target: string): PageLink["leadsTo"] =>
    cached(targets, target, () =>
      target.startsWith("#") ? "elsewhere" : (findPage(target) ?? (findCandidate(target) ? "pending" : "nothing")),
    );
  const pages = all
    .filter(({ directory }) => PAGE_DIRECTORIES.includes(directory))
    .map((page) => takenApart(page, standings, resolve));

  // A link may lead to a note or any other file. A source of that name is not the page that was meant.
  const open = pages.flatMap(({ path, links }) =>
    links.filter(({ leadsTo }) => leadsTo === "nothing").map((link) => ({ from: path, link })),
  );
  const found = await askFinder(
    plane,
    open.map(({ from, link: { target, label } }) => ({
      from,
      ask: (finder) => finder.linked({ ...wikilink(target, 0, false), label }),
    })),
  );
  for (const [at, { link }] of open.entries())
    if (found[at]?.paths.some((path) => !path.startsWith(`${layout.sources}/`))) link.leadsTo = "elsewhere";

  const { ids: sourceIds, links: linkedSources } = scanSources(wiki);
  const linted: LintedWiki = {
    layout,
    pages,
    sourceIds,
    linkedSources,
    stateStatus: standings.state.status,
    schema: readSchema(wiki),
    candidateCount: candidates.length,
    journalWarnings: journalWarnings(wiki),
    pendingEmbeddings: readJson(wiki, layout.pendingEmbeddings),
    linesOf: ({ directory }, file) => standings.cited.textOf(directory, file)?.lines,
  };
  const ofProfile = (await profileProblems(wiki)).map(({ rule, severity, path, line = 0, message }) => ({
    type: rule,
    severity,
    ruleFile: path,
    line,
    reference: path,
    message,
  }));
  return { linted, findings: lintFindings(linted, ofProfile) };
}

/** A page that the index leaves out, by its size or a setting, is read from its file. */
async function indexedPages(wiki: Wiki, plane: Plane): Promise<WikiPage[]> {
  const places = pageDirectories(wiki).flatMap((directory) =>
    pageSlugs(wiki, directory).map((slug) => ({ directory, slug, path: pagePath(wiki, { directory, slug }) })),
  );
  const texts = await plane.texts(places.map(({ path }) => path));
  return places.flatMap((place) => {
    const text = texts.get(place.path) ?? orWarn(wiki, () => redactSecrets(readPage(wiki, place)?.text ?? ""));
    return text === undefined ? [] : parseWikiPage(place, place.path, text);
  });
}

function takenApart(
  page: WikiPage,
  standings: PageStandings,
  resolve: (target: string) => PageLink["leadsTo"],
): LintedPage {
  const { body, directory } = page;
  const written = readCitationMarks(body);
  const followed = new Map(standings.citationsOf(page, written).map((now) => [now.written, now]));
  // The parsed objects are added to, not copied, which is several times faster.
  const marks = written.map(({ start, end, malformed, citations }) => ({
    start,
    end,
    malformed,
    citations: citations.flatMap((citation) => {
      const now = followed.get(citationText(citation));
      return now ? Object.assign(citation, { now, problem: standings.cited.problemOf(directory, citation) }) : [];
    }),
  }));
  const starts = marks.map(({ start }) => start);
  let lines: Lines | undefined;
  return Object.assign(page, {
    links: readWikilinks(body).map((link) => Object.assign(link, { leadsTo: resolve(link.target) })),
    marks,
    paragraphs: proseParagraphs(body).map(({ start, end }) => ({
      start,
      end,
      isCited: countUpTo(starts, end) > countUpTo(starts, start),
    })),
    lineAt(offset: number) {
      lines ??= new Lines(page.text);
      return lines.lineAt(page.bodyStart + offset);
    },
    freshness: standings.freshnessOf(page),
    owners: standings.ownersOf(page).map((id) => ({ id, standing: standings.standingOf(id) })),
  });
}

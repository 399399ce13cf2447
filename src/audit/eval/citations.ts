// How much of the wiki is cited, how exactly, and from how many of its sources.

import { addTo } from "../../model/collections.js";
import type { EvalReport } from "../../model/eval.js";
import { rounded } from "../../model/numbers.js";
import { compareText } from "../../model/paths.js";
import type { LintedWiki } from "../lint/subject.js";

export function citationFigures(
  wiki: LintedWiki,
): Pick<EvalReport, "citationCoverage" | "sourceUtilization" | "citationDepth"> {
  const perPage = wiki.pages.map(({ slug, paragraphs }) => ({
    slug,
    proseParagraphs: paragraphs.length,
    citedParagraphs: paragraphs.filter(({ isCited }) => isCited).length,
  }));
  const prose = perPage.reduce((sum, page) => sum + page.proseParagraphs, 0);
  const cited = perPage.reduce((sum, page) => sum + page.citedParagraphs, 0);
  const citations = wiki.pages.flatMap(({ marks }) => marks.flatMap((mark) => mark.citations));
  const total = citations.length;
  const valid = citations.filter(
    ({ problem }) => problem?.code !== "unknown-file" && problem?.code !== "own-output",
  ).length;
  const precise = citations.filter(({ start }) => start !== undefined).length;
  return {
    citationCoverage: {
      totalProseParagraphs: prose,
      citedParagraphs: cited,
      coveragePercent: ratio(cited, prose) * 100,
      totalCitations: total,
      validCitations: valid,
      precisionPercent: ratio(valid, total) * 100,
      perPage,
    },
    sourceUtilization: sourceUtilization(wiki),
    citationDepth: {
      totalCitations: total,
      preciseCitations: precise,
      vagueCitations: total - precise,
      claimLevelRate: rounded(ratio(precise, total), 3),
      avgCitationsPerParagraph: ratio(total, prose),
    },
  };
}

/** 0 where there is nothing to divide by. */
export function ratio(part: number, whole: number): number {
  return whole === 0 ? 0 : part / whole;
}

function sourceUtilization({ pages, sourceIds, linkedSources, layout }: LintedWiki): EvalReport["sourceUtilization"] {
  const citing = new Map<string, string[]>();
  for (const { id, marks } of pages) {
    for (const path of new Set(marks.flatMap(({ citations }) => citations.map(({ now }) => now.path))))
      addTo(citing, path, id);
  }
  const perSource = sourceIds
    .map((sourceFile) => {
      const citingPages = citing.get(`${layout.sources}/${sourceFile}`) ?? [];
      return { sourceFile, citingPageCount: citingPages.length, citingPages };
    })
    .sort((a, b) => b.citingPageCount - a.citingPageCount || compareText(a.sourceFile, b.sourceFile));
  const citedSources = perSource.filter(({ citingPageCount }) => citingPageCount > 0).length;
  return {
    totalSources: sourceIds.length,
    citedSources,
    uncitedSources: sourceIds.length - citedSources,
    utilizationRate: sourceIds.length === 0 ? null : rounded(citedSources / sourceIds.length, 3),
    perSource,
    warnings: linkedSources.map((id) => `${id} is a link, and so is no source.`),
  };
}

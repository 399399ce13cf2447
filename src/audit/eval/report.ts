// Puts an eval's report together.
import type { EvalFigures, EvalReport } from "../../model/eval.js";
import type { Finding } from "../findings.js";
import type { LintedPage, LintedWiki } from "../lint/subject.js";
import { citationFigures, ratio } from "./citations.js";
import { graphHealth } from "./graph.js";
import { health, pageHealth } from "./health.js";

/** All that needs no model. `vectors` gives the number of embedded passages by path. */
export function fastReport(wiki: LintedWiki, findings: Finding[], vectors: Map<string, number>): EvalFigures {
  const { pages } = wiki;
  const timestamp = new Date().toISOString();
  const totalWikiChars = pages.reduce((sum, page) => sum + lengthAfterFrontMatter(page), 0);
  const passages = pages.flatMap(({ path }) => vectors.get(path) || []);
  return {
    suite: "fast",
    timestamp,
    health: health(wiki, findings),
    ...citationFigures(wiki),
    pageHealthDistribution: pageHealth(wiki, findings),
    ...(pages.length > 0 && { graphHealth: graphHealth(pages) }),
    stats: {
      timestamp,
      sourceCount: wiki.sourceIds.length,
      pageCount: pages.length,
      totalWikiChars,
      embeddingCount: passages.length,
      chunkEmbeddingCount: passages.reduce((sum, count) => sum + count, 0),
      avgPageLengthChars: Math.round(ratio(totalWikiChars, pages.length)),
    },
  };
}

export function deltaOf(report: EvalFigures, last: EvalReport): NonNullable<EvalReport["delta"]> {
  const [now, then] = [report.citationSupport, last.citationSupport];
  return {
    healthScore: report.health.score - last.health.score,
    citationCoveragePercent: report.citationCoverage.coveragePercent - last.citationCoverage.coveragePercent,
    citationPrecisionPercent: report.citationCoverage.precisionPercent - last.citationCoverage.precisionPercent,
    ...(now && then && { citationSupportMean: now.meanScore - then.meanScore }),
  };
}

/** With each list cut, so that neither an agent's context nor the history grows with the wiki. */
export function shortened(report: EvalReport, most: number): EvalReport {
  let isCut = false;
  const short = JSON.parse(
    JSON.stringify(report, (_, value: unknown) => {
      if (!Array.isArray(value) || value.length <= most) return value;
      isCut = true;
      return value.slice(0, most);
    }),
  );
  return isCut ? { ...short, truncated: true } : report;
}

function lengthAfterFrontMatter({ text, bodyStart }: LintedPage): number {
  const head = text.slice(0, bodyStart).trimEnd();
  return head === "" ? text.length : Math.max(0, text.length - head.length - 1);
}

// Scores from lint's findings, for the wiki and for each page.
import { distinct, groupBy } from "../../model/collections.js";
import type { EvalReport, HealthTier, PageHealth } from "../../model/eval.js";
import { compareText } from "../../model/paths.js";
import type { Finding } from "../findings.js";
import type { LintedWiki } from "../lint/subject.js";

const MAX_SCORE = 100;
const DEDUCTIONS = new Map([
  ["broken-wikilink", 4],
  ["broken-citation", 4],
  ["duplicate-concept", 4],
  ["contradicted-page", 2],
]);
const TIERS: [least: number, HealthTier][] = [
  [90, "healthy"],
  [70, "adequate"],
  [50, "needs_work"],
];
const WORST_PAGES = 5;
const TOP_ISSUES = 3;

export function health({ candidateCount }: LintedWiki, findings: Finding[]): EvalReport["health"] {
  const rules = [...groupBy(findings, ({ type }) => type)].map(([rule, own]) => ({
    rule,
    count: own.length,
    severity: own[0]?.severity ?? "warning",
    deduction: deductionFor(own),
  }));
  return { score: scoreOf(findings), maxScore: MAX_SCORE, rules, pendingReviews: candidateCount };
}

/** The worst first. */
export function pageHealth({ pages }: LintedWiki, findings: Finding[]): EvalReport["pageHealthDistribution"] {
  const byPath = groupBy(findings, ({ ruleFile }) => ruleFile);
  const distribution = { healthy: 0, adequate: 0, needs_work: 0, broken: 0 };
  const perPage = pages.map(({ id, path }): PageHealth => {
    const own = (byPath.get(path) ?? []).sort((a, b) => deductionFor([b]) - deductionFor([a]));
    const score = scoreOf(own);
    const tier = TIERS.find(([least]) => score >= least)?.[1] ?? "broken";
    distribution[tier]++;
    return { slug: id, score, tier, topIssues: distinct(own.map(({ type }) => type)).slice(0, TOP_ISSUES) };
  });
  perPage.sort((a, b) => a.score - b.score || compareText(a.slug, b.slug));
  return { distribution, perPage, worstPages: perPage.slice(0, WORST_PAGES) };
}

function scoreOf(findings: Finding[]): number {
  return Math.max(0, MAX_SCORE - deductionFor(findings));
}

function deductionFor(findings: Finding[]): number {
  return findings.reduce((sum, { type, severity }) => sum + (severity === "info" ? 0 : (DEDUCTIONS.get(type) ?? 1)), 0);
}

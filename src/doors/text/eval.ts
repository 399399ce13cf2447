import { groupBy } from "../../model/collections.js";
import type { EvalReport, Judgement } from "../../model/eval.js";
import { rounded } from "../../model/numbers.js";
import { oneLine, plural } from "../../text/lines.js";
import { printable } from "./budget.js";

const VERDICTS = ["unsupported", "partly supported", "supported"];
const QUOTE_LENGTH = 300;

/** A report from the history may be an older program's, with only the first blocks. */
export function renderEval(
  report: Pick<EvalReport, "suite" | "timestamp" | "health" | "citationCoverage"> & Partial<EvalReport>,
): string {
  const {
    health,
    citationCoverage: cited,
    citationDepth,
    sourceUtilization: used,
    graphHealth: graph,
    citationSupport: support,
    delta,
    stats,
  } = report;
  const row = (label: string, text: string): string => `${label.padEnd(11)}${text}`;
  const worst = (report.pageHealthDistribution?.worstPages ?? []).filter(({ score }) => score < health.maxScore);
  const lines = [
    `Eval (${report.suite}) of ${stats ? plural(stats.pageCount, "page") : "the wiki"}, ${report.timestamp}`,
    "",
    row("Health", `${health.score} of ${health.maxScore}${change(delta?.healthScore)}`),
    ...(health.rules ?? []).map(({ rule, count, deduction }) =>
      row("", `${count} ${rule}${deduction > 0 ? ` (-${deduction})` : ""}`),
    ),
    row(
      "Coverage",
      `${figure(cited.coveragePercent)}%${change(delta?.citationCoveragePercent)}: ${cited.citedParagraphs} of ${plural(cited.totalProseParagraphs, "paragraph")} cite a source`,
    ),
    row(
      "Precision",
      `${figure(cited.precisionPercent)}%${change(delta?.citationPrecisionPercent)}: ${cited.validCitations} of ${plural(cited.totalCitations, "citation")} name a file that exists`,
    ),
    citationDepth &&
      row(
        "Depth",
        `${citationDepth.preciseCitations} of ${plural(citationDepth.totalCitations, "citation")} give lines`,
      ),
    used && row("Sources", `${used.citedSources} of ${used.totalSources} are cited`),
    ...(used?.warnings ?? []).map((warning) => row("", warning)),
    graph &&
      row(
        "Links",
        `${plural(graph.componentCount, "group")} of pages, ${graph.unreferencedCount} that nothing links to, ${plural(graph.danglingCount, "missing target")}`,
      ),
    support &&
      row(
        "Support",
        `${figure(support.meanScore)} of 2${change(delta?.citationSupportMean)} for ${support.sampledCount} of ${plural(support.totalCitations, "citation")}: ${support.fullySupported} supported, ${support.partiallySupported} partly, ${support.unsupported} not${support.judgeErrors > 0 ? `, ${support.judgeErrors} not judged` : ""}`,
      ),
    ...worst.map(({ slug, score, topIssues }, at) =>
      row(at === 0 ? "Weakest" : "", `${slug} ${score} (${topIssues.join(", ")})`),
    ),
    health.pendingReviews > 0 ? row("Review", `${plural(health.pendingReviews, "page")} waiting`) : undefined,
    ...(report.thresholdViolations ?? []).flatMap((violation, at) => [
      at === 0 ? "" : undefined,
      `Failed: ${violation}.`,
    ]),
  ];
  return lines.flatMap((line) => (line === undefined ? [] : printable(line))).join("\n");
}

export function renderHistory(reports: EvalReport[]): string {
  if (reports.length === 0) return "No eval has been recorded.";
  const rows = reports.map(({ timestamp, suite, health, citationCoverage, citationSupport }) => [
    timestamp.slice(0, 16).replace("T", " "),
    suite,
    String(health.score),
    `${figure(citationCoverage.coveragePercent)}%`,
    `${figure(citationCoverage.precisionPercent)}%`,
    citationSupport ? figure(citationSupport.meanScore) : "-",
  ]);
  return [["Time (UTC)", "Suite", "Health", "Coverage", "Precision", "Support"], ...rows]
    .map(([time = "", ...cells]) =>
      printable(time.padEnd(16) + cells.map((cell) => String(cell).padStart(11)).join("")),
    )
    .join("\n");
}

export function renderJudgements(judgements: Judgement[]): string {
  const blocks = judgements.map(
    ({ pageSlug, citedFile, lineStart, lineEnd, score, claimText, spanText, reason, model }) =>
      [
        printable(`${pageSlug} cites ${citedFile}:${lineStart}-${lineEnd}: ${VERDICTS[score]} (${model})`),
        `  Claim:  ${oneLine(claimText, QUOTE_LENGTH)}`,
        `  Lines:  ${oneLine(spanText, QUOTE_LENGTH)}`,
        `  Reason: ${oneLine(reason, QUOTE_LENGTH)}`,
      ].join("\n"),
  );
  return blocks.join("\n\n") || "No judgements. `wikiplane eval --suite full` makes them.";
}

export function renderCache(judgements: Judgement[]): string {
  const counts = (keyOf: (judgement: Judgement) => string): string =>
    printable([...groupBy(judgements, keyOf)].map(([key, own]) => `${own.length} ${key}`).join(", "));
  const total = plural(judgements.length, "cached judgement");
  if (judgements.length === 0) return `${total}.`;
  return `${total}: ${counts(({ score }) => VERDICTS[score] ?? "")}.\nBy model: ${counts(({ model }) => `from ${model}`)}.`;
}

function figure(value: number): string {
  return String(rounded(value, 2));
}

function change(delta = 0): string {
  return figure(delta) === "0" ? "" : ` (${delta > 0 ? "+" : ""}${figure(delta)})`;
}

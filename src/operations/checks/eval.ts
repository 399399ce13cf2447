import { claimsOf } from "../../audit/eval/claims.js";
import { deltaOf, fastReport, shortened } from "../../audit/eval/report.js";
import { readThresholds, violationsOf } from "../../audit/eval/thresholds.js";
import { cachedJudgements, clearJudgements, recordedReports, recordReport } from "../../author/wiki/eval-records.js";
import { openWiki, parseSettings } from "../../author/wiki/wiki.js";
import type { EvalReport, Judgement } from "../../model/eval.js";
import { readConfigText } from "../../project/config.js";
import { projectOf } from "../authoring.js";
import { oneOf, wholeNumber } from "../input.js";
import { embeddedPassages } from "../vectors/meaning.js";
import type { Workspace } from "../workspace.js";
import type { JudgeInput } from "./judge.js";
import { lintWithIndex } from "./lint-subject.js";

const MAX_SAMPLE = 100;

export interface EvalInput extends JudgeInput {
  /** `fast`, the default, needs no model. `full` also has one judge a sample of the citations. */
  suite?: string;
  /** From 1 to 100; 20 by default. */
  sampleSize?: number;
  /** Add the report to the history. */
  record?: boolean;
  /** Cut its lists of pages and sources at 100, as the history does. */
  isShort?: boolean;
}

/** Scores the compiled wiki, and compares it with the thresholds and the last recorded report. */
export async function runEval(workspace: Workspace, input: EvalInput = {}): Promise<EvalReport> {
  const suite = oneOf("suite", input.suite, ["fast", "full"]) ?? "fast";
  const sampleSize = wholeNumber("sample size", input.sampleSize ?? 20, 1, MAX_SAMPLE);
  const wiki = openWiki(projectOf(workspace));
  const path = `${wiki.layout.eval}/thresholds.yaml`;
  const thresholds = readThresholds(path, parseSettings(path, readConfigText(wiki.root, path) ?? ""), wiki.warn);
  const { fast, claims } = await workspace.read(async ({ plane }) => {
    const { linted, findings } = await lintWithIndex(wiki, plane);
    return {
      fast: fastReport(linted, findings, await embeddedPassages(workspace, plane)),
      claims: suite === "full" && claimsOf(linted),
    };
  });
  const citationSupport =
    claims && (await (await import("./judge.js")).judgeCitations(wiki, claims, sampleSize, input));
  const scored = { ...fast, suite, ...(citationSupport && { citationSupport }) };
  const [last] = recordedReports(wiki);
  const report = {
    ...scored,
    ...(last && { delta: deltaOf(scored, last) }),
    thresholdViolations: violationsOf(scored, thresholds),
  };
  const short = shortened(report, MAX_SAMPLE);
  if (input.record) recordReport(wiki, short);
  return input.isShort ? short : report;
}

/** The last `count` recorded reports, oldest first. */
export async function evalHistory(workspace: Workspace, count = 10): Promise<EvalReport[]> {
  const most = wholeNumber("number of reports", count, 1);
  const reports: EvalReport[] = [];
  for (const report of recordedReports(openWiki(projectOf(workspace)))) if (reports.push(report) === most) break;
  return reports.reverse();
}

export interface JudgementsInput {
  score?: number;
  /** A page's slug. */
  page?: string;
  limit?: number;
}

/** The judge's cached verdicts, the worst first and then the newest. */
export async function judgements(
  workspace: Workspace,
  { score, page, limit }: JudgementsInput = {},
): Promise<Judgement[]> {
  if (score !== undefined) wholeNumber("score", score, 0, 2);
  return [...cachedJudgements(openWiki(projectOf(workspace))).values()]
    .filter((one) => (score ?? one.score) === one.score && (page ?? one.pageSlug) === one.pageSlug)
    .sort((a, b) => a.score - b.score)
    .slice(0, limit === undefined ? undefined : wholeNumber("limit", limit, 1));
}

/** Returns how many there were. */
export async function forgetJudgements(workspace: Workspace): Promise<number> {
  const wiki = openWiki(projectOf(workspace));
  const { size } = cachedJudgements(wiki);
  clearJudgements(wiki);
  return size;
}

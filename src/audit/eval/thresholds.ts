// The limits in `thresholds.yaml`, past which an eval fails.

import { WikiplaneError } from "../../model/errors.js";
import type { EvalFigures } from "../../model/eval.js";
import { rounded } from "../../model/numbers.js";
import { isRecord } from "../../text/json.js";

/** A name that ends in `_max` is a maximum, and any other a minimum. A figure that the report lacks passes. */
const FIGURES = new Map<string, (report: EvalFigures) => number | null | undefined>([
  ["health_score", ({ health }) => health.score],
  ["citation_coverage_percent", ({ citationCoverage }) => citationCoverage.coveragePercent],
  ["citation_precision_percent", ({ citationCoverage }) => citationCoverage.precisionPercent],
  ["citation_support_mean", ({ citationSupport }) => citationSupport?.meanScore],
  ["source_utilization_rate", ({ sourceUtilization }) => sourceUtilization.utilizationRate],
  ["claim_level_citation_rate", ({ citationDepth }) => citationDepth.claimLevelRate],
  ["citation_judge_error_max", ({ citationSupport }) => citationSupport?.judgeErrors],
  ["source_warnings_max", ({ sourceUtilization }) => sourceUtilization.warnings.length],
]);

export type Thresholds = Map<string, number>;

export function readThresholds(path: string, settings: unknown, warn: (message: string) => void): Thresholds {
  if (!isRecord(settings))
    throw new WikiplaneError("bad-config", `${path} must hold lines such as "health_score: 90".`);
  const thresholds: Thresholds = new Map();
  for (const [written, value] of Object.entries(settings)) {
    const name = written.toLowerCase().replace(/[ -]/g, "_");
    const limit = typeof value === "string" ? Number(/^\s*([\d.]+)\s*(?:%\s*)?$/.exec(value)?.[1]) : value;
    if (!FIGURES.has(name))
      warn(`${path} has no threshold "${written}"; it is ignored. Choose from: ${[...FIGURES.keys()].join(", ")}.`);
    else if (typeof limit === "number" && Number.isFinite(limit)) thresholds.set(name, limit);
    else throw new WikiplaneError("bad-config", `In ${path}, "${written}" must be a number.`, "Mend or remove it.");
  }
  return thresholds;
}

export function violationsOf(report: EvalFigures, thresholds: Thresholds): string[] {
  return [...thresholds].flatMap(([name, limit]) => {
    const figure = FIGURES.get(name)?.(report) ?? limit;
    const isMaximum = name.endsWith("_max");
    if (isMaximum ? figure <= limit : figure >= limit) return [];
    return `${name} is ${rounded(figure, 3)}, ${isMaximum ? "above the maximum" : "below the minimum"} of ${limit}`;
  });
}

import { qualified } from "../../model/namespaces.js";
import type { BlastResult, ChangedSymbol, Dependent, Dependents, ImpactResult } from "../../model/results.js";
import { plural } from "../../text/lines.js";
import { estimateTokens } from "../../text/tokens.js";
import { printable, rowsThatFit, shortList } from "./budget.js";
import { originLines } from "./origin.js";
import { hitLine } from "./symbols.js";
import { touchedLines } from "./touched.js";

/** No row is shorter than this, so no budget can show more rows than it allows for. */
export const MIN_ROW_TOKENS = 20;

export function renderBlast(result: BlastResult, budget: number): string {
  const { root, candidates, notes, unresolved } = result;
  if (!root)
    return [
      ...notes,
      ...(candidates.length > 0 ? rowsThatFit(candidates.map(hitLine), budget, notes.join()) : []),
    ].join("\n");
  const named = (path: string): string => qualified(root.namespace, path);
  const doubts = [
    ...(unresolved.count > 0
      ? [`${plural(unresolved.count, "call")} of this name could not be resolved, and may reach it too:`]
      : []),
    ...unresolved.sites
      .slice(0, budget > 600 ? 3 : 0)
      .map(({ path, line, text }) => printable(`  ${named(path)}:${line} ${text}`)),
    ...notes,
  ];
  const none =
    doubts.length > 0 || root.kind === "module"
      ? "No dependent was found."
      : "Nothing in the project calls, extends or implements it.";
  const files = result.files.length > 0 ? [`files: ${shortList(result.files.map(named), budget / 5)}`] : [];
  return withDependents(
    [hitLine(root), ...originLines([root])],
    result,
    [...files, ...touchedLines(result, root.symbol_id, budget), ...doubts],
    none,
    budget,
  );
}

export function renderImpact(result: ImpactResult, budget: number): string {
  const { compared, changed, changed_files: files, test_files: tests } = result;
  if (files.length === 0) return `No changes: compared ${compared}.`;
  const shown = changed.length > 0 ? rowsThatFit(changed.map(changeLine), budget / 4, "") : [];
  const head = [
    `Compared ${printable(compared)}: ${plural(files.length, "file")} and ${plural(changed.length, "symbol")} changed.`,
    ...shown,
    ...(shown.length < changed.length ? [`… ${changed.length - shown.length} more`] : []),
  ];
  const toRun =
    tests.length > 0
      ? `tests to run (${tests.length}): ${shortList(tests, budget / 4)}`
      : "No test was found to reach these changes.";
  const stale = result.stale_pages
    ? [`stale pages (\`compile --from\` renews them): ${shortList(result.stale_pages, budget / 6)}`]
    : [];
  return withDependents(
    head,
    result,
    [toRun, ...stale, ...touchedLines(result, "", budget), ...result.notes],
    "No dependent was found.",
    budget,
  );
}

function changeLine({ change, symbol_id, previous_id }: ChangedSymbol): string {
  return printable(`${change} [${symbol_id}]${previous_id ? ` from [${previous_id}]` : ""}`);
}

function withDependents(
  head: string[],
  { impacted, total, files, test_files }: Dependents,
  tail: string[],
  none: string,
  budget: number,
): string {
  if (total === 0) return [...head, none, ...tail].join("\n");
  const summary = `${plural(total, "dependent")} in ${plural(files.length, "file")}, ${files.filter((file) => test_files.includes(file)).length} with tests.`;
  const more = (count: number): string => `(${count} more: raise the budget, lower the depth or leave out tests)`;
  const groupOf = (entry: Dependent | undefined): string =>
    entry ? `${entry.is_test ? "Tests, distance" : "Distance"} ${entry.distance}:` : "";
  const rows = impacted.map(
    (entry, index) =>
      (groupOf(entry) === groupOf(impacted[index - 1]) ? "" : `${groupOf(entry)}\n`) + dependentLine(entry),
  );
  const fixed = [...head, summary, more(total), ...tail].join("\n");
  const shown = rows.length > 0 && estimateTokens(fixed) < budget * 2 ? rowsThatFit(rows, budget, fixed) : [];
  return [...head, summary, ...shown, ...(shown.length < total ? [more(total - shown.length)] : []), ...tail].join(
    "\n",
  );
}

function dependentLine({ symbol, via, provenance, sites }: Dependent): string {
  const guess = provenance === "inferred" ? " (inferred)" : "";
  const lines = sites
    .slice(0, 5)
    .map((site) => site.line)
    .join(",");
  return printable(
    `- [${symbol.symbol_id}] ${via}${guess} L${lines}${sites.length > 5 ? ",…" : ""}: ${sites[0]?.text ?? ""}`,
  );
}

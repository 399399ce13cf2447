import type { Stage } from "../../formats/profile/schema.js";
import type { ActionDetail, ActionSummary, RunEvent, RunStatus } from "../../model/workflows.js";
import type { WorkflowSummary } from "../../operations/profile/workflows.js";
import { printable } from "./budget.js";

export function stageLine({ id, writes, artifactWrites = [], gate }: Stage): string {
  const written = [...writes, ...artifactWrites];
  const facts = [written.length > 0 && `writes ${written.join(" or ")}`, gate && `gate ${gate}`].filter(Boolean);
  return facts.length > 0 ? `${id} (${facts.join(", ")})` : id;
}

export function renderWorkflows(workflows: WorkflowSummary[]): string {
  const blocks = workflows.flatMap(({ workflowId, stages, actions }) => [
    workflowId,
    ...stages.map((stage, index) => `  ${index + 1}. ${stageLine(stage)}`),
    ...(actions.length > 0 ? [`  Actions: ${actions.join(", ")}`] : []),
  ]);
  return blocks.join("\n") || "There are no workflows. `wikiplane profile init` adds one for decision records.";
}

export function renderRuns(rows: (RunStatus & { next?: string })[]): string {
  const lines = rows.flatMap(({ runId, classification, run, problem, awaitingReview, next }) => {
    const failure = run?.status === "failed" && run.events.findLast(({ type }) => type === "run-failed")?.detail;
    const state = run ? `${run.status}${run.currentStage ? ` at ${run.currentStage}` : ""}` : classification;
    const notes = [
      ...Object.entries(run?.outputs ?? {}).map(
        ([stage, { entityType, artifactType, slug }]) => `Output of ${stage}: ${entityType ?? artifactType}/${slug}`,
      ),
      awaitingReview && `It waits for review as ${awaitingReview}.`,
      classification === "needs-adaptation" && "Its workflow has changed since it began.",
      problem && `Problem: ${problem}.`,
      failure && `Cause: ${failure}`,
      next && `Next: wikiplane ${next}`,
    ];
    return [`${runId}  ${state}`, ...notes.flatMap((note) => (note ? `  ${note}` : []))];
  });
  return lines.map(printable).join("\n") || "There are no runs. `wikiplane workflow list` shows what can be started.";
}

export function renderEvents(events: RunEvent[]): string {
  return events
    .map(({ at, type, stageId, gateId, decision, actorKind, actorLabel, detail }) =>
      printable(
        [at, type, stageId, gateId, decision, `by ${actorLabel ?? actorKind}`, detail].filter(Boolean).join("  "),
      ),
    )
    .join("\n");
}

export function actionLine({ actionId, operation, label }: ActionSummary): string {
  return printable(`${actionId} (${operation}): ${label}`);
}

export function renderAction(action: ActionDetail): string {
  const inputs = Object.entries(action.inputSchema ?? {}).map(([name, rule]) => {
    const need =
      rule.default === undefined ? (rule.required ? ", required" : "") : `, by default ${JSON.stringify(rule.default)}`;
    return printable(`  --input ${name}=<${rule.type}>${need}`);
  });
  const held = Object.entries(action.effectivePermissions).map((entry) => entry.join(" "));
  return [actionLine(action), ...inputs, `  Permissions: ${held.join(", ")}`].join("\n");
}

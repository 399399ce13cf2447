// Where each run stands, and what it waits for.
import { parseGate } from "../../formats/profile/names.js";
import { definitionDigest, type Profile } from "../../formats/profile/profile.js";
import type { Stage } from "../../formats/profile/schema.js";
import { ownValue, writesSomething } from "../../formats/profile/values.js";
import type { RunStatus } from "../../model/workflows.js";
import type { Wiki } from "../wiki/wiki.js";
import { fateOf } from "./outputs.js";
import type { RunStore } from "./run-store.js";
import { hasOpenGate, isActive, isParked, stageKnownAs } from "./steps.js";

export function statusOfRun(wiki: Wiki, profile: Profile | undefined, store: RunStore, runId: string): RunStatus {
  const run = store.read(runId);
  if (typeof run === "string") return { runId, classification: "blocked-by-config", problem: run };
  const workflow = ownValue(profile?.workflows, run.workflowId);
  if (!profile || !workflow || !isActive(run)) return { runId, classification: "historical", run };
  const stage = stageKnownAs(workflow, run.currentStage);
  if (!stage)
    return { runId, classification: "blocked-by-config", run, problem: `its stage ${run.currentStage} is gone` };
  if (definitionDigest(workflow) !== run.workflowDigest) return { runId, classification: "needs-adaptation", run };

  const output = ownValue(run.outputs, stage.id);
  const fate = fateOf(wiki, profile, output);
  const gate = parseGate(stage.gate);
  const isGateOpen = gate?.kind === "trust" ? fate !== "applied" : hasOpenGate(run, stage);
  const lacksOutput = writesSomething(stage) && (fate === "refused" || (fate === "none" && isParked(run)));
  return {
    runId,
    classification: "current",
    run,
    ...(isParked(run) &&
      isGateOpen && { awaitingGate: gate?.id, ...(gate?.kind === "trust" && { awaitingTrustGate: true }) }),
    ...(lacksOutput && { awaitingOutput: true, ...submittable(stage) }),
    ...(fate === "waiting" && { awaitingReview: output?.candidateId }),
  };
}

/** The command, after `wikiplane`, that moves a run on. */
export function nextCommand(profile: Profile | undefined, row: RunStatus): string | undefined {
  const { runId, run } = row;
  const workflow = run && ownValue(profile?.workflows, run.workflowId);
  if (!run || run.status === "completed" || run.status === "cancelled") return undefined;
  const stage = workflow && stageKnownAs(workflow, run.currentStage);
  if (!stage) return `workflow cancel ${runId}`;
  // Not by its classification, which for a failed run is `historical`.
  if (definitionDigest(workflow) !== run.workflowDigest) return `workflow adapt ${runId}`;
  if (run.status === "failed") return `workflow resume ${runId}`;
  if (row.awaitingOutput || (writesSomething(stage) && !ownValue(run.outputs, stage.id)))
    return `workflow submit ${runId} --slug <slug> --body-file <file>`;
  if (hasOpenGate(run, stage)) return `workflow gate approve ${runId} ${parseGate(stage.gate)?.id}`;
  return row.awaitingReview ? `review approve ${row.awaitingReview}` : `workflow advance ${runId}`;
}

function submittable({ writes: [entityType], artifactWrites: [artifactType] = [] }: Stage): Partial<RunStatus> {
  return {
    ...(entityType && { nextSubmitEntityType: entityType }),
    ...(artifactType && { nextSubmitArtifactType: artifactType }),
  };
}

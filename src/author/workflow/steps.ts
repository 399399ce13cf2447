// How a run moves. Each step takes a run and returns the next one; nothing here touches the disk.
import { parseGate } from "../../formats/profile/names.js";
import { definitionDigest, type Profile } from "../../formats/profile/profile.js";
import type { Stage, Workflow } from "../../formats/profile/schema.js";
import { ownValue, writesSomething } from "../../formats/profile/values.js";
import { RUN_SCHEMA_VERSION } from "../../formats/workflow-run.js";
import type { RunEvent, StageOutput, StageStatus, WorkflowRun } from "../../model/workflows.js";

export type AdvanceOutcome = "advanced" | "completed" | "awaiting-gate" | "awaiting-output";
export type Actor = Pick<RunEvent, "actorKind" | "actorLabel">;

const SYSTEM: Actor = { actorKind: "system" };

export function newRun(
  profile: Profile,
  workflow: Workflow,
  facts: Pick<WorkflowRun, "runId" | "workflowId" | "inputs" | "owner">,
): WorkflowRun {
  const at = new Date().toISOString();
  const stageIds = workflow.stages.map(({ id }) => id);
  return {
    schemaVersion: RUN_SCHEMA_VERSION,
    ...facts,
    workflowDigest: definitionDigest(workflow),
    profileDigest: profile.digest,
    knownStageIds: stageIds,
    status: "pending",
    currentStage: stageIds[0] ?? null,
    stageLog: stageIds.map((stageId) => ({ stageId, status: "pending" })),
    outputs: {},
    stateVersion: 0,
    startedAt: at,
    updatedAt: at,
    events: [{ type: "workflow-start", at, ...SYSTEM, stateVersionBefore: 0, stateVersionAfter: 0 }],
    satisfiedGates: [],
  };
}

export function isActive({ status }: WorkflowRun): boolean {
  return status === "pending" || status === "running";
}

/** An agent's or a person's gate that has not been approved. A trust gate is met by the output itself. */
export function hasOpenGate(run: WorkflowRun, { gate }: Stage): boolean {
  return gate !== undefined && parseGate(gate)?.kind !== "trust" && !run.satisfiedGates.includes(gate);
}

/** What was approved is the earlier draft, so a second one opens the gate again. */
export function withOutput(run: WorkflowRun, stage: Stage, output: StageOutput): WorkflowRun {
  const reopened = ownValue(run.outputs, stage.id) ? withoutGate(run, stage) : run;
  const event = { type: "stage-output", actorKind: "agent", stageId: stage.id, decision: output.decision } as const;
  const recorded = { ...withEvent(reopened, event), outputs: { ...run.outputs, [stage.id]: output } };
  return output.decision === "allow" ? withOutputApplied(recorded, stage) : recorded;
}

export function withOutputApplied(run: WorkflowRun, stage: Stage): WorkflowRun {
  const output = ownValue(run.outputs, stage.id);
  if (!output) return run;
  const { candidateId: _, replaces: __, ...applied } = output;
  const trusted = stage.gate?.startsWith("trust:") && !run.satisfiedGates.includes(stage.gate) ? [stage.gate] : [];
  return {
    ...run,
    outputs: { ...run.outputs, [stage.id]: { ...applied, decision: "allow" } },
    satisfiedGates: [...run.satisfiedGates, ...trusted],
  };
}

export function withGateApproved(run: WorkflowRun, stage: Stage, actor: Actor): WorkflowRun {
  if (stage.gate === undefined || !hasOpenGate(run, stage)) return run;
  const event = { type: "gate-approved", ...actor, gateId: parseGate(stage.gate)?.id, stageId: stage.id };
  const approved = { ...withEvent(run, event), satisfiedGates: [...run.satisfiedGates, stage.gate] };
  return isParked(run) ? withStageStatus(approved, "running") : approved;
}

export function advanced(
  run: WorkflowRun,
  { stages }: Workflow,
  stage: Stage,
): { run: WorkflowRun; outcome: AdvanceOutcome } {
  const running: WorkflowRun = { ...run, status: "running" };
  const output = ownValue(run.outputs, stage.id);
  const lacksOutput = writesSomething(stage) && (!output || output.decision === "stage-for-review");
  if (lacksOutput || hasOpenGate(run, stage)) {
    const outcome = hasOpenGate(run, stage) ? "awaiting-gate" : "awaiting-output";
    return { run: withStageStatus(running, "awaiting-gate"), outcome };
  }
  const done = withStageStatus(
    withEvent(running, { type: "stage-advanced", ...SYSTEM, stageId: stage.id }),
    "completed",
  );
  const next = stages[stages.indexOf(stage) + 1];
  if (!next) return { run: { ...done, status: "completed", currentStage: null }, outcome: "completed" };
  // Two stages may name the same gate, and each needs its own approval.
  return {
    run: withStageStatus({ ...withoutGate(done, next), currentStage: next.id }, "running"),
    outcome: "advanced",
  };
}

export function cancelled(run: WorkflowRun): WorkflowRun {
  return { ...withEvent(run, { type: "run-cancelled", ...SYSTEM }), status: "cancelled", currentStage: null };
}

export function failed(run: WorkflowRun, detail: string): WorkflowRun {
  return { ...withStageStatus(withEvent(run, { type: "run-failed", ...SYSTEM, detail }), "failed"), status: "failed" };
}

/** The failed stage starts over. */
export function resumed(run: WorkflowRun, stage: Stage): WorkflowRun {
  const { [stage.id]: _, ...outputs } = run.outputs;
  const retried = withEvent(withoutGate(run, stage), { type: "run-resumed", ...SYSTEM });
  return { ...withStageStatus(retried, "running"), status: "running", outputs };
}

/** The stage that an id stands for today. */
export function stageKnownAs({ stages }: Workflow, id: string | null): Stage | undefined {
  return stages.find((stage) => id !== null && (stage.id === id || stage.previousIds?.includes(id)));
}

/** Carries a run over to a changed workflow. It goes on from the first stage that it has not completed. */
export function adapted(run: WorkflowRun, profile: Profile, workflow: Workflow): WorkflowRun {
  // Stages may share a gate, and `satisfiedGates` does not say at which of them it was approved.
  const approvalsOf = ({ gate }: Stage): RunEvent[] =>
    run.events.filter(({ type, gateId, actorKind }) => type === "gate-approved" && `${actorKind}:${gateId}` === gate);
  const lacksApproval = (stage: Stage): boolean => {
    const places = approvalsOf(stage).flatMap(({ stageId }) => stageId ?? []);
    return places.length > 0 ? !places.some((id) => stageKnownAs(workflow, id) === stage) : hasOpenGate(run, stage);
  };
  const isDone = (stage: Stage): boolean =>
    run.stageLog.some(({ stageId, status }) => status === "completed" && stageKnownAs(workflow, stageId) === stage) &&
    !lacksApproval(stage);
  const current = workflow.stages.find((stage) => !isDone(stage));
  const outputs = Object.entries(run.outputs).flatMap(([id, output]) => {
    const stage = stageKnownAs(workflow, id);
    return stage ? [[stage.id, output] as const] : [];
  });
  const reopens = current && (current !== stageKnownAs(workflow, run.currentStage) || lacksApproval(current));
  const hasFailed = run.status === "failed";
  const next: WorkflowRun = {
    ...withEvent(reopens ? withoutGate(run, current) : run, { type: "workflow-adapted", ...SYSTEM }),
    workflowDigest: definitionDigest(workflow),
    profileDigest: profile.digest,
    knownStageIds: workflow.stages.map(({ id }) => id),
    status: current ? run.status : "completed",
    currentStage: current?.id ?? null,
    stageLog: workflow.stages.map((stage) => ({ stageId: stage.id, status: isDone(stage) ? "completed" : "pending" })),
    outputs: Object.fromEntries(outputs),
  };
  return withStageStatus(next, hasFailed ? "failed" : "running");
}

export function isParked({ stageLog, currentStage }: WorkflowRun): boolean {
  return stageLog.some(({ stageId, status }) => stageId === currentStage && status === "awaiting-gate");
}

function withoutGate(run: WorkflowRun, stage: Stage): WorkflowRun {
  return { ...run, satisfiedGates: run.satisfiedGates.filter((gate) => gate !== stage.gate) };
}

function withStageStatus(run: WorkflowRun, status: StageStatus): WorkflowRun {
  const stageLog = run.stageLog.map((entry) => (entry.stageId === run.currentStage ? { ...entry, status } : entry));
  return { ...run, stageLog };
}

function withEvent(
  run: WorkflowRun,
  { type, ...event }: Omit<RunEvent, "at" | "stateVersionBefore" | "stateVersionAfter">,
): WorkflowRun {
  const at = new Date().toISOString();
  const versions = { stateVersionBefore: run.stateVersion, stateVersionAfter: run.stateVersion + 1 };
  const events = [...run.events, { type, at, ...event, ...versions }];
  return { ...run, events, updatedAt: at, stateVersion: versions.stateVersionAfter };
}

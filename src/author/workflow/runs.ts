// Each change to a run: read it, check it, and write it again, all under the wiki's lock.
import { randomBytes } from "node:crypto";
import { parseGate } from "../../formats/profile/names.js";
import { definitionDigest, type Profile } from "../../formats/profile/profile.js";
import type { Stage, Workflow } from "../../formats/profile/schema.js";
import { ownValue } from "../../formats/profile/values.js";
import { WikiplaneError } from "../../model/errors.js";
import type { StageOutput, WorkflowRun } from "../../model/workflows.js";
import { declared, requireProfile } from "../profile/load.js";
import type { Project } from "../review/kind.js";
import { type LockedWiki, withWikiLock } from "../wiki/lock.js";
import type { Wiki } from "../wiki/wiki.js";
import { fateOf, type OutputInput, writeOutput } from "./outputs.js";
import { currentActor, requireOwner } from "./permissions.js";
import { RunStore } from "./run-store.js";
import { failed, hasOpenGate, isActive, newRun, withOutput, withOutputApplied } from "./steps.js";

const MAX_ACTIVE_RUNS = 100;
export const MAX_DETAIL_LENGTH = 2000;

export interface OpenRun<Opened extends Wiki = LockedWiki> {
  wiki: Opened;
  profile: Profile;
  store: RunStore;
  run: WorkflowRun;
}

export interface SubmitResult {
  run: WorkflowRun;
  /** Whether it is in place. If not, it waits for review under `candidateId`. */
  applied: boolean;
  decision: StageOutput["decision"];
  candidateId?: string;
}

export function createRun(project: Project, workflowId: string, inputs: Record<string, unknown>): Promise<WorkflowRun> {
  return withWikiLock(project, async (wiki) => {
    const profile = requireProfile(wiki);
    const workflow = declared("workflow", workflowId, profile.workflows);
    const store = await RunStore.open(wiki);
    const active = store.ids().filter((id) => {
      const run = store.read(id);
      return typeof run !== "string" && isActive(run);
    });
    if (active.length >= MAX_ACTIVE_RUNS)
      throw new WikiplaneError("limit", `${MAX_ACTIVE_RUNS} runs are active already.`, "Finish or cancel some.");
    const runId = `${workflowId.slice(0, 100)}-${new Date().toISOString().slice(0, 10)}-${randomBytes(8).toString("hex")}`;
    return store.write(newRun(profile, workflow, { runId, workflowId, inputs, owner: currentActor() }));
  });
}

/** For a change by its owner. `workflowId` is the only workflow that the caller may touch. */
export async function openRun<Opened extends Wiki>(
  wiki: Opened,
  runId: string,
  workflowId?: string,
): Promise<OpenRun<Opened>> {
  const profile = requireProfile(wiki);
  const store = await RunStore.open(wiki);
  const run = store.require(runId);
  if (workflowId !== undefined && run.workflowId !== workflowId)
    throw new WikiplaneError(
      "usage",
      `${runId} is a run of ${run.workflowId}, and this action belongs to ${workflowId}.`,
    );
  requireOwner(run);
  if (run.status === "completed" || run.status === "cancelled")
    throw new WikiplaneError("conflict", `The run ${runId} is ${run.status}.`, "Start another.");
  return { wiki, profile, store, run };
}

/** A run goes on only under the definition that it was started with, or has been adapted to. */
export function definitionOf({ profile, run }: OpenRun<Wiki>): { workflow: Workflow; stage: Stage } {
  const workflow = declared("workflow", run.workflowId, profile.workflows);
  const stage = workflow.stages.find(({ id }) => id === run.currentStage);
  if (stage && definitionDigest(workflow) === run.workflowDigest) return { workflow, stage };
  throw new WikiplaneError(
    "conflict",
    `The workflow ${run.workflowId} has changed since the run began.`,
    `A person carries it over with \`wikiplane workflow adapt ${run.runId}\`.`,
  );
}

/** The stage that an active run is at. The run comes with an output that has been approved meanwhile taken in. */
export function currentStage(open: OpenRun<Wiki>): {
  workflow: Workflow;
  stage: Stage;
  run: WorkflowRun;
  fate: ReturnType<typeof fateOf>;
} {
  const { wiki, profile, run } = open;
  if (!isActive(run)) throw new WikiplaneError("conflict", `The run ${run.runId} has failed.`, "Resume it first.");
  const { workflow, stage } = definitionOf(open);
  const fate = fateOf(wiki, profile, ownValue(run.outputs, stage.id));
  return { workflow, stage, fate, run: fate === "applied" ? withOutputApplied(run, stage) : run };
}

/** A draft that waits or was rejected may be replaced. A page whose fields are invalid fails the run. */
export function recordOutput(open: OpenRun, input: OutputInput, isTrusted: boolean): SubmitResult {
  const { wiki, profile, store } = open;
  const { stage, run, fate } = currentStage(open);
  const isSigned = parseGate(stage.gate)?.kind === "human" && !hasOpenGate(run, stage);
  if (fate === "applied" || (fate === "waiting" && isSigned))
    throw new WikiplaneError("conflict", `The stage ${stage.id} has its output already.`, "Advance the run.");
  const output = writeOutput({ wiki, profile, run, stage, isTrusted }, input);
  if (Array.isArray(output)) {
    const faults = output.join(" ").slice(0, MAX_DETAIL_LENGTH);
    store.write(failed(run, faults));
    throw new WikiplaneError(
      "bad-source",
      `The page is invalid, so the run has failed. ${faults}`,
      "Resume it, and submit again.",
    );
  }
  const { decision, candidateId } = output;
  return {
    run: store.write(withOutput(run, stage, output)),
    applied: decision === "allow",
    decision,
    ...(candidateId && { candidateId }),
  };
}

// Starting a run and moving it on.
import { declared } from "../../author/profile/load.js";
import { withWikiLock } from "../../author/wiki/lock.js";
import { openWiki, type Wiki } from "../../author/wiki/wiki.js";
import { fateOf, type OutputInput } from "../../author/workflow/outputs.js";
import { currentActor, permissionOn, requirePermission, withinInputLimit } from "../../author/workflow/permissions.js";
import {
  createRun,
  currentStage,
  definitionOf,
  MAX_DETAIL_LENGTH,
  type OpenRun,
  openRun,
  recordOutput,
  type SubmitResult,
} from "../../author/workflow/runs.js";
import * as steps from "../../author/workflow/steps.js";
import { parseGate } from "../../formats/profile/names.js";
import { ownValue, writesSomething } from "../../formats/profile/values.js";
import { WikiplaneError } from "../../model/errors.js";
import type { ReviewDetail } from "../../model/notes.js";
import type { Permission, Surface, WorkflowRun } from "../../model/workflows.js";
import { redactSecrets } from "../../text/secrets.js";
import { projectOf, storableLine } from "../authoring.js";
import { someText } from "../input.js";
import { approve, reject, reviewShow } from "../review.js";
import type { Workspace } from "../workspace.js";

/** What a person is asked to sign. */
export interface SignOff {
  run: WorkflowRun;
  gateId: string;
  /** The stage's output, if it still waits for review. Signing approves it too. */
  draft: ReviewDetail | undefined;
}

export interface Caller {
  surface: Surface;
  /** Only a terminal has one, and without one no human gate can be approved. */
  confirm?(signOff: SignOff): Promise<boolean>;
  /** An action's own limits: the most that it asks for, and its workflow. */
  asked?: Permission;
  workflowId?: string;
}

export interface RunInput {
  runId: string;
}

export async function startRun(
  workspace: Workspace,
  { workflowId, inputs = {} }: { workflowId: string; inputs?: Record<string, unknown> },
  caller: Caller,
): Promise<WorkflowRun> {
  permitted(workspace, caller);
  const redacted = JSON.stringify(withinInputLimit(inputs), (_, value) =>
    typeof value === "string" ? redactSecrets(value) : value,
  );
  return createRun(projectOf(workspace), someText("workflow", workflowId), JSON.parse(redacted));
}

export async function submitOutput(
  workspace: Workspace,
  input: RunInput & OutputInput,
  caller: Caller,
): Promise<SubmitResult> {
  const isTrusted = permitted(workspace, caller) === "trusted-write";
  const { entityType, artifactType, body } = input;
  someText("body", body);
  const output = { entityType, artifactType, slug: someText("slug", input.slug), body };
  const { result, earlier } = await change(workspace, input, caller, (open) => ({
    earlier: waitingDraft(open),
    result: recordOutput(open, output, isTrusted),
  }));
  if (earlier !== result.candidateId) await withdraw(workspace, earlier);
  return result;
}

export function advanceRun(
  workspace: Workspace,
  input: RunInput,
  caller: Caller,
): Promise<{ run: WorkflowRun; outcome: steps.AdvanceOutcome }> {
  return change(workspace, input, caller, (open) => {
    const { workflow, stage, run } = currentStage(open);
    const next = steps.advanced(run, workflow, stage);
    return { ...next, run: open.store.write(next.run) };
  });
}

/** `gate` is `<kind>:<id>` or the id alone; by default, that of the current stage. */
export async function approveGate(
  workspace: Workspace,
  input: RunInput & { gate?: string },
  caller: Caller,
): Promise<WorkflowRun> {
  permitted(workspace, caller);
  const seen = await openRun(openWiki(projectOf(workspace)), someText("run id", input.runId), caller.workflowId);
  const { stage, fate } = currentStage(seen);
  const gate = parseGate(stage.gate);
  if (!gate || ![undefined, gate.id, stage.gate].includes(input.gate)) {
    const has = gate ? `the gate ${stage.gate}` : "no gate";
    const hint = gate
      ? "Leave the name out to approve that one, or advance the run to reach a later one."
      : "Advance it first.";
    throw new WikiplaneError("conflict", `The run is at the stage ${stage.id}, which has ${has}.`, hint);
  }
  if (gate.kind === "trust")
    throw new WikiplaneError("usage", `${stage.gate} is met by the stage's output, not by approval.`);
  if (!steps.hasOpenGate(seen.run, stage)) return seen.run;

  const isHuman = gate.kind === "human";
  if (isHuman && writesSomething(stage) && (fate === "none" || fate === "refused"))
    throw new WikiplaneError("conflict", `The stage ${stage.id} has no output to sign off.`, "Submit one first.");
  const draftId = isHuman ? waitingDraft(seen) : undefined;
  if (isHuman) await requireSignOff(workspace, caller, { run: seen.run, gateId: gate.id }, draftId);
  const approved = await change(workspace, input, caller, (open) => {
    // A person signs what they were shown.
    if (isHuman ? open.run.stateVersion !== seen.run.stateVersion : open.run.currentStage !== stage.id)
      throw new WikiplaneError(
        "conflict",
        "The run has changed meanwhile, so nothing was approved.",
        "Look at it again.",
      );
    const actor: steps.Actor = isHuman ? { actorKind: "human", actorLabel: currentActor() } : { actorKind: "agent" };
    return open.store.write(steps.withGateApproved(currentStage(open).run, stage, actor));
  });
  if (draftId !== undefined) await approve(workspace, [draftId]);
  return approved;
}

/** Its waiting drafts are rejected with it. After an adaptation, a later stage may have one. */
export async function cancelRun(workspace: Workspace, input: RunInput, caller: Caller): Promise<WorkflowRun> {
  const { run, draftIds } = await change(workspace, input, caller, (open) => ({
    draftIds: Object.keys(open.run.outputs).map((stageId) => waitingDraft(open, stageId)),
    run: open.store.write(steps.cancelled(open.run)),
  }));
  for (const draftId of new Set(draftIds)) await withdraw(workspace, draftId);
  return run;
}

export async function failRun(
  workspace: Workspace,
  input: RunInput & { detail?: string },
  caller: Caller,
): Promise<WorkflowRun> {
  const detail = storableLine(workspace, "detail", input.detail, MAX_DETAIL_LENGTH) ?? "";
  return change(workspace, input, caller, ({ store, run }) =>
    steps.isActive(run) ? store.write(steps.failed(run, detail)) : run,
  );
}

/** A failed stage starts over, without its output or its gate. */
export async function resumeRun(workspace: Workspace, input: RunInput, caller: Caller): Promise<WorkflowRun> {
  const { run, draftId } = await change(workspace, input, caller, (open) =>
    steps.isActive(open.run)
      ? { run: open.run, draftId: undefined }
      : { draftId: waitingDraft(open), run: open.store.write(steps.resumed(open.run, definitionOf(open).stage)) },
  );
  await withdraw(workspace, draftId);
  return run;
}

/** Carries a run over to its workflow as the profile has it now. */
export function adaptRun(
  workspace: Workspace,
  input: RunInput & { dryRun?: boolean },
  caller: Caller,
): Promise<WorkflowRun> {
  return change(workspace, input, caller, ({ profile, store, run }) => {
    const workflow = declared("workflow", run.workflowId, profile.workflows);
    if (!steps.stageKnownAs(workflow, run.currentStage)) {
      const hint = 'Name it in the "previousIds" of the stage that replaces it, or cancel the run.';
      throw new WikiplaneError("conflict", `The run is at the stage ${run.currentStage}, which is gone.`, hint);
    }
    const next = steps.adapted(run, profile, workflow);
    if (next.workflowDigest === run.workflowDigest) return run;
    return input.dryRun ? next : store.write(next);
  });
}

function permitted(workspace: Workspace, { surface, asked }: Caller): Permission {
  const held = permissionOn(openWiki(projectOf(workspace)), surface, asked);
  requirePermission("Changing a run", surface, held, "staged-write");
  return held;
}

async function change<Result>(
  workspace: Workspace,
  { runId }: RunInput,
  caller: Caller,
  step: (open: OpenRun) => Result,
): Promise<Result> {
  permitted(workspace, caller);
  const id = someText("run id", runId);
  return withWikiLock(projectOf(workspace), async (wiki) => step(await openRun(wiki, id, caller.workflowId)));
}

async function requireSignOff(
  workspace: Workspace,
  { confirm }: Caller,
  signOff: Omit<SignOff, "draft">,
  draftId: string | undefined,
): Promise<void> {
  if (!confirm) throw humanGateRefusal(signOff.run.runId, signOff.gateId);
  const draft = draftId === undefined ? undefined : await reviewShow(workspace, draftId);
  if (draft?.obstacle) throw new WikiplaneError("conflict", `${draft.id} cannot be approved.`, draft.obstacle);
  if (!(await confirm({ ...signOff, draft })))
    throw new WikiplaneError("conflict", "That is not the code, so nothing was approved.");
}

export function humanGateRefusal(runId: string, gateId: string): WikiplaneError {
  return new WikiplaneError(
    "conflict",
    `Approval is denied: ${gateId} is a human gate, which only a person at a terminal can approve.`,
    `They run \`wikiplane workflow gate approve ${runId} ${gateId}\` there.`,
  );
}

function waitingDraft({ wiki, profile, run }: OpenRun<Wiki>, stageId = run.currentStage ?? ""): string | undefined {
  const output = ownValue(run.outputs, stageId);
  return fateOf(wiki, profile, output) === "waiting" ? output?.candidateId : undefined;
}

/** Takes a draft that no run waits for any more out of the queue. */
async function withdraw(workspace: Workspace, draftId: string | undefined): Promise<void> {
  if (draftId !== undefined) await reject(workspace, [draftId]);
}

// What workflows a profile declares, where their runs stand, and their actions.
import { declared, grantsIn, loadProfile, requireProfile } from "../../author/profile/load.js";
import { openWiki } from "../../author/wiki/wiki.js";
import { checkedInputs, permissionOn, requirePermission } from "../../author/workflow/permissions.js";
import { RunStore } from "../../author/workflow/run-store.js";
import { nextCommand, statusOfRun } from "../../author/workflow/status.js";
import { parseGate } from "../../formats/profile/names.js";
import type { Action, Stage } from "../../formats/profile/schema.js";
import { WikiplaneError } from "../../model/errors.js";
import { compareText } from "../../model/paths.js";
import {
  type ActionDetail,
  type ActionResult,
  type ActionSummary,
  type RunStatus,
  SURFACES,
} from "../../model/workflows.js";
import { isRecord } from "../../text/json.js";
import { oneLine } from "../../text/lines.js";
import { projectOf } from "../authoring.js";
import { someText } from "../input.js";
import type { Workspace } from "../workspace.js";
import * as runs from "./runs.js";

const HUMAN_GATES = "LLMWIKI_ENABLED_HUMAN_GATES";

export interface WorkflowSummary {
  workflowId: string;
  stages: Stage[];
  actions: string[];
}

/** All of them by id, or the one that is named. */
export async function listWorkflows(
  workspace: Workspace,
  { workflowId }: { workflowId?: string } = {},
): Promise<WorkflowSummary[]> {
  const { workflows = {}, workflowActions = {} } = loadProfile(openWiki(projectOf(workspace))) ?? {};
  return (workflowId === undefined ? Object.keys(workflows).sort() : [workflowId]).map((id) => ({
    workflowId: id,
    stages: declared("workflow", id, workflows).stages,
    actions: Object.keys(workflowActions)
      .filter((actionId) => workflowActions[actionId]?.workflow === id)
      .sort(),
  }));
}

/** A run that is unknown or fails its check is a row with a `problem`, not an error. */
export async function runStatus(workspace: Workspace, { runId }: Partial<runs.RunInput> = {}): Promise<RunStatus[]> {
  const wiki = openWiki(projectOf(workspace));
  const profile = loadProfile(wiki);
  const store = await RunStore.open(wiki);
  return (runId === undefined ? store.ids() : [oneLine(runId, 200)]).map((id) => statusOfRun(wiki, profile, store, id));
}

/** The same rows, each with the command that moves its run on. */
export async function guidedRunStatus(
  workspace: Workspace,
  input: Partial<runs.RunInput>,
): Promise<(RunStatus & { next?: string })[]> {
  const profile = loadProfile(openWiki(projectOf(workspace)));
  return (await runStatus(workspace, input)).map((row) => ({ ...row, next: nextCommand(profile, row) }));
}

export async function listActions(workspace: Workspace): Promise<ActionSummary[]> {
  return Object.entries(loadProfile(openWiki(projectOf(workspace)))?.workflowActions ?? {})
    .sort(([a], [b]) => compareText(a, b))
    .map(([actionId, { label, workflow, operation }]) => ({ actionId, label, workflow, operation }));
}

export async function describeAction(workspace: Workspace, actionId: string): Promise<ActionDetail> {
  const wiki = openWiki(projectOf(workspace));
  const { permissions, label, workflow, operation, ...rest } = actionNamed(workspace, actionId);
  const held = SURFACES.map((surface) => [surface, permissionOn(wiki, surface, permissions[surface])]);
  return { actionId, label, workflow, operation, ...rest, effectivePermissions: Object.fromEntries(held) };
}

export async function runAction(
  workspace: Workspace,
  { actionId, inputs: given = {} }: { actionId: string; inputs?: Record<string, unknown> },
  { surface, confirm }: runs.Caller,
): Promise<ActionResult> {
  const action = actionNamed(workspace, actionId);
  if (!isRecord(given)) throw new WikiplaneError("usage", "The inputs must be an object.");
  const inputs = checkedInputs(actionId, action, given);
  const { operation, permissions, workflow: workflowId } = action;
  const held = permissionOn(openWiki(projectOf(workspace)), surface, permissions[surface]);
  requirePermission(actionId, surface, held, operation === "status" ? "read-only" : "staged-write");
  const result = await perform(workspace, action, inputs, { surface, confirm, asked: held, workflowId });
  return { actionId, operation, effectivePermission: held, result };
}

function actionNamed(workspace: Workspace, actionId: string): Action {
  return declared(
    "action",
    someText("action id", actionId),
    requireProfile(openWiki(projectOf(workspace))).workflowActions,
  );
}

async function perform(
  workspace: Workspace,
  action: Action,
  inputs: Record<string, unknown>,
  caller: runs.Caller,
): Promise<unknown> {
  const text = (name: string): string | undefined => (typeof inputs[name] === "string" ? inputs[name] : undefined);
  const runId = text("runId") ?? "";
  switch (action.operation) {
    case "start":
      return runs.startRun(workspace, { workflowId: action.workflow, inputs }, caller);
    case "submit": {
      const types = { entityType: text("entityType"), artifactType: text("artifactType") };
      return runs.submitOutput(
        workspace,
        { runId, ...types, slug: text("slug") ?? "", body: text("body") ?? "" },
        caller,
      );
    }
    case "gate":
      requireEnabled(action, runId, caller);
      return runs.approveGate(workspace, { runId, gate: action.gate }, caller);
    case "advance":
      return runs.advanceRun(workspace, { runId }, caller);
    case "cancel":
      return runs.cancelRun(workspace, { runId }, caller);
    case "fail":
      return runs.failRun(workspace, { runId, detail: text("detail") }, caller);
    case "resume":
      return runs.resumeRun(workspace, { runId }, caller);
    case "status":
      return (await runStatus(workspace, { runId: text("runId") })).filter(
        ({ run }) => !run || run.workflowId === action.workflow,
      );
  }
}

/** An action comes from the project's files, so one that approves a human gate also needs the environment's consent. */
function requireEnabled({ gate: written = "" }: Action, runId: string, { confirm }: runs.Caller): void {
  const gate = parseGate(written);
  if (gate?.kind !== "human") return;
  if (!confirm) throw runs.humanGateRefusal(oneLine(runId, 200), gate.id);
  if (grantsIn(HUMAN_GATES).includes(written)) return;
  throw new WikiplaneError(
    "conflict",
    `An action may approve ${written} only if ${HUMAN_GATES} lists it.`,
    "`wikiplane workflow gate approve` needs no such setting.",
  );
}

import { randomInt } from "node:crypto";
import { createInterface } from "node:readline";
import { plainText } from "../../../formats/inert-text.js";
import { ownValue } from "../../../formats/profile/values.js";
import { messageOf, WikiplaneError } from "../../../model/errors.js";
import type { InputRule, WorkflowRun } from "../../../model/workflows.js";
import * as runs from "../../../operations/profile/runs.js";
import {
  describeAction,
  guidedRunStatus,
  listActions,
  listWorkflows,
  runAction,
  runStatus,
} from "../../../operations/profile/workflows.js";
import type { Workspace } from "../../../operations/workspace.js";
import { isRecord } from "../../../text/json.js";
import { actionLine, renderAction, renderEvents, renderRuns, renderWorkflows } from "../../text/workflows.js";
import type { Arguments } from "../command.js";
import { requiredFlag, type Subcommand, withSubcommands } from "../subcommands.js";
import { BODY_FLAGS, bodyOf } from "./body-flags.js";
import { withWorkspace } from "./with-workspace.js";

type Step = (
  workspace: Workspace,
  values: string[],
  args: Arguments,
  caller: runs.Caller,
) => Promise<WorkflowRun | { run: WorkflowRun }>;

const INPUT_FLAGS = ["input", "input-json"];

export const workflowCommand = withSubcommands(
  "workflow",
  {
    about: "Run the workflows of the project's profile. Each step prints the command that comes next.",
    flags: {
      ...BODY_FLAGS,
      "entity-type": { value: "name", help: "With submit: the type of page, if the stage writes several" },
      "artifact-type": { value: "name", help: "With submit: the type of artifact" },
      input: { value: "key=value", repeats: true, help: "With start and action run: one input" },
      "input-json": { value: "json", help: "With start and action run: the inputs as an object" },
      detail: { value: "text", help: "With fail: the cause" },
      "dry-run": { help: "With adapt: show the result and change nothing" },
    },
    examples: [
      "workflow start decision",
      "workflow submit <run> --slug use-sqlite --body-file draft.md",
      "workflow gate approve <run>",
      "workflow advance <run>",
    ],
  },
  {
    status: {
      takes: "[run]",
      help: "Show where the runs stand",
      async run([runId], args, options) {
        const rows = await withWorkspace(options, guidedRunStatus, { runId });
        return { text: args.present(rows, renderRuns), hasFailed: rows.some(({ problem }) => problem !== undefined) };
      },
    },
    list: {
      help: "List the workflows and their stages",
      run: async (_, args, options) => args.present(await withWorkspace(options, listWorkflows, {}), renderWorkflows),
    },
    show: {
      takes: "<workflow>",
      help: "Show one of them",
      run: async ([workflowId], args, options) =>
        args.present(await withWorkspace(options, listWorkflows, { workflowId }), renderWorkflows),
    },
    start: step("<workflow>", "Start a run", INPUT_FLAGS, (workspace, [workflowId = ""], args, caller) =>
      runs.startRun(workspace, { workflowId, inputs: inputsOf(args) }, caller),
    ),
    submit: step(
      "<run>",
      "Give the current stage its page or artifact",
      [...Object.keys(BODY_FLAGS), "entity-type", "artifact-type"],
      (workspace, [runId = ""], args, caller) => {
        const types = { entityType: args.text("entity-type"), artifactType: args.text("artifact-type") };
        return runs.submitOutput(
          workspace,
          { runId, ...types, slug: requiredFlag(args, "slug"), body: bodyOf(args) },
          caller,
        );
      },
    ),
    "gate approve": step(
      "<run> [gate]",
      "Approve the current gate; a human one asks for a code",
      [],
      (workspace, [runId = "", gate], _, caller) => runs.approveGate(workspace, { runId, gate }, caller),
    ),
    advance: step("<run>", "Move on, if the stage is done", [], (workspace, [runId = ""], _, caller) =>
      runs.advanceRun(workspace, { runId }, caller),
    ),
    cancel: step("<run>", "End a run for good", [], (workspace, [runId = ""], _, caller) =>
      runs.cancelRun(workspace, { runId }, caller),
    ),
    fail: step("<run>", "Stop a run, so that it can be resumed", ["detail"], (workspace, [runId = ""], args, caller) =>
      runs.failRun(workspace, { runId, detail: args.text("detail") }, caller),
    ),
    resume: step("<run>", "Start a failed stage over", [], (workspace, [runId = ""], _, caller) =>
      runs.resumeRun(workspace, { runId }, caller),
    ),
    adapt: step(
      "<run>",
      "Carry a run over to its changed workflow",
      ["dry-run"],
      (workspace, [runId = ""], args, caller) =>
        runs.adaptRun(workspace, { runId, dryRun: args.has("dry-run") }, caller),
    ),
    events: {
      takes: "<run>",
      help: "List what has happened in a run",
      async run([runId], args, options) {
        const [row] = await withWorkspace(options, runStatus, { runId });
        if (!row?.run) throw new WikiplaneError("not-found", `The run cannot be read: ${row?.problem}.`);
        return args.present(row.run.events, renderEvents);
      },
    },
    "action list": {
      help: "List the actions, which are what an agent can run",
      run: async (_, args, options) =>
        args.present(
          await withWorkspace(options, listActions, undefined),
          (actions) => actions.map(actionLine).join("\n") || "There are no actions.",
        ),
    },
    "action show": {
      takes: "<action>",
      help: "Show an action's inputs and permissions",
      run: async ([actionId = ""], args, options) =>
        args.present(await withWorkspace(options, describeAction, actionId), renderAction),
    },
    "action run": {
      takes: "<action>",
      help: "Run an action, and print its result as JSON",
      flags: INPUT_FLAGS,
      async run([actionId = ""], args, options) {
        const inputs = inputsOf(args, (await withWorkspace(options, describeAction, actionId)).inputSchema);
        const result = await withWorkspace(options, (workspace, input) => runAction(workspace, input, thisCaller()), {
          actionId,
          inputs,
        });
        return JSON.stringify(result, null, 2);
      },
    },
  },
);

/** A change to a run, after which it says where the run stands. */
function step(takes: string, help: string, flags: string[], change: Step): Subcommand {
  const perform = async (workspace: Workspace, [values, args]: [string[], Arguments]): Promise<string> => {
    const result = await change(workspace, values, args, thisCaller());
    const run = "run" in result ? result.run : result;
    const rows = args.has("dry-run")
      ? [{ runId: run.runId, classification: "current", run, next: `workflow adapt ${run.runId}` } as const]
      : await guidedRunStatus(workspace, run);
    return args.present(result, () => renderRuns(rows));
  };
  return { takes, help, flags, run: (values, args, options) => withWorkspace(options, perform, [values, args]) };
}

function thisCaller(): runs.Caller {
  return { surface: "cli", confirm: process.stdin.isTTY && process.stderr.isTTY ? askForCode : undefined };
}

function askForCode({ run, gateId, draft }: runs.SignOff): Promise<boolean> {
  const code = String(randomInt(100_000, 1_000_000));
  const shown = draft ? plainText(draft.diff) : renderRuns([{ runId: run.runId, classification: "current", run }]);
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  process.stderr.write(`${shown.trimEnd()}\n\n`);
  return new Promise((resolve) => {
    terminal.on("close", () => resolve(false));
    terminal.question(`Type ${code} to approve ${gateId}${draft ? " and publish this" : ""}: `, (answer) => {
      resolve(answer.trim() === code);
      terminal.close();
    });
  });
}

/** A `key=value` is text, unless the action declares another type for it. */
function inputsOf(args: Arguments, rules?: Record<string, InputRule>): Record<string, unknown> {
  const pairs = (args.all("input") ?? []).map((pair) => {
    const [, name, value = ""] = /^([^=]+)=(.*)$/s.exec(pair) ?? [];
    if (name === undefined) throw new WikiplaneError("usage", `--input takes key=value, not "${pair}".`);
    const type = ownValue(rules, name)?.type;
    if (type === "string[]")
      return [
        name,
        value
          .split(",")
          .map((item) => item.trim())
          .filter(Boolean),
      ];
    if (type === "boolean" && /^(?:true|false)$/.test(value)) return [name, value === "true"];
    return [name, type === "number" && value.trim() !== "" ? Number(value) : value];
  });
  let given: unknown;
  try {
    given = JSON.parse(args.text("input-json") ?? "{}");
  } catch (error) {
    throw new WikiplaneError("usage", `--input-json is not valid JSON: ${messageOf(error)}.`);
  }
  if (!isRecord(given)) throw new WikiplaneError("usage", "--input-json must be an object.");
  return { ...given, ...Object.fromEntries(pairs) };
}

import { CLIENT_IDS } from "../../../agents/clients.js";
import type { InstallResult } from "../../../agents/results.js";
import { WikiplaneError } from "../../../model/errors.js";
import { claudeInstall, claudeStatus, install, installStatus, uninstall } from "../../../operations/agents/install.js";
import type { WorkspaceOptions } from "../../../operations/workspace.js";
import { printable } from "../../text/budget.js";
import { launchLine, renderClaudeStatus, renderInstall, renderInstallStatus } from "../../text/install.js";
import { type Arguments, type Command, JSON_FLAG, type Outcome } from "../command.js";
import { hookReply } from "../hook.js";
import { urlFlag } from "./url-flag.js";
import { withWorkspace } from "./with-workspace.js";

const EDIT_FLAGS = { "dry-run": { help: "Show a diff and write nothing" }, ...JSON_FLAG };
const CLAUDE_PARTS = { "git-hook": "the git hooks", gitignore: "the .gitignore line", build: "the first build" };

export const installCommand: Command = {
  arguments: "[clients...]",
  choices: CLIENT_IDS,
  about: `Give coding agents the MCP server, a short rule block and the skill. With no name, those that the project uses.\nClients: ${CLIENT_IDS.join(", ")}.`,
  flags: {
    status: { help: "Show what is installed, and change nothing" },
    ...urlFlag("Connect to a running context server instead"),
    ...EDIT_FLAGS,
  },
  examples: [
    "install",
    "install cursor codex --dry-run",
    "install claude --url http://127.0.0.1:8765",
    "install --status",
  ],
  async run(args, options) {
    const input = { clients: args.positionals, dryRun: args.has("dry-run"), url: args.text("url") };
    if (args.has("status"))
      return args.present(await withWorkspace(options, installStatus, input), renderInstallStatus);
    return report(args, options, await withWorkspace(options, install, input));
  },
};

export const uninstallCommand: Command = {
  arguments: "[clients...]",
  choices: CLIENT_IDS,
  about: "Remove what was added for some clients, or for all. The index, the config and the wiki stay.",
  flags: EDIT_FLAGS,
  examples: ["uninstall", "uninstall cursor --dry-run"],
  run: (args, options) => remove(args.positionals, args, options),
};

export const claudeInstallCommand: Command = {
  arguments: "",
  about: "Connect Claude Code: the server, a CLAUDE.md section, the skill, /wikiplane, the search hook and git hooks.",
  flags: {
    ...Object.fromEntries(
      Object.entries(CLAUDE_PARTS).flatMap(([flag, part]) => [
        [`no-${flag}`, { help: `Leave out ${part}` }],
        [flag, { help: `Include ${part} (the default)` }],
      ]),
    ),
    ...EDIT_FLAGS,
  },
  examples: ["claude install", "claude install --no-git-hook --dry-run"],
  async run(args, options) {
    const result = await withWorkspace(options, claudeInstall, {
      gitHook: !args.has("no-git-hook"),
      gitignore: !args.has("no-gitignore"),
      build: !args.has("no-build"),
      dryRun: args.has("dry-run"),
    });
    return report(args, options, result);
  },
};

export const claudeUninstallCommand: Command = {
  arguments: "",
  about: "Remove what `claude install` added. The index and the config stay.",
  flags: EDIT_FLAGS,
  examples: ["claude uninstall"],
  run: (args, options) => remove(["claude"], args, options),
};

export const claudeStatusCommand: Command = {
  arguments: "",
  about: "Show which parts of `claude install` are in place.",
  flags: JSON_FLAG,
  examples: ["claude status --json"],
  run: async (args, options) => args.present(await withWorkspace(options, claudeStatus, undefined), renderClaudeStatus),
};

export const initCommand: Command = {
  arguments: "[dir]",
  about: "Set a project up: its folder, a first build, an overview page, and the server for Claude Code and Cursor.",
  flags: JSON_FLAG,
  examples: ["init", "init ../other-project"],
  async run(args, options) {
    const [root = options.root] = args.positionals;
    if (root !== options.root && options.root !== undefined)
      throw new WikiplaneError("usage", "The folder is named twice.", "Give either [dir] or --root.");
    const { init } = await import("../../../operations/agents/init.js");
    return report(args, options, await withWorkspace({ ...options, root }, init, undefined));
  },
};

/** The binary runs the hook by a shorter way. This is its help, and serves `wikiplane --root <dir> hook`. */
export const hookCommand: Command = {
  arguments: "",
  about: "Read a PreToolUse event on standard input and, now and then, add the index's best hits to the tool's result.",
  flags: {},
  examples: ["hook < event.json"],
  run: (_, { root }) => hookReply(root).catch(() => ""),
};

async function remove(clients: string[], args: Arguments, options: WorkspaceOptions): Promise<Outcome> {
  return report(args, options, await withWorkspace(options, uninstall, { clients, dryRun: args.has("dry-run") }));
}

/** A file that could not be edited fails the run, though the others are done and listed. */
function report(args: Arguments, { onNotice }: WorkspaceOptions, result: InstallResult): Outcome {
  for (const launch of result.launches) if (!launch.ok) onNotice?.(launchLine(launch));
  const failures = result.edits.filter(({ action }) => action === "failed");
  for (const { path, detail } of failures) onNotice?.(printable(`${path}: ${detail}`));
  // The reason for a failure has just gone to stderr.
  const edits = result.edits.map((edit) => (edit.action === "failed" ? { ...edit, detail: undefined } : edit));
  return { text: args.present(result, () => renderInstall({ ...result, edits })), hasFailed: failures.length > 0 };
}

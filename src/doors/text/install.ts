import type { ClaudeStatus, InstallResult, InstallStatus, LaunchCheck } from "../../agents/results.js";
import { plural } from "../../text/lines.js";
import { printable } from "./budget.js";

export function renderInstall({ edits, diff, dry_run, launches, build, notes }: InstallResult): string {
  return [
    ...(diff ? [diff] : []),
    ...(edits.length > 0 ? edits.map((edit) => row(edit.action, edit)) : ["Nothing of ours is there to remove."]),
    ...(build
      ? [`Indexed ${plural(build.ingested + build.unchanged, "file")}, ${plural(build.symbols, "symbol")}.`]
      : []),
    ...launches.filter(({ ok }) => ok).map(launchLine),
    ...notes,
    ...(dry_run ? ["This was a dry run: nothing was written."] : []),
  ].join("\n");
}

export function renderInstallStatus({ clients, launches }: InstallStatus): string {
  const blocks = clients.flatMap(({ client, detected, installed, pieces }) => {
    // Most clients share the skill, so that alone says nothing of this one.
    const isStarted = pieces.some(({ kind, state }) => kind !== "skill" && state !== "missing");
    const verdict = installed ? "installed" : isStarted ? "partly installed" : "not installed";
    const heading = `${client}: ${verdict}${detected && !isStarted ? ", though this project uses it" : ""}`;
    return [heading, ...(isStarted ? pieces.map((piece) => `  ${row(piece.state, piece)}`) : [])];
  });
  return [...blocks, ...launches.map(launchLine)].join("\n");
}

export function renderClaudeStatus({ root, permissions: _, ...parts }: ClaudeStatus): string {
  const rows = Object.entries(parts).map(([part, isThere]) => `${isThere ? "yes" : "no "}  ${part}`);
  return [printable(root), ...rows].join("\n");
}

export function launchLine({ command, ok, problem }: LaunchCheck): string {
  return printable(
    ok ? `Checked: \`${command}\` starts the server.` : `\`${command}\` does not start the server. ${problem}`,
  );
}

function row(verdict: string, { path, kind, detail }: { path: string; kind: string; detail?: string }): string {
  return printable(`${verdict.padEnd(9)}  ${path} (${kind})${detail ? `: ${detail}` : ""}`);
}

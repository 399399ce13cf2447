// What the commands that work through many files tell on the way.

import type { WorkspaceOptions } from "../../../operations/workspace.js";
import { plural } from "../../../text/lines.js";
import { printable } from "../../text/budget.js";

const LOG_INTERVAL_MS = 15_000;
const LISTED = 20;

type OnProgress = NonNullable<WorkspaceOptions["onProgress"]>;

/** A run can take an hour, so a log gets a line now and then in place of the bar. */
export function progressOf(
  { onProgress, onNotice }: WorkspaceOptions,
  lineOf: (progress: Parameters<OnProgress>[0]) => string,
): OnProgress | undefined {
  if (!onProgress || process.stderr.isTTY) return onProgress;
  let lastAt = Date.now();
  return (progress) => {
    if (Date.now() - lastAt < LOG_INTERVAL_MS) return;
    lastAt = Date.now();
    onNotice?.(lineOf(progress));
  };
}

export function tellFirst({ onNotice }: WorkspaceOptions, noun: string, messages: string[]): void {
  for (const message of messages.slice(0, LISTED)) onNotice?.(printable(message));
  if (messages.length > LISTED) onNotice?.(`${plural(messages.length - LISTED, `more ${noun}`)}; --json lists all.`);
}

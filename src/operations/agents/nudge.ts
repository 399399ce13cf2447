// The agent hook. Nearly every call ends in silence, so each check loads only what it needs, cheapest first.
import { resolve } from "node:path";
import { takeTurn } from "../../agents/hook/throttle.js";
import { type Sought, soughtBy } from "../../agents/hook/tool-call.js";
import { toProjectPath } from "../../project/files.js";
import { findCacheHolding, INDEX_FILE } from "../../project/layout.js";
import { findRoot } from "../../project/root.js";

export interface ToolCall {
  tool: unknown;
  input: Record<string, unknown>;
  /** The agent's working folder. */
  folder: string;
  /** Each is reminded on its own. */
  session: string;
  /** By default, the project around `folder`. */
  root?: string;
}

/** What to tell an agent that is about to search or read, if anything. */
export async function nudge({ tool, input, folder, session, root: given }: ToolCall): Promise<string | undefined> {
  const found = soughtBy(tool, input);
  if (!found) return undefined;
  const root = findRoot(given, folder);
  const cache = findCacheHolding(root, INDEX_FILE);
  if (cache === undefined) return undefined;
  const sought: Sought = "file" in found ? { file: toProjectPath(root, resolve(folder, found.file)) } : found;
  const { claude } = (await import("../../project/config.js")).loadConfig(root);
  if (!claude.nudgeTools.includes(String(tool))) return undefined;
  const giveBack = takeTurn(cache, session, claude.nudgeCooldownSeconds);
  if (!giveBack) return undefined;

  const [{ Workspace }, { reminderFor }] = await Promise.all([
    import("../workspace.js"),
    import("../../agents/hook/reminder.js"),
  ]);
  const workspace = new Workspace({ root });
  try {
    const reminder = await workspace.peek((plane) => reminderFor(plane, sought));
    if (reminder === undefined) giveBack();
    return reminder;
  } finally {
    await workspace.close();
  }
}

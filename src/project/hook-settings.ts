import { isRecord, stringsOf } from "../text/json.js";
import { setting } from "./setting-keys.js";

/** The `claude` key of a project's config, in WikiToolkit's shape. */
export interface HookSettings {
  nudgeCooldownSeconds: number;
  nudgeTools: string[];
}

/** Lays what a config says over earlier settings. Returns undefined if it has the wrong shape. */
export function withHookSettings(earlier: HookSettings, written: unknown): HookSettings | undefined {
  if (!isRecord(written)) return undefined;
  const seconds = String(setting(written, "nudgeCooldownSeconds") ?? earlier.nudgeCooldownSeconds);
  const tools = [setting(written, "nudgeTools") ?? earlier.nudgeTools].flat();
  if (!/^\s*\d+(?:\.\d+)?\s*$/.test(seconds) || stringsOf(tools).length < tools.length) return undefined;
  const nudgeTools = stringsOf(tools);
  // This was WikiToolkit's default before Claude Code began to search through the shell.
  const isOldDefault = nudgeTools.join() === "Grep,Glob,Read";
  return { nudgeCooldownSeconds: Number(seconds), nudgeTools: isOldDefault ? [...nudgeTools, "Bash"] : nudgeTools };
}

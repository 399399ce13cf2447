import { isRecord } from "../text/json.js";
import { listOf } from "../text/loose.js";
import { type JsonPath, putValue, removeValue, valueAt } from "./edits/json.js";
import type { Piece } from "./edits/piece.js";
import { localScript } from "./launch.js";

const GROUPS = ["hooks", "PreToolUse"];
const MATCHER = "Grep|Glob|Read|Bash";
const TIMEOUT_SECONDS = 5;
const OUR_COMMAND = /^(?:wikiplane|node "[^"]*\/wikiplane\/dist\/cli\.cjs") (?:claude-)?hook\b/;

/** The PreToolUse entry in Claude Code's shared settings. */
export function claudeHook(root: string): Piece {
  const script = localScript(root);
  // Without `|| true`, a teammate who lacks the program would see an error at every search.
  const command = `${script ? `node "\${CLAUDE_PROJECT_DIR}/${script}"` : "wikiplane"} hook || true`;
  return {
    kind: "hook",
    path: ".claude/settings.json",
    add(text) {
      const found = findOurs(text);
      if (text !== undefined && found)
        return found.command === command ? text : putValue(text, [...found.path, "command"], command);
      const group = { matcher: MATCHER, hooks: [{ type: "command", command, timeout: TIMEOUT_SECONDS }] };
      return putValue(text, [...GROUPS, listOf(valueAt(text, GROUPS)).length], group);
    },
    remove(text) {
      const found = findOurs(text);
      return found ? removeValue(text, found.isAlone ? found.path.slice(0, -2) : found.path) : text;
    },
  };
}

/** The user may have put hooks of their own in our group. */
function findOurs(text: string | undefined): { path: JsonPath; command: string; isAlone: boolean } | undefined {
  for (const [groupIndex, group] of listOf(valueAt(text, GROUPS)).entries()) {
    const hooks = listOf(isRecord(group) && group.hooks);
    for (const [index, hook] of hooks.entries()) {
      const command = isRecord(hook) ? String(hook.command) : "";
      if (OUR_COMMAND.test(command))
        return { path: [...GROUPS, groupIndex, "hooks", index], command, isAlone: hooks.length === 1 };
    }
  }
  return undefined;
}

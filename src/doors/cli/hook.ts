// The PreToolUse hook's own door. It bypasses main.ts, which costs time, and whose exit code 2 would block the tool.
import { fstatSync, readSync, writeSync } from "node:fs";
import { systemCodeOf } from "../../model/errors.js";
import { nudge } from "../../operations/agents/nudge.js";

const MAX_INPUT_BYTES = 1 << 20;
const INPUT_PATIENCE_MS = 1000;

/** Always returns 0, and is silent on any failure. */
export async function runHook(argv: string[]): Promise<number> {
  try {
    const words = argv.flatMap((word) => /^(--root|--path)=(.*)$/s.exec(word)?.slice(1) ?? word);
    const reply = await hookReply(words.find((_, at) => /^--(?:root|path)$/.test(words[at - 1] ?? "")));
    if (reply !== "") writeSync(1, `${reply}\n`);
  } catch {
    // An agent's search must go ahead whatever is wrong here, and the next real command reports it.
  }
  return 0;
}

/** The reply to the event on standard input, or "". */
export async function hookReply(root: string | undefined): Promise<string> {
  const event: Record<string, unknown> = JSON.parse(readInput());
  if ((event.hook_event_name ?? "PreToolUse") !== "PreToolUse") return "";
  const additionalContext = await nudge({
    tool: event.tool_name,
    input: Object(event.tool_input),
    folder: typeof event.cwd === "string" ? event.cwd : process.cwd(),
    // A subagent shares its parent's session but not what the parent has been told.
    session: `${event.session_id}/${event.agent_id}`,
    root,
  });
  return additionalContext
    ? JSON.stringify({ hookSpecificOutput: { hookEventName: "PreToolUse", additionalContext } })
    : "";
}

/** Reads the descriptor directly, because `process.stdin` takes longer to set up than all the rest. */
function readInput(): string {
  if (fstatSync(0).isCharacterDevice()) return "";
  const buffer = Buffer.allocUnsafe(MAX_INPUT_BYTES);
  const deadline = Date.now() + INPUT_PATIENCE_MS;
  let length = 0;
  for (let count = -1; count !== 0 && Date.now() < deadline; ) {
    try {
      // Past the limit the input is still drained, so that the client's write does not fail.
      count =
        length < MAX_INPUT_BYTES ? readSync(0, buffer, length, MAX_INPUT_BYTES - length, null) : readSync(0, buffer);
      length += count;
    } catch (error) {
      if (systemCodeOf(error) !== "EAGAIN") break;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
  }
  return length < MAX_INPUT_BYTES ? buffer.toString("utf8", 0, length).trim() : "";
}

import type { ServerContext } from "@modelcontextprotocol/server";
import type { ToolCall } from "../tools/tool.js";

/** One call of a model can outlast a client's patience, which each notification renews. */
const HEARTBEAT_MS = 10_000;
/** The protocol wants each figure to be higher than the last. */
const LEAST_STEP = 0.001;

/** Runs a call, and tells the client how far it is if the client asked for that. */
export async function reportingProgress<Result>(
  request: ServerContext["mcpReq"],
  run: (call: ToolCall) => Promise<Result>,
): Promise<Result> {
  const { signal } = request;
  const progressToken = request._meta?.progressToken;
  if (progressToken === undefined) return run({ signal });
  let latest: Parameters<Required<ToolCall>["onProgress"]>[0] = { done: 0 };
  let progress = -LEAST_STEP;
  let isOver = false;
  const send = (): void => {
    if (isOver || signal.aborted) return;
    progress = Math.max(latest.done, progress + LEAST_STEP);
    const total = latest.total === undefined ? undefined : Math.max(latest.total, progress);
    const params = { progressToken, progress, total, message: latest.message };
    // A client that has gone is noticed through the signal.
    request.notify({ method: "notifications/progress", params }).catch(() => {});
  };
  const heartbeat = setInterval(send, HEARTBEAT_MS);
  try {
    return await run({
      signal,
      onProgress(now) {
        latest = now;
        send();
      },
    });
  } finally {
    isOver = true;
    clearInterval(heartbeat);
  }
}

// How the bridge words a failure. What it did not expect goes to its own log, and never to the caller.
import type { ErrorHandler } from "hono";
import { messageOf, WikiplaneError } from "../../model/errors.js";
import { Refusal } from "../http/refusal.js";
import type { Bridge } from "./bridge.js";
import { idsIn } from "./request.js";

export function errorReply(bridge: Bridge): ErrorHandler {
  return (error, context) => {
    const { status, code, message } = refusalOf(bridge, error, context.req.raw.signal);
    const told = { code: code === "unauthorized" ? "bridge_unauthorized" : code, message };
    return context.json({ error: told, ...idsIn(context.req.raw.headers) }, status);
  };
}

export function refusalOf(bridge: Bridge, error: unknown, signal?: AbortSignal): Refusal {
  // By name, because the workbench's guard may come from another bundle.
  if (error instanceof Error && error.name === "Refusal") return error as Refusal;
  if (error instanceof WikiplaneError && error.code === "usage") return new Refusal(400, "bad_request", error.message);
  if (!signal?.aborted) bridge.notify(`A request failed: ${messageOf(error)}`);
  return new Refusal(500, "bridge_error", "The bridge failed. Its log says why.");
}

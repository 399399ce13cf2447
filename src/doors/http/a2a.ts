// The envelopes of A2A over HTTP: version 1.0, and the older dialect that clients without a version header speak.

import { randomUUID } from "node:crypto";
import type { Context } from "hono";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import { recordsOf } from "../../remote/fields.js";
import { recordOf } from "../../text/loose.js";

interface A2aResult {
  /** Markdown. */
  text: string;
  /** The artifact's name, and its data. */
  name: string;
  data: object;
}

export interface TaskIds {
  id: string;
  contextId: string;
}

type TaskState = "SUBMITTED" | "WORKING" | "COMPLETED" | "FAILED" | "CANCELED";

const STATUS_NAMES: Partial<Record<ContentfulStatusCode, string>> = {
  400: "INVALID_ARGUMENT",
  404: "NOT_FOUND",
  500: "INTERNAL",
};

/** Undefined for a version that we do not speak. */
export function dialectOf({ req }: Context): "0.3" | "1.0" | undefined {
  const version = (req.header("a2a-version") ?? req.query("A2A-Version"))?.trim() || "0.3";
  return (["0.3", "1.0"] as const).find((known) => version === known || version.startsWith(`${known}.`));
}

export function textOfMessage(message: unknown): string {
  return recordsOf(recordOf(message).parts)
    .flatMap(({ text }) => (typeof text === "string" ? text : []))
    .join("\n");
}

/** A new task, in the conversation that the caller's message names, if it does. */
export function taskIdsFor(message: unknown): TaskIds {
  const { contextId } = recordOf(message);
  return { id: randomUUID(), contextId: typeof contextId === "string" && contextId !== "" ? contextId : randomUUID() };
}

/** The `message` and `artifacts` of a reply in the older dialect. */
export function olderReply({ text, name, data }: A2aResult): { message: object; artifacts: object[] } {
  return {
    message: { role: "agent", parts: [{ kind: "text", text }] },
    artifacts: [{ name, parts: [{ kind: "data", data }] }],
  };
}

export function taskStatus({ id, contextId }: TaskIds, state: TaskState, text?: string): object {
  const parts = [{ text, mediaType: "text/markdown" }];
  return {
    state: `TASK_STATE_${state}`,
    timestamp: new Date().toISOString(),
    ...(text !== undefined && {
      message: { messageId: randomUUID(), contextId, taskId: id, role: "ROLE_AGENT", parts },
    }),
  };
}

export function task(ids: TaskIds, state: TaskState, result?: A2aResult): TaskIds & Record<string, unknown> {
  const artifacts = (result ? [result] : []).map(({ name, data }) => ({
    artifactId: name,
    name,
    parts: [{ data, mediaType: "application/json" }],
  }));
  return { ...ids, status: taskStatus(ids, state, result?.text), artifacts, history: [] };
}

/** A reply in version 1.0. */
export function a2aJson(context: Context, body: object, status: ContentfulStatusCode = 200): Response {
  return context.body(JSON.stringify(body), status, { "Content-Type": "application/a2a+json" });
}

/** `reason` is one of the protocol's, such as `TASK_NOT_FOUND`. */
export function a2aError(context: Context, code: ContentfulStatusCode, reason: string, message: string): Response {
  const details = [
    { "@type": "type.googleapis.com/google.rpc.ErrorInfo", reason, domain: "a2a-protocol.org", metadata: {} },
  ];
  const status = code === 400 && reason !== "INVALID_ARGUMENT" ? "FAILED_PRECONDITION" : STATUS_NAMES[code];
  return a2aJson(context, { error: { code, status: status ?? "UNKNOWN", message, details } }, code);
}

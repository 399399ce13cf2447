// Questions by A2A: the older dialect that llmwiki-chat speaks, and version 1.0 with its tasks and streams.
import { randomUUID } from "node:crypto";
import { type Context, type Handler, Hono } from "hono";
import { streamSSE } from "hono/streaming";
import type { AnswerEvent } from "../../operations/bridge/question.js";
import { RESULT_NAME } from "../../remote/agent-result.js";
import { recordsOf } from "../../remote/fields.js";
import { recordOf } from "../../text/loose.js";
import { a2aError, a2aJson, dialectOf, olderReply, task, taskIdsFor, taskStatus } from "../http/a2a.js";
import { readJson } from "../http/body.js";
import { Refusal } from "../http/refusal.js";
import type { Bridge } from "./bridge.js";
import { agentCard } from "./discovery.js";
import { errorReply, refusalOf } from "./errors.js";
import { type Asked, messageIn, readQuestion } from "./request.js";
import { type Task, Tasks } from "./tasks.js";

const TEXT_ARTIFACT = "llmwiki_agent_answer";

export function a2aRoutes(bridge: Bridge): Hono {
  const tasks = new Tasks();
  const app = new Hono().onError(errorReply(bridge));

  const begin = async (context: Context): Promise<{ body: unknown; question: Asked; started: Task }> => {
    const body = (await readJson(context)) ?? {};
    const question = readQuestion(bridge, body, context.req.raw.headers);
    return { body, question, started: tasks.start(taskIdsFor(messageIn(body))) };
  };
  const sendTask = modern(async (context) => {
    const { body, question, started } = await begin(context);
    const done = run(bridge, question, started);
    if (recordOf(recordOf(body).configuration).returnImmediately !== true) await whileWanted(context, started, done);
    return a2aJson(context, { task: started.body });
  });

  app.post("/:route{message:send}", (context, next) => {
    const dialect = dialectOf(context);
    if (!dialect) throw new Refusal(400, "a2a_version_not_supported", "A2A-Version must be 0.3 or 1.0.");
    return dialect === "1.0" ? sendTask(context, next) : sendOlder(bridge, context);
  });
  app.post(
    "/:route{message:stream}",
    modern(async (context) => {
      const { question, started } = await begin(context);
      return stream(bridge, context, question, started);
    }),
  );
  app.get(
    "/extendedAgentCard",
    modern(async (context) => a2aJson(context, agentCard(bridge, context))),
  );
  app.get(
    "/tasks",
    modern(async (context) => a2aJson(context, tasks.list(context.req.query()))),
  );
  app.all(
    "/tasks/:rest{.+}",
    modern(async (context) => actOnTask(context, tasks)),
  );
  return app;
}

async function sendOlder(bridge: Bridge, context: Context): Promise<Response> {
  const { headers, signal } = context.req.raw;
  const result = await bridge.answer({ ...readQuestion(bridge, (await readJson(context)) ?? {}, headers), signal });
  const { requestId, traceId, answer: text, error, steps, diagnostics } = result;
  const reply = { id: randomUUID(), requestId, traceId, ...olderReply({ text, name: RESULT_NAME, data: result }) };
  const status = { state: error ? "failed" : "completed", message: { parts: [{ kind: "text", text }] } };
  if (!error) return context.json({ ...reply, status });
  const { httpStatus, ...told } = error;
  return context.json({ error: told, ...reply, status, steps, diagnostics }, httpStatus);
}

/** It never fails: the task does. */
async function run(bridge: Bridge, question: Asked, started: Task): Promise<void> {
  try {
    started.finish(await bridge.answer({ ...question, signal: started.signal }));
  } catch (error) {
    const { code, message } = refusalOf(bridge, error, started.signal);
    started.finish({ answer: message, error: { code, message, httpStatus: 500 } });
  }
}

/** Nobody pays for a model's answer to a caller who has left. */
async function whileWanted(context: Context, started: Task, done: Promise<void>): Promise<void> {
  const { signal } = context.req.raw;
  if (signal.aborted) started.cancel();
  signal.addEventListener("abort", () => started.cancel(), { once: true });
  await done;
}

function stream(bridge: Bridge, context: Context, question: Asked, started: Task): Response {
  const { ids } = started;
  const about = { taskId: ids.id, contextId: ids.contextId };
  return streamSSE(context, async (events) => {
    let written = Promise.resolve();
    let hasText = false;
    const send = (event: object): void => {
      written = written.then(() => events.writeSSE({ data: JSON.stringify(event) }));
    };
    const sendText = (text: string, lastChunk: boolean): void => {
      const artifact = {
        artifactId: TEXT_ARTIFACT,
        name: TEXT_ARTIFACT,
        parts: [{ text, mediaType: "text/markdown" }],
      };
      send({ artifactUpdate: { ...about, artifact, append: hasText, lastChunk } });
      hasText = true;
    };
    const onEvent = (event: AnswerEvent): void => {
      const { type: _, ...metadata } = event;
      if (event.type === "text") sendText(event.text, false);
      else send({ statusUpdate: { ...about, status: taskStatus(ids, "WORKING"), metadata } });
    };
    events.onAbort(() => started.cancel());
    send({ task: task(ids, "SUBMITTED") });
    await whileWanted(context, started, run(bridge, { ...question, onEvent }, started));
    if (hasText) sendText("", true);
    for (const artifact of recordsOf(started.body.artifacts))
      send({ artifactUpdate: { ...about, artifact, append: false, lastChunk: true } });
    send({ statusUpdate: { ...about, status: started.body.status } });
    send({ task: started.body });
    await written;
  });
}

function actOnTask(context: Context, tasks: Tasks): Response {
  const [, id = "", action = ""] = /^([^:/]*)(.*)$/s.exec(context.req.param("rest") ?? "") ?? [];
  if (action.startsWith("/pushNotificationConfigs"))
    return a2aError(context, 400, "PUSH_NOTIFICATION_NOT_SUPPORTED", "This bridge sends no push notifications.");
  const call = `${context.req.method} ${action}`.trim();
  if (!["GET", "POST :cancel", "POST :subscribe", "GET :subscribe"].includes(call))
    return a2aError(context, 404, "METHOD_NOT_FOUND", "There is no such route.");
  const found = tasks.find(id);
  if (!found) return a2aError(context, 404, "TASK_NOT_FOUND", "There is no such task among the latest.");
  if (action === ":subscribe")
    return a2aError(context, 400, "UNSUPPORTED_OPERATION", "A task streams only to the caller of /message:stream.");
  if (action === ":cancel" && found.isOver) return a2aError(context, 400, "TASK_NOT_CANCELABLE", "The task is over.");
  if (action === ":cancel") found.cancel();
  return a2aJson(context, found.body);
}

/** A route of version 1.0 alone, which has errors of its own. */
function modern(handle: (context: Context) => Promise<Response>): Handler {
  return async (context) => {
    if (dialectOf(context) !== "1.0")
      return a2aError(context, 400, "VERSION_NOT_SUPPORTED", "This route needs the header A2A-Version: 1.0.");
    try {
      return await handle(context);
    } catch (error) {
      if (error instanceof Refusal) return a2aError(context, 400, "INVALID_ARGUMENT", error.message);
      throw error;
    }
  };
}

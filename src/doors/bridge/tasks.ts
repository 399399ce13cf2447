// The last A2A tasks, in memory.
import type { AgentResult } from "../../remote/agent-result.js";
import { RESULT_NAME } from "../../remote/agent-result.js";
import type { Fields } from "../../remote/fields.js";
import { recordOf } from "../../text/loose.js";
import { type TaskIds, task } from "../http/a2a.js";
import { badRequest } from "./request.js";

const KEPT = 100;
const PAGE_SIZE = 50;

export class Task {
  readonly ids: TaskIds;
  /** As A2A 1.0 writes it. */
  body: Fields;
  isOver = false;
  private readonly controller = new AbortController();

  constructor(ids: TaskIds) {
    this.ids = ids;
    this.body = task(ids, "WORKING");
  }

  get signal(): AbortSignal {
    return this.controller.signal;
  }

  finish(data: Pick<AgentResult, "answer" | "error"> & Partial<AgentResult>): void {
    const { requestId, traceId, answer: text, error } = data;
    const ended = task(this.ids, error ? "FAILED" : "COMPLETED", { text, name: RESULT_NAME, data });
    this.end({ ...ended, metadata: { requestId, traceId } });
  }

  cancel(): void {
    this.end(task(this.ids, "CANCELED"));
    this.controller.abort();
  }

  private end(body: Fields): void {
    if (!this.isOver) this.body = body;
    this.isOver = true;
  }
}

export class Tasks {
  private readonly byId = new Map<string, Task>();

  start(ids: TaskIds): Task {
    const started = new Task(ids);
    this.byId.set(ids.id, started);
    const over = [...this.byId.values()].filter(({ isOver }) => isOver);
    for (const old of over.slice(0, Math.max(0, this.byId.size - KEPT))) this.byId.delete(old.ids.id);
    return started;
  }

  find(id: string): Task | undefined {
    return this.byId.get(id);
  }

  /** Newest first. A page's token is the id of its first task, so new tasks do not shift it. */
  list(query: Record<string, string | undefined>): Fields {
    const { contextId, status, statusTimestampAfter: after, pageToken, includeArtifacts } = query;
    const pageSize = Number(query.pageSize || PAGE_SIZE);
    if (!Number.isInteger(pageSize) || pageSize < 1 || pageSize > KEPT)
      throw badRequest(`pageSize must be a whole number from 1 to ${KEPT}.`);
    if (after && Number.isNaN(Date.parse(after))) throw badRequest("statusTimestampAfter must be an ISO 8601 time.");
    if (status && !status.startsWith("TASK_STATE_")) throw badRequest("status must be such as TASK_STATE_COMPLETED.");
    const matches = [...this.byId.values()].reverse().filter(({ ids, body }) => {
      const { state, timestamp } = recordOf(body.status);
      if (after && Date.parse(String(timestamp)) < Date.parse(after)) return false;
      return (!contextId || ids.contextId === contextId) && [state, "TASK_STATE_UNSPECIFIED"].includes(status || state);
    });
    const first = pageToken ? matches.findIndex(({ ids }) => ids.id === pageToken) : 0;
    if (first < 0) throw badRequest("pageToken is not one that this list gave.");
    return {
      tasks: matches
        .slice(first, first + pageSize)
        .map(({ body }) => (includeArtifacts === "true" ? body : { ...body, artifacts: undefined })),
      nextPageToken: matches[first + pageSize]?.ids.id ?? "",
      pageSize,
      totalSize: matches.length,
    };
  }
}

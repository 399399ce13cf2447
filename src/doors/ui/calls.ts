// The workbench's API: each call is `POST /api/<name>`. The web app takes its types from this list.
import * as z from "zod/mini";
import { doctor } from "../../operations/checks/doctor.js";
import { evalHistory } from "../../operations/checks/eval.js";
import { lint } from "../../operations/checks/lint.js";
import { status } from "../../operations/federated.js";
import { reject, reviewList } from "../../operations/review.js";
import { viewGraph } from "../../operations/views/graph.js";
import { viewProject } from "../../operations/views/project.js";
import { viewConnections, viewExcerpt, viewFolder, viewPage } from "../../operations/views/read.js";
import { approveAsSeen, viewSubmission } from "../../operations/views/review.js";
import { searchAsTyped } from "../../operations/views/search.js";
import type { AskCalls } from "./ask.js";
import { call } from "./call.js";

const CHARTED_REPORTS = 30;

const text = z.optional(z.string());
const count = z.optional(z.int().check(z.positive()));
const flag = z.optional(z.boolean());
const nothing = z.object({});
const byId = z.object({ id: z.string() });

export const READS = {
  project: call(nothing, viewProject),
  search: call(
    z.object({
      question: z.string(),
      topK: count,
      category: text,
      language: text,
      pathPrefix: text,
      literal: flag,
      namespace: text,
    }),
    searchAsTyped,
  ),
  page: call(byId, viewPage),
  connections: call(byId, viewConnections),
  folder: call(byId, viewFolder),
  excerpt: call(z.object({ from: z.string(), file: z.string(), start: count, end: count }), viewExcerpt),
  graph: call(z.object({ id: z.string(), blast: flag, depth: count }), viewGraph),
  status: call(nothing, status),
  doctor: call(nothing, doctor),
  lint: call(nothing, lint),
  evalHistory: call(nothing, (workspace) => evalHistory(workspace, CHARTED_REPORTS)),
  queue: call(z.object({ status: text }), reviewList),
  submission: call(byId, viewSubmission),
};

/** These need the token, and a request from the workbench's own page. */
export const DECISIONS = {
  approve: call(z.object({ id: z.string(), version: z.string(), text }), approveAsSeen),
  reject: call(byId, (workspace, { id }) => reject(workspace, [id])),
};

export type Calls = typeof READS & typeof DECISIONS & AskCalls;

// The workbench's API: each call is `POST /api/<name>`. The web app takes its types from this list.
import * as z from "zod/mini";
import { viewGraph } from "../../operations/views/graph.js";
import { viewProject } from "../../operations/views/project.js";
import { viewConnections, viewExcerpt, viewFolder, viewPage } from "../../operations/views/read.js";
import { searchAsTyped } from "../../operations/views/search.js";
import type { Workspace } from "../../operations/workspace.js";

export interface Call<Input, Result> {
  input: z.ZodMiniType<Input>;
  run(workspace: Workspace, input: Input): Promise<Result>;
}

function call<Input, Result>(input: z.ZodMiniType<Input>, run: Call<NoInfer<Input>, Result>["run"]) {
  return { input, run };
}

const text = z.optional(z.string());
const count = z.optional(z.int().check(z.positive()));
const flag = z.optional(z.boolean());
const nothing = z.object({});
const byId = z.object({ id: z.string() });

export const READS = {
  project: call(nothing, viewProject),
  search: call(
    z.object({ question: z.string(), topK: count, category: text, language: text, pathPrefix: text, literal: flag }),
    searchAsTyped,
  ),
  page: call(byId, viewPage),
  connections: call(byId, viewConnections),
  folder: call(byId, viewFolder),
  excerpt: call(z.object({ from: z.string(), file: z.string(), start: count, end: count }), viewExcerpt),
  graph: call(z.object({ id: z.string(), blast: flag, depth: count }), viewGraph),
};

export type Calls = typeof READS;

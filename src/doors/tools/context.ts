import * as z from "zod/mini";
import { defineTool, optionalFlag, optionalText } from "./tool.js";

const number = z.optional(z.number());

export const contextTool = defineTool(
  "get_context_pack",
  "Start a task in one call: the best passages of code, docs and API specs with their lines, plus callers, notes and warnings. budget: most tokens (8000).",
  {
    prompt: z.string(),
    budget: number,
    depth: number,
    topPages: number,
    topChunks: number,
    omitRoot: optionalFlag,
    includeSources: optionalFlag,
    namespace: optionalText,
  },
  async (workspace, input) => (await import("../../operations/federated-context.js")).context(workspace, input),
);

// The compiler's tools and resources that check the wiki.
import * as z from "zod/mini";
import { defineTool, flag, type Resource, type Tool } from "../tool.js";

const MAX_RESULTS = 200;
const SEVERITIES = ["error", "warning", "info"];

const evals = (): Promise<typeof import("../../../operations/checks/eval.js")> =>
  import("../../../operations/checks/eval.js");

export const qualityTools: Tool[] = [
  defineTool(
    "lint_wiki",
    "Check the wiki for broken links and citations, and for stale, duplicate or thin pages. Needs no model.",
    {},
    async (workspace) => {
      const result = await (await import("../../../operations/checks/lint.js")).lintWiki(workspace);
      const omitted = result.results.length - MAX_RESULTS;
      if (omitted <= 0) return result;
      const worstFirst = result.results.sort((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity));
      return {
        ...result,
        results: worstFirst.slice(0, MAX_RESULTS),
        omitted,
        hint: "`wikiplane lint` lists them all.",
      };
    },
  ),
  defineTool(
    "run_eval",
    "Score the wiki's health, citations and links. suite full also has a model judge sampleSize citations (20), and needs a key. record adds the report to the history.",
    {
      suite: z._default(z.enum(["fast", "full"]), "fast"),
      sampleSize: z.optional(z.int().check(z.minimum(1), z.maximum(100))),
      record: flag(false),
    },
    async (workspace, input, call) => (await evals()).runEval(workspace, { ...input, ...call, isShort: true }),
    { writes: true, reachesOut: true, isLong: true },
  ),
];

export const evalResources: Resource[] = [
  {
    uri: "llmwiki://eval/report",
    name: "eval-report",
    title: "Eval Report",
    description: "The last recorded eval.",
    mimeType: "application/json",
    read: async (workspace) => (await (await evals()).evalHistory(workspace, 1))[0] ?? {},
  },
  {
    uri: "llmwiki://eval/history",
    name: "eval-history",
    title: "Eval History",
    description: "The last ten recorded evals, oldest first.",
    mimeType: "application/json",
    read: async (workspace) => (await evals()).evalHistory(workspace),
  },
];

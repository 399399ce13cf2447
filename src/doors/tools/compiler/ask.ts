import * as z from "zod/mini";
import { defineTool, type Tool } from "../tool.js";

const asking = (): Promise<typeof import("../../../operations/ask.js")> => import("../../../operations/ask.js");
const yesOrNo = z.optional(z.boolean());

export const askTools: Tool[] = [
  defineTool(
    "query_wiki",
    "Have a model answer a question from the wiki, with citations. save keeps the answer as a page. Needs a model; search_pages does not.",
    { question: z.string(), save: yesOrNo, debug: yesOrNo },
    async (workspace, input, { signal }) => (await asking()).ask(workspace, { ...input, signal }),
    { overwrites: true, reachesOut: true, isLong: true },
  ),
  defineTool(
    "search_pages",
    "The compiled wiki's pages that bear on a question, whole.",
    { question: z.string() },
    async (workspace, input) => (await asking()).searchPages(workspace, input),
  ),
];

import * as z from "zod/mini";
import { defineTool, optionalFlag, type Tool } from "../tool.js";

const asking = (): Promise<typeof import("../../../operations/wiki/ask.js")> =>
  import("../../../operations/wiki/ask.js");

export const askTools: Tool[] = [
  defineTool(
    "query_wiki",
    "Have a model answer a question from the wiki, with citations. save keeps the answer as a page. Needs a model; search_pages does not.",
    { question: z.string(), save: optionalFlag, debug: optionalFlag },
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

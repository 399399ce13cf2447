import * as z from "zod/mini";
import { defineTool, optionalText, type Tool } from "./tool.js";

const notes = (): Promise<typeof import("../../operations/federated-notes.js")> =>
  import("../../operations/federated-notes.js");
const WAITS = { message: "It waits for a person's review, and is not found until then." };

export const noteTools: Tool[] = [
  defineTool(
    "wiki_note",
    "Attach a lasting note to a symbol or file. A person reviews it.",
    { page_id: z.string(), text: z.string() },
    async (workspace, { page_id, text }) => {
      const saved = await (await notes()).note(workspace, { id: page_id, text, fromAgent: true });
      return { ...saved, ...(saved.review_id && WAITS) };
    },
    { writes: true },
  ),
  defineTool(
    "wiki_remember",
    "Save a decision or lesson for later sessions. A person reviews it.",
    { fact: z.string(), category: optionalText, title: optionalText, link_page_id: optionalText, rel: optionalText },
    async (workspace, { fact, link_page_id, ...rest }) => {
      const links = link_page_id?.trim() ? [link_page_id] : [];
      const saved = await (await notes()).remember(workspace, {
        ...rest,
        text: fact,
        links,
        fromAgent: true,
      });
      return { ...saved, linked: saved.linked.length > 0, ...(saved.review_id && WAITS) };
    },
    { writes: true },
  ),
];

import * as z from "zod/mini";
import { defineTool } from "../tool.js";

export const ingestTool = defineTool(
  "ingest_source",
  "Add a URL, file or folder to the wiki's sources, whole: web pages, Markdown, text, HTML, PDF, docx, vtt, srt. Then call compile_wiki.",
  { source: z.string() },
  async (workspace, { source }, call) =>
    (await import("../../../operations/wiki/ingest.js")).ingest(workspace, { ...call, source, fromAgent: true }),
  { overwrites: true, reachesOut: true, isLong: true },
);

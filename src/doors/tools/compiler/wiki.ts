// The compiler's tools and resources that read the wiki.
import * as z from "zod/mini";
import { defineTool, type Resource, type Tool } from "../tool.js";

const pages = (): Promise<typeof import("../../../operations/wiki/pages.js")> =>
  import("../../../operations/wiki/pages.js");

export const wikiTools: Tool[] = [
  defineTool(
    "read_page",
    "Read a compiled page or saved answer whole, by its slug, with its freshness. Its citations give the source lines as they are now.",
    { slug: z.string() },
    async (workspace, { slug }) => (await pages()).readWikiPage(workspace, slug),
  ),
  defineTool(
    "wiki_status",
    "The wiki's page counts, stale and orphaned pages, sources to compile and candidates to review.",
    {},
    async (workspace) => (await import("../../../operations/wiki/status.js")).wikiStatus(workspace),
  ),
];

export const wikiResources: Resource[] = [
  {
    uri: "llmwiki://index",
    name: "wiki-index",
    title: "Wiki Index",
    description: "Every live page with its summary.",
    mimeType: "text/markdown",
    read: async (workspace) => (await pages()).indexText(workspace),
  },
  {
    uri: "llmwiki://sources",
    name: "wiki-sources",
    title: "Wiki Sources",
    description: "The ingested sources, each with its front matter.",
    mimeType: "application/json",
    read: async (workspace) => (await pages()).sourceRecords(workspace),
  },
  {
    uri: "llmwiki://state",
    name: "wiki-state",
    title: "Compilation State",
    description: "Each compiled source's hash and the pages that it owns.",
    mimeType: "application/json",
    read: async (workspace) => (await pages()).stateRecord(workspace),
  },
  pageResource("concept", "concepts", "Wiki Concept", "A concept page's front matter and body."),
  pageResource("query", "queries", "Wiki Query", "A saved answer's front matter and body."),
];

function pageResource(name: string, directory: string, title: string, description: string): Resource {
  return {
    uri: `llmwiki://${name}/{slug}`,
    name: `wiki-${name}`,
    title,
    description,
    mimeType: "application/json",
    read: async (workspace, slug) => (await pages()).pageRecord(workspace, { directory, slug }),
    slugs: async (workspace) => (await pages()).slugsIn(workspace, directory),
  };
}

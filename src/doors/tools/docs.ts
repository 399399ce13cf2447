// AgentWiki's four tools. As there, "not found" is an ordinary answer and not an error.
import * as z from "zod/mini";
import { oneLine } from "../../text/lines.js";
import { redactSecrets } from "../../text/secrets.js";
import { count, defineTool, optionalText, type Tool } from "./tool.js";

const reference = (): Promise<typeof import("../../operations/reference/pages.js")> =>
  import("../../operations/reference/pages.js");
const line = (text: string): string => oneLine(text, 1000);
const FIND_IT = "Find its id with agentwiki_search.";

export const docsTools: Tool[] = [
  defineTool(
    "agentwiki_search",
    "Search the compiled API and guide pages. Returns their ids and summaries.",
    {
      query: z.string(),
      category: z.optional(z.enum(["api", "concept", "schema", "guide", "troubleshooting"])),
      limit: count(5, 1, 20),
    },
    async (workspace, { query, category, limit }) => {
      const pages = query.trim()
        ? await (await reference()).searchReference(workspace, { question: query, category, limit })
        : [];
      if (pages.length === 0)
        return `No entities found matching query "${line(query)}". wiki_query searches the whole project.`;
      const rows = pages.map(({ id, name, category: kind, tags, summary, isDraft }, at) => {
        const labels = `${tags.length > 0 ? ` [${line(tags.join(", "))}]` : ""}${isDraft ? " (draft)" : ""}`;
        return `${at + 1}. **${line(name)}** (\`${id}\`, category: ${kind})${labels}\n   Summary: ${line(summary)}`;
      });
      return redactSecrets([`Found ${pages.length} entities:`, ...rows].join("\n\n"));
    },
  ),
  defineTool(
    "agentwiki_read",
    "Read a compiled page whole, with its approved notes, or one section by the start of its heading.",
    { id: z.string(), section: optionalText },
    async (workspace, { id, section: wanted }) => {
      const found = (await reference()).readReference(workspace, id, wanted?.trim());
      if (!found) return `Error: Entity with ID "${line(id)}" was not found. ${FIND_IT}`;
      const { page, section } = found;
      const head = [
        `# ${line(page.name)} (\`${page.id}\`)`,
        `Category: ${page.category} | Version: ${line(page.version ?? "latest")}${page.isDraft ? " | Draft" : ""}`,
        `Summary: ${line(page.summary)}`,
      ];
      const miss =
        wanted?.trim() && section === undefined ? [`Section "${line(wanted)}" not found; here is the whole page.`] : [];
      return redactSecrets([head.join("\n"), ...miss, section ?? page.body].join("\n\n"));
    },
  ),
  defineTool(
    "agentwiki_explore_relations",
    "The ids that a compiled page requires, supersedes or is related to, and those that name it.",
    { id: z.string() },
    async (workspace, { id }) => (await reference()).referenceRelations(workspace, id),
  ),
  defineTool(
    "agentwiki_propose_update",
    "Propose a correction to a compiled page, with evidence. A person reviews it before it is added.",
    {
      entity_id: z.string(),
      claim: z.string(),
      evidence: z.string(),
      patch: optionalText,
      author_agent: z._default(z.string(), "claude-code"),
    },
    async (workspace, { entity_id, author_agent, ...text }) => {
      const staged = await (await reference()).propose(workspace, { id: entity_id, by: author_agent, ...text });
      if (!staged) return `Error: Target entity "${line(entity_id)}" was not found. ${FIND_IT}`;
      const message = "It waits for a person, who decides with `wikiplane review`.";
      return { proposal_id: staged.proposalId, entity_id: staged.pageId, status: "staged", message };
    },
    { writes: true },
  ),
];

import type { Spec, SpecPage } from "../../extract/openapi/spec.js";
import type { ReferencePage } from "../../formats/reference-page.js";
import { groupBy } from "../../model/collections.js";
import { type SourcedDraft, slugOf } from "./page-ids.js";

const MAX_RELATED = 20;
/** Agents ask for these sections by AgentWiki's names. */
const SECTION_NAMES: Record<string, string> = {
  Parameters: "Pre-conditions & Parameters",
  "Request body": "Request Schema",
  Responses: "Responses & Error Guards",
};
const AGENTWIKI_LINE =
  /^(?:|## (?:Endpoint|Pre-conditions & Parameters|Request Schema|Responses & Error Guards)|`[A-Z]+ .*`|- `[^`]*`(?: \([^)]*\).*|:.*)|\s+Schema: .*)$/;

/** A page for each operation, webhook and schema. */
export function specDrafts(spec: Spec, source: string, isInProject: boolean): SourcedDraft[] {
  const byPath = groupBy(spec.pages, (page) => page.path);
  return spec.pages.map((page) => {
    const siblings = page.path === undefined ? [] : (byPath.get(page.path) ?? []).filter((other) => other !== page);
    return {
      id: wishedId(page),
      name: page.title,
      category: page.kind === "schema" ? "schema" : "api",
      version: spec.version,
      tags: [...page.tags, spec.title],
      relations: { requires: [], supersedes: [], related: [] },
      relatedParts: [...siblings.map(({ key }) => key), ...page.uses.filter((key) => key !== page.key)].slice(
        0,
        MAX_RELATED,
      ),
      summary: page.summary,
      body: page.markdown.replace(
        /^## (Parameters|Request body|Responses)$/gm,
        (_, name: string) => `## ${SECTION_NAMES[name]}`,
      ),
      source,
      part: page.key,
      twin: isInProject ? `api:${source}#${page.key}` : undefined,
      replaces: (old) => isAgentWikiPage(old, spec, page),
    };
  });
}

function wishedId({ kind, key, method = "", path = "" }: SpecPage): string {
  if (kind === "operation") return `${method.toLowerCase()}_${slugOf(path.replace(/[{}]/g, ""), 1000) || "root"}`;
  return slugOf(kind === "schema" ? `schema ${key}` : key, 1000);
}

/** The same operation of the same API, with no line that AgentWiki would not have generated. */
function isAgentWikiPage({ body, tags }: ReferencePage, spec: Spec, page: SpecPage): boolean {
  if (!body.startsWith(`## Endpoint\n\`${page.key}\``) || !tags.includes(spec.title)) return false;
  const lines = body.replace(/^## Request Schema\n```json\n[^`]*\n```$/m, "").split("\n");
  return lines.every((line) => AGENTWIKI_LINE.test(line));
}

// What the context server can be asked. Its routes, MCP tools and OpenAPI document all follow from this list.
import { relationName } from "../../../model/graph.js";
import type { ServedWiki } from "../../../operations/server/wiki.js";
import { openingGraph } from "../../../retrieve/served/graph.js";
import { neighbourhood } from "../../../retrieve/served/neighbourhood.js";
import { Refusal } from "../refusal.js";
import { health, manifest, type Scene, sourceBundle, sourceRefs } from "./discovery.js";
import { graphReply } from "./graph-reply.js";
import { pageReply } from "./page-reply.js";
import { choice, flag, list, number, type Parameters, readValues, text, type Values, wordings } from "./parameters.js";
import { packReply, searchReply } from "./search-reply.js";
import { type ContextSettings, MOST } from "./settings.js";

interface Declaration {
  method: "get" | "post";
  /** As OpenAPI writes it. */
  path: string;
  tool?: string;
  description: string;
}

export interface Operation extends Declaration {
  parameters: Parameters;
  run(given: Record<string, unknown>, place: "body" | "query" | "arguments"): Promise<object>;
}

/** Runs `reply` on the wiki as it is now. */
export function withScene<Reply>(
  wiki: ServedWiki,
  settings: ContextSettings,
  asksForDrafts: boolean,
  reply: (scene: Scene) => Promise<Reply>,
): Promise<Reply> {
  return wiki.read(asksForDrafts, async (reading) => {
    const { openView } = reading;
    if ((await openView.pageCount()) + openView.catalogue.drafts.size > 0) return reply({ ...reading, wiki, settings });
    throw new Refusal(422, "wiki_root_unsupported", "The wiki has no pages.");
  });
}

export function operationsOf(wiki: ServedWiki, settings: ContextSettings): Operation[] {
  const declare = <Declared extends Parameters>(
    declaration: Declaration,
    own: Declared,
    reply: (scene: Scene, values: Values<Declared>) => Promise<object>,
  ): Operation => {
    const drafts = { include_drafts: flag("Include drafts, if the server allows them") };
    const parameters = { ...own, ...(declaration.tool && drafts) };
    return {
      ...declaration,
      parameters,
      async run(given, place) {
        const values = readValues(parameters, given, place) as Values<Declared> & Partial<Values<typeof drafts>>;
        return withScene(wiki, settings, values.include_drafts === true, (scene) => reply(scene, values));
      },
    };
  };
  const search = {
    query: text("A question or keywords. Empty lists the pages to read first"),
    limit: number("The most pages to give", settings.searchLimit, [1, MOST.results]),
    mode: choice("literal finds the text itself, in any letter case", ["lexical", "literal", "vector", "hybrid"]),
    fields: list("The fields of each result to keep; page_id always stays", { hasCommas: true }),
    snippet_chars: number("The longest snippet", 280, [0, MOST.snippetChars]),
    min_score: number("The lowest score to keep; the best page scores 1", 0, [0], "number"),
    exclude_page_ids: list("Ids or paths to leave out", { hasCommas: true, aliases: ["exclude_page_id"] }),
    query_variants: wordings("Other wordings of the query, searched as well", MOST.variants),
  };

  return [
    declare(
      {
        method: "post",
        path: "/query",
        tool: "llmwiki_context",
        description:
          "Start here: evidence for a question with its lines, the pages to read first, limitations, and the graph around the evidence.",
      },
      search,
      packReply,
    ),
    declare(
      {
        method: "post",
        path: "/search",
        tool: "llmwiki_search",
        description: "Find pages, best first, each with a snippet and its lines.",
      },
      search,
      searchReply,
    ),
    declare(
      {
        method: "get",
        path: "/read/{page_id}",
        tool: "llmwiki_read",
        description: "Read a whole page, with its front matter, tags, links and source refs.",
      },
      { page_id: text("A page's id or path", ["id"]), fields: list("The fields to keep", { hasCommas: true }) },
      (scene, { page_id, fields }) => pageReply(scene, page_id, fields),
    ),
    declare(
      {
        method: "get",
        path: "/graph",
        tool: "llmwiki_graph",
        description: "The graph of pages, headings, tags and source refs, pages first.",
      },
      { limit: number("The most nodes, and the most edges", settings.graphLimit, [1, MOST.graph]) },
      async ({ view }, { limit }) => graphReply(view, await openingGraph(view, limit)),
    ),
    declare(
      {
        method: "get",
        path: "/graph/neighborhood",
        tool: "llmwiki_graph_neighbors",
        description: "Walk the graph from some pages or nodes.",
      },
      {
        seed: list("Where to start: node ids, page ids, labels or paths", { aliases: ["seeds"] }),
        depth: number("How many edges to follow", 1, [0, MOST.depth]),
        direction: choice("Which way to follow them", ["both", "out", "in"]),
        relation: list("Only these relations, such as links_to or cites", { aliases: ["relations"] }),
        limit: number("The most nodes, and the most edges", 50, [1, MOST.neighbourhood]),
      },
      async ({ view }, { seed, depth, direction, relation, limit }) => {
        const relations = [...new Set(relation.map(relationName))];
        const walked = await neighbourhood(view, { seeds: seed, depth, direction, relations, limit });
        return {
          seeds: walked.seeds,
          unmatched: walked.unmatched,
          depth,
          direction,
          relations,
          ...graphReply(view, walked),
        };
      },
    ),
    declare(
      {
        method: "get",
        path: "/source-refs",
        tool: "llmwiki_source_refs",
        description: "List the sources that pages cite, each with those pages.",
      },
      {},
      sourceRefs,
    ),
    declare(
      {
        method: "get",
        path: "/source-bundle",
        tool: "llmwiki_source_bundle",
        description: "The wiki's identity, version, capabilities and source refs.",
      },
      {},
      sourceBundle,
    ),
    declare(
      { method: "get", path: "/manifest", description: "The wiki's identity, counts and hub pages." },
      {},
      manifest,
    ),
    declare({ method: "get", path: "/health", description: "Answers 200 once the wiki can be read." }, {}, health),
  ];
}

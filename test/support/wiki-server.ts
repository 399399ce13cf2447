import { serve } from "./loopback.js";

/** Any handler on a free loopback port, until the test ends. It returns the JSON to send, or answers by itself. */
export async function jsonServer(handle) {
  const requests = [];
  const url = await serve(async (incoming, response) => {
    const text = Buffer.concat(await incoming.toArray()).toString();
    const { pathname, searchParams: query } = new URL(incoming.url, "http://localhost");
    const request = { path: pathname, query, headers: incoming.headers, body: text ? JSON.parse(text) : undefined };
    requests.push(request);
    const reply = await handle(request, response);
    if (reply !== undefined && reply !== response) response.end(JSON.stringify(reply));
  });
  return { url, requests };
}

/**
 * Someone else's context server, by all three protocols. Like the simplest of them, it finds a page by any word,
 * "the" included. `pages` maps ids to texts, and `scale` multiplies its scores.
 */
export function wikiServer(pages, { scale = 1, capabilities = ["llmwiki_context"], guidance } = {}) {
  const wordsOf = (text) => text.toLowerCase().match(/\w+/g) ?? [];
  const node = (id) => ({ id: `page:${id}`, label: id, kind: "topic", path: `${id}.md`, metadata: {} });
  const search = ({ query, limit = 8 }) =>
    Object.entries(pages)
      .map(([id, snippet]) => {
        const score = scale * wordsOf(query).filter((word) => wordsOf(snippet).includes(word)).length;
        return { page_id: id, title: id, path: `${id}.md`, snippet, score, source_refs: ["REF-1"] };
      })
      .filter(({ score }) => score > 0)
      .sort((a, b) => b.score - a.score)
      .slice(0, limit);
  const graph = () => ({ nodes: Object.keys(pages).map(node), edges: [] });
  const tools = {
    llmwiki_context: (args) => ({
      wiki_title: "A wiki",
      orientation: [],
      evidence: search(args),
      limitations: ["One page is withheld."],
      graph: graph(),
      retrieval_guidance: guidance,
    }),
    llmwiki_search: (args) => ({ results: search(args) }),
    llmwiki_read: ({ page_id: id }) =>
      Object.hasOwn(pages, id) ? { id, title: id, path: `${id}.md`, text: pages[id], role: "topic" } : { found: false },
    llmwiki_graph: graph,
    llmwiki_graph_neighbors: ({ seeds: [seed] }) => {
      const near = node(seed.replace(/^page:/, ""));
      const edges = [{ source: near.id, target: "page:far", relation: "depends_on" }];
      return { seeds: [near.id], unmatched: [], nodes: [near, node("far")], edges };
    },
    llmwiki_source_bundle: () => ({ source_id: "a-wiki", bundle_id: `a-wiki:${scale}`, title: "A wiki", capabilities }),
  };
  const routes = {
    "/query": ({ body }) => tools.llmwiki_context(body),
    "/search": ({ body }) => tools.llmwiki_search(body),
    "/graph": graph,
    "/graph/neighborhood": ({ query }) => tools.llmwiki_graph_neighbors({ seeds: query.getAll("seed") }),
    "/source-bundle": tools.llmwiki_source_bundle,
    "/mcp": ({ body: { id, params } }) => ({ jsonrpc: "2.0", id, result: tools[params.name](params.arguments) }),
    "/.well-known/agent-card.json": () => ({ name: "A wiki", url: "/message:send" }),
    "/message:send": ({ body }) => ({
      status: "completed",
      artifacts: [{ name: "llmwiki_context", parts: [{ kind: "data", data: tools.llmwiki_context(body.data) }] }],
    }),
  };
  return jsonServer((request, response) => {
    if (request.path.startsWith("/read/"))
      return tools.llmwiki_read({ page_id: decodeURIComponent(request.path.slice("/read/".length)) });
    return routes[request.path]?.(request) ?? response.writeHead(404).end();
  });
}

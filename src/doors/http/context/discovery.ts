// The replies that say what a server holds and can do.
import type { Reading, ServedWiki } from "../../../operations/server/wiki.js";
import { graphSizeOf, identityOf, signatureOf, sourceRefsOf } from "../../../retrieve/served/corpus.js";
import { slugOf } from "../../../retrieve/served/facts.js";
import type { Flavour } from "../../../retrieve/served/flavour.js";
import type { View } from "../../../retrieve/served/view.js";
import type { ContextSettings } from "./settings.js";

/** Everything that one reply is made from. */
export interface Scene extends Reading {
  wiki: ServedWiki;
  settings: ContextSettings;
}

type Body = Record<string, unknown>;

const ADAPTERS: Record<Flavour["kind"], [adapter: string, implementation: string]> = {
  obsidian: ["obsidian", "Obsidian vault"],
  logseq: ["logseq", "logseq/logseq"],
  dendron: ["dendron", "dendronhq/dendron"],
  foam: ["foam", "foambubble/foam"],
  quartz: ["quartz", "jackyzha0/quartz"],
  wiki: ["llmwiki-markdown", "llmwiki-markdown"],
  plain: ["generic-markdown", "generic-markdown"],
};
const CAPABILITIES = [
  ...["source_bundle", "context", "search", "read", "graph", "graph_neighbors", "source_refs"].map(
    (name) => `llmwiki_${name}`,
  ),
  "mcp-jsonrpc",
  "mcp-streamable-http",
  "llmwiki_retrieval_v1",
  "llmwiki_agent_guided_lexical_v1",
  "llmwiki_search_mode_lexical",
  "llmwiki_search_mode_literal",
];
export const A2A_ROUTES = { card: "/.well-known/agent-card.json", send: "/message:send" };

export function adapterOf({ catalogue }: View): { adapter: string; implementation: string } {
  const [adapter, implementation] = ADAPTERS[catalogue.flavour.kind];
  return { adapter, implementation };
}

export async function nameOf(scene: Scene): Promise<{ title: string; description: string; sourceId: string }> {
  const { title, description } = await identityOf(scene.openView, scene.wiki.source.surroundings.name);
  return { title, description, sourceId: scene.settings.sourceId ?? slugOf(title).toLowerCase() };
}

export async function pageCounts({ openView }: Scene): Promise<{ page_count: number; approved_page_count: number }> {
  const approved = await openView.pageCount();
  return { page_count: approved + openView.catalogue.drafts.size, approved_page_count: approved };
}

export async function manifest(scene: Scene): Promise<Body> {
  const { hubs } = await identityOf(scene.openView, scene.wiki.source.surroundings.name);
  const pathOf = (role: string): string => hubs.find((page) => page.role === role)?.path ?? "";
  return {
    ...(await description(scene)),
    root: "",
    ...(await pageCounts(scene)),
    hot_page: pathOf("hot"),
    index_page: pathOf("index"),
    overview_page: pathOf("overview"),
  };
}

export async function health(scene: Scene): Promise<Body> {
  const { description: _, raw_origins: __, capabilities, ...source } = await description(scene);
  const { hasA2a, access } = scene.settings;
  return {
    status: "ok",
    // Tools that look for a context server know it by this name.
    service: "llmwiki-serve",
    server: "wikiplane",
    version: WIKIPLANE_VERSION,
    source: { ...source, ...(await pageCounts(scene)) },
    capabilities,
    endpoints: {
      health: "/health",
      manifest: "/manifest",
      source_bundle: "/source-bundle",
      source_refs: "/source-refs",
      query: "/query",
      search: "/search",
      read: "/read/{page_id}",
      graph: "/graph",
      graph_neighborhood: "/graph/neighborhood",
      mcp_jsonrpc: "/mcp",
      mcp_streamable_http: "/mcp/stream",
      openapi: "/openapi.json",
      docs: "/docs",
      a2a_agent_card: hasA2a ? A2A_ROUTES.card : "",
      a2a_message_send: hasA2a ? A2A_ROUTES.send : "",
    },
    cors: {
      mode: access.allowsLoopbackOrigins ? "local-dev-allowlist" : "explicit-allowlist",
      local_dev_origins: access.allowsLoopbackOrigins,
      explicit_origin_count: access.allowedOrigins?.length ?? 0,
    },
  };
}

export async function sourceRefs(scene: Scene): Promise<Body> {
  const ids = await idsOf(scene);
  const refs = (await sourceRefsOf(scene.view)).map(({ id, label, pages }) => ({
    id,
    label,
    kind: "source_ref",
    uri: `llmwiki://${ids.source_id}/source-refs/${id}`,
    linked_pages: pages.map((page) => page.path),
    linked_page_ids: pages.map((page) => page.id),
    locator: {},
  }));
  return { ...ids, source_refs: refs };
}

export async function sourceBundle(scene: Scene): Promise<Body> {
  return { ...(await description(scene)), ...(await sourceRefs(scene)) };
}

async function idsOf(scene: Scene): Promise<{ source_id: string; bundle_id: string }> {
  const { sourceId } = await nameOf(scene);
  const signature = await signatureOf(scene.openView, scene.publishedVersion);
  return { source_id: sourceId, bundle_id: `${sourceId}:sha256:${signature.slice(0, 12)}` };
}

async function description(scene: Scene): Promise<Body> {
  const { openView, publishedVersion, wiki, settings } = scene;
  const { title, description: about, sourceId } = await nameOf(scene);
  const graph = await graphSizeOf(openView, publishedVersion !== undefined);
  return {
    title,
    description: about,
    ...(await idsOf(scene)),
    public_uri: `llmwiki://${sourceId}`,
    ...adapterOf(openView),
    projection: {
      signature: `sha256:${await signatureOf(openView, publishedVersion)}`,
      ...(await pageCounts(scene)),
      graph_node_count: graph.nodes,
      graph_edge_count: graph.edges,
      ...(graph.isEstimate && { graph_counts_estimated: true }),
    },
    raw_origins: {
      enabled: false,
      metadata_only: true,
      public_root_labels: ["raw", "sources"].filter((name) => wiki.source.surroundings.folders.includes(name)),
    },
    capabilities: settings.hasA2a ? [...CAPABILITIES, "a2a-message"] : CAPABILITIES,
  };
}

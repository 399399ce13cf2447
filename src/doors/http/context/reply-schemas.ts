// The shapes of the replies, for the OpenAPI document. `fields` can drop nearly any key, so none is marked required.
const STRING = { type: "string" };
const INTEGER = { type: "integer" };
const BOOLEAN = { type: "boolean" };
const OBJECT = { type: "object" };

const listOf = (items: object): object => ({ type: "array", items });
const named = (name: string): object => ({ $ref: `#/components/schemas/${name}` });
const each = (names: string, schema: object): object =>
  Object.fromEntries(names.split(" ").map((name) => [name, schema]));
const object = (...parts: object[]): object => ({ type: "object", properties: Object.assign({}, ...parts) });

const STRINGS = listOf(STRING);
const COUNTS = each("page_count approved_page_count", INTEGER);
const STANDING = {
  draft: BOOLEAN,
  freshness: { enum: ["fresh", "stale", "orphaned", "unverified"] },
  ...each("plane commit", STRING),
};
const GRAPH = { nodes: listOf(named("Node")), edges: listOf(named("Edge")), truncated: BOOLEAN };
const SOURCE = {
  ...each("title description source_id bundle_id public_uri adapter implementation", STRING),
  projection: object(
    { signature: STRING, graph_counts_estimated: BOOLEAN },
    COUNTS,
    each("graph_node_count graph_edge_count", INTEGER),
  ),
  raw_origins: OBJECT,
  capabilities: STRINGS,
};
const SOURCE_REFS = { source_refs: listOf(named("SourceRef")) };

export const SCHEMAS = {
  Result: object(
    each("page_id title path snippet role route", STRING),
    { score: { type: "number" }, source_refs: STRINGS },
    each("start_line end_line", INTEGER),
    STANDING,
  ),
  Node: object(each("id label kind path", STRING), { metadata: OBJECT }),
  Edge: object(each("source target relation", STRING), { metadata: OBJECT }),
  SourceRef: object(each("id label kind uri", STRING), each("linked_pages linked_page_ids", STRINGS), {
    locator: OBJECT,
  }),
};

export const REPLY_SCHEMAS: Record<string, object> = {
  "/query": object(
    each("query wiki_title description adapter implementation", STRING),
    COUNTS,
    each("orientation evidence", listOf(named("Result"))),
    { answerable: BOOLEAN, limitations: STRINGS, graph: object(GRAPH), retrieval_guidance: OBJECT },
  ),
  "/search": object({ results: listOf(named("Result")), limitations: STRINGS }),
  "/read/{page_id}": object(
    each("id title path role text summary review_state status updated_at reason", STRING),
    each("source_refs tags links headings same_id_as", STRINGS),
    { frontmatter: OBJECT, found: BOOLEAN },
    STANDING,
  ),
  "/graph": object(GRAPH),
  "/graph/neighborhood": object(
    each("seeds unmatched relations", STRINGS),
    { depth: INTEGER, direction: STRING },
    GRAPH,
  ),
  "/source-refs": object(each("source_id bundle_id", STRING), SOURCE_REFS),
  "/source-bundle": object(SOURCE, SOURCE_REFS),
  "/manifest": object(SOURCE, COUNTS, each("root hot_page index_page overview_page", STRING)),
  "/health": object(each("status service server version", STRING), each("source endpoints cors", OBJECT), {
    capabilities: STRINGS,
  }),
};

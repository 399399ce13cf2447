// The bodies of llmwiki-serve, which all three protocols carry, to and from our own names.
import { isRecord, stringsOf } from "../text/json.js";
import { recordOf } from "../text/loose.js";
import { type Fields, firstText, numberOf, recordsOf, replyWith, unexpected } from "./fields.js";
import type {
  CallOptions,
  Neighbourhood,
  SearchRequest,
  SourceBundle,
  SourceGraph,
  SourceHit,
  SourcePack,
  SourcePage,
} from "./source.js";

/** llmwiki-serve refuses more, where it could have given less. */
const MAX_LIMIT = 30;
const MAX_SNIPPET_CHARS = 2000;

export function draftsField({ includeDrafts }: CallOptions = {}): Fields {
  return includeDrafts ? { include_drafts: true } : {};
}

export function searchBody(request: SearchRequest): Fields {
  const { query, limit, mode, snippetChars, fields, excludePageIds, queryVariants } = request;
  return {
    query,
    limit: limit && Math.min(limit, MAX_LIMIT),
    mode,
    snippet_chars: snippetChars && Math.min(snippetChars, MAX_SNIPPET_CHARS),
    fields,
    exclude_page_ids: excludePageIds,
    query_variants: queryVariants,
    ...draftsField(request),
  };
}

export function packOf(body: unknown): SourcePack {
  const reply = replyWith(body, "a context pack", "evidence", "citations");
  return {
    title: firstText(reply.wiki_title, reply.wikiTitle) ?? "",
    description: firstText(reply.description) ?? "",
    adapter: firstText(reply.adapter),
    implementation: firstText(reply.implementation),
    pageCount: numberOf(reply.page_count),
    approvedPageCount: numberOf(reply.approved_page_count),
    orientation: hitsIn(reply.orientation),
    evidence: [...hitsIn(reply.evidence), ...hitsIn(reply.citations)],
    limitations: stringsOf(reply.limitations),
    graph: graphIn(recordOf(reply.graph)),
    guidance: reply.retrieval_guidance ?? undefined,
    reply,
  };
}

export function hitsOf(body: unknown): SourceHit[] {
  return hitsIn(replyWith(body, "a list of results", "results").results);
}

function hitsIn(list: unknown): SourceHit[] {
  return recordsOf(list).flatMap((hit) => {
    const pageId = firstText(hit.page_id, hit.pageId, hit.id, hit.path);
    if (pageId === undefined) return [];
    return {
      pageId,
      title: firstText(hit.title) ?? pageId,
      path: firstText(hit.path) ?? "",
      snippet: firstText(hit.snippet) ?? "",
      score: numberOf(hit.score) ?? 0,
      role: firstText(hit.role),
      sourceRefs: stringsOf(hit.source_refs ?? hit.sourceRefs),
      startLine: numberOf(hit.start_line),
      endLine: numberOf(hit.end_line),
    };
  });
}

export function pageOf(reply: unknown): SourcePage | undefined {
  if (isRecord(reply) && reply.found === false) return undefined;
  if (!isRecord(reply) || typeof reply.text !== "string") throw unexpected("a page");
  const id = firstText(reply.id, reply.page_id, reply.path) ?? "";
  return {
    id,
    title: firstText(reply.title) ?? id,
    path: firstText(reply.path) ?? "",
    text: reply.text,
    summary: firstText(reply.summary) ?? "",
    tags: stringsOf(reply.tags),
    links: stringsOf(reply.links),
    headings: stringsOf(reply.headings),
    sourceRefs: stringsOf(reply.source_refs),
    reply,
  };
}

export function graphOf(body: unknown): SourceGraph {
  return graphIn(replyWith(body, "a graph", "nodes"));
}

export function neighbourhoodOf(body: unknown): Neighbourhood {
  const { seeds, unmatched } = recordOf(body);
  return { ...graphOf(body), seeds: stringsOf(seeds), unmatched: stringsOf(unmatched) };
}

export function graphIn({ nodes, edges }: Fields): SourceGraph {
  return {
    nodes: recordsOf(nodes).flatMap(({ id, label, kind, path, metadata }) =>
      typeof id === "string"
        ? {
            id,
            label: firstText(label) ?? id,
            kind: firstText(kind) ?? "node",
            path: firstText(path) ?? "",
            metadata: recordOf(metadata),
          }
        : [],
    ),
    edges: recordsOf(edges).flatMap(({ source, target, relation, metadata }) =>
      typeof source === "string" && typeof target === "string"
        ? { source, target, relation: firstText(relation) ?? "related_to", metadata: recordOf(metadata) }
        : [],
    ),
  };
}

/** From a source bundle or a manifest. */
export function bundleOf(reply: unknown): SourceBundle {
  if (!isRecord(reply) || !firstText(reply.source_id, reply.title)) throw unexpected("a source bundle");
  const { projection, raw_origins: origins } = reply;
  const counts = isRecord(projection) ? projection : reply;
  return {
    sourceId: firstText(reply.source_id),
    bundleId: firstText(reply.bundle_id),
    title: firstText(reply.title) ?? "",
    description: firstText(reply.description) ?? "",
    adapter: firstText(reply.adapter),
    implementation: firstText(reply.implementation),
    capabilities: stringsOf(reply.capabilities),
    projection: {
      signature: firstText(counts.signature),
      pageCount: numberOf(counts.page_count),
      approvedPageCount: numberOf(counts.approved_page_count),
      graphNodeCount: numberOf(counts.graph_node_count),
      graphEdgeCount: numberOf(counts.graph_edge_count),
    },
    rawOrigins: isRecord(origins)
      ? {
          enabled: origins.enabled === true,
          metadataOnly: origins.metadata_only !== false,
          publicRootLabelCount: stringsOf(origins.public_root_labels).length,
        }
      : undefined,
    sourceRefs: recordsOf(reply.source_refs).flatMap(({ id, label, kind, uri }) =>
      typeof id === "string"
        ? { id, label: firstText(label) ?? id, type: firstText(kind) ?? "source_ref", uri: shareableUri(uri) }
        : [],
    ),
  };
}

/** Without what could be a credential, and never a path on that server's disk. */
function shareableUri(value: unknown): string {
  const url = typeof value === "string" && URL.canParse(value) ? new URL(value) : undefined;
  if (!url || /^(?:file|[a-z]):$/.test(url.protocol)) return "";
  return Object.assign(url, { username: "", password: "", search: "" }).href;
}

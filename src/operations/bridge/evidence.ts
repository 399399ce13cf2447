// Makes one ranked list of citations, and one graph, of what the sources gave.
import type { BundleSummary, Citation } from "../../remote/agent-result.js";
import type { SourceBundle, SourceGraph, SourceHit } from "../../remote/source.js";
import { oneLine } from "../../text/lines.js";
import { redactSecrets } from "../../text/secrets.js";
import type { Gathered } from "./gather.js";
import type { Question } from "./question.js";
import { rescore } from "./rescore.js";

/** Whatever a source sends, no more than this is kept of it. */
const MOST = { hits: 50, snippetChars: 20_000, titleChars: 240, sourceRefs: 40, nodes: 500, edges: 2000 };

export async function rankCitations({ query, retrieval }: Question, gathered: Gathered[]): Promise<Citation[]> {
  const found = gathered.flatMap(({ source, pack, keywordHits }) => {
    const hits = firstOfEach([...(keywordHits ?? []), ...(pack?.evidence ?? [])], ({ pageId }) => pageId);
    return hits.slice(0, MOST.hits).map((hit, place) => ({
      citation: citationOf(source.id, hit),
      place,
      mayBeNoise: keywordHits !== undefined && !keywordHits.includes(hit),
    }));
  });
  if (found.length === 0) return [];
  const texts = found.map(({ citation: { title, path, snippet } }) => ({
    title,
    path: path || "page.md",
    text: snippet,
  }));
  const scores = await rescore([query, ...(retrieval?.queryVariants ?? [])].join(" "), texts);
  // A lone source has ranked from whole pages, and words say little of a search by meaning.
  const isByPlace =
    gathered.filter(({ pack }) => pack?.evidence.length).length < 2 ||
    retrieval?.mode === "vector" ||
    retrieval?.mode === "hybrid";
  const ranked = found
    .map((entry, index) => ({ ...entry, score: scores[index] ?? 0 }))
    .filter(({ mayBeNoise, score }) => score > 0 || !mayBeNoise)
    .sort((a, b) => (isByPlace ? 0 : b.score - a.score) || a.place - b.place);
  return firstOfEach(
    ranked.map(({ citation }) => citation),
    ({ id }) => id,
  );
}

export function citationOf(connectionId: string, hit: SourceHit): Citation {
  const { pageId, path, startLine, endLine } = hit;
  const snippet = redactSecrets(hit.snippet.slice(0, MOST.snippetChars));
  return {
    id: `${connectionId}:${pageId}`,
    pageId,
    title: oneLine(hit.title, MOST.titleChars),
    path,
    snippet: /\.(?!md$|org$)\w+$/i.test(path) ? snippet : withoutMarkup(snippet),
    connectionId,
    sourceRefs: hit.sourceRefs.slice(0, MOST.sourceRefs),
    startLine,
    endLine,
  };
}

/** Puts the source's id before each node's, so that graphs can be joined. */
export function prefixedGraph(connectionId: string, { nodes, edges }: SourceGraph): SourceGraph {
  const kept = nodes.slice(0, MOST.nodes);
  const ids = new Set(kept.map(({ id }) => id));
  const own = (id: string): string => `${connectionId}:${id}`;
  return {
    nodes: kept.map((node) => ({ ...node, id: own(node.id), metadata: { ...node.metadata, connectionId } })),
    edges: edges
      .filter(({ source, target }) => ids.has(source) && ids.has(target))
      .slice(0, MOST.edges)
      .map(({ source, target, relation, metadata }) => ({
        source: own(source),
        target: own(target),
        relation,
        metadata: { ...metadata, connectionId },
      })),
  };
}

export function joinGraphs(graphs: SourceGraph[]): SourceGraph {
  return {
    nodes: firstOfEach(
      graphs.flatMap(({ nodes }) => nodes),
      ({ id }) => id,
    ),
    edges: firstOfEach(
      graphs.flatMap(({ edges }) => edges),
      ({ source, target, relation }) => JSON.stringify([source, target, relation]),
    ),
  };
}

export function summaryOf(connectionId: string, bundle: SourceBundle): BundleSummary {
  const { description: _, sourceId = connectionId, sourceRefs, ...rest } = bundle;
  return {
    connectionId,
    sourceId,
    ...rest,
    ...(sourceRefs.length > 0 && {
      sourceRefs: sourceRefs.slice(0, MOST.sourceRefs),
      sourceRefCount: sourceRefs.length,
    }),
  };
}

/** Code stays as it is. A snippet may end inside a fence. */
function withoutMarkup(markdown: string): string {
  const parts =
    /(```.*?(?:```|$)|`[^`\n]{1,300}`)|(?<=^|\s)#{1,6} (?=\S)|!?\[\[(?:[^[\]|]{0,300}\|)?([^[\]|]{1,300})\]\]/gs;
  return markdown.replace(parts, (_, code?: string, label?: string) => code ?? label ?? "").trim();
}

function firstOfEach<Item>(items: Item[], keyOf: (item: Item) => string): Item[] {
  const seen = new Set<string>();
  return items.filter((item) => !seen.has(keyOf(item)) && seen.add(keyOf(item)));
}

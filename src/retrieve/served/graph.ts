// Pages as a graph, with their headings, sources, tags and dead links as nodes of their own.
import { distinct, groupBy } from "../../model/collections.js";
import { nodeId } from "../../model/ids.js";
import { compareText } from "../../model/paths.js";
import type { Handle, StoredSymbol } from "../../store/plane.js";
import { slugOf } from "./facts.js";
import { incomingOf, listedLinks, outgoingOf, type PageLink } from "./page-links.js";
import type { ShownPage, View } from "./view.js";

const AROUND_EVIDENCE = { nodes: 120, linkedPages: 24 };

export interface GraphNode {
  id: string;
  label: string;
  kind: string;
  path: string;
  page?: ShownPage;
  symbol?: StoredSymbol;
  isUnresolved?: boolean;
}

export interface GraphEdge extends Pick<PageLink, "relation" | "listed"> {
  source: string;
  target: string;
  isUnresolved?: boolean;
}

export interface Graph {
  nodes: GraphNode[];
  edges: GraphEdge[];
  isCut?: boolean;
}

/** The first `limit` nodes, pages first, and as many of the edges among them. */
export async function openingGraph(view: View, limit: number): Promise<Graph> {
  const files = await view.firstFiles(limit + 1);
  const pages = await view.pages(files.slice(0, limit));
  const graph = cut(await graphOf(view, pages, { hasParts: pages.length < limit }), limit, limit);
  return { ...graph, isCut: graph.isCut || files.length >= limit };
}

/** Some pages, the pages that they link to or are linked from, and then their own parts. */
export async function graphAround(view: View, pages: ShownPage[]): Promise<Graph> {
  const graph = await graphOf(view, pages, { hasParts: true, linkedPages: AROUND_EVIDENCE.linkedPages });
  return cut(graph, AROUND_EVIDENCE.nodes, Number.POSITIVE_INFINITY);
}

/** Of all the Markdown pages. */
export async function wholeGraph(view: View): Promise<Graph> {
  return graphOf(view, await view.pages(view.catalogue.pages), { hasParts: true });
}

export function pageNode(page: ShownPage): GraphNode {
  return { id: `page:${page.id}`, label: page.facts.title, kind: page.role, path: page.path, page };
}

export function symbolNode(symbol: StoredSymbol): GraphNode {
  return { id: nodeId(symbol), label: symbol.qualname, kind: "symbol", path: symbol.path, symbol };
}

export const handleOf = ({ page, symbol }: GraphNode): Handle | undefined => page?.file.handle ?? symbol?.handle;
export const edgeKey = ({ source, relation, target }: GraphEdge): string => `${source}\0${relation}\0${target}`;

async function graphOf(
  view: View,
  pages: ShownPage[],
  { hasParts, linkedPages = 0 }: { hasParts: boolean; linkedPages?: number },
): Promise<Graph> {
  const own = new Set(pages.map(({ file }) => file.path));
  const outgoing = await outgoingOf(view, pages);
  const links = [
    ...outgoing.links.sort(byEnds),
    ...(await listedLinks(view)).filter(({ from, to }) => own.has(from) || own.has(to)),
    ...(linkedPages > 0 ? (await incomingOf(view, pages)).sort(byEnds) : []),
  ];
  const linked = linkedPages > 0 ? await view.pagesAt(nearest(pages, links).slice(0, linkedPages)) : [];
  const byPath = new Map([...pages, ...linked].map((page) => [page.file.path, pageNode(page)]));
  const nodes = new Map<string, GraphNode>();
  for (const node of byPath.values()) if (!nodes.has(node.id)) nodes.set(node.id, node);

  // Edges between pages come first, so that a cut spares them.
  const between = new Map<string, GraphEdge>();
  for (const { from, to, relation, listed } of links) {
    const [source, target] = [byPath.get(from)?.id, byPath.get(to)?.id];
    const edge = source && target && source !== target && { source, target, relation, listed };
    if (edge && !between.has(edgeKey(edge))) between.set(edgeKey(edge), edge);
  }
  const edges = [...between.values()];
  if (!hasParts) return { nodes: [...nodes.values()], edges };

  const code = pages.filter(({ file }) => file.analysed).map(({ file }) => file.path);
  const symbols = groupBy(code.length > 0 ? await view.plane.symbolsIn(code) : [], ({ path }) => path);
  const seenPages = new Set<string>();
  for (const page of pages) {
    const source = `page:${page.id}`;
    if (seenPages.size === seenPages.add(source).size) continue;
    const seen = new Set<string>();
    for (const [relation, node] of partsOf(page, outgoing.dead.get(page.file.path), symbols.get(page.file.path))) {
      if (seen.size === seen.add(node.id).size) continue;
      if (!nodes.has(node.id)) nodes.set(node.id, node);
      edges.push({ source, target: node.id, relation, isUnresolved: node.isUnresolved });
    }
  }
  return { nodes: [...nodes.values()], edges };
}

function partsOf(
  { id, path, facts }: ShownPage,
  dead: string[] = [],
  symbols: StoredSymbol[] = [],
): [string, GraphNode][] {
  const part = (relation: string, kind: string, key: string, label: string): [string, GraphNode] => [
    relation,
    { id: key, label, kind, path },
  ];
  return [
    ...facts.headings.map((text) => part("contains", "heading", `heading:${slugOf(`${id}:${text}`)}`, text)),
    ...facts.sourceRefs.map((label) => part("cites", "source_ref", `source:${slugOf(label)}`, label)),
    ...facts.tags.map((tag) => part("tagged", "tag", `tag:${slugOf(tag).toLowerCase()}`, tag)),
    ...dead.map((label): [string, GraphNode] => ["links_to", { ...deadEnd(label), label, path, isUnresolved: true }]),
    ...symbols.filter(({ depth }) => depth === 1).map((symbol): [string, GraphNode] => ["defines", symbolNode(symbol)]),
  ];
}

function deadEnd(label: string): { id: string; kind: string } {
  if (/^https?:\/\//i.test(label)) return { id: `external:${slugOf(label)}`, kind: "external_ref" };
  if (/^[A-Z][A-Z\d]+-\d+$/.test(label)) return { id: `external:${slugOf(label)}`, kind: "external_issue" };
  return { id: `placeholder:${slugOf(label)}`, kind: "placeholder" };
}

/** The pages take turns to name a neighbour, so that one with many links cannot crowd out the others'. */
function nearest(pages: ShownPage[], links: PageLink[]): string[] {
  const neighbours = new Map(pages.map(({ file }): [string, string[]] => [file.path, []]));
  for (const { from, to } of links) {
    if (!neighbours.has(to)) neighbours.get(from)?.push(to);
    if (!neighbours.has(from)) neighbours.get(to)?.push(from);
  }
  const turns = Array.from({ length: AROUND_EVIDENCE.linkedPages }, (_, turn) =>
    [...neighbours.values()].flatMap((paths) => paths[turn] ?? []),
  );
  return distinct(turns.flat());
}

function cut(graph: Graph, nodeLimit: number, edgeLimit: number): Graph {
  const nodes = graph.nodes.slice(0, nodeLimit);
  const kept = new Set(nodes.map(({ id }) => id));
  const edges = graph.edges.filter(({ source, target }) => kept.has(source) && kept.has(target)).slice(0, edgeLimit);
  return { nodes, edges, isCut: nodes.length < graph.nodes.length || edges.length < graph.edges.length };
}

/** A store gives its edges in no particular order. */
function byEnds(a: PageLink, b: PageLink): number {
  return compareText(a.from, b.from) || compareText(a.to, b.to) || compareText(a.relation, b.relation);
}

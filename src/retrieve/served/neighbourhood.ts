// A breadth-first walk from some nodes. The Markdown's graph is held whole; code is read a step at a time.
import { addTo, distinct } from "../../model/collections.js";
import { foldName } from "../../model/page-names.js";
import { compareText, stemOf } from "../../model/paths.js";
import { findTargets } from "../targets.js";
import { isMarkdown } from "./facts.js";
import {
  edgeKey,
  type Graph,
  type GraphEdge,
  type GraphNode,
  handleOf,
  pageNode,
  symbolNode,
  wholeGraph,
} from "./graph.js";
import type { View } from "./view.js";

const MAX_LOOSE_MATCHES = 10;

export interface Walk {
  seeds: string[];
  depth: number;
  direction: "out" | "in" | "both";
  /** Empty for all. */
  relations: string[];
  /** Of nodes, and of edges. */
  limit: number;
}

export interface Neighbourhood extends Graph {
  seeds: string[];
  unmatched: string[];
}

interface Step {
  edge: GraphEdge;
  far: GraphNode;
}

interface Atlas {
  nodes: Map<string, GraphNode>;
  edges: Map<string, GraphEdge[]>;
}

export async function neighbourhood(
  view: View,
  { seeds, depth, direction, relations, limit }: Walk,
): Promise<Neighbourhood> {
  const atlas = await view.catalogue.once("atlas", async () => atlasOf(await wholeGraph(view)));
  const matched = new Map<string, GraphNode>();
  const unmatched: string[] = [];
  for (const seed of distinct(seeds)) {
    const found = await nodesCalled(view, atlas, seed);
    if (found.length === 0) unmatched.push(seed);
    for (const node of found) matched.set(node.id, node);
  }
  const nodes = new Map([...matched].slice(0, limit));
  const edges = new Map<string, GraphEdge>();
  let isCut = matched.size > limit;
  let frontier = [...nodes.values()];
  for (let level = 0; level < depth && frontier.length > 0 && !isCut; level++) {
    const steps = [...stepsIn(atlas, frontier), ...(await codeSteps(view, frontier))];
    frontier = [];
    for (const { edge, far } of steps) {
      const isOutward = edge.target === far.id;
      if (direction === (isOutward ? "in" : "out") || edges.has(edgeKey(edge))) continue;
      if (relations.length > 0 && !relations.includes(edge.relation)) continue;
      if (edges.size >= limit || (nodes.size >= limit && !nodes.has(far.id))) {
        isCut = true;
        continue;
      }
      if (!nodes.has(far.id)) frontier.push(far);
      nodes.set(far.id, far);
      edges.set(edgeKey(edge), edge);
    }
  }
  return { seeds: [...matched.keys()], unmatched, nodes: [...nodes.values()], edges: [...edges.values()], isCut };
}

function atlasOf(graph: Graph): Atlas {
  const edges = new Map<string, GraphEdge[]>();
  for (const edge of graph.edges) for (const end of [edge.source, edge.target]) addTo(edges, end, edge);
  return { nodes: new Map(graph.nodes.map((node) => [node.id, node])), edges };
}

function stepsIn({ nodes, edges }: Atlas, frontier: GraphNode[]): Step[] {
  return frontier.flatMap(({ id }) =>
    (edges.get(id) ?? []).map((edge) => ({
      edge,
      far: nodes.get(edge.source === id ? edge.target : edge.source) as GraphNode,
    })),
  );
}

/** By its id or a page's, and failing that by a label, a path or a file's name. */
async function nodesCalled(view: View, { nodes }: Atlas, seed: string): Promise<GraphNode[]> {
  const exact = nodes.get(seed) ?? nodes.get(`page:${seed}`);
  if (exact) return [exact];
  const pages = await view.find(seed.replace(/^page:/, ""));
  if (pages.length > 0) return pages.map(pageNode);
  const name = foldName(seed);
  const loose: GraphNode[] = [];
  for (const node of nodes.values()) {
    if (foldName(node.label) === name || (node.page && foldName(stemOf(node.path)) === name)) loose.push(node);
    if (loose.length === MAX_LOOSE_MATCHES) break;
  }
  if (loose.length > 0 || !view.catalogue.scope.isAll) return loose;
  const targets = (await findTargets(view.plane, seed)).slice(0, MAX_LOOSE_MATCHES);
  const files = await view.pages(targets.flatMap((target) => (target.kind === "file" ? target.file : [])));
  return [
    ...files.map(pageNode),
    ...targets.flatMap((target) => (target.kind === "symbol" ? symbolNode(target.symbol) : [])),
  ];
}

/** The edges that have code, or any other file that is not Markdown, at an end. */
async function codeSteps(view: View, frontier: GraphNode[]): Promise<Step[]> {
  if (!view.catalogue.scope.isAll) return [];
  const { plane } = view;
  const near = new Map(
    frontier.flatMap((node) => [handleOf(node) ?? []].flat().map((handle) => [handle, node] as const)),
  );
  const isProse = ({ page }: GraphNode): boolean => page !== undefined && isMarkdown(page.file);
  const steps: Step[] = [];
  for (const direction of ["out", "in"] as const) {
    const links = await plane.links([...near.keys()], direction);
    const toSymbols = links.filter(({ farKey }) => farKey !== undefined);
    const toFiles = links.filter(({ farKey }) => farKey === undefined);
    const ends = [
      ...(await plane.symbols(distinct(toSymbols.map(({ far }) => far)))).map(symbolNode),
      ...(await view.pagesAt(distinct(toFiles.map(({ farPath }) => farPath)))).map(pageNode),
    ];
    const byHandle = new Map(ends.map((node) => [handleOf(node), node]));
    for (const link of links) {
      const [here, far] = [near.get(link.near), byHandle.get(link.far)];
      if (!here || !far || (isProse(here) && isProse(far))) continue;
      const [source, target] = direction === "out" ? [here.id, far.id] : [far.id, here.id];
      steps.push({ edge: { source, target, relation: link.rel }, far });
    }
  }
  steps.sort((a, b) => compareText(edgeKey(a.edge), edgeKey(b.edge)));
  return [...steps, ...(await nestingSteps(view, frontier))];
}

/** A file defines its symbols, and a symbol contains its members. */
async function nestingSteps(view: View, frontier: GraphNode[]): Promise<Step[]> {
  const ids = new Set(frontier.map(({ id }) => id));
  const paths = distinct(frontier.filter(({ page, symbol }) => symbol ?? page?.file.analysed).map(({ path }) => path));
  const files = new Map((await view.pagesAt(paths)).map((page) => [page.path, pageNode(page)]));
  const symbols = await view.plane.symbolsIn(paths);
  const byKey = new Map(symbols.map((symbol) => [`${symbol.path}\0${symbol.key}`, symbolNode(symbol)]));
  return symbols.flatMap((symbol) => {
    const inner = symbolNode(symbol);
    const outer = symbol.parent === undefined ? files.get(symbol.path) : byKey.get(`${symbol.path}\0${symbol.parent}`);
    if (!outer) return [];
    const edge = { source: outer.id, target: inner.id, relation: outer.page ? "defines" : "contains" };
    return [...(ids.has(outer.id) ? [{ edge, far: inner }] : []), ...(ids.has(inner.id) ? [{ edge, far: outer }] : [])];
  });
}

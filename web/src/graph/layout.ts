// Where each node goes. The forces run to rest before anything is drawn, so the picture never shifts under the pointer.
import { forceCollide, forceLink, forceManyBody, forceSimulation, forceX, forceY } from "d3-force";
import { groupBy } from "../../../src/model/collections.js";
import type { GraphEdge, GraphNode, GraphView } from "../../../src/model/views.js";

export interface Placed extends GraphNode {
  x: number;
  y: number;
  /** A node in a layer is a box of `BOX`'s size, and any other a disc. */
  radius?: number;
}

export interface Layout {
  nodes: Placed[];
  edges: (GraphEdge & { source: Placed; target: Placed })[];
  bounds: { x: number; y: number; width: number; height: number };
}

export const LABEL_LENGTH = { box: 28, disc: 26 };
export const BOX = { width: 232, height: 28 };
const LAYER_WIDTH = 350;
const ROW_HEIGHT = 35;
const INDENT = 44;
const LABEL = { letterWidth: 6.8, height: 22 };
const TICKS = 300;
const MARGIN = 30;

export function layOut({ nodes: given, edges: links }: GraphView, isNarrow: boolean): Layout {
  const isLayered = given.some(({ layer }) => layer !== undefined);
  // A position that is not a number is for the simulation to choose.
  const nodes = given.map((node): Placed => ({ ...node, x: Number.NaN, y: Number.NaN }));
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const edges = links.flatMap((edge) => {
    const [source, target] = [byId.get(edge.from), byId.get(edge.to)];
    return source && target ? [{ ...edge, source, target }] : [];
  });
  if (isLayered) {
    stack(nodes);
    untangle(nodes, edges);
    if (isNarrow) inOneColumn(nodes);
  } else {
    scatter(nodes, edges, isNarrow);
    separateLabels(nodes);
  }
  const across = nodes.flatMap(({ x, radius }) =>
    [-1, 1].map((side) => x + side * (radius ? radius + 45 : BOX.width / 2)),
  );
  const down = nodes.flatMap(({ y, radius = 0 }) => [y - radius - 15, y + radius + 25]);
  const [x, y] = [Math.min(...across) - MARGIN, Math.min(...down) - MARGIN];
  const bounds = { x, y, width: Math.max(...across) + MARGIN - x, height: Math.max(...down) + MARGIN - y };
  return { nodes, edges, bounds };
}

function stack(nodes: Placed[]): void {
  for (const [layer = 0, column] of groupBy(nodes, (node) => node.layer)) {
    for (const [row, node] of column.entries())
      Object.assign(node, { x: layer * LAYER_WIDTH, y: (row - (column.length - 1) / 2) * ROW_HEIGHT });
  }
}

/** Beyond the first layer, nodes take the order of what they lead to, so that their edges do not cross. */
function untangle(nodes: Placed[], edges: Layout["edges"]): void {
  const targets = new Map(edges.map(({ source, target }) => [source, target]));
  const layers = [...groupBy(nodes, ({ layer = 0 }) => layer)].filter(([layer]) => layer < -1);
  for (const [, column] of layers.sort((a, b) => b[0] - a[0]))
    stack(column.sort((a, b) => (targets.get(a)?.y ?? 0) - (targets.get(b)?.y ?? 0)));
}

/** On a phone, what leads to the subject lies above it and the rest below, each layer indented further. */
function inOneColumn(nodes: Placed[]): void {
  const column = nodes.toSorted((a, b) => a.x - b.x || a.y - b.y);
  const subject = column.findIndex(({ layer }) => layer === 0);
  for (const [row, node] of column.entries()) {
    const { layer = 0 } = node;
    Object.assign(node, { x: Math.abs(layer) * INDENT, y: (row - subject + layer / 2) * ROW_HEIGHT });
  }
}

function scatter(nodes: Placed[], edges: Layout["edges"], isNarrow: boolean): void {
  const largest = Math.max(20, ...nodes.map(({ size = 1 }) => size));
  const heaviest = Math.log1p(Math.max(1, ...edges.map(({ weight }) => weight)));
  for (const node of nodes) node.radius = 5 + 24 * Math.sqrt((node.size ?? 1) / largest);
  const pull = forceLink<Placed, Layout["edges"][number]>(edges).distance(120);
  const usual = pull.strength();
  pull.strength((edge, at, all) => (usual(edge, at, all) * Math.log1p(edge.weight)) / heaviest);
  forceSimulation(nodes)
    .force("links", pull)
    .force("charge", forceManyBody().strength(-250 - 8000 / Math.max(8, nodes.length)))
    .force(
      "labels",
      forceCollide<Placed>(({ radius = 0, title }) =>
        Math.max(radius + 20, Math.min(title.length, 24) * 3.2),
      ).iterations(2),
    )
    .force("x", forceX().strength(isNarrow ? 0.5 : 0.06))
    .force("y", forceY().strength(isNarrow ? 0.1 : 0.2))
    .stop()
    .tick(TICKS);
}

/** The forces know only discs, and a label is a wide box below one. */
function separateLabels(nodes: Placed[]): void {
  const reach = ({ title, radius = 0 }: Placed): number =>
    Math.max(radius, (Math.min(title.length, LABEL_LENGTH.disc) * LABEL.letterWidth) / 2) + 3;
  const settled: Placed[] = [];
  for (const node of nodes.toSorted((a, b) => a.y - b.y)) {
    for (const above of settled.filter((other) => Math.abs(other.x - node.x) < reach(other) + reach(node)))
      node.y = Math.max(node.y, above.y + (above.radius ?? 0) + LABEL.height + (node.radius ?? 0));
    settled.push(node);
  }
}

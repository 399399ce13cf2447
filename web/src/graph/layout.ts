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

export const BOX = { width: 232, height: 28 };
const LAYER_WIDTH = 350;
const ROW_HEIGHT = 35;
const TICKS = 300;
const MARGIN = 30;

export function layOut({ nodes: given, edges: links }: GraphView): Layout {
  const isLayered = given.some(({ layer }) => layer !== undefined);
  // A position that is not a number is for the simulation to choose.
  const nodes = given.map((node): Placed => ({ ...node, x: Number.NaN, y: Number.NaN }));
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const edges = links.flatMap((edge) => {
    const [source, target] = [byId.get(edge.from), byId.get(edge.to)];
    return source && target ? [{ ...edge, source, target }] : [];
  });
  if (isLayered) stack(nodes);
  else scatter(nodes, edges);
  const across = nodes.flatMap(({ x, radius }) =>
    [-1, 1].map((side) => x + side * (radius ? radius + 45 : BOX.width / 2)),
  );
  const down = nodes.flatMap(({ y, radius = 0 }) => [y - radius - 15, y + radius + 25]);
  const [x, y] = [Math.min(...across) - MARGIN, Math.min(...down) - MARGIN];
  const bounds = { x, y, width: Math.max(...across) + MARGIN - x, height: Math.max(...down) + MARGIN - y };
  if (isLayered) untangle(nodes, edges);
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

function scatter(nodes: Placed[], edges: Layout["edges"]): void {
  const largest = Math.max(20, ...nodes.map(({ size = 1 }) => size));
  const heaviest = Math.log1p(Math.max(1, ...edges.map(({ weight }) => weight)));
  for (const node of nodes) node.radius = 5 + 24 * Math.sqrt((node.size ?? 1) / largest);
  const pull = forceLink<Placed, Layout["edges"][number]>(edges).distance(120);
  const usual = pull.strength();
  pull.strength((edge, at, all) => (usual(edge, at, all) * Math.log1p(edge.weight)) / heaviest);
  forceSimulation(nodes)
    .force("links", pull)
    .force("charge", forceManyBody().strength(-380))
    .force(
      "labels",
      forceCollide<Placed>(({ radius = 0, title }) =>
        Math.max(radius + 20, Math.min(title.length, 24) * 3.2),
      ).iterations(2),
    )
    // Screens are wider than they are tall.
    .force("x", forceX().strength(0.06))
    .force("y", forceY().strength(0.2))
    .stop()
    .tick(TICKS);
}

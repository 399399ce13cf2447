// The layered pictures: a page between its neighbours, and a symbol behind its dependents.
import { groupBy } from "../../model/collections.js";
import type { BlastResult, Dependent } from "../../model/results.js";
import { isTestPath } from "../../model/roles.js";
import type { Connection, GraphEdge, GraphNode, GraphView, PageRef } from "../../model/views.js";
import { plural } from "../../text/lines.js";

/** More than this in a column cannot be read at a glance. */
const MAX_IN_LAYER = 20;

export function neighbourhoodPicture(subject: PageRef, connections: Connection[]): GraphView {
  const nodes = new Map<string, GraphNode>([[subject.id, { ...subject, layer: 0 }]]);
  const notes: string[] = [];
  const isTest = ({ id }: Connection): boolean => isTestPath(id.replace(/^\w+:|#.*/g, ""));
  for (const [direction, layer] of [["out", 1] as const, ["in", -1] as const]) {
    const side = connections.filter((each) => each.direction === direction && !nodes.has(each.id));
    const others = [...new Map(side.map((each) => [each.id, each])).values()];
    others.sort((a, b) => Number(isTest(a)) - Number(isTest(b)));
    for (const other of others.slice(0, MAX_IN_LAYER)) {
      const { id, title, category, summary, draft } = other;
      nodes.set(id, { id, title, category, summary, draft, layer, isTest: isTest(other) });
    }
    if (others.length > MAX_IN_LAYER) {
      const verb = direction === "in" ? "that lead here" : "that this leads to";
      notes.push(`Showing ${MAX_IN_LAYER} of the ${others.length} pages ${verb}. The page itself lists them all.`);
    }
  }
  const edges = connections
    .filter(({ id }) => nodes.has(id) && id !== subject.id)
    .map(({ id, direction, rel, provenance }) => ({
      from: direction === "in" ? id : subject.id,
      to: direction === "in" ? subject.id : id,
      rel,
      isGuess: provenance === "inferred",
      weight: 1,
    }));
  return { subject, nodes: [...nodes.values()], edges, notes };
}

export function blastPicture(subject: PageRef, blast: BlastResult): GraphView {
  const nodes = new Map<string, GraphNode>([[subject.id, { ...subject, layer: 0 }]]);
  const edges: GraphEdge[] = [];
  const layers = [...groupBy(blast.impacted, ({ distance }) => distance)].sort((a, b) => a[0] - b[0]);
  for (const [distance, dependents] of layers) {
    // A first step may end at a member of the subject, or at a method that the subject overrides.
    const reached = dependents.filter(({ target }) => distance === 1 || nodes.has(target));
    for (const dependent of reached.slice(0, MAX_IN_LAYER)) {
      const node = dependentNode(dependent);
      const { target, via, provenance } = dependent;
      const to = distance === 1 ? subject.id : target;
      edges.push({ from: node.id, to, rel: via, isGuess: provenance === "inferred", weight: 1 });
      nodes.set(node.id, node);
    }
  }
  const { total, files, test_files } = blast;
  const shown = nodes.size - 1 < total ? ` Showing ${nodes.size - 1}, production code first.` : "";
  const tally = `${plural(total, "dependent")} in ${plural(new Set([...files, ...test_files]).size, "file")}.${shown}`;
  return { subject, nodes: [...nodes.values()], edges, notes: [tally, ...blast.notes] };
}

function dependentNode({ symbol, distance, is_test }: Dependent): GraphNode {
  const isFile = !symbol.symbol_id.startsWith("sym:");
  return {
    id: symbol.symbol_id,
    title: isFile ? symbol.qualname.split("/").slice(-2).join("/") : symbol.qualname,
    category: isFile ? "module" : "symbol",
    summary: `${symbol.rel_path}:${symbol.start_line}`,
    layer: -distance,
    isTest: is_test,
  };
}

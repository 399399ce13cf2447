import type { Graph, GraphEdge, GraphNode } from "../../../retrieve/served/graph.js";
import { EDGE_FILE } from "../../../retrieve/served/page-links.js";
import type { View } from "../../../retrieve/served/view.js";
import { adapterOf } from "./discovery.js";

export function graphReply(view: View, { nodes, edges, isCut }: Graph): Record<string, unknown> {
  const ofEveryPage = { ...adapterOf(view), source_root: view.catalogue.base || "." };
  return {
    nodes: nodes.map((node) => {
      const { id, label, kind, path } = node;
      return { id, label, kind, path, metadata: nodeMetadata(node, ofEveryPage) };
    }),
    edges: edges.map((edge) => {
      const { source, target, relation } = edge;
      return { source, target, relation, metadata: edgeMetadata(edge) };
    }),
    ...(isCut && { truncated: true }),
  };
}

function nodeMetadata({ page, symbol, isUnresolved }: GraphNode, ofEveryPage: object): object {
  if (page) return { ...ofEveryPage, source_refs: page.facts.sourceRefs, review_state: page.facts.reviewState };
  if (symbol) return { symbol_kind: symbol.kind, start_line: symbol.startLine, end_line: symbol.endLine };
  return isUnresolved ? { unresolved: true, source: "wikilink" } : {};
}

function edgeMetadata({ listed, isUnresolved }: GraphEdge): object {
  if (listed) return { source: "graph.json", path: EDGE_FILE, confidence: listed.confidence };
  return isUnresolved ? { unresolved: true } : {};
}

// The shape of the links between the wiki's pages.

import { slugOf } from "../../formats/slug.js";
import { addTo, cached } from "../../model/collections.js";
import type { GraphHealth } from "../../model/eval.js";
import { rounded } from "../../model/numbers.js";
import { compareText } from "../../model/paths.js";
import type { LintedPage } from "../lint/subject.js";
import { ratio } from "./citations.js";

const LISTED = 5;

export function graphHealth(pages: LintedPage[]): GraphHealth {
  const nodes = new Map(pages.map(({ id }) => [id, { id, indegree: 0, outdegree: 0 }]));
  const neighbours = new Map<string, string[]>();
  const dangling = new Map<string, GraphHealth["topDangling"][number]>();
  for (const page of pages) {
    const seen = new Set([page.id]);
    for (const { leadsTo, target } of page.links) {
      const id = typeof leadsTo === "object" ? leadsTo.id : `concepts/${slugOf(target)}`;
      if (leadsTo === "elsewhere" || seen.has(id)) continue;
      seen.add(id);
      const [from, to] = [nodes.get(page.id), nodes.get(id)];
      if (typeof leadsTo !== "object")
        cached(dangling, id, () => ({ id, title: target, referenceCount: 0 })).referenceCount++;
      else if (from && to) {
        from.outdegree++;
        to.indegree++;
        addTo(neighbours, from.id, id);
        addTo(neighbours, id, from.id);
      }
    }
  }
  const degrees = [...nodes.values()].map((node) => ({ ...node, totalDegree: node.indegree + node.outdegree }));
  const unreferencedPages = degrees.filter(({ indegree }) => indegree === 0).map(({ id }) => id);
  const edgeCount = degrees.reduce((sum, { indegree }) => sum + indegree, 0);
  return {
    pageCount: pages.length,
    unreferencedCount: unreferencedPages.length,
    unreferencedPages,
    componentCount: componentCount([...nodes.keys()], neighbours),
    avgIndegree: rounded(ratio(edgeCount, pages.length), 2),
    hubPages: degrees
      .filter(({ totalDegree }) => totalDegree > 0)
      .sort((a, b) => b.totalDegree - a.totalDegree || compareText(a.id, b.id))
      .slice(0, LISTED),
    danglingCount: dangling.size,
    topDangling: [...dangling.values()]
      .sort((a, b) => b.referenceCount - a.referenceCount || compareText(a.id, b.id))
      .slice(0, LISTED),
  };
}

function componentCount(ids: string[], neighbours: Map<string, string[]>): number {
  const unseen = new Set(ids);
  let count = 0;
  for (const first of unseen) {
    count++;
    const reached = [first];
    unseen.delete(first);
    for (const id of reached) for (const next of neighbours.get(id) ?? []) if (unseen.delete(next)) reached.push(next);
  }
  return count;
}

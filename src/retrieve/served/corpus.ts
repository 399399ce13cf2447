// What is said of a served wiki as a whole. Each is worked out once for a version, and only if someone asks.

import { fieldOf, readFrontMatter, textsOf } from "../../extract/markdown/front-matter.js";
import { addTo } from "../../model/collections.js";
import { compareText, joinPath } from "../../model/paths.js";
import { sha256 } from "../../text/hash.js";
import { slugOf } from "./facts.js";
import { wholeGraph } from "./graph.js";
import { EDGE_FILE } from "./page-links.js";
import type { ShownPage, View } from "./view.js";

const MAX_PAGES_COUNTED_EXACTLY = 500;

interface GraphSize {
  nodes: number;
  edges: number;
  isEstimate: boolean;
}

interface Identity {
  title: string;
  description: string;
  hubs: ShownPage[];
}

export interface SourceRef {
  id: string;
  label: string;
  pages: ShownPage[];
}

/** From the index page, or else the overview. */
export function identityOf(view: View, folderName: string): Promise<Identity> {
  return view.catalogue.once("identity", async () => {
    const hubs = await view.pages(view.catalogue.hubs);
    const front = hubs.find(({ role }) => role === "index") ?? hubs.find(({ role }) => role === "overview");
    const text = front && (await view.plane.texts([front.file.path])).get(front.file.path);
    const { data } = readFrontMatter(text ?? "");
    const [title = front?.facts.title ?? folderName] = textsOf(fieldOf(data, "wiki_title"));
    return structuredClone({ title, description: textsOf(fieldOf(data, "description"))[0] ?? "", hubs });
  });
}

/** A digest of the names and contents of what is served. `publishedVersion` spares a large plane the listing. */
export function signatureOf(view: View, publishedVersion?: string): Promise<string> {
  const { catalogue, plane } = view;
  return catalogue.once("signature", async () => {
    if (publishedVersion !== undefined) return sha256(publishedVersion);
    const others = catalogue.scope.isAll ? view.otherFiles() : plane.files([joinPath(catalogue.base, EDGE_FILE)]);
    const files = catalogue.pages.concat(await others);
    return sha256(files.map(({ path, contentHash }) => `${path}\0${contentHash}\0`).join(""));
  });
}

/** Where an exact count would mean reading many pages, it is of what the index knows: no headings, tags or sources. */
export function graphSizeOf(view: View, isPublished: boolean): Promise<GraphSize> {
  const { catalogue, plane } = view;
  const { pages, scope } = catalogue;
  return catalogue.once("graph size", async () => {
    if (!scope.isAll && pages.length <= MAX_PAGES_COUNTED_EXACTLY) {
      const { nodes, edges } = await wholeGraph(view);
      return { nodes: nodes.length, edges: edges.length, isEstimate: false };
    }
    if (scope.isAll || isPublished) {
      const { symbols, edges } = await plane.totals();
      return { nodes: (await view.pageCount()) + (scope.isAll ? symbols : 0), edges, isEstimate: true };
    }
    // Not through the view's plane, which would parse the pages that link to drafts before it answered.
    const withheld = new Set(catalogue.withheld.handles);
    const sources = await view.wholePlane.dependents(pages.map(({ handle }) => handle));
    const edges = [...sources.values()].flat().filter((source) => !withheld.has(source)).length;
    return { nodes: pages.length, edges, isEstimate: true };
  });
}

/** By id. A label whose slug is taken gains a digest of itself. */
export function sourceRefsOf(view: View): Promise<SourceRef[]> {
  return view.catalogue.once("source refs", async () => {
    const citing = new Map<string, ShownPage[]>();
    for (const page of await view.pages(view.catalogue.pages)) {
      for (const label of page.facts.sourceRefs) addTo(citing, label, page);
    }
    const refs = new Map<string, SourceRef>();
    for (const [label, pages] of citing) {
      const slug = slugOf(label).toLowerCase();
      const id = refs.has(slug) ? `${slug}-${sha256(label).slice(0, 8)}` : slug;
      refs.set(id, { id, label, pages });
    }
    return [...refs.values()].sort((a, b) => compareText(a.id, b.id));
  });
}

// Links a document or an API page. All that it learns of other files comes through the catalog, as for code.

import { fileTypeOf } from "../../extract/file-types.js";
import type { ApiTies, DocumentTies, Ties } from "../../extract/ties.js";
import { addTo } from "../../model/collections.js";
import type { Edge, NodeRef, Provenance, Relation } from "../../model/graph.js";
import { pageKey } from "../../model/page-names.js";
import { AMBIGUOUS_LINK } from "../../store/plane.js";
import type { Catalog } from "../link/catalog.js";
import type { FileLinks } from "../link/link-file.js";
import { handlersOf } from "./handlers.js";
import { mentioned } from "./mentioned.js";
import { PageFinder } from "./page-finder.js";

export function linkTies(catalog: Catalog, path: string, { document, api }: Ties): FileLinks {
  catalog.takeTopics();
  const links = new PageLinks(path);
  if (document) linkDocument(catalog, path, document, links);
  if (api) linkApiPage(catalog, path, api, links);
  return { edges: links.list(), unresolved: links.unresolved, topics: catalog.takeTopics() };
}

function linkDocument(catalog: Catalog, path: string, document: DocumentTies, links: PageLinks): void {
  const finder = new PageFinder(catalog, path);
  for (const { rel, target, line } of document.relations) {
    const found = finder.declared(target);
    if (found.length > 1) addTo(links.unresolved, AMBIGUOUS_LINK + target, line);
    else if (found[0]) links.add(found[0], rel === "about" ? "mentions" : rel, "asserted", [line]);
  }
  for (const link of [...document.links, ...finder.tagLinks(document.tags)]) {
    const { paths, isGuess } = finder.linked(link);
    const [first] = paths;
    if (first === undefined) continue;
    if (paths.length > 1) addTo(links.unresolved, AMBIGUOUS_LINK + link.target, link.line);
    const rel = fileTypeOf(first).category !== "document" ? "mentions" : link.embed ? "embeds" : "references";
    links.add({ path: first }, rel, isGuess || paths.length > 1 ? "inferred" : "extracted", [link.line]);
  }
  for (const { file, line } of document.cited ?? []) {
    const { paths, isGuess } = finder.cited(file);
    for (const cited of paths) links.add({ path: cited }, "cites", isGuess ? "inferred" : "extracted", [line]);
  }
  const parent = finder.dendronParent();
  if (parent) links.add({ path: parent }, "child_of", "extracted", []);
  for (const mention of document.mentions) {
    const found = mentioned(catalog, path, mention);
    if (found) links.add(found.node, "mentions", found.provenance, mention.lines);
  }
}

function linkApiPage(catalog: Catalog, page: string, { uses, line, operation }: ApiTies, links: PageLinks): void {
  for (const path of uses.flatMap((used) => catalog.pathsOffering(pageKey.apiPage(used)))) {
    links.add({ path }, "uses", "extracted", [line]);
  }
  for (const { node, provenance, lines } of operation ? handlersOf(catalog, operation.spec, page, operation.id) : []) {
    links.add(node, "handles", provenance, lines);
  }
}

const STRENGTH: Provenance[] = ["inferred", "extracted", "asserted"];

/** One edge for each target and relation, with all its lines and its strongest provenance. */
class PageLinks {
  readonly unresolved = new Map<string, number[]>();
  private readonly path: string;
  private readonly edges = new Map<string, Edge>();

  constructor(path: string) {
    this.path = path;
  }

  add(to: NodeRef, rel: Relation, provenance: Provenance, lines: number[]): void {
    if (to.path === this.path) return;
    const identity = `${rel}\0${to.path}\0${to.key ?? ""}`;
    const edge = this.edges.get(identity) ?? { from: { path: this.path }, to, rel, provenance, lines: [] };
    if (STRENGTH.indexOf(provenance) > STRENGTH.indexOf(edge.provenance)) edge.provenance = provenance;
    for (const line of lines) edge.lines.push(line);
    this.edges.set(identity, edge);
  }

  list(): Edge[] {
    return [...this.edges.values()].map((edge) => ({ ...edge, lines: [...new Set(edge.lines)].sort((a, b) => a - b) }));
  }
}

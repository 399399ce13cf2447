// Where pages lead: by their links, their front matter, and the wiki's own file of further edges.
import { addTo, distinct, groupBy } from "../../model/collections.js";
import { relationName } from "../../model/graph.js";
import { foldName, nameOfDocument } from "../../model/page-names.js";
import { joinPath, nameOf } from "../../model/paths.js";
import type { Link } from "../../store/plane.js";
import { isRecord, parseJsonc } from "../../text/json.js";
import { followLinks } from "../views/follow-links.js";
import { isMarkdown } from "./facts.js";
import type { ShownPage, View } from "./view.js";

export const EDGE_FILE = "graph/graph.json";

/** An edge between two pages, by their stored paths. */
export interface PageLink {
  from: string;
  to: string;
  relation: string;
  /** Set if it comes from the file of edges. */
  listed?: { confidence: number | undefined };
}

interface Outgoing {
  links: PageLink[];
  /** For a page's stored path, the targets of its links that lead nowhere. */
  dead: Map<string, string[]>;
}

export async function outgoingOf(view: View, pages: ShownPage[]): Promise<Outgoing> {
  const { catalogue, wholePlane } = view;
  const stored = groupBy(
    await wholePlane.links(
      pages.map(({ file }) => file.handle),
      "out",
    ),
    ({ near }) => near,
  );
  const restored = (await view.restoredLinks()).out;
  const outgoing: Outgoing = { links: [], dead: new Map() };
  for (const page of pages) {
    const { path, handle } = page.file;
    const own = stored.get(handle) ?? [];
    for (const link of own.concat(restored.get(handle) ?? []))
      if (catalogue.shows(link.farPath)) outgoing.links.push(pageLink(page, link, "out"));
    for (const name of await catalogue.once(`dead links ${path}`, () => deadLinks(view, page, own))) {
      const found = path.endsWith(".org") ? catalogue.named(name) : undefined;
      if (found) outgoing.links.push({ from: path, to: found.path, relation: "links_to" });
      else addTo(outgoing.dead, path, name);
    }
  }
  return outgoing;
}

export async function incomingOf(view: View, pages: ShownPage[]): Promise<PageLink[]> {
  const byHandle = new Map(pages.map((page) => [page.file.handle, page]));
  const links = await view.plane.links([...byHandle.keys()], "in");
  return links
    .filter(({ farPath }) => view.catalogue.shows(farPath))
    .map((link) => pageLink(byHandle.get(link.near) as ShownPage, link, "in"));
}

/** A malformed file, and an edge with an end that is unknown or withheld, are passed over. */
export function listedLinks(view: View): Promise<PageLink[]> {
  const { catalogue, plane } = view;
  return catalogue.once("listed links", async () => {
    const path = joinPath(catalogue.flavour.base, EDGE_FILE);
    const ends = new Map<string, string | undefined>();
    const endOf = async (written: unknown): Promise<string | undefined> => {
      const name = String(written ?? "");
      if (!ends.has(name)) ends.set(name, (catalogue.named(name) ?? (await view.find(name))[0]?.file)?.path);
      return ends.get(name);
    };
    const links: PageLink[] = [];
    for (const edge of edgesIn((await plane.texts([path])).get(path))) {
      const [from, to] = [await endOf(edge.from ?? edge.source), await endOf(edge.to ?? edge.target)];
      const relation = typeof edge.type === "string" && edge.type.trim() ? relationName(edge.type) : "related_to";
      const confidence = typeof edge.confidence === "number" ? edge.confidence : undefined;
      if (from && to) links.push({ from, to, relation, listed: { confidence } });
    }
    return links;
  });
}

function edgesIn(text = ""): Record<string, unknown>[] {
  try {
    const value = parseJsonc(text);
    const edges = isRecord(value) ? value.edges : value;
    return Array.isArray(edges) ? edges.filter(isRecord) : [];
  } catch {
    return [];
  }
}

function pageLink({ file }: ShownPage, { rel, farPath, farCategory }: Link, direction: "in" | "out"): PageLink {
  const [from, to] = direction === "out" ? [file.path, farPath] : [farPath, file.path];
  if (rel === "child_of") return { from: to, to: from, relation: "parent_of" };
  const isWritten = (rel === "references" || rel === "embeds") && (isMarkdown(file) || farCategory === "document");
  return { from, to, relation: isWritten ? "links_to" : rel };
}

/** The names of a page's links that lead nowhere. Most are settled by the edges of their line, without a look-up. */
async function deadLinks(
  { catalogue, wholePlane }: View,
  { file, facts }: ShownPage,
  edges: Link[],
): Promise<string[]> {
  const byLine = new Map<number, Link[]>();
  for (const edge of edges) for (const line of edge.lines) addTo(byLine, line, edge);
  const ownNames = [nameOfDocument(file.path), file.title ?? ""].map(foldName);
  const open = [...groupBy(facts.links, ([, { line }]) => line)].flatMap(([line, links]) => {
    const made = byLine.get(line)?.filter(({ rel }) => rel !== "mentions");
    // A link to the page itself makes no edge.
    if (!made) return links.filter(([name]) => ![name, nameOf(name)].some((each) => ownNames.includes(foldName(each))));
    return made.length >= links.length ? [] : links;
  });
  const doubtful = open.map(([, link]) => link).filter(({ line }) => byLine.has(line));
  const found = await followLinks(wholePlane, file.path, doubtful);
  const isPage = (path: string): boolean => catalogue.shows(path) || catalogue.document(path) !== undefined;
  const alive = new Set(doubtful.filter((_, at) => found[at]?.paths.some(isPage)));
  return distinct(open.filter(([, link]) => !alive.has(link)).map(([name]) => name));
}

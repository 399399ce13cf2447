// Pairs what a document's text says with the edges that the linker made of it, so that a click follows the graph.
import type { Body, Link } from "../../extract/markdown/document.js";
import { addTo, distinct } from "../../model/collections.js";
import { fileId, folderId, nodeId, segmentsOf } from "../../model/ids.js";
import { foldName } from "../../model/page-names.js";
import { folderOf, joinPath, stemOf } from "../../model/paths.js";
import type { LinkTarget } from "../../model/views.js";
import type { Link as Edge, Plane, StoredFile } from "../../store/plane.js";
import { pagesCalled } from "../document-targets.js";

/** Each link that the edges do not settle costs a look-up. */
const MAX_LOOK_UPS = 300;
const INDEX_PAGE = /\/(?:_?index|README)\.mdx?$/;

export async function linkTargets(plane: Plane, file: StoredFile, body: Body): Promise<LinkTarget[]> {
  const edgesAt = new Map<number, Edge[]>();
  for (const edge of await plane.links([file.handle], "out")) for (const line of edge.lines) addTo(edgesAt, line, edge);
  const apiPaths = new Set((await plane.apiPages()).map(({ path }) => path));
  const targets = new Map<string, LinkTarget>();
  const add = (form: LinkTarget["form"], written: string, id: string, isGuess = false): void => {
    targets.set(`${form} ${written}`, { form, written, id, isGuess });
  };
  const addEdge = (form: LinkTarget["form"], written: string, { farPath, farKey, provenance }: Edge): void => {
    const id = apiPaths.has(farPath) ? `api:${farPath}` : nodeId({ path: farPath, key: farKey });
    add(form, written, id, provenance === "inferred");
  };

  let lookUps = 0;
  for (const link of body.links) {
    if (link.external || link.target === "" || targets.has(`${link.kind} ${link.target}`)) continue;
    const edges = (edgesAt.get(link.line) ?? []).filter(({ farKey }) => farKey === undefined);
    const edge = edges.find(({ farPath }) => farPath === pathFrom(file, link)) ?? onlyFit(edges, link);
    if (edge) addEdge(link.kind, link.target, edge);
    else if (lookUps++ < MAX_LOOK_UPS) {
      const id = await lookUp(plane, file, link, edges);
      if (id) add(link.kind, link.target, id);
    }
  }
  for (const { text, line } of body.codeSpans.filter(({ linked }) => !linked)) {
    const edge = edgesAt.get(line)?.find((each) => each.rel === "mentions" && isNamedBy(each, text));
    if (edge) addEdge("code", text, edge);
  }
  return [...targets.values()];
}

function pathFrom(file: StoredFile, { target }: Link): string {
  return joinPath(target.startsWith("/") ? "" : folderOf(file.path), target);
}

/** The one edge of the line whose file bears the link's last word, perhaps as the folder of an index page. */
function onlyFit(edges: Edge[], { target }: Link): Edge | undefined {
  const name = foldName(stemOf(target.replace(/\/$/, "")));
  const namesOf = (path: string): string[] => [
    stemOf(path),
    ...(INDEX_PAGE.test(path) ? [stemOf(folderOf(path))] : []),
  ];
  const fits = edges.filter(({ farPath }) => namesOf(farPath).map(foldName).includes(name));
  return distinct(fits.map(({ farPath }) => farPath)).length === 1 ? fits[0] : undefined;
}

async function lookUp(plane: Plane, file: StoredFile, link: Link, edges: Edge[]): Promise<string | undefined> {
  if (link.kind === "wiki") {
    const pages = await pagesCalled(plane, link.target);
    const page = pages.find(({ path }) => path === file.path || edges.some(({ farPath }) => farPath === path));
    // Dendron and Logseq name pages in ways that only the linker knows.
    const [first, second] = edges.filter(({ rel }) => rel === "references" || rel === "embeds");
    const path = page?.path ?? (link.label !== undefined && !second ? first?.farPath : undefined);
    return path === undefined ? undefined : fileId(path);
  }
  const path = pathFrom(file, link);
  if (path === file.path) return fileId(path);
  return !link.embed && (await plane.filesUnder(path)).length > 0 ? folderId(path) : undefined;
}

function isNamedBy({ farPath, farKey }: Edge, text: string): boolean {
  if (farKey === undefined) return `/${farPath}`.endsWith(`/${joinPath(text)}`) || farPath.endsWith(`#${text}`);
  return segmentsOf(farKey.replace(/~\d+$/, "")).at(-1) === segmentsOf(text.replace(/\(.*/s, "")).at(-1);
}

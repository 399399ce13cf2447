// Pairs what a document's text says with where the linker has it lead, so that a click follows the graph.
import type { Body, Link } from "../../extract/markdown/document.js";
import { addTo } from "../../model/collections.js";
import { fileId, folderId, nodeId, segmentsOf } from "../../model/ids.js";
import { folderOf, joinPath } from "../../model/paths.js";
import type { LinkTarget } from "../../model/views.js";
import type { Link as Edge, Plane, StoredFile } from "../../store/plane.js";
import { followLinks } from "./follow-links.js";

/** Each link on a line without edges costs look-ups that mostly find nothing. */
const MAX_LOOK_UPS = 300;

export async function linkTargets(plane: Plane, file: StoredFile, body: Body): Promise<LinkTarget[]> {
  const edgesAt = new Map<number, Edge[]>();
  for (const edge of await plane.links([file.handle], "out")) for (const line of edge.lines) addTo(edgesAt, line, edge);
  const apiPaths = new Set((await plane.apiPages()).map(({ path }) => path));
  const targets = new Map<string, LinkTarget>();
  const add = (form: LinkTarget["form"], written: string, id: string, isGuess = false): void => {
    targets.set(`${form} ${written}`, { form, written, id, isGuess });
  };

  let lookUps = 0;
  const links = body.links.filter(
    ({ external, target, line }) => !external && target !== "" && (edgesAt.has(line) || lookUps++ < MAX_LOOK_UPS),
  );
  for (const [at, { paths, isGuess }] of (await followLinks(plane, file.path, links)).entries()) {
    const link = links[at] as Link;
    if (targets.has(`${link.kind} ${link.target}`)) continue;
    const id = paths[0] === undefined ? await folderAt(plane, file, link) : fileId(paths[0]);
    if (id) add(link.kind, link.target, id, paths.length > 1 || (isGuess && paths.length > 0));
  }
  for (const { text, line } of body.codeSpans.filter(({ linked }) => !linked)) {
    const edge = edgesAt.get(line)?.find((each) => each.rel === "mentions" && isNamedBy(each, text));
    if (!edge) continue;
    const { farPath: path, farKey: key, provenance } = edge;
    add("code", text, apiPaths.has(path) ? `api:${path}` : nodeId({ path, key }), provenance === "inferred");
  }
  return [...targets.values()];
}

async function folderAt(plane: Plane, file: StoredFile, { kind, target, embed }: Link): Promise<string | undefined> {
  const path = joinPath(target.startsWith("/") ? "" : folderOf(file.path), target);
  return kind === "path" && !embed && (await plane.filesUnder(path)).length > 0 ? folderId(path) : undefined;
}

function isNamedBy({ farPath, farKey }: Edge, text: string): boolean {
  if (farKey === undefined) return `/${farPath}`.endsWith(`/${joinPath(text)}`) || farPath.endsWith(`#${text}`);
  return segmentsOf(farKey.replace(/~\d+$/, "")).at(-1) === segmentsOf(text.replace(/\(.*/s, "")).at(-1);
}

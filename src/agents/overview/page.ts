// The architecture overview. It is meant to be committed, so it holds no counts, which every commit would change.
import type { PageDraft } from "../../author/reference/write-page.js";
import { distinct, groupBy } from "../../model/collections.js";
import { compareText, folderOf, joinPath } from "../../model/paths.js";
import type { Config } from "../../project/config.js";
import type { Plane, StoredFile } from "../../store/plane.js";
import { firstSentence, oneLine } from "../../text/lines.js";
import { MANIFESTS, type Manifest } from "./manifests.js";

const MOST = { entryPoints: 8, modules: 10, folders: 20, names: 15 };
const USUAL_ENTRY =
  /(?:^|\/)(?:__main__\.py|manage\.py|main\.\w+|Main\.\w+|Program\.cs|src\/(?:lib\.rs|(?:index|cli|server|app)\.\w+))$|^(?:index|cli|server|app)\.\w+$/;
const AGENTWIKI_HEADING = /Project Metadata|Key Scripts|Core Runtime Dependencies|Directory Topology/;

export async function overviewPage(plane: Plane, config: Config): Promise<PageDraft> {
  // Without our own pages, or the overview would change by being written.
  const files = (await plane.filesUnder("")).filter(
    ({ path }) => !path.startsWith(".") && !path.startsWith(`${config.wikiDir}/`),
  );
  const modules = files.filter(({ category, role }) => category === "module" && role === "main");
  const manifests = await readManifests(plane);
  const all = [...manifests.values()].filter((manifest) => manifest !== undefined);
  const name = all.find((manifest) => manifest.name)?.name ?? config.name;
  const description = all.find((manifest) => manifest.description)?.description;
  const sections: [string, string[]][] = [
    ["Project", [...manifests].flatMap(([file, manifest]) => manifestRows(file, manifest))],
    ["Entry points", entryPoints(all, modules)],
    ["Most depended-on modules", (await mostDependedOn(plane, modules)).map(fileRow)],
    ["Folders", folderRows(files)],
  ];
  const body = sections
    .filter(([, rows]) => rows.length > 0)
    .map(([title, rows]) => `## ${title}\n\n${rows.join("\n")}`);
  return {
    id: "architecture_overview",
    name: `${name} architecture overview`,
    category: "concept",
    tags: ["architecture", "overview"],
    relations: { requires: [], supersedes: [], related: [] },
    summary: description ?? `The entry points, main modules and folders of ${name}.`,
    body: body.join("\n\n") || "The project has no indexed files yet.",
    replaces: (page) => page.body.match(/^## .*/gm)?.every((heading) => AGENTWIKI_HEADING.test(heading)) ?? false,
  };
}

/** Undefined stands for a manifest that cannot be parsed. */
async function readManifests(plane: Plane): Promise<Map<string, Manifest | undefined>> {
  const texts = await plane.texts(Object.keys(MANIFESTS));
  const manifests = new Map<string, Manifest | undefined>();
  for (const [file, read] of Object.entries(MANIFESTS)) {
    const text = texts.get(file);
    try {
      if (text !== undefined) manifests.set(file, read(text));
    } catch {
      manifests.set(file, undefined);
    }
  }
  return manifests;
}

function manifestRows(file: string, manifest: Manifest | undefined): string[] {
  if (!manifest) return [`- ${code(file)} could not be parsed.`];
  const { ecosystem, name, description, scripts, dependencies } = manifest;
  return [
    `- ${ecosystem}${name ? ` package ${code(name)}` : ""}, in ${code(file)}${description ? `: ${prose(description)}` : ""}`,
    ...(scripts.length > 0 ? [`  - Scripts: ${nameList(scripts)}`] : []),
    ...(dependencies.length > 0 ? [`  - Dependencies: ${nameList(dependencies)}`] : []),
  ];
}

function entryPoints(manifests: Manifest[], modules: StoredFile[]): string[] {
  const declared = manifests.flatMap((manifest) => manifest.entryPoints).map((path) => joinPath(path));
  const usual = modules.map(({ path }) => path).filter((path) => USUAL_ENTRY.test(path));
  const shallowFirst = usual.sort((a, b) => a.split("/").length - b.split("/").length);
  return distinct([...declared, ...shallowFirst])
    .slice(0, MOST.entryPoints)
    .map((path) => fileRow(modules.find((file) => file.path === path) ?? { path, summary: "" }));
}

/** By how many of the product's own files import each. */
async function mostDependedOn(plane: Plane, modules: StoredFile[]): Promise<StoredFile[]> {
  const paths = new Set(modules.map(({ path }) => path));
  const links = await plane.links(
    modules.map(({ handle }) => handle),
    "in",
    ["references"],
  );
  const importers = groupBy(
    links.filter(({ farPath }) => paths.has(farPath)),
    ({ near }) => near,
  );
  const count = ({ handle }: StoredFile): number => importers.get(handle)?.length ?? 0;
  return modules
    .filter((file) => count(file) > 0)
    .sort((a, b) => count(b) - count(a) || compareText(a.path, b.path))
    .slice(0, MOST.modules);
}

function folderRows(files: StoredFile[]): string[] {
  const byTop = groupBy(
    files.map(({ path }) => folderOf(path).split("/")),
    ([top = ""]) => top,
  );
  byTop.delete("");
  return [...byTop].slice(0, MOST.folders).map(([top, paths]) => {
    const children = distinct(paths.flatMap(([, child]) => (child ? [`${top}/${child}/`] : [])));
    return `- ${code(`${top}/`)}${children.length > 0 ? `: ${nameList(children)}` : ""}`;
  });
}

/** A summary that only names the file adds nothing. */
function fileRow({ path, summary }: Pick<StoredFile, "path" | "summary">): string {
  return `- ${code(path)}${summary && !summary.includes(path) ? `: ${prose(firstSentence(summary).replace(/ \d+ more$/, " more"))}` : ""}`;
}

function nameList(names: string[]): string {
  return [...names.slice(0, MOST.names).map(code), ...(names.length > MOST.names ? ["and more"] : [])].join(", ");
}

function code(text: string): string {
  return `\`${oneLine(text, 300).replaceAll("`", "'")}\``;
}

/** A description may not open a link, an image or a tag. */
function prose(text: string): string {
  return oneLine(text, 160).replace(/[\\<[\]`]/g, "\\$&");
}

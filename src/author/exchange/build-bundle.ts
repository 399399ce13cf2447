// Lays out an Open Knowledge Format bundle, in memory. The same files always give the same bytes.
import { readCitations } from "../../formats/citations.js";
import { textOf } from "../../formats/fields.js";
import { closeOpenBlock } from "../../formats/headings.js";
import {
  fieldsWhere,
  OKF_KEYS,
  type OkfDocument,
  renderDocument,
  tagsOf,
  tidyBody,
} from "../../formats/okf/document.js";
import { type Addressing, FOLDER_PAGE, folderPages, renderIndex, renderLog } from "../../formats/okf/listings.js";
import { exportedFields, importedPath, isForeign } from "../../formats/okf/page-fields.js";
import { BundlePaths } from "../../formats/okf/paths.js";
import { referenceDocument, referencePath, withCitationList } from "../../formats/okf/references.js";
import { addressOf, linkText, relativeAddress } from "../../formats/rewrite-links.js";
import { distinct } from "../../model/collections.js";
import { foldersAbove, joinPath } from "../../model/paths.js";
import type { Plane, StoredFile } from "../../store/plane.js";
import type { Wiki } from "../wiki/wiki.js";
import { type Contents, type ExportedPage, readContents } from "./contents.js";
import { GraphPages } from "./graph-pages.js";
import { LinkMap } from "./link-map.js";

export interface BundleOptions {
  /** `wiki` is the wiki's pages and their sources, to travel. `whole` is the whole graph, to be browsed where it is. */
  scope: "wiki" | "whole";
  /** The bundle's folder from the root, if it is inside the project. */
  folder: string | undefined;
}

const FILES_FOLDER = "files";

export async function buildBundle(
  wiki: Wiki,
  plane: Plane,
  { scope, folder }: BundleOptions,
): Promise<{ files: Map<string, string>; pageCount: number; warnings: string[] }> {
  const contents = await readContents(wiki, plane, scope);
  const isWhole = scope === "whole";
  const exported = new Set(contents.files.map(({ path }) => path));
  const sourcePath = (id: string): string => `${wiki.layout.sources}/${id}`;
  const compiled = contents.pages.filter(({ isCompiled }) => isCompiled);
  const wanted = distinct(compiled.flatMap(sourceIdsOf)).sort();
  const sources = wanted.filter((id) => exported.has(sourcePath(id)));
  const mirrored = new Set(sources.map(sourcePath));
  const pages = contents.pages.filter(({ path }) => !mirrored.has(path));
  const written = new Set([...mirrored, ...pages.map(({ path }) => path)]);
  const others = isWhole
    ? [...contents.files.filter(({ path }) => !written.has(path)), ...(await plane.apiPages())]
    : [];

  // Those that claim a path first keep it when two want the same.
  const paths = new BundlePaths();
  const inBundle = new Map<string, string>();
  const claim = (path: string, place: string): unknown => inBundle.has(path) || inBundle.set(path, paths.claim(place));
  for (const page of compiled)
    if (!importedPath(page)) claim(page.path, `${page.entity?.name ?? page.directory}/${page.slug}`);
  for (const id of sources) claim(sourcePath(id), referencePath(id));
  for (const page of compiled) claim(page.path, joinPath(importedPath(page) ?? ""));
  for (const file of [...pages.map(({ file }) => file), ...others]) claim(file.path, placeOf(wiki, file));
  for (const [path, place] of [...inBundle]) {
    if (!isWhole || !place.startsWith(`${FILES_FOLDER}/`) || path.startsWith(`${wiki.layout.wiki}/`)) continue;
    for (const above of foldersAbove(path)) {
      const listed = paths.folder(joinPath(FILES_FOLDER, above));
      if (place.startsWith(`${listed}/`)) inBundle.set(above, `${listed}/${FOLDER_PAGE}`);
    }
  }

  const address: Addressing = isWhole ? relativeAddress : (_, to, anchor) => addressOf(`/${to}`, anchor);
  const unread = (await plane.skipped()).filter(({ reason }) => reason !== "secret").map(({ path }) => path);
  const projectFiles = new Set([...exported, ...unread]);
  const links = new LinkMap(pages, { address, inBundle, folder: isWhole ? folder : undefined, projectFiles });
  const graph = isWhole
    ? await GraphPages.read(plane, links, [...contents.files, ...others.filter(({ api }) => api)])
    : undefined;
  const withText = others.filter(({ api, category, isSpec }) => api || (category === "document" && !isSpec));
  const texts = await plane.texts([...mirrored, ...withText.map(({ path }) => path)]);
  const at = (path: string): string => inBundle.get(path) ?? path;

  const references = new Map(
    sources.map((id) => [id, referenceDocument(id, at(sourcePath(id)), texts.get(sourcePath(id)) ?? "")]),
  );
  const documents = [
    ...references.values(),
    ...pages.map((page) =>
      page.isCompiled
        ? compiledDocument(page, at(page.path), links, references, contents)
        : plainDocument(page, at(page.path), links, graph),
    ),
    ...others.flatMap((file) => graph?.pageOf(file, at(file.path), texts.get(file.path)) ?? []),
  ];
  const all = isWhole ? [...documents, ...folderPages(documents, address)] : documents;
  const cited = new Set(
    compiled.filter((page) => !isForeign(page)).flatMap(({ body }) => readCitations(body).map(({ file }) => file)),
  );
  const missing = wanted.filter((id) => cited.has(id) && !references.has(id));
  return {
    files: new Map([
      ["index.md", renderIndex(all, address, isWhole)],
      ["log.md", renderLog(documents, address)],
      ...all.map((document) => [document.path, renderDocument(document)] as const),
    ]),
    pageCount: documents.length,
    warnings: [
      ...contents.warnings,
      ...missing.map((id) => `The cited source ${id} is missing, withheld or too large to index.`),
    ],
  };
}

function sourceIdsOf({ sources, body }: ExportedPage): string[] {
  return distinct([...sources, ...readCitations(body).map(({ file }) => file)]);
}

function placeOf({ layout }: Wiki, { path, api }: StoredFile): string {
  if (api) return `api/${api.spec}/${api.key.replace(/[\s/{}]+/g, "-").replace(/-$/, "")}.md`;
  return path.startsWith(`${layout.wiki}/`) ? path.slice(layout.wiki.length + 1) : `${FILES_FOLDER}/${path}`;
}

/** Nothing is added that an import could not take off again. */
function compiledDocument(
  page: ExportedPage,
  path: string,
  links: LinkMap,
  mirrors: Map<string, OkfDocument>,
  { standings }: Contents,
): OkfDocument {
  const { title, entity, shownBody } = page;
  const references = sourceIdsOf(page).flatMap((id) => {
    const mirror = mirrors.get(id);
    return mirror ? { id, resource: addressOf(`/${mirror.path}`), title: textOf(mirror.fields.title) ?? id } : [];
  });
  const fields = exportedFields(page, {
    title,
    citations: readCitations(shownBody),
    freshness: standings.freshnessOf(page),
    references,
    entity: entity && { name: entity.name, okfType: entity.type.export?.okfType },
  });
  const body = tidyBody(links.bodyOf(page, path));
  if (isForeign(page) && references.length === 0) return { path, fields, body };
  const listed = withCitationList(body, ({ file }) => {
    const mirror = mirrors.get(file);
    return mirror && links.places.address(path, mirror.path);
  });
  return { path, fields, body: listed };
}

/** A note, a page about code or any other Markdown file, followed by its neighbours in the graph. */
function plainDocument(page: ExportedPage, path: string, links: LinkMap, graph: GraphPages | undefined): OkfDocument {
  const { fields: own, directory, title, summary, file } = page;
  const source = links.toOriginal(path, page.path);
  const footer = [graph?.neighbours(file.handle, path), source && `Source: [${linkText(page.path)}](${source})`].filter(
    Boolean,
  );
  const text = links.bodyOf(page, path);
  const heading = /^(?:# |<h1|.+\n=+$)/m.test(text) ? [] : [`# ${linkText(title)}`];
  const body = tidyBody(
    [...heading, closeOpenBlock(text), ...(footer.length > 0 ? ["---", ...footer] : [])].join("\n\n"),
  );
  const fields = {
    ...fieldsWhere(own, (key) => !OKF_KEYS.has(key) && key !== "summary"),
    type: textOf(own.type) ?? (directory === "notes" ? "Note" : "Document"),
    title,
    description: summary || undefined,
    tags: tagsOf(own.tags),
    status: page.isArchived || own.status === "deprecated" ? "deprecated" : undefined,
    stale_after: own.stale_after,
  };
  if (directory !== "code") return { path, fields, body };
  const listed = withCitationList(
    body,
    (cited) => links.toOriginal(path, cited.file, cited.start, cited.end) ?? links.toPage(path, cited.file),
  );
  return { path, fields, body: listed };
}

// Reading a compiled wiki page by page and source by source, as llmwiki's tools and SDK do.

import { readOwnFile } from "../../author/own-files.js";
import { PageStandings } from "../../author/wiki/freshness.js";
import { served } from "../../author/wiki/serve.js";
import { listSourceIds, readSource } from "../../author/wiki/sources.js";
import {
  openWiki,
  orWarn,
  pageDirectories,
  pageSlugs,
  readPage,
  readState,
  type Wiki,
} from "../../author/wiki/wiki.js";
import { fieldOf, readFrontMatter, textsOf } from "../../extract/markdown/front-matter.js";
import { slugOf } from "../../formats/slug.js";
import { type PagePlace, parseWikiPage, type WikiPage } from "../../formats/wiki-page.js";
import { readWikilinks } from "../../formats/wiki-text.js";
import { distinct } from "../../model/collections.js";
import { WikiplaneError } from "../../model/errors.js";
import { compareText, folderOf, nameOf, stemOf } from "../../model/paths.js";
import type { PageReading, SourceInfo, WikiPageInfo } from "../../model/wiki.js";
import { PAGE_DIRECTORIES } from "../../project/wiki-folders.js";
import { oneLine } from "../../text/lines.js";
import { redactSecrets } from "../../text/secrets.js";
import { projectOf } from "../authoring.js";
import { someText, wholeNumber } from "../input.js";
import type { Workspace } from "../workspace.js";

export interface ListSourcesInput {
  /** From the call before, for what follows it. */
  cursor?: string;
  /** By default, all. */
  limit?: number;
  includeBody?: boolean;
}

export interface ListPagesInput extends ListSourcesInput {
  includeArchived?: boolean;
  includeOrphaned?: boolean;
}

/** A concept, or else a saved answer or a page about code. `concepts/<slug>` says which. */
export async function readWikiPage(workspace: Workspace, written: string): Promise<PageReading> {
  const wiki = openWiki(projectOf(workspace));
  const name = someText("slug", written).replace(/\.md$/, "");
  const directories = PAGE_DIRECTORIES.filter((directory) => [directory, ""].includes(folderOf(name)));
  const found = directories.flatMap((directory) => shownPage(wiki, { directory, slug: nameOf(name) }) ?? []);
  const page = found.find(({ isOrphaned }) => !isOrphaned);
  if (!page) {
    const cause =
      found.length > 0
        ? `The page "${name}" is orphaned: its sources are gone.`
        : `There is no page "${oneLine(name, 200)}".`;
    throw new WikiplaneError("not-found", cause, `${wiki.layout.index} lists the live pages by their slugs.`);
  }
  const { freshness, citations, show } = served(new PageStandings(wiki), page);
  const { slug, title = slug, summary, body } = page;
  return { slug, title, summary, body: show(body), freshness, citations };
}

export async function getPage(
  workspace: Workspace,
  { pageDirectory, slug }: { pageDirectory: string; slug: string },
): Promise<WikiPageInfo | null> {
  const wiki = openWiki(projectOf(workspace));
  const place = { directory: someText("pageDirectory", pageDirectory), slug: someText("slug", slug) };
  const page = pageDirectories(wiki).includes(place.directory) ? shownPage(wiki, place) : undefined;
  return page ? pageInfo(new PageStandings(wiki), page, true) : null;
}

/** In the order of their ids. A page added or removed between two calls makes no other repeat or go missing. */
export async function listPages(
  workspace: Workspace,
  input: ListPagesInput = {},
): Promise<{ pages: WikiPageInfo[]; cursor?: string }> {
  const wiki = openWiki(projectOf(workspace));
  const standings = new PageStandings(wiki);
  const ids = pageDirectories(wiki).flatMap((directory) =>
    pageSlugs(wiki, directory).map((slug) => `${directory}/${slug}`),
  );
  const { items: pages, ...rest } = onePage(ids, input, (id) => {
    const page = orWarn(wiki, () => shownPage(wiki, { directory: folderOf(id), slug: nameOf(id) }));
    if (!page || (page.isArchived && !input.includeArchived) || (page.isOrphaned && !input.includeOrphaned))
      return undefined;
    return pageInfo(standings, page, input.includeBody);
  });
  return { pages, ...rest };
}

export async function getSource(workspace: Workspace, id: string): Promise<SourceInfo | null> {
  const name = someText("id", id);
  return (name.endsWith(".md") && sourceInfo(openWiki(projectOf(workspace)), name, true)) || null;
}

export async function listSources(
  workspace: Workspace,
  input: ListSourcesInput = {},
): Promise<{ sources: SourceInfo[]; cursor?: string }> {
  const wiki = openWiki(projectOf(workspace));
  const { items: sources, ...rest } = onePage(listSourceIds(wiki), input, (id) =>
    orWarn(wiki, () => sourceInfo(wiki, id, input.includeBody)),
  );
  return { sources, ...rest };
}

/** Each source's name with its front matter. */
export async function sourceRecords(workspace: Workspace): Promise<Record<string, unknown>[]> {
  const wiki = openWiki(projectOf(workspace));
  return listSourceIds(wiki).map((filename) => ({
    ...orWarn(wiki, () => shownSource(wiki, filename))?.fields,
    filename,
  }));
}

/** A page's front matter and body. */
export async function pageRecord(workspace: Workspace, place: PagePlace): Promise<object> {
  const wiki = openWiki(projectOf(workspace));
  const page = shownPage(wiki, place);
  if (!page)
    throw new WikiplaneError("not-found", `There is no page "${place.directory}/${oneLine(place.slug, 200)}".`);
  const { freshness, show } = served(new PageStandings(wiki), page);
  return { slug: page.slug, meta: page.fields, body: show(page.body), freshness };
}

export async function slugsIn(workspace: Workspace, directory: string): Promise<string[]> {
  return pageSlugs(openWiki(projectOf(workspace)), directory);
}

/** "" if there is none. */
export async function indexText(workspace: Workspace): Promise<string> {
  const { root, layout } = openWiki(projectOf(workspace));
  return redactSecrets(readOwnFile(root, layout.index) ?? "");
}

export async function stateRecord(workspace: Workspace): Promise<object> {
  const { status, stored } = readState(openWiki(projectOf(workspace)));
  return status === "ok" ? stored : { version: 1, indexHash: "", sources: {}, stateStatus: status };
}

function onePage<Item>(
  ids: string[],
  { cursor, limit }: ListSourcesInput,
  read: (id: string) => Item | undefined,
): { items: Item[]; cursor?: string } {
  const most = limit === undefined ? ids.length : wholeNumber("limit", limit, 1);
  const after = cursor === undefined ? "" : Buffer.from(someText("cursor", cursor), "base64url").toString();
  if (cursor !== undefined && Buffer.from(after).toString("base64url") !== cursor)
    throw new WikiplaneError("usage", "The cursor is not one that an earlier call gave.");
  const items: Item[] = [];
  let last = "";
  for (const id of ids.filter((each) => each > after).sort(compareText)) {
    const item = read(id);
    if (item === undefined) continue;
    if (items.length === most) return { items, cursor: Buffer.from(last).toString("base64url") };
    items.push(item);
    last = id;
  }
  return { items };
}

function shownPage(wiki: Wiki, place: PagePlace): WikiPage | undefined {
  const page = readPage(wiki, place);
  const text = redactSecrets(page?.text ?? "");
  return page && text !== page.text ? parseWikiPage(page, page.path, text) : page;
}

function pageInfo(standings: PageStandings, page: WikiPage, includeBody = false): WikiPageInfo {
  const { slug, directory, title = slug, summary, tags, fields, body } = page;
  const [createdAt, updatedAt] = ["createdAt", "updatedAt"].map((key) => textsOf(fieldOf(fields, key))[0]);
  return {
    slug,
    pageDirectory: directory,
    title,
    summary,
    tags,
    links: distinct(readWikilinks(body).map(({ target }) => slugOf(target))),
    ...(createdAt && { createdAt }),
    ...(updatedAt && { updatedAt }),
    orphaned: page.isOrphaned,
    archived: page.isArchived,
    freshness: standings.freshnessOf(page),
    ...(includeBody && { body: served(standings, page).show(body) }),
  };
}

function shownSource(wiki: Wiki, id: string): { fields: Record<string, unknown>; body: string } | undefined {
  const source = readSource(wiki, id);
  if (!source) return undefined;
  const text = redactSecrets(source.text);
  const { data, bodyStart } = readFrontMatter(text);
  return { fields: data, body: text.slice(bodyStart).trim() };
}

function sourceInfo(wiki: Wiki, id: string, includeBody = false): SourceInfo | undefined {
  const shown = shownSource(wiki, id);
  if (!shown) return undefined;
  const keys = ["title", "source", "sourceType", "ingestedAt"];
  const [title = stemOf(id), source = "", sourceType = "file", ingestedAt] = keys.map(
    (key) => textsOf(fieldOf(shown.fields, key))[0],
  );
  return { id, title, source, sourceType, ...(ingestedAt && { ingestedAt }), ...(includeBody && { body: shown.body }) };
}

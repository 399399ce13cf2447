// The way from a read to a compiled page's freshness. A read that meets no such page loads nothing beyond this file.
import { folderOf } from "../../model/paths.js";
import type { QueryRow } from "../../model/results.js";
import type { ServedPage } from "../../model/wiki.js";
import { PAGE_DIRECTORIES } from "../../project/wiki-folders.js";
import type { ReadContext, Reader, Share } from "../reader.js";

/** A stored or published plane has no sources beside it to compare with. */
const UNVERIFIED: ServedPage = { freshness: "unverified", citations: [], show: (text) => text };

/** Those of the paths that are compiled pages, each with its freshness and citations. Call it inside `read`. */
export async function servedPages(
  reader: Reader,
  context: ReadContext,
  paths: string[],
): Promise<Map<string, ServedPage>> {
  const served = new Map<string, ServedPage>();
  const shares: Share[] = reader.sharesOf?.(paths) ?? [{ reader, paths: new Map(paths.map((path) => [path, path])) }];
  for (const share of shares) {
    for (const [own, page] of await servedIn(share.reader, share.context ?? context, [...share.paths.keys()]))
      served.set(share.paths.get(own) as string, page);
  }
  return served;
}

async function servedIn(
  reader: Reader,
  { plane, config }: ReadContext,
  paths: string[],
): Promise<Map<string, ServedPage>> {
  const folders = PAGE_DIRECTORIES.map((directory) => `${config.wikiDir}/${directory}`);
  const pages = paths.filter((path) => path.endsWith(".md") && folders.includes(folderOf(path)));
  if (pages.length === 0 || !reader.hasFiles) return new Map(pages.map((path) => [path, UNVERIFIED]));
  const { pageServer } = await import("../../author/wiki/serve.js");
  const serve = pageServer({ root: reader.root, config, warn: (message) => reader.notify(message) });
  return new Map([...(await plane.texts(pages))].map(([path, text]) => [path, serve(path, text)]));
}

/** Gives the rows of compiled pages their freshness, and their snippets the present lines of what they cite. */
export async function withFreshness(reader: Reader, context: ReadContext, rows: QueryRow[]): Promise<QueryRow[]> {
  const served = await servedPages(
    reader,
    context,
    rows.map((row) => row.path),
  );
  return rows.map((row) => {
    const page = served.get(row.path);
    return page
      ? { ...row, freshness: page.freshness, snippet: page.show(row.snippet), reason: page.show(row.reason) }
      : row;
  });
}

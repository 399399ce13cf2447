// Takes a source out of the wiki, with what only it supported.
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { ownersBySlug } from "../../formats/compile-state.js";
import { withFields, withLayoutOf } from "../../formats/fields.js";
import { withoutLinksTo } from "../../formats/linking.js";
import type { WikiPage } from "../../formats/wiki-page.js";
import { distinct } from "../../model/collections.js";
import { WikiplaneError } from "../../model/errors.js";
import type { Removal } from "../../model/ingest.js";
import { candidatePath, readCandidates } from "../wiki/candidates.js";
import type { FileChanges } from "../wiki/journal.js";
import { type Publication, writableState } from "../wiki/publish.js";
import { listSourceIds } from "../wiki/sources.js";
import { withOtherLinks } from "../wiki/upkeep.js";
import { baselineOf, readPage, readPages, readState, type Wiki } from "../wiki/wiki.js";
import { Shelf } from "./shelf.js";
import { isUrl, withoutUrlSecrets } from "./web.js";

/** By its id, its path, or the URL or path that it was ingested from, tried first from `from`. Its file may be gone already. */
export function findSourceId(wiki: Wiki, written: string, from = wiki.root): string | undefined {
  const shelf = new Shelf(wiki);
  const ids = new Set([...listSourceIds(wiki, { recursive: true, exclude: [] }), ...readState(wiki).sources.keys()]);
  const slashed = written.replaceAll("\\", "/").replace(/^\.\//, "");
  const folders = ["", `${wiki.layout.sources}/`, `${wiki.root.replaceAll("\\", "/")}/${wiki.layout.sources}/`];
  const names = folders.filter((folder) => slashed.startsWith(folder)).map((folder) => slashed.slice(folder.length));
  // The state may come with a clone, and name any path.
  const isSource = (id: string): boolean => ids.has(id) && /\.md$/i.test(id) && !/(?:^|\/)\.|^\//.test(id);
  const path = existsSync(resolve(from, written)) ? resolve(from, written) : written;
  return (
    names.flatMap((name) => [name, `${name}.md`]).find(isSource) ??
    shelf.idOf(isUrl(written) ? withoutUrlSecrets(written) : path)
  );
}

export function planRemoval(
  wiki: Wiki,
  written: string,
  from?: string,
): { removal: Omit<Removal, "dryRun">; publication: Publication } {
  const id = findSourceId(wiki, written, from);
  if (id === undefined)
    throw new WikiplaneError(
      "not-found",
      `There is no source "${written}".`,
      `Give a file's name in ${wiki.layout.sources}/.`,
    );
  const state = writableState(wiki);
  if (state.status === "corrupt") {
    const hint = "`wikiplane compile` rebuilds it; or delete the source's file by hand.";
    throw new WikiplaneError("conflict", `${wiki.layout.state} is damaged, so the source's pages are not known.`, hint);
  }
  const slugs = distinct(state.sources.get(id)?.concepts ?? []);
  const wasCompiled = state.sources.delete(id);
  const owners = ownersBySlug(state);
  const frozen = slugs.filter((slug) => owners.has(slug));
  const own = slugs.flatMap((slug) =>
    owners.has(slug) ? [] : (readPage(wiki, { directory: "concepts", slug }) ?? []),
  );
  const edited = own.filter((page) => isEdited(wiki, page));
  const deleted = own.filter((page) => !edited.includes(page));

  const files: FileChanges = new Map([[`${wiki.layout.sources}/${id}`, undefined]]);
  const candidates = readCandidates(wiki);
  const rejected = candidates.filter(({ sources }) => sources.includes(id));
  for (const candidate of rejected) {
    // With its origin it would count as turned down, and not be drafted again when the source comes back.
    const archived = { ...candidate, baseline: candidate.baseline && { ...candidate.baseline, origin: undefined } };
    files
      .set(`${wiki.layout.rejectedCandidates}/${candidate.id}.json`, JSON.stringify(archived, null, 2))
      .set(candidatePath(wiki, candidate.id), undefined);
  }
  for (const { path, text, fields, body } of edited)
    files.set(path, withLayoutOf(text, withFields({ ...fields, orphaned: true }, body)));
  const frozenSlugs = distinct([...state.frozenSlugs.filter((slug) => !slugs.includes(slug)), ...frozen]);
  const slugsOf = (pages: WikiPage[]): string[] => pages.map(({ slug }) => slug);
  const others = readPages(wiki, ["concepts", "code"]).filter((page) => !own.some((one) => one.id === page.id));
  const waiting = candidates.filter((one) => !rejected.includes(one));
  const pages = withOtherLinks(wiki, others, waiting, (body) => withoutLinksTo(body, slugsOf(deleted)));
  return {
    removal: {
      source: id,
      deleted: slugsOf(deleted),
      orphaned: slugsOf(edited),
      frozen,
      rejected: rejected.map((one) => one.id),
    },
    publication: { files, pages, removedPages: deleted, ...(wasCompiled && { state: { ...state, frozenSlugs } }) },
  };
}

/** Only where what the model wrote is on record. */
export function isEdited(wiki: Wiki, page: WikiPage): boolean {
  const generated = baselineOf(wiki, page)?.generated;
  return generated !== undefined && generated.trim() !== page.body;
}

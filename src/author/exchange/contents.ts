// What an export may hold. It is read from the index, which has no secrets, and drafts are left out here, once.

import { textOf } from "../../formats/fields.js";
import { isGeneratedListing } from "../../formats/listings.js";
import type { EntityType } from "../../formats/profile/schema.js";
import { parseWikiPage, type WikiPage } from "../../formats/wiki-page.js";
import { folderOf, stemOf, suffixOf } from "../../model/paths.js";
import type { Plane, StoredFile } from "../../store/plane.js";
import { plural } from "../../text/lines.js";
import { loadProfile } from "../profile/load.js";
import { typedTitle, typesByDirectory } from "../profile/typed-pages.js";
import { withFollowedCitations } from "../wiki/cited-files.js";
import { PageStandings } from "../wiki/freshness.js";
import type { Wiki } from "../wiki/wiki.js";

/** A Markdown file, whether or not it is in the wiki. Its `directory` is "" if it is not. */
export interface ExportedPage extends WikiPage {
  file: StoredFile;
  title: string;
  /** A concept, a saved answer or a typed page: what the compiler exports too. */
  isCompiled: boolean;
  entity: { name: string; type: EntityType } | undefined;
  /** The body, with each citation pointing at where its lines are now. */
  shownBody: string;
}

export interface Contents {
  standings: PageStandings;
  /** Every file that is not withheld, by path. */
  files: StoredFile[];
  /** The wiki's pages, and with `whole` every other Markdown file. */
  pages: ExportedPage[];
  warnings: string[];
}

const MARKDOWN = new Set([".md", ".mdx", ".markdown"]);
const LOG_ENTRY = /^## \[\d{4}-[^\]\n]*\] \w+ \| /m;

export async function readContents(wiki: Wiki, plane: Plane, scope: "wiki" | "whole"): Promise<Contents> {
  const { layout } = wiki;
  const standings = new PageStandings(wiki);
  const types = typesByDirectory(loadProfile(wiki));
  const isInWiki = (path: string): boolean => path.startsWith(`${layout.wiki}/`);
  const isInScope = (path: string): boolean => scope === "whole" || isInWiki(path);
  const all = await plane.filesUnder("");
  const markdown = all.filter(({ path, draft }) => !draft && MARKDOWN.has(suffixOf(path)) && isInScope(path));
  const texts = await plane.texts(markdown.map(({ path }) => path));
  const withheld = new Set(all.filter(({ draft }) => draft).map(({ path }) => path));
  const drafts = [...withheld].filter(isInScope).length;

  const pages = markdown.flatMap((file): ExportedPage[] => {
    const { path } = file;
    const text = texts.get(path) ?? "";
    const directory = isInWiki(path) ? folderOf(path).slice(layout.wiki.length + 1) : "";
    const page = parseWikiPage({ directory, slug: stemOf(path) }, path, text);
    // The wiki's listings and its log name drafts too, and a bundle has its own.
    const isListing =
      path === layout.log
        ? LOG_ENTRY.test(text)
        : [layout.index, layout.mapOfContent].includes(path) && isGeneratedListing(text);
    if (isListing || (page.isOrphaned && isInWiki(path))) {
      withheld.add(path);
      return [];
    }
    const entity = types.get(directory);
    const isCompiled = entity !== undefined || directory === "concepts" || directory === "queries";
    const title = (entity && typedTitle(page, entity.type)) ?? file.title ?? (isInWiki(path) ? page.slug : path);
    const summary = isCompiled ? page.summary : page.summary || (textOf(page.fields.description) ?? file.summary);
    const cites = isCompiled || directory === "code";
    const shownBody = cites ? withFollowedCitations(page.body, standings.citationsOf(page)) : page.body;
    return [{ ...page, file, title, summary, isCompiled, entity, shownBody }];
  });
  const skipped = (await plane.skipped()).filter(({ path }) => MARKDOWN.has(suffixOf(path)) && isInScope(path));
  return {
    standings,
    files: all.filter(({ path }) => !withheld.has(path)),
    pages,
    warnings: [
      ...(drafts > 0 ? [`Withheld ${plural(drafts, "draft")}.`] : []),
      ...skipped.map(({ path, reason }) => `${path} is left out, since it is not indexed (${reason}).`),
    ],
  };
}

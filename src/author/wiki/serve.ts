import { parseWikiPage, type WikiPage } from "../../formats/wiki-page.js";
import { folderOf, stemOf } from "../../model/paths.js";
import type { ServedPage } from "../../model/wiki.js";
import type { Project } from "../review/kind.js";
import { withFollowedCitations } from "./cited-files.js";
import { PageStandings } from "./freshness.js";
import { openWiki } from "./wiki.js";

/** For one answer. The function takes a page's path from the root and its text, and writes nothing. */
export function pageServer(project: Project): (path: string, text: string) => ServedPage {
  const wiki = openWiki(project);
  const standings = new PageStandings(wiki);
  return (path, text) => {
    const place = { directory: folderOf(path).slice(wiki.layout.wiki.length + 1), slug: stemOf(path) };
    return served(standings, parseWikiPage(place, path, text));
  };
}

export function served(standings: PageStandings, page: WikiPage): ServedPage {
  const citations = standings.citationsOf(page);
  return { freshness: standings.freshnessOf(page), citations, show: (text) => withFollowedCitations(text, citations) };
}

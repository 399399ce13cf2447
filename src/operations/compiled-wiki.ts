// What the disk says about a compiled wiki: its state, its queue and its last lint.
import type { Project } from "../author/review/kind.js";
import { readCandidates } from "../author/wiki/candidates.js";
import { PageStandings } from "../author/wiki/freshness.js";
import { journalWarnings } from "../author/wiki/journal.js";
import { openWiki, orWarn, readJson } from "../author/wiki/wiki.js";
import { readLintSummary } from "../formats/compile-state.js";
import { parseWikiPage } from "../formats/wiki-page.js";
import type { CompiledWiki } from "../retrieve/context/wiki.js";

export function compiledWiki(project: Project): CompiledWiki {
  const wiki = openWiki(project);
  const standings = new PageStandings(wiki);
  const { status } = standings.state;
  const unreadable = `${wiki.layout.state} is ${status === "too-new" ? "of a newer version" : "damaged"}`;
  return {
    wikiFolder: wiki.layout.wiki,
    sourcesFolder: wiki.layout.sources,
    isCompiled: status !== "missing",
    pendingCandidates: orWarn(wiki, () => readCandidates(wiki).length) ?? 0,
    lint: readLintSummary(readJson(wiki, wiki.layout.lastLint)),
    warnings: [
      ...(status === "corrupt" || status === "too-new"
        ? [{ code: "state-unavailable", message: `${unreadable}, so no compiled page is known to be fresh.` }]
        : []),
      ...journalWarnings(wiki),
    ],
    freshnessOf: (slug, text) => standings.freshnessOf(parseWikiPage({ directory: "concepts", slug }, "", text)),
  };
}

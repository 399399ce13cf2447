// How a compiled wiki stands: its pages, its state, its queue and its last lint.
import type { Project } from "../../author/review/kind.js";
import { readCandidates } from "../../author/wiki/candidates.js";
import { PageStandings } from "../../author/wiki/freshness.js";
import { journalWarnings } from "../../author/wiki/journal.js";
import { withWikiLock } from "../../author/wiki/lock.js";
import { sourceChanges } from "../../author/wiki/sources.js";
import { isUnsettled, missingBaselines, recordBaselines } from "../../author/wiki/upkeep.js";
import { openWiki, orWarn, readJson, readPages, readState, type Wiki } from "../../author/wiki/wiki.js";
import { type CompileState, readLintSummary } from "../../formats/compile-state.js";
import { groupBy } from "../../model/collections.js";
import type { Freshness, PackWarning } from "../../model/context-pack.js";
import { WikiplaneError } from "../../model/errors.js";
import { compareText } from "../../model/paths.js";
import type { WikiStatus } from "../../model/wiki.js";
import type { CompiledWiki } from "../../retrieve/context/wiki.js";
import { projectOf } from "../authoring.js";
import { profileSummary, profileWarnings } from "../profile/health.js";
import { pendingCount } from "../review.js";
import type { Workspace } from "../workspace.js";

const MAX_LISTED = 100;

/** What a context pack needs. */
export async function compiledWiki(project: Project): Promise<CompiledWiki> {
  const wiki = openWiki(project);
  const state = readState(wiki);
  return {
    wikiFolder: wiki.layout.wiki,
    sourcesFolder: wiki.layout.sources,
    isCompiled: state.status !== "missing",
    pendingCandidates: pendingCount(project),
    lint: readLintSummary(readJson(wiki, wiki.layout.lastLint)),
    warnings: [...warningsOf(wiki, state), ...(await profileWarnings(wiki))],
  };
}

/** llmwiki's status. It needs no index. */
export async function wikiStatus(workspace: Workspace): Promise<WikiStatus> {
  const problems = new Set<string>();
  const wiki = openWiki({ ...projectOf(workspace), warn: (message) => problems.add(message) });
  const standings = new PageStandings(wiki);
  const { state } = standings;
  const pages = (orWarn(wiki, () => readPages(wiki)) ?? []).filter(({ title }) => title !== undefined);
  const live = groupBy(
    pages.filter((page) => !page.isOrphaned),
    (page) => page.directory,
  );
  const [concepts = 0, queries = 0, code = 0] = ["concepts", "queries", "code"].map((name) => live.get(name)?.length);
  const byFreshness = groupBy(pages, (page) => standings.freshnessOf(page));
  const named = (freshness: Freshness): string[] =>
    (byFreshness.get(freshness) ?? [])
      .map(({ directory, slug, id }) => (directory === "concepts" ? slug : id))
      .sort(compareText);
  const [stale, orphaned] = [named("stale"), named("orphaned")];
  // Against a state that cannot be read, every source would pass for new.
  const changes = (/^(?:ok|missing)$/.test(state.status) && orWarn(wiki, () => sourceChanges(wiki, state))) || [];
  const pendingCandidates = orWarn(wiki, () => readCandidates(wiki).length) ?? 0;
  const profile = await profileSummary(wiki);
  const warnings = [
    ...warningsOf(wiki, state),
    ...[...problems].slice(0, MAX_LISTED).map((message) => ({ code: "file-unreadable", message })),
  ];
  return {
    pages: { concepts, queries, ...(code > 0 && { code }), total: concepts + queries + code },
    sources: state.sources.size,
    lastCompiledAt:
      [...state.sources.values()]
        .map(({ compiledAt }) => compiledAt)
        .sort()
        .at(-1) || null,
    stalePages: stale.slice(0, MAX_LISTED),
    staleCount: stale.length,
    orphanedPages: orphaned.slice(0, MAX_LISTED),
    orphanedCount: orphaned.length,
    stateStatus: state.status,
    pendingCandidates,
    pendingChanges: changes.slice(0, MAX_LISTED),
    pendingChangesCount: changes.length,
    ...(warnings.length > 0 && { warnings }),
    ...(profile && { profile }),
  };
}

/**
 * Records what an adopted wiki's pages cite while their sources still match the state, and returns for how many pages.
 * It does not wait for a compile under way, which does the same.
 */
export async function adoptCitations(workspace: Workspace): Promise<number> {
  const project = projectOf(workspace);
  try {
    return missingBaselines(openWiki(project)).size === 0 ? 0 : await withWikiLock(project, recordBaselines, 0);
  } catch (error) {
    if (!(error instanceof WikiplaneError)) throw error;
    project.warn(`What the wiki's pages cite was not recorded. ${error.message}`);
    return 0;
  }
}

/** Rolls back or finishes what a killed writer left of a change. One that is still at work is not waited for. */
export async function settleWiki(workspace: Workspace): Promise<void> {
  const project = projectOf(workspace);
  if (!isUnsettled(openWiki(project))) return;
  try {
    await withWikiLock(project, () => {}, 0);
  } catch (error) {
    if (!(error instanceof WikiplaneError)) throw error;
    if (error.code !== "busy") project.warn(`An earlier change of the wiki is still half done. ${error.message}`);
  }
}

function warningsOf(wiki: Wiki, { status }: CompileState): PackWarning[] {
  const cause = `${wiki.layout.state} is ${status === "too-new" ? "of a newer version" : "damaged"}`;
  const unreadable = { code: "state-unavailable", message: `${cause}, so no compiled page is known to be fresh.` };
  return [...(status === "corrupt" || status === "too-new" ? [unreadable] : []), ...journalWarnings(wiki)];
}

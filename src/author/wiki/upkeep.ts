// What keeps published pages right without a model: links to new pages, baselines, and citations whose lines moved.
import { renderBaseline } from "../../formats/baseline.js";
import type { Candidate } from "../../formats/candidate.js";
import { citationText, readCitations } from "../../formats/citations.js";
import { ownersBySlug } from "../../formats/compile-state.js";
import { linkResolver } from "../../formats/link-targets.js";
import { mentionLinker, repairLinks } from "../../formats/linking.js";
import { type WikiPage, withBody } from "../../formats/wiki-page.js";
import { cached, groupBy } from "../../model/collections.js";
import { UNLINKED_FILE } from "../../project/compile-files.js";
import { removeProjectFile, writeProjectFile } from "../../project/files.js";
import { isRecord, stringsOf } from "../../text/json.js";
import { placeOf, readCandidates } from "./candidates.js";
import { CitedFiles } from "./cited-files.js";
import { type FileChanges, hasOpenJournal } from "./journal.js";
import { rebuildListings } from "./listings.js";
import type { LockedWiki } from "./lock.js";
import { type PageDraft, publish } from "./publish.js";
import { sourceStanding } from "./sources.js";
import { baselineOf, baselinePath, baselineReader, orWarn, readJson, readPages, readState, type Wiki } from "./wiki.js";

/** Page ids. */
interface DueLinks {
  written: string[];
  created: string[];
}

/**
 * Changes pages, and then brings links and listings up to date. What is due is noted first, so that the next writer
 * does it if this one is killed in between.
 */
export function withUpkeep(wiki: LockedWiki, change: () => void, links: DueLinks = { written: [], created: [] }): void {
  const earlier = notedLinks(wiki);
  const due = {
    written: [...(earlier?.written ?? []), ...links.written],
    created: [...(earlier?.created ?? []), ...links.created],
  };
  writeProjectFile(wiki.root, UNLINKED_FILE, JSON.stringify(due));
  try {
    change();
  } catch (error) {
    if (!earlier) orWarn(wiki, () => removeProjectFile(wiki.root, UNLINKED_FILE));
    throw error;
  }
  keepUp(wiki, due);
}

/** Does what a writer that was cut short has noted. Call it with the lock. */
export function finishUpkeep(wiki: LockedWiki): void {
  const due = notedLinks(wiki);
  if (due) orWarn(wiki, () => keepUp(wiki, due));
}

/** Whether a writer is at work, or was cut short. Taking the lock waits for the one, and clears up after the other. */
export function isUnsettled(wiki: Wiki): boolean {
  return notedLinks(wiki) !== undefined || hasOpenJournal(wiki);
}

function notedLinks(wiki: Wiki): DueLinks | undefined {
  const noted = readJson(wiki, UNLINKED_FILE);
  return isRecord(noted) ? { written: stringsOf(noted.written), created: stringsOf(noted.created) } : undefined;
}

function keepUp(wiki: LockedWiki, due: DueLinks): void {
  relink(wiki, due);
  if (rebuildListings(wiki)) removeProjectFile(wiki.root, UNLINKED_FILE);
}

/**
 * Links the pages in `written` to every concept that they mention, and all other concepts to those in `created`. Both
 * hold page ids.
 */
function relink(wiki: LockedWiki, changed: DueLinks): void {
  const [written, created] = [new Set(changed.written), new Set(changed.created)];
  if (written.size + created.size === 0) return;
  const pages = readPages(wiki).filter((page) => !page.isOrphaned);
  const linkable = pages.filter(({ directory }) => directory === "concepts" || directory === "code");
  const targets = linkable.flatMap(({ id, slug, title }) => (title === undefined ? [] : { id, slug, title }));
  const [linkAll, linkNew] = [mentionLinker(targets), mentionLinker(targets.filter(({ id }) => created.has(id)))];
  const candidates = readCandidates(wiki);
  const resolve = linkResolver([
    ...candidates.map((one) => ({ ...placeOf(one), title: one.title, aliases: [] })),
    ...pages,
  ]);
  const slugs = targets.map(({ slug }) => slug);
  const isWritten = ({ id }: WikiPage): boolean => written.has(id) || created.has(id);
  const due = linkable.filter((page) => isWritten(page) || created.size > 0);
  const drafts = withOtherLinks(wiki, due, candidates, (body, page) =>
    (isWritten(page) ? linkAll : linkNew)(repairLinks(body, resolve, slugs), page.slug),
  );
  publish(wiki, { pages: drafts });
}

/** The pages that `link` changes. The generated body gets the same links, so they never pass for a person's edit. */
export function withOtherLinks(
  wiki: Wiki,
  pages: WikiPage[],
  waiting: Candidate[],
  link: (body: string, page: WikiPage) => string,
): PageDraft[] {
  // A change of a page would keep the draft that waits for it from being approved.
  const awaited = new Set(waiting.map(placeOf).map(({ directory, slug }) => `${directory}/${slug}`));
  return pages.flatMap((page): PageDraft[] => {
    const body = page.isImported || awaited.has(page.id) ? page.body : link(page.body, page);
    if (body === page.body) return [];
    const { generated, ...rest } = baselineOf(wiki, page) ?? { citations: [] };
    return [
      { ...page, text: withBody(page, body), baseline: { ...rest, generated: generated && link(generated, page) } },
    ];
  });
}

/**
 * The baselines that lack a citation which can be recorded safely: its source still matches the state and owns the
 * page, so its lines are those that were cited.
 */
export function missingBaselines(wiki: Wiki, pages = readPages(wiki, ["concepts"])): FileChanges {
  const state = readState(wiki);
  const owners = ownersBySlug(state);
  const cited = new CitedFiles(wiki);
  const baselineAt = baselineReader(wiki);
  const standings = new Map<string, string>();
  const isUnchanged = (id: string): boolean =>
    cached(standings, id, () => sourceStanding(wiki, id, state.sources.get(id)?.hash ?? "")) === "same";
  const drafts = [wiki.layout.candidates, wiki.layout.rejectedCandidates].flatMap((folder) =>
    readCandidates(wiki, folder),
  );
  const draftsBySlug = groupBy(drafts, ({ slug }) => slug);
  // While a newer draft was held back, the state may have moved on without the page.
  const isPassedOver = ({ slug, updatedAt = "" }: WikiPage): boolean =>
    draftsBySlug.get(slug)?.some(({ generatedAt }) => generatedAt > updatedAt) ?? false;
  const changes: FileChanges = new Map();
  for (const page of pages) {
    const own = owners.get(page.slug);
    if (!own || state.frozenSlugs.includes(page.slug) || isPassedOver(page)) continue;
    const baseline = baselineAt(page) ?? { citations: [] };
    const recorded = new Set(baseline.citations.map(citationText));
    const added = readCitations(page.body)
      .filter(
        (citation) =>
          !recorded.has(citationText(citation)) && own.includes(citation.file) && isUnchanged(citation.file),
      )
      .flatMap((citation) => cited.textOf(page.directory, citation.file)?.cite(citation) ?? []);
    if (added.length > 0)
      changes.set(
        baselinePath(wiki, page),
        renderBaseline({ ...baseline, citations: [...baseline.citations, ...added] }, page.updatedAt),
      );
  }
  return changes;
}

/** Call it before the state changes. Returns how many pages got one. */
export function recordBaselines(wiki: LockedWiki): number {
  const changes = missingBaselines(wiki);
  // One that a power cut loses is recorded again, so thousands need not each wait for the disk.
  for (const [path, text = ""] of changes) writeProjectFile(wiki.root, path, text, undefined, false);
  return changes.size;
}

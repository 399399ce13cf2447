// What a decision on candidate pages does to the wiki.
import type { Candidate } from "../../formats/candidate.js";
import { citationText } from "../../formats/citations.js";
import type { CompileState } from "../../formats/compile-state.js";
import { distinct } from "../../model/collections.js";
import { WikiplaneError } from "../../model/errors.js";
import { folderOf } from "../../model/paths.js";
import { readOwnFile } from "../own-files.js";
import { candidatePath, placeOf } from "../wiki/candidates.js";
import { CitedFiles } from "../wiki/cited-files.js";
import { changeFiles, type FileChanges } from "../wiki/journal.js";
import { appendLog } from "../wiki/listings.js";
import type { LockedWiki } from "../wiki/lock.js";
import { type PageDraft, publish, writableState } from "../wiki/publish.js";
import { recordBaselines, withUpkeep } from "../wiki/upkeep.js";
import type { Wiki } from "../wiki/wiki.js";
import { baselineOfDraft, changeOf, sourcesToRestore } from "./candidates.js";

/** Publishes them in one step. Each must be free of obstacles, and for a page of its own. */
export function approveCandidates(wiki: LockedWiki, approved: Candidate[]): void {
  if (approved.length === 0) return;
  const state = writableState(wiki);
  const compiled = approved.filter(
    (one) => one.sourceStates && placeOf(one).directory === "concepts" && !isVerbatim(one),
  );
  if (compiled.length > 0) recordBaselines(wiki);
  const files: FileChanges = new Map();
  const [written, created]: [string[], string[]] = [[], []];
  const pages = approved.map((candidate): PageDraft => {
    const { path, before, after: text } = changeOf(wiki, candidate);
    const place = { directory: folderOf(path).slice(wiki.layout.wiki.length + 1), slug: candidate.slug };
    for (const [source, content] of sourcesToRestore(wiki, candidate))
      if (!files.has(source)) files.set(source, content);
    files.set(candidatePath(wiki, candidate.id), undefined);
    if (!isVerbatim(candidate)) (before === undefined ? created : written).push(`${place.directory}/${place.slug}`);
    return { ...place, text, baseline: baselineOfDraft(wiki, candidate) };
  });
  for (const candidate of compiled) recordInState(state, candidate);
  withUpkeep(wiki, () => publish(wiki, { pages, files, ...(compiled.length > 0 && { state }) }), { written, created });
  appendLog(wiki, "review", "approved", {
    Pages: pages.map(({ directory, slug }) => `[[${directory}/${slug}]]`).join(", "),
  });
}

export function rejectCandidates(wiki: LockedWiki, rejected: Candidate[]): void {
  const moves = rejected.flatMap(({ id }): [string, string | undefined][] => [
    [`${wiki.layout.rejectedCandidates}/${id}.json`, readOwnFile(wiki.root, candidatePath(wiki, id))],
    [candidatePath(wiki, id), undefined],
  ]);
  changeFiles(wiki, new Map(moves));
}

/** The generated body stays as it was, so a later compile takes the difference for a person's edit and keeps it. */
export function editedCandidate(wiki: Wiki, candidate: Candidate, text: string): Candidate {
  const { directory } = placeOf(candidate);
  const cited = new CitedFiles(wiki, sourcesToRestore(wiki, candidate));
  const drafted = new Set(cited.follow(directory, candidate.body, undefined).map(({ written }) => written));
  const tolerated = new Set([...drafted, ...cited.check(directory, candidate.body).map(({ citation }) => citation)]);
  const problem = cited.check(directory, text).find(({ citation }) => !tolerated.has(citation));
  if (problem)
    throw new WikiplaneError("usage", `The edited page has a citation that does not hold. ${problem.message}`);
  const baseline = baselineOfDraft(wiki, candidate);
  const added = cited.record(directory, text).filter((record) => !drafted.has(citationText(record)));
  return { ...candidate, body: text, baseline: { ...baseline, citations: [...baseline.citations, ...added] } };
}

/** An imported or typed page is someone's own text: it is not linked, and no source owns it. */
function isVerbatim({ reviewMode, targetEntityType }: Candidate): boolean {
  return reviewMode === "imported" || targetEntityType !== undefined;
}

/** Only this page joins each source's concepts: the others that were drafted with it may still wait. */
function recordInState(state: CompileState, { slug, sourceStates = {} }: Candidate): void {
  for (const [id, drafted] of Object.entries(sourceStates)) {
    const known = state.sources.get(id);
    state.sources.set(id, {
      ...known,
      ...drafted,
      concepts: distinct([...(known?.concepts ?? []), slug]),
      compiledAt: new Date().toISOString(),
    });
  }
  state.frozenSlugs = state.frozenSlugs.filter((frozen) => frozen !== slug);
}

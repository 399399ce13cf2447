// Compiled, imported and typed pages as the queue shows them.
import { lstatSync } from "node:fs";
import { join } from "node:path";
import type { Baseline } from "../../formats/baseline.js";
import type { Candidate } from "../../formats/candidate.js";
import { citationText } from "../../formats/citations.js";
import { type PagePlace, parseWikiPage, type WikiPage } from "../../formats/wiki-page.js";
import { folderOf } from "../../model/paths.js";
import type { CandidateDetail } from "../../model/wiki.js";
import { PAGE_DIRECTORIES } from "../../project/wiki-folders.js";
import { sha256 } from "../../text/hash.js";
import { redactSecrets } from "../../text/secrets.js";
import { readOwnFile } from "../own-files.js";
import { typedDestination } from "../profile/typed-pages.js";
import { candidatePath, placeOf, readCandidates } from "../wiki/candidates.js";
import { CitedFiles } from "../wiki/cited-files.js";
import { sourceStanding } from "../wiki/sources.js";
import { openWiki, pagePath, type Wiki } from "../wiki/wiki.js";
import type { FileChange, Project, Submission } from "./kind.js";

const MAX_EVIDENCE = 200;
const MAX_EVIDENCE_LENGTH = 4000;
/** A checkout or a copy gives its files times that lie this close. */
const SAME_MOMENT_MS = 5000;

/** An approved one leaves no record but its page. */
export function candidates(project: Project, isHistoryWanted: boolean): Submission[] {
  const wiki = openWiki(project);
  const submission = (candidate: Candidate, status: "pending" | "rejected"): Submission => {
    const { id, title, by, reviewMode, generatedAt } = candidate;
    const { directory, slug } = placeOf(candidate);
    const author = by ?? (reviewMode === "imported" ? "import" : "compiler");
    return {
      item: { id, kind: "page", status, title, target: `${directory}/${slug}`, by: author, created_at: generatedAt },
      change: () => changeOf(wiki, candidate),
      detail: () => detailOf(wiki, candidate),
      isEditable: true,
      candidate,
    };
  };
  const rejected = isHistoryWanted ? readCandidates(wiki, wiki.layout.rejectedCandidates) : [];
  return [
    ...readCandidates(wiki).map((one) => submission(one, "pending")),
    ...rejected.map((one) => submission(one, "rejected")),
  ];
}

export function changeOf(wiki: Wiki, candidate: Candidate): FileChange {
  const { targetEntityType: type, slug, body: after } = candidate;
  const place = placeOf(candidate);
  const { path, obstacle } =
    type === undefined ? plainDestination(wiki, place, after) : typedDestination(wiki, type, slug, after);
  const before = readOwnFile(wiki.root, path);
  const live = before === undefined ? undefined : parseWikiPage(place, path, before);
  const changed = `${path} has changed since this draft was made, and approval would undo that. Reject it, and have the page drafted again.`;
  return { path, before, after, obstacle: before !== after && hasChanged(wiki, candidate, live) ? changed : obstacle };
}

function plainDestination(wiki: Wiki, place: PagePlace, text: string): { path: string; obstacle?: string } {
  const path = pagePath(wiki, place);
  const { title, body } = parseWikiPage(place, path, text);
  // Naming a type's folder must not be a way round that type's rules.
  if (!PAGE_DIRECTORIES.includes(place.directory))
    return { path, obstacle: `Only a page of a profile's type can go in ${folderOf(path)}/.` };
  return title === undefined || body === ""
    ? { path, obstacle: "A page needs a title in its front matter, and some text." }
    : { path };
}

/** The candidate's own. One that llmwiki drafted has none, so what it cites is taken from the sources that are unchanged. */
export function baselineOfDraft(wiki: Wiki, candidate: Candidate): Baseline {
  if (candidate.baseline) return candidate.baseline;
  const place = placeOf(candidate);
  const { body } = parseWikiPage(place, "", candidate.body);
  const unchanged = Object.entries(candidate.sourceStates ?? {}).flatMap(([id, { hash }]) =>
    sourceStanding(wiki, id, hash) === "same" ? id : [],
  );
  const citations = new CitedFiles(wiki).record(place.directory, body).filter(({ file }) => unchanged.includes(file));
  return { generated: candidate.sourceStates && body, citations };
}

/** By path from the root. A source that is there already is never replaced. */
export function sourcesToRestore({ root, layout }: Wiki, { restoredSources = {} }: Candidate): [string, string][] {
  return Object.entries(restoredSources)
    .map(([id, text]): [string, string] => [`${layout.sources}/${id}`, text])
    .filter(([path]) => !lstatSync(join(root, path), { throwIfNoEntry: false }));
}

function hasChanged(wiki: Wiki, candidate: Candidate, page: WikiPage | undefined): boolean {
  const { expectedTargetHash: expected, expectTargetAbsent, generatedAt, id } = candidate;
  if (expectTargetAbsent) return page !== undefined;
  if (expected !== undefined)
    return !page || ![page.text, page.text.replaceAll("\n", "\r\n")].map(sha256).includes(expected);
  if (!page) return false;
  // Older releases of llmwiki record nothing of the page, so only times can tell.
  const modifiedMs = (path: string): number =>
    lstatSync(join(wiki.root, path), { throwIfNoEntry: false })?.mtimeMs ?? Number.POSITIVE_INFINITY;
  const updatedMs = Date.parse(page.updatedAt ?? "");
  return (
    updatedMs > Date.parse(generatedAt) || modifiedMs(page.path) > modifiedMs(candidatePath(wiki, id)) + SAME_MOMENT_MS
  );
}

function detailOf(wiki: Wiki, candidate: Candidate): CandidateDetail {
  const { directory } = placeOf(candidate);
  const restored = sourcesToRestore(wiki, candidate);
  const cited = new CitedFiles(wiki, restored);
  const baseline = baselineOfDraft(wiki, candidate);
  const recorded = new Map(baseline.citations.map((record) => [citationText(record), record.text]));
  const followed = cited.follow(directory, candidate.body, baseline);
  const evidence = followed.slice(0, MAX_EVIDENCE).map((citation) => {
    const { file, start, end, written, status } = citation;
    // A record may come with a clone, so the file itself is quoted wherever it still can be.
    const isAsCited = status !== "changed" && status !== "gone";
    const text =
      start === undefined
        ? ""
        : isAsCited
          ? cited.textOf(directory, file)?.lines.slice(start, end)
          : recorded.get(written);
    return { ...citation, text: redactSecrets(text ?? "").slice(0, MAX_EVIDENCE_LENGTH) };
  });
  return {
    held_reasons: candidate.heldReasons.map(({ code, detail }) => ({
      code,
      ...(detail && { detail: redactSecrets(detail) }),
    })),
    sources: candidate.sources,
    evidence,
    added_files: restored.map(([path]) => path),
  };
}

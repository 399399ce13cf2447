// Pages that wait for review, and the policy that sends them there.
import { randomBytes } from "node:crypto";
import {
  type Candidate,
  type CandidateDraft,
  directoryOf,
  type HeldReason,
  toCandidate,
} from "../../formats/candidate.js";
import type { PagePlace, WikiPage } from "../../formats/wiki-page.js";
import { leastLinks } from "../../formats/wiki-settings.js";
import { readWikilinks } from "../../formats/wiki-text.js";
import { messageOf, WikiplaneError } from "../../model/errors.js";
import { listProjectFolder } from "../../project/files.js";
import { sha256 } from "../../text/hash.js";
import { readOwnFile } from "../own-files.js";
import { CitedFiles } from "./cited-files.js";
import { changeFiles, type FileChanges } from "./journal.js";
import type { LockedWiki } from "./lock.js";
import { baselineFor, checkPlace, type PageDraft } from "./publish.js";
import { readPage, readSchema, readSettings, type Wiki } from "./wiki.js";

/** Those that wait, by id. A file that cannot be understood costs a warning. */
export function readCandidates(wiki: Wiki, folder = wiki.layout.candidates): Candidate[] {
  const names = listProjectFolder(wiki.root, folder).filter((name) => name.endsWith(".json"));
  return names.flatMap((name) => {
    const path = `${folder}/${name}`;
    try {
      const text = readOwnFile(wiki.root, path);
      return text === undefined ? [] : toCandidate(name.slice(0, -".json".length), JSON.parse(text));
    } catch (error) {
      wiki.warn(
        error instanceof WikiplaneError
          ? error.message
          : `${path} is left out of the review queue: ${messageOf(error)}.`,
      );
      return [];
    }
  });
}

export function placeOf(candidate: CandidateDraft): PagePlace {
  return { directory: directoryOf(candidate), slug: candidate.slug };
}

export function candidatePath({ layout }: Wiki, id: string): string {
  return `${layout.candidates}/${id}.json`;
}

/**
 * Stages all of them or none. A draft replaces the one that waits for the same page, and keeps its id. What the
 * destination holds and what the draft cites are recorded now, unless the draft gives them. `generated` and `origin` are as for
 * `publish`.
 */
export function stageCandidates(
  wiki: LockedWiki,
  drafts: (CandidateDraft & Pick<PageDraft, "generated" | "origin">)[],
  cited?: CitedFiles,
): Candidate[] {
  const keyOf = (draft: CandidateDraft): string => `${directoryOf(draft)}/${draft.slug}`;
  const ids = new Map(readCandidates(wiki).map((waiting) => [keyOf(waiting), waiting.id]));
  const brought = new Map(
    drafts.flatMap(({ restoredSources = {} }) =>
      Object.entries(restoredSources).map(([id, text]) => [`${wiki.layout.sources}/${id}`, text] as const),
    ),
  );
  const citedFiles = cited ?? new CitedFiles(wiki, brought);
  const changes: FileChanges = new Map();
  const staged = drafts.map(({ generated, origin, ...draft }) => {
    const place = placeOf(draft);
    checkPlace(wiki, place);
    const id = ids.get(keyOf(draft)) ?? `${draft.slug}-${randomBytes(4).toString("hex")}`;
    ids.set(keyOf(draft), id);
    const candidate = checked(id, {
      id,
      ...draft,
      generatedAt: new Date().toISOString(),
      ...(draft.expectedTargetHash === undefined && !draft.expectTargetAbsent && expectationOf(readPage(wiki, place))),
      baseline: draft.baseline ?? baselineFor(wiki, { ...place, text: draft.body, generated, origin }, citedFiles),
    });
    changes.set(candidatePath(wiki, id), JSON.stringify(candidate, null, 2));
    return candidate;
  });
  changeFiles(wiki, changes);
  return staged;
}

/** What a draft records of the page that it would replace. */
export function expectationOf(
  page: WikiPage | undefined,
): Pick<Candidate, "expectedTargetHash" | "expectTargetAbsent"> {
  return page ? { expectedTargetHash: sha256(page.text) } : { expectTargetAbsent: true };
}

/**
 * Reads the settings once. The function gives the reasons for which the review policy holds a page, and none if it
 * may be published. `citationProblems` says what was wrong with the citations as the model wrote them.
 */
export function reviewPolicy(wiki: Wiki): (page: WikiPage, citationProblems?: string[]) => HeldReason[] {
  const { hold, lowConfidenceThreshold: least, treatMissingConfidenceAs } = readSettings(wiki).review;
  const schema = readSchema(wiki);
  return ({ confidence, contradictedBy, kind, body }, citationProblems = []) => {
    const [links, wanted] = [readWikilinks(body).length, leastLinks(schema, kind)];
    const isUnsure = confidence === undefined ? treatMissingConfidenceAs === "low" : confidence < least;
    const details = {
      "low-confidence":
        isUnsure && (confidence === undefined ? "no confidence given" : `confidence ${confidence} < ${least}`),
      contradicted: contradictedBy.map(({ slug, reason }) => (reason ? `${slug}: ${reason}` : slug)).join("; "),
      "schema-violating": links < wanted && `${links} of the ${wanted} links that its kind needs`,
      "provenance-violating": citationProblems.join(" "),
    };
    const holdsAll = hold.includes("all");
    const reasons = Object.entries(details).flatMap(([code, detail]) =>
      detail && (holdsAll || hold.includes(code)) ? { code, detail } : [],
    );
    return holdsAll ? [{ code: "all" }, ...reasons] : reasons;
  };
}

function checked(id: string, record: object): Candidate {
  try {
    return toCandidate(id, record);
  } catch (error) {
    throw new WikiplaneError("usage", `${id} cannot be staged: ${messageOf(error)}.`);
  }
}

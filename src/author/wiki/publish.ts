// Puts pages in the wiki, each with its baseline.
import { type Baseline, renderBaseline } from "../../formats/baseline.js";
import { citationText, readCitations } from "../../formats/citations.js";
import { type CompileState, renderCompileState } from "../../formats/compile-state.js";
import { isSafeName } from "../../formats/slug.js";
import { type PagePlace, parseWikiPage } from "../../formats/wiki-page.js";
import { WikiplaneError } from "../../model/errors.js";
import { checkIsOurs, readOwnFile } from "../own-files.js";
import { CitedFiles } from "./cited-files.js";
import { changeFiles, type FileChanges } from "./journal.js";
import type { LockedWiki } from "./lock.js";
import { baselineOf, baselinePath, pagePath, readState, type Wiki } from "./wiki.js";

export interface PageDraft extends PagePlace {
  /** The whole file. */
  text: string;
  /** The body as a model wrote it, before a person's edits were merged in. Left out, the earlier one is kept. */
  generated?: string;
  /** Kept in the baseline. Left out, the earlier one is kept. */
  origin?: unknown;
  /** In place of the baseline that would be recorded now. */
  baseline?: Baseline;
}

export interface Publication {
  pages?: PageDraft[];
  /** Each goes with its baseline. */
  removedPages?: PagePlace[];
  /** Any other files. */
  files?: FileChanges;
  state?: CompileState;
  /** Give the one that checked the pages, so that their baselines hold the very text that was checked. */
  cited?: CitedFiles;
}

/** Makes all the changes or none. Links, listings (`withUpkeep`) and the log are the caller's to bring up to date. */
export function publish(wiki: LockedWiki, { pages = [], removedPages = [], files, state, cited }: Publication): void {
  const changes: FileChanges = new Map(files);
  const citedFiles =
    cited ??
    new CitedFiles(
      wiki,
      [...changes].flatMap(([path, text]) => (text ? [[path, text] as const] : [])),
    );
  for (const place of [...removedPages, ...pages]) checkPlace(wiki, place);
  for (const place of removedPages)
    changes.set(pagePath(wiki, place), undefined).set(baselinePath(wiki, place), undefined);
  for (const page of pages) {
    const baseline = page.baseline ?? baselineFor(wiki, page, citedFiles);
    const isEmpty =
      baseline.generated === undefined && baseline.origin === undefined && baseline.citations.length === 0;
    changes.set(
      baselinePath(wiki, page),
      isEmpty ? undefined : renderBaseline(baseline, parseWikiPage(page, "", page.text).updatedAt),
    );
    changes.set(pagePath(wiki, page), page.text);
  }
  if (state) {
    const { layout, root } = wiki;
    if (writableState(wiki).status === "corrupt") changes.set(`${layout.state}.bak`, readOwnFile(root, layout.state));
    changes.set(layout.state, renderCompileState(state));
  }
  changeFiles(wiki, changes);
}

/** The state, unless a newer program wrote it. A damaged one reads as empty, and `publish` keeps a copy of it. */
export function writableState(wiki: Wiki): CompileState {
  const state = readState(wiki);
  if (state.status !== "too-new") return state;
  throw new WikiplaneError(
    "conflict",
    `${wiki.layout.state} is of a newer version than wikiplane knows, so the wiki is not changed.`,
    "Upgrade wikiplane, or use the program that wrote it.",
  );
}

/**
 * A citation that a model has just written is recorded from its file. One that the page had before keeps its record,
 * since its claim was made about the text of that time. A compile renumbers those whose lines have moved, so the record
 * under their new numbers is another citation's.
 */
export function baselineFor(wiki: Wiki, draft: PageDraft, cited: CitedFiles): Baseline {
  const old = baselineOf(wiki, draft);
  const { body } = parseWikiPage(draft, "", draft.text);
  const renewed = new Set(readCitations(draft.generated ?? "").map(citationText));
  const earlier = new Map(old?.citations.map((record) => [citationText(record), record]));
  const written = readCitations(body);
  if (draft.generated !== undefined && written.some((citation) => !renewed.has(citationText(citation)))) {
    for (const record of earlier.values()) {
      const now = cited.textOf(draft.directory, record.file)?.locate(record);
      if (now?.status === "moved") renewed.add(citationText({ ...record, ...now }));
    }
  }
  const citations = written.flatMap((citation) => {
    const key = citationText(citation);
    const kept = renewed.has(key) ? undefined : earlier.get(key);
    return kept ?? cited.textOf(draft.directory, citation.file)?.cite(citation) ?? [];
  });
  return {
    ...old,
    generated: draft.generated?.trim() ?? old?.generated,
    origin: draft.origin ?? old?.origin,
    citations,
  };
}

export function checkPlace(wiki: Wiki, { directory, slug }: PagePlace): void {
  if (!directory.split("/").every(isSafeName) || /^\.|^$|[\\/\0]/.test(slug))
    throw new WikiplaneError("usage", `"${directory}/${slug}" cannot be the name of a page.`);
  checkIsOurs(wiki.root, `${wiki.layout.wiki}/${directory}`, wiki.config);
}

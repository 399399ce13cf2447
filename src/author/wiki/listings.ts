// Keeps the index, the map of content and the log.
import {
  isGeneratedListing,
  isSameListing,
  logEntry,
  renderIndex,
  renderMapOfContent,
} from "../../formats/listings.js";
import { messageOf } from "../../model/errors.js";
import { PAGE_DIRECTORIES } from "../../project/wiki-folders.js";
import { redactSecrets } from "../../text/secrets.js";
import { appendOwnFile, readOwnFile, writeOwnFile } from "../own-files.js";
import type { LockedWiki } from "./lock.js";
import { orWarn, readPages, type Wiki } from "./wiki.js";

const LOG_ENTRY = /^## \[\d{4}-[^\]\n]*\] /m;

/**
 * A listing that a person wrote or added to is never overwritten, and one that would not change keeps its bytes.
 * Returns false, after a warning, if one could not be written.
 */
export function rebuildListings(wiki: LockedWiki, pages = readPages(wiki)): boolean {
  const listed = pages.flatMap(({ directory, slug, summary, tags, isOrphaned, ...page }) => {
    // A profile's type may keep its title under another key.
    const title = page.title ?? (PAGE_DIRECTORIES.includes(directory) ? undefined : slug);
    return title === undefined || isOrphaned ? [] : { directory, slug, title, summary, tags };
  });
  const listings = [
    [wiki.layout.index, renderIndex(listed, new Date())],
    [wiki.layout.mapOfContent, renderMapOfContent(listed.filter(({ directory }) => directory === "concepts"))],
  ] as const;
  const written = listings.map(([path, text]) => {
    const old = orWarn(wiki, () => readOwnFile(wiki.root, path) ?? null);
    if (old === undefined || (old === null ? listed.length === 0 : isSameListing(old, text))) return true;
    return orWarn(wiki, () => {
      if (old === null || isGeneratedListing(old)) writeOwnFile(wiki.root, path, text);
      else wiki.warn(`${path} holds a person's words, so it is left as it is. Move it away to have it generated.`);
      return true;
    });
  });
  return written.every(Boolean);
}

export const isOurLog = (text: string): boolean => text.trim() === "" || LOG_ENTRY.test(text);

/** Needs no lock. A failure only warns, and a `log.md` that is about something else is left alone. */
export function appendLog(
  wiki: Wiki,
  operation: string,
  text: string,
  details: Record<string, string | number> = {},
): void {
  const { root, layout } = wiki;
  try {
    const old = readOwnFile(root, layout.log) ?? "";
    if (!isOurLog(old)) return;
    const gap = old === "" || old.endsWith("\n\n") ? "" : old.endsWith("\n") ? "\n" : "\n\n";
    appendOwnFile(root, layout.log, gap + redactSecrets(logEntry(operation, text, details, new Date())));
  } catch (error) {
    wiki.warn(`This change is not in the log. ${messageOf(error)}`);
  }
}

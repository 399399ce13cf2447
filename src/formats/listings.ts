// The files that code writes about the wiki: its index, its map of content and its log.
import { addTo, groupBy } from "../model/collections.js";
import { compareText } from "../model/paths.js";
import { oneLine } from "../text/lines.js";
import { asInline } from "./inert-text.js";
import type { WikiPage } from "./wiki-page.js";
import { wikilinkTo } from "./wiki-text.js";

const INDEX_TITLE = "# Knowledge Wiki";
const MAP_TITLE = "# Map of Content";
const FOOTER = /^_\d+ pages \| Generated [^\n]*_$/m;
const INDEX_ROW = /^(?:## .*|- \*\*\[(?:\[[^|]*\|.*\]\]|(?:(?!\]\().)*\]\(.*\))\*\*(?: —.*)?|)$/s;
const MAP_ROW = /^(?:## .*|- \[\[[^|]*\|.*\]\]|)$/;
const SECTIONS = new Map([
  ["concepts", "Concepts"],
  ["queries", "Saved Queries"],
]);
const UNTAGGED = "Uncategorized";
const MAX_LINE_LENGTH = 2000;

export type ListedPage = Pick<WikiPage, "directory" | "slug" | "summary" | "tags"> & { title: string };

export function renderIndex(pages: ListedPage[], now: Date): string {
  const groups = groupBy(byTitle(pages), (page) => page.directory);
  const others = [...groups.keys()].filter((directory) => !SECTIONS.has(directory)).sort(compareText);
  const sections = ["concepts", ...(groups.has("queries") ? ["queries"] : []), ...others].map((directory) => {
    const rows = (groups.get(directory) ?? []).map(({ slug, title, summary }) => {
      const plain = oneLine(summary, MAX_LINE_LENGTH).replace(/\[\[(?:[^[\]|]*\|)?([^[\]]*)\]\]/g, "$1");
      // Elsewhere a slug may be a concept's too.
      const link = SECTIONS.has(directory)
        ? wikilinkTo(slug, title)
        : `[${asInline(title).replaceAll("]", "\\]")}](${encodeURI(`${directory}/${slug}`)}.md)`;
      return `- **${link}**${plain && ` — ${plain}`}\n`;
    });
    const heading = SECTIONS.get(directory) ?? directory.charAt(0).toUpperCase() + directory.slice(1);
    return `## ${heading}\n\n${rows.join("")}`;
  });
  return [`${INDEX_TITLE}\n`, ...sections, `_${pages.length} pages | Generated ${now.toISOString()}_\n`].join("\n");
}

export function renderMapOfContent(concepts: ListedPage[]): string {
  const byTag = new Map<string, string[]>();
  for (const { slug, title, tags } of byTitle(concepts)) {
    for (const tag of new Set(tags.length > 0 ? tags : [UNTAGGED])) {
      addTo(byTag, oneLine(tag, MAX_LINE_LENGTH), `- ${wikilinkTo(slug, title)}\n`);
    }
  }
  const sections = [...byTag]
    .sort(([a], [b]) => Number(a === UNTAGGED) - Number(b === UNTAGGED) || compareNames(a, b))
    .map(([tag, rows]) => `## ${tag}\n\n${rows.join("")}`);
  return [`${MAP_TITLE}\n`, ...sections].join("\n");
}

/** Whether code wrote all of it. One line of a person's makes the file theirs. */
export function isGeneratedListing(text: string): boolean {
  const [title, ...rows] = text.replace(FOOTER, "").trim().split("\n");
  if (title === MAP_TITLE) return rows.every((row) => MAP_ROW.test(row));
  return text.trim() === "" || (title === INDEX_TITLE && FOOTER.test(text) && rows.every((row) => INDEX_ROW.test(row)));
}

/** Whether two listings differ in no more than the time at which they were written. */
export function isSameListing(a: string, b: string): boolean {
  return a.replace(FOOTER, "").trim() === b.replace(FOOTER, "").trim();
}

export function logEntry(operation: string, text: string, details: Record<string, string | number>, now: Date): string {
  const rows = Object.entries(details)
    .filter(([, value]) => value !== "")
    .map(([key, value]) => `- ${key}: ${oneLine(String(value), MAX_LINE_LENGTH)}\n`);
  return `## [${now.toISOString().slice(0, 19)}Z] ${operation} | ${oneLine(text, MAX_LINE_LENGTH)}\n${rows.join("")}\n`;
}

function byTitle(pages: ListedPage[]): ListedPage[] {
  return pages.toSorted((a, b) => compareNames(a.title, b.title) || compareText(a.slug, b.slug));
}

function compareNames(a: string, b: string): number {
  return compareText(a.toLowerCase(), b.toLowerCase()) || compareText(a, b);
}

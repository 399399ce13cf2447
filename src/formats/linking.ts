// Turns a page's mentions of other pages into wikilinks.
import { addTo, cached } from "../model/collections.js";
import { slugOf } from "./slug.js";
import { readWikilinks, redirected, replaceSpans, type Span, wikilinkTo, withoutCode } from "./wiki-text.js";

/** Headings, tables, links of every kind, citations, HTML and addresses. */
const NOT_PROSE =
  /^ {0,3}(?:#{1,6} |\||\[[^[\]\n]{1,200}\]:).*|\[\[[^[\]\n]{0,500}\]\]|\[[^[\]\n]{0,2000}\](?:\([^[)\n]{0,2000}\))?|<[^<>\n]{1,2000}>|\b[a-z][a-z+.-]{1,30}:\/\/\S+/gim;
/** Indented code, a table's row with no bar at its start, and what runs over lines: comments, raw code and formulas. */
const VERBATIM =
  /^(?: {4}|\t)(?![ \t]*(?:[-*+]|\d{1,9}[.)]) ).*|^.* \| .*|<!--[\s\S]*?(?:-->|(?![\s\S]))|<(pre|code)\b[\s\S]*?(?:<\/\1>|(?![\s\S]))|\$\$[^$]{1,2000}\$\$/gm;
const WORD = /[\p{L}\p{N}\p{M}_]+/gu;
/** What joins a word to more of a name: `mill-pond`, `pond.md`, `C++`, `src/pond`. */
const GOES_ON = /^(?:[\p{L}\p{N}\p{M}_+#]|[-./@][\p{L}\p{N}])/u;
const CAME_BEFORE = /(?:[\p{L}\p{N}][-./@]|[#\\/])$/u;
const SHORTEST_ANY_CASE = 4;

interface Target {
  slug: string;
  title: string;
}

/** Prepares the titles once. The function links each whole mention of one in a body, except of the page's own. */
export function mentionLinker(targets: Target[]): (body: string, ownSlug: string) => string {
  const byFirstWord = new Map<string, Target[]>();
  for (const target of targets.toSorted((a, b) => b.title.length - a.title.length)) {
    const [word] = target.title.toLowerCase().match(WORD) ?? [];
    if (word && target.title.length > 1 && !/[[\]|]/.test(target.title)) addTo(byFirstWord, word, target);
  }
  return (body, ownSlug) => {
    const prose = withoutCode(body).replace(VERBATIM, blanked).replace(NOT_PROSE, blanked);
    const mentions: (Span & Target)[] = [];
    for (const { 0: word, index: start } of prose.matchAll(WORD)) {
      if (start < (mentions.at(-1)?.end ?? 0)) continue;
      const target = byFirstWord.get(word.toLowerCase())?.find(({ title }) => isMention(prose, start, title));
      if (target) mentions.push({ ...target, start, end: start + target.title.length });
    }
    return replaceSpans(body, mentions, ({ slug, start, end }) =>
      slug === ownSlug ? body.slice(start, end) : wikilinkTo(slug, body.slice(start, end)),
    );
  };
}

/**
 * Makes links that llmwiki could not follow name their page by its slug: those to an alias or to a title such as
 * `C++`, and a dangling one that is the start of exactly one slug.
 */
export function repairLinks(
  body: string,
  resolve: (target: string) => { slug: string } | undefined,
  slugs: string[],
): string {
  const repaired = new Map<string, string | undefined>();
  const slugFor = (target: string): string | undefined => {
    const written = slugOf(target);
    const page = resolve(target);
    // Its slug alone would lead to a page in another folder.
    if (page && resolve(page.slug) !== page) return undefined;
    const known = page?.slug;
    const [slug, other] = known === undefined ? slugs.filter((each) => each.startsWith(`${written}-`)) : [known];
    const isToPart = /#[^#\s]/.test(target);
    return other !== undefined || slug === written || isToPart ? undefined : slug;
  };
  return replaceSpans(body, readWikilinks(body), (link) => {
    const slug = cached(repaired, link.target, () => slugFor(link.target));
    return slug === undefined ? body.slice(link.start, link.end) : redirected(link, slug);
  });
}

/** Turns the links that `mentionLinker` makes to those pages back into their words. */
export function withoutLinksTo(body: string, slugs: string[]): string {
  const links = readWikilinks(body).filter(({ target, label }) => label !== undefined && slugs.includes(target));
  return replaceSpans(body, links, ({ label = "" }) => label);
}

const blanked = (part: string): string => part.replace(/[^\n]/g, "\0");

function isMention(prose: string, start: number, title: string): boolean {
  const end = start + title.length;
  const written = prose.slice(start, end);
  // A short title such as "Go" or "IT" is a common word in any other letter case.
  const isSame = title.length < SHORTEST_ANY_CASE ? written === title : written.toLowerCase() === title.toLowerCase();
  return (
    isSame && !GOES_ON.test(prose.slice(end, end + 3)) && !CAME_BEFORE.test(prose.slice(Math.max(0, start - 2), start))
  );
}

// Which page a wikilink of the compiled wiki leads to.
import { slugForTitle, slugOf } from "./slug.js";
import type { WikiPage } from "./wiki-page.js";

type Named = Pick<WikiPage, "directory" | "slug" | "title" | "aliases">;

const PRECEDENCE = ["concepts", "queries"];

/** Tries a page's id, its slug, an alias and then its title; concepts come before saved answers, and those before the rest. */
export function linkResolver<Page extends Named>(pages: Page[]): (target: string) => Page | undefined {
  const rank = ({ directory }: Page): number => (PRECEDENCE.indexOf(directory) + 4) % 4;
  const ordered = pages.toSorted((a, b) => rank(b) - rank(a));
  // Of the pages that share a key, the last stays in the map.
  const byId = new Map(ordered.map((page) => [`${page.directory}/${page.slug}`, page]));
  const bySlug = new Map(ordered.map((page) => [page.slug.normalize("NFC").toLowerCase(), page]));
  let byOtherName: Map<string, Page> | undefined;
  const otherNames = (): Map<string, Page> =>
    new Map([
      ...ordered.map((page) => [slugForTitle(page.title ?? page.slug), page] as const),
      ...ordered.flatMap((page) => [page.slug, ...page.aliases].map((name) => [slugForTitle(name), page] as const)),
    ]);
  const find = (name: string): Page | undefined => {
    const exact = byId.get(name) ?? bySlug.get(name);
    if (exact) return exact;
    const slug = slugForTitle(name);
    const named = bySlug.get(slug) ?? bySlug.get(slugOf(name));
    if (named) return named;
    byOtherName ??= otherNames();
    return byOtherName.get(slug);
  };
  return (target) => {
    const page = target.replace(/(?:\.md)?(?:#[^#\s].*)?$/is, "");
    return find(target) ?? (page !== target && page !== "" ? find(page) : undefined);
  };
}

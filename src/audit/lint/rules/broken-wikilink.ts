import { slugForTitle, slugOf } from "../../../formats/slug.js";
import { redirected } from "../../../formats/wiki-text.js";
import { addTo } from "../../../model/collections.js";
import { suggesting } from "../../findings.js";
import { nameKey } from "../likeness.js";
import { ofSpan, type Rule } from "../rule.js";
import type { LintedPage } from "../subject.js";

export const brokenWikilink: Rule = {
  name: "broken-wikilink",
  severity: "error",
  check({ pages }) {
    let guess: ReturnType<typeof guesser> | undefined;
    return pages.flatMap((page) =>
      page.links
        .filter(({ leadsTo }) => leadsTo === "nothing")
        .map((link) => {
          guess ??= guesser(pages);
          const [name = "", section = ""] = link.target.split(/(#\S.*)/);
          const meant = guess(name);
          const rename = meant && { to: redirected(link, meant.slug + section), isCertain: meant.isCertain };
          return { ...ofSpan(page, link, `No page is called "${link.target}".`), ...suggesting(rename) };
        }),
    );
  },
};

/** The one page whose name differs only by a plural or its spacing is certain; the one whose slug starts so is a guess. */
function guesser(pages: LintedPage[]): (target: string) => { slug: string; isCertain: boolean } | undefined {
  const [byKey, byStart] = [new Map<string, string[]>(), new Map<string, string[]>()];
  for (const { slug, title = slug } of pages.filter((page) => !page.isOrphaned)) {
    // Only the title's capitals tell an acronym from a plural.
    addTo(byKey, nameKey(slugForTitle(title) === slug ? title : slug), slug);
    for (const { index } of slug.matchAll(/-/g)) addTo(byStart, slug.slice(0, index), slug);
  }
  return (target) => {
    const alike = byKey.get(nameKey(target));
    const [slug, other] = alike ?? byStart.get(slugOf(target)) ?? [];
    return slug !== undefined && other === undefined ? { slug, isCertain: alike !== undefined } : undefined;
  };
}

import { groupBy } from "../../../model/collections.js";
import { nameKey, similarPairs } from "../likeness.js";
import { ofPage, type Rule } from "../rule.js";
import type { LintedPage } from "../subject.js";

/** The share of their phrases that two pages must have in common. */
const LEAST_OVERLAP = 0.7;

/** The later page of each pair is reported, once. */
export const nearDuplicate: Rule = {
  name: "near-duplicate",
  severity: "warning",
  check({ pages }) {
    const live = pages.filter((page) => page.directory !== "queries" && !page.isOrphaned && !page.isArchived);
    return [...groupBy(live, (page) => page.directory).values()].flatMap((group) => {
      const reasons = new Map<LintedPage, string>();
      const note = (page: LintedPage, other: LintedPage, reason: string): void => {
        const isPlainDuplicate = page.title !== undefined && page.title.toLowerCase() === other.title?.toLowerCase();
        if (!isPlainDuplicate && !reasons.has(page))
          reasons.set(page, `${other.path} ${reason}. Merge the two, or tell them apart.`);
      };
      const byName = new Map<string, LintedPage>();
      for (const page of group) {
        const key = nameKey(page.title ?? page.slug);
        const first = byName.get(key);
        if (first) note(page, first, "has nearly the same title");
        else byName.set(key, page);
      }
      for (const [other, page, overlap] of similarPairs(group, proseOf, LEAST_OVERLAP)) {
        note(page, other, `shares ${Math.round(overlap * 100)}% of its wording`);
      }
      return [...reasons].map(([page, message]) => ofPage(page, message));
    });
  },
};

/** Without what code writes alike on many pages: citations, headings and the list of sources. */
function proseOf({ body }: LintedPage): string {
  return body.replace(/\n## Sources\n[\s\S]*$|\^\[[^\]\n]{0,2000}\]|^#.*/gm, "");
}

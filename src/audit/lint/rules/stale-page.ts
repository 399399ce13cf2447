import { ofPage, pageRule } from "../rule.js";
import type { LintedPage } from "../subject.js";

export const stalePage = pageRule(
  "stale-page",
  "warning",
  (page) => page.freshness === "stale" && ofPage(page, causeOf(page)),
);

function causeOf({ owners, directory, staleAfterMs = Number.POSITIVE_INFINITY }: LintedPage): string {
  if (staleAfterMs <= Date.now()) return `Its stale_after, ${new Date(staleAfterMs).toISOString()}, has passed.`;
  if (directory === "code") return "Code that it cites has changed. Run `wikiplane compile --from` on that code.";
  const causes = owners.flatMap(({ id, standing }) =>
    standing === "same" ? [] : `${id} ${standing === "gone" ? "is gone" : "has changed"}`,
  );
  return `Since it was compiled, ${causes.join(" and ") || "one of its sources was removed"}. Run \`wikiplane compile\`.`;
}

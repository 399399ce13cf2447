import { ofPage, pageRule } from "../rule.js";

export const contradictedPage = pageRule("contradicted-page", "warning", (page) => {
  const others = page.contradictedBy.map(({ slug, reason }) => (reason ? `${slug} (${reason})` : slug));
  return others.length > 0 && ofPage(page, `It is contradicted by ${others.join(", ")}.`, "contradictedBy");
});

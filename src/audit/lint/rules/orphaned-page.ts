import { ofPage, pageRule } from "../rule.js";

export const orphanedPage = pageRule(
  "orphaned-page",
  "warning",
  (page) =>
    (page.freshness === "orphaned" || page.isOrphaned) &&
    ofPage(page, "What this page was written from is gone. Delete it, or restore its sources."),
);

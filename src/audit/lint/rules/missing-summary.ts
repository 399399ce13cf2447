import { ofPage, pageRule } from "../rule.js";

export const missingSummary = pageRule(
  "missing-summary",
  "warning",
  (page) => page.summary === "" && ofPage(page, 'Its front matter has no "summary".'),
);

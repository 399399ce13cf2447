import { ofSpan, pageRule } from "../rule.js";

export const pendingTarget = pageRule("pending-target", "info", (page) =>
  page.links
    .filter(({ leadsTo }) => leadsTo === "pending")
    .map((link) => ofSpan(page, link, `The page "${link.target}" waits for review.`)),
);

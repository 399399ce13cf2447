import { ofPage, pageRule } from "../rule.js";

/** A page that was written by hand, imported or seeded names no sources, and never had an owner. */
export const unownedPage = pageRule("unowned-page", "warning", (page, { stateStatus }) => {
  const wasCompiled = page.directory === "concepts" && page.sources.length > 0 && page.fields.modelId !== undefined;
  const isLeft =
    stateStatus === "ok" && page.owners.length === 0 && !page.isOrphaned && !page.isImported && !page.isArchived;
  const message =
    'No source yields this page any more, so nothing keeps it current. Delete it, or remove its "sources" to keep it by hand.';
  return wasCompiled && isLeft && ofPage(page, message, "sources");
});

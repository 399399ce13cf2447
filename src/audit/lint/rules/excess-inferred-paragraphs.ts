import { ofPage, pageRule } from "../rule.js";

const MOST_UNCITED = 2;

export const excessInferredParagraphs = pageRule("excess-inferred-paragraphs", "warning", (page) => {
  // A saved answer cites by linking to pages.
  const uncited = page.paragraphs.filter(
    ({ isCited, start, end }) =>
      !isCited && !(page.directory === "queries" && page.body.slice(start, end).includes("[[")),
  );
  return (
    uncited.length > MOST_UNCITED &&
    ofPage(page, `${uncited.length} of its paragraphs cite nothing; at most ${MOST_UNCITED} may.`)
  );
});

import { citationMark } from "../../../formats/citations.js";
import { ofSpan, pageRule } from "../rule.js";

/** Readers are given the present lines anyway; only the page's file lags. */
export const movedCitation = pageRule("moved-citation", "info", (page) =>
  page.marks
    .filter(({ citations }) => citations.some(({ now }) => now.status === "moved"))
    .map((mark) => ({
      ...ofSpan(page, mark, "The cited lines have moved."),
      suggestion: citationMark(
        mark.citations.map((one) => (one.now.status === "moved" ? one.now : one)),
        mark.malformed,
      ),
      fixable: true,
    })),
);

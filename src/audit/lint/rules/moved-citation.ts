import { citationText } from "../../../formats/citations.js";
import { ofSpan, pageRule } from "../rule.js";

/** Readers are given the present lines anyway. Nothing is suggested, since an edited mark would lose its baseline. */
export const movedCitation = pageRule("moved-citation", "info", (page) =>
  page.marks.flatMap((mark) => {
    const moved = mark.citations.flatMap(({ now }) => (now.status === "moved" ? citationText(now) : []));
    const message = `The cited text is now at ${moved.join(", ")}. Compile renumbers it with no model call.`;
    return moved.length > 0 ? ofSpan(page, mark, message) : [];
  }),
);

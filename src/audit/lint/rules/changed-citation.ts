import { citationText } from "../../../formats/citations.js";
import { ofSpan, pageRule } from "../rule.js";
import type { CheckedCitation } from "../subject.js";
import { isBroken } from "./broken-citation.js";

export const changedCitation = pageRule("changed-citation", "warning", (page) =>
  page.marks.flatMap((mark) =>
    mark.citations.flatMap((citation) => {
      const message = citation.start === undefined || isBroken(citation) ? undefined : messageOn(citation);
      return message ? ofSpan(page, mark, `${message} Check the claim, or compile again.`) : [];
    }),
  ),
);

function messageOn({ now, problem }: CheckedCitation): string | undefined {
  if (now.status === "gone") return `The text that was cited at ${now.written} is gone.`;
  if (now.status === "changed") return `The cited text has changed; see ${citationText(now)}.`;
  return now.status === "unverified" ? problem?.message : undefined;
}

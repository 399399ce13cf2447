import { citationEntries } from "../../../extract/markdown/citation-entries.js";
import { citationMark } from "../../../formats/citations.js";
import { suggesting } from "../../findings.js";
import { ofSpan, pageRule } from "../rule.js";

export const malformedClaimCitation = pageRule("malformed-claim-citation", "error", (page) =>
  page.marks.flatMap((mark) =>
    mark.malformed.map((entry) => {
      const fault = ofSpan(page, mark, `"${entry}" is not a citation; the forms are a.md, a.md:7 and a.md:7-9.`);
      const respelt = citationEntries(
        fault.reference
          .slice(2, -1)
          .replace(/([:#]) ?(?:lines?|ll?\.) ?(?=\d)/gi, "$1")
          .replace(/(?<=\d) ?(?:\.\.|—|to) ?(?=\d)/g, "-")
          .replace(/(?<=\d);(?= ?\S)/g, ","),
      );
      const rename =
        respelt.malformed.length === 0 ? { to: citationMark(respelt.citations), isCertain: true } : undefined;
      return { ...fault, ...suggesting(rename) };
    }),
  ),
);

import { citationMark } from "../../../formats/citations.js";
import { groupBy } from "../../../model/collections.js";
import { stemOf } from "../../../model/paths.js";
import { suggesting } from "../../findings.js";
import { ofSpan, type Rule } from "../rule.js";
import type { CheckedCitation } from "../subject.js";

export const brokenCitation: Rule = {
  name: "broken-citation",
  severity: "error",
  check({ pages, sourceIds }) {
    const plain = (id: string): string => id.toLowerCase().replace(/\.md$/, "");
    const byName = groupBy(sourceIds, (id) => stemOf(id).toLowerCase());
    /** The one source that it names but for letter case, its suffix or its folder. */
    const meant = (file: string): string => {
      const named = byName.get(plain(file).replace(/^.*\//, "")) ?? [];
      return named.length === 1 ? (named[0] ?? file) : file;
    };
    const isSure = (file: string): boolean => plain(meant(file)) === plain(file).replace(/^sources\//, "");
    // An imported page cites sources that stayed behind.
    return pages
      .filter((page) => !page.isImported)
      .flatMap((page) =>
        page.marks.flatMap((mark) =>
          mark.citations.filter(isBroken).map(({ file, problem }) => {
            const isCertain = isSure(file);
            // What `--fix` writes must hold no guess about another entry of the mark.
            const mended = mark.citations.map((one) =>
              isBroken(one) && (!isCertain || isSure(one.file)) ? { ...one, file: meant(one.file) } : one,
            );
            const isKnown = page.directory !== "code" && meant(file) !== file;
            const rename = isKnown ? { to: citationMark(mended, mark.malformed), isCertain } : undefined;
            return { ...ofSpan(page, mark, problem?.message ?? ""), ...suggesting(rename) };
          }),
        ),
      );
  },
};

/** Lines past the end of the file are no fault while the text that they held is known to be elsewhere in it. */
export function isBroken({ problem, now }: CheckedCitation): boolean {
  return problem !== undefined && problem.code !== "blank" && now.status !== "moved";
}

// The `^[source.md:7-9]` marks that follow the claims of a compiled page.
import type { Citation } from "../model/context-pack.js";

const CODE_OR_MARK = /^ {0,3}(```|~~~)[\s\S]*?(?:^ {0,3}\1|(?![\s\S]))|`[^`\n]{1,1000}`|\^\[([^[\]\n]{1,2000})\]/gm;
const RANGE = /^L?(\d{1,9})(?: ?[-–] ?L?(\d{1,9}))?$/;

/** A page's citations in order, without repeats. A malformed one is left out, and so is any in code. */
export function readCitations(text: string): Citation[] {
  const citations = new Map<string, Citation>();
  for (const [, , mark] of text.includes("^[") ? text.matchAll(CODE_OR_MARK) : []) {
    for (const citation of entriesOf(mark ?? "")) citations.set(JSON.stringify(citation), citation);
  }
  return [...citations.values()];
}

function entriesOf(mark: string): Citation[] {
  let file = "";
  return mark.split(",").flatMap((written): Citation[] => {
    let lines = written.trim();
    // A bare number or range after a comma is more of the same file.
    if (file === "" || !RANGE.test(lines)) {
      const cut = lines.search(/[:#]/);
      file = cut < 0 ? lines : lines.slice(0, cut).trim();
      if (cut < 0) return file === "" ? [] : [{ file }];
      lines = lines.slice(cut + 1).trim();
    }
    const [, first, last = first] = RANGE.exec(lines) ?? [];
    const [start, end] = [Number(first), Number(last)];
    return file !== "" && start >= 1 && end >= start ? [{ file, start, end }] : [];
  });
}

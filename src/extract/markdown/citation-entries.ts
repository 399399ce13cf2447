// What stands between the brackets of a `^[source.md:7-9, other.md]` mark.
import type { Citation } from "../../model/context-pack.js";

const RANGE = /^L?(\d{1,9})(?: ?[-–] ?L?(\d{1,9}))?$/;

export interface CitationEntries {
  citations: Citation[];
  /** The entries that do not parse, as written. */
  malformed: string[];
}

export function citationEntries(mark: string): CitationEntries {
  const citations: Citation[] = [];
  const malformed: string[] = [];
  let file = "";
  for (const entry of mark.split(",")) {
    const written = entry.trim();
    let lines: string | undefined = written;
    // A bare number or range after a comma is more of the same file.
    if (file === "" || !RANGE.test(written)) {
      const cut = written.search(/[:#]/);
      file = cut < 0 ? written : written.slice(0, cut).trim();
      if (file.includes("%")) file = file.replace(/%(?:2C|3A|23|5B|5D)/g, decodeURIComponent);
      lines = cut < 0 ? undefined : written.slice(cut + 1).trim();
    }
    const range = RANGE.exec(lines ?? "");
    const start = Number(range?.[1]);
    const end = Number(range?.[2] ?? start);
    if (file !== "" && lines === undefined) citations.push({ file });
    else if (file !== "" && start >= 1 && end >= start) citations.push({ file, start, end });
    else if (written !== "") malformed.push(written);
  }
  return { citations, malformed };
}

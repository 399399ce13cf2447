// The `^[source.md:7-9]` marks that follow the claims of a compiled page.
import type { Citation } from "../model/context-pack.js";
import { type Span, withoutCode } from "./wiki-text.js";

const MARK = /\^\[([^[\]\n]{1,2000})\]/g;
const RANGE = /^L?(\d{1,9})(?: ?[-–] ?L?(\d{1,9}))?$/;

export interface CitationMark extends Span {
  citations: Citation[];
  /** The entries that do not parse, as written. */
  malformed: string[];
}

/** Every mark outside code, in order. */
export function readCitationMarks(text: string): CitationMark[] {
  if (!text.includes("^[")) return [];
  return [...withoutCode(text).matchAll(MARK)].map(({ 0: whole, index: start }) => {
    const end = start + whole.length;
    return { start, end, ...entriesOf(text.slice(start + 2, end - 1)) };
  });
}

/** A page's citations in order, without repeats. A malformed one is left out, and so is any in code. */
export function readCitations(text: string): Citation[] {
  const all = readCitationMarks(text).flatMap((mark) => mark.citations);
  return [...new Map(all.map((citation) => [citationText(citation), citation])).values()];
}

/** `a.md:7-9`, which also serves as a citation's key. The signs of the syntax are percent-encoded in a path. */
export function citationText({ file, start, end = start }: Citation): string {
  const name = file.replace(/[,:#[\]]/g, (sign) => `%${sign.charCodeAt(0).toString(16).toUpperCase()}`);
  return start === undefined ? name : `${name}:${start}${end === start ? "" : `-${end}`}`;
}

/** "" if there is nothing to put in it. */
export function citationMark(citations: Citation[], malformed: string[] = []): string {
  const entries = [...new Set(citations.map(citationText)), ...malformed];
  return entries.length === 0 ? "" : `^[${entries.join(", ")}]`;
}

function entriesOf(mark: string): Omit<CitationMark, keyof Span> {
  const citations: Citation[] = [];
  const malformed: string[] = [];
  let file = "";
  for (const written of mark.split(",").map((entry) => entry.trim())) {
    let lines: string | undefined = written;
    // A bare number or range after a comma is more of the same file.
    if (file === "" || !RANGE.test(written)) {
      const cut = written.search(/[:#]/);
      file = (cut < 0 ? written : written.slice(0, cut).trim()).replace(/%(?:2C|3A|23|5B|5D)/g, decodeURIComponent);
      lines = cut < 0 ? undefined : written.slice(cut + 1).trim();
    }
    const [, first, last = first] = RANGE.exec(lines ?? "") ?? [];
    const [start, end] = [Number(first), Number(last)];
    if (file !== "" && lines === undefined) citations.push({ file });
    else if (file !== "" && start >= 1 && end >= start) citations.push({ file, start, end });
    else if (written !== "") malformed.push(written);
  }
  return { citations, malformed };
}

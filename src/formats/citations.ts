// The `^[source.md:7-9]` marks that follow the claims of a compiled page.
import { type CitationEntries, citationEntries } from "../extract/markdown/citation-entries.js";
import type { Citation } from "../model/context-pack.js";
import { type Span, withoutCode } from "./wiki-text.js";

const MARK = /\^\[([^[\]\n]{1,2000})\]/g;

/** Every mark outside code, in order. */
export function readCitationMarks(text: string): (Span & CitationEntries)[] {
  if (!text.includes("^[")) return [];
  return [...withoutCode(text).matchAll(MARK)].map(({ 0: whole, index: start }) => {
    const end = start + whole.length;
    const { citations, malformed } = citationEntries(text.slice(start + 2, end - 1));
    return { start, end, citations, malformed };
  });
}

/** A page's citations in order, without repeats. A malformed one is left out, and so is any in code. */
export function readCitations(text: string): Citation[] {
  return [...distinctCitations(readCitationMarks(text)).values()];
}

/** The same from marks that have been read, by `citationText`. */
export function distinctCitations(marks: CitationEntries[]): Map<string, Citation> {
  const citations = new Map<string, Citation>();
  for (const mark of marks) for (const citation of mark.citations) citations.set(citationText(citation), citation);
  return citations;
}

/** `a.md:7-9`, which also serves as a citation's key. The signs of the syntax are percent-encoded in a path. */
export function citationText({ file, start, end = start }: Citation): string {
  const name = !/[,:#[\]]/.test(file)
    ? file
    : file.replace(/[,:#[\]]/g, (sign) => `%${sign.charCodeAt(0).toString(16).toUpperCase()}`);
  return start === undefined ? name : `${name}:${start}${end === start ? "" : `-${end}`}`;
}

/** "" if there is nothing to put in it. */
export function citationMark(citations: Citation[], malformed: string[] = []): string {
  const entries = [...new Set(citations.map(citationText)), ...malformed];
  return entries.length === 0 ? "" : `^[${entries.join(", ")}]`;
}

// Cuts a file into the pieces that are embedded. Cuts follow the text's own breaks, so an edit moves few of them.
import type { FileRecord } from "../../model/pages.js";
import { Lines, oneLine } from "../../text/lines.js";

/** In characters. The longest still fits the 512 tokens of a small model. */
const SIZE = { section: 200, least: 500, most: 1400, label: 200 };

/** Where a cut may fall, best first. Each match ends at the cut. */
const BREAKS = [
  /\n[ \t]*\n(?=[^\s})\]])/g,
  /\n[ \t]*\n(?=(?:\t| {1,4})\S)/g,
  /\n[ \t]*\n/g,
  /\n/g,
  /[.!?]["')\]]? (?=\P{Ll})|[。！？]/gu,
  /\s/g,
];

export interface Chunk {
  /** Offsets in the file's text. */
  start: number;
  end: number;
  startLine: number;
  endLine: number;
  /** What the model reads: the text, below the headings or the path that place it. */
  input: string;
}

interface Heading {
  offset: number;
  /** With the headings above it. */
  trail: string;
}

export function chunksOf(file: Pick<FileRecord, "path" | "category">, text: string): Chunk[] {
  const lines = new Lines(text);
  const headings = file.category === "document" ? headingsOf(text) : [];
  const chunks: Chunk[] = [];
  let passed = 0;
  for (let from = 0; from < text.length; ) {
    while ((headings[passed]?.offset ?? text.length) <= from) passed++;
    let next = passed;
    while (next < headings.length && (headings[next] as Heading).offset < from + SIZE.section) next++;
    const to = cutBefore(text, from, headings[next]?.offset ?? text.length);
    const piece = text.slice(from, to);
    if (/[\p{L}\p{N}]/u.test(piece)) {
      const start = from + piece.lastIndexOf("\n", piece.search(/\S/)) + 1;
      const end = from + piece.trimEnd().length;
      const heading = headings[passed - 1];
      const label = heading?.trail || file.path;
      // The label repeats a heading that opens the piece.
      const body = heading?.offset === from ? piece.replace(/^.*/, "") : piece;
      const input = `${oneLine(label, SIZE.label)}\n${plainSpaces(body)}`;
      chunks.push({ start, end, startLine: lines.lineAt(start), endLine: lines.lineAt(end - 1), input });
    }
    from = to;
  }
  return chunks;
}

/** Indentation and trailing spaces tell a model nothing, and a change to them should cost no new vector. */
function plainSpaces(text: string): string {
  return text
    .trim()
    .replace(/[^\S\n]+/g, " ")
    .replace(/ ?\n ?/g, "\n");
}

function cutBefore(text: string, from: number, limit: number): number {
  const left = limit - from;
  if (left <= SIZE.most) return limit;
  // The last two pieces share what is left, so that neither is a scrap.
  const aim = left < 2 * SIZE.most ? left / 2 : SIZE.most;
  const window = text.slice(from, from + SIZE.most);
  for (const pattern of BREAKS) {
    const [best] = [...window.matchAll(pattern)]
      .map((match) => match.index + match[0].length)
      .filter((cut) => cut >= SIZE.least && left - cut >= SIZE.section)
      .sort((a, b) => Math.abs(a - aim) - Math.abs(b - aim));
    if (best !== undefined) return from + best;
  }
  return from + SIZE.most - (/[\ud800-\udbff]$/.test(window) ? 1 : 0);
}

function headingsOf(text: string): Heading[] {
  const headings: Heading[] = [];
  const titles: string[] = [];
  let fence: string | undefined;
  for (const { 1: marks = "", 2: rest = "", index } of text.matchAll(/^ {0,3}(`{3,}|~{3,}|#{1,6}(?= ))(.*)/gm)) {
    if (fence !== undefined) fence = marks.startsWith(fence) ? undefined : fence;
    else if (!marks.startsWith("#")) fence = marks;
    else if (rest.length <= SIZE.label) {
      titles.length = marks.length - 1;
      titles.push(rest.trim());
      headings.push({ offset: index, trail: titles.filter(Boolean).join(" > ") });
    }
  }
  return headings;
}

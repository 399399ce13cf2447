// Finds the line that an error message or a quotation was copied from.
import { distinct } from "../../model/collections.js";
import { compareText } from "../../model/paths.js";
import type { Plane, Shortlist, StoredFile } from "../../store/plane.js";
import { Lines } from "../../text/lines.js";
import { fieldHash, linesOf } from "../../text/term-vector.js";
import { termsOf } from "../../text/terms.js";
import type { Pointer } from "./evidence.js";

/** A message has parts that were filled in as the program ran, so this share of it is enough. */
const SHARE = 0.7;
/** In code, so are this many pairs of words in order. A line of prose may be a paragraph, and hold them by chance. */
const ENOUGH_PAIRS = 5;
const MAX_FILES_READ = 5;
const MAX_LINES_READ = 8;

type Suspect = Shortlist["candidates"][number] & { phrase: string[] };

/** For each file that holds one of the phrases, where and how much of it. Term vectors say which files to read. */
export async function locatePhrases(
  plane: Plane,
  phrases: string[][],
  candidates: Shortlist["candidates"],
): Promise<Map<string, Pointer>> {
  const hashed = phrases.map((phrase) => ({ phrase, hashes: distinct(phrase).map((term) => fieldHash(term, "text")) }));
  const suspects = candidates
    .flatMap(({ file, vector }) =>
      hashed.map(({ phrase, hashes }) => ({ file, vector, phrase, starts: crowdedLines(hashes, vector) })),
    )
    .filter(({ starts }) => starts.length > 0)
    .sort((a, b) => promiseOf(b) - promiseOf(a) || compareText(a.file.path, b.file.path))
    .slice(0, MAX_FILES_READ)
    .map((suspect) => ({ ...suspect, starts: suspect.starts.filter(couldHold(suspect)) }))
    .filter(({ starts }) => starts.length > 0);
  const found = new Map<string, Pointer>();
  if (suspects.length === 0) return found;
  const texts = await plane.texts(suspects.map(({ file }) => file.path));
  for (const { file, phrase, starts } of suspects) {
    const lines = new Lines(texts.get(file.path) ?? "");
    for (const { line } of starts) {
      const shareIn = (first: number, last: number): number =>
        shareInOrder(phrase, termsOf(lines.slice(first, last)), file.category === "module");
      const share = shareIn(line, line + 1);
      if (share < SHARE || share <= (found.get(file.path)?.fit ?? 0)) continue;
      found.set(file.path, { fit: share, line: shareIn(line + 1, line + 1) > shareIn(line, line) ? line + 1 : line });
    }
  }
  return found;
}

/** Whether a line and the next would hold enough of the phrase, were their terms in the best order. */
function couldHold({ file, vector, phrase }: Suspect): (start: { line: number }) => boolean {
  const held = phrase.map((term) => linesOf(vector, fieldHash(term, "text")));
  return ({ line }) => {
    const isHeld = held.map((lines) => lines.includes(line) || lines.includes(line + 1));
    const count = isHeld.filter((isThere, at) => isThere && isHeld[at + 1]).length;
    return shareOfPairs(count, phrase, file.category === "module") >= SHARE;
  };
}

/** Tests and translations repeat a message, and must not crowd out the code that holds it. */
function promiseOf({ file, starts }: { file: StoredFile; starts: { share: number }[] }): number {
  return (starts[0]?.share ?? 0) * (file.role === "main" ? 1 : SHARE);
}

/** The lines that, with the one after, hold most of the terms in any order. The fullest come first. */
function crowdedLines(hashes: number[], vector: Uint8Array): { line: number; share: number }[] {
  const held = hashes.map((hash) => linesOf(vector, hash)).filter((lines) => lines.length > 0);
  const enough = Math.min(hashes.length * SHARE, ENOUGH_PAIRS + 1);
  if (held.length < enough) return [];
  const counts = new Uint16Array(Math.max(...held.map((lines) => lines.at(-1) ?? 0)) + 1);
  const crowded = new Set<number>();
  for (const lines of held) {
    let next = 1;
    for (const line of lines) {
      for (let start = Math.max(next, line - 1); start <= line; start++) {
        counts[start] = (counts[start] as number) + 1;
        if ((counts[start] as number) >= enough) crowded.add(start);
      }
      next = line + 1;
    }
  }
  return Array.from(crowded, (line) => ({ line, share: (counts[line] as number) / hashes.length }))
    .sort((a, b) => b.share - a.share || a.line - b.line)
    .slice(0, MAX_LINES_READ);
}

/** From 0 to 1, by the phrase's pairs of neighbours that are neighbours in the text too. */
function shareInOrder(phrase: string[], text: string[], isCode: boolean): number {
  const pairsOf = (terms: string[]): string[] => terms.slice(1).map((term, at) => `${terms[at]} ${term}`);
  const present = new Set(pairsOf(text));
  return shareOfPairs(pairsOf(phrase).filter((pair) => present.has(pair)).length, phrase, isCode);
}

function shareOfPairs(count: number, phrase: string[], isCode: boolean): number {
  const share = count / (phrase.length - 1);
  return isCode && count >= ENOUGH_PAIRS ? SHARE + (1 - SHARE) * share : share;
}

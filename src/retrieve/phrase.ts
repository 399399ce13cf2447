// Finds the line that an error message or a quotation was copied from.
import { distinct } from "../model/collections.js";
import type { Plane, Shortlist } from "../store/plane.js";
import { Lines } from "../text/lines.js";
import { fieldHash, linesOf } from "../text/term-vector.js";
import { termsOf } from "../text/terms.js";
import type { Pointer } from "./evidence.js";

/** A message has parts that were filled in as the program ran, so this share of it is enough. */
const SHARE = 0.7;
const MAX_FILES_READ = 12;
const MAX_LINES_READ = 20;

/** For each file that holds one of the phrases, where and how much of it. Term vectors say which files to read. */
export async function locatePhrases(
  plane: Plane,
  phrases: string[][],
  candidates: Shortlist["candidates"],
): Promise<Map<string, Pointer>> {
  const hashed = phrases.map((phrase) => ({ phrase, hashes: distinct(phrase).map((term) => fieldHash(term, "text")) }));
  const suspects = candidates
    .flatMap(({ file, vector }) =>
      hashed.map(({ phrase, hashes }) => ({ file, phrase, starts: crowdedLines(hashes, vector) })),
    )
    .filter(({ starts }) => starts.length > 0)
    .sort((a, b) => (b.starts[0]?.share ?? 0) - (a.starts[0]?.share ?? 0))
    .slice(0, MAX_FILES_READ);
  const found = new Map<string, Pointer>();
  if (suspects.length === 0) return found;
  const texts = await plane.texts(suspects.map(({ file }) => file.path));
  for (const { file, phrase, starts } of suspects) {
    const lines = new Lines(texts.get(file.path) ?? "");
    for (const { line } of starts) {
      const shareIn = (first: number, last: number): number => shareInOrder(phrase, termsOf(lines.slice(first, last)));
      const share = shareIn(line, line + 1);
      if (share < SHARE || share ** 2 <= (found.get(file.path)?.fit ?? 0)) continue;
      found.set(file.path, { fit: share ** 2, line: shareIn(line + 1, line + 1) === share ? line + 1 : line });
    }
  }
  return found;
}

/** The lines that, with the one after, hold most of the terms in any order. The fullest come first. */
function crowdedLines(hashes: number[], vector: Uint8Array): { line: number; share: number }[] {
  const held = hashes.map((hash) => linesOf(vector, hash)).filter((lines) => lines.length > 0);
  if (held.length < hashes.length * SHARE) return [];
  const counts = new Uint16Array(Math.max(...held.map((lines) => lines.at(-1) ?? 0)) + 1);
  const crowded = new Set<number>();
  for (const lines of held) {
    let next = 1;
    for (const line of lines) {
      for (let start = Math.max(next, line - 1); start <= line; start++) {
        counts[start] = (counts[start] as number) + 1;
        if ((counts[start] as number) >= hashes.length * SHARE) crowded.add(start);
      }
      next = line + 1;
    }
  }
  return Array.from(crowded, (line) => ({ line, share: (counts[line] as number) / hashes.length }))
    .sort((a, b) => b.share - a.share || a.line - b.line)
    .slice(0, MAX_LINES_READ);
}

/** The share of the phrase's pairs of neighbours that are neighbours in the text too. */
function shareInOrder(phrase: string[], text: string[]): number {
  const pairsOf = (terms: string[]): string[] => terms.slice(1).map((term, at) => `${terms[at]} ${term}`);
  const present = new Set(pairsOf(text));
  return pairsOf(phrase).filter((pair) => present.has(pair)).length / (phrase.length - 1);
}

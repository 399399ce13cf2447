import type { Lines } from "../../text/lines.js";
import { termsOfWord } from "../../text/terms.js";

const MAX_LEAD = 100;
const WORD = /[\w\u0080-\uffff]+/g;

export interface Snippet {
  /** On one line. */
  text: string;
  /** The lines of the file that it comes from. */
  startLine: number;
  endLine: number;
}

/** At most `length` characters of the body, from a little before the offset `focus`. */
export function snippetAt(lines: Lines, bodyStart: number, focus: number, length: number): Snippet {
  const { text } = lines;
  const lead = Math.min(MAX_LEAD, Math.floor(length / 3));
  // Near the end there is room for more of what comes before.
  const earliest = Math.max(bodyStart, Math.min(focus - lead, text.length - length));
  const gap = earliest === bodyStart ? 0 : text.slice(earliest - 1, Math.max(earliest, focus)).search(/\s/);
  const words = /\S+/g;
  words.lastIndex = earliest + Math.max(0, gap);
  let [snippet, start, end] = ["", -1, earliest];
  for (let word = words.exec(text); word && snippet.length < length; word = words.exec(text)) {
    const longer = snippet === "" ? word[0] : `${snippet} ${word[0]}`;
    // A long run, as in scripts without spaces, is cut; a word is not.
    if (longer.length > length && snippet.length > length * 0.8) break;
    [snippet, start, end] = [longer, start < 0 ? word.index : start, word.index];
  }
  const cut = snippet.slice(0, length).replace(/^[\udc00-\udfff]|[\ud800-\udbff]$/g, "");
  return {
    text: cut.trimEnd(),
    startLine: lines.lineAt(start < 0 ? focus : start),
    endLine: lines.lineAt(Math.max(end, focus)),
  };
}

/** The offset of the weightiest of the terms on a line, or else of the line's start. */
export function focusOn(lines: Lines, line: number, weights: Map<string, number>): number {
  let lineStart = 0;
  for (let before = 1; before < line; before++) lineStart = lines.text.indexOf("\n", lineStart) + 1;
  let best = { at: 0, weight: 0 };
  const heaviest = Math.max(0, ...weights.values());
  for (const { 0: word, index } of lines.slice(line).matchAll(WORD)) {
    for (const term of termsOfWord(word)) {
      const weight = weights.get(term) ?? 0;
      if (weight > best.weight) best = { at: index + Math.max(0, word.indexOf(term)), weight };
    }
    if (best.weight === heaviest) break;
  }
  return lineStart + best.at;
}

// Comments with which a document's author turns findings off.
import type { Finding } from "./findings.js";

const COMMENT =
  /(?<!`)(?:<!--|#|\/\/|\/\*)[ \t]*wikiplane-ignore(-file|-start|-end)?(?![\w-])([^\n]{0,200}?)(?:-->|\*\/|$)/gi;
const FENCE = /^[\s>]*(?:```|~~~)/;

interface Silence {
  first: number;
  last: number;
  /** None means all. */
  types: string[];
}

/** Tells which findings the comments in these lines silence. `typePattern` finds the names of types in a comment. */
export function silencer(lines: string[], typePattern = /\b[a-z]+(?:_[a-z]+)+\b/g): (finding: Finding) => boolean {
  const silences: Silence[] = [];
  let open: Silence | undefined;
  for (const [index, text] of lines.entries()) {
    for (const { 0: comment, 1: reach, 2: rest = "" } of text.matchAll(COMMENT)) {
      const types = rest.split("--")[0]?.match(typePattern) ?? [];
      const silence = { first: index + 1, last: index + 1, types };
      const kind = reach?.toLowerCase();
      if (kind === "-end") {
        if (open) open.last = index + 1;
        open = undefined;
        continue;
      }
      if (kind === "-file") silence.first = 1;
      if (kind === "-start") open = silence;
      if (kind) silence.last = lines.length;
      else if (text.trim() === comment.trim()) silence.last = endOfNext(lines, index);
      silences.push(silence);
    }
  }
  return ({ line, type }) =>
    silences.some(({ first, last, types }) => line >= first && line <= last && (!types.length || types.includes(type)));
}

/** The number of the next line with text, or of the last line of the code block that it opens. */
function endOfNext(lines: string[], index: number): number {
  let at = index + 1;
  while (lines[at]?.trim() === "") at++;
  if (FENCE.test(lines[at] ?? "")) {
    do at++;
    while (at < lines.length && !FENCE.test(lines[at] ?? ""));
  }
  return at + 1;
}

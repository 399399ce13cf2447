/** Where an entry of a document lies, by offsets, and its own entries. */
export interface Outline {
  start: number;
  end: number;
  entries?: Map<string, Outline>;
}

const QUOTE = 34;
const BACKSLASH = 92;
const NEWLINE = 10;

/**
 * The places of the keys of a JSON text, down to `levels`. `JSON.parse` gives no places and a full tree of them is
 * many times slower. The text may be broken. The scan stops at `tooDeepAt`, where the nesting passes the limit.
 */
export function outlineJson(
  text: string,
  levels: number,
  maxNesting = Number.POSITIVE_INFINITY,
): { root: Outline; tooDeepAt?: number } {
  const root: Outline = { start: 0, end: text.length };
  /** For each depth, the entry that is being read there. */
  const current: (Outline | undefined)[] = [root];
  let depth = 0;
  let stringStart = 0;
  let stringEnd = 0;
  for (let at = 0; at < text.length; at++) {
    if (text.charCodeAt(at) <= 32) continue;
    const char = text[at];
    if (char === '"') {
      stringStart = at;
      at = stringEnd = endOfString(text, at);
    } else if (char === "/") {
      at = endOfComment(text, at);
      continue;
    } else if (char === ",") {
      continue;
    } else if (char === "{" || char === "[") {
      if (++depth > maxNesting) return { root, tooDeepAt: at };
      current[depth] = undefined;
    } else if (char === "}" || char === "]") {
      depth = Math.max(0, depth - 1);
    } else if (char === ":" && depth > 0 && depth <= levels) {
      const parent = current[depth - 1];
      const entry: Outline = { start: stringStart, end: at };
      if (parent)
        parent.entries = (parent.entries ?? new Map()).set(keyOf(text.slice(stringStart, stringEnd + 1)), entry);
      current[depth] = entry;
    }
    // A string before a colon is the next key, not more of this entry.
    const entry = depth > 0 && char !== '"' ? current[depth] : undefined;
    if (entry) entry.end = at;
  }
  return { root };
}

function endOfString(text: string, start: number): number {
  for (let at = start + 1; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === QUOTE || code === NEWLINE) return at;
    if (code === BACKSLASH) at++;
  }
  return text.length;
}

function endOfComment(text: string, start: number): number {
  const closer = text[start + 1] === "/" ? "\n" : text[start + 1] === "*" ? "*/" : undefined;
  if (!closer) return start;
  const end = text.indexOf(closer, start + 2);
  return end < 0 ? text.length : end + closer.length - 1;
}

function keyOf(quoted: string): string {
  try {
    return quoted.includes("\\") ? String(JSON.parse(quoted)) : quoted.slice(1, -1);
  } catch {
    return quoted.slice(1, -1);
  }
}

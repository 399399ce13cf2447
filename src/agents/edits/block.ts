// A managed block of lines between two markers, in a file that is otherwise the user's.
import { Lines } from "../../text/lines.js";
import { Refusal } from "./refusal.js";

export interface Markers {
  begin: string;
  end: string;
}

export const MARKDOWN_MARKERS: Markers = { begin: "<!-- wikiplane:begin -->", end: "<!-- wikiplane:end -->" };
const FENCE = /^ {0,3}(`{3,}|~{3,}(?!~))(?:(?!`).)*\r?\n[\s\S]*?(?:^ {0,3}(\1)[`~]*[ \t]*$|(?![\s\S]))/gm;

export function commentMarkers(label = "wikiplane"): Markers {
  return { begin: `# >>> ${label} >>>`, end: `# <<< ${label} <<<` };
}

/**
 * Replaces the block, or adds it: at `offset`, which starts a line, or else at the end.
 * A file without a final line end stays so, which is how `removeBlock` knows to restore that.
 */
export function putBlock(text: string | undefined, markers: Markers, body: string, offset?: number): string {
  const block = `${markers.begin}\n${body}\n${markers.end}`;
  if (text === undefined) return `${block}\n`;
  const span = findBlock(text, markers);
  if (span) return text.slice(0, span.start) + block + text.slice(span.end);
  if (offset !== undefined) return `${text.slice(0, offset)}${block}\n${text.slice(offset)}`;
  return text === "" || text.endsWith("\n") ? `${text}\n${block}\n` : `${text}\n\n${block}`;
}

/** Returns undefined if the block was the whole file. */
export function removeBlock(text: string, markers: Markers): string | undefined {
  const span = findBlock(text, markers);
  if (!span) return text;
  const [before, after] = [text.slice(0, span.start), text.slice(span.end)];
  const rest = after.replace(/^\r?\n/, "");
  if (rest !== "") return before + rest;
  if (before === "") return undefined;
  return after === "" ? before.replace(/\n\n?$/, "") : before.replace(/(^|\n)\n$/, "$1");
}

export function blockIn(text: string, markers: Markers): string | undefined {
  const span = findBlock(text, markers);
  return span && text.slice(span.start, span.end);
}

function findBlock(text: string, markers: Markers): { start: number; end: number } | undefined {
  if (!text.includes(markers.begin) && !text.includes(markers.end)) return undefined;
  // Markers that a code example shows are the user's prose.
  const blankIfClosed = (fence: string, _: string, closing?: string): string =>
    closing ? " ".repeat(fence.length) : fence;
  const visible = markers === MARKDOWN_MARKERS ? text.replace(FENCE, blankIfClosed) : text;
  const found = [...visible.matchAll(/^.+$/gm)].filter(([line]) => Object.values(markers).includes(line.trim()));
  const [first, second, third] = found;
  if (!first) return undefined;
  const isPair = first[0].trim() === markers.begin && second?.[0].trim() === markers.end;
  if (isPair && !third) return { start: first.index, end: second.index + second[0].length };
  const line = new Lines(text).lineAt(((isPair && third) || first).index);
  throw new Refusal(
    "unparsable",
    `The marker on line ${line} is not part of one pair of "${markers.begin}" and "${markers.end}".`,
  );
}

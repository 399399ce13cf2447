// Most of a document is plain paragraphs, lists, headings and fences at the margin. A pattern reads those several
// times faster than the parser, which is given all the rest.
import type { Lines } from "../../text/lines.js";
import { type Block, type Parsing, parseBlocks } from "./blocks.js";

const BLANK_LINES = /(?:[ \t]*\n){1,100}/y;
const HEADING = /(#{1,6}) ([^\n]{0,500}[^\s#])\n/y;
const FENCE = /(`{3,20}(?!`)|~{3,20}(?!~))([^`\n]*)\n/y;
const DEFINITION = /\[(\w[^[\]\\\n]{0,500})\]: ?([^\s<\\&()]{1,2000})\n(?![ \t]*["'(])/y;
/** A line at the margin ends every open block if it follows a blank line or starts a fence. */
const STRETCH_END = /\n(?:\n(?=\S)|(?=```[^`\n]*\n|~~~))/g;
/** A line that may start a heading, a quote, HTML, a fence or a definition, or that holds only marks. */
const OTHER_BLOCK = /\n[ \t*+\d.)=_-]{0,200}(?:[#<>]|```|~~~|\[[^\]]{0,1000}\]:|[ \t*+\d.)=_-](?:\n|$))/;
/** Indentation that may make code, or that puts the first line into doubt. */
const INDENTED = /^\n |\t|\n {6}|\n\n {4}|[*+.)-] {4}/;
const BLOCK_START = /\n(?=[ \t]*(?:\n|[*+-] |\d{1,9}[.)] ))/g;
/** What may run on past such a line: a fence that is not closed, and some kinds of HTML. */
const FENCE_LINE = /^ {0,3}(?:```|~~~)/m;
const OPEN_HTML = /^ {0,3}<(?:[!?]|pre|script|style|textarea)/im;

export function readBlocks(lines: Lines, start: number, parsing: Parsing): Block[] {
  const { text } = lines;
  const blocks: Block[] = [];
  for (let at = start; at < text.length; ) {
    at = plainBlock(lines, at, parsing, blocks) ?? stretch(lines, at, parsing, blocks);
  }
  return blocks;
}

/** Reads a block that one pattern can tell, and returns the offset after it. */
function plainBlock(lines: Lines, at: number, { parser, env }: Parsing, blocks: Block[]): number | undefined {
  const { text } = lines;
  const blank = matchAt(BLANK_LINES, text, at);
  if (blank) return at + blank[0].length;
  const heading = matchAt(HEADING, text, at);
  if (heading) {
    const [whole, marks = "", title = ""] = heading;
    blocks.push({ kind: "heading", text: title.trim(), line: lines.lineAt(at), level: marks.length });
    return at + whole.length;
  }
  const definition = matchAt(DEFINITION, text, at);
  if (definition) {
    const [whole, label = "", href = ""] = definition;
    env.references ??= {};
    env.references[parser.utils.normalizeReference(label)] ??= { href, title: "" };
    return at + whole.length;
  }
  const fence = matchAt(FENCE, text, at);
  if (!fence) return undefined;
  const [opening, marks = "", info = ""] = fence;
  const first = at + opening.length;
  const closing = matchAt(new RegExp(`\\n {0,3}${marks}+[ \\t]*(?:\\n|$)`, "g"), text, first - 1);
  blocks.push({
    kind: "code",
    text: text.slice(first, closing ? closing.index + 1 : undefined),
    line: lines.lineAt(at) + 1,
    info,
  });
  return closing ? closing.index + closing[0].length : text.length;
}

/** Reads up to the next line at which no block can be open, and returns its offset. */
function stretch(lines: Lines, at: number, parsing: Parsing, blocks: Block[]): number {
  const { text } = lines;
  const boundary = matchAt(STRETCH_END, text, at);
  const end = boundary ? boundary.index + boundary[0].length : text.length;
  const source = text.slice(at, end);
  if (!OTHER_BLOCK.test(`\n${source}`) && !INDENTED.test(`\n${source}`)) {
    let offset = at;
    for (const part of source.split(BLOCK_START)) {
      blocks.push({ kind: "prose", text: part, line: lines.lineAt(offset) });
      offset += part.length + 1;
    }
    return end;
  }
  const before = blocks.length;
  parseBlocks(source, lines.lineAt(at), parsing, blocks);
  const last = blocks.length > before ? blocks.at(-1) : undefined;
  const mayRunOn =
    last?.kind === "html"
      ? OPEN_HTML.test(last.text) || !source.endsWith("\n\n")
      : last?.kind === "code" && FENCE_LINE.test(source);
  if (!mayRunOn || end === text.length) return end;
  blocks.length = before;
  parseBlocks(text.slice(at), lines.lineAt(at), parsing, blocks);
  return text.length;
}

export function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

// Reads the loosely typed values of a spec, and writes them so that they cannot change a page's structure.
import { firstSentence, oneLine } from "../../text/lines.js";
import { recordOf } from "../../text/loose.js";

const MAX_DESCRIPTION_LENGTH = 1500;

/** The entries of a map, without vendors' extensions. */
export function entriesOf(value: unknown): [string, unknown][] {
  return Object.entries(recordOf(value)).filter(([key]) => !key.startsWith("x-"));
}

export function textOf(value: unknown, maxLength = 200): string {
  return typeof value === "string" || typeof value === "number" ? oneLine(String(value), maxLength) : "";
}

/** Text on one line, without the addresses of its links and its HTML tags, which cost much and say little. */
export function proseOf(value: unknown, maxLength: number): string {
  if (typeof value !== "string") return textOf(value);
  const plain = value
    .slice(0, maxLength * 6)
    .replace(/^[ \t]*(?:#{1,6} |>+ ?)/gm, "")
    .replace(/\[([^[\]]{0,200})\]\([^()\s]{0,400}\)/g, "$1")
    .replace(/<\/?(?:p|a|br|b|i|em|strong|code|ul|ol|li|div|span)\b[^<>]{0,400}>/g, (tag) =>
      /^<(?:p|br|li|div)/.test(tag) ? " " : "",
    );
  return oneLine(plain, maxLength);
}

export function sentenceOf(value: unknown, maxLength = 140): string {
  return oneLine(firstSentence(proseOf(value, maxLength * 2)), maxLength);
}

/** A description as paragraphs, none of which opens a heading, a fence or a block of HTML. */
export function paragraphsOf(value: unknown): string[] {
  if (typeof value !== "string") return [];
  const paragraphs: string[] = [];
  let left = MAX_DESCRIPTION_LENGTH;
  for (const block of value.slice(0, MAX_DESCRIPTION_LENGTH * 6).split(/\n\s*\n/)) {
    if (left < 40) return [...paragraphs, "…"];
    const paragraph = proseOf(block, left);
    if (paragraph) paragraphs.push(paragraph.replace(/^(?:[#<]|```|~~~|---|===)/, "\\$&"));
    left -= paragraph.length;
  }
  return paragraphs;
}

export function code(text: string): string {
  return `\`${oneLine(text, 200).replaceAll("`", "'") || '""'}\``;
}

/** The first items joined, and how many of `total` are left out. */
export function someOf(items: string[], most: number, separator = ", ", total = items.length): string {
  const shown = items.slice(0, most);
  return [...shown, ...(total > shown.length ? [`${total - shown.length} more`] : [])].join(separator);
}

export function section(heading: string, lines: string[]): string[] {
  return lines.length > 0 ? [`## ${heading}\n${lines.join("\n")}`] : [];
}

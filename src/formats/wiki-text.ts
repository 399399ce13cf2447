// What the body of a compiled page holds beside its citations: code, wikilinks and paragraphs.
import { Lines } from "../text/lines.js";

const CODE =
  /^[ \t>]*(?:[-*+] |\d{1,9}[.)] )?(`{3,}(?=[^`\n]*$)|~{3,})[\s\S]*?(?:^[ \t>]*\1[`~]*[ \t]*$|(?![\s\S]))|\\[`[]|(?<!`)(``?)[^`\n](?:[^\n]{0,1000}?[^`\n])??\2(?!`)/gm;
const WIKILINK = /\[\[([^[\]\n]{1,500})\]\](?!\()/g;

export interface Span {
  /** Offsets in the text. */
  start: number;
  end: number;
}

export interface Wikilink extends Span {
  /** As written, before any `|`. */
  target: string;
  label: string | undefined;
  isInTable: boolean;
}

/** The text with its code and escaped brackets overwritten, so that every offset and line stays. */
export function withoutCode(text: string): string {
  return /[`\\]|~~~/.test(text) ? text.replace(CODE, (code) => code.replace(/[^\n]/g, "\0")) : text;
}

/** Brackets in code, escaped or in a Markdown link are no links, and neither is an embedded picture. */
export function readWikilinks(text: string): Wikilink[] {
  if (!text.includes("[[")) return [];
  const lines = /^\|/m.test(text) ? new Lines(text) : undefined;
  return [...withoutCode(text).matchAll(WIKILINK)].flatMap(({ 0: whole, index: start }) => {
    const end = start + whole.length;
    const [written = "", ...label] = text.slice(start + 2, end - 2).split(/\\?\|/);
    const target = written.trim();
    const isPicture = text[start - 1] === "!" && /\.(?!md$)\w{2,5}$/i.test(target);
    const isInTable = lines?.slice(lines.lineAt(start)).startsWith("|") ?? false;
    return target === "" || isPicture
      ? []
      : { start, end, target, label: label.join("|").trim() || undefined, isInTable };
  });
}

/** A link that llmwiki resolves too, whatever signs the label holds. */
export function wikilinkTo(slug: string, label: string): string {
  const plain = label.replace(/\s+/g, " ").replaceAll("[", "(").replaceAll("]", ")").replaceAll("|", "/");
  return `[[${slug}|${plain.trim()}]]`;
}

/** The link with the same words, to another page. In a table a plain bar would end the cell. */
export function redirected({ target, label = target, isInTable }: Wikilink, slug: string): string {
  return wikilinkTo(slug, label).replace("|", isInTable ? "\\|" : "|");
}

/** The blocks between blank lines that start with a letter: those that make claims. */
export function proseParagraphs(body: string): (Span & { text: string })[] {
  const blocks = withoutCode(body).matchAll(/(?<![^\n])[ \t]*(\S[^\n]*(?:\n[ \t]*\S[^\n]*)*)/g);
  return [...blocks].flatMap(({ 0: whole, 1: block = "", index }) => {
    const end = index + whole.length;
    const start = end - block.length;
    return /^\p{L}/u.test(block) ? { start, end, text: body.slice(start, end) } : [];
  });
}

/** `spans` are in order and do not overlap. */
export function replaceSpans<Part extends Span>(text: string, spans: Part[], replace: (span: Part) => string): string {
  let result = "";
  let at = 0;
  for (const span of spans) {
    result += text.slice(at, span.start) + replace(span);
    at = span.end;
  }
  return result + text.slice(at);
}

// HTML as Markdown: a page's main article, or all of a document.
import { Defuddle } from "defuddle/node";
import { parseHTML } from "linkedom";
import { type ConversionJob, decodeLabelled, type Extracted, unreadable } from "./document.js";

/** An article with less of a web page's text than this was misjudged. */
const LEAST_SHARE = 0.1;
const MAX_DEPTH = 100;
/** The library drops zero-width joiners, which emoji and Indic scripts need, so a non-character stands in for them. */
const JOINER = { real: "\u200d", standIn: "\ufdd0" };
const LEAD = "Start";
const BLOCKS = "p, div, br, li, tr, h1, h2, h3, h4, h5, h6";
const NEVER_TEXT = "script, style, template, noscript, svg, iframe";
const FURNITURE = "nav, [role=navigation], [hidden]";
/** These hold a menu, or else an abstract, a warning or footnotes. */
const MARGINS = "body > header, body > footer, aside";
// With `useAsync`, the library would fetch from other sites by itself.
const OPTIONS = { markdown: true, useAsync: false };
const KEEP_ALL = {
  contentSelector: "body",
  removeExactSelectors: false,
  removePartialSelectors: false,
  removeHiddenElements: false,
  removeLowScoring: false,
  removeContentPatterns: false,
};

type Page = ReturnType<typeof parseHTML>["document"];

export async function htmlAsMarkdown({ bytes, url, charset }: ConversionJob): Promise<Extracted> {
  const html = decodeHtml(Buffer.from(bytes), charset);
  if (html === undefined) throw unreadable("is binary, not HTML", "Check the file.");
  const article = await Defuddle(documentOf(html), url, OPTIONS);
  const whole = documentOf(html);
  for (const element of whole.querySelectorAll(`${NEVER_TEXT}, ${FURNITURE}`)) element.remove();
  for (const element of whole.querySelectorAll(MARGINS)) if (url || isMenu(element)) element.remove();
  const share = letterCount(article.content.replace(/\]\([^()\s]*\)/g, "")) / letterCount(whole.body.textContent ?? "");
  // The search for an article drops whatever looks like part of a site, such as a section called "menu".
  const text =
    url && share >= LEAST_SHARE ? article.content : (await Defuddle(whole, url, { ...OPTIONS, ...KEEP_ALL })).content;
  return { title: finished(article.title || whole.querySelector("h1")?.textContent || ""), text: finished(text) };
}

/** For HTML that holds nothing but content. */
export async function fragmentAsMarkdown(html: string): Promise<string> {
  // The library drops a heading that stands first, as a repeat of the page's title.
  const document = documentOf(`<p>${LEAD}</p>${html}`);
  const { content } = await Defuddle(document, undefined, { ...OPTIONS, ...KEEP_ALL, standardize: false });
  return finished(content.replace(LEAD, ""));
}

/** Most of its words are links. */
function isMenu(element: Page["body"]): boolean {
  const linked = [...element.querySelectorAll("a")].map((link) => link.textContent).join("");
  return 2 * letterCount(linked) > letterCount(element.textContent ?? "");
}

/** The parser adds no `html` or `body` that the author left out, as browsers do. */
function documentOf(written: string): Page {
  const html = written.replaceAll(JOINER.real, JOINER.standIn);
  const hasBody = /<body[\s>]/i.test(html);
  const { document } = parseHTML(hasBody && /<html[\s>]/i.test(html) ? html : completed(html, hasBody));
  // The library expects these of a browser.
  Object.assign(document, { styleSheets: [] });
  Object.assign(document.defaultView ?? {}, { getComputedStyle: () => ({ display: "" }) });
  flattenDepths(document);
  return document;
}

/** The library's time grows steeply with nesting, which unclosed tags pile up. Below a depth, only the lines are kept. */
function flattenDepths(document: Page): void {
  let level = [document.body];
  for (let depth = 0; depth < MAX_DEPTH; depth++) level = level.flatMap((element) => [...element.children]);
  for (const element of level) {
    for (const unseen of element.querySelectorAll(NEVER_TEXT)) unseen.remove();
    for (const block of element.querySelectorAll(BLOCKS)) block.before("\0");
    const lines: string[] = (element.textContent ?? "").split("\0").filter((line: string) => line.trim());
    element.textContent = "";
    for (const line of lines) element.append(line, document.createElement("br"));
  }
}

function completed(html: string, hasBody: boolean): string {
  const bare = html.replace(/<!doctype[^<>]*>|<\/?html(?:\s[^<>]*)?>/gi, "");
  if (hasBody) return `<html>${bare}</html>`;
  const title = /<title[\s>][^<]*<\/title>/i.exec(bare)?.[0] ?? "";
  return `<html><head>${title}</head><body>${bare.replace(title, "").replace(/<\/?head>/gi, "")}</body></html>`;
}

function decodeHtml(bytes: Buffer, charset: string | undefined): string | undefined {
  const declared = /<meta[^<>]{0,200}charset\s*=\s*["']?([\w-]+)/i.exec(bytes.toString("latin1", 0, 4096))?.[1];
  return decodeLabelled(bytes, charset ?? declared);
}

function letterCount(text: string): number {
  return text.replace(/[^\p{L}\p{N}]+/gu, "").length;
}

/** With its joiners back, and no embedded picture, whose bytes would be sent to the model as text. */
function finished(markdown: string): string {
  return markdown
    .replaceAll(JOINER.standIn, JOINER.real)
    .replace(/!\[([^[\]]*)\]\((?:data:[^()]*)?\)/g, (_, alt: string) => alt && `(Picture: ${alt})`);
}

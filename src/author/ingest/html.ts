// HTML as Markdown: a page's main article, or all of a document.
import { Defuddle } from "defuddle/node";
import { parseHTML } from "linkedom";
import { type ConversionJob, decodeLabelled, type Extracted, unreadable } from "./document.js";

/** An article with less of the text than this was misjudged. A web page has more around it than a file has. */
const LEAST_SHARE = { web: 0.1, file: 0.7 };
const NEVER_TEXT = "script, style, template, noscript, svg, iframe";
const FURNITURE = "nav, body > header, body > footer, aside, [hidden]";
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

export async function htmlAsMarkdown({ bytes, url, charset }: ConversionJob): Promise<Extracted> {
  const html = decodeHtml(Buffer.from(bytes), charset);
  if (html === undefined) throw unreadable("is binary, not HTML", "Check the file.");
  const article = await Defuddle(documentOf(html), url, OPTIONS);
  const whole = documentOf(html);
  for (const element of whole.querySelectorAll(`${NEVER_TEXT}, ${FURNITURE}`)) element.remove();
  const share = letterCount(article.content.replace(/\]\([^()\s]*\)/g, "")) / letterCount(whole.body.textContent ?? "");
  const isMisjudged = share < (url ? LEAST_SHARE.web : LEAST_SHARE.file);
  const text = isMisjudged ? (await Defuddle(whole, url, { ...OPTIONS, ...KEEP_ALL })).content : article.content;
  return { title: article.title || whole.querySelector("h1")?.textContent || undefined, text: withoutEmbedded(text) };
}

/** For HTML that holds nothing but content. */
export async function fragmentAsMarkdown(html: string): Promise<string> {
  return withoutEmbedded(
    (await Defuddle(documentOf(html), undefined, { ...OPTIONS, ...KEEP_ALL, standardize: false })).content,
  );
}

/** The parser adds no `html` or `body` that the author left out, as browsers do. */
function documentOf(html: string): ReturnType<typeof parseHTML>["document"] {
  const hasBody = /<body[\s>]/i.test(html);
  const { document } = parseHTML(hasBody && /<html[\s>]/i.test(html) ? html : completed(html, hasBody));
  // The library expects these of a browser.
  Object.assign(document, { styleSheets: [] });
  Object.assign(document.defaultView ?? {}, { getComputedStyle: () => ({ display: "" }) });
  return document;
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

/** A picture's bytes would be sent to the model as text. */
function withoutEmbedded(markdown: string): string {
  return markdown.replace(/!\[([^[\]]*)\]\((?:data:[^()]*)?\)/g, (_, alt: string) => alt && `(Picture: ${alt})`);
}

// From untrusted Markdown to inert nodes. Whatever is added after the sanitiser is built from nodes and text, never HTML.
import DOMPurify from "dompurify";
import type { Link } from "../../../src/extract/markdown/document.js";
import { pathLink, wikilink } from "../../../src/extract/markdown/links.js";
import { citationText, readCitations } from "../../../src/formats/citations.js";
import { folderOf, joinPath, nameOf } from "../../../src/model/paths.js";
import type { LinkTarget, OutlineEntry } from "../../../src/model/views.js";
import type { FollowedCitation } from "../../../src/model/wiki.js";
import { loadGrammar, tokensOf } from "../code/highlight.js";
import { pageHref } from "../routes.js";
import { toHtml } from "./syntax.js";

export interface Source {
  text: string;
  firstLine?: number;
  /** The file that relative links and images start from. */
  path?: string;
  /** Without them, a link is looked up when it is followed. */
  links?: LinkTarget[];
  outline?: OutlineEntry[];
  /** How the cited lines have fared since the page was compiled. */
  citations?: FollowedCitation[];
  /** `name::` for a page of another plane. */
  namespace?: string;
}

const TAGS = `a abbr b blockquote br code dd del details div dl dt em h1 h2 h3 h4 h5 h6 hr i img ins kbd li mark ol p
  pre q s samp small span strong sub summary sup table tbody td tfoot th thead tr ul var`;
const ATTRIBUTES = `align alt class colspan data-citation data-first data-last data-wikilink height href id name open
  rowspan src start title width`;
const IMAGE = /\.(?:png|jpe?g|gif|webp|avif|svg)$/i;

DOMPurify.addHook("uponSanitizeAttribute", (node, attribute) => {
  const { attrName, attrValue } = attribute;
  // A page may not borrow the workbench's own looks.
  if (attrName === "class") attribute.keepAttr = node.nodeName === "CODE" && /^language-\S+$/.test(attrValue);
});

export function render(source: Source): DocumentFragment {
  const fragment =
    DOMPurify.sanitize(toHtml(source.text, source.firstLine ?? 1), {
      ALLOWED_TAGS: TAGS.split(/\s+/),
      ALLOWED_ATTR: ATTRIBUTES.split(/\s+/),
      // `notes.md:7-9` would be taken for an address of an unknown scheme.
      ADD_URI_SAFE_ATTR: ["data-citation", "data-wikilink"],
      ALLOW_DATA_ATTR: false,
      ALLOW_ARIA_ATTR: false,
      RETURN_DOM_FRAGMENT: true,
    }) ?? new DocumentFragment();
  const targets = new Map(source.links?.map((link) => [`${link.form} ${link.written}`, link]));
  const each = (selector: string, change: (element: HTMLElement) => void): void =>
    fragment.querySelectorAll<HTMLElement>(selector).forEach(change);
  // A page's own names mark places in it, but may not be taken for the workbench's.
  each("[id], [name]", (named) => {
    named.dataset.anchor = named.getAttribute("id") ?? named.getAttribute("name") ?? "";
    named.removeAttribute("id");
    named.removeAttribute("name");
  });
  // The fragment belongs to a document that loads nothing, so no image has been asked for yet.
  each("img", (image) => mendImage(image, pathLink(image.getAttribute("src") ?? "", 0, true), source));
  each("a", (anchor) => mendLink(anchor, source, targets));
  each(":not(pre, a) > code", (code) => linkCode(code, targets.get(`code ${code.textContent}`)));
  each("[data-citation]", (mark) => mark.replaceWith(...citationButtons(mark.dataset.citation ?? "", source)));
  each("pre > code", (code) => void colour(code));
  each("pre, table", (scroller) => scroller.setAttribute("tabindex", "0"));
  each("li", markTask);
  each("blockquote > p:first-child", markCallout);
  const anchors = new Map(source.outline?.map(({ line, anchor }) => [String(line), anchor]));
  each("h1, h2, h3, h4, h5, h6", (heading) => {
    heading.dataset.anchor ??= anchors.get(heading.dataset.first ?? "") ?? "";
  });
  return fragment;
}

function element(tag: string, className: string, text: string): HTMLElement {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

function mendLink(anchor: HTMLElement, source: Source, targets: Map<string, LinkTarget>): void {
  const { wikilink: inner } = anchor.dataset;
  const href = anchor.getAttribute("href");
  if (inner === undefined && href === null) return;
  const link = inner === undefined ? pathLink(href ?? "", 0, false) : wikilink(inner, 0, false);
  anchor.removeAttribute("href");
  if (inner !== undefined) anchor.textContent = link.label || [link.target, link.anchor].filter(Boolean).join(" › ");
  if (link.external) {
    if (/^(?:https?:\/\/|mailto:)/i.test(link.target))
      Object.assign(anchor, { href: link.target, target: "_blank", rel: "noopener noreferrer" });
    return;
  }
  if (link.target === "") return anchor.setAttribute("href", `#${encodeURIComponent(link.anchor ?? "")}`);
  if (inner !== undefined && IMAGE.test(link.target)) {
    const image = Object.assign(anchor.ownerDocument.createElement("img"), { alt: link.target });
    anchor.replaceWith(image);
    return mendImage(image, link, source);
  }
  const target = targets.get(`${link.kind} ${link.target}`);
  const id =
    target?.id ?? (source.namespace ?? "") + (link.kind === "wiki" ? link.target : fromFile(source, link.target));
  anchor.setAttribute("href", pageHref(id, link.anchor));
  if (target?.isGuess)
    Object.assign(anchor, { className: "guess", title: "Inferred: the link could mean another page" });
  if (!target && source.links) Object.assign(anchor, { className: "missing", title: "No indexed page has this name" });
}

function fromFile({ path = "" }: Source, target: string): string {
  return joinPath(target.startsWith("/") ? "" : folderOf(path), target);
}

function mendImage(image: HTMLElement, { kind, target, external }: Link, source: Source): void {
  const description = image.getAttribute("alt") || "image";
  const standIn = element("span", "no-image", description);
  if (external || source.path === undefined || source.namespace || !IMAGE.test(target)) {
    standIn.title = `Not loaded: ${target.slice(0, 200)}`;
    return image.replaceWith(standIn);
  }
  const query = new URLSearchParams({ path: fromFile(source, target), ...(kind === "wiki" && { name: target }) });
  image.setAttribute("src", `/image?${query}`);
  image.setAttribute("alt", description);
  image.addEventListener("error", () => image.replaceWith(standIn));
}

function linkCode(code: HTMLElement, target: LinkTarget | undefined): void {
  if (!target || code.closest("a")) return;
  const anchor = element("a", target.isGuess ? "guess" : "", "");
  anchor.setAttribute("href", pageHref(target.id));
  if (target.isGuess) anchor.title = "Inferred from the name alone";
  code.replaceWith(anchor);
  anchor.append(code);
}

function citationButtons(mark: string, source: Source): (HTMLElement | string)[] {
  const citations = readCitations(`^[${mark}]`);
  if (citations.length === 0) return [`^[${mark}]`];
  return citations.map((written) => {
    const followed = source.citations?.find((each) => each.written === citationText(written));
    const citation = followed ?? written;
    const isStale = followed?.status === "changed" || followed?.status === "gone";
    const label = citationText({ ...citation, file: nameOf(citation.file) }) + (isStale ? ` · ${followed.status}` : "");
    const button = element("button", isStale ? "citation stale" : "citation", label);
    return Object.assign(button, { type: "button", value: citationText(citation), title: "Show the cited lines" });
  });
}

async function colour(code: HTMLElement): Promise<void> {
  const language = /^language-([\w+#-]+)/.exec(code.className)?.[1];
  if (!(await loadGrammar(language))) return;
  const coloured = document.createDocumentFragment();
  for (const line of tokensOf(code.textContent.replace(/\n$/, ""), language))
    coloured.append(...line.map(({ text, className }) => (className ? element("span", className, text) : text)), "\n");
  code.replaceChildren(coloured);
}

function markTask(item: HTMLElement): void {
  const text = item.querySelector(":scope > p:first-child")?.firstChild ?? item.firstChild;
  const mark = text?.nodeType === Node.TEXT_NODE && /^\[([ xX])\] /.exec(text.textContent ?? "");
  if (!mark) return;
  item.className = "task";
  text.textContent = `${mark[1] === " " ? "☐" : "☑"} ${text.textContent?.slice(mark[0].length)}`;
}

/** `> [!warning] Title`, as Obsidian and GitHub write it. */
function markCallout(paragraph: HTMLElement): void {
  const text = paragraph.firstChild;
  const mark = text?.nodeType === Node.TEXT_NODE && /^\[!(\w+)\][+-]? */.exec(text.textContent ?? "");
  if (!mark) return;
  const [whole, kind = ""] = mark;
  text.textContent = text.textContent?.slice(whole.length) ?? "";
  const title = element("strong", "", "");
  for (const node of [...paragraph.childNodes]) {
    const end = node instanceof Text ? node.data.indexOf("\n") : -1;
    if (node instanceof Text && end >= 0) node.splitText(end);
    title.append(node);
    if (end >= 0) break;
  }
  if (title.textContent === "") title.append(kind.charAt(0).toUpperCase() + kind.slice(1).toLowerCase());
  paragraph.before(title);
  paragraph.parentElement?.classList.add("callout", /warn|caution|danger|error|bug/i.test(kind) ? "warning" : "info");
}

// What the index keeps of a Markdown or reStructuredText file.
import { distinct } from "../model/collections.js";
import { nameOfDocument, pageKey } from "../model/page-names.js";
import type { PageDetails, Section } from "../model/pages.js";
import { type Lines, oneLine } from "../text/lines.js";
import type { Link } from "./markdown/document.js";
import { type FrontMatter, fieldOf, textsOf } from "./markdown/front-matter.js";
import { readMarkdown } from "./markdown/index.js";
import { wikilink } from "./markdown/links.js";
import { mentionsOf } from "./mentions.js";
import { readRestructuredText } from "./restructured-text.js";
import type { DefinedName } from "./search-terms.js";
import { firstTextLine } from "./summary.js";
import type { DocumentTies, Ties } from "./ties.js";

export { isDraftText } from "./markdown/draft.js";

/** Review puts a page's approved notes under this heading. */
const APPROVED_NOTES = "Verified Invariants & Fixes";
const COLOUR = /^(?:[\da-f]{3}|[\da-f]{6}|[\da-f]{8})$/i;
const BLOCK_ID = /(\(\(|id:: )([\da-f]{8}-[\da-f-]{27})/g;
const MAX_NAME_LENGTH = 200;
const MAX_NAMES = 200;
const HEAD_LENGTH = 6000;

export interface ExtractedDocument {
  summary: string;
  names: DefinedName[];
  sections: Section[];
  details: PageDetails;
  ties: Ties;
}

export function extractMarkdown(path: string, lines: Lines): ExtractedDocument {
  const page = readMarkdown(path, lines.text, lines);
  const { data, problem } = page.frontMatter;
  const field = (...keys: string[]): string | undefined => textsOf(fieldOf(data, ...keys))[0];
  const [title] = shortNames([field("title", "name") ?? page.title ?? ""]);
  const aliases = shortNames(page.aliases);
  const tags = new Map<string, number>();
  for (const { name, line } of page.tags) {
    const isTag =
      name !== "" && name.length <= MAX_NAME_LENGTH && !(line >= page.frontMatter.bodyLine && isColour(name));
    if (isTag && tags.size < MAX_NAMES && !tags.has(name.toLowerCase())) tags.set(name.toLowerCase(), line);
  }
  const blocks = logseqBlocks(lines);
  const twin = /^api:(.+)|^file:(.+?)(?:#[^#/.]*)?$/.exec(field("twin") ?? "");
  const ownNames = [...(title && title !== page.sections[0]?.title ? [title] : []), ...aliases];
  return {
    summary: field("summary", "title", "name") ?? firstTextLine(proseStart(path, lines.text, page.frontMatter)),
    names: [...ownNames.map((name) => ({ name, line: 1 })), ...headingNames(page.sections)],
    sections: page.sections,
    details: {
      title,
      draft: page.draft || undefined,
      tags: tags.size > 0 ? [...tags] : undefined,
      twin: twin?.[1] ?? twin?.[2],
      hasApprovedNotes: page.sections.some((section) => section.title === APPROVED_NOTES) || undefined,
      warnings: problem && [{ path, line: problem.line, message: `front matter: ${problem.message}` }],
    },
    ties: {
      offers: distinct([
        pageKey.stem(nameOfDocument(path)),
        ...shortNames([page.id ?? ""]).map(pageKey.id),
        ...(title ? [pageKey.title(title)] : []),
        ...aliases.map(pageKey.alias),
        ...blocks.ids.map(pageKey.id),
        ...[...tags.keys()].map(pageKey.tag),
      ]),
      document: {
        links: localLinks([...page.links, ...blocks.links]),
        tags: [...tags],
        relations: page.relations,
        ...(page.cited.length > 0 && { cited: page.cited }),
        // A compiled page would only repeat what its source mentions.
        mentions: twin ? [] : mentionsOf(page.codeSpans.filter((span) => !span.linked)),
      },
    },
  };
}

/** A text without a heading is no more than plain text, though its suffix may still give it a name. */
export function extractRestructuredText(path: string, lines: Lines): Partial<ExtractedDocument> | undefined {
  const { sections, links, spans } = readRestructuredText(lines);
  const title = sections[0]?.title;
  const offers = /\.rst$/i.test(path) ? [pageKey.rstStem(nameOfDocument(path))] : [];
  if (title === undefined) return offers.length > 0 ? { ties: { offers } } : undefined;
  return {
    summary: title,
    names: headingNames(sections),
    sections,
    details: { title },
    ties: {
      offers: [...offers, pageKey.title(title)],
      document: { links: localLinks(links), tags: [], relations: [], mentions: mentionsOf(spans) },
    },
  };
}

/** The start of the body, without MDX's statements and Logseq's properties. */
function proseStart(path: string, text: string, { bodyStart, keyLines }: FrontMatter): string {
  const head = text.slice(bodyStart, bodyStart + HEAD_LENGTH);
  if (path.endsWith(".mdx")) return head.replace(/^(?:import|export) .*(?:\n.+)*/gm, "");
  return bodyStart === 0 && keyLines.size > 0 ? head.replace(/^(?:- |[ \t]{0,2})[\w-]{1,80}:: .*/gm, "") : head;
}

/** Logseq gives a block an id, by which `((id))` refers to it from any page. */
function logseqBlocks(lines: Lines): { ids: string[]; links: Link[] } {
  const found = lines.text.includes("((") || lines.text.includes("id:: ") ? [...lines.text.matchAll(BLOCK_ID)] : [];
  return {
    ids: found.flatMap(([, mark, id = ""]) => (mark === "((" ? [] : id)),
    links: found.flatMap(({ 1: mark, 2: id = "", index }) =>
      mark === "((" ? wikilink(id, lines.lineAt(index), false) : [],
    ),
  };
}

function isColour(name: string): boolean {
  return COLOUR.test(name) && /\d|^(.)\1+$/.test(name);
}

function shortNames(names: string[]): string[] {
  return names
    .slice(0, MAX_NAMES)
    .map((name) => oneLine(name, MAX_NAME_LENGTH))
    .filter((name) => name !== "");
}

function headingNames(sections: Section[]): DefinedName[] {
  return sections.map(({ title, startLine }) => ({ name: title.slice(0, MAX_NAME_LENGTH), line: startLine }));
}

function localLinks(links: Link[]): DocumentTies["links"] {
  return links
    .filter(({ external, target }) => !external && target !== "")
    .map(({ kind, target, label, embed, line }) => ({ kind, target, label, embed, line }));
}

import { posix } from "node:path";
import { fieldOf, textsOf } from "../../extract/markdown/front-matter.js";
import type { MarkdownDocument } from "../../extract/markdown/index.js";
import { headingsOf } from "../../formats/headings.js";
import { PAGE_CATEGORIES, type PageContent, type ReferencePage } from "../../formats/reference-page.js";
import { distinct } from "../../model/collections.js";
import { folderOf, stemOf } from "../../model/paths.js";
import { Lines, oneLine } from "../../text/lines.js";
import { type SourcedDraft, slugOf } from "./page-ids.js";

const ID_LENGTH = 64;
const VALID_ID = /^[\w-]{1,128}$/;
/** How many sections on either side count as related. */
const NEIGHBOURS = 10;
const MAX_SHARED_ITEMS = 50;
const MAX_SHARED_LENGTH = 500;
const MAX_DEFINITION_LENGTH = 2000;
const DEFINITION = /^ {0,3}\[([^[\]\n]{1,999})\]:[ \t]*\S/;
const RELATIVE_ADDRESS =
  /(\]\(<?|^ {0,3}\[(?!\^)[^[\]\n]{1,999}\]:[ \t]*<?|\s(?:src|href)=["'])(?![a-z][a-z\d+.-]*:|[/<]|'[\s/>])([^\s()<>"]+)/gi;

interface Piece {
  name: string;
  /** "#" and its anchor; a bare "#" for what comes before the first section. */
  part: string;
  first: number;
  last: number;
}

/** A page for each `##` section that has text, and one for what comes before them. `folder` is where the pages go. */
export function markdownDrafts(
  document: MarkdownDocument,
  text: string,
  source: string,
  isInProject: boolean,
  folder: string,
): SourcedDraft[] {
  const lines = text.split("\n");
  const { moved, definitions } = relocated(document, lines, source, folder);
  const stem = stemOf(source);
  const pieces = piecesOf(
    document,
    text,
    document.title?.slice(0, MAX_SHARED_LENGTH) ?? fieldText(document, "name") ?? `${stem} Overview`,
  )
    .map((piece) => ({
      ...piece,
      body: moved
        .slice(piece.first - 1, piece.last)
        .join("\n")
        .trim(),
    }))
    .filter(({ body }) => body !== "");
  const ownId = pieces.length === 1 && VALID_ID.test(document.id ?? "") ? document.id : undefined;
  const { tags, summary, ...shared } = sharedFields(document, stem);
  return pieces.map(({ name, part, body, first, last }, at) => ({
    ...shared,
    id: ownId ?? slugOf(name, ID_LENGTH),
    name,
    tags: [...tags, ...(name.toLowerCase().match(/[\p{L}\p{N}]{3,}/gu) ?? [])],
    relatedParts: pieces
      .slice(Math.max(0, at - NEIGHBOURS), at + NEIGHBOURS + 1)
      .map((other) => other.part)
      .filter((other) => other !== part),
    summary: summary || summaryOf(body),
    body: withDefinitions(body, definitions),
    source,
    part,
    twin: isInProject ? `file:${source}${part === "#" ? "" : part}` : undefined,
    isDraft: document.draft,
    replaces: (old) => isMadeFrom(old, name, lines.slice(first - 1, last)),
  }));
}

/** What the front matter gives to every page of the file. Each is bounded, since it is repeated that often. */
function sharedFields(document: MarkdownDocument, stem: string): Omit<PageContent, "name" | "body"> {
  const bounded = (texts: string[]): string[] =>
    texts.slice(0, MAX_SHARED_ITEMS).map((text) => oneLine(text, MAX_SHARED_LENGTH));
  const declared = (rel: string): string[] =>
    bounded(document.relations.filter((one) => one.rel === rel).map(({ target }) => target));
  const tags = document.tags.filter(({ line }) => line < document.frontMatter.bodyLine).map(({ name }) => name);
  return {
    category:
      PAGE_CATEGORIES.find((category) => category === fieldText(document, "category")?.toLowerCase()) ?? "guide",
    version: fieldText(document, "version"),
    tags: tags.length > 0 ? bounded(tags) : [stem.toLowerCase()],
    relations: { requires: declared("requires"), supersedes: declared("supersedes"), related: declared("related") },
    summary: fieldText(document, "summary") ?? "",
  };
}

function fieldText({ frontMatter }: MarkdownDocument, key: string): string | undefined {
  return textsOf(fieldOf(frontMatter.data, key))[0]?.slice(0, MAX_SHARED_LENGTH);
}

function piecesOf({ frontMatter, sections }: MarkdownDocument, text: string, title: string): Piece[] {
  const lines = new Lines(text);
  const { bodyStart, bodyLine } = frontMatter;
  const sectionAt = new Map(sections.map((section) => [section.startLine, section]));
  const pieces: Piece[] = [{ name: title, part: "#", first: bodyLine, last: lines.count }];
  const parts = new Set(["#"]);
  for (const { level, start, end } of headingsOf(text.slice(bodyStart))) {
    const line = lines.lineAt(bodyStart + start);
    const section = sectionAt.get(line);
    const previous = pieces.at(-1) as Piece;
    const first = lines.lineAt(bodyStart + end - 1) + 1;
    if (level === 1 && text.slice(bodyStart, bodyStart + start).trim() === "") previous.first = first;
    if (level !== 2 || !section) continue;
    let part = `#${section.anchor}`;
    // Two headings may name the same anchor of their own.
    if (parts.has(part)) part += `-${pieces.length}`;
    parts.add(part);
    previous.last = line - 1;
    pieces.push({ name: section.title || title, part, first, last: lines.count });
  }
  return pieces;
}

/** The lines with relative links made to work from the pages' folder, and the link definitions by label. */
function relocated(
  { links, fences }: MarkdownDocument,
  lines: string[],
  source: string,
  folder: string,
): { moved: string[]; definitions: Map<string, string> } {
  const code = new Set(
    fences.flatMap(({ line, text }) =>
      text
        .split("\n")
        .slice(0, -1)
        .map((_, offset) => line + offset),
    ),
  );
  const linking = new Set(links.map(({ line }) => line));
  const escaped = (path: string): string =>
    path.replace(/[\s()%#?]/g, (char) => `%${char.charCodeAt(0).toString(16).padStart(2, "0")}`);
  const up = "../".repeat(folder.split("/").length);
  const rebase = (address: string): string =>
    address.startsWith("#") ? up + escaped(source) + address : up + posix.join(escaped(folderOf(source)), address);
  const definitions = new Map<string, string>();
  const moved = lines.map((line, at) => {
    const label = code.has(at + 1) || line.length > MAX_DEFINITION_LENGTH ? undefined : DEFINITION.exec(line)?.[1];
    if (label === undefined && !linking.has(at + 1)) return line;
    const rebased = line
      .split(/(`[^`]*`)/)
      .map((run, index) =>
        index % 2
          ? run
          : run.replace(RELATIVE_ADDRESS, (_, before: string, address: string) => before + rebase(address)),
      )
      .join("");
    if (label !== undefined && !definitions.has(label.toLowerCase())) definitions.set(label.toLowerCase(), rebased);
    return rebased;
  });
  return { moved, definitions };
}

/** A reference link's definition often stands at the end of the file, in another section. */
function withDefinitions(body: string, definitions: Map<string, string>): string {
  const present = new Set(body.split("\n").map((line) => line.trim()));
  const used = [...body.matchAll(/\[([^[\]\n]{1,999})\]/g)].flatMap(
    ([, label = ""]) => definitions.get(label.toLowerCase()) ?? [],
  );
  return [
    body,
    distinct(used)
      .filter((line) => !present.has(line.trim()))
      .join("\n"),
  ]
    .join("\n\n")
    .trim();
}

/** The first paragraph of prose. */
function summaryOf(body: string): string {
  const prose = body
    .slice(0, 8000)
    .replace(
      /^ *(`{3,}|~{3,})[\s\S]*?(?:^ *\1|$(?![\s\S]))|<!--[\s\S]*?(?:-->|$(?![\s\S]))|^ *(?:#+ |\[[^\]\r\n\u2028\u2029]+\]:|\|).*/gm,
      "",
    );
  const paragraphs = prose.split(/\n\s*\n/).map((paragraph) =>
    paragraph
      .replace(/!\[[^[\]]*\]\([^()]*\)|^[ \t]*<[^<>]*>|<\/[^<>]*>\s*$|^[ \t]*(?:[>*+-] )+/gm, "")
      .replace(/\[([^[\]]*)\](?:\([^()]*\)|\[[^[\]]*\])/g, "$1")
      .trim(),
  );
  return paragraphs.find((paragraph) => paragraph.length > 10 && /\p{L}/u.test(paragraph)) ?? "";
}

/** AgentWiki only ever dropped text from a section, so its page has the section's name and no word of its own. */
function isMadeFrom({ name, body }: ReferencePage, sectionName: string, lines: string[]): boolean {
  const words = (text: string): string[] => text.match(/[\p{L}\p{N}]+/gu) ?? [];
  const kept = words(body);
  const matched = words(lines.join("\n")).reduce((count, word) => count + Number(word === kept[count]), 0);
  return slugOf(name) === slugOf(sectionName) && kept.length > 0 && matched === kept.length;
}

// What a served page says of itself.
import type { DeclaredRelation } from "../../extract/markdown/document.js";
import { type FrontMatter, fieldOf, readFrontMatter, textsOf } from "../../extract/markdown/front-matter.js";
import { readMarkdown } from "../../extract/markdown/index.js";
import { wordSet } from "../../model/collections.js";
import { nameOfDocument } from "../../model/page-names.js";
import type { FileRecord } from "../../model/pages.js";
import { oneLine } from "../../text/lines.js";
import { ATTACHMENT, type WrittenLink } from "../views/follow-links.js";

const REVIEW_STATES = wordSet("approved reviewed verified draft proposed needs_review");
const MAX = { headings: 40, names: 200, links: 5000, nameLength: 500 };

export interface PageFacts {
  /** The front matter's. */
  ownId?: string;
  title: string;
  /** The offset at which the front matter ends. */
  bodyStart: number;
  reviewState: string;
  sourceRefs: string[];
  tags: string[];
  headings: string[];
  /** Each link to another page, under the name by which it is shown. */
  links: [name: string, link: WrittenLink][];
  relations: DeclaredRelation[];
}

export function isMarkdown({ path, language }: FileRecord): boolean {
  return language === "markdown" || path.endsWith(".org");
}

export function frontMatterOf(path: string, text: string): FrontMatter {
  return readFrontMatter(asMarkdown(path, text));
}

export function factsOf(path: string, text: string): PageFacts {
  const page = readMarkdown(path, asMarkdown(path, text));
  const { data, bodyStart } = page.frontMatter;
  const texts = (...keys: string[]): string[] => textsOf(fieldOf(data, ...keys));
  const state = texts("review_state", "state")[0]?.toLowerCase().replace(/[ -]/g, "_") ?? "";
  const headings = page.sections.map(({ title }) => title).filter((title) => title !== "");
  const links = page.links.filter(({ kind, target, external }) =>
    kind === "wiki" ? target !== "" && !ATTACHMENT.test(target) : !external && /\.(?:md|org)$/.test(target),
  );
  // A copy, because a part of a string keeps all of it in memory.
  return structuredClone({
    ownId: page.id && withoutSuffix(page.id),
    title: oneLine(page.title || headings[0] || nameOfDocument(path).replaceAll("-", " "), MAX.nameLength),
    bodyStart,
    reviewState: REVIEW_STATES.has(state) ? state : "unknown",
    sourceRefs: withoutRepeats(texts("source_refs", "sources")).slice(0, MAX.names),
    tags: withoutRepeats(page.tags.map(({ name }) => name)).slice(0, MAX.names),
    headings: headings.slice(0, MAX.headings),
    relations: page.relations,
    links: [...links.filter(({ kind }) => kind === "wiki"), ...links.filter(({ kind }) => kind === "path")]
      .slice(0, MAX.links)
      .map(({ kind, target, label, embed, line }): [string, WrittenLink] => [
        withoutSuffix(target).replace(/^\.\//, ""),
        { kind, target, label, embed, line },
      ]),
  });
}

/** Of code, a spec's page or any other file that is not Markdown. */
export function plainFacts({ path, title, api }: FileRecord): PageFacts {
  return {
    title: api?.key ?? title ?? path,
    bodyStart: 0,
    reviewState: "unknown",
    sourceRefs: [],
    tags: [],
    headings: [],
    links: [],
    relations: [],
  };
}

export const withoutSuffix = (path: string): string => path.replace(/\.(?:md|org)$/, "");

/** The first spelling of each, in any letter case. */
export function withoutRepeats(texts: string[]): string[] {
  const seen = new Set([""]);
  return texts.filter((text) => seen.size < seen.add(text.toUpperCase().toLowerCase().normalize("NFKC")).size);
}

/** A name as part of an id. Letters of every script are kept, so that names do not collide. */
export function slugOf(name: string): string {
  return name.replace(/[^\p{L}\p{M}\p{N}._-]+/gu, "-").replace(/^-+|(?<!-)-+$/g, "") || "item";
}

/** Org's `#+key: value` lines are read as page properties, and its starred lines as headings. */
function asMarkdown(path: string, text: string): string {
  if (!path.endsWith(".org")) return text;
  return text.replace(/^#\+(\w+):/gm, "$1::").replace(/^\*{1,6}(?= )/gm, (stars) => "#".repeat(stars.length));
}

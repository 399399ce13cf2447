import { distinct } from "../../model/collections.js";
import { suffixOf } from "../../model/paths.js";
import { Lines } from "../../text/lines.js";
import { readBody } from "./body.js";
import type { Body, DeclaredRelation } from "./document.js";
import { isDraft } from "./draft.js";
import { type FrontMatter, fieldOf, readFrontMatter, textsOf } from "./front-matter.js";
import { declaredRelations } from "./relations.js";

export interface MarkdownDocument extends Body {
  frontMatter: FrontMatter;
  /** The front matter's `id`. */
  id: string | undefined;
  /** From the front matter, or else the first heading if that is of level 1. */
  title: string | undefined;
  aliases: string[];
  relations: DeclaredRelation[];
  draft: boolean;
}

/** Reads decoded Markdown, or MDX if the path says so. It never throws: see `frontMatter.problem`. */
export function readMarkdown(path: string, text: string, lines = new Lines(text)): MarkdownDocument {
  const frontMatter = readFrontMatter(text);
  const { data, bodyStart, bodyLine } = frontMatter;
  const body = readBody(text.slice(bodyStart), bodyLine, lines.count, suffixOf(path) === ".mdx" ? "mdx" : "markdown");
  const tagLine = frontMatter.keyLines.get("tags") ?? 1;
  const declaredTags = listOf(fieldOf(data, "tags", "tag"), /,|\s(?=#)/).map((tag) => tag.replace(/^#/, ""));
  const [first] = body.sections;
  return {
    ...body,
    frontMatter,
    id: textsOf(fieldOf(data, "id", "object_id"))[0],
    title: textsOf(fieldOf(data, "title"))[0] ?? (first?.level === 1 ? first.title : undefined),
    aliases: listOf(fieldOf(data, "aliases", "alias"), /,/),
    tags: [...declaredTags.map((name) => ({ name, line: tagLine })), ...body.tags],
    relations: declaredRelations(frontMatter),
    draft: isDraft(frontMatter),
  };
}

/** A list's items, or those of one string that holds several. */
function listOf(value: unknown, separator: RegExp): string[] {
  const items = typeof value === "string" ? value.split(separator) : textsOf(value);
  return distinct(items.map((item) => item.replace(/\[\[|\]\]/g, "").trim()).filter((item) => item !== ""));
}

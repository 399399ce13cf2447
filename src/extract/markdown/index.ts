import { distinct } from "../../model/collections.js";
import { suffixOf } from "../../model/paths.js";
import { Lines } from "../../text/lines.js";
import { startParsing } from "./blocks.js";
import { bodyOf } from "./body.js";
import type { Body, DeclaredRelation } from "./document.js";
import { isDraft } from "./draft.js";
import { type FrontMatter, fieldOf, readFrontMatter, textsOf } from "./front-matter.js";
import { readBlocks } from "./plain-blocks.js";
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
  const { data, bodyStart } = frontMatter;
  const syntax = suffixOf(path) === ".mdx" ? "mdx" : "markdown";
  const parsing = startParsing(syntax);
  const body = bodyOf(readBlocks(lines, bodyStart, parsing), parsing, lines.count, syntax);
  const tagLine = frontMatter.keyLines.get("tags") ?? 1;
  const declaredTags = listOf(fieldOf(data, "tags", "tag"), /,|\s(?=#)/).map((tag) => tag.replace(/^#/, ""));
  const [first] = body.sections;
  return Object.assign(body, {
    frontMatter,
    id: textsOf(fieldOf(data, "id", "object_id"))[0],
    title: textsOf(fieldOf(data, "title"))[0] ?? (first?.level === 1 ? first.title : undefined),
    aliases: listOf(fieldOf(data, "aliases", "alias"), /,/),
    tags: [...declaredTags.map((name) => ({ name, line: tagLine })), ...body.tags],
    relations: declaredRelations(frontMatter),
    draft: isDraft(frontMatter),
  });
}

/** A list's items, or those of one string that holds several. */
function listOf(value: unknown, separator: RegExp): string[] {
  const items = typeof value === "string" ? value.split(separator) : textsOf(value);
  return distinct(items.map((item) => item.replace(/\[\[|\]\]/g, "").trim()).filter((item) => item !== ""));
}

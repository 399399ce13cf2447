// A page of `compile <source>`, in AgentWiki's format. The keys after `updated_at` are ours; AgentWiki ignores them.

import { textsOf } from "../extract/markdown/front-matter.js";
import { wordSet } from "../model/collections.js";
import { oneLine } from "../text/lines.js";
import { recordOf } from "../text/loose.js";
import { digestOf } from "./digest.js";
import { readFields, textOf, withFields } from "./fields.js";

export const PAGE_CATEGORIES = ["api", "concept", "schema", "guide", "troubleshooting"] as const;
type PageCategory = (typeof PAGE_CATEGORIES)[number];
export const SUMMARY_LENGTH = 160;

const KEYS = wordSet(
  "id name title category version tags relations summary updated_at source source_part twin draft generated",
);

export type PageRelations = Record<"requires" | "supersedes" | "related", string[]>;

/** What a compile generates. */
export interface PageContent {
  name: string;
  category: PageCategory;
  version?: string;
  tags: string[];
  relations: PageRelations;
  summary: string;
  body: string;
}

export interface Digests {
  text: string;
  relations: string;
}

export interface ReferencePage extends PageContent {
  id: string;
  /** The file that it was compiled from, from the root. A hand-written page has none. */
  source?: string;
  /** Which part of that file: an operation, a schema or a section. */
  part?: string;
  /** The id of the same content in the index, if the source is in the project. */
  twin?: string;
  isDraft?: boolean;
  /** Of the page as it was generated, so that a person's edit shows. */
  digests?: Digests;
  /** The front matter as it stands, with the keys that mean nothing to us. */
  fields?: Record<string, unknown>;
}

/** Reads any Markdown file as a page: what its front matter lacks is taken from its name and text. */
export function parseReferencePage(id: string, text: string): { page: ReferencePage; problem: string | undefined } {
  const { fields, body, problem } = readFields(text, KEYS);
  const name = textOf(fields.name) ?? textOf(fields.title) ?? id;
  const written = textOf(fields.category)?.toLowerCase();
  const [textDigest, relationsDigest = ""] = textOf(fields.generated)?.split("-") ?? [];
  const page: ReferencePage = {
    id,
    name,
    category: PAGE_CATEGORIES.find((category) => category === written) ?? (written ? "guide" : "api"),
    version: textOf(fields.version),
    tags: textsOf(fields.tags),
    relations: relationsOf(fields.relations),
    summary: textOf(fields.summary) ?? (oneLine(body.replace(/^#.*/, ""), SUMMARY_LENGTH) || name),
    body,
    source: textOf(fields.source),
    part: textOf(fields.source_part),
    twin: textOf(fields.twin),
    isDraft: fields.draft === true,
    digests: textDigest ? { text: textDigest, relations: relationsDigest } : undefined,
    fields,
  };
  return { page, problem };
}

/** Spares parsing a page whose first lines are as a compile writes them. */
export function categoryOf(text: string): PageCategory {
  const written = /^---\nid: .*\nname: .*\ncategory: (\w+)\n/.exec(text)?.[1];
  return PAGE_CATEGORIES.find((category) => category === written) ?? parseReferencePage("", text).page.category;
}

function relationsOf(value: unknown): PageRelations {
  const { requires, supersedes, related } = recordOf(value);
  return { requires: textsOf(requires), supersedes: textsOf(supersedes), related: textsOf(related) };
}

export function renderReferencePage(page: ReferencePage, updatedAt: Date): string {
  const { id, name, category, version, tags, relations, summary, source, part, twin, isDraft, digests } = page;
  const known = { id, name, category, version, tags, relations, summary, updated_at: updatedAt };
  const ours = {
    source,
    source_part: part,
    twin,
    draft: isDraft || undefined,
    generated: digests && `${digests.text}-${digests.relations}`,
  };
  return withFields({ ...known, ...ours, ...page.fields, ...known, ...ours }, page.body);
}

/** Blind to white space, so that an editor's or a formatter's tidying is not taken for an edit. */
export function digestsOf({ name, category, version, tags, relations, summary, body }: PageContent): Digests {
  const digest = (parts: unknown[]): string => digestOf(parts.join("\0").normalize().replace(/\s+/g, ""));
  return {
    text: digest([name, category, version, tags, summary, body]),
    relations: digest([relations.requires, relations.supersedes, relations.related]),
  };
}

/** A page's text with another body and a new `updated_at`. The rest of its front matter stays as it was written. */
export function withEditedBody(text: string, edit: (body: string) => string, time: Date | undefined): string {
  const { bodyStart } = readFields(text, KEYS);
  const head = text.slice(0, bodyStart);
  const line = `updated_at: ${time?.toISOString()}`;
  const stamp = /^updated[_ -]at *:.*/im;
  const stamped = stamp.test(head) ? head.replace(stamp, line) : head.replace(/\n---\s*$/, (end) => `\n${line}${end}`);
  return (time ? stamped : head).replace(/[^\n]$/, "$&\n") + edit(text.slice(bodyStart));
}

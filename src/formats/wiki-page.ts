// A page of the compiled wiki: a concept, a saved answer, a page about code, or one of a profile's types.
import { plainKey, readFrontMatter, textsOf } from "../extract/markdown/front-matter.js";
import { distinct } from "../model/collections.js";
import { isRecord } from "../text/json.js";
import { slugOf } from "./slug.js";

export interface PagePlace {
  /** Its folder under the wiki's: `concepts`, `queries`, `code` or a profile's. */
  directory: string;
  slug: string;
}

export interface WikiPage extends PagePlace {
  /** `concepts/<slug>`. */
  id: string;
  /** From the root. */
  path: string;
  /** The whole file. */
  text: string;
  /** The front matter, with every key as written. */
  fields: Record<string, unknown>;
  /** What follows the front matter, trimmed, and its offset in `text`. */
  body: string;
  bodyStart: number;
  title: string | undefined;
  summary: string;
  kind: string | undefined;
  sources: string[];
  tags: string[];
  aliases: string[];
  updatedAt: string | undefined;
  confidence: number | undefined;
  contradictedBy: { slug: string; reason?: string }[];
  /** The time from which it counts as stale, if it names one. */
  staleAfterMs: number | undefined;
  isOrphaned: boolean;
  isArchived: boolean;
  isImported: boolean;
}

export function parseWikiPage({ directory, slug }: PagePlace, path: string, text: string): WikiPage {
  const { data: fields, bodyStart } = readFrontMatter(text);
  const keys = new Map(Object.keys(fields).map((key) => [plainKey(key), key]));
  const field = (key: string): unknown => fields[keys.get(key) ?? key];
  const texts = (key: string): string[] => (keys.has(key) ? textsOf(field(key)) : []);
  const isSet = (key: string): boolean => /^(?:true|yes)$/i.test(texts(key)[0] ?? "");
  const confidence = Number(texts("confidence")[0]);
  const rest = text.slice(bodyStart).trimStart();
  return {
    directory,
    slug,
    id: `${directory}/${slug}`,
    path,
    text,
    fields,
    body: rest.trimEnd(),
    bodyStart: text.length - rest.length,
    title: texts("title")[0],
    summary: texts("summary")[0] ?? "",
    kind: texts("kind")[0]?.toLowerCase(),
    sources: distinct(texts("sources")),
    tags: texts("tags"),
    aliases: texts("aliases"),
    updatedAt: texts("updatedat")[0],
    confidence: Number.isFinite(confidence) ? confidence : undefined,
    contradictedBy: [field("contradictedby") ?? []].flat().flatMap(contradictionOf),
    staleAfterMs: Date.parse(texts("staleafter")[0] ?? "") || undefined,
    isOrphaned: isSet("orphaned"),
    isArchived: isSet("archived"),
    isImported: texts("provenancestate")[0] === "imported",
  };
}

/** The page's text with another body, and its front matter byte for byte. */
export function withBody({ text, bodyStart, body: old }: WikiPage, body: string): string {
  return text.slice(0, bodyStart) + body + text.slice(bodyStart + old.length);
}

/** The slug, the title turned around its "and" or "or", and the initials of three words or more. */
export function aliasesFor(title: string, slug: string): string[] {
  const [, left, joint, right] = /^(.+?) (and|or) (.+)$/is.exec(title) ?? [];
  const words = title.split(/\s+/).filter((word) => slugOf(word) !== "");
  const initials = words.map((word) => [...slugOf(word)][0]?.toUpperCase()).join("");
  return distinct([slug, ...(joint ? [`${right} ${joint} ${left}`] : []), ...(words.length >= 3 ? [initials] : [])]);
}

function contradictionOf(entry: unknown): WikiPage["contradictedBy"] {
  const [slug] = textsOf(isRecord(entry) ? entry.slug : entry);
  const [reason] = isRecord(entry) ? textsOf(entry.reason) : [];
  return slug === undefined ? [] : [{ slug, ...(reason && { reason }) }];
}

// A compiled page's front matter, and what a person has made of it.
import { isDeepStrictEqual } from "node:util";
import { withFields } from "../../formats/fields.js";
import { aliasesFor, type WikiPage } from "../../formats/wiki-page.js";
import { distinct } from "../../model/collections.js";
import { stringsOf } from "../../text/json.js";
import type { Topic } from "./run.js";

export type Fields = Record<string, unknown>;

const LISTS = ["tags", "aliases"];
const KEY = /^["']?(\w+)["']?\s*:/;
const FRONT_MATTER = /^(---[ \t]*\n)([\s\S]*?\n)?(---[ \t]*\n\s*)$/;

export function fieldsOf(topic: Topic, directory: string): Fields {
  const { title, slug, summary, kind, tags, aliases, confidence, provenanceState, contradictedBy, spans } = topic;
  const fields = {
    title,
    summary,
    sources: distinct(spans.map(({ source }) => source)),
    kind,
    tags,
    aliases: directory === "concepts" ? distinct([...aliasesFor(title, slug), ...aliases]) : undefined,
    confidence,
    provenanceState,
    contradictedBy: contradictedBy.length > 0 ? contradictedBy : undefined,
  };
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined));
}

/** The keys to set, undefined for those to remove. What a person changed stays, and in a list so do both sides' items. */
export function changedFields(base: Fields, page: Fields, compiled: Fields): Fields {
  const changes = distinct([...Object.keys(base), ...Object.keys(compiled)]).flatMap((key) => {
    const [old, theirs, ours] = [base[key], page[key], compiled[key]];
    if (isDeepStrictEqual(old, ours)) return [];
    let value = key === "sources" || isDeepStrictEqual(old, theirs) ? ours : theirs;
    if (value === theirs && LISTS.includes(key)) {
      const [before, kept, now] = [stringsOf(old), stringsOf(theirs), stringsOf(ours)];
      const added = now.filter((item) => !before.includes(item) && !kept.includes(item));
      if (added.length > 0) value = [...[theirs ?? []].flat(), ...added];
    }
    return isDeepStrictEqual(value, theirs) ? [] : [[key, value] as const];
  });
  return Object.fromEntries(changes);
}

/** The page with some keys set or removed. Every other line of its front matter stays as it is, comments included. */
export function withChanges(page: WikiPage, changes: Fields, body: string): string {
  const head = page.text.slice(0, page.bodyStart);
  if (Object.keys(changes).length === 0) return `${head}${body.trim()}\n`;
  const [, opening, yaml = "", closing] = FRONT_MATTER.exec(head) ?? [];
  if (opening === undefined || /^\s*\{|^[ \t]/.test(yaml)) return withFields({ ...page.fields, ...changes }, body);
  let entries = yaml.split(/^(?=[^\s-])/m);
  for (const [key, value] of Object.entries(changes)) {
    const written = value === undefined ? "" : withFields({ [key]: value }, "").replace(/^---\n|---\n+$/g, "");
    const at = entries.findIndex((entry) => KEY.exec(entry)?.[1]?.toLowerCase() === key.toLowerCase());
    entries = at >= 0 ? entries.with(at, written) : key === "orphaned" ? [written, ...entries] : [...entries, written];
  }
  return `${opening}${entries.join("")}${closing}${body.trim()}\n`;
}

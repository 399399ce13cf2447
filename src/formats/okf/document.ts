// One file of an Open Knowledge Format bundle.
import { textsOf } from "../../extract/markdown/front-matter.js";
import { wordSet } from "../../model/collections.js";
import { nameOf } from "../../model/paths.js";
import { recordOf } from "../../text/loose.js";
import { textOf, withFields } from "../fields.js";

export type Fields = Record<string, unknown>;

export interface OkfDocument {
  /** From the bundle's root. */
  path: string;
  fields: Fields;
  body: string;
}

/** The `generated.by` of what we derive. It has no version, so that an upgrade does not rewrite every file. */
export const PRODUCER = "process:wikiplane";
/** The compiler's own fields, and ours. */
export const COMPILER_KEY = "x-llmwiki";
export const OWN_KEY = "x-wikiplane";

const FIRST_KEYS = [
  ...wordSet("type title description resource tags status stale_after generated timestamp verified sources"),
];
/** The keys to which the format gives a meaning, so that a page's own key of the same name cannot pass through. */
export const OKF_KEYS = new Set([...FIRST_KEYS, "usage_window", COMPILER_KEY, OWN_KEY]);

export function isReserved(path: string): boolean {
  return /^(?:index|log)\.md$/i.test(nameOf(path));
}

export function renderDocument({ fields, body }: OkfDocument): string {
  const first = Object.fromEntries(FIRST_KEYS.map((key) => [key, undefined]));
  const { [COMPILER_KEY]: theirs, [OWN_KEY]: ours, ...rest } = fields;
  return `${frontMatterOf({ ...first, ...rest, [COMPILER_KEY]: theirs, [OWN_KEY]: ours })}${body}`;
}

/** With the blank line that follows it. */
export function frontMatterOf(fields: Fields): string {
  // After a last value that ends in a blank line YAML writes "...", which readers would take for the closing fence.
  return withFields(fields, "").replace(/(?<=\n)(?:\.\.\.\n)?---\n\n\n$/, "---\n\n");
}

/** A body without blank lines around it. Its first line keeps its indent, which may make it code. */
export function tidyBody(body: string): string {
  return `${body.replace(/^(?:[ \t]*\n)+/, "").trimEnd()}\n`;
}

export function recordIn(fields: Fields, key: string): Fields {
  return recordOf(fields[key]);
}

/** Version 0.2 has `generated.at` where 0.1 has `timestamp`. */
export function changedAt(fields: Fields): string | undefined {
  return textOf(recordIn(fields, "generated").at) ?? textOf(fields.timestamp);
}

export function tagsOf(value: unknown): string[] | undefined {
  return unlessEmpty(textsOf(typeof value === "string" ? value.split(",") : value));
}

export function unlessEmpty<Value extends object>(value: Value): Value | undefined {
  return Object.values(value).some((member) => member !== undefined) ? value : undefined;
}

export function fieldsWhere(fields: Fields, isKept: (key: string) => boolean): Fields {
  return Object.fromEntries(Object.entries(fields).filter(([key]) => isKept(key)));
}

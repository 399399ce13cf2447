// The front matter of the files that we write, and that people then edit.
import { dump } from "js-yaml";
import { readFrontMatter, textsOf } from "../extract/markdown/front-matter.js";

export interface Fields {
  /** Keys as written, except those in `known`, which are found in any letter case. */
  fields: Record<string, unknown>;
  body: string;
  /** Where the body starts in the text. */
  bodyStart: number;
  problem: string | undefined;
}

export function readFields(text: string, known: ReadonlySet<string>): Fields {
  const { data, bodyStart, problem } = readFrontMatter(text);
  const entries = Object.entries(data).map(([key, value]) => {
    const plain = key.trim().toLowerCase().replace(/[ -]/g, "_");
    return [known.has(plain) ? plain : key, value];
  });
  return {
    fields: Object.fromEntries(entries),
    body: text.slice(bodyStart).trim(),
    bodyStart,
    problem: problem && `line ${problem.line}: ${problem.message}`,
  };
}

/** Keys whose value is undefined are left out. */
export function withFields(fields: Record<string, unknown>, body: string): string {
  const present = Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined));
  const yaml = dump(present, { noRefs: true, skipInvalid: true, lineWidth: -1, quoteStyle: "double" });
  return `---\n${yaml}---\n\n${body.trim()}\n`;
}

/** A scalar that is not blank, as text. */
export function textOf(value: unknown): string | undefined {
  return typeof value === "object" ? undefined : textsOf(value)[0];
}

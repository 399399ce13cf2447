// The front matter of the files that we write, and that people then edit.
import { isDeepStrictEqual } from "node:util";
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

/** `fresh`, a text from `withFields`, with the comments of `earlier`, and its lines for the keys that have not changed. */
export function withLayoutOf(earlier: string | undefined, fresh: string): string {
  if (earlier === undefined) return fresh;
  const [old, now] = [readFrontMatter(earlier), readFrontMatter(fresh)];
  const entriesOf = (head: string): [key: string | undefined, lines: string][] =>
    (/^---\n([\s\S]*\n)---\n?$/.exec(head)?.[1]?.split(/^(?=[^\s-])/m) ?? []).map((lines) => [
      Object.keys(readFrontMatter(`---\n${lines}---\n`).data)[0],
      lines,
    ]);
  const written = new Map(entriesOf(fresh.slice(0, now.bodyStart)));
  const kept = entriesOf(earlier.slice(0, old.bodyStart)).map(([key, lines]) => {
    const isSame = key === undefined || isDeepStrictEqual(old.data[key], now.data[key]);
    const entry = isSame ? lines : (written.get(key) ?? "");
    written.delete(key);
    return entry;
  });
  const text = `---\n${[...kept, ...written.values()].join("")}---\n${fresh.slice(now.bodyStart)}`;
  // Not all YAML can be cut at its keys.
  const { data, problem } = readFrontMatter(text);
  return !problem && isDeepStrictEqual(data, now.data) ? text : fresh;
}

/** A scalar that is not blank, as text. */
export function textOf(value: unknown): string | undefined {
  return typeof value === "object" ? undefined : textsOf(value)[0];
}

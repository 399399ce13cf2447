// Reads the front matter that programs write, several times as fast as a YAML parser. A test holds the two to the same data.

const PAIR = /^([A-Za-z][\w-]{0,80}):(?: (.+))?$/;
const QUOTED = /^"([^"\\]*)"$/;
/** It starts with a letter or a digit, and holds nothing that YAML gives a meaning. */
const PLAIN = /^[\p{L}\p{N}](?:[^:#]|:(?=\S)|(?<=\S)#)*$/u;
const FLOW_LIST = /^\[([^[\]{}:?]+)\]$/;
const NUMBER = /^\d+(?:\.\d+)?$/;
const WORDS = new Map([
  ["true", true],
  ["false", false],
]);
const OTHER_MEANING = /^(?:true|false|null|\d[\d.e+-]*|0[xo][\da-f]+)$/i;
const ODD_CHARACTER = /[^\n -~\p{L}\p{N}\p{M}\p{P}]| \n/u;

/** Lines of `key: value` or `key: [a, b]`, and lists of `  - value` under a key. Undefined for anything else. */
export function readPlainFields(source: string): Record<string, unknown> | undefined {
  if (!source.endsWith("\n") || source.length > 20_000 || ODD_CHARACTER.test(source)) return undefined;
  const fields: Record<string, unknown> = {};
  let listKey: string | undefined;
  let list: unknown[] = [];
  for (const line of source.slice(0, -1).split("\n")) {
    if (listKey !== undefined && line.startsWith("  - ")) {
      const item = scalarOf(line.slice(4));
      if (item === undefined) return undefined;
      list.push(item);
      fields[listKey] = list;
      continue;
    }
    const pair = PAIR.exec(line);
    const key = pair?.[1];
    const written = pair?.[2];
    const value = written === undefined ? null : (flowListOf(written) ?? scalarOf(written));
    if (key === undefined || value === undefined || OTHER_MEANING.test(key)) return undefined;
    fields[key] = value;
    listKey = written === undefined ? key : undefined;
    list = [];
  }
  return fields;
}

function flowListOf(written: string): unknown[] | undefined {
  const items = FLOW_LIST.exec(written)?.[1]
    ?.split(",")
    .map((item) => scalarOf(item.trim()));
  return items?.includes(undefined) ? undefined : items;
}

function scalarOf(written: string): unknown {
  if (written === "[]") return [];
  if (!PLAIN.test(written)) return QUOTED.exec(written)?.[1];
  if (!OTHER_MEANING.test(written)) return written;
  return NUMBER.test(written) && String(Number(written)) === written ? Number(written) : WORDS.get(written);
}

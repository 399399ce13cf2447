// Most front matter is a few keys with words, or lists of words. Reading that takes a tenth of a YAML parser's time.

const KEY_LINE = /^([A-Za-z][\w-]{0,80}):(?: +(.+))?$/;
const ITEM_LINE = /^( *)- +(.+)$/;
const QUOTED = /^"([^"\\]*)"$|^'([^']*)'$/;
/** Nothing in it is an indicator, and it cannot be a number. */
const WORDS = /^(?:\p{L}|\d{4}-\d\d-\d\d)(?:[^:#]|:(?=[^ ]))*$/u;
/** Anything that YAML might take for a line end, a tab or a fault. */
const UNUSUAL = /[^\n -~\u00a1-\u2027\u202a-\ud7ff]/;
const NAMED_VALUE = /^(?:true|false|null)$/i;
const UNSURE = Symbol("unsure");

/** What `readYaml` would give, or undefined if the text is anything but that plain. */
export function readFlatYaml(text: string): Record<string, unknown> | undefined {
  if (UNUSUAL.test(text)) return undefined;
  const data: Record<string, unknown> = {};
  let open: { key: string; items: unknown[]; indent?: string } | undefined;
  for (const untrimmed of text.split("\n")) {
    const line = untrimmed.trimEnd();
    if (line === "") continue;
    const [, key, written] = KEY_LINE.exec(line) ?? [];
    if (key !== undefined) {
      const value = written === undefined ? null : valueOf(written);
      if (value === UNSURE || key in data || NAMED_VALUE.test(key)) return undefined;
      data[key] = value;
      open = written === undefined ? { key, items: [] } : undefined;
      continue;
    }
    const [, indent, item] = ITEM_LINE.exec(line) ?? [];
    const value = item === undefined ? UNSURE : scalarOf(item);
    if (!open || value === UNSURE || (open.indent ?? indent) !== indent) return undefined;
    open.indent = indent;
    open.items.push(value);
    data[open.key] = open.items;
  }
  return data;
}

function valueOf(written: string): unknown {
  if (!written.startsWith("[")) return scalarOf(written);
  if (written === "[]") return [];
  if (!/^\[[^[\]{}:?]+\]$/.test(written)) return UNSURE;
  const items = written
    .slice(1, -1)
    .split(",")
    .map((item) => scalarOf(item.trim()));
  return items.includes(UNSURE) ? UNSURE : items;
}

function scalarOf(written: string): unknown {
  if (NAMED_VALUE.test(written)) return written === "true" ? true : written === "false" ? false : UNSURE;
  if (WORDS.test(written)) return written;
  const quoted = QUOTED.exec(written);
  if (quoted) return quoted[1] ?? quoted[2];
  return /^\d{1,9}(?:\.\d{1,6})?$/.test(written) && String(Number(written)) === written ? Number(written) : UNSURE;
}

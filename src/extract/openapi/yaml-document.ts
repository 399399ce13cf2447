import { EVENT_ID, type Event, getScalarValue } from "js-yaml";
import { readYaml, YamlError } from "../../text/yaml.js";
import type { Parsed } from "./document.js";
import type { Outline } from "./json-outline.js";

const MAX_ATTEMPTS = 12;
/** How many characters may be parsed in all, so that a large file gets fewer attempts. */
const MAX_WORK = 30_000_000;

/**
 * Reads YAML, leaving out what is broken: first the entry at the fault, then ever larger ones around it, and at last
 * everything after it. What is left out becomes blanks, so lines and offsets stay true.
 */
export function salvageYaml(text: string, levels: number): Parsed {
  const faults: Parsed["faults"] = [];
  const attempts = Math.max(3, Math.min(MAX_ATTEMPTS, Math.floor(MAX_WORK / text.length)));
  let source = text;
  let blanked = { first: -1, last: -1 };
  for (let left = attempts; left > 0; left--) {
    try {
      const { value, events } = readYaml(source);
      return { value, outline: outlineYaml(source, events, levels), faults };
    } catch (error) {
      if (!(error instanceof YamlError)) throw error;
      const lines = source.split("\n");
      const at = Math.min(error.line, lines.length) - 1;
      const isSameFault = at >= blanked.first - 1 && at <= blanked.last + 1 && faults.length > 0;
      if (!isSameFault)
        faults.push({ line: error.line, cause: `${error.isLimit ? "" : "invalid YAML: "}${error.reason}` });
      blanked = entryAround(
        lines,
        isSameFault ? blanked.first : at,
        isSameFault ? blankedIndent(text, blanked.first) : undefined,
      );
      const givesUp = left <= 3 || error.isLimit;
      if (givesUp) faults.push({ line: blanked.first + 1, cause: "the rest of the file is skipped" });
      const last = givesUp ? lines.length : blanked.last;
      source = lines
        .map((line, index) => (index >= blanked.first && index <= last ? " ".repeat(line.length) : line))
        .join("\n");
    }
  }
  return { value: undefined, outline: { start: 0, end: text.length }, faults };
}

const indentOf = (line = ""): number => (/^\s*(?:#|$)/.test(line) ? Number.POSITIVE_INFINITY : line.search(/\S/));
const blankedIndent = (text: string, index: number): number => indentOf(text.split("\n", index + 1)[index]);

/** The line at or above `at` that is indented by less than `within`, with all the lines indented under it. */
function entryAround(lines: string[], at: number, within = Number.POSITIVE_INFINITY): { first: number; last: number } {
  let first = at;
  while (first > 0 && indentOf(lines[first]) >= Math.max(1, within)) first--;
  const indent = indentOf(lines[first]);
  let last = at;
  while (last + 1 < lines.length && indentOf(lines[last + 1]) > indent) last++;
  return { first, last };
}

interface Frame {
  /** Where its keys are recorded, if they are. */
  owner: Outline | undefined;
  isMap: boolean;
  count: number;
  entry: Outline | undefined;
}

function outlineYaml(text: string, events: Event[], levels: number): Outline {
  const root: Outline = { start: 0, end: text.length };
  const open: Frame[] = [];
  let end = 0;
  for (const event of events) {
    if (event.type === EVENT_ID.DOCUMENT) continue;
    if (event.type === EVENT_ID.POP) {
      open.pop();
      if (open.length === 0) break;
    } else {
      const frame = open.at(-1);
      const isKey = frame?.isMap === true && frame.count++ % 2 === 0;
      if (event.type === EVENT_ID.SCALAR) {
        end = Math.max(end, lastVisible(text, event.valueStart, event.valueEnd));
        if (isKey && frame.owner) {
          frame.entry = { start: event.valueStart, end };
          frame.owner.entries = (frame.owner.entries ?? new Map()).set(getScalarValue(text, event), frame.entry);
        }
      } else if (event.type === EVENT_ID.ALIAS) end = event.anchorStart;
      else {
        const owner = open.length >= levels ? undefined : frame ? frame.entry : root;
        open.push({ owner, isMap: event.type === EVENT_ID.MAPPING, count: 0, entry: undefined });
        end = Math.max(end, event.start);
      }
    }
    const entry = open.at(-1)?.entry;
    if (entry) entry.end = end;
  }
  return root;
}

/** A block of text runs on to the next key's indentation. */
function lastVisible(text: string, start: number, end: number): number {
  let at = end - 1;
  while (at > start && text.charCodeAt(at) <= 32) at--;
  return at;
}

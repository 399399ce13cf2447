// Front matter as people write it. Whatever is wrong with it costs one warning, and the keys that can be read are kept.
import { isRecord } from "../../text/json.js";
import { readYaml, withClosersIndented, YamlError } from "../../text/yaml.js";
import { readPlainFields } from "./plain-fields.js";

export interface FrontMatter {
  /** Keys as written. Look them up with `fieldOf`, which forgives their case. */
  data: Record<string, unknown>;
  /** The line of each top-level key. */
  keyLines: Map<string, number>;
  /** Offset and line at which the body starts. */
  bodyStart: number;
  bodyLine: number;
  problem: { line: number; message: string } | undefined;
  /** Lines that could not be read. */
  unread: string;
}

const OPENING = /^(?:[ \t]*\n){0,8}[ \t]{0,3}(---|\+\+\+)(?:yaml|toml)?[ \t]*\n/;
const CLOSING = { "---": /^[ \t]?(?:-{3,}|\.\.\.)[ \t]*(?:\n|$)/m, "+++": /^\+\+\+[ \t]*(?:\n|$)/m };
const KEY = /^["']?([\p{L}_$][\p{L}\p{N}_$ .-]{0,80}?)["']?[ \t]{0,8}:(?!\/\/)[ \t]*/u;
const STARTS_WITH_KEY = /^(?:[ \t]*(?:#.*)?\n){0,50}[ \t]*(?:\{|["']?[\p{L}_$][\p{L}\p{N}_$.-]*["']?[ \t]*[:=])/u;
const PAGE_PROPERTIES = /^(?:(?:- |[ \t]{0,2})[\w-]{1,80}:: .*(?:\n|$)){1,200}/;
const MAX_SALVAGED_KEYS = 500;

export function readFrontMatter(text: string): FrontMatter {
  const opening = OPENING.exec(text);
  if (!opening) return pageProperties(text);
  const fence = opening[1] === "+++" ? "+++" : "---";
  const rest = text.slice(opening[0].length);
  const firstLine = lineCount(opening[0]) + 1;
  const closing = CLOSING[fence].exec(rest);
  // Without a closing fence, the keys end at the first blank line.
  const source = rest.slice(0, closing ? closing.index : rest.search(/\n[ \t]*\n|$/) + 1);
  const fields = fence === "+++" ? readToml(source) : readFields(source);
  const isRule = !STARTS_WITH_KEY.test(source) && (!closing || fields.problem !== undefined);
  if (isRule && !/^(?:(?!\w).)*(?:draft|publish(?:ed)?|status|title)[ \t]*:/im.test(source)) return pageProperties("");

  const bodyStart = Math.min(text.length, opening[0].length + source.length + (closing?.[0].length ?? 0));
  const problem = closing ? fields.problem : { line: 0, message: `the closing ${fence} is missing` };
  return {
    data: fields.data,
    keyLines: keyLines(source, firstLine),
    bodyStart,
    bodyLine: lineCount(text.slice(0, bodyStart)) + 1,
    problem: problem && { line: firstLine + problem.line - 1, message: problem.message },
    unread: closing ? fields.unread : rest.slice(0, 4096),
  };
}

/** The value of the first of the keys that is set. `reviewState`, `Review-State` and `review_state` are one key. */
export function fieldOf(data: Record<string, unknown>, ...keys: string[]): unknown {
  const own = Object.keys(data);
  const plain = own.map(plainKey);
  for (const key of keys) {
    const written = own.includes(key) ? key : own[plain.indexOf(plainKey(key))];
    const value = written === undefined ? undefined : data[written];
    if (value !== undefined && value !== null && value !== "") return value;
  }
  return undefined;
}

/** The scalars of a value that may be one or a list, as text. An unquoted `[[Note]]`, a list in a list, is a link. */
export function textsOf(value: unknown): string[] {
  if (value === undefined) return [];
  const isBareLink = (item: unknown): item is [unknown[]] =>
    Array.isArray(item) && item.length === 1 && Array.isArray(item[0]) && !item[0].some(Array.isArray);
  return (Array.isArray(value) && !isBareLink(value) ? value : [value])
    .map((item) => (isBareLink(item) ? `[[${item[0].join(", ")}]]` : typeof item === "object" ? "" : `${item ?? ""}`))
    .map((item) => item.trim())
    .filter((item) => item !== "");
}

export const plainKey = (key: string): string => key.toLowerCase().replace(/[ _-]/g, "");

type Fields = Pick<FrontMatter, "data" | "problem" | "unread">;

function readFields(source: string): Fields {
  const whole = readPlainFields(source) ?? tryYaml(source.includes("{{") ? withPlaceholdersQuoted(source) : source);
  if (isRecord(whole)) {
    if (!(whole instanceof YamlError)) return { data: whole, problem: undefined, unread: "" };
    return { ...salvage(source), problem: { line: whole.line, message: whole.reason } };
  }
  if (whole === undefined || whole === null) return { data: {}, problem: undefined, unread: "" };
  return { ...salvage(source), problem: { line: 1, message: "expected lines of the form `key: value`" } };
}

/** A vault's templates hold `created: {{date}}`, which is text to Obsidian and an error to YAML. */
function withPlaceholdersQuoted(source: string): string {
  return source.replace(/^([\w -]{1,80}: {1,8}| {0,8}- )(\{\{.*)/gm, (_, key, value) => key + JSON.stringify(value));
}

/** Reads each top-level key on its own, and takes a one-line value that is not YAML as plain text. */
function salvage(source: string): Omit<Fields, "problem"> {
  const entries: [string, unknown][] = [];
  let unread = "";
  for (const [index, block] of source.split(/^(?=[^\s#\]}-])/m).entries()) {
    const key = index < MAX_SALVAGED_KEYS ? KEY.exec(block) : null;
    const written = block.slice(key?.[0].length).replace(/^\t+/gm, (tabs) => "  ".repeat(tabs.length));
    const read = key && tryYaml(`value: ${written}`);
    const isOneLine = !written.trim().includes("\n");
    if (key?.[1] && isRecord(read) && !(read instanceof YamlError)) entries.push([key[1], read.value]);
    else if (key?.[1] && isOneLine) entries.push([key[1], written.trim().replace(/^["']|["']$/g, "")]);
    else unread += block;
  }
  return { data: Object.fromEntries(entries), unread };
}

function tryYaml(source: string, mayMend = true): unknown {
  try {
    return readYaml(source).value;
  } catch (error) {
    if (!(error instanceof YamlError)) throw error;
    const mended = mayMend ? withClosersIndented(source, error.reason) : undefined;
    return mended === undefined ? error : tryYaml(mended, false);
  }
}

/** Hugo and Zola. Strings, booleans and lists, which are all that a page's own keys hold, read the same in YAML. */
function readToml(source: string): Fields {
  const asYaml = source
    .split(/^(?=\[|[ \t]{1,8}\[{1,2}[a-z_])/im)
    .filter((table) => !/^[ \t]{0,8}\[(?!taxonomies\])/.test(table))
    .join("")
    .replace(/^[ \t]{0,8}([\w-]+)[ \t]*=[ \t]*/gm, "$1: ");
  return { ...salvage(asYaml), problem: undefined };
}

/** Logseq's `key:: value` lines at the top of a page. They stay part of the body. */
function pageProperties(text: string): FrontMatter {
  const source = (PAGE_PROPERTIES.exec(text)?.[0] ?? "").replace(/^(?:- | +)/gm, "");
  const entries = [...source.matchAll(/^([\w-]+):: (.*)/gm)].map(([, key = "", value = ""]) => [key, value.trim()]);
  const data = Object.fromEntries(entries);
  return { data, keyLines: keyLines(source, 1), bodyStart: 0, bodyLine: 1, problem: undefined, unread: "" };
}

function keyLines(source: string, firstLine: number): Map<string, number> {
  const lines = new Map<string, number>();
  for (const [index, line] of source.split("\n").entries()) {
    const key = KEY.exec(line)?.[1] ?? /^[\w-]+(?= *=)/.exec(line)?.[0];
    if (key) lines.set(key, firstLine + index);
  }
  return lines;
}

const lineCount = (text: string): number => text.split("\n").length - 1;

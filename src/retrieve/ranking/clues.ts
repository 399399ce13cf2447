// What a question holds besides words: paths, the frames of a stack trace, and text copied from a file.
import { distinct } from "../../model/collections.js";
import { stemOf } from "../../model/paths.js";
import { termsOf, wordsOf } from "../../text/terms.js";

const MAX_PLACES = 40;
const MAX_PATH_DEPTH = 16;
const MAX_PHRASES = 8;
const PATH_AND_LINE = /([\w@~+./\\\u00c0-\uffff-]+)(?:(?::|#L|\(|"?,? (?:on )?line |:line )(\d{1,7}))?/g;
const QUOTED = /"([^"\n]{3,300})"|“([^”\n]{3,300})”/g;
const ERROR_MESSAGE = /(?:error|exception|warning|panic|fatal)(?:\[\w{1,20}\])?: (.{3,300})/gi;
/** Its parts, `v1` and `2` of `v1.2`, say little unless they stand together. A unit after it makes it an amount. */
const VERSION =
  /(?<![\w.])[a-z]{0,20}\d+(?:\.\d+){1,4}\b(?! ?%| (?:(?:milli)?seconds?|m?s|minutes?|hours?|days?|times|percent|[kmg]b|px)\b)/gi;
/** Fewer words than this stand together in some comment by chance. */
const MIN_UNQUOTED_WORDS = 3;

export interface Place {
  /** The parts of a path or of a dotted module name, in lower case. */
  segments: string[];
  /** As written, with "/" between its parts. */
  path: string;
  line: number | undefined;
}

export function placesIn(text: string): Place[] {
  const places = new Map<string, Place>();
  for (const [, written = "", line] of text.matchAll(PATH_AND_LINE)) {
    if (!/[^./\\][./\\][^./\\]|^\.\w/.test(written)) continue;
    const parts = written.split(/[/\\]/).filter((part) => part !== "" && part !== ".");
    const path = parts.slice(-MAX_PATH_DEPTH).join("/").replace(/\.$/, "");
    // A full list still takes what has a line number, which is surely a place.
    if (places.size >= MAX_PLACES * (line ? 2 : 1) || (places.has(path) && !line)) continue;
    places.set(path, { path, segments: path.toLowerCase().split("/"), line: line ? Number(line) : undefined });
  }
  return [...places.values()];
}

/** The paths in a project that a place may mean, since it may start with the folders of another machine. */
export function tailsOf({ path }: Place): string[] {
  return path.split("/").map((_, at, parts) => parts.slice(at).join("/"));
}

/** From 0 to 1: how surely the place is this file. */
export function fitOfPlace({ segments }: Place, path: string): number {
  const own = path.toLowerCase().split("/");
  const [name = "", written = ""] = [own.at(-1), segments.at(-1)];
  const stem = stemOf(name);
  if (name === written) return fitOfFolders(segments, own);
  if (segments.length > 1) return stem === written && segments.at(-2) === own.at(-2) ? fitOfFolders(segments, own) : 0;
  const module = written.split(".");
  return module.length > 2 && `/${[...own.slice(0, -1), stem].join("/")}`.endsWith(`/${module.join("/")}`) ? 1 : 0;
}

function fitOfFolders(written: string[], own: string[]): number {
  const most = Math.min(written.length, own.length);
  let shared = 1;
  while (shared < most && written.at(-1 - shared) === own.at(-1 - shared)) shared++;
  if (shared === written.length) return shared === own.length ? 1 : 0.75;
  if (shared === own.length) return shared > 1 ? 1 : 0.5;
  return shared > 1 ? 0.5 : 0;
}

/** Quoted text and error messages, with their stop words. A short question may itself be a message. */
export function phrasesIn(text: string, mayBeMessage: boolean): string[][] {
  const quoted = [...text.matchAll(QUOTED)].map((match) => match[1] ?? match[2] ?? "").filter(hasSpace);
  const messages = [...[...text.matchAll(ERROR_MESSAGE)].map((match) => match[1] ?? ""), mayBeMessage ? text : ""]
    // What a message quotes, or gives as a number, was filled in as the program ran.
    .map((message) => message.replace(/(?<!\w)(['"`])[^\s'"`]{0,80}\1|\b\d+\b/g, " "))
    .filter((message) => wordsOf(message).length >= MIN_UNQUOTED_WORDS);
  return distinct([...messages, ...quoted])
    .slice(0, MAX_PHRASES)
    .map(termsOf)
    .filter((terms) => terms.length > 1);
}

/** Each version number as its terms. */
export function versionsIn(text: string): string[][] {
  return distinct(text.match(VERSION) ?? [])
    .slice(0, MAX_PHRASES)
    .map(termsOf);
}

export function valuesIn(text: string): string[] {
  return text.match(/(?<=[^.?!\s] )[A-ZÀ-Þ][a-zß-ÿ][\wÀ-ÿ]*|["“][^"”]{1,80}["”]/g) ?? [];
}

function hasSpace(text: string): boolean {
  return /\S\s+\S/.test(text);
}

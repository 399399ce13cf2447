import { WikiplaneError } from "../model/errors.js";
import type { CodeSymbol } from "../model/graph.js";
import { qualified } from "../model/namespaces.js";
import type { ApiPlace, FileRecord } from "../model/pages.js";
import { nameOf } from "../model/paths.js";
import type { Page, PageStub } from "../model/results.js";
import type { ServedPage } from "../model/wiki.js";
import type { Plane, StoredFile, StoredSymbol } from "../store/plane.js";
import { sha1 } from "../text/hash.js";
import { firstSentence, Lines, oneLine, plural } from "../text/lines.js";
import { countThatFit, estimateTokens } from "../text/tokens.js";
import { tieLines } from "./page-ties.js";
import { childrenOf, fileStub, folderStub, symbolStub } from "./stubs.js";
import type { Tag } from "./tags.js";
import { type LineRange, type Target, targetId } from "./targets.js";

const OUTLINE_DEPTH = 2;
/** A shorter document is quicker to read than to pick from. */
const OUTLINED_TOKENS = 1500;
const CUT_MARK = "[…truncated]";
/** Room for the line that says where to go on. */
const CUT_NOTE_TOKENS = 20;
/** Where our own lines of a body name a page. */
const BEFORE_ID = /(?<=\[)(?=(?:file|dir|sym|api|tag):)|(?<=^## Pages \(read one as |^The file itself: page )/g;

/** A body in parts, so that a cut can say which lines of the source are left. */
interface Body {
  head: string[];
  source?: { path: string; lines: string[]; first: number };
  /** It is what the note on a cut points to, so it must always get further. */
  isRange?: boolean;
}

export interface Shown {
  /** Cuts the body to fit. */
  maxTokens?: number | undefined;
  /** Given if the page is read from outside its plane, where the ids that its body names need this in front. */
  namespace?: string | undefined;
}

/** `served` is given for a page of the compiled wiki. */
export async function readPage(
  plane: Plane,
  target: Target,
  notesFolder: string,
  shown: Shown,
  served?: ServedPage,
): Promise<Page> {
  if (target.kind === "folder") {
    const { path, files } = target;
    const stub = folderStub(path, files);
    const head = [`# Directory ${path || "."}`, "", ...(await tieLines(plane, stub.concept_id, [], notesFolder))];
    return toPage(stub, latestOf(files), null, { head: head.concat(folderRows(path, files)) }, shown);
  }
  const path = target.kind === "file" ? target.file.path : target.symbol.path;
  const file = (await plane.files([path]))[0] as StoredFile;
  const text = (await plane.texts([path])).get(path) ?? "";
  const lines = new Lines(served?.show(text) ?? text);
  if (target.kind === "symbol") {
    const { symbol } = target;
    const stub = symbolStub(symbol);
    const hash = sha1(lines.slice(symbol.startLine, symbol.endLine));
    const ties = await tieLines(plane, stub.concept_id, [symbol], notesFolder);
    return toPage(stub, file.modifiedMs, hash, symbolBody(symbol, lines, ties), shown);
  }
  const stub = { ...fileStub(file), ...(served && { freshness: served.freshness, citations: served.citations }) };
  if (target.range) {
    const body = rangeBody(path, lines, target.range);
    const section = target.anchor !== undefined && {
      concept_id: targetId(target),
      token_count: estimateTokens(lines.slice(target.range.first, target.range.last)),
    };
    if (section) body.head.push(...(await tieLines(plane, section.concept_id, [], notesFolder)));
    return toPage({ ...stub, ...section }, file.modifiedMs, file.contentHash, body, shown);
  }
  const symbols = await plane.symbolsIn([path]);
  const ties = await tieLines(plane, stub.concept_id, [file, ...symbols], notesFolder);
  const body = file.api
    ? apiBody(path, file.api, lines, ties)
    : fileBody(file, [...ties, ...(await outlineOfFile(plane, file, symbols))], lines);
  return toPage(stub, file.modifiedMs, file.contentHash, body, shown);
}

export function tagPage({ stub, files }: Tag, shown: Shown): Page {
  const head = [`# ${stub.title}`, "", ...files.map((file) => childRow(fileStub(file)))];
  return toPage(stub, latestOf(files), null, { head }, shown);
}

function latestOf(files: FileRecord[]): number {
  return files.reduce((latest, file) => Math.max(latest, file.modifiedMs), 0);
}

function toPage(stub: PageStub, modifiedMs: number, hash: string | null, body: Body, shown: Shown): Page {
  const time = new Date(modifiedMs).toISOString();
  return {
    ...stub,
    created_at: time,
    updated_at: time,
    origin: "ingest",
    asserted_by: null,
    content_hash: hash,
    body: render(body, shown),
  };
}

function render({ head, source, isRange }: Body, { maxTokens, namespace }: Shown): string {
  const named = namespace ? head.map((line) => line.replace(BEFORE_ID, qualified(namespace, ""))) : head;
  const lines = named.concat(source?.lines ?? []);
  const whole = lines.join("\n");
  if (maxTokens === undefined || estimateTokens(whole) <= maxTokens) return whole;
  const path = qualified(namespace, source?.path ?? "");
  const room = maxTokens - CUT_NOTE_TOKENS - estimateTokens(path);
  const count = countThatFit(lines, room, String);
  const shown = lines.slice(0, count);
  if (!source) return [...shown, `(the rest: ${plural(lines.length - count, "line")}) ${CUT_MARK}`].join("\n");
  const last = source.first + source.lines.length - 1;
  const restFrom = (line: number): string[] => (line <= last ? [`the rest: page ${path}:${line}-${last}`] : []);
  if (!isRange || count !== head.length)
    return [...shown, `(${restFrom(source.first + Math.max(0, count - head.length))}) ${CUT_MARK}`].join("\n");
  const notes = [`line ${source.first} needs more tokens`, ...restFrom(source.first + 1)];
  const start = startOf(source.lines[0] ?? "", room - estimateTokens([...shown, notes[0]].join("\n")));
  return [...shown, start, `(${notes.join("; ")}) ${CUT_MARK}`].join("\n");
}

function startOf(line: string, tokens: number): string {
  const pieces = line.match(/[\s\S]{1,40}/gu) ?? [];
  return `${pieces.slice(0, countThatFit(pieces, tokens, String)).join("")}…`;
}

async function outlineOfFile(plane: Plane, file: FileRecord, symbols: CodeSymbol[]): Promise<string[]> {
  const titled = (title: string, rows: string[]): string[] => (rows.length > 0 ? [title, ...rows, ""] : []);
  if (file.isSpec) {
    const rows = (await plane.apiPages(file.path)).map(({ api, summary }) => `- ${api?.key}${gist(summary)}`);
    return titled(`## Pages (read one as api:${file.path}#<name>)`, rows);
  }
  const sections = file.tokenCount > OUTLINED_TOKENS ? (await plane.sections([file.path])).get(file.path) : undefined;
  const sectionRows = (sections ?? [])
    .filter(({ level }) => level <= OUTLINE_DEPTH + 1)
    .map(({ level, startLine, endLine, anchor }) => `${"  ".repeat(level - 1)}- L${startLine}-${endLine} #${anchor}`);
  const symbolRows = symbols
    .filter((symbol) => symbol.depth <= OUTLINE_DEPTH && !symbol.local)
    .map(
      ({ depth, startLine, endLine, signature, doc }) =>
        `${"  ".repeat(depth - 1)}- L${startLine}-${endLine} ${signature}${gist(doc)}`,
    );
  return [...titled("## Sections", sectionRows), ...titled("## API outline", symbolRows)];
}

function gist(text: string): string {
  return text && ` — ${oneLine(firstSentence(text), 100)}`;
}

function fileBody({ path, problem, warnings = [], isSpec }: FileRecord, outline: string[], lines: Lines): Body {
  const cautions = [
    ...(problem ? [`Symbols may be missing: ${problem}.`] : []),
    ...warnings.map(({ path: file, line, message }) => `Warning: ${file}:${line}: ${message}.`),
  ];
  const head = [`# ${path}`, "", ...cautions, ...(cautions.length > 0 ? [""] : []), ...outline];
  // A spec may be many megabytes, and its pages say the same in far fewer words.
  if (isSpec) return { head: [...head, `The file itself: page ${path}:1-${lines.count}`] };
  return { head: [...head, "## Content"], source: { path, lines: lines.slice(1, lines.count).split("\n"), first: 1 } };
}

function apiBody(path: string, { spec, key, kind, startLine, endLine }: ApiPlace, lines: Lines, ties: string[]): Body {
  return {
    head: [`# ${key}`, "", `${kind}, ${spec}:${startLine}-${endLine}`, "", ...ties],
    // Past its own title.
    source: { path, lines: lines.slice(3, lines.count).split("\n"), first: 3 },
  };
}

function rangeBody(path: string, lines: Lines, { first, last }: LineRange): Body {
  if (first < 1 || last < first || first > lines.count) {
    const hint = `Give a range within 1-${lines.count}, the lower line first.`;
    throw new WikiplaneError("bad-range", `${path} has no lines ${first}-${last}.`, hint);
  }
  const end = Math.min(last, lines.count);
  return { head: [`# ${path}:${first}-${end}`, ""], source: numbered(path, lines, first, end), isRange: true };
}

function symbolBody(symbol: StoredSymbol, lines: Lines, ties: string[]): Body {
  const { path, qualname, kind, language, startLine, endLine, exported, signature, doc } = symbol;
  const facts = `${kind}, ${language}, ${path}:${startLine}-${endLine}, ${exported ? "exported" : "not exported"}`;
  return {
    head: [`# ${qualname}`, "", facts, signature, ...(doc ? [doc] : []), "", ...ties, "## Source (excerpt)"],
    source: numbered(path, lines, startLine, endLine),
  };
}

function numbered(path: string, lines: Lines, first: number, last: number): Body["source"] {
  return {
    path,
    first,
    lines: lines
      .slice(first, last)
      .split("\n")
      .map((line, offset) => `${first + offset}\t${line}`),
  };
}

function folderRows(folder: string, files: FileRecord[]): string[] {
  return childStubs(folder, files).map(childRow);
}

function childRow({ concept_id, title, summary, draft }: PageStub): string {
  const name = title.endsWith("/") ? `${nameOf(title.slice(0, -1))}/` : nameOf(title);
  return `- [${concept_id}] ${name}${draft ? " (draft)" : ""}${summary && ` — ${oneLine(firstSentence(summary), 120)}`}`;
}

export function childStubs(folder: string, files: FileRecord[]): PageStub[] {
  return [...childrenOf(folder, files)].map(([path, inside]) =>
    inside[0]?.path === path ? fileStub(inside[0]) : folderStub(path, inside),
  );
}

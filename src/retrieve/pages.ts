import { createHash } from "node:crypto";
import { WikiplaneError } from "../model/errors.js";
import type { CodeSymbol } from "../model/graph.js";
import type { FileRecord } from "../model/pages.js";
import { nameOf } from "../model/paths.js";
import type { Page, PageStub } from "../model/results.js";
import type { Plane, StoredFile, StoredSymbol } from "../store/plane.js";
import { firstSentence, Lines, oneLine, plural } from "../text/lines.js";
import { countThatFit, estimateTokens } from "../text/tokens.js";
import { childrenOf, fileStub, folderStub, symbolStub } from "./stubs.js";
import type { LineRange, Target } from "./targets.js";

const OUTLINE_DEPTH = 2;
const CUT_MARK = "[…truncated]";
/** Room for the line that says where to go on. */
const CUT_NOTE_TOKENS = 20;

/** A body in parts, so that a cut can say which lines of the source are left. */
interface Body {
  head: string[];
  source?: { path: string; lines: string[]; first: number };
}

export async function readPage(plane: Plane, target: Target, maxTokens?: number): Promise<Page> {
  if (target.kind === "folder") {
    const { path, files } = target;
    const modifiedMs = files.reduce((latest, file) => Math.max(latest, file.modifiedMs), 0);
    return toPage(folderStub(path, files), modifiedMs, null, folderBody(path, files), maxTokens);
  }
  const path = target.kind === "file" ? target.file.path : target.symbol.path;
  const file = (await plane.files([path]))[0] as StoredFile;
  const lines = new Lines((await plane.texts([path])).get(path) ?? "");
  if (target.kind === "symbol") {
    const { symbol } = target;
    const hash = createHash("sha1").update(lines.slice(symbol.startLine, symbol.endLine)).digest("hex");
    return toPage(symbolStub(symbol), file.modifiedMs, hash, symbolBody(symbol, lines), maxTokens);
  }
  const body = target.range
    ? rangeBody(path, lines, target.range)
    : fileBody(file, await plane.symbolsIn([path]), lines);
  return toPage(fileStub(file), file.modifiedMs, file.contentHash, body, maxTokens);
}

function toPage(
  stub: PageStub,
  modifiedMs: number,
  hash: string | null,
  body: Body,
  maxTokens: number | undefined,
): Page {
  const time = new Date(modifiedMs).toISOString();
  return {
    ...stub,
    created_at: time,
    updated_at: time,
    origin: "ingest",
    asserted_by: null,
    content_hash: hash,
    body: render(body, maxTokens),
  };
}

function render({ head, source }: Body, maxTokens: number | undefined): string {
  const lines = head.concat(source?.lines ?? []);
  const whole = lines.join("\n");
  if (maxTokens === undefined || estimateTokens(whole) <= maxTokens) return whole;
  const count = countThatFit(lines, maxTokens - CUT_NOTE_TOKENS - estimateTokens(source?.path ?? ""), String);
  const next = source && source.first + Math.max(0, count - head.length);
  const rest =
    source && next
      ? `page ${source.path}:${next}-${source.first + source.lines.length - 1}`
      : plural(lines.length - count, "line");
  return [...lines.slice(0, count), `(the rest: ${rest}) ${CUT_MARK}`].join("\n");
}

function fileBody(file: FileRecord, symbols: CodeSymbol[], lines: Lines): Body {
  const outline = symbols
    .filter((symbol) => symbol.depth <= OUTLINE_DEPTH && !symbol.local)
    .map(({ depth, startLine, endLine, signature, doc }) => {
      const note = doc && ` — ${oneLine(firstSentence(doc), 100)}`;
      return `${"  ".repeat(depth - 1)}- L${startLine}-${endLine} ${signature}${note}`;
    });
  const warning = file.problem ? [`Symbols may be missing: ${file.problem}.`, ""] : [];
  return {
    head: [
      `# ${file.path}`,
      "",
      ...warning,
      ...(outline.length > 0 ? ["## API outline", ...outline, ""] : []),
      "## Content",
    ],
    source: { path: file.path, lines: lines.slice(1, lines.count).split("\n"), first: 1 },
  };
}

function rangeBody(path: string, lines: Lines, { first, last }: LineRange): Body {
  if (first < 1 || last < first || first > lines.count) {
    const hint = `Give a range within 1-${lines.count}, the lower line first.`;
    throw new WikiplaneError("bad-range", `${path} has no lines ${first}-${last}.`, hint);
  }
  const end = Math.min(last, lines.count);
  return { head: [`# ${path}:${first}-${end}`, ""], source: numbered(path, lines, first, end) };
}

function symbolBody(symbol: StoredSymbol, lines: Lines): Body {
  const { path, qualname, kind, language, startLine, endLine, exported, signature, doc } = symbol;
  const facts = `${kind}, ${language}, ${path}:${startLine}-${endLine}, ${exported ? "exported" : "not exported"}`;
  return {
    head: [`# ${qualname}`, "", facts, signature, ...(doc ? [doc] : []), "", "## Source (excerpt)"],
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

function folderBody(folder: string, files: FileRecord[]): Body {
  const rows = childStubs(folder, files).map(({ concept_id, title, summary }) => {
    const name = title.endsWith("/") ? `${nameOf(title.slice(0, -1))}/` : nameOf(title);
    return `- [${concept_id}] ${name}${summary && ` — ${oneLine(firstSentence(summary), 120)}`}`;
  });
  return { head: [`# Directory ${folder || "."}`, "", ...rows] };
}

export function childStubs(folder: string, files: FileRecord[]): PageStub[] {
  return [...childrenOf(folder, files)].map(([path, inside]) =>
    inside[0]?.path === path ? fileStub(inside[0]) : folderStub(path, inside),
  );
}

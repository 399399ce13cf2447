// The columns that a file or symbol is read from, and what they become.
import type { SymbolKind } from "../../model/graph.js";
import type { Category, FileRecord, PageDetails } from "../../model/pages.js";
import type { FileRole } from "../../model/roles.js";
import type { StoredFile, StoredSymbol } from "../plane.js";
import type { SqlValue } from "./driver.js";
import { SLOTS, SYMBOL_FLAG } from "./schema.js";

export const FILE_COLUMNS = `f.id, f.path, f.category, f.language, f.role, f.summary, f.content_hash, f.modified_ms,
  f.line_count, f.token_count, f.term_count, f.analysed, f.problem, f.details`;
export type FileRow = [
  number,
  string,
  Category,
  string | null,
  FileRole,
  string,
  string,
  number,
  number,
  number,
  number,
  number,
  string | null,
  string | null,
];

export function toFile(row: FileRow): StoredFile {
  const [
    id,
    path,
    category,
    language,
    role,
    summary,
    contentHash,
    modifiedMs,
    lineCount,
    tokenCount,
    termCount,
    analysed,
    problem,
    details,
  ] = row;
  return {
    handle: id * SLOTS,
    path,
    category,
    language: language ?? undefined,
    role,
    summary,
    contentHash,
    modifiedMs,
    lineCount,
    tokenCount,
    termCount,
    analysed: analysed === 1,
    problem: problem ?? undefined,
    ...(details !== null && (JSON.parse(details) as PageDetails)),
  };
}

/** The columns of `files` after its id. */
export function fileValues(record: FileRecord): SqlValue[] {
  const { path, category, language, role, summary, contentHash, modifiedMs, ...rest } = record;
  const { lineCount, tokenCount, termCount, analysed, problem, ...details } = rest;
  const json = JSON.stringify(details);
  return [
    ...[path, category, language ?? null, role, summary, contentHash, modifiedMs, lineCount, tokenCount, termCount],
    ...[Number(analysed), problem ?? null, details.api?.spec ?? null, json === "{}" ? null : json],
  ];
}

export const SYMBOL_COLUMNS = `s.position, s.id, f.path, f.language, s.key, s.name, s.kind, s.signature, s.doc,
  s.start_line, s.end_line, s.flags, (SELECT key FROM symbols WHERE id = s.parent), s.depth, s.token_count`;
export type SymbolRow = [
  number,
  number,
  string,
  string | null,
  string,
  string,
  SymbolKind,
  string,
  string,
  number,
  number,
  number,
  string | null,
  number,
  number,
];

export function toSymbol(row: SymbolRow): StoredSymbol {
  const [
    ,
    handle,
    path,
    language,
    key,
    name,
    kind,
    signature,
    doc,
    startLine,
    endLine,
    flags,
    parent,
    depth,
    tokenCount,
  ] = row;
  return {
    handle,
    path,
    language: language ?? undefined,
    key,
    name,
    qualname: key.includes("~") ? key.replace(/~\d+$/, "") : key,
    kind,
    signature,
    doc,
    startLine,
    endLine,
    exported: (flags & SYMBOL_FLAG.exported) !== 0,
    local: (flags & SYMBOL_FLAG.local) !== 0,
    test: (flags & SYMBOL_FLAG.test) !== 0,
    parent: parent ?? undefined,
    depth,
    tokenCount,
  };
}

export function toLines(stored: string): number[] {
  return stored === "" ? [] : stored.split(",").map(Number);
}

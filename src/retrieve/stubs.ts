// The short descriptions of pages that every kind of answer is made of.
import type { CodeSymbol } from "../model/graph.js";
import { folderId, nodeId, pageIdOf } from "../model/ids.js";
import type { FileRecord } from "../model/pages.js";
import type { PageStub, SymbolHit } from "../model/results.js";
import { oneLine, plural } from "../text/lines.js";

const TOKENS_PER_CHILD = 30;

export function fileStub(file: FileRecord): PageStub {
  const { path, category, summary, tokenCount, draft, api } = file;
  return {
    concept_id: pageIdOf(file),
    node_id: path,
    title: api?.key ?? path,
    category,
    summary,
    source_id: api?.spec ?? path,
    token_count: tokenCount,
    ...(draft && { draft }),
  };
}

export function symbolStub(symbol: CodeSymbol): PageStub {
  const id = nodeId(symbol);
  const summary = symbol.doc || symbol.signature;
  return {
    concept_id: id,
    node_id: id,
    title: symbol.qualname,
    category: "symbol",
    summary,
    source_id: symbol.path,
    token_count: symbol.tokenCount,
  };
}

/** A folder's direct children, given all the files below it: each file, and each folder with its own files. */
export function childrenOf(folder: string, files: FileRecord[]): Map<string, FileRecord[]> {
  const start = folder === "" ? 0 : folder.length + 1;
  const children = new Map<string, FileRecord[]>();
  for (const file of files) {
    const cut = file.path.indexOf("/", start);
    const path = cut < 0 ? file.path : file.path.slice(0, cut);
    if (!children.get(path)?.push(file)) children.set(path, [file]);
  }
  return children;
}

export function folderStub(folder: string, files: FileRecord[]): PageStub {
  const children = [...childrenOf(folder, files)];
  const names = children.map(
    ([path, [first]]) => path.slice(path.lastIndexOf("/") + 1) + (first?.path === path ? "" : "/"),
  );
  const readme = children[names.findIndex((name) => /^readme(?:\.\w+)?$/i.test(name))]?.[1][0];
  const listing = `${names.slice(0, 5).join(", ")}${names.length > 5 ? ", …" : ""}`;
  return {
    concept_id: folderId(folder),
    node_id: `dir/${folder || "."}`,
    title: `${folder || "."}/`,
    category: "overview",
    summary: oneLine(`${plural(files.length, "file")}: ${readme?.summary || listing}`, 240),
    source_id: null,
    token_count: children.length * TOKENS_PER_CHILD,
  };
}

export function symbolHit(symbol: CodeSymbol, score = 1): SymbolHit {
  const { path, qualname, kind, signature, doc, startLine, endLine, exported } = symbol;
  return {
    symbol_id: nodeId(symbol),
    rel_path: path,
    qualname,
    kind,
    signature,
    doc,
    start_line: startLine,
    end_line: endLine,
    exported,
    score,
    stale: false,
  };
}

/** A file's top-level code, where a symbol is expected. */
export function moduleHit(file: FileRecord): SymbolHit {
  const { path, lineCount, api } = file;
  return {
    symbol_id: pageIdOf(file),
    rel_path: api?.spec ?? path,
    qualname: api?.key ?? path,
    kind: "module",
    signature: "",
    doc: api ? file.summary : "",
    start_line: api?.startLine ?? 1,
    end_line: api?.endLine ?? lineCount,
    exported: false,
    score: 1,
    stale: false,
  };
}

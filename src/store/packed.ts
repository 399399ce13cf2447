// Texts and facts are stored compressed. Workers pack them, so the one writing thread need not.
import { brotliCompressSync, brotliDecompressSync, constants } from "node:zlib";
import type { CodeSymbol, SymbolKind } from "../model/graph.js";
import type { FileRecord } from "../model/pages.js";

/** A file, ready to be written. */
export interface PackedFile {
  record: FileRecord;
  text: Uint8Array;
  vector: Uint8Array;
  /** `term_N ` for each distinct term, in UTF-8. */
  postings: Uint8Array;
  symbols: CodeSymbol[];
  facts: { declarations: Uint8Array; references: Uint8Array } | undefined;
  /** JSON. */
  sections: string | undefined;
  ties: string | undefined;
}

/** As much of a symbol as it takes to tell whether a document means it. */
export interface NamedSymbol extends Pick<CodeSymbol, "path" | "key" | "name" | "kind" | "exported"> {
  parentKind: SymbolKind | undefined;
}

/** Brotli's lowest quality packs as tightly as zlib's, in under half the time. */
const FASTEST = { [constants.BROTLI_PARAM_QUALITY]: 0, [constants.BROTLI_PARAM_LGWIN]: 18 };

/** Below this length, setting up the compressor costs more than the space is worth. */
const MIN_LENGTH_TO_COMPRESS = 4000;
/** The first byte says how the rest is stored. */
const [COMPRESSED, LINE_END] = [0xff, 10];

/** `bytes` may spare encoding the text. */
export function pack(text: string, minLength = MIN_LENGTH_TO_COMPRESS, bytes?: Uint8Array): Uint8Array {
  if (text.length < minLength) return marked(LINE_END, bytes ?? Buffer.from(text));
  return marked(COMPRESSED, brotliCompressSync(bytes ?? text, { params: FASTEST, chunkSize: text.length >> 1 }));
}

function marked(mark: number, body: Uint8Array): Uint8Array {
  const packed = new Uint8Array(body.length + 1);
  packed[0] = mark;
  packed.set(body, 1);
  return packed;
}

export function unpack(packed: Uint8Array): string {
  const body = Buffer.from(packed.buffer, packed.byteOffset, packed.length).subarray(1);
  try {
    return (
      packed[0] === COMPRESSED ? brotliDecompressSync(body, { chunkSize: 256 + body.length * 5 }) : body
    ).toString("utf8");
  } catch (cause) {
    throw new Error("a stored text is malformed", { cause });
  }
}

type SymbolRow = [
  string,
  string,
  string,
  SymbolKind,
  string,
  string,
  number,
  number,
  string | null,
  number,
  number,
  boolean,
  boolean,
  boolean,
];

/** Symbols cross between threads as JSON rows, which is several times faster than a structured clone of them. */
export function packSymbols(symbols: CodeSymbol[]): string {
  return JSON.stringify(
    symbols.map(
      (s): SymbolRow => [
        s.key,
        s.name,
        s.qualname === s.key ? "" : s.qualname,
        s.kind,
        s.signature,
        s.doc,
        s.startLine,
        s.endLine,
        s.parent ?? null,
        s.depth,
        s.tokenCount,
        s.exported,
        s.local,
        s.test,
      ],
    ),
  );
}

export function unpackSymbols(path: string, packed: string): CodeSymbol[] {
  return (JSON.parse(packed) as SymbolRow[]).map((row) => ({
    path,
    key: row[0],
    name: row[1],
    qualname: row[2] || row[0],
    kind: row[3],
    signature: row[4],
    doc: row[5],
    startLine: row[6],
    endLine: row[7],
    parent: row[8] ?? undefined,
    depth: row[9],
    tokenCount: row[10],
    exported: row[11],
    local: row[12],
    test: row[13],
  }));
}

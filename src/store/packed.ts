// Texts and facts are stored compressed. Workers pack them, so the one writing thread need not.
import { deflateRawSync, inflateRawSync } from "node:zlib";
import type { CodeSymbol } from "../model/graph.js";
import type { FileRecord } from "../model/pages.js";

/** A file, ready to be written. */
export interface PackedFile {
  record: FileRecord;
  text: Uint8Array;
  vector: Uint8Array;
  postings: string;
  symbols: CodeSymbol[];
  facts: { declarations: Uint8Array; references: Uint8Array } | undefined;
}

export function pack(text: string): Uint8Array {
  // Copied, because the result is a view of a larger buffer, all of which would cross to the other thread.
  return new Uint8Array(deflateRawSync(text, { level: 1, memLevel: text.length < 8192 ? 5 : 8 }));
}

export function unpack(packed: Uint8Array): string {
  return inflateRawSync(packed, { chunkSize: Math.max(1024, packed.length * 6) }).toString("utf8");
}

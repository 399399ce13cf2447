// A file's terms and the lines on which each occurs, in a form that is searched without being unpacked.
// It lets ranking score passages without reading any text.
//
// Layout: a u32 bucket count (a power of two), a u32 end offset for each bucket, then the buckets. An entry is three
// bytes of the term's hash, a varint byte length, and a varint line delta for each occurrence.
import { hashText } from "./hash.js";
import { VarintReader } from "./varint.js";

/** Where a term occurs: anywhere in the text, or in the name of a definition or heading. */
export type Field = "text" | "name";

export function fieldHash(term: string, field: Field): number {
  const hash = hashText(term, field === "text" ? 0x811c9dc5 : 0x2545f491);
  return (Math.imul(hash ^ (hash >>> 15), 0x2c1b3c6d) ^ (hash >>> 13)) >>> 0;
}

/** The lines of a term's occurrences, ascending, with repeats. */
export function linesOf(vector: Uint8Array, hash: number): number[] {
  const u32 = (at: number): number => u24(vector, at) + (vector[at + 3] as number) * 0x1000000;
  const bucketCount = u32(0);
  const bucket = hash & (bucketCount - 1);
  const bucketEnd = u32(4 + bucket * 4);
  const reader = new VarintReader(vector, bucket === 0 ? 4 + bucketCount * 4 : u32(bucket * 4));
  const lines: number[] = [];
  while (reader.at < bucketEnd && reader.at < vector.length) {
    const isWanted = u24(vector, reader.at) === hash >>> 8;
    reader.at += 3;
    const length = reader.next();
    const end = Math.min(reader.at + length, vector.length);
    for (let line = 0; isWanted && reader.at < end; ) {
      line += reader.next();
      lines.push(line);
    }
    if (isWanted) break;
    reader.at = end;
  }
  return lines;
}

function u24(bytes: Uint8Array, at: number): number {
  return (bytes[at] as number) | ((bytes[at + 1] as number) << 8) | ((bytes[at + 2] as number) << 16);
}

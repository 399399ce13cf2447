// A file's terms and the lines on which each occurs, in a form that is searched without being unpacked.
// It lets ranking score passages without reading any text.
//
// Layout: a u32 bucket count (a power of two), a u32 end offset for each bucket, then the buckets. An entry is three
// bytes of the term's hash, a varint byte length, and a varint line delta for each occurrence.
import { hashText } from "./hash.js";

const TERMS_PER_BUCKET = 12;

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
  let at = bucket === 0 ? 4 + bucketCount * 4 : u32(bucket * 4);
  const varint = (): number => {
    let value = 0;
    for (let shift = 0; ; shift += 7) {
      const byte = vector[at++] ?? 0;
      value |= (byte & 127) << shift;
      if (byte < 128) return value;
    }
  };
  const lines: number[] = [];
  while (at < bucketEnd && at < vector.length) {
    const isWanted = u24(vector, at) === hash >>> 8;
    at += 3;
    const length = varint() >>> 0;
    const end = Math.min(at + length, vector.length);
    for (let line = 0; isWanted && at < end; ) {
      line += varint();
      lines.push(line);
    }
    if (isWanted) break;
    at = end;
  }
  return lines;
}

/** `occurrences` holds pairs of an index into `hashes` and a line. Each term's lines must ascend. */
export function packVector(hashes: number[], occurrences: Int32Array): Uint8Array {
  const lengths = new Uint32Array(hashes.length);
  const lastLines = new Uint32Array(hashes.length);
  for (let i = 0; i < occurrences.length; i += 2) {
    const term = occurrences[i] as number;
    const line = occurrences[i + 1] as number;
    lengths[term] = (lengths[term] as number) + varintLength(line - (lastLines[term] as number));
    lastLines[term] = line;
  }

  const bucketCount = 2 ** Math.ceil(Math.log2(Math.max(1, hashes.length / TERMS_PER_BUCKET)));
  const header = new Uint32Array(1 + bucketCount);
  const entryLength = (term: number): number => 3 + varintLength(lengths[term] as number) + (lengths[term] as number);
  hashes.forEach((hash, term) => {
    const slot = 1 + (hash & (bucketCount - 1));
    header[slot] = (header[slot] as number) + entryLength(term);
  });
  // Each slot now becomes its bucket's start, and has moved on to its end once the entries are placed.
  let size = header.byteLength;
  for (let slot = 1; slot <= bucketCount; slot++) [header[slot], size] = [size, size + (header[slot] as number)];

  const vector = new Uint8Array(size);
  const cursors = new Uint32Array(hashes.length);
  hashes.forEach((hash, term) => {
    const slot = 1 + (hash & (bucketCount - 1));
    const at = header[slot] as number;
    vector[at] = hash >>> 8;
    vector[at + 1] = hash >>> 16;
    vector[at + 2] = hash >>> 24;
    cursors[term] = writeVarint(vector, at + 3, lengths[term] as number);
    header[slot] = at + entryLength(term);
  });
  lastLines.fill(0);
  for (let i = 0; i < occurrences.length; i += 2) {
    const term = occurrences[i] as number;
    const line = occurrences[i + 1] as number;
    cursors[term] = writeVarint(vector, cursors[term] as number, line - (lastLines[term] as number));
    lastLines[term] = line;
  }
  header[0] = bucketCount;
  const view = new DataView(vector.buffer);
  for (const [slot, value] of header.entries()) view.setUint32(slot * 4, value, true);
  return vector;
}

function u24(bytes: Uint8Array, at: number): number {
  return (bytes[at] as number) | ((bytes[at + 1] as number) << 8) | ((bytes[at + 2] as number) << 16);
}

function varintLength(value: number): number {
  return value < 0x80 ? 1 : value < 0x4000 ? 2 : value < 0x200000 ? 3 : 4;
}

function writeVarint(bytes: Uint8Array, start: number, value: number): number {
  let at = start;
  let rest = value;
  for (; rest >= 128; rest >>>= 7) bytes[at++] = (rest & 127) | 128;
  bytes[at] = rest;
  return at + 1;
}

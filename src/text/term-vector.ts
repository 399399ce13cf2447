// A file's terms and the lines on which each occurs, in a form that is searched without being unpacked.
// It lets ranking score passages without reading any text.
//
// Layout: a u32 bucket count (a power of two), a u32 end offset for each bucket, then the buckets. An entry is three
// bytes of the term's hash, a varint byte length, and a varint line delta for each occurrence.
import { enlarged, FIRST_SIZE } from "./byte-table.js";
import { hashText } from "./hash.js";
import { VarintReader, varintLength, writeVarint } from "./varint.js";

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

/** Gathers one vector after another, in memory that it keeps. */
export class VectorBuilder {
  /** For each entry: its hash, its latest line, and the bytes that its lines take or where the next one goes. */
  private entries: Int32Array = new Int32Array(3 * FIRST_SIZE);
  private entriesEnd = 0;
  /** Pairs of an entry and the lines since its last occurrence. */
  private occurrences: Int32Array = new Int32Array(FIRST_SIZE);
  private occurrencesEnd = 0;

  /** Returns the entry. Entries are numbered from 0. */
  addEntry(hash: number): number {
    if (this.entriesEnd === this.entries.length) this.entries = enlarged(this.entries, 0);
    const { entries, entriesEnd: at } = this;
    entries[at] = hash;
    entries[at + 1] = 0;
    entries[at + 2] = 0;
    this.entriesEnd += 3;
    return at / 3;
  }

  /** An entry's lines must ascend. */
  occur(entry: number, line: number): void {
    if (this.occurrencesEnd === this.occurrences.length) this.occurrences = enlarged(this.occurrences, 0);
    const { entries, occurrences } = this;
    const at = entry * 3;
    const delta = line - (entries[at + 1] as number);
    entries[at + 1] = line;
    entries[at + 2] = (entries[at + 2] as number) + varintLength(delta);
    occurrences[this.occurrencesEnd++] = at;
    occurrences[this.occurrencesEnd++] = delta;
  }

  clear(): void {
    this.entriesEnd = 0;
    this.occurrencesEnd = 0;
  }

  /** Call it once, and then `clear`. */
  pack(): Uint8Array {
    const bucketCount = 2 ** Math.ceil(Math.log2(Math.max(1, this.entriesEnd / 3 / TERMS_PER_BUCKET)));
    const ends = this.bucketStarts(bucketCount);
    const vector = new Uint8Array(ends.pop() as number);
    this.placeEntries(vector, ends);
    this.placeLines(vector);
    writeU32(vector, 0, bucketCount);
    for (let bucket = 0; bucket < bucketCount; bucket++) writeU32(vector, 4 + bucket * 4, ends[bucket] as number);
    return vector;
  }

  /** With the vector's size at the end. */
  private bucketStarts(bucketCount: number): number[] {
    const { entries, entriesEnd } = this;
    const starts = [4 + bucketCount * 4];
    for (let bucket = 0; bucket < bucketCount; bucket++) starts.push(0);
    for (let at = 0; at < entriesEnd; at += 3) {
      const next = 1 + ((entries[at] as number) & (bucketCount - 1));
      const length = entries[at + 2] as number;
      starts[next] = (starts[next] as number) + 3 + varintLength(length) + length;
    }
    for (let next = 1; next <= bucketCount; next++)
      starts[next] = (starts[next] as number) + (starts[next - 1] as number);
    return starts;
  }

  /** Moves each bucket's offset on from its start to its end. */
  private placeEntries(vector: Uint8Array, offsets: number[]): void {
    const { entries, entriesEnd } = this;
    for (let at = 0; at < entriesEnd; at += 3) {
      const hash = entries[at] as number;
      const length = entries[at + 2] as number;
      const bucket = hash & (offsets.length - 1);
      const start = offsets[bucket] as number;
      vector[start] = hash >>> 8;
      vector[start + 1] = hash >>> 16;
      vector[start + 2] = hash >>> 24;
      entries[at + 2] = writeVarint(vector, start + 3, length);
      offsets[bucket] = (entries[at + 2] as number) + length;
    }
  }

  private placeLines(vector: Uint8Array): void {
    const { entries, occurrences, occurrencesEnd } = this;
    for (let at = 0; at < occurrencesEnd; at += 2) {
      const cursor = (occurrences[at] as number) + 2;
      entries[cursor] = writeVarint(vector, entries[cursor] as number, occurrences[at + 1] as number);
    }
  }
}

function writeU32(bytes: Uint8Array, at: number, value: number): void {
  for (let byte = 0; byte < 4; byte++) bytes[at + byte] = value >>> (8 * byte);
}

function u24(bytes: Uint8Array, at: number): number {
  return (bytes[at] as number) | ((bytes[at + 1] as number) << 8) | ((bytes[at + 2] as number) << 16);
}

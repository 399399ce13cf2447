// Writes the term vectors that `src/text/term-vector.ts` describes and reads.
import { varintLength, writeVarint } from "./bytes";
import { Cells } from "./cells";
import { exchange } from "./exchange";

const TERMS_PER_BUCKET = 12;
export const TEXT_FIELD: u32 = 0x811c9dc5;
export const NAME_FIELD: u32 = 0x2545f491;

/** What `fieldHash` gives for the term between two addresses. It goes by UTF-16 units. */
export function hashInField(start: usize, end: usize, field: u32): u32 {
  let hash = field;
  for (let at = start; at < end; ) {
    let point = load<u8>(at++) as u32;
    if (point >= 128) {
      const following = clz(~(point << 24)) - 1;
      point &= 63 >>> following;
      for (const last = at + following; at < last; at++) point = (point << 6) | (load<u8>(at) & 63);
    }
    if (point > 0xffff) {
      hash = (hash ^ (0xd7c0 + (point >>> 10))) * 0x01000193;
      point = 0xdc00 | (point & 1023);
    }
    hash = (hash ^ point) * 0x01000193;
  }
  return ((hash ^ (hash >>> 15)) * 0x2c1b3c6d) ^ (hash >>> 13);
}

/** Gathers one vector after another, in memory that it keeps. */
export class VectorBuilder {
  private entryCount: i32 = 0;
  private hashes: Cells<u32> = new Cells<u32>();
  private latestLines: Cells<i32> = new Cells<i32>();
  /** The bytes that each entry's lines take, and while they are packed, where the next one goes. */
  private extents: Cells<usize> = new Cells<usize>();
  /** Pairs of an entry and the lines since its last occurrence. */
  private occurrences: Cells<i32> = new Cells<i32>();
  private occurrencesEnd: i32 = 0;
  private buckets: Cells<i32> = new Cells<i32>();

  clear(): void {
    this.entryCount = 0;
    this.occurrencesEnd = 0;
  }

  /** Returns the entry. Entries are numbered from 0. */
  addEntry(hash: u32): i32 {
    const entry = this.entryCount++;
    this.hashes.reserve(entry + 1);
    this.latestLines.reserve(entry + 1);
    this.extents.reserve(entry + 1);
    this.hashes[entry] = hash;
    this.latestLines[entry] = 0;
    this.extents[entry] = 0;
    return entry;
  }

  /** An entry's lines must ascend. */
  @inline
  occur(entry: i32, line: i32): void {
    const delta = line - this.latestLines[entry];
    this.latestLines[entry] = line;
    this.extents[entry] += varintLength(delta);
    this.occurrences.reserve(this.occurrencesEnd + 2);
    this.occurrences[this.occurrencesEnd++] = entry;
    this.occurrences[this.occurrencesEnd++] = delta;
  }

  /** Puts the vector in the exchange, and returns its size. Call it once, and then `clear`. */
  pack(): i32 {
    let bucketCount = 1;
    while (bucketCount * TERMS_PER_BUCKET < this.entryCount) bucketCount *= 2;
    const size = this.findBucketStarts(bucketCount);
    const vector = exchange(size);
    const buckets = this.buckets;
    const extents = this.extents;
    // Each bucket's offset moves on from its start to its end.
    for (let entry = 0; entry < this.entryCount; entry++) {
      const bucket = this.hashes[entry] & (bucketCount - 1);
      const length = extents[entry];
      store<u32>(vector + buckets[bucket], this.hashes[entry] >>> 8, 0, 1);
      extents[entry] = writeVarint(vector + buckets[bucket] + 3, length as i32);
      buckets[bucket] = (extents[entry] + length - vector) as i32;
    }
    const occurrences = this.occurrences;
    for (let at = 0; at < this.occurrencesEnd; at += 2)
      extents[occurrences[at]] = writeVarint(extents[occurrences[at]], occurrences[at + 1]);
    store<i32>(vector, bucketCount);
    memory.copy(vector + 4, buckets.addressOf(0), 4 * bucketCount);
    return size;
  }

  /** Returns where the last bucket ends. */
  private findBucketStarts(bucketCount: i32): i32 {
    const buckets = this.buckets;
    buckets.reserve(bucketCount + 1);
    buckets[0] = 4 + 4 * bucketCount;
    for (let next = 1; next <= bucketCount; next++) buckets[next] = 0;
    for (let entry = 0; entry < this.entryCount; entry++) {
      const length = this.extents[entry] as i32;
      buckets[1 + (this.hashes[entry] & (bucketCount - 1))] += 3 + varintLength(length) + length;
    }
    for (let next = 1; next <= bucketCount; next++) buckets[next] += buckets[next - 1];
    return buckets[bucketCount];
  }
}

// An inverted index leads from keys to files. It is a few segments, whose lists never change once they are written.
// A segment numbers its files from 0, and a file is taken out by blanking it in the segment's own list of them.
//
// A segment's keys are sorted and cut into blocks. An entry is the key's length, the key, the list's length in bytes,
// and the list. A posting is a file's number times 16 plus a weight, stored as its difference from the one before.
import { VarintReader } from "../../../text/varint.js";
import type { Connection } from "../driver.js";

/** `postings` leads from terms to files, and `topics` from what the linker looked at to the files that depend on it. */
export type IndexName = "postings" | "topics";

export const WEIGHT_BITS = 4;
export const WEIGHT_MASK = (1 << WEIGHT_BITS) - 1;
/** In a segment's files, one that has been taken out. */
export const REMOVED = 0;

export interface Segment {
  id: number;
  files: Int32Array;
  postingCount: number;
}

/** Its four bytes, lowest first. */
export function keyOfNumber(number: number): Uint8Array {
  return Uint8Array.of(number, number >> 8, number >> 16, number >> 24);
}

export function readSegments(db: Connection, name: IndexName): Segment[] {
  const sql = "SELECT id, files, posting_count AS postingCount FROM segments WHERE name = ?";
  return db.all<{ id: number; files: Uint8Array; postingCount: number }>(sql, name).map((row) => {
    if (row.files.length % 4 !== 0) throw new Error("a segment is malformed");
    // A copy, because the driver's bytes need not be aligned.
    return { ...row, files: new Int32Array(new Uint8Array(row.files).buffer) };
  });
}

/** Steps through the entries of a block. */
export class BlockReader extends VarintReader {
  keyStart = 0;
  keyEnd = 0;
  private listEnd = 0;

  nextEntry(): boolean {
    this.at = this.listEnd;
    if (this.at >= this.bytes.length) return false;
    const keyLength = this.next();
    this.keyStart = this.at;
    this.at += keyLength;
    this.keyEnd = this.at;
    const listLength = this.next();
    this.listEnd = this.at + listLength;
    if (this.listEnd > this.bytes.length) throw new Error("a segment is malformed");
    return true;
  }

  keyStartsWith(prefix: Uint8Array): boolean {
    if (this.keyEnd - this.keyStart < prefix.length) return false;
    // Neighbours in a block differ at their ends.
    for (let at = prefix.length - 1; at >= 0; at--) if (this.bytes[this.keyStart + at] !== prefix[at]) return false;
    return true;
  }

  /** Adds the entry's postings to `found`, with each file's number changed for what `files` has in that place. */
  readList(files: Int32Array, found: number[], most = Number.POSITIVE_INFINITY): number[] {
    for (let posting = 0; this.at < this.listEnd && found.length < most; ) {
      posting += this.next();
      const file = files[posting >>> WEIGHT_BITS] ?? REMOVED;
      if (file !== REMOVED) found.push((file << WEIGHT_BITS) | (posting & WEIGHT_MASK));
    }
    return found;
  }
}

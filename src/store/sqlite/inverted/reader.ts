import type { Connection } from "../driver.js";
import { BlockReader, type IndexName, REMOVED, readSegments } from "./segment.js";

/** The last block that starts at or before a key is the only one that can hold it. */
const atOrBefore = (column: string): string =>
  `(SELECT ${column} FROM blocks WHERE segment = s.id AND first <= ?2 ORDER BY first DESC LIMIT 1)`;
const BLOCKS_OF_KEY = `SELECT s.id, ${atOrBefore("entries")} AS entries FROM segments s WHERE s.name = ?1`;
const BLOCKS_OF_RANGE = `SELECT s.id, b.entries FROM segments s CROSS JOIN blocks b
  ON b.segment = s.id AND b.first >= coalesce(${atOrBefore("first")}, x'') AND b.first < ?3 WHERE s.name = ?1`;

interface BlockRow {
  id: number;
  entries: Uint8Array | null;
}

/** One version of an inverted index. */
export class InvertedReader {
  private readonly db: Connection;
  private readonly name: IndexName;
  private readonly filesBySegment: Map<number, Int32Array>;

  /** `without` has the ids of files to leave out. */
  constructor(db: Connection, name: IndexName, without: readonly number[] = []) {
    this.db = db;
    this.name = name;
    const absent = new Set(without);
    this.filesBySegment = new Map(
      readSegments(db, name).map(({ id, files }) => [
        id,
        absent.size === 0 ? files : files.map((file) => (absent.has(file) ? REMOVED : file)),
      ]),
    );
  }

  /** A key's files, each as its id times 16 plus the key's weight there, in no order. */
  postings(key: Uint8Array): number[] {
    const found: number[] = [];
    for (const { id, entries } of key.length > 0 ? this.db.all<BlockRow>(BLOCKS_OF_KEY, this.name, key) : []) {
      for (const block = entries && new BlockReader(entries); block?.nextEntry(); ) {
        if (block.keyEnd - block.keyStart !== key.length || !block.keyStartsWith(key)) continue;
        block.readList(this.filesBySegment.get(id) as Int32Array, found);
        break;
      }
    }
    return found;
  }

  /** The keys with that start which some file has, as text and in no order. */
  keysStartingWith(prefix: string): Set<string> {
    const start = Buffer.from(prefix);
    // No text holds this byte.
    const end = Buffer.concat([start, Buffer.of(0xff)]);
    const keys = new Set<string>();
    for (const { id, entries } of this.db.all<BlockRow>(
      BLOCKS_OF_RANGE,
      this.name,
      start.length > 0 ? start : Buffer.of(0),
      end,
    )) {
      const bytes = Buffer.from(entries ?? []);
      for (const block = new BlockReader(bytes); block.nextEntry(); ) {
        if (block.keyStartsWith(start) && block.readList(this.filesBySegment.get(id) as Int32Array, [], 1).length > 0)
          keys.add(bytes.toString("utf8", block.keyStart, block.keyEnd));
      }
    }
    return keys;
  }
}

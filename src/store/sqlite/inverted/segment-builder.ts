import { ByteTable, copyBytes, FIRST_SIZE } from "../../../text/byte-table.js";
import { MAX_VARINT_LENGTH, varintLength, writeVarint } from "../../../text/varint.js";
import { BlockReader, REMOVED, WEIGHT_BITS } from "./segment.js";

/** A look-up reads a block from its start, so blocks are small. A longer list gets one of its own. */
const BLOCK_BYTES = 2000;
const POSTINGS_PER_KEY = 3;
/** Once malloc has been given back a large block, it keeps twice as much free memory for the life of the process. */
const MAX_CHUNK_LENGTH = 1 << 16;

/** Gathers one segment in memory. */
export class SegmentBuilder {
  /** The first place is left blank, so that no file's number is `REMOVED`. */
  readonly files: number[] = [REMOVED];
  private readonly keys = new ByteTable();
  /** Pairs of a key's id and a posting. Only the last chunk has room left. */
  private readonly chunks: Int32Array[] = [];
  private chunk = new Int32Array(0);
  private used = 0;
  postingCount = 0;

  /** About the memory that it takes, counted in postings. */
  get weight(): number {
    return this.postingCount + POSTINGS_PER_KEY * this.keys.size;
  }

  /** Gives the file that was last added to `files` a key, which it must not have yet. */
  add(bytes: Uint8Array, start: number, end: number, weight: number): void {
    this.addPair(this.keys.idOf(bytes, start, end), ((this.files.length - 1) << WEIGHT_BITS) | weight);
  }

  /** Takes over what is left of another segment. */
  absorb(files: Int32Array, blocks: Uint8Array[]): void {
    const numbers = files.map((file) => (file === REMOVED ? REMOVED : this.files.push(file) - 1));
    for (const bytes of blocks) {
      for (const block = new BlockReader(bytes); block.nextEntry(); ) {
        const postings = block.readList(numbers, []);
        const key = postings.length > 0 ? this.keys.idOf(bytes, block.keyStart, block.keyEnd) : 0;
        for (const posting of postings) this.addPair(key, posting);
      }
    }
  }

  /** Hands over each block with its first key. Both are overwritten afterwards. Call it once. */
  writeBlocks(write: (first: Uint8Array, entries: Uint8Array) => void): void {
    const { keys } = this;
    const { bytes, ends } = this.lists();
    const order = keys.sorted();
    let block: Uint8Array = new Uint8Array(2 * BLOCK_BYTES);
    let at = 0;
    const finish = (): void => {
      const first = new BlockReader(block);
      first.nextEntry();
      write(block.subarray(first.keyStart, first.keyEnd), block.subarray(0, at));
      at = 0;
    };
    for (let place = 0; place < order.length; place++) {
      const key = (order[place] as number) | 0;
      const start = key === 0 ? 0 : (ends[key - 1] as number);
      const end = ends[key] as number;
      const most = keys.lengthOf(key) + end - start + 2 * MAX_VARINT_LENGTH;
      if (at > 0 && at + most > BLOCK_BYTES) finish();
      if (most > block.length) block = new Uint8Array(most);
      at = keys.copy(key, block, writeVarint(block, at, keys.lengthOf(key)));
      at = copyBytes(bytes, start, end, block, writeVarint(block, at, end - start));
    }
    if (at > 0) finish();
  }

  /** The lists in the order of their keys' ids, and where each ends. */
  private lists(): { bytes: Uint8Array; ends: Int32Array } {
    const chunks = [...this.chunks.slice(0, -1), this.chunk.subarray(0, this.used)];
    const ends = new Int32Array(this.keys.size + 1);
    const latest = new Int32Array(this.keys.size);
    for (const pairs of chunks) measure(pairs, latest, ends);
    const bytes = new Uint8Array(accumulate(ends));
    for (const pairs of chunks) distribute(pairs, bytes, ends);
    return { bytes, ends };
  }

  private addPair(key: number, posting: number): void {
    if (this.used === this.chunk.length) {
      this.chunk = new Int32Array(Math.min(MAX_CHUNK_LENGTH, FIRST_SIZE + 2 * this.postingCount));
      this.chunks.push(this.chunk);
      this.used = 0;
    }
    this.chunk[this.used++] = key;
    this.chunk[this.used++] = posting;
    this.postingCount++;
  }
}

/** Turns each posting into its difference from the key's last, and counts its bytes in the place after the key's. */
function measure(pairs: Int32Array, latest: Int32Array, sizes: Int32Array): void {
  for (let at = 0; at < pairs.length; at += 2) {
    const key = pairs[at] as number;
    const gap = (pairs[at + 1] as number) - (latest[key] as number);
    latest[key] = pairs[at + 1] as number;
    pairs[at + 1] = gap;
    sizes[key + 1] = (sizes[key + 1] as number) + varintLength(gap);
  }
}

/** Makes running sums, and returns the last. */
function accumulate(counts: Int32Array): number {
  let sum = 0;
  for (let at = 0; at < counts.length; at++) counts[at] = sum += counts[at] as number;
  return sum;
}

/** Moves each key's offset on from the start of its list to the end. */
function distribute(pairs: Int32Array, bytes: Uint8Array, offsets: Int32Array): void {
  for (let at = 0; at < pairs.length; at += 2) {
    const key = pairs[at] as number;
    offsets[key] = writeVarint(bytes, offsets[key] as number, pairs[at + 1] as number);
  }
}

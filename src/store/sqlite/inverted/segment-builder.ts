import { ByteTable, enlarged, FIRST_SIZE } from "../../../text/byte-table.js";
import { MAX_VARINT_LENGTH, varintLength, writeVarint } from "../../../text/varint.js";
import { BlockReader, REMOVED, WEIGHT_BITS } from "./segment.js";

/** A look-up reads a block from its start, so blocks are small. A longer list gets one of its own. */
const BLOCK_BYTES = 2000;
const POSTINGS_PER_KEY = 3;

/** Gathers one segment in memory. */
export class SegmentBuilder {
  /** The first place is left blank, so that no file's number is `REMOVED`. */
  readonly files: number[] = [REMOVED];
  private readonly keys = new ByteTable();
  /** Pairs of a key's id and a posting. */
  private pairs: Int32Array = new Int32Array(FIRST_SIZE);
  private length = 0;

  get postingCount(): number {
    return this.length / 2;
  }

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

  /** Hands over each block with its first key. Both are overwritten afterwards. */
  writeBlocks(write: (first: Uint8Array, entries: Uint8Array) => void): void {
    const { keys } = this;
    const { gaps, ends, sizes } = this.lists();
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
      const most = keys.lengthOf(key) + (sizes[key] as number) + 2 * MAX_VARINT_LENGTH;
      if (at > 0 && at + most > BLOCK_BYTES) finish();
      if (most > block.length) block = new Uint8Array(most);
      at = keys.copy(key, block, writeVarint(block, at, keys.lengthOf(key)));
      at = writeVarint(block, at, sizes[key] as number);
      at = writeAll(block, at, gaps, key === 0 ? 0 : (ends[key - 1] as number), ends[key] as number);
    }
    if (at > 0) finish();
  }

  /** Every key's differences between postings, key after key; and by key, where they end and their size in bytes. */
  private lists(): Record<"gaps" | "ends" | "sizes", Int32Array> {
    const { pairs, length } = this;
    const ends = startsOfKeys(pairs, length, this.keys.size);
    const gaps = new Int32Array(length / 2);
    const latest = new Int32Array(ends.length);
    const sizes = new Int32Array(ends.length);
    for (let at = 0; at < length; at += 2) {
      const key = pairs[at] as number;
      const gap = (pairs[at + 1] as number) - (latest[key] as number);
      latest[key] = pairs[at + 1] as number;
      sizes[key] = (sizes[key] as number) + varintLength(gap);
      gaps[ends[key] as number] = gap;
      ends[key] = (ends[key] as number) + 1;
    }
    return { gaps, ends, sizes };
  }

  private addPair(key: number, posting: number): void {
    if (this.length === this.pairs.length) this.pairs = enlarged(this.pairs, 0);
    this.pairs[this.length++] = key;
    this.pairs[this.length++] = posting;
  }
}

/** Where each key's run would start, if the pairs were sorted by key. */
function startsOfKeys(pairs: Int32Array, length: number, keyCount: number): Int32Array {
  const starts = new Int32Array(keyCount + 1);
  for (let at = 0; at < length; at += 2) {
    const next = (pairs[at] as number) + 1;
    starts[next] = (starts[next] as number) + 1;
  }
  for (let key = 1; key < keyCount; key++) starts[key] = (starts[key] as number) + (starts[key - 1] as number);
  return starts;
}

function writeAll(bytes: Uint8Array, offset: number, numbers: Int32Array, start: number, end: number): number {
  let to = offset;
  for (let at = start; at < end; at++) to = writeVarint(bytes, to, numbers[at] as number);
  return to;
}

import { Kernel } from "../../../project/kernel.js";
import { BlockReader, REMOVED, WEIGHT_BITS } from "./segment.js";

const POSTINGS_PER_KEY = 3;

/** `kernels/segment.ts` says what each does. */
interface SegmentKernel {
  clear(): void;
  keyCount(): number;
  postingCount(): number;
  keyOf(size: number): number;
  addPosting(key: number, posting: number): void;
  addNumber(number: number, posting: number): void;
  addTerms(size: number, posting: number): void;
  writeBlocks(): void;
}

type BlockWriter = (first: Uint8Array, entries: Uint8Array) => void;

/** Gathers one segment after another, in memory that it keeps. */
export class SegmentBuilder {
  /** The first place is left blank, so that no file's number is `REMOVED`. */
  files: number[] = [REMOVED];
  private readonly kernel: Kernel<SegmentKernel>;

  /** `write` is given each block with its first key. */
  constructor(write: BlockWriter) {
    const onBlock = (size: number): void => {
      const block = new BlockReader(this.kernel.take(size));
      block.nextEntry();
      write(block.bytes.subarray(block.keyStart, block.keyEnd), block.bytes);
    };
    this.kernel = new Kernel("segment", { onBlock });
  }

  get postingCount(): number {
    return this.kernel.call.postingCount();
  }

  /** About the memory that it takes, counted in postings. */
  get weight(): number {
    return this.postingCount + POSTINGS_PER_KEY * this.kernel.call.keyCount();
  }

  /** Gives the file that was last added to `files` its keys: `term_N ` for each, where N is the weight. */
  addTerms(terms: Uint8Array): void {
    this.kernel.call.addTerms(this.kernel.put(terms), this.lastFile());
  }

  /** The same for keys that are numbers, which `keyOfNumber` finds again. They have no weight. */
  addNumbers(numbers: Iterable<number>): void {
    const { addNumber } = this.kernel.call;
    const posting = this.lastFile();
    for (const number of numbers) addNumber(number, posting);
  }

  /** Takes over what is left of another segment. */
  absorb(files: Int32Array, blocks: Uint8Array[]): void {
    const { kernel } = this;
    const numbers = files.map((file) => (file === REMOVED ? REMOVED : this.files.push(file) - 1));
    for (const bytes of blocks) {
      for (const block = new BlockReader(bytes); block.nextEntry(); ) {
        const postings = block.readList(numbers, []);
        if (postings.length === 0) continue;
        const key = kernel.call.keyOf(kernel.put(bytes.subarray(block.keyStart, block.keyEnd)));
        for (const posting of postings) kernel.call.addPosting(key, posting);
      }
    }
  }

  /** Writes the blocks, and starts on the next segment. */
  finish(): void {
    this.kernel.call.writeBlocks();
    this.kernel.call.clear();
    this.files = [REMOVED];
  }

  private lastFile(): number {
    return (this.files.length - 1) << WEIGHT_BITS;
  }
}

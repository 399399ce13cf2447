// Remembers how each word splits into terms, since most of a project's words recur. It lives in typed arrays,
// because a build looks up millions of words, and a string or an object for each would cost more than all the rest.
import { ByteTable, enlarged } from "../text/byte-table.js";
import { fieldHash } from "../text/term-vector.js";
import { termsOfWord } from "../text/terms.js";

const SLOT_BITS = 19;
const SLOT_MASK = (1 << SLOT_BITS) - 1;
const MAX_WORDS = (1 << SLOT_BITS) * 0.7;
/** A slot holds a word's two hashes, which stand in for its text, and its meaning. */
const SLOT_WIDTH = 3;
const MAX_BYTES_PER_UNIT = 3;

export class Lexicon {
  readonly terms = new ByteTable();
  /** By term id, its hash in the text field and in the name field. */
  hashes: Int32Array = new Int32Array(1 << 12);
  /** For each word that is not one term, the number of its terms and then their ids. */
  lists: Int32Array = new Int32Array(1 << 12);
  private listsEnd = 1;
  private readonly slots = new Int32Array(SLOT_WIDTH << SLOT_BITS);
  private wordCount = 0;
  private encoded = Buffer.allocUnsafeSlow(256);

  get isCrowded(): boolean {
    return Math.max(this.wordCount, this.terms.size / 2) > MAX_WORDS * 0.7;
  }

  /**
   * What the word between two offsets means, given its two hashes: 1 more than its only term's id, or else,
   * negated, where in `lists` to find its terms.
   */
  meaningOf(bytes: Buffer, start: number, end: number, hash: number, check: number): number {
    const { slots } = this;
    let slot = Math.imul(hash ^ check, 0x9e3779b1) >>> (32 - SLOT_BITS);
    for (let at = slot * SLOT_WIDTH; slots[at + 2] !== 0; at = slot * SLOT_WIDTH) {
      if (slots[at] === hash && slots[at + 1] === check) return slots[at + 2] as number;
      slot = (slot + 1) & SLOT_MASK;
    }
    const meaning = this.learn(bytes.toString(undefined, start, end));
    if (this.wordCount++ >= MAX_WORDS) return meaning;
    slots[slot * SLOT_WIDTH] = hash;
    slots[slot * SLOT_WIDTH + 1] = check;
    slots[slot * SLOT_WIDTH + 2] = meaning;
    return meaning;
  }

  idOf(term: string): number {
    const known = this.terms.size;
    const length = this.encode(term);
    const id = this.terms.idOf(this.encoded, 0, length);
    if (id < known) return id;
    if (2 * id === this.hashes.length) this.hashes = enlarged(this.hashes, 0);
    this.hashes[2 * id] = fieldHash(term, "text");
    this.hashes[2 * id + 1] = fieldHash(term, "name");
    return id;
  }

  /** For a short text in ASCII, a loop is faster than the call to Node's encoder. */
  private encode(term: string): number {
    const most = term.length * MAX_BYTES_PER_UNIT;
    if (most > this.encoded.length) this.encoded = Buffer.allocUnsafeSlow(most);
    const { encoded } = this;
    for (let at = 0; at < term.length; at++) {
      const unit = term.charCodeAt(at);
      if (unit >= 128) return encoded.write(term);
      encoded[at] = unit;
    }
    return term.length;
  }

  private learn(word: string): number {
    const terms = termsOfWord(word);
    if (terms.length === 1) return this.idOf(terms[0] as string) + 1;
    const list = this.listsEnd;
    this.listsEnd += 1 + terms.length;
    if (this.listsEnd > this.lists.length) this.lists = enlarged(this.lists, this.listsEnd);
    this.lists[list] = terms.length;
    for (let at = 0; at < terms.length; at++) this.lists[list + 1 + at] = this.idOf(terms[at] as string);
    return -list;
  }
}

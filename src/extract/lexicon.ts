// Remembers how each word splits into terms, since most of a project's words recur. It lives in typed arrays,
// because a build looks up millions of words, and a string or an object for each would cost more than all the rest.
import { ByteTable, enlarged, FIRST_SIZE } from "../text/byte-table.js";
import { fieldHash } from "../text/term-vector.js";
import { MAX_WORD_LENGTH, stem, termsOfWord } from "../text/terms.js";

const MAX_WORDS = 170_000;
/** A slot holds a word's two hashes, which stand in for its text, and its meaning. */
const SLOT_WIDTH = 3;
const MAX_BYTES_PER_UNIT = 3;
const [UNDERSCORE, LETTER_S, LOWER_CASE_BIT] = [95, 115, 32];

export const FIRST_HASH = 0x1c9dc5;
export const nextHash = (hash: number, byte: number): number => Math.imul(hash ^ byte, 0x01000193);
export const nextCheck = (check: number, byte: number): number =>
  (Math.imul(check, 0x2c1b3c6d) + byte) ^ (check >>> 15);

export class Lexicon {
  readonly terms = new ByteTable();
  /** By term id, its hash in the text field and in the name field. */
  hashes: Int32Array = new Int32Array(FIRST_SIZE);
  /** For each word that is not one term, the number of its terms and then their ids. */
  lists: Int32Array = new Int32Array(FIRST_SIZE);
  private listsEnd = 1;
  private slotBits = 4;
  private slots = new Int32Array(SLOT_WIDTH << this.slotBits);
  private wordCount = 0;
  private encoded = Buffer.allocUnsafeSlow(FIRST_SIZE);

  get isCrowded(): boolean {
    return Math.max(this.wordCount, this.terms.size / 2) > MAX_WORDS;
  }

  /**
   * What a word means, given its two hashes: 1 more than its only term's id, or else, negated, where in `lists` to
   * find its terms. 0 if it has yet to be learnt.
   */
  meaningOf(hash: number, check: number): number {
    return this.slots[this.placeOf(hash, check) + 2] as number;
  }

  /** Returns the meaning of the word between two offsets. */
  learn(bytes: Buffer, start: number, end: number, hash: number, check: number): number {
    const ids: number[] = [];
    if (!this.addTermsOfCompound(bytes, start, end, ids))
      for (const term of termsOfWord(bytes.toString(undefined, start, end))) ids.push(this.idOf(term));
    const meaning = ids.length === 1 ? (ids[0] as number) + 1 : -this.addList(ids);
    if (++this.wordCount * 1.4 > 1 << this.slotBits) this.spreadOut();
    this.place(hash, check, meaning);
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

  /** Where a word's slot is, or would be. */
  private placeOf(hash: number, check: number): number {
    const { slots } = this;
    let at = (Math.imul(hash ^ check, 0x9e3779b1) >>> (32 - this.slotBits)) * SLOT_WIDTH;
    while (slots[at + 2] !== 0 && (slots[at] !== hash || slots[at + 1] !== check)) {
      at += SLOT_WIDTH;
      if (at === slots.length) at = 0;
    }
    return at;
  }

  /** Most new words are identifiers in ASCII whose parts are known already. False for any other word. */
  private addTermsOfCompound(bytes: Buffer, start: number, end: number, ids: number[]): boolean {
    if (end - start > MAX_WORD_LENGTH || endOfPart(bytes, start, end) === end) return false;
    const whole: number[] = [];
    for (let at = start; at < end; at++) {
      const byte = bytes[at] as number;
      if (byte >= 128) return false;
      if (byte !== UNDERSCORE) whole.push(byte | LOWER_CASE_BIT);
    }
    for (let at = start; at < end; ) {
      const partEnd = endOfPart(bytes, at, end);
      // One part between underscores.
      if (partEnd - at === whole.length) return false;
      if (partEnd - at > 1) this.addTermsOfPart(bytes, at, partEnd, ids);
      at = Math.max(partEnd, at + 1);
    }
    ids.push(this.idOf(stem(String.fromCharCode.apply(undefined, whole))));
    return true;
  }

  private addTermsOfPart(bytes: Buffer, start: number, end: number, ids: number[]): void {
    let hash = FIRST_HASH;
    let check = 0;
    for (let at = start; at < end; at++) {
      hash = nextHash(hash, bytes[at] as number);
      check = nextCheck(check, bytes[at] as number);
    }
    const meaning = this.meaningOf(hash, check) || this.learn(bytes, start, end, hash, check);
    if (meaning > 0) ids.push(meaning - 1);
    else
      for (let term = 1; term <= (this.lists[-meaning] as number); term++)
        ids.push(this.lists[term - meaning] as number);
  }

  private addList(ids: number[]): number {
    const list = this.listsEnd;
    this.listsEnd += 1 + ids.length;
    if (this.listsEnd > this.lists.length) this.lists = enlarged(this.lists, this.listsEnd);
    this.lists[list] = ids.length;
    for (let at = 0; at < ids.length; at++) this.lists[list + 1 + at] = ids[at] as number;
    return list;
  }

  private place(hash: number, check: number, meaning: number): void {
    const at = this.placeOf(hash, check);
    this.slots[at] = hash;
    this.slots[at + 1] = check;
    this.slots[at + 2] = meaning;
  }

  private spreadOut(): void {
    const old = this.slots;
    this.slots = new Int32Array(SLOT_WIDTH << ++this.slotBits);
    for (let at = 0; at < old.length; at += SLOT_WIDTH)
      if (old[at + 2] !== 0) this.place(old[at] as number, old[at + 1] as number, old[at + 2] as number);
  }
}

/** Where the part of an identifier ends that starts here: `HTTP`, `URLs`, `Server` or `sha256`. None starts with `_`. */
function endOfPart(bytes: Buffer, start: number, end: number): number {
  const capitalsEnd = endOfRun(bytes, start, end, 65, 90);
  const lettersEnd = endOfRun(bytes, capitalsEnd, end, 97, 122);
  const isPlural = lettersEnd === capitalsEnd + 1 && bytes[capitalsEnd] === LETTER_S;
  // The last of several capitals begins the next part.
  if (capitalsEnd > start + 1 && lettersEnd > capitalsEnd && !isPlural) return capitalsEnd - 1;
  return endOfRun(bytes, lettersEnd, end, 48, 57);
}

function endOfRun(bytes: Buffer, start: number, end: number, lowest: number, highest: number): number {
  let at = start;
  while (at < end && (bytes[at] as number) >= lowest && (bytes[at] as number) <= highest) at++;
  return at;
}

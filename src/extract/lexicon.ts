// Remembers how each word splits into terms, since most of a project's words recur. It lives in typed arrays,
// because a build looks up millions of words, and a string or an object for each would cost more than all the rest.
import { fieldHash } from "../text/term-vector.js";
import { termsOfWord } from "../text/terms.js";

const SLOT_BITS = 18;
const SLOT_MASK = (1 << SLOT_BITS) - 1;
const MAX_WORDS = (1 << SLOT_BITS) * 0.7;
/** A slot holds a word's two hashes, which stand in for its text, and where its terms are listed. */
const SLOT_WIDTH = 3;

export class Lexicon {
  /** For each word, the number of its terms and then their ids. */
  readonly lists: number[] = [0];
  /** By term id. */
  readonly texts: string[] = [];
  readonly textHashes: number[] = [];
  /** By a term's hash, 1 more than its id. */
  private ids = new Int32Array(1 << SLOT_BITS);
  private readonly slots = new Int32Array(SLOT_WIDTH << SLOT_BITS);
  private wordCount = 0;

  get isCrowded(): boolean {
    return this.wordCount > MAX_WORDS * 0.6;
  }

  /** Where in `lists` to find the terms of the word between two offsets, given its two hashes. */
  listOf(bytes: Buffer, start: number, end: number, hash: number, check: number): number {
    const { slots } = this;
    let slot = Math.imul(hash ^ check, 0x9e3779b1) >>> (32 - SLOT_BITS);
    for (let at = slot * SLOT_WIDTH; slots[at + 2] !== 0; at = slot * SLOT_WIDTH) {
      if (slots[at] === hash && slots[at + 1] === check) return slots[at + 2] as number;
      slot = (slot + 1) & SLOT_MASK;
    }
    const list = this.addList(bytes.toString("utf8", start, end));
    if (this.wordCount++ >= MAX_WORDS) return list;
    slots[slot * SLOT_WIDTH] = hash;
    slots[slot * SLOT_WIDTH + 1] = check;
    slots[slot * SLOT_WIDTH + 2] = list;
    return list;
  }

  idOf(term: string): number {
    const { ids, texts, textHashes } = this;
    const hash = fieldHash(term, "text") | 0;
    let slot = hash & (ids.length - 1);
    for (let id = (ids[slot] as number) - 1; id >= 0; id = (ids[slot] as number) - 1) {
      if (textHashes[id] === hash && texts[id] === term) return id;
      slot = (slot + 1) & (ids.length - 1);
    }
    textHashes.push(hash);
    ids[slot] = texts.push(term);
    if (texts.length * 2 > ids.length) this.growIds();
    return texts.length - 1;
  }

  private growIds(): void {
    const ids = new Int32Array(this.ids.length * 2);
    this.textHashes.forEach((hash, id) => {
      let slot = hash & (ids.length - 1);
      while (ids[slot] !== 0) slot = (slot + 1) & (ids.length - 1);
      ids[slot] = id + 1;
    });
    this.ids = ids;
  }

  private addList(word: string): number {
    const terms = termsOfWord(word);
    const list = this.lists.push(terms.length) - 1;
    for (const term of terms) this.lists.push(this.idOf(term));
    return list;
  }
}

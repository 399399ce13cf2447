// Reads a file's text once for both search structures: the term vector, and the postings that make a shortlist.
import type { FileRole } from "../model/roles.js";
import { enlarged, FIRST_SIZE } from "../text/byte-table.js";
import { pathTerms } from "../text/path-terms.js";
import { VectorBuilder } from "../text/term-vector.js";
import { exactNameTerm, isWordUnit } from "../text/terms.js";
import { FIRST_HASH, Lexicon, nextCheck, nextHash } from "./lexicon.js";

/** A definition or heading. */
export interface DefinedName {
  name: string;
  line: number;
}

export interface SearchTerms {
  vector: Uint8Array;
  /** `term_N ` in UTF-8 for each distinct term, where N from 1 to 9 says roughly how much the file is about it. */
  postings: Uint8Array;
  termCount: number;
}

const TYPICAL_TERM_COUNT = 1000;
const BOOST = { exactName: 1, definedName: 0.5, fileName: 1, folder: 0.4 };
const IS_WORD_BYTE = Uint8Array.from({ length: 256 }, (_, byte) => Number(isWordUnit(byte)));
const [LINE_END, SPACE, DIGIT_ZERO, UNDERSCORE] = [10, 32, 48, 95];
const NO_ENTRY = -1;

export class TermReader {
  private lexicon = new Lexicon();
  private readonly vector = new VectorBuilder();
  /** By term id: 1 more than the term's position in `seen`, or 0. */
  private positions: Int32Array = new Int32Array(FIRST_SIZE);
  /**
   * For each of the file's terms, in the order first met: its id, how often the text has it, and its entry in the
   * name field. The text is read first, so there a term's position is its entry.
   */
  private seen: Int32Array = new Int32Array(3 * FIRST_SIZE);
  private seenCount = 0;
  private termCount = 0;
  /** By position. */
  private boosts: Float64Array = new Float64Array(FIRST_SIZE);
  /** The terms of the latest text that was split: pairs of an id and a line. */
  private found: Int32Array = new Int32Array(FIRST_SIZE);

  /** `bytes` may spare encoding the text. */
  read(
    path: string,
    text: string,
    names: DefinedName[],
    role: FileRole,
    bytes: Buffer = Buffer.from(text),
  ): SearchTerms {
    this.startFile();
    this.readText(bytes);
    if (names.length > 0) this.readNames(names.toSorted((a, b) => a.line - b.line));
    const { name, all } = pathTerms(path);
    for (const term of new Set([...name, ...all])) {
      const position = this.see(this.lexicon.idOf(term));
      this.boosts[position] = (this.boosts[position] as number) + (name.includes(term) ? BOOST.fileName : BOOST.folder);
    }
    return { vector: this.vector.pack(), postings: this.postings(role), termCount: this.termCount };
  }

  private readText(bytes: Buffer): void {
    const end = this.split(bytes);
    this.termCount = end / 2;
    const { found, vector } = this;
    const { hashes } = this.lexicon;
    for (let at = 0; at < end; at += 2) {
      const id = found[at] as number;
      const position = this.see(id);
      const count = this.seen[position * 3 + 1] as number;
      if (count === 0) vector.addEntry(hashes[2 * id] as number);
      this.seen[position * 3 + 1] = count + 1;
      vector.occur(position, found[at + 1] as number);
    }
  }

  /** The names are read as a text with one on each line, since the lexicon knows their words already. */
  private readNames(names: DefinedName[]): void {
    let text = "";
    for (const { name } of names) text += `${name.includes("\n") ? name.replaceAll("\n", " ") : name}\n`;
    const end = this.split(Buffer.from(text));
    const { found } = this;
    for (let at = 0; at < end; at += 2)
      this.occurInName(found[at] as number, names[(found[at + 1] as number) - 1]?.line ?? 1, BOOST.definedName);
    for (const { name, line } of names) this.occurInName(this.lexicon.idOf(exactNameTerm(name)), line, BOOST.exactName);
  }

  private occurInName(id: number, line: number, boost: number): void {
    const position = this.see(id);
    const { seen } = this;
    if (seen[position * 3 + 2] === NO_ENTRY) {
      seen[position * 3 + 2] = this.vector.addEntry(this.lexicon.hashes[2 * id + 1] as number);
      this.boosts[position] = boost;
    }
    this.vector.occur(seen[position * 3 + 2] as number, line);
  }

  /** Fills `found`, and returns where it ends. */
  private split(bytes: Buffer): number {
    const { lexicon } = this;
    const size = bytes.length;
    let { found } = this;
    let end = 0;
    let line = 1;
    for (let at = 0; at < size; ) {
      let byte = bytes[at] as number;
      if (IS_WORD_BYTE[byte] === 0) {
        if (byte === LINE_END) line++;
        at++;
        continue;
      }
      const start = at;
      let hash = FIRST_HASH;
      let check = 0;
      do {
        hash = nextHash(hash, byte);
        check = nextCheck(check, byte);
        byte = ++at < size ? (bytes[at] as number) : 0;
      } while (IS_WORD_BYTE[byte] === 1);
      const meaning = lexicon.meaningOf(hash, check) || lexicon.learn(bytes, start, at, hash, check);
      const count = meaning > 0 ? 1 : (lexicon.lists[-meaning] as number);
      if (end + 2 * count > found.length) found = this.found = enlarged(found, end + 2 * count);
      for (let term = 1; term <= count; term++) {
        found[end++] = meaning > 0 ? meaning - 1 : (lexicon.lists[term - meaning] as number);
        found[end++] = line;
      }
    }
    return end;
  }

  /** Depends on this file alone, so that a shortlist is the same however the index came about. */
  private postings(role: FileRole): Uint8Array {
    const { seen, seenCount, boosts } = this;
    const { terms } = this.lexicon;
    const saturation = 1.2 * (0.4 + (0.6 * this.termCount) / TYPICAL_TERM_COUNT);
    const scale = role === "main" ? 4.5 : 2.7;
    let size = 0;
    for (let position = 0; position < seenCount; position++) size += terms.lengthOf(seen[position * 3] as number) + 3;
    const bytes = new Uint8Array(size);
    for (let position = 0, at = 0; position < seenCount; position++) {
      const count = seen[position * 3 + 1] as number;
      const strength = count / (count + saturation) + (boosts[position] as number);
      at = terms.copy(seen[position * 3] as number, bytes, at);
      bytes[at++] = UNDERSCORE;
      bytes[at++] = DIGIT_ZERO + Math.min(9, Math.ceil(strength * scale));
      bytes[at++] = SPACE;
    }
    return bytes;
  }

  private startFile(): void {
    const { seen, positions } = this;
    for (let position = 0; position < this.seenCount; position++) positions[seen[position * 3] as number] = 0;
    this.seenCount = 0;
    this.vector.clear();
    if (this.lexicon.isCrowded) this.lexicon = new Lexicon();
  }

  /** A term's position. */
  private see(id: number): number {
    if (id >= this.positions.length) this.positions = enlarged(this.positions, id + 1);
    const known = this.positions[id] as number;
    if (known > 0) return known - 1;
    const position = this.seenCount++;
    if (position === this.boosts.length) {
      this.seen = enlarged(this.seen, 0);
      this.boosts = enlarged(this.boosts, 0);
    }
    this.positions[id] = position + 1;
    this.seen[position * 3] = id;
    this.seen[position * 3 + 1] = 0;
    this.seen[position * 3 + 2] = NO_ENTRY;
    this.boosts[position] = 0;
    return position;
  }
}

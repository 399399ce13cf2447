// Reads a file's text once for both search structures: the term vector, and the postings that make a shortlist.
import { cached } from "../model/collections.js";
import type { FileRole } from "../model/roles.js";
import { pathTerms } from "../text/path-terms.js";
import { fieldHash, packVector } from "../text/term-vector.js";
import { exactNameTerm, isWordUnit, termsOf } from "../text/terms.js";
import { Lexicon } from "./lexicon.js";

/** A definition or heading. */
export interface DefinedName {
  name: string;
  line: number;
}

export interface SearchTerms {
  vector: Uint8Array;
  /** `term_N` for each distinct term, where N from 1 to 9 says roughly how much the file is about it. */
  postings: string;
  termCount: number;
}

const TYPICAL_TERM_COUNT = 1000;
const BOOST = { exactName: 1, definedName: 0.5, fileName: 1, folder: 0.4 };
const IS_WORD_BYTE = Uint8Array.from({ length: 256 }, (_, byte) => Number(isWordUnit(byte)));
const IMPACT_SUFFIXES = Array.from({ length: 10 }, (_, impact) => `_${impact} `);

export class TermReader {
  private lexicon = new Lexicon();
  private nameTerms = new Map<string, number[]>();
  /** By term id: 1 more than the term's position in `seen`, or 0. */
  private positions: Int32Array = new Int32Array(1 << 16);
  /** The ids of the file's terms, in the order first met, and how often each occurs. */
  private seen: number[] = [];
  private counts: number[] = [];
  /** Pairs of a position and a line. */
  private occurrences: Int32Array = new Int32Array(1 << 16);
  private length = 0;

  read(path: string, text: string, names: DefinedName[], role: FileRole): SearchTerms {
    this.startFile();
    this.readText(Buffer.from(text));
    const { lexicon } = this;
    const termCount = this.length / 2;
    const hashes = this.seen.map((id) => lexicon.textHashes[id] as number);

    const boosts = new Map<number, number>();
    const namePositions = new Map<number, number>();
    for (const { name, line } of names.toSorted((a, b) => a.line - b.line)) {
      const ids = cached(this.nameTerms, name, () =>
        [exactNameTerm(name), ...termsOf(name)].map((term) => lexicon.idOf(term)),
      );
      for (const id of ids) {
        if (!namePositions.has(id)) {
          namePositions.set(id, hashes.push(fieldHash(lexicon.texts[id] as string, "name") | 0) - 1);
          boosts.set(this.see(id), id === ids[0] ? BOOST.exactName : BOOST.definedName);
        }
        this.occur(namePositions.get(id) as number, line);
      }
    }
    const { name, all } = pathTerms(path);
    for (const term of new Set([...name, ...all])) {
      const position = this.see(lexicon.idOf(term));
      boosts.set(position, (boosts.get(position) ?? 0) + (name.includes(term) ? BOOST.fileName : BOOST.folder));
    }
    const vector = packVector(hashes, this.occurrences.subarray(0, this.length));
    return { vector, postings: this.postings(boosts, termCount, role), termCount };
  }

  private readText(bytes: Buffer): void {
    const { lexicon, counts } = this;
    const { lists } = lexicon;
    const size = bytes.length;
    let line = 1;
    for (let at = 0; at < size; ) {
      let byte = bytes[at] as number;
      if (IS_WORD_BYTE[byte] === 0) {
        if (byte === 10) line++;
        at++;
        continue;
      }
      const start = at;
      let hash = 0x1c9dc5;
      let check = 0;
      do {
        hash = Math.imul(hash ^ byte, 0x01000193);
        check = (Math.imul(check, 0x2c1b3c6d) + byte) ^ (check >>> 15);
        byte = ++at < size ? (bytes[at] as number) : 0;
      } while (IS_WORD_BYTE[byte] === 1);
      const list = lexicon.listOf(bytes, start, at, hash, check);
      for (let entry = list + 1, last = list + (lists[list] as number); entry <= last; entry++) {
        const position = this.see(lists[entry] as number);
        counts[position] = (counts[position] as number) + 1;
        this.occur(position, line);
      }
    }
  }

  /** Depends on this file alone, so that a shortlist is the same however the index came about. */
  private postings(boosts: Map<number, number>, termCount: number, role: FileRole): string {
    const saturation = 1.2 * (0.4 + (0.6 * termCount) / TYPICAL_TERM_COUNT);
    const scale = role === "main" ? 4.5 : 2.7;
    const strengths = Float64Array.from(this.counts);
    for (let at = 0; at < strengths.length; at++)
      strengths[at] = (strengths[at] as number) / ((strengths[at] as number) + saturation);
    for (const [position, boost] of boosts) strengths[position] = (strengths[position] as number) + boost;
    const parts: string[] = [];
    for (let at = 0; at < strengths.length; at++) {
      const impact = Math.min(9, Math.ceil((strengths[at] as number) * scale));
      parts.push(this.lexicon.texts[this.seen[at] as number] as string, IMPACT_SUFFIXES[impact] as string);
    }
    return parts.join("");
  }

  private startFile(): void {
    for (const id of this.seen) this.positions[id] = 0;
    this.seen = [];
    this.counts = [];
    this.length = 0;
    if (!this.lexicon.isCrowded) return;
    this.lexicon = new Lexicon();
    this.nameTerms = new Map();
  }

  private see(id: number): number {
    while (id >= this.positions.length) this.positions = doubled(this.positions);
    if (this.positions[id] === 0) {
      this.positions[id] = this.seen.push(id);
      this.counts.push(0);
    }
    return (this.positions[id] as number) - 1;
  }

  private occur(position: number, line: number): void {
    if (this.length === this.occurrences.length) this.occurrences = doubled(this.occurrences);
    this.occurrences[this.length++] = position;
    this.occurrences[this.length++] = line;
  }
}

function doubled(numbers: Int32Array): Int32Array {
  const larger = new Int32Array(numbers.length * 2);
  larger.set(numbers);
  return larger;
}

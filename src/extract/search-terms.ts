// Reads a file's text once for both search structures: the term vector, and the postings that make a shortlist.
import type { FileRole } from "../model/roles.js";
import { pathTerms } from "../text/path-terms.js";
import { fieldHash, packVector } from "../text/term-vector.js";
import { exactNameTerm, isWordUnit, termsOfWord, wordsOf } from "../text/terms.js";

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

interface Term {
  text: string;
  textHash: number;
  /** The file that the counters below belong to. */
  file: number;
  textSlot: number;
  nameSlot: number;
  count: number;
  boost: number;
}

interface Word {
  text: string;
  terms: Term[];
  next: Word | undefined;
}

const TABLE_SIZE = 1 << 17;
const MAX_REMEMBERED_WORDS = 150_000;
const TYPICAL_TERM_COUNT = 1000;
const BOOST = { definedName: 0.5, fileName: 1, folder: 0.4 };

/** Remembers the words that it has split and stemmed, since most of a project's words recur. */
export class TermReader {
  private words = new Array<Word | undefined>(TABLE_SIZE).fill(undefined);
  private terms = new Map<string, Term>();
  private wordCount = 0;
  private file = 0;
  private seen: Term[] = [];

  read(path: string, text: string, names: DefinedName[], role: FileRole): SearchTerms {
    this.startFile();
    const hashes: number[] = [];
    const occurrences: number[] = [];
    let line = 1;
    for (let at = 0; at < text.length; ) {
      let code = text.charCodeAt(at);
      if (!isWordUnit(code)) {
        if (code === 10) line++;
        at++;
        continue;
      }
      const start = at;
      let hash = 0;
      do {
        hash = (Math.imul(hash, 31) + code) | 0;
        code = ++at < text.length ? text.charCodeAt(at) : 0;
      } while (isWordUnit(code));
      for (const term of this.termsAt(text, start, at, hash)) {
        if (this.see(term).count++ === 0) term.textSlot = hashes.push(term.textHash) - 1;
        occurrences.push(term.textSlot, line);
      }
    }
    const termCount = occurrences.length / 2;

    for (const { name, line: nameLine } of names.toSorted((a, b) => a.line - b.line)) {
      for (const term of [this.term(exactNameTerm(name)), ...wordsOf(name).flatMap((word) => this.termsOf(word))]) {
        if (this.see(term).nameSlot < 0) {
          term.nameSlot = hashes.push(fieldHash(term.text, "name")) - 1;
          term.boost += term.text[0] === "=" ? 1 : BOOST.definedName;
        }
        occurrences.push(term.nameSlot, nameLine);
      }
    }
    const { name, all } = pathTerms(path);
    for (const term of new Set([...name, ...all])) {
      this.see(this.term(term)).boost += name.includes(term) ? BOOST.fileName : BOOST.folder;
    }
    return { vector: packVector(hashes, occurrences), postings: this.postings(termCount, role), termCount };
  }

  /** Depends on this file alone, so that a shortlist is the same however the index came about. */
  private postings(termCount: number, role: FileRole): string {
    const saturation = 1.2 * (0.4 + (0.6 * termCount) / TYPICAL_TERM_COUNT);
    const scale = role === "main" ? 4.5 : 2.7;
    let postings = "";
    for (const { text, count, boost } of this.seen) {
      postings += `${text}_${Math.min(9, Math.ceil((count / (count + saturation) + boost) * scale))} `;
    }
    return postings;
  }

  private startFile(): void {
    this.file++;
    this.seen = [];
    if (this.wordCount < MAX_REMEMBERED_WORDS) return;
    this.words.fill(undefined);
    this.terms = new Map();
    this.wordCount = 0;
  }

  private see(term: Term): Term {
    if (term.file === this.file) return term;
    term.file = this.file;
    term.count = 0;
    term.boost = 0;
    term.nameSlot = -1;
    this.seen.push(term);
    return term;
  }

  private termsOf(word: string): Term[] {
    let hash = 0;
    for (let at = 0; at < word.length; at++) hash = (Math.imul(hash, 31) + word.charCodeAt(at)) | 0;
    return this.termsAt(word, 0, word.length, hash);
  }

  /** Looks a word up in place: cutting a string for each one would cost more than all the rest. */
  private termsAt(text: string, start: number, end: number, hash: number): Term[] {
    const slot = Math.imul(hash, 0x9e3779b1) >>> 15;
    let chainLength = 0;
    for (let word = this.words[slot]; word && chainLength++ < 16; word = word.next) {
      if (word.text.length === end - start && text.startsWith(word.text, start)) return word.terms;
    }
    // A slice would keep the whole file alive, so the word is copied.
    const copy = ` ${text.slice(start, end)}`.slice(1);
    const terms = termsOfWord(copy).map((term) => this.term(term));
    this.words[slot] = { text: copy, terms, next: this.words[slot] };
    this.wordCount++;
    return terms;
  }

  private term(text: string): Term {
    let term = this.terms.get(text);
    if (!term) {
      term = { text, textHash: fieldHash(text, "text"), file: 0, textSlot: 0, nameSlot: -1, count: 0, boost: 0 };
      this.terms.set(text, term);
    }
    return term;
  }
}

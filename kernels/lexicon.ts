// Remembers how each word splits into terms, since most of a project's words recur.
import { ByteTable } from "./byte-table";
import { copyBytes, hashBytes, SLACK } from "./bytes";
import { Cells } from "./cells";
import { exchange } from "./exchange";
import { HashTable } from "./hash-table";
import { splitWord } from "./host";
import { MAX_SPELT_BYTES, spellPlainly } from "./letters";
import { stem } from "./porter";

const MAX_WORDS = 170_000;
/** As in `src/text/terms.ts`. */
const MAX_WORD_LENGTH: usize = 80;
const MIN_LETTERS_BEFORE_NUMBER: usize = 3;
const SPACE: u8 = 32;
const UNDERSCORE: u8 = 95;
const LETTER_S: u8 = 115;
const LOWER_CASE_BIT: u8 = 32;

export class Lexicon {
  terms: ByteTable = new ByteTable();
  /** For each word, the number of its terms and then their ids. */
  lists: Cells<i32> = new Cells<i32>();
  private listsEnd: i32 = 1;
  /** Where each word's list is. */
  private words: HashTable = new HashTable();

  get isCrowded(): bool {
    return max(this.words.size, this.terms.size / 2) > MAX_WORDS;
  }

  /** Where in `lists` to find the terms of the word between two addresses. */
  listOf(start: usize, end: usize): i32 {
    const hash = hashBytes(start, end);
    const list = this.words.get(hash);
    return list !== 0 ? list : this.learn(start, end, hash);
  }

  private learn(start: usize, end: usize, hash: u64): i32 {
    const list = isAscii(start, end) ? this.listIdentifier(start, end) : this.listOther(start, end);
    this.lists[list] = this.listsEnd - list - 1;
    this.words.add(hash, list);
    return list;
  }

  /** This is `termsOfIdentifier`, on bytes. */
  private listIdentifier(start: usize, end: usize): i32 {
    const first = endOfRun(start, end, UNDERSCORE, UNDERSCORE);
    if (first === end || end - start > MAX_WORD_LENGTH) return this.add(0);
    const firstEnd = endOfPart(first, end);
    if (endOfRun(firstEnd, end, UNDERSCORE, UNDERSCORE) < end) return this.listCompound(start, end);
    const list = this.add(0);
    this.addStem(first, firstEnd);
    const lettersEnd = endOfRun(first, firstEnd, 65, 122);
    if (lettersEnd < firstEnd && lettersEnd - first >= MIN_LETTERS_BEFORE_NUMBER) this.addStem(first, lettersEnd);
    return list;
  }

  /** Most new words are identifiers whose parts are known already. */
  private listCompound(start: usize, end: usize): i32 {
    // A part that is new gets its own list first.
    for (let at = start; at < end; at = nextPart(at, end))
      if (endOfPart(at, end) > at + 1) this.listOf(at, endOfPart(at, end));
    const list = this.add(0);
    for (let at = start; at < end; at = nextPart(at, end)) {
      if (endOfPart(at, end) <= at + 1) continue;
      const part = this.listOf(at, endOfPart(at, end));
      for (let term = 1; term <= this.lists[part]; term++) this.add(this.lists[part + term]);
    }
    this.addStem(start, end);
    return list;
  }

  private addStem(start: usize, end: usize): void {
    const whole = exchange(((end - start) as i32) + SLACK);
    let size = 0;
    for (let at = start; at < end; at++)
      if (load<u8>(at) !== UNDERSCORE) store<u8>(whole + size++, load<u8>(at) | LOWER_CASE_BIT);
    this.add(this.terms.idOf(whole, stem(whole, whole + size)));
  }

  private listOther(start: usize, end: usize): i32 {
    const term = exchange(MAX_SPELT_BYTES + SLACK);
    const termEnd = spellPlainly(start, end, term);
    if (termEnd === 0) return this.listByHost(start, end);
    const mayHaveSuffix = load<u8>(termEnd - 1) < 128;
    // The stemmer counts bytes as letters.
    if (mayHaveSuffix && !isAscii(term, termEnd)) return this.listByHost(start, end);
    const list = this.add(0);
    this.add(this.terms.idOf(term, mayHaveSuffix ? stem(term, termEnd) : termEnd));
    return list;
  }

  private listByHost(start: usize, end: usize): i32 {
    const length = (end - start) as i32;
    copyBytes(start, end, exchange(length + SLACK));
    const size = splitWord(length);
    const list = this.add(0);
    let term = exchange(size + SLACK);
    for (let at = term, last = term + size; at < last; at++) {
      if (load<u8>(at) !== SPACE) continue;
      this.add(this.terms.idOf(term, at));
      term = at + 1;
    }
    return list;
  }

  /** Returns its place in `lists`. */
  private add(cell: i32): i32 {
    this.lists.reserve(this.listsEnd + 1);
    this.lists[this.listsEnd] = cell;
    return this.listsEnd++;
  }
}

function isAscii(start: usize, end: usize): bool {
  return endOfRun(start, end, 0, 127) === end;
}

function nextPart(start: usize, end: usize): usize {
  return max(endOfPart(start, end), start + 1);
}

/** Where the part of an identifier ends that starts here: `HTTP`, `URLs`, `Server` or `sha256`. None starts with `_`. */
function endOfPart(start: usize, end: usize): usize {
  const capitalsEnd = endOfRun(start, end, 65, 90);
  const lettersEnd = endOfRun(capitalsEnd, end, 97, 122);
  const isPlural = lettersEnd === capitalsEnd + 1 && load<u8>(capitalsEnd) === LETTER_S;
  // The last of several capitals begins the next part.
  if (capitalsEnd > start + 1 && lettersEnd > capitalsEnd && !isPlural) return capitalsEnd - 1;
  return endOfRun(lettersEnd, end, 48, 57);
}

function endOfRun(start: usize, end: usize, lowest: u8, highest: u8): usize {
  let at = start;
  while (at < end && load<u8>(at) >= lowest && load<u8>(at) <= highest) at++;
  return at;
}

import { SLACK } from "./bytes";
import { Cells } from "./cells";
import { exchange } from "./exchange";
import { Lexicon } from "./lexicon";

const IN_WORD = 1;
const LINE_END = 2;
/** By byte. The words are those of `isWordUnit`. */
const KINDS = memory.data(256);
for (let byte = 0; byte < 256; byte++) {
  const isLetter = byte >= 128 || ((byte | 32) >= 97 && (byte | 32) <= 122);
  const isInWord = isLetter || (byte >= 48 && byte <= 57) || byte === 95;
  store<u8>(KINDS + byte, isInWord ? IN_WORD : byte === 10 ? LINE_END : 0);
}

/** A text is split in stretches of about this many bytes, so that what is known of one stays in the cache. */
const STRETCH = 4096;

/** Goes through the terms of one text after another, in memory that it keeps. */
export class Splitter {
  lexicon: Lexicon = new Lexicon();
  /** Of the current term. */
  id: i32 = 0;
  line: i32 = 0;
  private text: Cells<u8> = new Cells<u8>();
  private size: i32 = 0;
  private stretchEnd: i32 = 0;
  private lastLine: i32 = 0;
  /** Where each word of the stretch starts and then where it ends, as pairs of an address and a line. */
  private edges: Cells<usize> = new Cells<usize>();
  /** The terms of the stretch: pairs of an id and a line. */
  private found: Cells<i32> = new Cells<i32>();
  private foundAt: i32 = 0;
  private foundEnd: i32 = 0;

  /** Takes a text in UTF-8 from the exchange. */
  begin(size: i32): void {
    this.text.reserve(size + SLACK);
    memory.copy(this.text.addressOf(0), exchange(size), size);
    this.text[size] = 0;
    this.size = size;
    this.stretchEnd = 0;
    this.lastLine = 1;
    this.foundAt = 0;
    this.foundEnd = 0;
  }

  /** Moves on to the next term, if there is one. */
  @inline
  next(): bool {
    while (this.foundAt === this.foundEnd) {
      if (this.stretchEnd >= this.size) return false;
      this.findTerms(this.findEdges());
    }
    this.id = this.found[this.foundAt++];
    this.line = this.found[this.foundAt++];
    return true;
  }

  /** The second loop never branches on what it reads: the processor would guess wrong at both ends of every word. */
  private findEdges(): i32 {
    const start = this.text.addressOf(this.stretchEnd);
    let last = this.text.addressOf(min(this.stretchEnd + STRETCH, this.size));
    while (kindAt(last) === IN_WORD) last++;
    this.edges.reserve(2 * (STRETCH + 4));
    const first = this.edges.addressOf(0);
    let edge = first;
    let line = this.lastLine;
    for (let at = start, previous = 0; at <= last; at++) {
      const kind = kindAt(at);
      store<usize>(edge, at);
      store<i32>(edge, line, 4);
      edge += ((kind ^ previous) & IN_WORD) * 8;
      line += (kind === LINE_END) as i32;
      previous = kind;
    }
    this.lastLine = line;
    this.stretchEnd += (last + 1 - start) as i32;
    return ((edge - first) / 4) as i32;
  }

  private findTerms(edgesEnd: i32): void {
    const lexicon = this.lexicon;
    const lists = lexicon.lists;
    const edges = this.edges;
    const found = this.found;
    let end = 0;
    for (let edge = 0; edge < edgesEnd; edge += 4) {
      const list = lexicon.listOf(edges[edge], edges[edge + 2]);
      const count = lists[list];
      found.reserve(end + 2 * count);
      for (let term = 1; term <= count; term++) {
        found[end++] = lists[list + term];
        found[end++] = edges[edge + 1] as i32;
      }
    }
    this.foundAt = 0;
    this.foundEnd = end;
  }
}

function kindAt(at: usize): i32 {
  return load<u8>(load<u8>(at), KINDS);
}

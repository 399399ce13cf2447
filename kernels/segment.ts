// The kernel that gathers one segment of an inverted index. `src/store/sqlite/inverted/segment.ts` gives the format.
import { ByteTable } from "./byte-table";
import { copyBytes, MAX_VARINT_LENGTH, SLACK, varintLength, writeVarint } from "./bytes";
import { Cells, zeros } from "./cells";
import { exchange, freeEverything } from "./exchange";
import { onBlock } from "./host";
import { sortedIds } from "./sort";

export { exchange };

/** A look-up reads a block from its start, so blocks are small. A longer list gets one of its own. */
const BLOCK_BYTES = 2000;
/** More pairs than a few get a full segment's room at once: unused room costs no memory, but an outgrown block does. */
const FEW_CELLS = 1 << 17;
const FULL_CELLS = 1 << 22;
const SPACE: u8 = 32;
const DIGIT_ZERO = 48;

let keys = new ByteTable();
/** Pairs of a key's id and a posting. */
let pairs = new Cells<i32>();
let pairsEnd = 0;

export function clear(): void {
  freeEverything();
  keys = new ByteTable();
  pairs = new Cells<i32>();
  pairsEnd = 0;
}

export function keyCount(): i32 {
  return keys.size;
}

export function postingCount(): i32 {
  return pairsEnd / 2;
}

/** The id of the key in the exchange. */
export function keyOf(size: i32): i32 {
  const start = exchange(size + SLACK);
  return keys.idOf(start, start + size);
}

/** A key's postings must ascend. */
export function addPosting(key: i32, posting: i32): void {
  pairs.reserve(pairsEnd < FEW_CELLS ? pairsEnd + 2 : max(pairsEnd + 2, FULL_CELLS));
  pairs[pairsEnd++] = key;
  pairs[pairsEnd++] = posting;
}

/** The key is the number's four bytes. */
export function addNumber(number: i32, posting: i32): void {
  store<i32>(exchange(4), number);
  addPosting(keyOf(4), posting);
}

/** The exchange holds `term_N ` for each term. Its weight, N, is added to the posting. */
export function addTerms(size: i32, posting: i32): void {
  let start = exchange(size + SLACK);
  for (let at = start, end = start + size; at < end; at++) {
    if (load<u8>(at) !== SPACE) continue;
    addPosting(keys.idOf(start, at - 2), posting + (load<u8>(at - 1) as i32) - DIGIT_ZERO);
    start = at + 1;
  }
}

/** Call it once, and then `clear`. */
export function writeBlocks(): void {
  const ends = encodeLists();
  const order = sortedIds(keys);
  let size = 0;
  for (let place = 0; place < keys.size; place++) {
    const key = order[place];
    const listLength = (ends[key + 1] - ends[key]) as i32;
    const most = keys.lengthOf(key) + listLength + 2 * MAX_VARINT_LENGTH;
    if (size > 0 && size + most > BLOCK_BYTES) {
      onBlock(size);
      size = 0;
    }
    const block = exchange(size + most + SLACK);
    const keyEnd = keys.copy(key, writeVarint(block + size, keys.lengthOf(key)));
    size = (copyBytes(ends[key], ends[key + 1], writeVarint(keyEnd, listLength)) - block) as i32;
  }
  if (size > 0) onBlock(size);
}

/** Lays the lists end to end, in the order of their keys' ids. Returns where the first starts and where each ends. */
function encodeLists(): Cells<usize> {
  const latest = zeros<i32>(keys.size);
  // Sizes go two places after their keys. Once summed, the place after a key holds the start of its list.
  const ends = zeros<usize>(keys.size + 2);
  for (let at = 0; at < pairsEnd; at += 2) {
    const key = pairs[at];
    const gap = pairs[at + 1] - latest[key];
    latest[key] = pairs[at + 1];
    pairs[at + 1] = gap;
    ends[key + 2] += varintLength(gap);
  }
  for (let key = 0; key < keys.size; key++) ends[key + 2] += ends[key + 1];
  const lists = heap.alloc(ends[keys.size + 1] + SLACK);
  for (let at = 0; at <= keys.size; at++) ends[at] += lists;
  // Writing moves each start on to the list's end.
  for (let at = 0; at < pairsEnd; at += 2) ends[pairs[at] + 1] = writeVarint(ends[pairs[at] + 1], pairs[at + 1]);
  return ends;
}

// A radix sort of a table's strings, from their first byte on.
import { ByteTable } from "./byte-table";
import { Cells, zeros } from "./cells";

/** A string that has ended, and then each byte. */
const DIGITS = 257;
const FEW = 16;

/** The ids in the order of their strings. */
export function sortedIds(table: ByteTable): Cells<i32> {
  const order = zeros<i32>(table.size);
  for (let id = 0; id < table.size; id++) order[id] = id;
  const spare = zeros<i32>(table.size);
  const places = zeros<i32>(DIGITS + 1);
  // Each range that is left to sort, as its start, its end and the number of bytes that its strings share.
  const ranges: i32[] = [0, table.size, 0];
  while (ranges.length > 0) {
    const depth = ranges.pop();
    const end = ranges.pop();
    const start = ranges.pop();
    if (end - start <= FEW) sortFew(table, order, start, end, depth);
    else splitRange(table, order, spare, places, ranges, start, end, depth);
  }
  return order;
}

/** Orders a range by one byte. It is a function of its own because V8 optimises only for the next call. */
function splitRange(
  table: ByteTable,
  order: Cells<i32>,
  spare: Cells<i32>,
  places: Cells<i32>,
  ranges: i32[],
  start: i32,
  end: i32,
  depth: i32,
): void {
  for (let digit = 0; digit <= DIGITS; digit++) places[digit] = 0;
  for (let at = start; at < end; at++) {
    spare[at] = order[at];
    places[digitOf(table, order[at], depth) + 1] += 1;
  }
  places[0] = start;
  for (let digit = 0; digit < DIGITS; digit++) {
    const count = places[digit + 1];
    places[digit + 1] = places[digit] + count;
    if (count < 2) continue;
    ranges.push(places[digit]);
    ranges.push(places[digit + 1]);
    ranges.push(depth + 1);
  }
  for (let at = start; at < end; at++) {
    const digit = digitOf(table, spare[at], depth);
    order[places[digit]] = spare[at];
    places[digit] += 1;
  }
}

function digitOf(table: ByteTable, id: i32, depth: i32): i32 {
  return depth < table.lengthOf(id) ? (load<u8>(table.startOf(id) + depth) as i32) + 1 : 0;
}

function sortFew(table: ByteTable, order: Cells<i32>, start: i32, end: i32, depth: i32): void {
  for (let next = start + 1; next < end; next++) {
    const id = order[next];
    let at = next;
    for (; at > start && comesBefore(table, id, order[at - 1], depth); at--) order[at] = order[at - 1];
    order[at] = id;
  }
}

/** No two strings of a table are the same, so the loop ends. */
function comesBefore(table: ByteTable, id: i32, other: i32, depth: i32): bool {
  let at = depth;
  while (digitOf(table, id, at) === digitOf(table, other, at)) at++;
  return digitOf(table, id, at) < digitOf(table, other, at);
}

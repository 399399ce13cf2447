// The one place where bytes are handed to a kernel or back. A call passes only their number.
import { Cells } from "./cells";

let bytes = new Cells<u8>();

/** Where the bytes lie, with room for that many. */
export function exchange(size: i32): usize {
  bytes.reserve(size);
  return bytes.addressOf(0);
}

/** Nothing is ever freed alone. After this, every object must be made anew. */
export function freeEverything(): void {
  heap.reset();
  bytes = new Cells<u8>();
}

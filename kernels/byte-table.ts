import { copyBytes, hashBytes, isSame, SLACK } from "./bytes";
import { Cells, zeros } from "./cells";

/** Numbers strings of bytes in the order first met. */
export class ByteTable {
  size: i32 = 0;
  /** All the strings, end to end. */
  private bytes: Cells<u8> = new Cells<u8>();
  /** By id, where a string starts in `bytes`. The next one's start is its end. */
  private starts: Cells<i32> = zeros<i32>(1);
  private slotMask: i32 = 255;
  /** Pairs of a hash and 1 more than an id. */
  private slots: Cells<i32> = zeros<i32>(2 * 256);

  idOf(start: usize, end: usize): i32 {
    const slots = this.slots;
    const hash = hashBytes(start, end) as i32;
    let slot = hash & this.slotMask;
    for (; slots[2 * slot + 1] !== 0; slot = (slot + 1) & this.slotMask) {
      const id = slots[2 * slot + 1] - 1;
      if (
        slots[2 * slot] === hash &&
        this.lengthOf(id) === ((end - start) as i32) &&
        isSame(start, end, this.startOf(id))
      )
        return id;
    }
    slots[2 * slot] = hash;
    slots[2 * slot + 1] = this.size + 1;
    return this.append(start, end);
  }

  @inline
  startOf(id: i32): usize {
    return this.bytes.addressOf(this.starts[id]);
  }

  @inline
  lengthOf(id: i32): i32 {
    return this.starts[id + 1] - this.starts[id];
  }

  /** Returns the address after the copy. */
  copy(id: i32, to: usize): usize {
    return copyBytes(this.startOf(id), this.startOf(id + 1), to);
  }

  private append(start: usize, end: usize): i32 {
    const id = this.size++;
    this.starts.reserve(id + 2);
    this.starts[id + 1] = this.starts[id] + ((end - start) as i32);
    this.bytes.reserve(this.starts[id + 1] + SLACK);
    copyBytes(start, end, this.startOf(id));
    if (this.size * 4 > this.slotMask * 3) this.spreadOut();
    return id;
  }

  private spreadOut(): void {
    const old = this.slots;
    const mask = 2 * this.slotMask + 1;
    const slots = zeros<i32>(2 * (mask + 1));
    for (let from = 0; from <= this.slotMask; from++) {
      if (old[2 * from + 1] === 0) continue;
      let slot = old[2 * from] & mask;
      while (slots[2 * slot + 1] !== 0) slot = (slot + 1) & mask;
      slots[2 * slot] = old[2 * from];
      slots[2 * slot + 1] = old[2 * from + 1];
    }
    this.slots = slots;
    this.slotMask = mask;
  }
}

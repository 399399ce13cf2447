import { Cells, zeros } from "./cells";

/** A hash and then its value. */
const SLOT_BYTES = 12;

/**
 * Numbers other than 0, by what `hashBytes` gives. The 64 bits stand in for the text, which would cost two more
 * reads from memory to compare.
 */
export class HashTable {
  size: i32 = 0;
  private slotMask: i32 = 255;
  private slots: Cells<u8> = zeros<u8>(SLOT_BYTES * 256);

  /** 0 if there is none. */
  @inline
  get(hash: u64): i32 {
    return load<i32>(this.slotOf(hash), 8);
  }

  /** The hash must be new. */
  add(hash: u64, value: i32): void {
    if (++this.size * 10 > this.slotMask * 7) this.spreadOut();
    this.place(hash, value);
  }

  /** Where a hash is, or would be. */
  @inline
  private slotOf(hash: u64): usize {
    let place = (hash as i32) & this.slotMask;
    let slot = this.slots.addressOf(place * SLOT_BYTES);
    while (load<u64>(slot, 0, 4) !== hash && load<i32>(slot, 8) !== 0) {
      place = (place + 1) & this.slotMask;
      slot = this.slots.addressOf(place * SLOT_BYTES);
    }
    return slot;
  }

  private place(hash: u64, value: i32): void {
    const slot = this.slotOf(hash);
    store<u64>(slot, hash, 0, 4);
    store<i32>(slot, value, 8);
  }

  private spreadOut(): void {
    const start = this.slots.addressOf(0);
    const end = this.slots.addressOf(SLOT_BYTES * (this.slotMask + 1));
    this.slotMask = 2 * this.slotMask + 1;
    this.slots = zeros<u8>(SLOT_BYTES * (this.slotMask + 1));
    for (let slot = start; slot < end; slot += SLOT_BYTES)
      if (load<i32>(slot, 8) !== 0) this.place(load<u64>(slot, 0, 4), load<i32>(slot, 8));
  }
}

// Numbers strings of bytes in the order first met. A build looks up millions of them, and a JavaScript string
// for each would cost more than all the rest.

/** Arrays that grow start this small, so that V8 has seen them grow before it optimises, and need not start again. */
export const FIRST_SIZE = 8;

/** A copy with room for at least `length` items. */
export function enlarged<Items extends Int32Array | Uint8Array | Float64Array>(items: Items, length: number): Items {
  const larger = new (items.constructor as new (length: number) => Items)(Math.max(length, items.length * 2));
  larger.set(items);
  return larger;
}

/** Returns the offset after the copy. For a few bytes, a loop is faster than `set` with its `subarray`. */
export function copyBytes(source: Uint8Array, start: number, end: number, target: Uint8Array, offset: number): number {
  let to = offset;
  for (let at = start; at < end; at++) target[to++] = source[at] as number;
  return to;
}

export class ByteTable {
  /** All the strings, end to end. */
  bytes: Uint8Array = new Uint8Array(FIRST_SIZE);
  /** By id, where a string starts in `bytes`. The next one's start is its end. */
  starts: Int32Array = new Int32Array(FIRST_SIZE);
  size = 0;
  /** Pairs of a hash and 1 more than an id. */
  private slots = new Int32Array(FIRST_SIZE * 2);

  idOf(source: Uint8Array, start: number, end: number): number {
    const { slots, starts, bytes } = this;
    let hash = 0x1c9dc5;
    for (let at = start; at < end; at++) hash = Math.imul(hash ^ (source[at] as number), 0x01000193);
    hash ^= hash >>> 15;
    const mask = slots.length - 2;
    let slot = (hash << 1) & mask;
    for (let id = (slots[slot + 1] as number) - 1; id >= 0; id = (slots[slot + 1] as number) - 1) {
      if (slots[slot] === hash) {
        const shift = (starts[id] as number) - start;
        let at = start;
        while (at < end && source[at] === bytes[at + shift]) at++;
        if (at === end && starts[id + 1] === end + shift) return id;
      }
      slot = (slot + 2) & mask;
    }
    slots[slot] = hash;
    slots[slot + 1] = this.size + 1;
    return this.append(source, start, end);
  }

  /** Copies a string to an offset, and returns the offset after it. */
  copy(id: number, target: Uint8Array, offset: number): number {
    return copyBytes(this.bytes, this.starts[id] as number, this.starts[id + 1] as number, target, offset);
  }

  lengthOf(id: number): number {
    return (this.starts[id + 1] as number) - (this.starts[id] as number);
  }

  /** The ids in the order of their strings. Three bytes at a time are sorted as numbers, which needs no callback. */
  sorted(): Float64Array {
    const { bytes, starts, size } = this;
    const ids = 2 ** 28;
    const order = new Float64Array(size);
    for (let id = 0; id < size; id++) order[id] = id;
    const ties = [0, size, 0];
    while (ties.length > 0) {
      const depth = ties.pop() as number;
      const end = ties.pop() as number;
      const start = ties.pop() as number;
      for (let place = start; place < end; place++) {
        const id = order[place] as number;
        const from = (starts[id] as number) + depth;
        const last = starts[id + 1] as number;
        let digits = 0;
        for (let at = from; at < from + 3; at++) digits = digits * 257 + (at < last ? (bytes[at] as number) + 1 : 0);
        order[place] = digits * ids + id;
      }
      order.subarray(start, end).sort();
      for (let place = start; place < end; ) {
        const first = place;
        const base = Math.floor((order[first] as number) / ids) * ids;
        for (; place < end && (order[place] as number) < base + ids; place++)
          order[place] = (order[place] as number) - base;
        if (place - first > 1) ties.push(first, place, depth + 3);
      }
    }
    return order;
  }

  private append(source: Uint8Array, start: number, end: number): number {
    const id = this.size++;
    const to = this.starts[id] as number;
    if (to + end - start > this.bytes.length) this.bytes = enlarged(this.bytes, to + end - start);
    if (id + 2 > this.starts.length) this.starts = enlarged(this.starts, id + 2);
    this.starts[id + 1] = copyBytes(source, start, end, this.bytes, to);
    if (this.size * 2.5 > this.slots.length) this.spreadOut();
    return id;
  }

  private spreadOut(): void {
    const old = this.slots;
    const slots = new Int32Array(old.length * 2);
    const mask = slots.length - 2;
    for (let from = 0; from < old.length; from += 2) {
      if (old[from + 1] === 0) continue;
      let slot = ((old[from] as number) << 1) & mask;
      while (slots[slot + 1] !== 0) slot = (slot + 2) & mask;
      slots[slot] = old[from] as number;
      slots[slot + 1] = old[from + 1] as number;
    }
    this.slots = slots;
  }
}

/** The allocator's largest block. A kernel that asks for more, or for over 4 GB in all, stops with "unreachable". */
const MAX_BYTES = (1 << 30) - 16;

/**
 * An array that grows when it is asked to. No index is checked, a cell that was never set may hold anything, and
 * an outgrown block stays in use until `freeEverything`.
 */
export class Cells<Cell> {
  private start: usize = 0;
  private capacity: i32 = 0;

  @inline
  addressOf(index: i32): usize {
    return this.start + ((index as usize) << alignof<Cell>());
  }

  @inline
  @operator("[]")
  get(index: i32): Cell {
    return load<Cell>(this.addressOf(index));
  }

  @inline
  @operator("[]=")
  set(index: i32, cell: Cell): void {
    store<Cell>(this.addressOf(index), cell);
  }

  /** Makes room for so many cells. Addresses from before are then stale. */
  @inline
  reserve(length: i32): void {
    if (length > this.capacity) this.grow(max(length, min(2 * this.capacity, MAX_BYTES >> alignof<Cell>())));
  }

  private grow(capacity: i32): void {
    const start = heap.alloc((capacity as usize) << alignof<Cell>());
    memory.copy(start, this.start, this.addressOf(this.capacity) - this.start);
    this.start = start;
    this.capacity = capacity;
  }
}

export function zeros<Cell>(length: i32): Cells<Cell> {
  const cells = new Cells<Cell>();
  cells.reserve(length);
  memory.fill(cells.addressOf(0), 0, length << alignof<Cell>());
  return cells;
}

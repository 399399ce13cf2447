import { copyBytes, hashBytes, SLACK } from "./bytes";
import { Cells, zeros } from "./cells";
import { HashTable } from "./hash-table";

/** Numbers strings of bytes in the order first met. */
export class ByteTable {
  size: i32 = 0;
  /** All the strings, end to end. */
  private bytes: Cells<u8> = new Cells<u8>();
  /** By id, where a string starts in `bytes`. The next one's start is its end. */
  private starts: Cells<i32> = zeros<i32>(1);
  /** 1 more than each id. */
  private ids: HashTable = new HashTable();

  idOf(start: usize, end: usize): i32 {
    const hash = hashBytes(start, end);
    const known = this.ids.get(hash);
    if (known !== 0) return known - 1;
    this.ids.add(hash, this.size + 1);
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
    return id;
  }
}

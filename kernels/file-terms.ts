import { Cells } from "./cells";
import { Splitter } from "./splitter";
import { hashInField, VectorBuilder } from "./vector-builder";

export const NO_ENTRY = -1;

/** What a file has of one term. */
@unmanaged
class Tally {
  id: i32 = 0;
  /** In the text. */
  count: i32 = 0;
  nameEntry: i32 = 0;
  isInPath: bool = false;
  boost: f64 = 0;
}

/** All that is known of the file being read. */
export class FileTerms {
  splitter: Splitter = new Splitter();
  vector: VectorBuilder = new VectorBuilder();
  /** The file's distinct terms have positions, in the order first met. */
  size: i32 = 0;
  nameLines: i32[] = [];
  private tallies: Cells<u8> = new Cells<u8>();
  /** By term id. A position is true only if its tally has that id, so nothing needs clearing between files. */
  private positions: Cells<i32> = new Cells<i32>();

  @inline
  tallyAt(position: i32): Tally {
    return changetype<Tally>(this.tallies.addressOf(position * (offsetof<Tally>() as i32)));
  }

  @inline
  positionOf(id: i32): i32 {
    this.positions.reserve(id + 1);
    const position = this.positions[id];
    return (position as u32) < (this.size as u32) && this.tallyAt(position).id === id ? position : this.add(id);
  }

  addEntry(id: i32, field: u32): i32 {
    const terms = this.splitter.lexicon.terms;
    return this.vector.addEntry(hashInField(terms.startOf(id), terms.startOf(id + 1), field));
  }

  private add(id: i32): i32 {
    this.tallies.reserve((this.size + 1) * (offsetof<Tally>() as i32));
    const tally = this.tallyAt(this.size);
    tally.id = id;
    tally.count = 0;
    tally.nameEntry = NO_ENTRY;
    tally.isInPath = false;
    tally.boost = 0;
    this.positions[id] = this.size;
    return this.size++;
  }
}

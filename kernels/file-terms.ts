import { Cells } from "./cells";
import { Splitter } from "./splitter";
import { hashInField, NAME_FIELD, TEXT_FIELD, VectorBuilder } from "./vector-builder";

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
  /**
   * By term id, pairs of its position and its hash in the text's field. A position is true only if its tally has
   * that id, so nothing needs clearing between files.
   */
  private known: Cells<i32> = new Cells<i32>();
  private knownCount: i32 = 0;

  @inline
  tallyAt(position: i32): Tally {
    return changetype<Tally>(this.tallies.addressOf(position * (offsetof<Tally>() as i32)));
  }

  @inline
  positionOf(id: i32): i32 {
    if (id >= this.knownCount) this.learnUpTo(id);
    const position = this.known[2 * id];
    return (position as u32) < (this.size as u32) && this.tallyAt(position).id === id ? position : this.add(id);
  }

  /** For a term that has a position. */
  addTextEntry(id: i32): i32 {
    return this.vector.addEntry(this.known[2 * id + 1]);
  }

  addNameEntry(id: i32): i32 {
    return this.vector.addEntry(this.hashOf(id, NAME_FIELD));
  }

  private learnUpTo(id: i32): void {
    this.known.reserve(2 * id + 2);
    for (; this.knownCount <= id; this.knownCount++)
      this.known[2 * this.knownCount + 1] = this.hashOf(this.knownCount, TEXT_FIELD);
  }

  private hashOf(id: i32, field: u32): u32 {
    const terms = this.splitter.lexicon.terms;
    return hashInField(terms.startOf(id), terms.startOf(id + 1), field);
  }

  private add(id: i32): i32 {
    this.tallies.reserve((this.size + 1) * (offsetof<Tally>() as i32));
    const tally = this.tallyAt(this.size);
    tally.id = id;
    tally.count = 0;
    tally.nameEntry = NO_ENTRY;
    tally.isInPath = false;
    tally.boost = 0;
    this.known[2 * id] = this.size;
    return this.size++;
  }
}

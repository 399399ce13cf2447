import type { Connection } from "../driver.js";
import { type IndexName, REMOVED, readSegments, type Segment } from "./segment.js";
import { SegmentBuilder } from "./segment-builder.js";

/** Bounds the memory that a segment takes while it is gathered. */
const MAX_POSTINGS = 2_000_000;
/** Merging makes a segment no larger than this share of that, so that no edit has long to wait for it. */
const MERGED_SHARE = 0.2;

/** Changes an inverted index, inside a transaction. Readers see a change once it has been flushed. */
export class InvertedWriter {
  private readonly db: Connection;
  private readonly name: IndexName;
  private readonly maxPostings: number;
  private segmentId = 0;
  private readonly builder = new SegmentBuilder((first, entries) =>
    this.db.run("INSERT INTO blocks VALUES (?,?,?)", this.segmentId, first, entries),
  );
  /** The number of each file in `builder`. */
  private readonly numbers = new Map<number, number>();
  /** Files that are still to be taken out of the stored segments. */
  private readonly removed = new Set<number>();

  constructor(db: Connection, name: IndexName, maxPostings = MAX_POSTINGS) {
    this.db = db;
    this.name = name;
    this.maxPostings = maxPostings;
  }

  /** Starts on a file that is not in the index. Add its keys to the result before any other call. */
  begin(file: number): Pick<SegmentBuilder, "addTerms" | "addNumbers"> {
    if (this.builder.weight >= this.maxPostings) this.flush();
    this.numbers.set(file, this.builder.files.push(file) - 1);
    return this.builder;
  }

  remove(file: number): void {
    this.builder.files[this.numbers.get(file) ?? 0] = REMOVED;
    this.removed.add(file);
  }

  /** A small segment joins the new one unless it is over twice as large, so they number about a logarithm. */
  flush(): void {
    if (this.numbers.size + this.removed.size === 0) return;
    const segments = readSegments(this.db, this.name).map((segment) => this.withoutRemoved(segment));
    for (const segment of segments.sort((a, b) => a.liveCount - b.liveCount)) {
      const gathered = this.builder.postingCount;
      const together = gathered + segment.liveCount;
      const isMostlyRemoved = segment.liveCount * 2 < segment.postingCount;
      const isSmall = segment.liveCount <= 2 * gathered && together <= this.maxPostings * MERGED_SHARE;
      if (isMostlyRemoved && together > this.maxPostings) this.writeSegment();
      if (isMostlyRemoved || isSmall) this.absorb(segment);
    }
    this.writeSegment();
    this.numbers.clear();
    this.removed.clear();
  }

  /** `liveCount` estimates the postings that are left, from the share of files. */
  private withoutRemoved(segment: Segment): Segment & { liveCount: number } {
    const { id, files, postingCount } = segment;
    let [left, isChanged] = [0, false];
    for (let at = 0; at < files.length; at++) {
      if (this.removed.has(files[at] as number)) [files[at], isChanged] = [REMOVED, true];
      if (files[at] !== REMOVED) left++;
    }
    if (isChanged) this.db.run("UPDATE segments SET files = ? WHERE id = ?", new Uint8Array(files.buffer), id);
    return { ...segment, liveCount: (postingCount * left) / (files.length - 1) };
  }

  private absorb({ id, files }: Segment): void {
    const rows = this.db.all<{ entries: Uint8Array }>("SELECT entries FROM blocks WHERE segment = ?", id);
    this.builder.absorb(
      files,
      rows.map(({ entries }) => entries),
    );
    this.db.run("DELETE FROM blocks WHERE segment = ?", id);
    this.db.run("DELETE FROM segments WHERE id = ?", id);
  }

  private writeSegment(): void {
    const { db, builder } = this;
    if (builder.postingCount > 0) {
      this.segmentId = (db.value<number>("SELECT max(id) FROM segments") ?? 0) + 1;
      const files = new Uint8Array(Int32Array.from(builder.files).buffer);
      db.run("INSERT INTO segments VALUES (?,?,?,?)", this.segmentId, this.name, builder.postingCount, files);
    }
    builder.finish();
  }
}

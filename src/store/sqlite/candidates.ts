import type { Shortlist } from "../plane.js";
import type { Connection } from "./driver.js";
import { FILE_COLUMNS, type FileRow, toFile } from "./rows.js";

const MAX_BYTES = 6 << 20;
/** About what a file's own fields take. */
const BYTES_PER_FILE = 600;

type Candidate = Shortlist["candidates"][number];

/** The files that the searches of one version of an index have read. A server shortlists the same ones many times. */
export class Candidates {
  private readonly known = new Map<number, Candidate>();
  private bytes = 0;

  /** In the order of the ids. */
  of(db: Connection, ids: number[]): Candidate[] {
    if (this.bytes > MAX_BYTES) {
      this.known.clear();
      this.bytes = 0;
    }
    const unread = ids.filter((id) => !this.known.has(id));
    if (unread.length > 0) this.read(db, JSON.stringify(unread));
    return ids.flatMap((id) => this.known.get(id) ?? []);
  }

  private read(db: Connection, ids: string): void {
    const sql = "SELECT v.file, v.vector FROM json_each(?) j CROSS JOIN vectors v ON v.file = j.value";
    const vectors = new Map(
      db.all<{ file: number; vector: Uint8Array }>(sql, ids).map((row) => [row.file, row.vector]),
    );
    for (const row of db.tuples<FileRow>(FILE_COLUMNS, "json_each(?) j CROSS JOIN files f ON f.id = j.value", ids)) {
      const vector = vectors.get(row[0]) ?? new Uint8Array(8);
      this.known.set(row[0], { file: toFile(row), vector });
      this.bytes += vector.length + BYTES_PER_FILE;
    }
  }
}

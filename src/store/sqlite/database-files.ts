import { renameSync, rmSync } from "node:fs";
import { whenReleased, writeFailure } from "../../project/disk-faults.js";

/** With the files that SQLite keeps beside it. On Windows it cannot go while another process has it open. */
export function removeDatabase(path: string): void {
  try {
    for (const suffix of ["-wal", "-shm", "-journal", ""])
      whenReleased(() => rmSync(path + suffix, { force: true, recursive: true }));
  } catch (error) {
    throw writeFailure(path, error, "removed");
  }
}

export function moveDatabaseFile(from: string, to: string): void {
  try {
    whenReleased(() => renameSync(from, to));
  } catch (error) {
    throw writeFailure(to, error);
  }
}

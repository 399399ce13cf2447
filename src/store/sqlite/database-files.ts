import { promises, renameSync, rmSync } from "node:fs";
import { whenReleased, writeFailure } from "../../project/disk-faults.js";

const WRITE_BACK_MS = 400;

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

/**
 * Runs `work`, while another thread sends what it writes to the disk, so that its commit has little to wait for.
 * Only for a file that no other process opens: closing a file drops all of a process's locks on it.
 */
export async function writingBack(path: string, work: () => Promise<void>): Promise<void> {
  let syncing: Promise<void> | undefined;
  const sync = async (): Promise<void> => {
    const file = await promises.open(path, "r+");
    await file.datasync().finally(() => file.close());
    syncing = undefined;
  };
  // A failure ends the syncing. SQLite has the file open too, and so is told of it when it commits.
  const timer = setInterval(() => (syncing ??= sync().catch(() => {})), WRITE_BACK_MS);
  try {
    await work();
  } finally {
    clearInterval(timer);
    await syncing;
  }
}

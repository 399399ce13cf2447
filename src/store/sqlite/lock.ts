import { truncateSync } from "node:fs";
import { writeFailure } from "../../project/disk-faults.js";
import { Connection, type Driver, isBusy, isDamage, isStorageFault } from "./driver.js";

const POLL_MS = 15;

/**
 * Takes the lock that lets one process write, and returns how to release it; undefined if the time ran out.
 * It is a transaction on an empty database, which the system releases when its process dies.
 */
export async function takeLock(
  driver: Driver,
  path: string,
  waitMs: number,
  onWait?: () => void,
): Promise<(() => void) | undefined> {
  const started = Date.now();
  let announce = onWait;
  for (;;) {
    let db: Connection | undefined;
    try {
      db = new Connection(driver, path);
      db.exec("PRAGMA busy_timeout = 0; PRAGMA journal_mode = MEMORY; BEGIN IMMEDIATE");
      return () => db?.close();
    } catch (error) {
      db?.close();
      if (isDamage(error)) truncateSync(path);
      else if (!isBusy(error)) throw isStorageFault(error) ? writeFailure(path, error) : error;
    }
    const waited = Date.now() - started;
    if (waited >= waitMs) return undefined;
    if (waited > 1000) {
      announce?.();
      announce = undefined;
    }
    await new Promise((resolve) => setTimeout(resolve, POLL_MS * (0.5 + Math.random())));
  }
}

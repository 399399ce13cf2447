// Opening a database writes files beside it, so an index that is not ours is read from a copy.
import { constants, copyFileSync, existsSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { WikiplaneError } from "../../model/errors.js";
import { whenReleased } from "../../project/disk-faults.js";
import type { CacheLayout } from "../../project/layout.js";
import { moveDatabaseFile, removeDatabase } from "./database-files.js";

const MAX_TRIES = 5;

/** Makes the cache's index a copy of `original`, unless it is one. Call it as the cache's only writer. */
export function copyIndex(original: string, cache: CacheLayout): void {
  const record = join(cache.folder, "copied-at");
  const draft = `${cache.index}.new`;
  for (let tries = 0; tries < MAX_TRIES; tries++) {
    const stamp = stampOf(original);
    if (existsSync(cache.index) && existsSync(record) && readFileSync(record, "utf8") === stamp) return;
    rmSync(record, { force: true });
    removeDatabase(draft);
    for (const suffix of ["", "-wal"]) {
      if (existsSync(original + suffix)) copyFileSync(original + suffix, draft + suffix, constants.COPYFILE_FICLONE);
    }
    if (stampOf(original) !== stamp) continue;
    // Its own file first, so that it is never read without its log.
    whenReleased(() => rmSync(cache.index, { force: true }));
    removeDatabase(cache.index);
    if (existsSync(`${draft}-wal`)) moveDatabaseFile(`${draft}-wal`, `${cache.index}-wal`);
    moveDatabaseFile(draft, cache.index);
    return writeFileSync(record, stamp);
  }
  throw new WikiplaneError("busy", "The index kept changing while it was copied.", "Try again in a moment.");
}

function stampOf(index: string): string {
  const stamps = [index, `${index}-wal`].map((path) => statSync(path, { throwIfNoEntry: false }));
  return stamps.map((stats) => (stats?.size ? `${stats.ino} ${stats.size} ${stats.mtimeMs}` : "")).join();
}

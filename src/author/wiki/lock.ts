// One writer at a time, whether it is another call, another process or llmwiki itself.
import { execFileSync } from "node:child_process";
import { lstatSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { digestOf } from "../../formats/digest.js";
import { systemCodeOf, WikiplaneError } from "../../model/errors.js";
import { whenReleased, writeFailure } from "../../project/disk-faults.js";
import { realPathInside } from "../../project/files.js";
import { prepareLock } from "../../project/layout.js";
import { isAlive } from "../../project/processes.js";
import { loadDriver } from "../../store/sqlite/driver.js";
import { takeLock } from "../../store/sqlite/lock.js";
import { isRecord } from "../../text/json.js";
import type { Project } from "../review/kind.js";
import { rollBackJournal } from "./journal.js";
import { finishUpkeep } from "./upkeep.js";
import { openWiki, readJson, type Wiki } from "./wiki.js";

const DEFAULT_WAIT_MS = 30_000;
const POLL_MS = 50;
/** llmwiki creates its lock file first and then writes into it. */
const UNWRITTEN_MS = 2000;

/** What the functions that write ask for. Only `withWikiLock` makes one. */
export interface LockedWiki extends Wiki {
  readonly isLocked: true;
}

/**
 * Waits for the lock, rolls back or finishes what a killed writer left half done, and runs `write`. Throws `busy` when the time
 * runs out. It cannot be nested: pass the `LockedWiki` on.
 */
export async function withWikiLock<Result>(
  project: Project,
  write: (wiki: LockedWiki) => Result | Promise<Result>,
  waitMs = DEFAULT_WAIT_MS,
): Promise<Result> {
  const deadline = Date.now() + waitMs;
  const [ownLock, driver] = await Promise.all([prepareLock(project.root, "wiki.lock"), loadDriver()]);
  const release = await takeLock(driver, ownLock, waitMs, () =>
    project.warn("Waiting for another writer of the wiki."),
  );
  if (!release)
    throw new WikiplaneError("busy", "Another process is changing the wiki.", "Try again when it has finished.");
  try {
    const wiki: LockedWiki = { ...openWiki(project), isLocked: true };
    const { sharedLock } = wiki.layout;
    const lockFile = sharedLock && (await takeLockFile(wiki, sharedLock, digestOf(ownLock), deadline));
    try {
      rollBackJournal(wiki);
      finishUpkeep(wiki);
      return await write(wiki);
    } finally {
      if (lockFile) remove(lockFile);
    }
  } finally {
    release();
  }
}

/** `guard` names the lock that we hold already, so a file that carries it was left by a process that has died. */
async function takeLockFile(wiki: Wiki, path: string, guard: string, deadline: number): Promise<string> {
  const file = join(realPathInside(wiki.root, join(path, "..")), "lock");
  const create = (suffix: string): boolean => {
    try {
      writeFileSync(file + suffix, JSON.stringify({ pid: process.pid, guard }), { flag: "wx" });
      return true;
    } catch (error) {
      if (systemCodeOf(error) === "EEXIST") return false;
      throw writeFailure(path, error);
    }
  };
  const removeIfAbandoned = (suffix: string): void => {
    if (isAbandoned(readJson(wiki, path + suffix), file + suffix, guard)) remove(file + suffix);
  };
  while (!create("")) {
    // As in llmwiki, a second file keeps two heirs of a dead owner from removing each other's lock.
    if (create(".reclaim")) {
      removeIfAbandoned("");
      remove(`${file}.reclaim`);
      if (create("")) break;
    } else removeIfAbandoned(".reclaim");
    if (Date.now() >= deadline) {
      const hint = `Try again when it has finished, or delete ${path} if no such program is running.`;
      throw new WikiplaneError("busy", "Another program is changing the wiki.", hint);
    }
    await sleep(POLL_MS);
  }
  removeIfAbandoned(".reclaim");
  return file;
}

function remove(file: string): void {
  whenReleased(() => rmSync(file, { force: true, recursive: true }));
}

function isAbandoned(record: unknown, file: string, guard: string): boolean {
  if (record === undefined) return false;
  const owner = isRecord(record) ? record : { pid: record };
  if (typeof owner.pid !== "number" || !Number.isInteger(owner.pid) || owner.pid <= 0) {
    const stats = lstatSync(file, { throwIfNoEntry: false });
    return stats !== undefined && Math.abs(Date.now() - stats.mtimeMs) > UNWRITTEN_MS;
  }
  if (owner.guard === guard || !isAlive(owner.pid)) return true;
  // The system may have given a dead owner's number to another process.
  return typeof owner.startTime === "string" && (startTimeOf(owner.pid) ?? owner.startTime) !== owner.startTime;
}

function startTimeOf(pid: number): string | undefined {
  if (process.platform === "win32") return undefined;
  try {
    const options = { encoding: "utf8", stdio: "pipe" } as const;
    return execFileSync("ps", ["-o", "lstart=", "-p", String(pid)], options).trim() || undefined;
  } catch {
    return undefined;
  }
}

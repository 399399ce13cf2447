// Brings an index in line with the disk.
import { distinct } from "../model/collections.js";
import { WikiplaneError } from "../model/errors.js";
import type { Config } from "../project/config.js";
import { isBusy } from "../store/sqlite/driver.js";
import type { SqliteStore } from "../store/sqlite/store.js";
import type { Changes, Progress } from "./apply.js";
import type { Pool } from "./pool.js";
import { distrust, type Scan, scanDisk, scanKnown, settingsOf } from "./scan.js";
import { decodeSnapshot, encodeSnapshot, type Snapshot } from "./snapshot.js";
import type { Watcher } from "./watcher.js";

/** With no index to fall back on, a read can only wait for the process that is building one. */
const FIRST_BUILD_WAIT_MS = 30 * 60_000;

export interface Refresh extends Changes {
  isRebuild: boolean;
  /** How many changed files are not in the index, because another process was still writing when the wait ran out. */
  staleCount: number;
  step?: Step | undefined;
}

/** An update from one version of the index to the next. No other file's record differs between the two. */
export interface Step {
  from: string;
  to: string;
  paths: string[];
}

export const UNCHANGED: Refresh = { ingested: [], removed: [], isRebuild: false, staleCount: 0 };

/** What two refreshes did together. */
export function oneAfterOther(first: Refresh, second: Refresh): Refresh {
  const combined = (list: keyof Changes, undoneBy: keyof Changes): string[] => {
    const undone = new Set(second[undoneBy]);
    return distinct(first[list].filter((path) => !undone.has(path)).concat(second[list])).sort();
  };
  return {
    ingested: combined("ingested", "removed"),
    removed: combined("removed", "ingested"),
    isRebuild: first.isRebuild || second.isRebuild,
    staleCount: second.staleCount,
  };
}

export interface RefreshRequest {
  config: Config;
  /** Asks git for its listing. The first call may return one that is already under way. */
  listFiles(): Promise<Buffer | undefined>;
  force?: boolean;
  waitMs?: number;
  /** Files and folders to read again whatever their stamps say. */
  recheck?: string[];
}

export interface RefreshEvents {
  onProgress(progress: Progress): void;
  onNotice(message: string): void;
  /** Reads prose on this thread, and starts workers only for code. */
  isLean?: boolean;
}

export class Refresher {
  private readonly root: string;
  private readonly store: SqliteStore;
  private readonly events: RefreshEvents;
  private readonly watcher: Watcher | undefined;
  private pool: Pool | undefined;
  private loaded: { generation: string; snapshot: Snapshot } | undefined;
  /** The write that matched the disk when the watcher was last asked. Only on top of it are its events enough. */
  private verified: string | undefined;

  constructor(root: string, store: SqliteStore, events: RefreshEvents, watcher?: Watcher) {
    this.root = root;
    this.store = store;
    this.events = events;
    this.watcher = watcher;
  }

  async refresh(request: RefreshRequest): Promise<Refresh> {
    const { config, force } = request;
    if (!force && this.store.cache && this.store.state().kind === "empty") await this.seed(config);
    const previous = force ? undefined : this.usableSnapshot(config);
    const isVerified = previous !== undefined && this.verified === this.loaded?.generation;
    this.verified = undefined;
    const watched = await this.watcher?.changedFiles(isVerified ? previous : undefined, config);
    if (!previous) (await this.workers()).warmUp(2);
    const scan =
      previous && watched
        ? scanKnown(this.root, previous, watched)
        : await scanDisk(this.root, config, previous, request.listFiles());
    distrust(scan, request.recheck ?? []);
    if (!scan.isDifferent) {
      this.verified = this.loaded?.generation;
      return UNCHANGED;
    }

    const waitMs = request.waitMs ?? (previous ? config.writerWaitSeconds * 1000 : FIRST_BUILD_WAIT_MS);
    const announce = (): void => this.events.onNotice("Waiting for another process to finish updating the index.");
    const writing = this.store.exclusively(waitMs, announce, async () => {
      const current = force ? undefined : this.usableSnapshot(config);
      const latest = current === previous ? scan : await scanDisk(this.root, config, current, request.listFiles());
      return { ...(await this.write(latest, !current, config)), isRebuild: !current, staleCount: 0 };
    });
    // A program that is not ours takes no turns, but holds the database itself. The old index still answers.
    const changes = await writing.catch((error: unknown) =>
      previous && isBusy(error) ? undefined : Promise.reject(error),
    );
    if (changes) return changes;
    if (this.store.state().kind === "ready")
      return { ...UNCHANGED, staleCount: Math.max(1, scan.changed.length + scan.removed.length) };
    throw new WikiplaneError("busy", "Another process is still building the index.", "Try again when it has finished.");
  }

  /** Whether there is an index to update, as against one to build from nothing. */
  hasIndex(config: Config): boolean {
    return this.usableSnapshot(config) !== undefined;
  }

  /** The worker threads, which are loaded only when there is something to extract. */
  async workers(): Promise<Pool> {
    const { Pool } = await import("./pool.js");
    this.pool ??= new Pool(this.events.isLean);
    return this.pool;
  }

  close(): void {
    this.pool?.close();
    this.watcher?.close();
  }

  /** Whoever holds the lock is making the index already. */
  private async seed(config: Config): Promise<void> {
    const { root, store } = this;
    // The threads are needed either way, and start while git is asked.
    (await this.workers()).warmUp(2);
    const { seedIndex } = await import("./seed.js");
    await store.exclusively(
      0,
      () => {},
      async () => store.state().kind === "empty" && seedIndex(root, store, () => this.hasIndex(config)),
    );
  }

  private async write(scan: Scan, isFresh: boolean, config: Config): Promise<Changes & Pick<Refresh, "step">> {
    let changes: Changes = { ingested: [], removed: [] };
    let step: Step | undefined;
    if (scan.isDifferent) {
      if (this.store.state().kind === "outdated")
        this.events.onNotice("The index is from another version of wikiplane; rebuilding it.");
      const pool = await this.workers();
      // A thread takes as long to start as the code below takes to load.
      if (scan.changed.length > 0) pool.warmUp(1);
      const { applyScan } = await import("./apply.js");
      const generation = await this.store.write(isFresh, async (writer) => {
        const { root, events, watcher } = this;
        const context = { root, config, pool, isServer: watcher !== undefined, onProgress: events.onProgress };
        changes = await applyScan(writer, scan, context);
        return encodeSnapshot(scan.snapshot);
      });
      if (!isFresh && this.loaded) {
        const changed = scan.changed.map((index) => scan.snapshot.files.paths[index] as string);
        step = {
          from: this.loaded.generation,
          to: generation,
          paths: changed.concat(changes.ingested, changes.removed),
        };
      }
      this.loaded = { generation, snapshot: scan.snapshot };
    }
    this.verified = this.loaded?.generation;
    return { ...changes, step };
  }

  /** The stored snapshot, unless the index must be built anew. */
  private usableSnapshot(config: Config): Snapshot | undefined {
    const state = this.store.state();
    if (state.kind !== "ready") return undefined;
    if (this.loaded?.generation !== state.generation) {
      this.loaded = {
        generation: state.generation,
        snapshot: decodeSnapshot(this.store.snapshot() ?? new Uint8Array()),
      };
    }
    return this.loaded.snapshot.settings === settingsOf(config) ? this.loaded.snapshot : undefined;
  }
}

// One open project. Every operation goes through here, and so sees an index that matches the disk.
import type { Progress } from "../indexer/apply.js";
import { listWithGit } from "../indexer/git-listing.js";
import {
  oneAfterOther,
  type Refresh,
  type RefreshEvents,
  Refresher,
  type RefreshRequest,
  UNCHANGED,
} from "../indexer/refresher.js";
import { type Config, loadConfig } from "../project/config.js";
import { CONFIG_FILE, findCacheHolding, INDEX_FILE, prepareCache } from "../project/layout.js";
import { findRoot } from "../project/root.js";
import type { Plane } from "../store/plane.js";
import { isBusy, isDamage, loadDriver } from "../store/sqlite/driver.js";
import { SqliteStore } from "../store/sqlite/store.js";
import { BuildUnderWay } from "./build-under-way.js";
import { IdleCollector } from "./idle-collector.js";
import { oneOf } from "./input.js";
import type { ReadContext, Reader, ReadOptions as ReaderOptions } from "./reader.js";
import { repairing } from "./repair.js";

const STALE_NOTICE = "Another process is still updating the index, so this answer may lag behind the files.";

export interface WorkspaceOptions {
  /** The project's folder. By default, the nearest project at or above the working folder. */
  root?: string;
  /** `memory` keeps the index in this process, and writes nothing to disk. */
  backend?: "sqlite" | "memory";
  /** `user` keeps the index in the user's cache folder, so that nothing is written into the project. */
  cache?: "project" | "user";
  /** The namespaces that a read covers unless it says otherwise: `all` (the default), `local`, a name or a comma list. */
  namespace?: string;
  /** Watch for changes in place of checking every file before each read. Worth it from the second read on. */
  watch?: boolean;
  /** For a server that runs for long: prose is read without worker threads, which saves their memory and start-up. */
  isLean?: boolean;
  /** For a server too: a first build runs in a child process of this Node, and garbage is collected in pauses. */
  sparesMemory?: boolean;
  /** Once a first build has run this long, searches answer from the files read so far, and a notice says so. */
  patienceMs?: number;
  onProgress?(progress: Progress): void;
  /** Told what a person should know, such as that a damaged index is being rebuilt. */
  onNotice?(message: string): void;
}

type ReadOptions = ReaderOptions & Pick<RefreshRequest, "force" | "waitMs" | "recheck">;

export class Workspace implements Reader {
  readonly root: string;
  readonly hasFiles = true;
  readonly options: WorkspaceOptions;
  readonly building = new BuildUnderWay(() => this.opened?.store);
  private readonly warned = new Set<string>();
  private readonly closers: (() => void)[] = [];
  private readonly collector: IdleCollector | undefined;
  private opened: { store: SqliteStore; refresher: Refresher } | undefined;
  private queue: Promise<unknown> = Promise.resolve();

  constructor(options: WorkspaceOptions = {}) {
    oneOf("backend", options.backend, ["sqlite", "memory"]);
    this.root = findRoot(options.root);
    this.options = options;
    this.collector = options.sparesMemory ? new IdleCollector() : undefined;
  }

  /** Where the index is kept, once it has been opened; undefined in memory. */
  get cacheFolder(): string | undefined {
    return this.opened?.store.cache?.folder;
  }

  get host(): Workspace | undefined {
    return this.options.cache === "user" ? undefined : this;
  }

  get isInMemory(): boolean {
    return this.options.backend === "memory";
  }

  config(): Config {
    const config = loadConfig(this.root);
    for (const key of config.unknownKeys) this.notifyOnce(`${CONFIG_FILE} has no setting "${key}"; it is ignored.`);
    return config;
  }

  /** Refreshes the index, then runs `read` on it. Calls take turns, because they share one connection. */
  read<Result>(read: (context: ReadContext) => Promise<Result>, options: ReadOptions = {}): Promise<Result> {
    const result = this.queue.then(() =>
      repairing(
        () => this.opened?.store,
        (message) => this.notify(message),
        () => this.readOnce(read, options),
      ),
    );
    this.queue = result.catch(() => {}).then(() => this.collector?.callEnds());
    const { patienceMs } = this.options;
    if (patienceMs === undefined || !options.mayBeEarly) return result;
    return this.building.orEarly(result, patienceMs, async (plane, missing) => {
      const early = await read({ plane, config: this.config(), refresh: { ...UNCHANGED, isRebuild: true } });
      this.notify(`This answer is from a part of the project, which is still being indexed. ${missing}`);
      return early;
    });
  }

  /** Reads the index as it stands, which may lag: no refresh, no wait. Undefined if there is none to read just now. */
  async peek<Result>(read: (plane: Plane) => Promise<Result>): Promise<Result | undefined> {
    if (findCacheHolding(this.root, INDEX_FILE) === undefined) return undefined;
    const [cache, driver] = await Promise.all([prepareCache(this.root), loadDriver()]);
    const store = new SqliteStore(driver, cache, 0);
    try {
      return store.state().kind === "ready" ? await store.read(read) : undefined;
    } catch (error) {
      if (isBusy(error) || isDamage(error)) return undefined;
      throw error;
    } finally {
      store.close();
    }
  }

  /** The indexer, for an operation that has files of its own to extract. Call it inside `read`. */
  get refresher(): Refresher {
    return this.opened?.refresher as Refresher;
  }

  /** Waits for the calls under way, then lets go of files, watches and threads. A later call opens them again. */
  async close(): Promise<void> {
    await this.queue;
    this.release();
    for (const close of this.closers.splice(0)) close();
  }

  onClose(close: () => void): void {
    this.closers.push(close);
  }

  private release(): void {
    this.opened?.refresher.close();
    this.opened?.store.close();
    this.opened = undefined;
  }

  private async readOnce<Result>(
    read: (context: ReadContext) => Promise<Result>,
    options: ReadOptions,
    apart?: { built: Refresh | undefined },
  ): Promise<Result> {
    this.collector?.callBegins();
    const config = this.config();
    if (this.opened?.store.hasLostItsFolder()) this.release();
    // Git lists the files while the database opens. A watcher must be in place first, or a change could slip between.
    let early = this.options.watch ? undefined : listWithGit(this.root, config);
    const listFiles = (): Promise<Buffer | undefined> => {
      const listing = early ?? listWithGit(this.root, config);
      early = undefined;
      return listing;
    };
    this.opened ??= await this.open();
    const { store, refresher } = this.opened;
    const mayBuildApart = this.options.sparesMemory && store.cache && !options.force && options.waitMs === undefined;
    // Anything may change during that build, the config too, so the read then starts again.
    if (mayBuildApart && !apart && !refresher.hasIndex(config))
      return this.readOnce(read, options, { built: await this.buildApart() });
    const own = await refresher.refresh({ config, listFiles, ...options }).finally(() => this.building.end());
    const refresh = apart?.built ? oneAfterOther(apart.built, own) : own;
    if (refresh.staleCount > 0 && !options.isQuietWhenStale) this.notify(STALE_NOTICE);
    return store.read((plane) => read({ plane, config, refresh, version: store.generation() }));
  }

  private async open(): Promise<{ store: SqliteStore; refresher: Refresher }> {
    const prepared = this.isInMemory ? undefined : prepareCache(this.root, this.options.cache === "user");
    const [cache, driver] = await Promise.all([prepared, loadDriver()]);
    const store = new SqliteStore(driver, cache);
    const watcher =
      this.options.watch && cache
        ? (await import("../indexer/watcher.js")).Watcher.create(this.root, cache.markers)
        : undefined;
    return { store, refresher: new Refresher(this.root, store, this.events(), watcher) };
  }

  private buildApart(): Promise<Refresh | undefined> {
    // The other process reads the same config, and would repeat what this one has said of it.
    const onNotice = (message: string): void => {
      if (!this.warned.has(message)) this.notify(message);
    };
    return this.building.runApart(this.root, this.options.cache ?? "project", { ...this.events(), onNotice });
  }

  private events(): RefreshEvents {
    return {
      onProgress: (progress) => {
        this.building.advance(progress);
        this.options.onProgress?.(progress);
      },
      onNotice: (message) => this.notify(message),
      isLean: this.options.isLean,
    };
  }

  notifyOnce(message: string): void {
    if (!this.warned.has(message)) this.notify(message);
    this.warned.add(message);
  }

  notify(message: string): void {
    this.options.onNotice?.(message);
  }
}

import { existsSync, statSync } from "node:fs";
import type { CacheLayout } from "../../project/layout.js";
import type { Plane } from "../plane.js";
import { Candidates } from "./candidates.js";
import { moveDatabaseFile, removeDatabase, writingBack } from "./database-files.js";
import { Connection, type Driver } from "./driver.js";
import { takeLock } from "./lock.js";
import { CACHE } from "./schema.js";
import { SqlitePlane } from "./sqlite-plane.js";
import type { IndexWriter } from "./writer.js";

/** What an index says of itself: nothing yet, that another version wrote it, or which write it has reached. */
export type IndexState = { kind: "empty" } | { kind: "outdated" } | { kind: "ready"; generation: string };

/** A project's index, in its cache folder or, without one, in memory. */
export class SqliteStore {
  readonly cache: CacheLayout | undefined;
  private readonly driver: Driver;
  private readonly busyWaitMs: number;
  private connection: Connection | undefined;
  private filling: { db: Connection; writer: IndexWriter } | undefined;
  private inode: number | undefined;
  private searched: { generation: string; candidates: Candidates } | undefined;

  constructor(driver: Driver, cache: CacheLayout | undefined, busyWaitMs = 5000) {
    this.busyWaitMs = busyWaitMs;
    this.driver = driver;
    this.cache = cache;
  }

  state(): IndexState {
    // Another process may have replaced a damaged file, or a person deleted it.
    if (this.connection && this.currentInode() !== this.inode) this.close();
    if (this.cache && this.currentInode() === undefined) return { kind: "empty" };
    const tables = this.db().tuples<[string]>("name", "sqlite_schema WHERE type = 'table'").flat();
    if (tables.length === 0) return { kind: "empty" };
    if (!tables.includes("meta") || this.meta("format") !== WIKIPLANE_INDEX_FORMAT) return { kind: "outdated" };
    return { kind: "ready", generation: this.generation() };
  }

  /** Which write the index has reached. */
  generation(): string {
    return this.meta<string>("generation") ?? "";
  }

  /** The state of the disk that the index describes, as the indexer encoded it. */
  snapshot(): Uint8Array | undefined {
    return this.meta<Uint8Array>("snapshot");
  }

  /** Runs `read` on one unchanging version of the index. */
  async read<Result>(read: (plane: Plane) => Promise<Result>): Promise<Result> {
    const db = this.db();
    db.exec("BEGIN");
    try {
      return await read(new SqlitePlane(db, this.candidatesNow()));
    } finally {
      db.rollBack();
    }
  }

  /** What this process's first build has read so far, if one is under way. Its calls fail once that has ended. */
  async unfinished(): Promise<Plane | undefined> {
    const { UnfinishedPlane } = await import("./unfinished-plane.js");
    this.filling?.writer.flush();
    return this.filling && new UnfinishedPlane(this.filling.db);
  }

  /** Runs `work` as the only writer. Returns undefined if another one did not finish in time. */
  async exclusively<Result>(
    waitMs: number,
    onWait: () => void,
    work: () => Promise<Result>,
  ): Promise<Result | undefined> {
    const release = this.cache ? await takeLock(this.driver, this.cache.lock, waitMs, onWait) : (): void => {};
    if (!release) return undefined;
    try {
      return await work();
    } finally {
      release();
    }
  }

  /** Commits what `write` does, with the snapshot that it returns, or nothing at all. Call it inside `exclusively`. */
  async write(isFresh: boolean, write: (writer: IndexWriter) => Promise<Uint8Array>): Promise<string> {
    const Writer = await this.writerClass();
    const generation = Math.random().toString(36).slice(2);
    const fill = async (db: Connection, settings: string): Promise<void> => {
      db.exec(`PRAGMA page_size = 8192; PRAGMA temp_store = MEMORY; ${CACHE.small}; ${settings}`);
      try {
        db.failTogether();
        const writer = new Writer(db, isFresh);
        if (isFresh) this.filling = { db, writer };
        writer.commit({ snapshot: await write(writer), format: WIKIPLANE_INDEX_FORMAT, generation });
      } finally {
        this.filling = undefined;
        db.rollBack();
      }
    };
    if (!this.cache || this.currentInode() !== undefined) {
      await fill(this.db(), "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL");
      return generation;
    }

    // With no index to protect, a log would only write everything twice. The file gets its name when it is whole.
    const draft = `${this.cache.index}.new`;
    for (const path of [draft, this.cache.index]) removeDatabase(path);
    const db = new Connection(this.driver, draft);
    try {
      await writingBack(draft, () => fill(db, "PRAGMA journal_mode = MEMORY; PRAGMA synchronous = NORMAL"));
      db.exec("PRAGMA journal_mode = WAL");
    } catch (error) {
      db.close();
      // It may be what has filled the disk.
      removeDatabase(draft);
      throw error;
    }
    db.close();
    moveDatabaseFile(draft, this.cache.index);
    return generation;
  }

  /** Deletes a damaged index, unless another process has replaced it since we opened it. Call it inside `exclusively`. */
  discard(): boolean {
    const isSame = this.currentInode() === this.inode;
    this.close();
    if (!this.cache || !isSame) return false;
    removeDatabase(this.cache.index);
    return true;
  }

  hasLostItsFolder(): boolean {
    return this.cache !== undefined && !existsSync(this.cache.folder);
  }

  close(): void {
    this.connection?.close();
    this.connection = undefined;
  }

  protected async writerClass(): Promise<typeof IndexWriter> {
    return (await import("./writer.js")).IndexWriter;
  }

  protected db(): Connection {
    if (this.connection) return this.connection;
    this.connection = new Connection(this.driver, this.cache?.index ?? ":memory:");
    this.inode = this.currentInode();
    this.connection.exec(`PRAGMA busy_timeout = ${this.busyWaitMs}; ${CACHE.small}`);
    return this.connection;
  }

  private candidatesNow(): Candidates {
    const generation = this.generation();
    if (this.searched?.generation !== generation) this.searched = { generation, candidates: new Candidates() };
    return this.searched.candidates;
  }

  private meta<Value>(key: string): Value | undefined {
    return this.db().value<Value>("SELECT value FROM meta WHERE key = ?", key);
  }

  private currentInode(): number | undefined {
    return this.cache && statSync(this.cache.index, { throwIfNoEntry: false })?.ino;
  }
}

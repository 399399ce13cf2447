// What can be known of a build before it ends, whether this process runs it or a child does.
import type { Progress } from "../indexer/apply.js";
import type { Refresh, RefreshEvents } from "../indexer/refresher.js";
import type { Plane } from "../store/plane.js";
import type { SqliteStore } from "../store/sqlite/store.js";
import type { Builder } from "./builder/builder.js";

const EARLY_POLL_MS = 50;

export class BuildUnderWay {
  private readonly storeOf: () => SqliteStore | undefined;
  private latest: { since: number; progress: Progress } | undefined;
  private builder: Builder | undefined;

  constructor(storeOf: () => SqliteStore | undefined) {
    this.storeOf = storeOf;
  }

  advance(progress: Progress): void {
    this.latest = { since: this.latest?.since ?? Date.now(), progress };
  }

  end(): void {
    this.latest = undefined;
    this.builder = undefined;
  }

  async runApart(root: string, cache: "project" | "user", events: RefreshEvents): Promise<Refresh | undefined> {
    const { Builder } = await import("./builder/builder.js");
    this.builder = new Builder(root, cache, events);
    return this.builder.done.finally(() => this.end());
  }

  /** What it has yet to do, in words. */
  async missing(): Promise<string | undefined> {
    if (this.builder) return this.builder.missing();
    const { describeUnfinished } = await import("../indexer/unfinished.js");
    return this.latest && describeUnfinished(this.latest.progress);
  }

  /** What a first build has read so far. */
  async plane(): Promise<Plane | undefined> {
    return this.builder ? this.builder.plane() : this.storeOf()?.unfinished();
  }

  /**
   * `whole`, unless a first build outlasts the patience and `early` can answer from it. An early read that fails, as
   * for a file that is still to come, leaves the answer to the whole index.
   */
  orEarly<Result>(
    whole: Promise<Result>,
    patienceMs: number,
    early: (plane: Plane, missing: string | undefined) => Promise<Result>,
  ): Promise<Result> {
    return new Promise((resolve, reject) => {
      const tryEarly = async (): Promise<void> => {
        if (!this.latest || Date.now() - this.latest.since < patienceMs) return;
        clearInterval(timer);
        const [plane, missing] = await Promise.all([this.plane(), this.missing()]);
        if (plane) resolve(await early(plane, missing));
      };
      const timer = setInterval(() => tryEarly().catch(() => {}), EARLY_POLL_MS);
      whole.then(resolve, reject).finally(() => clearInterval(timer));
    });
  }
}

// Lets a long-running process skip the sweep. It is trusted only where events are known to arrive in order:
// inotify on a local Linux file system. A marker written before each read, and waited for, shows that every
// earlier event has been delivered.
import {
  closeSync,
  type FSWatcher,
  lstatSync,
  mkdirSync,
  openSync,
  readFileSync,
  rmSync,
  statfsSync,
  watch,
} from "node:fs";
import { join } from "node:path";
import { systemCodeOf } from "../model/errors.js";
import { nameOf } from "../model/paths.js";
import { attempt } from "../project/attempt.js";
import type { Config } from "../project/config.js";
import { OWN_FOLDER } from "../project/layout.js";
import { filesThatShapeListing, ignoredFolderTest } from "./git-rules.js";
import type { Snapshot } from "./snapshot.js";
import { Stamps } from "./stamps.js";
import { IGNORE_FILE, walk } from "./walk.js";

/** ext4, XFS, Btrfs, tmpfs, overlayfs, ZFS, F2FS. On others a change made elsewhere may raise no event. */
const LOCAL_FILE_SYSTEMS = new Set([0xef53, 0x58465342, 0x9123683e, 0x01021994, 0x794c7630, 0x2fc12fc1, 0xf2f52010]);
const BARRIER_TIMEOUT_MS = 250;
const SHAPES_THE_LISTING = new Set([IGNORE_FILE, ".gitmodules", ".git", "pyvenv.cfg", "CACHEDIR.TAG"]);

export class Watcher {
  private readonly root: string;
  private readonly markerFolder: string;
  private readonly folders = new Map<string, FSWatcher>();
  /** The kernel drops events silently past its queue's length, so anything near that many is not believed. */
  private readonly maxEvents = Number(readFileSync("/proc/sys/fs/inotify/max_queued_events", "utf8")) / 2;
  private markers: FSWatcher | undefined;
  private awaited: { name: string; arrive: () => void } | undefined;
  private touched = new Set<string>();
  private eventCount = 0;
  /** Git's own files that decide what it lists, by absolute path. */
  private gitFiles = new Stamps([]);
  private positions: { paths: string[]; byPath: Map<string, number> } | undefined;
  private state: "unset" | "watching" | "failed" = "unset";

  private constructor(root: string, markerFolder: string) {
    this.root = root;
    this.markerFolder = markerFolder;
  }

  static create(root: string, markerFolder: string): Watcher | undefined {
    try {
      const isSound = process.platform === "linux" && LOCAL_FILE_SYSTEMS.has(statfsSync(root).type);
      return isSound ? new Watcher(root, markerFolder) : undefined;
    } catch {
      return undefined;
    }
  }

  /**
   * The positions of the only known files that can have changed since the last call.
   * Undefined means that the caller must sweep; watching has then been made ready for the time after.
   */
  async changedFiles(snapshot: Snapshot | undefined, config: Config): Promise<number[] | undefined> {
    if (this.state === "failed") return undefined;
    const isComplete = this.state === "watching" && (await this.barrier()) && this.eventCount < this.maxEvents;
    const touched = [...this.touched];
    this.touched = new Set();
    this.eventCount = 0;
    if (!isComplete) this.unwatch(() => true);

    const kindOf = (path: string): "file" | "folder" | undefined => {
      const stats = attempt(() => lstatSync(join(this.root, path), { throwIfNoEntry: false }));
      return stats && (stats.isDirectory() ? "folder" : "file");
    };
    const folders = touched.filter((path) => this.folders.has(path) || kindOf(path) === "folder");
    if (
      !isComplete ||
      !snapshot ||
      this.gitHasChanged() ||
      folders.length > 0 ||
      touched.some((path) => SHAPES_THE_LISTING.has(nameOf(path)))
    ) {
      // A folder that was moved or made again has lost its watch, and so has everything in it.
      this.unwatch((path) => folders.some((folder) => path === folder || path.startsWith(`${folder}/`)));
      await this.watchAll(config);
      return undefined;
    }

    if (this.positions?.paths !== snapshot.files.paths) {
      this.positions = {
        paths: snapshot.files.paths,
        byPath: new Map(snapshot.files.paths.map((path, index) => [path, index])),
      };
    }
    const changed: number[] = [];
    for (const path of touched) {
      const position = this.positions.byPath.get(path);
      if (position !== undefined) changed.push(position);
      // Something has come or gone, other than a temporary file that did both.
      if ((position !== undefined || snapshot.unread.includes(path)) !== (kindOf(path) !== undefined)) return undefined;
    }
    return changed;
  }

  close(): void {
    this.unwatch(() => true);
    this.markers?.close();
    this.markers = undefined;
    this.state = "failed";
  }

  private async watchAll(config: Config): Promise<void> {
    try {
      this.markers?.close();
      mkdirSync(this.markerFolder, { recursive: true });
      this.markers = this.watchFolder(
        this.markerFolder,
        (name) => name === this.awaited?.name && this.awaited.arrive(),
      );
      this.gitFiles = new Stamps(await filesThatShapeListing(this.root));
      this.gitHasChanged();
      const isIgnoredFolder = await ignoredFolderTest(this.root, config);
      // A folder made while its parent was not yet watched is found by the next round.
      for (let isGrowing = true; isGrowing; ) {
        const wanted = new Set(walk(this.root, config, isIgnoredFolder).folders);
        this.unwatch((path) => !wanted.has(path));
        isGrowing =
          [...wanted].filter((folder) => !this.folders.has(folder) && this.watchProjectFolder(folder)).length > 0;
      }
      this.state = "watching";
    } catch {
      // Most likely the system has run out of watches. Sweeping is slower, and as right.
      this.close();
    }
  }

  private gitHasChanged(): boolean {
    const now = Date.now();
    return this.gitFiles.paths.filter((_, index) => this.gitFiles.restamp("", index, now)).length > 0;
  }

  private watchProjectFolder(folder: string): boolean {
    try {
      const watcher = this.watchFolder(join(this.root, folder), (name) => {
        this.eventCount++;
        if (name !== OWN_FOLDER && this.eventCount < this.maxEvents)
          this.touched.add(folder === "" ? name : `${folder}/${name}`);
      });
      this.folders.set(folder, watcher);
      return true;
    } catch (error) {
      if (systemCodeOf(error) === "ENOENT") return false;
      throw error;
    }
  }

  private watchFolder(path: string, onEvent: (name: string) => void): FSWatcher {
    return watch(path, { persistent: false }, (_, name) => onEvent(name ?? IGNORE_FILE)).on("error", () =>
      this.close(),
    );
  }

  private unwatch(isUnwanted: (folder: string) => boolean): void {
    for (const [folder, watcher] of this.folders) {
      if (!isUnwanted(folder)) continue;
      watcher.close();
      this.folders.delete(folder);
    }
  }

  /** Whether the marker's event came, and with it all earlier ones. */
  private barrier(): Promise<boolean> {
    const name = `${process.pid}-${Math.random().toString(36).slice(2)}`;
    const marker = join(this.markerFolder, name);
    return new Promise((settle) => {
      const timer = setTimeout(() => settle(false), BARRIER_TIMEOUT_MS);
      const finish = (hasArrived: boolean): void => {
        clearTimeout(timer);
        settle(hasArrived);
      };
      this.awaited = { name, arrive: () => finish(true) };
      try {
        closeSync(openSync(marker, "wx"));
        rmSync(marker);
      } catch {
        finish(false);
      }
    });
  }
}

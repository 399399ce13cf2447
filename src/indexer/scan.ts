// Compares the disk with the snapshot. Every read runs this, so the unchanged case loads and does as little as it can.
import { basename } from "node:path";
import { crc32 } from "node:zlib";
import { foldersAbove } from "../model/paths.js";
import type { Config } from "../project/config.js";
import { entriesOf } from "../project/git.js";
import { withoutAliases } from "../project/spelling.js";
import type { Snapshot } from "./snapshot.js";
import { Stamps } from "./stamps.js";

export interface Scan {
  snapshot: Snapshot;
  /** Whether the snapshot must be stored again, which it may be even if no file has changed. */
  isDifferent: boolean;
  /** Positions in `snapshot.files` of the files that are new, may have changed, or are gone but still listed. */
  changed: number[];
  /** Paths that are no longer listed. */
  removed: string[];
  newlyUnread: string[];
  /** What the root was called when the index was made, if that was something else. Imports may use its name. */
  formerRootName?: string | undefined;
}

/** A change to any of these means a rebuild. */
export function settingsOf(config: Config): string {
  const { include, exclude, maxFileKb, maxSpecKb, maxSourceKb, wikiDir, sourcesDir } = config;
  return JSON.stringify([include, exclude, maxFileKb, maxSpecKb, maxSourceKb, wikiDir, sourcesDir]);
}

/** `gitListing` may still be under way: the known files are checked in the meantime. */
export async function scanDisk(
  root: string,
  config: Config,
  previous: Snapshot | undefined,
  gitListing: Promise<Buffer | undefined>,
): Promise<Scan> {
  const now = Date.now();
  const known = previous?.files.copy() ?? new Stamps([]);
  const changed = restampAll(root, known, now);
  const listing = await gitListing;
  const checksum = listing && crc32(listing);
  const rootName = basename(root);
  const isSameListing =
    previous?.rootName === rootName &&
    previous.gitListing === checksum &&
    (listing || restampAll(root, previous.landmarks.copy(), now).length === 0);
  if (isSameListing) {
    return {
      snapshot: { ...previous, files: known },
      isDifferent: changed.length > 0,
      changed,
      removed: [],
      newlyUnread: [],
    };
  }

  const [{ walk }, { selectFiles }] = await Promise.all([import("./walk.js"), import("./select.js")]);
  const walked = listing ? undefined : walk(root, config);
  // Stamped against the earlier time, so a folder that changed during the walk is walked again.
  const landmarks = new Stamps(walked ? walked.folders.concat(walked.ignoreFiles) : []);
  restampAll(root, landmarks, now);
  const { files: paths, unread } = selectFiles(
    walked?.files ?? withoutAliases(root, entriesOf(listing as Buffer)),
    config,
  );
  const files = known.withPaths(paths);
  const changedPaths = new Set(changed.map((index) => known.paths[index]));
  const listed = new Set(paths.concat(unread));
  const wasUnread = new Set(previous?.unread);
  return {
    snapshot: { settings: settingsOf(config), rootName, gitListing: checksum, files, unread, landmarks },
    isDifferent: true,
    changed: [...paths.keys()].filter((index) =>
      Number.isNaN(files.sizeAt(index)) ? files.restamp(root, index, now) : changedPaths.has(paths[index]),
    ),
    removed: known.paths.concat(previous?.unread ?? []).filter((path) => !listed.has(path)),
    newlyUnread: unread.filter((path) => !wasUnread.has(path)),
    formerRootName: previous?.rootName === rootName ? undefined : previous?.rootName,
  };
}

/** Looks only at some known files, for when a watcher vouches for all the rest. */
export function scanKnown(root: string, previous: Snapshot, positions: number[]): Scan {
  const now = Date.now();
  const files = positions.length > 0 ? previous.files.copy() : previous.files;
  const changed = positions.filter((index) => files.restamp(root, index, now));
  return { snapshot: { ...previous, files }, isDifferent: changed.length > 0, changed, removed: [], newlyUnread: [] };
}

/** Counts the given files, and those in the given folders, as changed. */
export function distrust(scan: Scan, paths: string[]): void {
  if (paths.length === 0) return;
  const named = new Set(paths);
  const isNamed = (path: string): boolean => named.has(path) || foldersAbove(path).some((folder) => named.has(folder));
  const positions = scan.snapshot.files.paths.flatMap((path, index) => (isNamed(path) ? [index] : []));
  scan.changed = [...new Set(scan.changed.concat(positions))];
  scan.isDifferent ||= positions.length > 0;
}

function restampAll(root: string, stamps: Stamps, now: number): number[] {
  const changed: number[] = [];
  for (let index = 0; index < stamps.paths.length; index++) if (stamps.restamp(root, index, now)) changed.push(index);
  return changed;
}

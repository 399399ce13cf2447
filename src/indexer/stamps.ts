// A list of paths with what `lstat` said of each: the cheap way to know that a file has not changed.
import { lstatSync } from "node:fs";
import { systemCodeOf } from "../model/errors.js";

const FIELDS = 3;
/** In place of a size. */
export const ABSENT = -1;
const UNREACHABLE = -2;
/** In place of a change time, which no file matches, so that it is read again next time. */
const UNSETTLED = -1;

export class Stamps {
  readonly paths: string[];
  readonly values: Float64Array;

  constructor(paths: string[], values: Float64Array = new Float64Array(paths.length * FIELDS).fill(Number.NaN)) {
    this.paths = paths;
    this.values = values;
  }

  sizeAt(index: number): number {
    return this.values[index * FIELDS] as number;
  }

  modifiedAt(index: number): number {
    return Math.round(this.values[index * FIELDS + 1] as number);
  }

  /** The stamps for another list of paths. New paths have none, and so count as changed. */
  withPaths(paths: string[]): Stamps {
    const stamps = new Stamps(paths);
    const positions = new Map(this.paths.map((path, index) => [path, index * FIELDS]));
    paths.forEach((path, index) => {
      const at = positions.get(path);
      if (at !== undefined) stamps.values.set(this.values.subarray(at, at + FIELDS), index * FIELDS);
    });
    return stamps;
  }

  copy(): Stamps {
    return new Stamps(this.paths, this.values.slice());
  }

  /** Stamps one path anew, and returns whether it may have changed. `now` is from before any path was looked at. */
  restamp(root: string, index: number, now: number): boolean {
    let size = ABSENT;
    let modified = 0;
    let changed = 0;
    try {
      const stats = lstatSync(`${root}/${this.paths[index]}`, NO_THROW);
      if (stats) ({ size, mtimeMs: modified, ctimeMs: changed } = stats);
    } catch (error) {
      if (systemCodeOf(error) !== "ENOTDIR") size = UNREACHABLE;
    }
    const { values } = this;
    const at = index * FIELDS;
    if (values[at] === size && values[at + 1] === modified && values[at + 2] === changed) return false;
    values[at] = size;
    values[at + 1] = modified;
    // A second write within the clock's tick would leave the same stamp. Whole seconds mark a coarse file system.
    values[at + 2] = now - changed < (changed % 1000 === 0 ? 2500 : 20) ? UNSETTLED : changed;
    return true;
  }
}

const NO_THROW = { throwIfNoEntry: false };

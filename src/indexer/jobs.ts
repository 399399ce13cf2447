// What passes between the pool and its workers.
import type { PackedFile } from "../store/packed.js";
import type { Unread } from "./read-source.js";

export interface Job {
  path: string;
  size: number;
  modifiedMs: number;
  /** The hash of the indexed content. If it still holds, nothing is extracted. */
  knownHash?: string;
  /** In place of the batch's. */
  maxBytes?: number;
  /** Another version of the file, to be read in place of the disk's. */
  bytes?: Uint8Array;
  /** Set when the parser has failed on this file, which is then indexed as text. */
  parserFault?: string;
  /** Files that a spec refers to but may not read, because the project leaves them out. */
  unlisted?: string[];
}

export interface Batch {
  id: number;
  root: string;
  maxBytes: number;
  maxSpecBytes: number;
  jobs: Job[];
  /** On one early batch of a run that is worth tuning V8 for: the size of the whole run. */
  runBytes?: number;
}

export type Row = Omit<PackedFile, "symbols">;

export type Outcome =
  | Unread
  | { kind: "same" }
  /** `symbols` is from `packSymbols`. */
  | { kind: "extracted"; file: Row; symbols: string; spec?: { pages: Row[]; otherFiles: string[] } };

/** Cells of the memory in which a worker shows what it is doing, readable even when it hangs. */
export const CELL = { batch: 0, job: 1 } as const;

// Scores from the postings alone, so that an updated index chooses the same files as a fresh one.
import type { FileFilter, Handle, Plane, Shortlist } from "../plane.js";
import { pointsOf, rarityOf } from "../shortlist-score.js";
import type { Candidates } from "./candidates.js";
import type { Connection } from "./driver.js";
import { InvertedReader } from "./inverted/reader.js";
import { WEIGHT_BITS, WEIGHT_MASK } from "./inverted/segment.js";
import { fileIdOf, SLOTS } from "./schema.js";

const termIndex = (db: Connection, without: readonly Handle[] = []): InvertedReader =>
  new InvertedReader(db, "postings", without.map(fileIdOf));

/** The ids of the files that hold every one of the terms. */
export function filesHoldingAll(db: Connection, terms: string[]): number[] {
  const index = termIndex(db);
  const [first, ...rest] = terms.map(
    (term) => new Set(index.postings(Buffer.from(term)).map((posting) => posting >>> WEIGHT_BITS)),
  );
  return [...(first ?? [])].filter((id) => rest.every((others) => others.has(id)));
}

export function termsStartingWith(db: Connection, prefix: string, without: readonly Handle[]): string[] {
  return [...termIndex(db, without).keysStartingWith(prefix)].sort();
}

/** The files that alone count as present. Their flags are made once for each list, which must not change. */
export type Among = readonly Handle[];
const flagsOfList = new WeakMap<Among, Uint8Array>();

function flagsOf(among: Among): Uint8Array {
  let flags = flagsOfList.get(among);
  if (flags) return flags;
  flags = new Uint8Array(among.reduce((most, handle) => Math.max(most, fileIdOf(handle)), 0) + 1);
  for (const handle of among) flags[fileIdOf(handle)] = 1;
  flagsOfList.set(among, flags);
  return flags;
}

/** The searches of a plane as if it held only some of its files. The mean length of a file stays that of all. */
export interface SearchAmong {
  shortlistAmong(among: Among, ...request: Parameters<Plane["shortlist"]>): Promise<Shortlist>;
  termsAmong(among: Among, prefix: string): Promise<string[]>;
}

export function termsAmong(db: Connection, prefix: string, among: Among): string[] {
  const flags = flagsOf(among);
  const others = Array.from({ length: idCount(db) }, (_, id) => id).filter((id) => !flags[id]);
  return [...new InvertedReader(db, "postings", others).keysStartingWith(prefix)].sort();
}

function idCount(db: Connection): number {
  return (db.value<number>("SELECT max(id) FROM files") ?? 0) + 1;
}

export function corpusOf(db: Connection): [fileCount: number, termCount: number] {
  return JSON.parse(db.value<string>("SELECT value FROM meta WHERE key = 'corpus'") ?? "[0, 0]");
}

export function shortlist(
  db: Connection,
  known: Candidates,
  terms: Map<string, number>,
  { without = [], ...filter }: FileFilter,
  limit: number,
  paths: string[],
  among?: Among,
): Shortlist {
  const [allFiles, termCount] = corpusOf(db);
  const fileCount = among?.length ?? allFiles;
  const flags = among && flagsOf(among);
  const frequencies = new Map<string, number>();
  const scores = new Uint32Array(flags?.length ?? idCount(db));
  const index = termIndex(db, without);
  for (const [term, weight] of terms) {
    const all = index.postings(Buffer.from(term));
    const postings = flags ? all.filter((posting) => flags[posting >>> WEIGHT_BITS]) : all;
    frequencies.set(term, postings.length);
    const rarity = rarityOf(weight, postings.length, fileCount);
    for (const posting of postings) {
      const id = posting >>> WEIGHT_BITS;
      scores[id] = (scores[id] ?? 0) + pointsOf(rarity, posting & WEIGHT_MASK);
    }
  }
  if (paths.length > 0) {
    const named = "json_each(?) j CROSS JOIN files f ON f.path = j.value";
    for (const [id] of db.tuples<[number]>("f.id", named, JSON.stringify(paths)))
      if (!flags || flags[id]) scores[id] = 2 ** 32 - 1;
  }

  // Most filters pass most files, so a few more than the best are tried before all are.
  const isFiltered = Object.values(filter).some((value) => value !== undefined);
  const lowest = Math.max(1, scores.toSorted().at(isFiltered ? -2 * limit : -limit) ?? 1);
  const best = bestIds(db, scores, lowest, filter, limit);
  const ids = best.length < limit && lowest > 1 ? bestIds(db, scores, 1, filter, limit) : best;
  return { fileCount, averageTermCount: termCount / Math.max(1, allFiles), frequencies, candidates: known.of(db, ids) };
}

function bestIds(db: Connection, scores: Uint32Array, lowest: number, filter: FileFilter, limit: number): number[] {
  const scored: string[] = [];
  for (let id = 0; id < scores.length; id++) if ((scores[id] as number) >= lowest) scored.push(`"${id}":${scores[id]}`);
  const { category = null, language = null, pathPrefix = "" } = filter;
  return db
    .tuples<[number]>(
      "id",
      `(SELECT f.id FROM json_each(?) j CROSS JOIN files f ON f.id = CAST(j.key AS INTEGER)
        WHERE coalesce(f.category = ?, 1) AND coalesce(coalesce(f.language, '') = ?, 1) AND substr(f.path, 1, length(?)) = ?
        ORDER BY j.value DESC, f.path LIMIT CAST(? AS INTEGER))`,
      `{${scored.join()}}`,
      category,
      language,
      pathPrefix,
      pathPrefix,
      limit,
    )
    .map(([id]) => id);
}

export function dependentsOf(db: Connection, files: Handle[]): Map<Handle, Handle[]> {
  const sources = `(SELECT json_group_array(source / ${SLOTS} * ${SLOTS}) FROM edges
    WHERE target >= j.value AND target < j.value + ${SLOTS} AND source / ${SLOTS} != j.value / ${SLOTS})`;
  return new Map(db.tuples<[Handle, Handle[]]>(`j.value, json(${sources})`, "json_each(?) j", JSON.stringify(files)));
}

// FTS5's own bm25() drifts as rows are deleted, so an updated index would choose other files than a fresh one.
// This scores from the postings alone.
import type { FileFilter, Handle, Shortlist, StoredFile } from "../plane.js";
import { pointsOf, rarityOf } from "../shortlist-score.js";
import type { Connection } from "./driver.js";
import { FILE_COLUMNS, type FileRow, toFile } from "./rows.js";
import { fileIdOf, SLOTS } from "./schema.js";

/** A term's files, each as its id times 16 plus the term's impact there. */
export function postingsOf(db: Connection, term: string): number[] {
  const sql = `SELECT json_group_array(p.rowid * 16 + j.value) FROM json_each('[1,2,3,4,5,6,7,8,9]') j
    CROSS JOIN postings p WHERE p.postings MATCH '"' || ? || '_' || j.value || '"'`;
  return JSON.parse(db.value<string>(sql, term) ?? "[]");
}

export function termsStartingWith(db: Connection, prefix: string, without: readonly Handle[]): string[] {
  const terms = `SELECT DISTINCT substr(term, 1, length(term) - 2) AS text FROM posting_list
    WHERE term >= ? AND term < ? AND doc NOT IN (SELECT value FROM json_each(?))`;
  const absent = JSON.stringify(without.map(fileIdOf));
  return db.tuples<[string]>("text", `(${terms})`, prefix, `${prefix}~`, absent).flat().sort();
}

export function corpusOf(db: Connection): [fileCount: number, termCount: number] {
  return JSON.parse(db.value<string>("SELECT value FROM meta WHERE key = 'corpus'") ?? "[0, 0]");
}

export function shortlist(
  db: Connection,
  terms: Map<string, number>,
  { without = [], ...filter }: FileFilter,
  limit: number,
  paths: string[],
): Shortlist {
  const [fileCount, termCount] = corpusOf(db);
  const frequencies = new Map<string, number>();
  const scores = new Uint32Array((db.value<number>("SELECT max(id) FROM files") ?? 0) + 1);
  const absent = new Set(without.map(fileIdOf));
  for (const [term, weight] of terms) {
    const all = postingsOf(db, term);
    const postings = absent.size === 0 ? all : all.filter((posting) => !absent.has(posting >>> 4));
    frequencies.set(term, postings.length);
    const rarity = rarityOf(weight, postings.length, fileCount);
    for (const posting of postings)
      scores[posting >>> 4] = (scores[posting >>> 4] ?? 0) + pointsOf(rarity, posting & 15);
  }
  if (paths.length > 0) {
    const named = "json_each(?) j CROSS JOIN files f ON f.path = j.value";
    for (const [id] of db.tuples<[number]>("f.id", named, JSON.stringify(paths))) scores[id] = 2 ** 32 - 1;
  }

  // Most filters pass most files, so a few more than the best are tried before all are.
  const isFiltered = Object.values(filter).some((value) => value !== undefined);
  const lowest = Math.max(1, scores.toSorted().at(isFiltered ? -2 * limit : -limit) ?? 1);
  const best = bestFiles(db, scores, lowest, filter, limit);
  const files = best.length < limit && lowest > 1 ? bestFiles(db, scores, 1, filter, limit) : best;
  const candidates = files.map((file) => ({
    file,
    vector:
      db.value<Uint8Array>("SELECT vector FROM vectors WHERE file = ?", fileIdOf(file.handle)) ?? new Uint8Array(8),
  }));
  return { fileCount, averageTermCount: termCount / Math.max(1, fileCount), frequencies, candidates };
}

function bestFiles(
  db: Connection,
  scores: Uint32Array,
  lowest: number,
  filter: FileFilter,
  limit: number,
): StoredFile[] {
  const scored: Record<number, number> = {};
  scores.forEach((score, id) => {
    if (score >= lowest) scored[id] = score;
  });
  const { category = null, language = null, pathPrefix = "" } = filter;
  return db
    .tuples<FileRow>(
      FILE_COLUMNS,
      `(SELECT f.* FROM json_each(?) j CROSS JOIN files f ON f.id = CAST(j.key AS INTEGER)
        WHERE coalesce(f.category = ?, 1) AND coalesce(coalesce(f.language, '') = ?, 1) AND substr(f.path, 1, length(?)) = ?
        ORDER BY j.value DESC, f.path LIMIT CAST(? AS INTEGER)) f`,
      JSON.stringify(scored),
      category,
      language,
      pathPrefix,
      pathPrefix,
      limit,
    )
    .map(toFile);
}

export function dependentsOf(db: Connection, files: Handle[]): Map<Handle, Handle[]> {
  const sources = `(SELECT json_group_array(source / ${SLOTS} * ${SLOTS}) FROM edges
    WHERE target >= j.value AND target < j.value + ${SLOTS} AND source / ${SLOTS} != j.value / ${SLOTS})`;
  return new Map(db.tuples<[Handle, Handle[]]>(`j.value, json(${sources})`, "json_each(?) j", JSON.stringify(files)));
}

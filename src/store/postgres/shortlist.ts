// The full-text index gives the files of each lexeme, and `frequencies` says beforehand how many those are. Where all
// of them are few, the shortlist is exactly SQLite's. Otherwise the rarest are read, and their best files then get the
// points of the common ones too. So the work does not grow with the number of files.
import { distinct, groupBy } from "../../model/collections.js";
import type { FileFilter, Handle, Shortlist, StoredFile } from "../plane.js";
import { pointsOf, rarityOf } from "../shortlist-score.js";
import type { Session } from "./client.js";
import { anyOf, keyOf, planeLexeme, splitLexeme, storable, storedTerm } from "./format.js";
import { FILE_COLUMNS, type FileRow, type Scope } from "./scope.js";

/** How many pairs of a lexeme and a file one search reads from the index. */
const MAX_POSTINGS = 20_000;
const FINALISTS_PER_CANDIDATE = 8;
/** Planes that hold less of the database than this are named to the index. Beyond it, sifting its answers is cheaper. */
const SMALL_SHARE = 0.3;
/** Reading all the lexemes of one file costs about as much as this many entries of the index. */
const POSTINGS_PER_FILE_READ = 50;

// `OFFSET 0` keeps a lateral subquery as one probe for each row before it, and `+ 0` keeps the planner off that index.
const FREQUENCIES = `
SELECT q.lexeme, sum(q.files)::int, coalesce(sum(q.files) FILTER (WHERE p.is_searched), 0)::int
FROM unnest($1::int[], $2::boolean[]) p (plane, is_searched), unnest($3::text[]) t (term), LATERAL (
  SELECT lexeme, files FROM wikiplane.frequencies
  WHERE plane = p.plane AND lexeme BETWEEN t.term || '_1' AND t.term || '_9' OFFSET 0) q
GROUP BY q.lexeme`;

const PASSES = `coalesce(category = $2::text, true) AND coalesce(language = $3::text, true) AND starts_with(path, $4::text)`;
const CANDIDATES = `
WITH finalists AS MATERIALIZED (
  SELECT plane, file, path, points, array_position($1::int[], plane) AS place FROM (
    SELECT plane, file, path, sum(points) AS points FROM (
      SELECT p.plane, p.file, p.path, l.points FROM unnest($5::tsquery[], $6::int[]) l (query, points), LATERAL (
        SELECT plane, file, path FROM wikiplane.postings WHERE lexemes @@ l.query AND ${PASSES} OFFSET 0) p
      UNION ALL
      SELECT p.plane, p.file, p.path, 2147483647 FROM unnest($9::int[], $10::bigint[]) n (plane, file), LATERAL (
        SELECT plane, file, path FROM wikiplane.postings
        WHERE plane = n.plane AND file = n.file AND part = 0 AND ${PASSES} OFFSET 0) p
    ) hits WHERE plane + 0 = ANY ($1) AND (plane, file) NOT IN (SELECT * FROM unnest($13::int[], $14::bigint[]))
      AND ($15::int[] IS NULL OR (plane, file) IN (SELECT * FROM unnest($15, $16::bigint[])))
    GROUP BY plane, file, path ORDER BY points DESC FETCH FIRST ($11::int) ROWS WITH TIES
  ) best ORDER BY points DESC, place, path LIMIT $11
), chosen AS MATERIALIZED (
  SELECT plane, file FROM finalists b ORDER BY points + CASE WHEN cardinality($8::int[]) = 0 THEN 0 ELSE (
    SELECT coalesce(sum(l.points), 0)
    FROM (SELECT strip(lexemes) AS lexemes FROM wikiplane.postings WHERE plane = b.plane AND file = b.file OFFSET 0) p,
      LATERAL (SELECT points FROM unnest($7::tsquery[], $8) l (query, points) WHERE p.lexemes @@ query OFFSET 0) l
  ) END DESC, place, path LIMIT $12::int
)
SELECT ${FILE_COLUMNS}, (SELECT vector FROM wikiplane.contents WHERE plane = c.plane AND file = c.file)
FROM chosen c, LATERAL (SELECT * FROM wikiplane.files WHERE plane = c.plane AND file = c.file OFFSET 0) f`;

const HOLDING_ALL = `
SELECT ${FILE_COLUMNS} FROM (
  SELECT p.plane, p.file FROM unnest($2::tsquery[]) l (query), LATERAL (
    SELECT plane, file FROM wikiplane.postings WHERE lexemes @@ l.query OFFSET 0) p
  WHERE p.plane + 0 = ANY ($1::int[]) GROUP BY p.plane, p.file HAVING count(*) = cardinality($2)
) h, LATERAL (SELECT * FROM wikiplane.files WHERE plane = h.plane AND file = h.file AND spec IS NULL OFFSET 0) f`;

const STARTING_WITH = `
SELECT q.lexeme, sum(q.files)::int FROM unnest($1::int[]) p (plane), LATERAL (
  SELECT lexeme, files FROM wikiplane.frequencies
  WHERE plane = p.plane AND lexeme >= $2 AND lexeme < $2 || chr(1114111) OFFSET 0) q
GROUP BY q.lexeme`;

const HELD_BY = `
SELECT lexeme, count(*)::int FROM unnest($1::int[], $2::bigint[]) n (plane, file), LATERAL (
  SELECT lexemes FROM wikiplane.postings WHERE plane = n.plane AND file = n.file OFFSET 0) p,
  unnest(tsvector_to_array(p.lexemes)) lexeme
WHERE lexeme ^@ ANY ($3::text[]) GROUP BY lexeme`;

const HOLDERS_AMONG = `
SELECT l.lexeme, count(*)::int FROM unnest($3::text[], $4::tsquery[]) l (lexeme, query), LATERAL (
  SELECT plane, file FROM wikiplane.postings WHERE lexemes @@ l.query OFFSET 0) p
WHERE (p.plane + 0, p.file + 0) IN (SELECT * FROM unnest($1::int[], $2::bigint[])) GROUP BY l.lexeme`;

const IMPACTS = [1, 2, 3, 4, 5, 6, 7, 8, 9];

/** The files that hold one lexeme. */
interface PostingList {
  lexeme: string;
  /** Of the planes that are searched. */
  files: number;
  points: number;
}

export async function shortlist(
  session: Session,
  scope: Scope,
  request: {
    terms: Map<string, number>;
    filter: FileFilter;
    limit: number;
    paths: string[];
    among?: readonly Handle[];
  },
): Promise<Shortlist> {
  const { terms, filter, limit, paths, among } = request;
  const allFiles = sumOf(scope.planes, (plane) => plane.pages);
  const fileCount = among?.length ?? allFiles;
  const averageTermCount = sumOf(scope.planes, (plane) => plane.termCount) / Math.max(1, allFiles);
  const { without = [] } = filter;
  const { planes, rest } = scope.reachOf(filter.pathPrefix ?? "");
  const { frequencies, lists } = await postingLists(session, scope, planes, terms, fileCount, { without, among });
  const within = withinPlanes(scope, planes);

  const candidatesFrom = async (read: PostingList[], unread: PostingList[]): Promise<Shortlist["candidates"]> => {
    if (limit === 0 || planes.length === 0 || read.length + paths.length === 0) return [];
    const rows = await session.rows<[...FileRow, Uint8Array]>(
      CANDIDATES,
      ...[planes, filter.category ?? null, filter.language ?? null, storable(rest)],
      ...[read.map(({ lexeme }) => anyOf([lexeme]) + within), read.map(({ points }) => points)],
      ...[unread.map(({ lexeme }) => anyOf([lexeme])), unread.map(({ points }) => points)],
      ...namedFiles(scope, planes, paths),
      ...[unread.length > 0 ? limit * FINALISTS_PER_CANDIDATE : limit, limit],
      ...scope.nodesOf(without).slice(0, 2),
      ...(among ? scope.nodesOf(among).slice(0, 2) : [null, null]),
    );
    return rows.map((row) => ({ file: scope.toFile(row), vector: row[4] }));
  };
  const [rarest, common] = splitAtBudget(lists, limit);
  let candidates = await candidatesFrom(rarest, common);
  // A narrow filter may have let few of the rarest terms' files through.
  if (candidates.length < limit && common.length > 0) candidates = await candidatesFrom(lists, []);
  return { fileCount, averageTermCount, frequencies, candidates };
}

/** Files only, not API pages. */
export async function filesHoldingAll(session: Session, scope: Scope, terms: string[]): Promise<StoredFile[]> {
  const within = withinPlanes(scope, scope.ids);
  const queries = distinct(terms).map(
    (term) => anyOf(IMPACTS.map((impact) => `${storedTerm(term)}_${impact}`)) + within,
  );
  return (await session.rows<FileRow>(HOLDING_ALL, scope.ids, queries)).map((row) => scope.toFile(row));
}

export async function termsStartingWith(
  session: Session,
  scope: Scope,
  prefix: string,
  without: readonly Handle[],
): Promise<string[]> {
  const [rows, absent] = await Promise.all([
    session.rows<[lexeme: string, files: number]>(STARTING_WITH, scope.ids, storable(prefix)),
    countsAmong(session, scope, without, [storable(prefix)]),
  ]);
  const present = rows.filter(([lexeme, files]) => files > (absent.get(lexeme) ?? 0));
  return distinct(present.map(([lexeme]) => splitLexeme(lexeme)[0])).sort();
}

export async function termsAmong(
  session: Session,
  scope: Scope,
  prefix: string,
  among: readonly Handle[],
): Promise<string[]> {
  const rows = await session.rows<[lexeme: string, files: number]>(STARTING_WITH, scope.ids, storable(prefix));
  const held = await cheapestCountsAmong(session, scope, among, [storable(prefix)], rows);
  return distinct(Array.from(held.keys(), (lexeme) => splitLexeme(lexeme)[0])).sort();
}

/** As `countsAmong`, given those lexemes with their frequencies: through the index, unless the files are fewer by far. */
async function cheapestCountsAmong(
  session: Session,
  scope: Scope,
  files: readonly Handle[],
  prefixes: string[],
  known: [lexeme: string, files: number, ...unknown[]][],
): Promise<Map<string, number>> {
  if (known.length === 0) return new Map();
  if (sumOf(known, ([, count]) => count) > files.length * POSTINGS_PER_FILE_READ)
    return countsAmong(session, scope, files, prefixes);
  const [planes, keys] = scope.nodesOf(files);
  const within = withinPlanes(scope, scope.ids);
  const lexemes = known.map(([lexeme]) => lexeme);
  const queries = lexemes.map((lexeme) => anyOf([lexeme]) + within);
  return new Map(await session.rows<[string, number]>(HOLDERS_AMONG, planes, keys, lexemes, queries));
}

/** For each lexeme that starts with one of the prefixes, how many of these files hold it. */
async function countsAmong(
  session: Session,
  scope: Scope,
  files: readonly Handle[],
  prefixes: string[],
): Promise<Map<string, number>> {
  if (files.length === 0) return new Map();
  const [planes, keys] = scope.nodesOf(files);
  return new Map(await session.rows<[string, number]>(HELD_BY, planes, keys, prefixes));
}

/** Frequencies are summed over all the planes asked, whichever of them the filter leaves. The lists come best first. */
async function postingLists(
  session: Session,
  scope: Scope,
  searched: number[],
  terms: Map<string, number>,
  fileCount: number,
  { without, among }: { without: readonly Handle[]; among: readonly Handle[] | undefined },
): Promise<{ frequencies: Map<string, number>; lists: PostingList[] }> {
  const isSearched = new Set(searched);
  const stored = distinct(Array.from(terms.keys(), storedTerm));
  const prefixes = stored.map((term) => `${term}_`);
  const [rows, absent] = await Promise.all([
    session.rows<[lexeme: string, inAll: number, inSearched: number]>(
      FREQUENCIES,
      scope.ids,
      scope.ids.map((id) => isSearched.has(id)),
      stored,
    ),
    countsAmong(session, scope, without, prefixes),
  ]);
  const held = among && (await cheapestCountsAmong(session, scope, among, prefixes, rows));
  const byTerm = groupBy(
    rows.filter(([lexeme]) => held?.has(lexeme) ?? true),
    ([lexeme]) => splitLexeme(lexeme)[0],
  );
  const frequencies = new Map<string, number>();
  const lists = [...terms].flatMap(([term, weight]) => {
    const own = byTerm.get(storedTerm(term)) ?? [];
    const frequency = sumOf(own, ([lexeme, inAll]) => (held?.get(lexeme) ?? inAll) - (absent.get(lexeme) ?? 0));
    frequencies.set(term, frequency);
    const rarity = rarityOf(weight, frequency, fileCount);
    return own.map(([lexeme, , files]) => ({ lexeme, files, points: pointsOf(rarity, splitLexeme(lexeme)[1]) }));
  });
  lists.sort((a, b) => b.points - a.points || (a.lexeme < b.lexeme ? -1 : 1));
  return { frequencies, lists: lists.filter(({ files, points }) => files > 0 && points > 0) };
}

function splitAtBudget(lists: PostingList[], limit: number): [read: PostingList[], unread: PostingList[]] {
  const [read, unread]: [PostingList[], PostingList[]] = [[], []];
  let postings = 0;
  for (const list of lists) {
    const fits = postings < limit || postings + list.files <= MAX_POSTINGS;
    if (fits) postings += list.files;
    (fits ? read : unread).push(list);
  }
  return [read, unread];
}

/** What to append to a `tsquery`. */
function withinPlanes(scope: Scope, planes: number[]): string {
  const ids = new Set(planes);
  const pages = sumOf(scope.planes, (plane) => (ids.has(plane.id) ? plane.pages : 0));
  return pages < SMALL_SHARE * (scope.planes[0]?.pagesInAll ?? 0) ? `&${anyOf(planes.map(planeLexeme))}` : "";
}

/** A path in a question, such as a frame of a stack trace, seldom starts with its plane. So it is sought in each. */
function namedFiles(scope: Scope, planes: number[], paths: string[]): [planes: number[], files: string[]] {
  if (!scope.isPrefixed) return scope.locate(paths);
  const [ownPlanes, ownKeys] = scope.locate(paths);
  const keys = distinct(paths).map(keyOf);
  return [
    ownPlanes.concat(planes.flatMap((plane) => keys.map(() => plane))),
    ownKeys.concat(planes.flatMap(() => keys)),
  ];
}

function sumOf<Item>(items: Item[], amountOf: (item: Item) => number): number {
  return items.reduce((sum, item) => sum + amountOf(item), 0);
}

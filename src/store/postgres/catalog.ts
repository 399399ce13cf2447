// The list of planes.
import type { Config } from "../../project/config.js";
import type { Session } from "./client.js";
import { likePatterns } from "./names.js";
import { hasSchema } from "./schema.js";

/** The settings of the publishing project that reads depend on. */
export type PlaneSettings = Pick<Config, "name" | "wikiDir" | "sourcesDir">;

export interface PlaneRow {
  id: number;
  name: string;
  format: number;
  /** A digest of all that was published. */
  version: string;
  commit: string;
  committedMs: number;
  /** A digest of where the checkout was cloned from, or "". */
  repository: string;
  publishedMs: number;
  /** The release of wikiplane. */
  publishedBy: string;
  files: number;
  /** Files and API pages. */
  pages: number;
  termCount: number;
  settings: PlaneSettings;
  /** The pages of every plane in the database. */
  pagesInAll: number;
}

const PLANES = `SELECT coalesce(json_agg(p ORDER BY p.name), '[]') FROM (
  SELECT id, name, format, version, commit, committed_ms AS "committedMs", repository, published_ms AS "publishedMs",
    published_by AS "publishedBy", files, pages, term_count AS "termCount", settings::json,
    (SELECT sum(pages) FROM wikiplane.planes) AS "pagesInAll"
  FROM wikiplane.planes WHERE name LIKE ANY ($1::text[])) p`;

/** By name. */
export async function planesMatching(session: Session, glob: string): Promise<PlaneRow[]> {
  if (!(await hasSchema(session))) return [];
  const [[planes] = [[]]] = await session.rows<[PlaneRow[]]>(PLANES, likePatterns(glob));
  return planes;
}

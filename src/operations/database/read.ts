// Reads published planes. Every read asks the database which versions are current, so all processes answer alike.

import { UNCHANGED } from "../../indexer/refresher.js";
import { WikiplaneError } from "../../model/errors.js";
import { defaultConfig } from "../../project/config.js";
import { type PlaneRow, planesMatching } from "../../store/postgres/catalog.js";
import { Client, type Session } from "../../store/postgres/client.js";
import { PLANE_FORMAT } from "../../store/postgres/format.js";
import { checkPlaneGlob, DATABASE_VARIABLE, isPlaneName } from "../../store/postgres/names.js";
import { PostgresPlane } from "../../store/postgres/postgres-plane.js";
import { Scope } from "../../store/postgres/scope.js";
import type { Origin, ReadContext, Reader } from "../reader.js";

const DEFAULT_WAIT_MS = 1800;
const STATEMENT_MS = 15_000;

export interface DatabaseOptions {
  /** The environment variable with the connection string; by default `WIKIPLANE_DATABASE_URL`. */
  variable?: string | undefined;
  /** With one plane's name, paths are the plane's own. With a pattern or a list, they are `<plane>/<path>`. */
  glob: string;
  /** The folder that absolute paths in a request are taken from. */
  root?: string;
  onNotice?(message: string): void;
}

export interface PublishedPlane {
  name: string;
  commit: string;
  files: number;
  /** Changes whenever anything that was published does. */
  version: string;
  committed_at: string;
  published_at: string;
  /** The release of wikiplane. */
  published_by: string;
  /** False if it is in the format of another release. */
  readable: boolean;
}

/** A reader whose reads all see the same version of every plane. */
export interface Snapshot extends Reader {
  planes: PublishedPlane[];
  originOf(path: string): Origin | undefined;
}

export interface Database {
  snapshot<Result>(work: (reader: Snapshot) => Promise<Result>): Promise<Result>;
  planes(): Promise<PublishedPlane[]>;
  /** Never waits for the server. */
  close(): Promise<void>;
}

/** Connects at the first read. */
export function openDatabase(options: DatabaseOptions): Database {
  const { variable = DATABASE_VARIABLE, root = process.cwd() } = options;
  const glob = checkPlaneGlob(options.glob);
  const beginMs = Number(process.env.WIKIPLANE_DATABASE_WAIT_MS) || DEFAULT_WAIT_MS;
  const client = new Client(variable, { beginMs, statementMs: STATEMENT_MS });
  const notify = (message: string): void => options.onNotice?.(message);
  let kept: Scope | undefined;

  const snapshot: Database["snapshot"] = (work) =>
    client.read(async (session) => {
      const planes = await readablePlanes(session, glob, notify);
      const scope = kept?.fits(planes) ? kept : new Scope(planes, !isPlaneName(glob));
      kept = scope;
      const config = { ...defaultConfig(glob), ...(!scope.isPrefixed && scope.planes[0]?.settings) };
      const context: ReadContext = {
        plane: new PostgresPlane(session, scope),
        config,
        refresh: UNCHANGED,
        version: scope.id,
        projectAt(path) {
          const row = scope.isPrefixed ? scope.planeOf(path) : undefined;
          if (!row) return undefined;
          const plane = new PostgresPlane(session, new Scope([row], false));
          return { plane, config: { ...config, ...row.settings }, refresh: UNCHANGED };
        },
      };
      const reader: Snapshot = {
        root,
        planes: planes.map(describePlane),
        config: () => config,
        read: (read) => read(context),
        notify,
        originOf(path) {
          const plane = scope.planeOf(path);
          return plane && { plane: plane.name, commit: plane.commit };
        },
      };
      return work(reader);
    });

  return { snapshot, planes: () => snapshot(async ({ planes }) => planes), close: () => client.close() };
}

export function describePlane(plane: PlaneRow): PublishedPlane {
  const { name, commit, files, version } = plane;
  return {
    name,
    commit,
    files,
    version,
    committed_at: new Date(plane.committedMs).toISOString(),
    published_at: new Date(plane.publishedMs).toISOString(),
    published_by: plane.publishedBy,
    readable: plane.format === PLANE_FORMAT,
  };
}

/** Terms and vectors of two formats cannot be ranked together, so the others are left out, and that is said. */
async function readablePlanes(session: Session, glob: string, notify: (message: string) => void): Promise<PlaneRow[]> {
  const planes = await planesMatching(session, glob);
  if (planes.length === 0) {
    const hint = "Run `wikiplane publish` in its repository; `wikiplane publish --list` shows what there is.";
    throw new WikiplaneError("not-found", `No published plane matches "${glob}".`, hint);
  }
  const readable = planes.filter(({ format }) => format === PLANE_FORMAT);
  const others = planes.filter(({ format }) => format !== PLANE_FORMAT);
  if (others.length === 0) return readable;
  const named = others.slice(0, 5).map(({ name, publishedBy }) => `${name} (wikiplane ${publishedBy})`);
  const cause = `Left out, for being published in another format: ${named.join(", ")}${others.length > named.length ? ` and ${others.length - named.length} more` : ""}.`;
  const hint = others.some(({ format }) => format > PLANE_FORMAT)
    ? "Upgrade wikiplane here."
    : "Publish again with this release.";
  if (readable.length === 0) throw new WikiplaneError("bad-config", cause, hint);
  notify(`${cause} ${hint}`);
  return readable;
}

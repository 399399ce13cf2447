// The version of the tables: publishers bring it up to date, and readers only check it.
import { WikiplaneError } from "../../model/errors.js";
import type { Client, Session } from "./client.js";
import { keyOf } from "./format.js";
import { MIGRATIONS } from "./migrations.js";

const OLDEST_SERVER = 15;
const SCHEMA_LOCK = keyOf("wikiplane schema");

/** An administrator may have made the schema already, for a role that cannot. */
const BOOKKEEPING = `
DO $$ BEGIN IF to_regnamespace('wikiplane') IS NULL THEN CREATE SCHEMA wikiplane; END IF; END $$;
CREATE TABLE wikiplane.migrations (
  version integer PRIMARY KEY, applied_by text NOT NULL, applied_at timestamptz NOT NULL DEFAULT now()
)`;

/** Applies the steps that the database lacks, all or none. Publishers that start together take turns. */
export function migrate(client: Client, release: string, steps: readonly string[] = MIGRATIONS): Promise<void> {
  return client.write(async (session) => {
    if ((await versionOf(session, steps.length)) === steps.length) return;
    await session.rows("SELECT pg_advisory_xact_lock($1)", SCHEMA_LOCK);
    const version = await versionOf(session, steps.length);
    if (version === 0) {
      await checkServer(session);
      await session.script(BOOKKEEPING);
    }
    for (const [at, step] of steps.entries()) {
      if (at < version) continue;
      await session.script(step);
      await session.rows("INSERT INTO wikiplane.migrations (version, applied_by) VALUES ($1, $2)", at + 1, release);
    }
  });
}

/** Whether anything was ever published. Throws unless the tables are the ones that this release knows. */
export async function hasSchema(session: Session, known = MIGRATIONS.length): Promise<boolean> {
  const version = await versionOf(session, known);
  if (version === 0 || version === known) return version > 0;
  throw new WikiplaneError(
    "bad-config",
    `The database has schema version ${version}, and this wikiplane needs version ${known}.`,
    "Run `wikiplane publish` once with this release, which migrates it.",
  );
}

/** Keeps migrations out until the transaction ends. */
export async function holdSchema(session: Session): Promise<boolean> {
  await session.rows("SELECT pg_advisory_xact_lock_shared($1)", SCHEMA_LOCK);
  return hasSchema(session);
}

async function versionOf(session: Session, known: number): Promise<number> {
  // The catalogue is read as a table, because a lookup by name may be cached from before the wait for the lock.
  const found = await session.rows(`SELECT FROM pg_catalog.pg_class c JOIN pg_catalog.pg_namespace n
    ON n.oid = c.relnamespace WHERE n.nspname = 'wikiplane' AND c.relname = 'migrations'`);
  if (found.length === 0) return 0;
  const [[version, release] = [0, ""]] = await session.rows<[number, string]>(
    "SELECT version, applied_by FROM wikiplane.migrations ORDER BY version DESC LIMIT 1",
  );
  if (version <= known) return version;
  throw new WikiplaneError(
    "bad-config",
    `The database has schema version ${version}, from wikiplane ${release}; this one knows up to version ${known}.`,
    `Upgrade to wikiplane ${release} or later.`,
  );
}

async function checkServer(session: Session): Promise<void> {
  const [[major, encoding] = [0, ""]] = await session.rows<[number, string]>(
    "SELECT current_setting('server_version_num')::int / 10000, current_setting('server_encoding')",
  );
  if (major < OLDEST_SERVER)
    throw new WikiplaneError("bad-config", `The server is PostgreSQL ${major}.`, `Use ${OLDEST_SERVER} or later.`);
  if (encoding !== "UTF8") {
    const hint = "Create one with: CREATE DATABASE wikiplane ENCODING 'UTF8' TEMPLATE template0";
    throw new WikiplaneError("bad-config", `The database's encoding is ${encoding}, not UTF8.`, hint);
  }
}

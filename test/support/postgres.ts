// A real PostgreSQL for a test file, and a database of its own for each test.
import { mkdtempSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, onTestFinished } from "vitest";
import { defaultConfig } from "../../src/project/config.js";
import { findPostgres, PASSWORD, startPostgres } from "./postgres-server.mjs";
import { describeWith } from "./programs.js";

const MISSING = "PostgreSQL was not found: install it, or set POSTGRES_BIN to the folder that holds initdb.";
const built = createRequire(import.meta.url)("../../dist/loader.cjs").loadBundle("operations-database-index");
let databases = 0;

/** A suite with a server. `suite` gets `server()`, and `database()`, which makes an empty one for the current test. */
export function describeWithPostgres(title, suite) {
  describeWith(findPostgres(), MISSING, title, () => {
    let folder = "";
    let server = null;
    beforeAll(async () => {
      // A machine that runs many tests at once is slower than any database should be.
      process.env.WIKIPLANE_DATABASE_WAIT_MS = "30000";
      folder = mkdtempSync(join(tmpdir(), "wikiplane-postgres-"));
      server = await startPostgres(folder, { fsync: "off", shared_buffers: "32MB" });
      await server.sql(`CREATE ROLE publisher LOGIN PASSWORD '${PASSWORD}'; CREATE ROLE reader LOGIN PASSWORD '${PASSWORD}';
        ALTER ROLE reader SET default_transaction_read_only = on`);
    }, 120_000);
    afterAll(async () => {
      await server?.stop("immediate");
      rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
    });
    suite({ server: () => server, database: () => emptyDatabase(server) });
  });
}

/** With the two roles of the manual. Whatever reads it does so as the reader. */
async function emptyDatabase(server) {
  const name = `team${++databases}`;
  await server.sql(`CREATE DATABASE ${name}`);
  await server.sql(
    `CREATE SCHEMA wikiplane AUTHORIZATION publisher; GRANT USAGE ON SCHEMA wikiplane TO reader;
     ALTER DEFAULT PRIVILEGES FOR ROLE publisher IN SCHEMA wikiplane GRANT SELECT ON TABLES TO reader`,
    name,
  );
  const urls = { publisher: server.url(name, "publisher"), reader: server.url(name, "reader") };
  const variables = { publisher: variableFor(urls.publisher), reader: variableFor(urls.reader) };
  return {
    name,
    urls,
    variables,
    sql: (statements) => server.sql(statements, name),
    publish: ({ root }, plane, options = {}) =>
      built.publish({ root, plane, variable: variables.publisher, ...options }),
    unpublish: (plane) => built.unpublish(plane, { variable: variables.publisher }),
    open(glob, options = {}) {
      const database = built.openDatabase({ glob, variable: variables.reader, ...options });
      onTestFinished(() => database.close());
      const read = (work) => database.snapshot((snapshot) => snapshot.read(work));
      return { ...database, root: process.cwd(), config: () => defaultConfig(glob), read, notify() {} };
    },
  };
}

/** Puts a connection string in this process's environment until the test ends. */
export function variableFor(url) {
  const variable = `TEST_DATABASE_${++databases}`;
  process.env[variable] = url;
  onTestFinished(() => void delete process.env[variable]);
  return variable;
}

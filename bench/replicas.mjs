// Two servers answer under load while their plane is republished and the database is restarted, cleanly and by a crash.
// Every page says which version it belongs to, so an answer that mixes two gives itself away.

import { execFile } from "node:child_process";
import { chmodSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs, promisify } from "node:util";
import { freePort } from "../test/support/free-port.mjs";
import { PASSWORD, startPostgres } from "../test/support/postgres-server.mjs";
import { git } from "./support/git.mjs";
import { ask, scratch, startHttp, verdict } from "./support/http.mjs";
import { median, percentile, WIKIPLANE } from "./support/measure.mjs";
import { commitAll } from "./teams/company.mjs";

const options = {
  versions: { type: "string", default: "20" },
  pages: { type: "string", default: "200" },
  clients: { type: "string", default: "8" },
};
const { values } = parseArgs({ options });
const [versions, pages, clients] = Object.keys(options).map((name) => Number(values[name]));
const SHOWN = 10;
const PATIENCE_MS = 60_000;
const REQUESTS = [
  ["/search", { query: "quokka", limit: SHOWN }],
  ["/query", { query: "where does the quokka live", limit: SHOWN }],
  ["/read/handbook/page-0"],
  ["/manifest"],
];

const root = join(scratch, "handbook");
const versionOf = new Map();
const firstBodies = new Map();
const answered = new Set();
const faults = { mixed: [], unlike: [], refused: [] };
const times = { answers: [], refusals: [], recoveries: [] };
/** Goes up by one when the database stops, and again when both servers have answered since. */
let outages = 0;
let isLoaded = true;

// The database may run as another user.
chmodSync(scratch, 0o755);
const database = await startPostgres(join(scratch, "postgres"));
try {
  await publishVersion(0);
  await database.sql(`CREATE ROLE reader LOGIN PASSWORD '${PASSWORD}'; GRANT USAGE ON SCHEMA wikiplane TO reader;
    GRANT SELECT ON ALL TABLES IN SCHEMA wikiplane TO reader; ALTER ROLE reader SET default_transaction_read_only = on`);
  const servers = await Promise.all([startReplica(), startReplica()]);
  const load = Array.from({ length: clients }, (_, at) => keepAsking(servers[at % 2], at));
  for (let version = 1; version <= versions; version++) {
    if (version % 2 === 1) await publishVersion(version);
    else await publishAcrossRestart(version, servers, version % 4 === 0 ? "fast" : "immediate");
    await until(() =>
      servers.every(({ url }) => REQUESTS.slice(0, 3).every(([path]) => answered.has(`${url}${path} ${version}`))),
    );
  }
  isLoaded = false;
  await Promise.all(load);
  const [one, other] = await Promise.all(servers.map(({ url }) => ask(`${url}/manifest`)));
  if (one.text !== other.text) faults.unlike.push("/manifest");
  await Promise.all(servers.map((server) => server.stop()));
} finally {
  isLoaded = false;
  await database.stop();
}

const { answers, refusals, recoveries } = times;
console.log(`${versions} versions of ${pages} pages, ${recoveries.length} restarts, ${clients} clients`);
console.log(
  `${answers.length} answers: p50 ${median(answers).toFixed(0)} ms, p95 ${percentile(answers, 0.95).toFixed(0)} ms`,
);
console.log(
  `${refusals.length} refusals (503) while it was down, the slowest in ${percentile(refusals, 1)?.toFixed(0)} ms`,
);
console.log(`Both answered again at most ${percentile(recoveries, 1)?.toFixed(0)} ms after the database did`);
verdict("no answer is half published", faults.mixed.slice(0, 5));
verdict("both servers give the same bytes for the same commit", faults.unlike.slice(0, 5));
verdict("nothing is refused while the database is up", faults.refused.slice(0, 5));

async function startReplica() {
  const port = await freePort();
  const { WIKIPLANE_DATABASE_WAIT_MS } = process.env;
  const env = { WIKIPLANE_DATABASE_URL: database.url("postgres", "reader"), WIKIPLANE_DATABASE_WAIT_MS };
  return startHttp([...WIKIPLANE, "serve", "--http", "--database", "hand*", "--port", `${port}`], port, env);
}

/** Each version rewrites every page, and renames all but the first. */
function commitVersion(version) {
  mkdirSync(root, { recursive: true });
  for (let page = 0; page < pages; page++) {
    const nameIn = (each) => (page === 0 ? "page-0.md" : `page-${page}-${each % 2}.md`);
    rmSync(join(root, nameIn(version + 1)), { force: true });
    writeFileSync(
      join(root, nameIn(version)),
      `# Page ${page}\n\nThe quokka lives in edition${version}. See [[page-0]].\n`,
    );
  }
  commitAll(root);
  versionOf.set(git(root, "rev-parse", "HEAD").trim(), version);
}

function runPublish() {
  const [program, ...args] = WIKIPLANE;
  const env = { PATH: process.env.PATH, HOME: scratch, WIKIPLANE_DATABASE_URL: database.url() };
  return promisify(execFile)(program, [...args, "publish"], { cwd: root, env });
}

function publishVersion(version) {
  commitVersion(version);
  return runPublish();
}

/** Stops the database once the publish has begun to write, if that is seen in time, and then publishes again. */
async function publishAcrossRestart(version, servers, mode) {
  let hasEnded = false;
  const interrupted = publishVersion(version)
    .catch(() => {})
    .finally(() => {
      hasEnded = true;
    });
  const writers = "SELECT FROM pg_stat_activity WHERE application_name = 'wikiplane' AND backend_xid IS NOT NULL";
  await until(async () => hasEnded || (await database.sql(writers)).length > 0);
  outages++;
  await database.stop(mode);
  await interrupted;
  await database.start();
  const started = performance.now();
  for (const { url } of servers) await until(async () => (await ask(`${url}/search`, { query: "x" })).status === 200);
  times.recoveries.push(performance.now() - started);
  outages++;
  await runPublish();
}

async function keepAsking({ url }, start) {
  for (let at = start; isLoaded; at++) {
    const [path, body] = REQUESTS[at % REQUESTS.length];
    const before = outages;
    const { status, text, ms } = await ask(url + path, body);
    times[status === 200 ? "answers" : "refusals"].push(ms);
    if (status === 200) check(url, path, text);
    else if (status !== 503 || (before === outages && outages % 2 === 0))
      faults.refused.push(`${path}: ${status} ${text}`);
    if (status !== 200) await sleep(10);
  }
}

function check(url, path, text) {
  if (path === "/manifest") return;
  const found = (pattern) => Array.from(text.matchAll(pattern), (match) => match[1]);
  const commits = found(/"commit":"(\w+)"/g);
  const seen = new Set([...commits.map((commit) => versionOf.get(commit)), ...found(/edition(\d+)/g).map(Number)]);
  const [version] = seen;
  const isWhole = path === "/search" ? commits.length === Math.min(SHOWN, pages) : commits.length > 0;
  if (seen.size !== 1 || !isWhole) faults.mixed.push(`${path}: ${text.slice(0, 300)}`);
  const key = `${path} ${version}`;
  if (!firstBodies.has(key)) firstBodies.set(key, text);
  if (firstBodies.get(key) !== text) faults.unlike.push(key);
  answered.add(url + key);
}

async function until(isDone) {
  for (const deadline = Date.now() + PATIENCE_MS; !(await isDone()); await sleep(5))
    if (Date.now() > deadline)
      throw new Error(`Waited in vain for: ${isDone}\n${Object.values(faults).flat().slice(0, 5).join("\n")}`);
}

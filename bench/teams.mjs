// Fills a PostgreSQL of its own with hundreds of planes, then scores and times reads and a publish against it.

import { once } from "node:events";
import { appendFileSync, chmodSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { parseArgs } from "node:util";
import postgres from "postgres";
import { openGraph } from "../dist/index.cjs";
import { startPostgres } from "../test/support/postgres-server.mjs";
import { corporaOf } from "./quality/corpora.mjs";
import { git } from "./support/git.mjs";
import { median, percentile, printTable, timed, WIKIPLANE } from "./support/measure.mjs";
import { commitAll, fill, publish } from "./teams/company.mjs";

const USAGE = `Usage: node bench/teams.mjs <evals folder> <checkouts folder> [options]
  --work <dir>      Keep the database and the indexes here, so that the next run only measures
  --planes <count>  At least this many planes (200)
  --files <count>   And this many files (100000)
The server has PostgreSQL's default settings. POSTGRES_BIN names the folder of its programs, if need be.`;
const REPUBLISH_RUNS = 5;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    work: { type: "string" },
    planes: { type: "string", default: "200" },
    files: { type: "string", default: "100000" },
  },
});
if (positionals.length !== 2) {
  console.error(USAGE);
  process.exit(2);
}
const [evals, checkouts] = positionals.map((path) => resolve(path));
const work = values.work ? resolve(values.work) : mkdtempSync(join(tmpdir(), "wikiplane-teams-"));
mkdirSync(work, { recursive: true });
// The server may run as another user.
chmodSync(work, 0o755);
const { score } = await import(pathToFileURL(join(evals, "score.mjs")));
const server = await startPostgres(join(work, "postgres"));
process.env.WIKIPLANE_DATABASE_URL = server.url();
process.env.HOME = join(work, "home");

try {
  const corpora = corporaOf("code", { evals, checkouts, work: join(work, "corpora") });
  const least = { planes: Number(values.planes), files: Number(values.files) };
  const planes = fill(server.url(), { corpora, checkouts, work, least });
  // What autovacuum would do within minutes, and must not do in the middle of the timing.
  await server.sql("VACUUM ANALYZE");
  const [[size, version]] = await server.sql(
    "SELECT pg_size_pretty(pg_database_size('postgres')), current_setting('server_version')",
  );
  const files = [...planes.values()].reduce((sum, count) => sum + count, 0);
  console.log(`${planes.size} planes, ${files} files, ${size}, PostgreSQL ${version}\n`);
  const [largest] = [...planes].sort((a, b) => b[1] - a[1] || (a[0] < b[0] ? -1 : 1))[0];
  await measureReads(corpora, largest, planes.get(largest));
  measureRepublishing(largest);
  await measureOutages();
} finally {
  await server.stop();
  if (!values.work) rmSync(work, { recursive: true, force: true });
}

async function measureReads(corpora, largest, largestFiles) {
  const questions = corpora.flatMap(({ queries }) => queries);
  const runs = { sqlite: [], own: [] };
  for (const { name, queries } of corpora) {
    runs.sqlite.push(...(await ask(openGraph({ root: join(work, "code", name), watch: true }), queries)));
    runs.own.push(...(await askDatabase(`code-${name}`, queries)));
  }
  const row = (label, run, isScored) => {
    const times = run.map(({ ms }) => ms);
    const ndcg = isScored ? score(questions, run).overall["ndcg@10"].toFixed(4) : "";
    return [label, ndcg, median(times), percentile(times, 0.95), Math.max(...times)];
  };
  const names = ["Request", "Router", "Logger", "parse", "Context", "middleware", "Handler", "serialize"];
  const lookUp = (graph, name, options) => graph.symbolLookup(name, options).then(({ hits }) => hits);
  const lookups = names.map((query) => ({ query }));
  printTable([
    [`${questions.length} questions`, "NDCG@10", "p50 ms", "p95 ms", "most ms"],
    row("SQLite, each of its own repository", runs.sqlite, true),
    row("PostgreSQL, each of its own plane", runs.own, true),
    row(`PostgreSQL, the largest plane (${largestFiles} files)`, await askDatabase(largest, questions)),
    row("PostgreSQL, the planes code-*", await askDatabase("code-*", questions)),
    row("PostgreSQL, all planes", await askDatabase("*", questions)),
    row(`${names.length} symbol lookups, all planes`, await askDatabase("*", lookups, lookUp)),
  ]);
}

/** From a project of no files of its own, through a namespace, as a user would. */
async function askDatabase(glob, questions, read) {
  const root = join(work, "asker");
  rmSync(root, { recursive: true, force: true });
  mkdirSync(root);
  const graph = openGraph({ root, watch: true });
  await graph.addNamespace("team", { database: glob });
  return ask(graph, questions, { namespace: "team" }, read);
}

/** Each question once, after one other that opens the index or the connection. */
async function ask(graph, questions, options = {}, read = (...[, text, rest]) => graph.query(text, rest)) {
  await read(graph, "warming up", options);
  const run = [];
  for (const { id, query } of questions) {
    const started = performance.now();
    const rows = await read(graph, query, { ...options, topK: 10 });
    run.push({ id, ranked: rows.map(({ path }) => path), ms: performance.now() - started });
  }
  await graph.close();
  return run;
}

/** The whole command, after a commit to the source file that has the most lines, and then to take that back. */
function measureRepublishing(plane) {
  const root = join(work, "repositories", plane.replace(/-\d+$/, ""));
  const counts = git(root, "grep", "-c", "", "--", "*.py", "*.ts", "*.go", "*.rs", "*.java", ":!*test*");
  const [path] = counts
    .trim()
    .split("\n")
    .map((line) => line.split(/:(?=\d+$)/))
    .sort((a, b) => b[1] - a[1])[0];
  const original = readFileSync(join(root, path));
  const republish = () => {
    commitAll(root);
    return publish(server.url(), root, "--as", plane);
  };
  republish();
  const runs = Array.from({ length: REPUBLISH_RUNS }, () => {
    // A line at the top moves every symbol and edge of the file.
    writeFileSync(join(root, path), "\n");
    appendFileSync(join(root, path), original);
    const changed = republish();
    writeFileSync(join(root, path), original);
    return [changed, republish()];
  }).flat();
  const times = runs.map(({ ms }) => ms);
  const { changed, relinked, bytes } = runs[0].result;
  console.log(
    `\nRepublishing ${plane} after a change to ${path}: median ${median(times).toFixed(0)} ms, most ${Math.max(...times).toFixed(0)} ms` +
      ` (${changed} changed, ${relinked} relinked, ${(bytes / 1024).toFixed(0)} KiB)`,
  );
}

/** The whole `query` command, in a project that has an answer of its own. */
async function measureOutages() {
  const root = join(work, "asker");
  rmSync(root, { recursive: true, force: true });
  mkdirSync(root);
  writeFileSync(join(root, "notes.md"), "# Routing\n");
  timed([...WIKIPLANE, "ns", "add", "team", "--database", "*"], root);
  timed([...WIKIPLANE, "build"], root);
  const report = (state, url) => {
    const { ms, stdout } = timed([...WIKIPLANE, "query", "routing", "--json"], root, { WIKIPLANE_DATABASE_URL: url });
    const local = JSON.parse(stdout).filter(({ namespace }) => namespace === null);
    console.log(
      `The query command, database ${state}: ${ms.toFixed(0)} ms, ${local.length} of ${JSON.parse(stdout).length} rows local`,
    );
  };
  report("up", server.url());
  const admin = postgres(server.url());
  await admin.begin(async (sql) => {
    await sql`LOCK wikiplane.postings`;
    report("slow (a table is locked)", server.url());
  });
  await admin.end();
  const silent = createServer((socket) => socket.destroy()).listen(0, "127.0.0.1");
  await once(silent, "listening");
  // This process is blocked meanwhile, so the connection is accepted and never answered.
  report("silent", server.url().replace(`:${server.port}/`, `:${silent.address().port}/`));
  silent.close();
  await server.stop();
  report("down", server.url());
}

// node bench/scale.mjs <Django> [<large tree>]
// A monorepo beside Django: cost for each file, a first call during the build, warm calls, an idle server, a new work
// tree and a branch switch. The large tree is indexed in place. Linux only, since it reads /proc.
import { appendFileSync, readFileSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import {
  copyOf,
  median,
  megabytesOf,
  percentile,
  printTable,
  profiled,
  startServer,
  timed,
  WIKIPLANE,
} from "./support/measure.mjs";

const [checkout, large] = process.argv.slice(2).map((path) => resolve(path));
if (!checkout) throw new Error("usage: node bench/scale.mjs <Django> [<large tree>]");
const QUESTION_COUNT = 200;
/** A server collects its garbage after 2 s, and ends its threads after 10 s. */
const SETTLE_MS = 22_000;
const IDLE_MS = 10_000;

const wikiplane = (root, ...args) => JSON.parse(timed([...WIKIPLANE, ...args, "--json"], root).stdout);
const git = (root, ...args) =>
  timed(["git", "-c", "user.name=Bench", "-c", "user.email=bench@example.com", ...args], root);
const forget = (root) => rmSync(join(root, ".wikiplane/cache"), { recursive: true, force: true });

function coldBuild(root) {
  forget(root);
  const cost = profiled([...WIKIPLANE, "build"], root);
  const { sources, categories } = wikiplane(root, "status").stats;
  return {
    ...cost,
    files: sources,
    sourceFiles: categories.module,
    indexMb: megabytesOf(join(root, ".wikiplane/cache")),
  };
}

/** The first words of doc comments, from all over the tree. */
function questionsOf(root) {
  const words = ["return", "create", "check", "parse", "handle", "request", "value", "error", "config", "user"];
  const docs = words.flatMap((word) => wikiplane(root, "query", word, "-n", "200").map((row) => row.summary));
  const sentences = [...new Set(docs.filter((doc) => /^[A-Z][a-z]+ \w+ \w+ \w+/.test(doc)))];
  return sentences.slice(0, QUESTION_COUNT).map((doc) => doc.split(" ").slice(0, 10).join(" "));
}

async function serving(root, questions) {
  const server = await startServer([...WIKIPLANE, "serve"], root);
  await server.call("wiki_query", { question: "warm" });
  const times = [];
  for (const question of questions) times.push((await server.call("wiki_query", { question })).ms);
  const ticks = () => {
    const fields = readFileSync(`/proc/${server.pid}/stat`, "utf8").split(") ")[1].split(" ");
    return Number(fields[11]) + Number(fields[12]);
  };
  await sleep(SETTLE_MS);
  const before = ticks();
  await sleep(IDLE_MS);
  const idle = {
    cpuMs: (ticks() - before) * 10,
    mb: /VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${server.pid}/status`, "utf8"))[1] / 1024,
  };
  await server.stop();
  return { p50: median(times), p95: percentile(times, 0.95), ...idle };
}

const django = copyOf(checkout, "wikiplane");
git(django, "init", "-q", "-b", "bench");
git(django, "add", "-A");
git(django, "commit", "-q", "--allow-empty", "-m", "All");
const small = [coldBuild(django), coldBuild(django), coldBuild(django)].sort((a, b) => a.seconds - b.seconds)[1];
const questions = questionsOf(django);
const columns = [["Django", small, await serving(django, questions)]];
forget(django);
const afterBuilding = await serving(django, questions);

const tree = `${django}-tree`;
git(django, "worktree", "add", "-q", "-b", "side", tree);
const seeded = timed([...WIKIPLANE, "build"], tree).ms / 1000;
const edited = git(tree, "ls-files", "*.py")
  .stdout.split("\n")
  .filter((path, at) => path && at % 135 === 0);
for (const path of edited) appendFileSync(join(tree, path), "\n\ndef added_on_a_branch():\n    pass\n");
git(tree, "commit", "-q", "-a", "-m", "Edit");
wikiplane(tree, "build");
git(tree, "checkout", "-q", "-b", "back", "HEAD~1");
const switched = timed([...WIKIPLANE, "build", "--json"], tree);

if (large) {
  forget(large);
  const server = await startServer([...WIKIPLANE, "serve"], large);
  const { ms, text } = await server.call("wiki_query", { question: "how is a session cookie signed?" });
  console.log(`First call during the build, after ${(ms / 1000).toFixed(1)} s:\n${text}\n`);
  await server.stop();
  columns.push(["large", coldBuild(large), await serving(large, questionsOf(large))]);
}

const row = (label, of) => [label, ...columns.map(([, build, served]) => of({ ...build, ...served }))];
printTable([
  ["", ...columns.map(([name]) => name)],
  row("Indexed files", ({ files }) => String(files)),
  row("Source files", ({ sourceFiles }) => String(sourceFiles)),
  row("Cold build, s", ({ seconds }) => seconds),
  row("  ms for each indexed file", ({ seconds, files }) => (1000 * seconds) / files),
  row("  ms for each source file", ({ seconds, sourceFiles }) => (1000 * seconds) / sourceFiles),
  row("CPU, s", ({ cpuSeconds }) => cpuSeconds),
  row("Peak memory, MB", ({ peakMb }) => peakMb),
  row("  KB for each indexed file", ({ peakMb, files }) => (1024 * peakMb) / files),
  row("Index, MB", ({ indexMb }) => indexMb),
  row("Warm wiki_query, p50 ms", ({ p50 }) => p50),
  row("  p95 ms", ({ p95 }) => p95),
  row("Idle server, MB", ({ mb }) => mb),
  row(`  CPU ms in ${IDLE_MS / 1000} s`, ({ cpuMs }) => cpuMs),
]);
console.log(
  `Idle on Django after the server itself built the index: ${afterBuilding.mb.toFixed(0)} MB, ${afterBuilding.cpuMs} CPU ms`,
);
console.log(`New work tree: ${seeded.toFixed(2)} s, ${((100 * seeded) / small.seconds).toFixed(0)}% of a cold build`);
console.log(
  `Branch switch: ${JSON.parse(switched.stdout).ingested} files read of ${edited.length} changed, ${switched.ms.toFixed(0)} ms`,
);

// Many clients on the context server while its files change. Linux only.
//   node bench/http-load.mjs [seconds = 60] [clients = 50] [pages = 2000]
import { rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { ask, scratch, startWikiplane, verdict } from "./support/http.mjs";
import { madeWiki } from "./support/made-wiki.mjs";
import { median, percentile } from "./support/measure.mjs";

const [seconds = 60, clients = 50, pages = 2000] = process.argv.slice(2).map(Number);
const CHANGE_EVERY_MS = 200;
const MOST_GROWTH = 1.1;

const root = join(scratch, "wiki");
const wiki = madeWiki(root, pages);
const { url, memory, cpuMs, stop } = await startWikiplane(root, "--enable-a2a-compat");
const pathAt = (turn) => wiki.paths[(turn * 31) % wiki.paths.length];
const REQUESTS = [
  ...Array.from({ length: 6 }, () => () => ["/query", { query: wiki.question() }]),
  ...Array.from({ length: 4 }, () => (turn) => [`/read/${pathAt(turn)}`]),
  () => ["/search", { query: wiki.question() }],
  () => [
    "/mcp",
    { id: 1, method: "tools/call", params: { name: "llmwiki_context", arguments: { query: wiki.question() } } },
  ],
  () => ["/message:send", { text: wiki.question() }],
  (turn) => [`/graph/neighborhood?seed=${pathAt(turn)}`],
  () => ["/graph"],
  () => ["/source-bundle"],
  () => ["/health"],
];

const end = Date.now() + seconds * 1000;
const [times, errors, stale, samples] = [[], [], [], []];
let changes = 0;

async function client(first) {
  for (let turn = first; Date.now() < end; turn++) {
    const [path, body] = REQUESTS[turn % REQUESTS.length](turn);
    const reply = await ask(url + path, body).catch((error) => ({ text: error.message }));
    if (reply.status === 200 && !reply.json().error) times.push(reply.ms);
    else errors.push(`${path}: ${reply.status} ${reply.text.slice(0, 100)}`);
  }
}

/** Edits, adds and removes pages. Each edit must show in the request that follows it. */
async function editor() {
  const checks = [];
  for (; Date.now() < end; changes++) {
    const [path, mark] = [pathAt(changes), `Revision ${changes}.`];
    wiki.rewrite(path, mark);
    if (changes % 5 === 0) wiki.write("concepts/passing.md", `# Passing\n\n${mark}\n`);
    if (changes % 5 === 3) rmSync(join(root, "concepts/passing.md"));
    checks.push(ask(`${url}/read/${path}`).then(({ text }) => text.includes(mark) || stale.push(path)));
    samples.push(memory().nowMb);
    await sleep(CHANGE_EVERY_MS);
  }
  await Promise.all(checks);
}

await Promise.all([editor(), ...Array.from({ length: clients }, (_, at) => client(at))]);
const quarters = [0, 1, 2, 3].map((at) =>
  median(samples.slice((at * samples.length) / 4, ((at + 1) * samples.length) / 4)),
);
const [p50, p95] = [median(times), percentile(times, 0.95)].map(Math.round);
console.log(
  `${times.length} requests by ${clients} clients in ${seconds} s, p50 ${p50} ms, p95 ${p95} ms; ${changes} edits`,
);
console.log(`The server took ${(cpuMs() / times.length).toFixed(1)} ms of CPU for each`);
console.log(`Memory by quarter of the run, MB: ${quarters.map(Math.round).join(", ")}`);
verdict("no error", errors.slice(0, 10));
verdict("every edit showed in the next request", stale.slice(0, 10));
verdict("memory is flat after the first quarter", quarters[3] <= quarters[1] * MOST_GROWTH ? [] : ["it grew"]);
await stop();

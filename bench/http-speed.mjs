// The context server beside llmwiki-serve with its defaults, on the same made wiki, taking turns. Linux only.
//   LLMWIKI_SERVE=/path/to/llmwiki-serve node bench/http-speed.mjs [pages = 2000] [queries = 100]

import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { freePort } from "../test/support/free-port.mjs";
import { ask, scratch, startHttp, startWikiplane, verdict } from "./support/http.mjs";
import { madeWiki } from "./support/made-wiki.mjs";
import { median, percentile, printTable, profiled, WIKIPLANE } from "./support/measure.mjs";

const [pages = 2000, queries = 100] = process.argv.slice(2).map(Number);
const [STARTS, WARM_UP, EDITS] = [5, 5, 5];
const { LLMWIKI_SERVE } = process.env;

async function startPeer(folder) {
  const port = await freePort();
  return startHttp([LLMWIKI_SERVE, "serve", folder, "--port", `${port}`], port);
}

const starters = { wikiplane: startWikiplane, ...(LLMWIKI_SERVE && { "llmwiki-serve": startPeer }) };
const tools = Object.keys(starters).map((name) => ({
  name,
  wiki: madeWiki(join(scratch, name), pages),
  starts: [],
  times: [],
  edits: [],
}));
// Files younger than the clock's tick are read twice, which no wiki that was written earlier would pay for.
await sleep(2500);
for (let turn = 1; turn <= STARTS; turn++) {
  for (const tool of tools) {
    tool.server = await starters[tool.name](join(scratch, tool.name));
    const healthMs = tool.server.startMs;
    tool.starts.push({ healthMs, answerMs: healthMs + (await query(tool, tool.wiki.question())).ms });
    if (turn < STARTS) await tool.server.stop();
  }
}

async function query({ name, server }, text) {
  const reply = await ask(`${server.url}/query`, { query: text });
  if (reply.status !== 200 || !reply.json().answerable) throw new Error(`${name} did not answer "${text}"`);
  return reply;
}

for (const tool of tools) tool.cpuMs = -tool.server.cpuMs();
for (let turn = 0; turn < WARM_UP + queries; turn++) {
  for (const tool of tools) {
    const { ms } = await query(tool, tool.wiki.question());
    if (turn >= WARM_UP) tool.times.push(ms);
  }
}
for (const tool of tools) {
  tool.nowMb = tool.server.memory().nowMb;
  tool.cpuMs += tool.server.cpuMs();
}
for (let turn = 0; turn < EDITS; turn++) {
  for (const tool of tools) {
    const [path, word] = [tool.wiki.paths[turn * 7], `quixel${"abcde"[turn]}fresh`];
    await sleep(300);
    tool.wiki.rewrite(path, word);
    const reply = await query(tool, word);
    if (reply.json().evidence[0].path !== path) throw new Error(`${tool.name} did not show the edit`);
    tool.edits.push(reply.ms);
  }
}

const figures = tools.map(({ server, starts, times, edits, nowMb, cpuMs }) => ({
  "cold start to /health, ms": median(starts.map(({ healthMs }) => healthMs)),
  "cold start to an answer, ms": median(starts.map(({ answerMs }) => answerMs)),
  "/query p50, ms": median(times),
  "/query p95, ms": percentile(times, 0.95),
  "/query CPU, mean ms": cpuMs / (WARM_UP + queries),
  "memory after the queries, MB": nowMb,
  "the server's peak memory, MB": server.memory().peakMb,
  "request after an edit, median ms": median(edits),
  "request after an edit, worst ms": Math.max(...edits),
}));
const [ours, theirs] = figures;
const rows = Object.keys(ours).map((name) => [
  name,
  ...figures.map((each) => each[name]),
  ...(theirs ? [theirs[name] / ours[name]] : []),
]);
printTable([[`${pages} pages`, ...tools.map(({ name }) => name), ...(theirs ? ["ratio"] : [])], ...rows]);
const least = {
  "cold start to /health, ms": 3,
  "cold start to an answer, ms": 3,
  "/query p50, ms": 20,
  "/query p95, ms": 20,
  "memory after the queries, MB": 2,
};
for (const [name, ratio] of theirs ? Object.entries(least) : []) {
  verdict(`${name}: ${ratio}x`, theirs[name] / ours[name] >= ratio ? [] : ["not reached"]);
}
verdict("an edit shows within 100 ms", ours["request after an edit, worst ms"] <= 100 ? [] : ["not reached"]);
await Promise.all(tools.map(({ server }) => server.stop()));
const { peakMb } = profiled([...WIKIPLANE, "serve", join(scratch, "wikiplane"), "--index-only"]);
console.log(`Our first build runs in a process of its own, which peaks at ${peakMb.toFixed(0)} MB and then exits.`);

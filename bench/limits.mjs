// Tries each stated limit at its edge, where the work must succeed, and one past it, where the refusal must be quick and
// name the limit. Each run has a capped heap and time. Needs GNU time and timeout.
// Usage: node bench/limits.mjs [words of a limit's name]...
import { spawn } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { CASES } from "./limits/cases.mjs";
import { COMMAND_CASES } from "./limits/command-cases.mjs";
import { SITE } from "./limits/inputs.mjs";
import { printTable, WIKIPLANE } from "./support/measure.mjs";

const HEAP_MB = 1024;
const WALL_SECONDS = 400;
const QUICK_CPU_SECONDS = 2;

function start(folder, args) {
  const [node, cli] = WIKIPLANE;
  const capped = [
    "timeout",
    "--foreground",
    String(WALL_SECONDS),
    node,
    `--max-old-space-size=${HEAP_MB}`,
    cli,
    ...args,
  ];
  const report = join(folder, "time.txt");
  const child = spawn("/usr/bin/time", ["-q", "-f", "%U %S %M", "-o", report, ...capped], {
    cwd: join(folder, "project"),
    env: {
      PATH: process.env.PATH,
      HOME: folder,
      LLMWIKI_PROVIDER: "ollama",
      OLLAMA_HOST: SITE,
      LLMWIKI_TRUSTED_WRITE: "mill",
    },
    detached: true,
  });
  const run = { child, text: "" };
  for (const stream of [child.stdout, child.stderr])
    stream.on("data", (chunk) => {
      run.text += chunk;
    });
  run.done = new Promise((resolve) => child.on("close", resolve)).then((status) => {
    const [user, system, peakKb] = readFileSync(report, "utf8").trim().split(" ").map(Number);
    return { status, text: run.text, cpuSeconds: user + system, peakMb: peakKb / 1024 };
  });
  return run;
}

/** Sends one request to the server that `run` starts, and stops it. */
async function ask(run, { path, body }) {
  const url = await new Promise((resolve, reject) => {
    const look = () => {
      const address = /http:\/\/127\.0\.0\.1:\d+(?=\D)/.exec(run.text);
      if (address) resolve(address[0]);
    };
    for (const stream of [run.child.stdout, run.child.stderr]) stream.on("data", look);
    run.done.then(({ text }) => reject(new Error(text)));
  });
  const reply = await fetch(url + path, { method: "POST", headers: { "content-type": "application/json" }, body });
  const text = `${reply.status} ${await reply.text()}`;
  // GNU time ignores this signal, and so lives to report.
  process.kill(-run.child.pid, "SIGINT");
  return { ...(await run.done), status: 0, text };
}

function callTool({ stdin, stdout }, params) {
  const send = (message) => stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
  const clientInfo = { name: "bench", version: "1" };
  send({ id: 1, method: "initialize", params: { protocolVersion: "2025-06-18", capabilities: {}, clientInfo } });
  send({ id: 2, method: "tools/call", params });
  stdout.on("data", (chunk) => String(chunk).includes('"id":2') && stdin.end());
}

async function attempt({ files = {}, args, request, call, runs = 1 }) {
  const folder = mkdtempSync(join(tmpdir(), "wikiplane-limits-"));
  try {
    for (const [name, content] of Object.entries({ "readme.md": "A needle.\n", ...files })) {
      const path = join(folder, "project", name);
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, content);
    }
    for (let earlier = 1; earlier < runs; earlier++) await start(folder, args).done;
    const run = start(folder, args);
    if (call) callTool(run.child, call);
    return await (request ? ask(run, request) : run.done);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

const words = process.argv.slice(2);
const rows = [["Limit", "At it: CPU s", "peak MB", "Past it: CPU s", "peak MB", ""]];
for (const { name, limit, given, works, refusal, quickSeconds = QUICK_CPU_SECONDS } of [...CASES, ...COMMAND_CASES]) {
  if (words.length > 0 && !words.some((word) => name.includes(word))) continue;
  const [edge, past] = [await attempt(given(limit)), await attempt(given(limit + 1))];
  const faults = [
    (edge.status !== 0 || !works.test(edge.text) || refusal.test(edge.text)) && `at the edge: ${edge.text}`,
    (past.status > 2 || !refusal.test(past.text) || /\n\s+at /.test(past.text)) && `past it: ${past.text}`,
    past.cpuSeconds > quickSeconds && "the refusal is slow",
  ].filter(Boolean);
  for (const fault of faults) console.error(`${name}: ${fault.replace(/\s+/g, " ").slice(0, 500)}`);
  rows.push([name, edge.cpuSeconds, edge.peakMb, past.cpuSeconds, past.peakMb, faults.length > 0 ? "FAILS" : "holds"]);
  if (faults.length > 0) process.exitCode = 1;
}
printTable(rows);
process.exit();

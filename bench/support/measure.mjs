// What the speed benchmarks share: a scratch copy, a clean environment, timing, and a table.
import { spawn, spawnSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

export const WIKIPLANE = [process.execPath, fileURLToPath(new URL("../../dist/cli.cjs", import.meta.url))];

const scratch = mkdtempSync(join(tmpdir(), "wikiplane-bench-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true, maxRetries: 5 }));
mkdirSync(join(scratch, "home"));

// Extra certificates alone add 60 ms to each start of Node.
const { NODE_EXTRA_CA_CERTS: _, ...inherited } = process.env;
const env = {
  ...inherited,
  HOME: join(scratch, "home"),
  DO_NOT_TRACK: "1",
  CODEGRAPH_TELEMETRY: "0",
  CODEGRAPH_NO_UPDATE_CHECK: "1",
  CODEGRAPH_NO_DOWNLOAD: "1",
  CODEGRAPH_DAEMON_IDLE_TIMEOUT_MS: "500",
};

/** A copy for one tool, so that no tool sees another's index and the checkout stays as it is. */
export function copyOf(checkout, tool) {
  const copy = join(scratch, tool, basename(checkout));
  cpSync(checkout, copy, {
    recursive: true,
    verbatimSymlinks: true,
    filter: (path) => !/[\\/]\.(?:wikiplane|codegraph)$/.test(path),
  });
  if (existsSync(join(copy, ".git"))) spawnSync("git", ["status", "--porcelain"], { cwd: copy, env });
  return copy;
}

export const median = (values) => percentile(values, 0.5);
export const percentile = (values, share) => values.toSorted((a, b) => a - b)[Math.floor((values.length - 1) * share)];

/** Wall time in milliseconds, and the output. */
export function timed([program, ...args], cwd, variables = {}) {
  const started = performance.now();
  const { status, stdout, stderr, error } = spawnSync(program, args, {
    cwd,
    env: { ...env, ...variables },
    encoding: "utf8",
    maxBuffer: 1 << 28,
  });
  if (status !== 0) throw new Error(`${program} ${args.join(" ")} failed: ${error?.message ?? stderr}`);
  return { ms: performance.now() - started, stdout };
}

/** Adds CPU seconds and peak memory, from GNU time. */
export function profiled(command, cwd) {
  const report = join(scratch, "time.txt");
  const { ms } = timed(["/usr/bin/time", "-f", "%U %S %M", "-o", report, ...command], cwd);
  const [user, system, peakKb] = readFileSync(report, "utf8").trim().split(" ").map(Number);
  return { seconds: ms / 1000, cpuSeconds: user + system, peakMb: peakKb / 1024 };
}

export function megabytesOf(path) {
  const stats = statSync(path);
  return stats.isDirectory()
    ? readdirSync(path).reduce((sum, name) => sum + megabytesOf(join(path, name)), 0)
    : stats.size / 2 ** 20;
}

/** Starts an MCP server and shakes hands. The client is a few lines, so that its own start-up is not timed. */
export async function startServer([program, ...args], cwd) {
  const child = spawn(program, args, { cwd, env, stdio: ["pipe", "pipe", "ignore"] });
  const waiting = new Map();
  let lastId = 0;
  createInterface({ input: child.stdout }).on("line", (line) => {
    const message = JSON.parse(line);
    waiting.get(message.id)?.(message.result ?? message.error);
  });
  const send = (message) => child.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
  const request = (method, params) =>
    new Promise((resolve) => {
      waiting.set(++lastId, resolve);
      send({ id: lastId, method, params });
    });
  await request("initialize", {
    protocolVersion: "2025-06-18",
    capabilities: {},
    clientInfo: { name: "bench", version: "1" },
  });
  send({ method: "notifications/initialized" });
  return {
    pid: child.pid,
    request,
    async call(name, input) {
      const started = performance.now();
      const { isError, content } = await request("tools/call", { name, arguments: input });
      if (isError) throw new Error(content[0].text);
      return { ms: performance.now() - started, text: content[0].text };
    },
    stop: () => new Promise((resolve) => child.on("close", resolve).stdin.end()),
  };
}

export function printTable(rows) {
  const cells = rows.map((row) =>
    row.map((cell) => (typeof cell === "number" ? cell.toFixed(cell < 30 ? 2 : 0) : (cell ?? ""))),
  );
  const widths = cells[0].map((_, column) => Math.max(...cells.map((row) => (row[column] ?? "").length)));
  for (const row of cells)
    console.log(row.map((cell, column) => cell[column === 0 ? "padEnd" : "padStart"](widths[column])).join("  "));
}

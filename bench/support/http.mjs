// What the checks of the context server share: starting a server on a free port, asking it, and keeping score.

import { spawn } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { Agent, request } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { freePort } from "../../test/support/free-port.mjs";
import { WIKIPLANE } from "./measure.mjs";

export const scratch = mkdtempSync(join(tmpdir(), "wikiplane-http-"));
const agent = new Agent({ keepAlive: true });
const children = new Set();
process.on("exit", () => {
  for (const child of children) child.kill("SIGKILL");
  rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
});

/** A GET, or with a body a POST. The client is bare, so that little of the time is its own. */
export function ask(url, body, headers = {}) {
  const started = performance.now();
  return new Promise((resolve, reject) => {
    const options = {
      agent,
      method: body ? "POST" : "GET",
      headers: { "content-type": "application/json", ...headers },
    };
    const sent = request(url, options, (response) => {
      const chunks = [];
      response.on("data", (chunk) => chunks.push(chunk)).on("error", reject);
      response.on("end", () => {
        const [ms, text] = [performance.now() - started, Buffer.concat(chunks).toString()];
        resolve({ status: response.statusCode, ms, text, json: () => JSON.parse(text) });
      });
    });
    sent.on("error", reject).end(body && JSON.stringify(body));
  });
}

/** Starts a program with an empty home, and so an empty cache, and waits until `/health` answers. */
export async function startHttp([program, ...args], port, env = {}) {
  const home = mkdtempSync(join(scratch, "home-"));
  mkdirSync(join(home, "work"));
  const started = performance.now();
  const child = spawn(program, args, {
    cwd: join(home, "work"),
    env: { PATH: process.env.PATH, HOME: home, DO_NOT_TRACK: "1", ...env },
    stdio: ["ignore", "ignore", "pipe"],
  });
  children.add(child);
  let said = "";
  child.stderr.on("data", (chunk) => {
    said = (said + chunk).slice(-2000);
  });
  const closed = new Promise((resolve) => child.on("close", resolve));
  const url = `http://127.0.0.1:${port}`;
  while ((await ask(`${url}/health`).catch(() => undefined))?.status !== 200) {
    if (child.exitCode !== null) throw new Error(`${program} stopped: ${said}`);
    await sleep(20);
  }
  return {
    url,
    startMs: performance.now() - started,
    /** From /proc, so only on Linux. */
    memory: () => ({ nowMb: megabytes(child.pid, "VmRSS"), peakMb: megabytes(child.pid, "VmHWM") }),
    cpuMs: () => {
      const [user, system] = readFileSync(`/proc/${child.pid}/stat`, "utf8").split(") ")[1].split(" ").slice(11, 13);
      return (Number(user) + Number(system)) * 10;
    },
    stop: () => child.kill("SIGTERM") && closed,
  };
}

export async function startWikiplane(folder, ...flags) {
  const port = await freePort();
  return startHttp([...WIKIPLANE, "serve", folder, "--port", `${port}`, ...flags], port);
}

function megabytes(pid, field) {
  return Number(new RegExp(`${field}:\\s+(\\d+)`).exec(readFileSync(`/proc/${pid}/status`, "utf8"))[1]) / 1024;
}

/** Prints one line, and makes the script fail if there are faults. */
export function verdict(name, faults) {
  console.log(
    `${faults.length === 0 ? "ok    " : "FAILED"} ${name}${faults.map((fault) => `\n         ${fault}`).join("")}`,
  );
  if (faults.length > 0) process.exitCode = 1;
}

export function usage(line) {
  console.error(`Usage: node ${line}`);
  process.exit(2);
}

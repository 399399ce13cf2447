// Ways to make the binary's own process go wrong.
import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { expect } from "vitest";
import { BINARY } from "./project.js";

const PRELOAD = fileURLToPath(new URL("fault-preload.cjs", import.meta.url));

/** `on` is a pattern for the call's name and the paths that it is given. */
export function runWithFault({ root, env }, kind, on, ...args) {
  const { status, stdout, stderr, output } = spawnSync(process.execPath, ["--require", PRELOAD, BINARY, ...args], {
    cwd: root,
    encoding: "utf8",
    env: { ...env, FAULT: JSON.stringify({ kind, on }) },
    stdio: ["ignore", "pipe", "pipe", "pipe"],
  });
  expect(output[3]).toContain('"call"');
  return { status, stdout, stderr };
}

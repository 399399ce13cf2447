// Ways to make the binary's own process go wrong.

import { spawnSync } from "node:child_process";
import { join } from "node:path";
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

/** The variables with which the binary runs `code` before its own. */
export function preloading({ root, write }, code) {
  write({ "../preload.cjs": code });
  return { NODE_OPTIONS: `--require ${JSON.stringify(join(root, "../preload.cjs"))}` };
}

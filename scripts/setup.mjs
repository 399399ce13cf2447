// Makes a clone ready to run: installs and builds, if what is there is missing or out of date.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { buildDigest, digestOf, projectRoot } from "./source-digest.mjs";

const holds = (file, digest) => existsSync(file) && readFileSync(file, "utf8") === digest;

function run(command) {
  // Standard output is kept for the answer.
  const { status } = spawnSync(command, { cwd: projectRoot, shell: true, stdio: ["ignore", 2, 2] });
  if (status !== 0) process.exit(status ?? 1);
}

const installed = join(projectRoot, "node_modules", ".installed");
if (!holds(installed, digestOf("package-lock.json"))) {
  run("npm ci --ignore-scripts --include=dev --no-audit --no-fund --loglevel=error");
  writeFileSync(installed, digestOf("package-lock.json"));
}
if (!holds(join(projectRoot, "dist", ".built"), buildDigest())) run("node scripts/build.mjs");

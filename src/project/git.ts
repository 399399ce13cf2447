import { existsSync } from "node:fs";
import { join } from "node:path";
import { programPath } from "./processes.js";
import { foldersUp } from "./root.js";

/** A git hook sets these for its own repository, which need not be the one that we ask about. */
const REPOSITORY_VARIABLES = ["GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_PREFIX", "GIT_COMMON_DIR"];

export interface GitResult {
  /** Undefined if git could not be started. */
  status: number | undefined;
  output: Buffer;
  error: string;
}

/** The top of the work tree that holds a folder. */
export function workTreeOf(folder: string): string | undefined {
  return foldersUp(folder).find((candidate) => existsSync(join(candidate, ".git")));
}

/** Starts git at once, and never rejects. */
export function git(folder: string, args: string[], input?: string): Promise<GitResult> {
  const env: NodeJS.ProcessEnv = { ...process.env, GIT_OPTIONAL_LOCKS: "0", LC_ALL: "C" };
  for (const name of REPOSITORY_VARIABLES) delete env[name];
  // Loaded here because a project without git need not pay for it. The setting could run a program of the repository's.
  const child = process
    .getBuiltinModule("node:child_process")
    .spawn(programPath("git"), ["-C", folder, "-c", "core.fsmonitor=false", ...args], {
      env,
      windowsHide: true,
      stdio: [input === undefined ? "ignore" : "pipe", "pipe", "pipe"],
    });
  return new Promise((resolve) => {
    const output: Buffer[] = [];
    let error = "";
    child.stdout?.on("data", (chunk: Buffer) => output.push(chunk));
    child.stderr?.on("data", (chunk: Buffer) => {
      error += chunk;
    });
    child.stdin?.on("error", () => {}).end(input);
    child.on("error", (cause) => resolve({ status: undefined, output: Buffer.alloc(0), error: cause.message }));
    child.on("close", (status) => resolve({ status: status ?? 1, output: Buffer.concat(output), error: error.trim() }));
  });
}

/** The entries of `-z` output, in which git quotes nothing. */
export function entriesOf(output: Buffer): string[] {
  return output.length === 0 ? [] : output.toString("utf8", 0, output.length - 1).split("\0");
}

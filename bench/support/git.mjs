import { execFileSync } from "node:child_process";

const IDENTITY = ["-c", "user.name=Bench", "-c", "user.email=bench@example.com"];

export function git(cwd, ...args) {
  return execFileSync("git", [...IDENTITY, ...args], { cwd, encoding: "utf8", maxBuffer: 1 << 28, stdio: "pipe" });
}

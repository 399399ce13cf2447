// What the agent hook costs beyond starting Node. It builds the project's index, so give it a copy.
// Usage: node bench/hook.mjs <project> [runs]
import { execFileSync, spawnSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { countTokens } from "gpt-tokenizer";

const BINARY = fileURLToPath(new URL("../dist/cli.cjs", import.meta.url));
const PATTERNS = ["get_queryset", "class\\s+\\w+Middleware", "csrf token", "def save", "migration autodetector"];

const [folder, runs = "30"] = process.argv.slice(2);
if (!folder) {
  console.error("Usage: node bench/hook.mjs <project> [runs]");
  process.exit(2);
}
const cwd = resolve(folder);
execFileSync(process.execPath, [BINARY, "build", "--quiet", "--root", cwd], { stdio: "inherit" });

function timed(args, event) {
  const start = performance.now();
  const { stdout } = spawnSync(process.execPath, args, { input: JSON.stringify({ cwd, ...event }), encoding: "utf8" });
  return { ms: performance.now() - start, said: stdout && JSON.parse(stdout).hookSpecificOutput.additionalContext };
}

const grep = (session_id, pattern) =>
  timed([BINARY, "hook"], { session_id, tool_name: "Grep", tool_input: { pattern } });
const reminded = randomUUID();
grep(reminded, "first");
const cases = [
  { name: "node -e 0", run: () => timed(["-e", "0"]) },
  {
    name: "silent: not a search",
    run: () => timed([BINARY, "hook"], { tool_name: "Bash", tool_input: { command: "npm test" } }),
  },
  { name: "silent: cooling down", run: () => grep(reminded, "again") },
  { name: "speaking", speaks: true, run: (round) => grep(randomUUID(), PATTERNS[round % PATTERNS.length]) },
].map((entry) => ({ ...entry, results: [] }));

// The cases take turns, so that a busy moment slows them all alike.
for (let round = 0; round < Number(runs); round++) for (const { run, results } of cases) results.push(run(round));

const median = (results) => results.map(({ ms }) => ms).sort((a, b) => a - b)[results.length >> 1];
for (const { name, speaks = false, results } of cases) {
  if (results.some(({ said }) => Boolean(said) !== speaks)) throw new Error(`"${name}" did not behave as named.`);
  const extra = median(results) - median(cases[0].results);
  const tokens = speaks ? `, at most ${Math.max(...results.map(({ said }) => countTokens(said)))} tokens` : "";
  console.log(
    `${name.padEnd(22)} median ${median(results).toFixed(1)} ms (${extra < 0 ? "" : "+"}${extra.toFixed(1)})${tokens}`,
  );
}

// A cold build and a shell query on a folder of Markdown, beside qmd's, taking turns. Run it on a quiet machine.
// Usage: node bench/docs-speed.mjs <checkout of rust-lang/rfcs> <qmd's package folder> [rounds]
// qmd needs Node 24: npm install --ignore-scripts @tobilu/qmd
import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

const QUESTIONS = [
  "non-lexical lifetimes",
  "async await syntax",
  "const generics",
  "edition migration",
  "inline assembly",
];
const WANTED_SPEED_UP = 2;

const [corpus, qmdFolder, rounds = "3"] = process.argv.slice(2);
if (!qmdFolder) {
  console.error("Usage: node bench/docs-speed.mjs <corpus> <qmd's package folder> [rounds]");
  process.exit(2);
}
const scratch = mkdtempSync(join(tmpdir(), "wikiplane-bench-"));
const [root, home] = [join(scratch, "docs"), join(scratch, "home")];
const env = { PATH: `${dirname(process.execPath)}:${process.env.PATH}`, HOME: home, DO_NOT_TRACK: "1" };
const tools = {
  wikiplane: {
    script: fileURLToPath(new URL("../dist/cli.cjs", import.meta.url)),
    build: ["build"],
    query: (question) => ["query", question, "--json"],
  },
  qmd: {
    script: resolve(qmdFolder, JSON.parse(readFileSync(join(qmdFolder, "package.json"), "utf8")).bin.qmd),
    build: ["collection", "add", root, "--name", "docs"],
    query: (question) => ["search", question, "-n", "10", "--format", "json"],
  },
};

function seconds(script, args) {
  const start = performance.now();
  const { status, stderr } = spawnSync(process.execPath, [script, ...args], { cwd: root, env, encoding: "utf8" });
  if (status !== 0) throw new Error(`${script} ${args.join(" ")} exited ${status}: ${stderr}`);
  return (performance.now() - start) / 1000;
}

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
const times = { build: { wikiplane: [], qmd: [] }, query: { wikiplane: [], qmd: [] } };
try {
  cpSync(corpus, root, { recursive: true });
  for (let round = 0; round < Number(rounds); round++) {
    for (const [name, { script, build, query }] of Object.entries(tools)) {
      for (const folder of [home, join(root, ".wikiplane")]) rmSync(folder, { recursive: true, force: true });
      mkdirSync(home);
      times.build[name].push(seconds(script, build));
      for (const question of QUESTIONS) times.query[name].push(seconds(script, query(question)));
    }
  }
} finally {
  rmSync(scratch, { recursive: true, force: true });
}

for (const [task, { wikiplane, qmd }] of Object.entries(times)) {
  const [ours, theirs] = [median(wikiplane), median(qmd)];
  console.log(`${task}: wikiplane ${ours.toFixed(3)} s, qmd ${theirs.toFixed(3)} s, ${(theirs / ours).toFixed(2)}x`);
  if (theirs / ours < WANTED_SPEED_UP) process.exitCode = 1;
}

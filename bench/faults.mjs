// Kills and full disks at random points of build, compile, approve, import and install, in eight processes at once.
// Usage: node bench/faults.mjs [--faults 200] [--seed 1] [--round N] [--small-disk FOLDER]
// FOLDER is on a file system of its own of 16 to 256 MiB, such as a tmpfs, which the run really fills. Without it,
// SQLite's writes are stopped by `ulimit -f`. The seed fixes the faults, but not how the processes interleave.
import { execFileSync, spawn } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, realpathSync, rmSync, statfsSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { author } from "../test/support/scripted-author.mjs";
import { startModel } from "../test/support/scripted-model.mjs";
import { differences, filesOf, tornFiles, unclearErrors, wrongAnswers } from "./faults/checks.mjs";
import { BUNDLES, JOBS, makeProject, write } from "./faults/project.mjs";
import { printTable, WIKIPLANE } from "./support/measure.mjs";

const PRELOAD = fileURLToPath(new URL("../test/support/fault-preload.cjs", import.meta.url));
const WAVES = 3;
const MAX_SMALL_DISK_BYTES = 256 << 20;
const KINDS = { kill: "kill -9", late: "kill -9, timed", full: "ENOSPC", fill: "disk filled", limit: "ulimit -f" };

const text = { type: "string" };
const { values } = parseArgs({ options: { faults: text, seed: text, round: text, "small-disk": text } });
const smallDisk = values["small-disk"];
if (smallDisk && statfsSync(smallDisk).blocks * statfsSync(smallDisk).bsize > MAX_SMALL_DISK_BYTES)
  throw new Error(`${smallDisk} is on a disk of over 256 MiB, which this will not fill.`);

const scratch = realpathSync(mkdtempSync(join(tmpdir(), "wikiplane-faults-")));
const stage = realpathSync(mkdtempSync(join(smallDisk ?? scratch, "stage-")));
process.on("exit", () => {
  for (const folder of [stage, scratch]) rmSync(folder, { recursive: true, force: true });
});
const root = join(stage, "harbour");
const model = await startModel(author);
const env = { PATH: process.env.PATH, HOME: scratch, WIKIPLANE_CACHE_DIR: join(scratch, "cache"), ...model.env() };
process.env.WIKIPLANE_CACHE_DIR = env.WIKIPLANE_CACHE_DIR;

/** Resolves to what the process printed, how many calls it made, and the one at which it met its fault. */
function start(args, fault = {}) {
  const [node, binary] = WIKIPLANE;
  const command = [node, "--require", PRELOAD, binary, ...args];
  const limit = ["sh", "-c", `ulimit -f ${Math.ceil(fault.share ** 2 * 300)}; exec "$@"`, "sh"];
  const [program, ...words] = fault.kind === "limit" ? [...limit, ...command] : command;
  const options = {
    cwd: root,
    env: { ...env, FAULT: JSON.stringify(fault) },
    stdio: ["ignore", "pipe", "pipe", "pipe"],
  };
  const child = spawn(program, words, options);
  if (fault.kind === "late")
    child.stdio[3].once("data", () => setTimeout(() => child.kill("SIGKILL"), fault.share * 20));
  const printed = ["", "", ""];
  for (const at of printed.keys()) child.stdio[at + 1].on("data", (chunk) => (printed[at] += chunk));
  return new Promise((resolve) =>
    child.on("close", (status) => {
      if (fault.ballast) rmSync(fault.ballast, { force: true });
      const [stdout, stderr, news] = printed;
      resolve(
        Object.assign(
          { status, stdout, stderr },
          ...news
            .split("\n")
            .filter(Boolean)
            .map((line) => JSON.parse(line)),
        ),
      );
    }),
  );
}

async function run(...args) {
  const result = await start(args);
  if (result.status !== 0) throw new Error(`${args.join(" ")} failed: ${result.stderr}${result.stdout}`);
  return result;
}

function restore(template) {
  rmSync(root, { recursive: true, force: true });
  cpSync(template, root, { recursive: true, preserveTimestamps: true });
}

/** The project, what a run without faults makes of it, and how many calls each command then makes. */
async function prepare(isAdopted) {
  const template = join(scratch, isAdopted ? "adopted" : "own");
  rmSync(root, { recursive: true, force: true });
  mkdirSync(root);
  execFileSync("git", ["init", "-q", "--template="], { cwd: root, env });
  await makeProject(root, run, isAdopted);
  // One kind of project starts with no index, and the other with one that is out of date.
  if (isAdopted) await run("build");
  write(root, { "src/late.ts": 'import { toll3 } from "./toll3.js";\nexport const late = () => toll3();\n' });
  cpSync(root, template, { recursive: true, preserveTimestamps: true });
  const before = filesOf(root);
  const counts = [];
  for (const { args } of JOBS) counts.push((await run(...args)).count);
  return { template, before, after: filesOf(root), counts };
}

function randomFrom(seed) {
  let state = seed;
  return () => {
    state = (state + 0x9e3779b9) >>> 0;
    const mixed = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
    return (Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97) >>> 0) / 2 ** 32;
  };
}

function drawFault(random, { name }, count, place) {
  const real = smallDisk ? "fill" : "limit";
  // An injected ENOSPC does not reach SQLite, which is all that a build writes with.
  const kinds = [
    "kill",
    "kill",
    "late",
    name === "build" ? real : "full",
    smallDisk || name === "build" ? real : "full",
  ];
  const kind = kinds[Math.floor(random() * kinds.length)];
  const fault = { kind, at: 1 + Math.floor(random() * count), share: random() };
  return kind === "fill" ? { ...fault, ballast: join(stage, `ballast-${place}`) } : fault;
}

/** A fault counts only if the process died of it, or reported it. */
function hasStruck({ kind }, { status, stdout, stderr }) {
  return kind === "kill" || kind === "late"
    ? status === null
    : /disk is full|disk I\/O|EFBIG|ENOSPC/.test(stderr + stdout);
}

async function playRound(round, { template, before, after, counts }) {
  const random = randomFrom(Number(values.seed ?? 1) * 100_003 + round);
  const [struck, problems, succeeded] = [[], [], new Set()];
  restore(template);
  for (let wave = 0; wave < WAVES; wave++) {
    const faults = JOBS.map((job, at) => drawFault(random, job, counts[at], at));
    const results = await Promise.all(JOBS.map(({ args }, at) => start(args, faults[at])));
    for (const [at, result] of results.entries()) {
      const { name, args } = JOBS[at];
      if (hasStruck(faults[at], result)) struck.push({ name, kind: faults[at].kind, ...result });
      if (result.status === 0) succeeded.add(at);
      const wasKilled = result.status === null && hasStruck(faults[at], result);
      if (!wasKilled) problems.push(...unclearErrors(result).map((problem) => `${args.join(" ")}: ${problem}`));
    }
    problems.push(...tornFiles(root, before, after));
  }
  // What a user would do: run again what failed, approve what waits, and go on. Nothing is deleted by hand.
  const again = JOBS.filter(({ name }, at) => name === "approve" || (name !== "build" && !succeeded.has(at)));
  for (const { args } of [...again, JOBS[0]]) {
    const { status, stderr } = await start(args);
    if (status !== 0 || /Waiting|damaged/.test(stderr)) problems.push(`${args.join(" ")}, run again: ${stderr}`);
  }
  problems.push(...differences(root, after), ...(await wrongAnswers(root)));
  return { struck, problems: [...new Set(problems)] };
}

write(stage, BUNDLES);
const projects = [];
const [struck, wanted] = [[], Number(values.faults ?? 200)];
let [rounds, problemCount] = [0, 0];
while (values.round ? rounds === 0 : struck.length < wanted) {
  const round = Number(values.round ?? rounds + 1);
  projects[round % 2] ??= await prepare(round % 2 === 0);
  const played = await playRound(round, projects[round % 2]);
  struck.push(...played.struck);
  rounds++;
  problemCount += played.problems.length;
  console.error(`Round ${round}: ${played.struck.length} faults`);
  for (const problem of played.problems) console.log(`FAILED in round ${round}: ${problem.trim()}`);
}
model.close();

const names = [...new Set(JOBS.map(({ name }) => name))];
const kinds = Object.keys(KINDS).filter((kind) => struck.some((one) => one.kind === kind));
const tally = (name, kind) => String(struck.filter((one) => one.name === name && one.kind === kind).length);
printTable([
  ["", ...kinds.map((kind) => KINDS[kind])],
  ...names.map((name) => [name, ...kinds.map((kind) => tally(name, kind))]),
]);
const messages = struck.flatMap(({ stderr }) => stderr.match(/^.*(?:disk is full|disk I\/O|EFBIG).*$/gm) ?? []);
console.log("\nWhat a full disk was reported as:");
for (const message of new Set(messages.map((line) => line.replace(/\S*\/\S*|\S+\.(?:md|json)/g, "<path>"))))
  console.log(`  ${message}`);
console.log(
  `\n${struck.length} faults in ${rounds} rounds of ${WAVES} times ${JOBS.length} processes; ${problemCount} problems.`,
);
process.exitCode = problemCount > 0 ? 1 : 0;

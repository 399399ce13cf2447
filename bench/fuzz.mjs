// Fuzzes our own parsers and regular expressions, for crashes and for CPU time that grows faster than the input.
// Usage: node bench/fuzz.mjs [--seed 1] [--rounds 100] [patterns | projects | a parser's name]...
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { cpuMs, expand, fastGrowth, finishes, seeded } from "./fuzz/growth.mjs";
import { PARSERS, SOURCE } from "./fuzz/parsers.mjs";
import { patternsIn, shapesFor } from "./fuzz/patterns.mjs";
import { faultInBuilding, PROJECTS } from "./fuzz/projects.mjs";
import { hasShortInput } from "./fuzz/short-inputs.mjs";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { seed: { type: "string", default: "1" }, rounds: { type: "string", default: "100" } },
});
const [seed, rounds] = [Number(values.seed), Number(values.rounds)];
const ODD = [..."\0\r\t\u00a0\u2028\ufeff\u0301İß😀\\%", "\ud800", "__proto__", "constructor", "$&", "9".repeat(30)];
const PAIRS = ["()", "[]", "{}", "<>", "``", '""', "**"];
const FILE_LIMIT = 2 << 20;
const MAX_FINDS_EACH = 3;

let [finds, inputs] = [0, 0];
function report(where, what, input) {
  finds++;
  console.log(`${where}: ${what}\n  ${JSON.stringify(input)}`);
}

/** Slow enough, and slower enough than an eighth of it, to be worth measuring well. */
function isSuspect(read, shape, length, leastMs) {
  const time = (text) => cpuMs(() => read(text));
  inputs++;
  const [small, large] = [expand(shape, length / 8), expand(shape, length)];
  const ms = time(large);
  return ms > leastMs && ms > 16 * time(small);
}

function fuzzPatterns() {
  const files = readdirSync(SOURCE, { recursive: true }).filter((file) => file.endsWith(".ts"));
  let count = 0;
  for (const file of files.sort()) {
    for (const { line, pattern } of patternsIn(join(SOURCE, file))) {
      count++;
      if (!/[*+]|,\}/.test(pattern.source) || hasShortInput(file, pattern)) continue;
      const read = (text) => text.replace(pattern, "");
      const suspects = [];
      let shape;
      const isDone = finishes(() => {
        for (shape of shapesFor(pattern, seeded(seed), rounds + 3 * pattern.source.length))
          if (isSuspect(read, shape, 2048, 0.25) && suspects.push(shape) > 5) break;
      });
      for (const suspect of isDone ? suspects : [shape]) {
        const growth = fastGrowth(read, suspect, FILE_LIMIT);
        if (!growth) continue;
        report(`src/${file}:${line}`, growth, suspect);
        break;
      }
    }
  }
  return count;
}

function fuzzParser(name, { sample, open, refusal }) {
  const { below, pick } = seeded(seed);
  const tokens = sample.match(/\w+|./gsu);
  const lines = sample.split(/(?<=\n)/);
  const token = () => (below(10) ? pick(tokens) : pick(ODD));
  const some = (most) => Array.from({ length: 1 + below(most) }, token).join("");
  const damaged = () => {
    const parts = [...tokens];
    for (let edits = 1 + below(4); edits > 0; edits--)
      parts.splice(below(parts.length), below(4), below(3) ? some(3) : "");
    return parts.slice(0, below(4) ? undefined : below(parts.length)).join("");
  };
  const repetitive = () => {
    const parts = below(4) ? tokens : lines;
    const start = below(parts.length);
    const end = start + 1 + below(pick([1, 3, 8]));
    const [before, after] = [parts.slice(0, start).join(""), below(3) ? parts.slice(end).join("") : ""];
    const stretch = parts.slice(start, end).join("");
    const [opening, closing] = pick(PAIRS);
    return pick([
      { before, unit: stretch, after },
      { before, unit: stretch.replaceAll("1", "§"), after },
      { before, unit: pick([" ", "\n", some(3)]), after },
      { before, unit: below(2) ? opening : stretch + opening, middle: token(), closing, after },
    ]);
  };

  const parse = open();
  const crashes = new Set();
  let input;
  const read = (text) => {
    try {
      parse(text);
    } catch (error) {
      const isDefect = /^(?:Type|Range|Reference|URI)Error$/.test(error?.name);
      if (refusal === "any" || (!isDefect && refusal?.test(String(error))) || crashes.has(error?.message)) return;
      crashes.add(error?.message);
      report(name, `${String(error?.stack).split("\n", 3).join("").slice(0, 300)}`, input);
    }
  };
  const survives = (work) => finishes(work) || report(name, "no end", input);

  survives(() => {
    for (let round = 0; round < rounds * 10; round++, inputs++) {
      input = round % 3 ? damaged() : some(40);
      read(input);
    }
  });
  const enough = finds + MAX_FINDS_EACH;
  for (let round = 0; round < rounds && finds < enough; round++) {
    input = repetitive();
    let isSlow = false;
    survives(() => {
      isSlow = isSuspect(read, input, 32_768, 4);
    });
    const growth = isSlow && fastGrowth(read, input, FILE_LIMIT);
    if (growth) report(name, growth, input);
    // Stacks and argument lists overflow only on a large input.
    else if (round % 25 === 0) survives(() => read(expand(input, FILE_LIMIT / 2)));
  }
}

const choices = ["patterns", "projects", ...Object.keys(PARSERS)];
const names = positionals.length > 0 ? positionals : choices;
const unknown = names.find((name) => !choices.includes(name));
if (unknown) throw new Error(`There is no parser "${unknown}". Choose from: ${choices.join(", ")}.`);
const patterns = names.includes("patterns") ? fuzzPatterns() : 0;
const parsers = names.filter((name) => Object.hasOwn(PARSERS, name));
for (const project of names.includes("projects") ? PROJECTS : []) {
  const fault = faultInBuilding(project);
  inputs++;
  if (fault) report("a build", fault, project);
}
for (const name of parsers) fuzzParser(name, PARSERS[name]);
const seconds = (process.cpuUsage().user / 1e6).toFixed(0);
console.log(`${parsers.length} parsers, ${patterns} patterns, ${inputs} inputs, ${seconds} s of CPU: ${finds} finds`);
process.exitCode = finds > 0 ? 1 : 0;

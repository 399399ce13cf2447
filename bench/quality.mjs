// Scores the ranking on the evaluation sets, through the built SDK, beside other tools.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { parseArgs } from "node:util";
import { corporaOf, readLines } from "./quality/corpora.mjs";
import { codegraphExplore, codegraphQuery, fts5, ripgrep } from "./quality/peers.mjs";
import { leaveOneOut, withoutEachSignal } from "./quality/signals.mjs";
import { wikiplane } from "./quality/wikiplane.mjs";

const USAGE = `Usage: node bench/quality.mjs <evals folder> <checkouts folder> [options]
  --sets <list>       code, issues, openapi, docs, and foreign: the docs claims asked of the code (all)
  --tools <list>      wikiplane (the default), fts5, ripgrep, codegraph-query, codegraph-explore
  --codegraph <path>  Its binary, if it is not on the PATH
  --tokens            Count the tokens read before a right file's lines are in view
  --signals           Score without each signal, and with each repository left out of fitting the weights
  --work <dir>        Keep the corpora and their indexes here, for the next run
  --misses            List the queries whose first hit is wrong`;
const CODE_SETS = ["code", "issues"];
const TOOLS = {
  wikiplane: { answer: wikiplane },
  fts5: { answer: fts5 },
  ripgrep: { answer: ripgrep, sets: CODE_SETS },
  "codegraph-query": { answer: codegraphQuery, sets: CODE_SETS, folder: "codegraph" },
  "codegraph-explore": { answer: codegraphExplore, sets: CODE_SETS, folder: "codegraph" },
};
const PUBLISHED = "code            semble             by chunk 0.864, as its makers publish it; not run here";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    sets: { type: "string", default: "code,issues,openapi,docs,foreign" },
    tools: { type: "string", default: "wikiplane" },
    codegraph: { type: "string", default: "codegraph" },
    tokens: { type: "boolean" },
    signals: { type: "boolean" },
    work: { type: "string" },
    misses: { type: "boolean" },
  },
});
const [sets, tools] = [values.sets.split(","), values.tools.split(",")];
const isKnownSet = (set) => [...CODE_SETS, "openapi", "docs", "foreign"].includes(set);
if (positionals.length !== 2 || !sets.every(isKnownSet) || !tools.every((tool) => tool in TOOLS)) {
  console.error(USAGE);
  process.exit(2);
}
const [evals, checkouts] = positionals.map((path) => resolve(path));
const work = values.work ? resolve(values.work) : mkdtempSync(join(tmpdir(), "wikiplane-quality-"));
const { score, scoreQuery } = await import(pathToFileURL(join(evals, "score.mjs")));
const { encode } = values.tokens ? await import("gpt-tokenizer") : {};

try {
  for (const set of sets) {
    if (set === "foreign") await askForeignClaims();
    else for (const tool of tools) if (TOOLS[tool].sets?.includes(set) ?? true) await scoreSet(set, tool);
    if (set === "code") console.log(PUBLISHED);
  }
} finally {
  if (!values.work) rmSync(work, { recursive: true, force: true });
}

async function scoreSet(set, tool) {
  const { answer, folder = "" } = TOOLS[tool];
  const corpora = corporaOf(set, { evals, checkouts, work: join(work, folder) });
  const run = [];
  for (const corpus of corpora) {
    const answers = await answer(corpus, { ...values, work, tokens: values.tokens && CODE_SETS.includes(set) });
    if (corpora.length > 1 && tool === "wikiplane")
      print(`${set}/${corpus.name}`, tool, accuracy(corpus.queries, answers));
    run.push(...answers);
  }
  const queries = corpora.flatMap((corpus) => corpus.queries);
  print(set, tool, [...accuracy(queries, run), ...costs(queries, run)]);
  if (run[0].hits) weighSignals(set, corpora, run);
  if (!values.misses) return;
  for (const [at, { id, relevant }] of queries.entries())
    if (!relevant.includes(run[at].ranked[0]))
      console.log(`  ${id}: wanted ${relevant}, got ${run[at].ranked.slice(0, 3)}`);
}

function weighSignals(set, corpora, run) {
  const cases = corpora
    .flatMap(({ name, queries }) => queries.map(({ relevant }) => ({ corpus: name, relevant })))
    .map((entry, at) => ({ ...entry, hits: run[at].hits }));
  print(
    set,
    "without",
    withoutEachSignal(cases, scoreQuery).map(([name, change]) => `${name} ${change.toFixed(3)}`),
  );
  if (corpora.length > 1) print(set, "each left out", [`ndcg@10 ${leaveOneOut(cases, scoreQuery).toFixed(3)}`]);
}

async function askForeignClaims() {
  const queries = readLines(join(evals, "docs", "scifact.jsonl"));
  const run = [];
  for (const { root } of corporaOf("code", { evals, checkouts, work }))
    run.push(...(await wikiplane({ root, queries }, {})));
  print("foreign", "wikiplane", [`no good match ${percent(run, (answer) => answer.isUnsure)}`]);
}

function accuracy(queries, run) {
  const { overall } = score(queries, run);
  // By chunk, a second result from one file uses up a rank. The sets have no line ranges to demand.
  const chunks = run.map(({ id, ranked }) => ({
    id,
    ranked: ranked.map((path, at) => (ranked.indexOf(path) === at ? path : `repeat ${at}`)),
  }));
  return [
    ...["ndcg@10", "acc@1", "acc@5"].map((metric) => `${metric} ${overall[metric].toFixed(3)}`),
    `by chunk ${score(queries, chunks).overall["ndcg@10"].toFixed(3)}`,
  ];
}

function costs(queries, run) {
  const cells = [];
  if (run[0].ms !== undefined) {
    const times = run.map(({ ms }) => ms);
    cells.push(
      `no good match ${percent(run, (answer) => answer.isUnsure)}`,
      `ms p50 ${quantile(times, 0.5).toFixed(0)}, p90 ${quantile(times, 0.9).toFixed(0)}`,
    );
  }
  if (!values.tokens || !run[0].reading) return cells;
  const tokens = run.map(({ reading }, at) => tokensToReach(reading, queries[at].relevant));
  const reached = tokens.filter(Number.isFinite);
  return [...cells, `reached ${percent(tokens, Number.isFinite)} in a median of ${quantile(reached, 0.5)} tokens`];
}

function tokensToReach(reading, relevant) {
  const last = reading.findIndex(({ path }) => relevant.includes(path));
  if (last < 0) return Number.POSITIVE_INFINITY;
  return reading.slice(0, last + 1).reduce((total, { text }) => total + encode(text()).length, 0);
}

function quantile(numbers, share) {
  return numbers.toSorted((a, b) => a - b)[Math.floor(numbers.length * share)];
}

function percent(items, test) {
  return `${((100 * items.filter(test).length) / items.length).toFixed(1)}%`;
}

function print(name, tool, cells) {
  console.log(name.padEnd(15), tool.padEnd(18), cells.join("  "));
}

// Scores the ranking on the evaluation sets, through the built SDK.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { parseArgs } from "node:util";
import { openGraph } from "../dist/index.cjs";
import { corporaOf } from "./quality/corpora.mjs";

const USAGE = `Usage: node bench/quality.mjs <evals folder> <checkouts folder> [options]
  --sets <list>  code, issues, openapi, docs (all)
  --work <dir>   Keep the corpora and their indexes here, for the next run
  --misses       List the queries whose first hit is wrong`;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    sets: { type: "string", default: "code,issues,openapi,docs" },
    work: { type: "string" },
    misses: { type: "boolean" },
  },
});
if (positionals.length !== 2) {
  console.error(USAGE);
  process.exit(2);
}
const [evals, checkouts] = positionals.map((path) => resolve(path));
const work = values.work ? resolve(values.work) : mkdtempSync(join(tmpdir(), "wikiplane-quality-"));
const { score } = await import(pathToFileURL(join(evals, "score.mjs")));

try {
  for (const set of values.sets.split(",")) {
    const corpora = corporaOf(set, { evals, checkouts, work });
    const run = [];
    for (const corpus of corpora) {
      const answers = await answer(corpus);
      if (corpora.length > 1) report(`${set}/${corpus.name}`, corpus.queries, answers);
      run.push(...answers);
    }
    report(
      set,
      corpora.flatMap((corpus) => corpus.queries),
      run,
    );
  }
} finally {
  if (!values.work) rmSync(work, { recursive: true, force: true });
}

async function answer({ root, queries }) {
  const graph = openGraph({ root, watch: true });
  const run = [];
  for (const { id, query } of queries) {
    const rows = await graph.query(query, { topK: 10 });
    run.push({
      id,
      ranked: rows.map((row) => (row.concept_id.startsWith("api:") ? row.concept_id.split("#")[1] : row.path)),
    });
  }
  await graph.close();
  return run;
}

function report(name, queries, run) {
  const { overall, perQuery } = score(queries, run);
  console.log(
    name.padEnd(16),
    ["ndcg@10", "acc@1", "acc@5"].map((metric) => `${metric} ${overall[metric].toFixed(3)}`).join("  "),
  );
  if (!values.misses || name.includes("/")) return;
  perQuery.forEach((row, at) => {
    if (!row["acc@1"]) console.log(`  ${row.id}: wanted ${queries[at].relevant}, got ${run[at].ranked.slice(0, 3)}`);
  });
}

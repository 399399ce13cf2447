// node bench/server.mjs <checkout> [--rounds <edits>]
// A running MCP server: warm calls, the blast radius of the most-called function, and edits that must show at once.
import { mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { openGraph } from "../dist/index.cjs";
import { copyOf, median, percentile, printTable, startServer, WIKIPLANE } from "./support/measure.mjs";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { rounds: { type: "string", default: "1000" } },
});
if (positionals.length !== 1) throw new Error("usage: node bench/server.mjs <checkout> [--rounds <count>]");
const root = copyOf(resolve(positionals[0]), "wikiplane");

/** Walks the graph for the function with the most callers, and for doc lines to ask as questions. */
async function survey() {
  const graph = openGraph({ root, watch: true });
  const found = { questions: [], paths: [], mostCalled: { callers: -1 } };
  const pages = [{ concept_id: "dir:." }];
  for (const { concept_id: id, category, summary } of pages) {
    if (category === "module") found.paths.push(id.slice("file:".length));
    if (category !== "symbol") {
      if (!category || category === "overview" || category === "module")
        pages.push(
          ...(await graph.related(id, { direction: "out", rel: category === "module" ? "defines" : "contains" })),
        );
      continue;
    }
    if (/^[A-Z][a-z]+ \w+ \w+.*\.$/.test(summary)) found.questions.push(summary.split(" ").slice(0, 10).join(" "));
    const callers = (await graph.related(id, { direction: "in", rel: "calls" })).length;
    const isFunction = async () =>
      /^(?:function|method)/.test((await graph.page(id)).body.split("\n")[2]) && !/__init__$|constructor$/.test(id);
    if (callers > found.mostCalled.callers && (await isFunction())) found.mostCalled = { id, callers };
  }
  await graph.close();
  return found;
}

const { questions, paths, mostCalled } = await survey();
const server = await startServer([...WIKIPLANE, "serve"], root);
const rows = [["", "p50, ms", "p95, ms"]];
async function measure(label, count, call) {
  const times = [];
  for (let round = 0; round < count; round++) times.push((await call(round)).ms);
  rows.push([label, median(times), percentile(times, 0.95)]);
}

await server.call("wiki_status", {});
await measure("wiki_query", 200, (round) =>
  server.call("wiki_query", { question: questions[Math.floor((round * questions.length) / 200)] }),
);
await measure(`depth-3 blast of ${mostCalled.id} (${mostCalled.callers} callers)`, 30, () =>
  server.call("wiki_blast_radius", { symbol: mostCalled.id, depth: 3 }),
);

// In turn: a write in place, an editor's write and rename, and now and then a file in a new folder.
let stale = 0;
await measure("edit, then wiki_query", Number(values.rounds), async (round) => {
  const word = `zq${[...String(round)].map((digit) => "bcdfghjkmp"[digit]).join("")}qz`;
  const old = paths[(round * 7919) % paths.length];
  const path = round % 50 === 49 ? `added${round}/${old}` : old;
  const text = `${readFileSync(join(root, old), "utf8")}\n${old.endsWith(".py") ? "#" : "//"} ${word}\n`;
  mkdirSync(dirname(join(root, path)), { recursive: true });
  writeFileSync(join(root, round % 2 ? `${path}.tmp` : path), text);
  if (round % 2) renameSync(join(root, `${path}.tmp`), join(root, path));
  const answer = await server.call("wiki_query", { question: word });
  if (!answer.text.split("\n")[0].includes(`file:${path}]`)) stale++;
  return answer;
});
await server.stop();
printTable(rows);
console.log(`Stale answers: ${stale} of ${values.rounds}`);
process.exitCode = stale > 0 ? 1 : 0;

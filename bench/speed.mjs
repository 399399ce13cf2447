// node bench/speed.mjs <checkout>... [--codegraph <binary>] [--runs <cold builds>]
// wikiplane beside codegraph, ctags and a bare Node, in one run, each on its own copy of the checkout.
import { appendFileSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { openGraph } from "../dist/index.cjs";
import {
  copyOf,
  median,
  megabytesOf,
  printTable,
  profiled,
  startServer,
  timed,
  WIKIPLANE,
} from "./support/measure.mjs";

const QUESTIONS = ["middleware", "how is a request routed to its handler", "parse cookie header"];
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { codegraph: { type: "string", default: "codegraph" }, runs: { type: "string", default: "3" } },
});
if (positionals.length === 0)
  throw new Error("usage: node bench/speed.mjs <checkout>... [--codegraph <binary>] [--runs <count>]");
const codegraph = values.codegraph.includes("/") ? resolve(values.codegraph) : values.codegraph;

const TOOLS = {
  wikiplane: {
    index: ".wikiplane",
    build: [...WIKIPLANE, "build"],
    query: (text) => [...WIKIPLANE, "query", text],
    afterEdit: (name) => [...WIKIPLANE, "query", name],
    serve: [...WIKIPLANE, "serve"],
  },
  codegraph: {
    index: ".codegraph",
    build: [codegraph, "init", "-y", "."],
    query: (text) => [codegraph, "query", text],
    afterEdit: () => [codegraph, "sync", "."],
    serve: [codegraph, "serve", "--mcp"],
  },
  "ctags -R": { index: "tags", build: ["ctags", "-R"] },
  "node -e 0": { query: () => [process.execPath, "-e", "0"] },
};

/** The Python or TypeScript file with the most importers, of those that define something. */
async function mostImported(root) {
  const graph = openGraph({ root });
  const folders = ["dir:."];
  let best = { importers: -1 };
  for (const folder of folders) {
    for (const { concept_id: id, token_count } of await graph.related(folder, { direction: "out" })) {
      if (id.startsWith("dir:")) folders.push(id);
      if (!/\.(?:py|ts)$/.test(id) || token_count < 2000) continue;
      const importers = (await graph.related(id, { rel: "references", direction: "in" })).length;
      if (importers > best.importers) best = { path: id.slice("file:".length), importers };
    }
  }
  await graph.close();
  return best;
}

async function timeToToolList(command, cwd) {
  const runs = [];
  for (let run = 0; run < 7; run++) {
    const started = performance.now();
    const server = await startServer(command, cwd);
    const { tools } = await server.request("tools/list", {});
    runs.push({ ms: performance.now() - started, characters: JSON.stringify(tools).length });
    await server.stop();
  }
  return { ms: median(runs.map((run) => run.ms)), characters: runs[0].characters };
}

for (const checkout of positionals) {
  const results = new Map();
  let edited;
  for (const [name, { index, build, query, afterEdit, serve }] of Object.entries(TOOLS)) {
    const root = build ? copyOf(resolve(checkout), name.split(" ")[0]) : checkout;
    const record = (label, value) => results.set(label, { ...results.get(label), [name]: value });
    const unbuilt = serve && (await timeToToolList(serve, root));
    if (build) {
      const builds = Array.from({ length: Number(values.runs) }, () => {
        rmSync(join(root, index), { recursive: true, force: true });
        return profiled(build, root);
      });
      record("cold build, s", median(builds.map((run) => run.seconds)));
      record("cold build, CPU s", median(builds.map((run) => run.cpuSeconds)));
      record("cold build, peak MB", Math.max(...builds.map((run) => run.peakMb)));
      record("index, MB", megabytesOf(join(root, index)));
    }
    if (query)
      record(
        "shell query, ms",
        median(QUESTIONS.flatMap((text) => Array.from({ length: 7 }, () => timed(query(text), root).ms))),
      );
    if (!serve) continue;
    const built = await timeToToolList(serve, root);
    record("MCP to tool list, ms", built.ms);
    record("  with no index, ms", unbuilt.ms);
    record("tool list, characters", built.characters);

    edited ??= await mostImported(root);
    const edits = Array.from({ length: 5 }, (_, round) => {
      const added = `added_in_round_${round}`;
      appendFileSync(
        join(root, edited.path),
        edited.path.endsWith(".py") ? `\ndef ${added}():\n    return 1\n` : `\nexport function ${added}() {}\n`,
      );
      const { ms, stdout } = timed(afterEdit(added), root);
      if (name === "wikiplane" && !stdout.includes(` ${added} `))
        throw new Error(`stale answer after an edit:\n${stdout}`);
      return ms;
    });
    record("edit, then query or sync, ms", median(edits));
  }
  console.log(`\n${checkout} on Node ${process.versions.node}; edited ${edited.path} (${edited.importers} importers)`);
  const names = Object.keys(TOOLS);
  printTable([
    ["", ...names, "codegraph / wikiplane"],
    ...[...results].map(([label, row]) => [label, ...names.map((name) => row[name]), row.codegraph / row.wikiplane]),
  ]);
}

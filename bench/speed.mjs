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

async function toToolList({ serve, root }) {
  const started = performance.now();
  const server = await startServer(serve, root);
  const { tools } = await server.request("tools/list", {});
  const ms = performance.now() - started;
  await server.stop();
  return { ms, characters: JSON.stringify(tools).length };
}

function coldBuild({ build, index, root }) {
  rmSync(join(root, index), { recursive: true, force: true });
  return { ...profiled(build, root), indexMb: megabytesOf(join(root, index)) };
}

function editThenAsk({ name, afterEdit, root }, path, round) {
  const added = `added_in_round_${round}`;
  appendFileSync(
    join(root, path),
    path.endsWith(".py") ? `\ndef ${added}():\n    return 1\n` : `\nexport function ${added}() {}\n`,
  );
  const result = timed(afterEdit(added), root);
  if (name === "wikiplane" && !result.stdout.includes(` ${added} `)) throw new Error(`stale answer:\n${result.stdout}`);
  return result;
}

for (const checkout of positionals) {
  const tools = Object.entries(TOOLS).map(([name, tool]) => ({
    name,
    ...tool,
    root: tool.build ? copyOf(resolve(checkout), name.split(" ")[0]) : checkout,
  }));
  const rows = [["", ...tools.map((tool) => tool.name), "codegraph / wikiplane"]];
  /** The tools take turns, so that a slow spell of the machine falls on all of them. Each figure is a median. */
  async function measure(ability, rounds, run, labels) {
    const results = tools.map(() => []);
    for (let round = 0; round < rounds; round++) {
      for (const [index, tool] of tools.entries()) if (tool[ability]) results[index].push(await run(tool, round));
    }
    for (const [key, label] of Object.entries(labels)) {
      const medians = results.map((runs) => median(runs.map((result) => result[key])));
      rows.push([label, ...medians, medians[1] / medians[0]]);
    }
  }

  await measure("serve", 9, toToolList, { ms: "MCP to tool list with no index, ms" });
  await measure("build", Number(values.runs), coldBuild, {
    seconds: "cold build, s",
    cpuSeconds: "cold build, CPU s",
    peakMb: "cold build, peak MB",
    indexMb: "index, MB",
  });
  await measure("query", 18, ({ query, root }, round) => timed(query(QUESTIONS[round % QUESTIONS.length]), root), {
    ms: "shell query, ms",
  });
  await measure("serve", 9, toToolList, { ms: "MCP to tool list, ms", characters: "tool list, characters" });
  const edited = await mostImported(tools[0].root);
  await measure("afterEdit", 3, (tool, round) => editThenAsk(tool, edited.path, round), {
    ms: "edit, then query or sync, ms",
  });
  console.log(`\n${checkout} on Node ${process.versions.node}; edited ${edited.path} (${edited.importers} importers)`);
  printTable(rows);
}

// Precision and recall of call edges against a language's own tools, by (callee, calling file).
//
//   npm run build
//   node bench/callers.mjs <typescript|python|go> <checkout> [--codegraph <bin>] [--misses] [--truth <file>]
//
// `--truth` keeps the oracle's output in a file and reuses it. `PYTHON` names an interpreter that has jedi and pytest.
// Every tool is scored by the same rules. Only edges between files that the oracle analysed count. Edges to
// constructors are left out, since an instantiation is scored on its class. An edge that the oracle lacks is wrong if
// its target is a function, method or class; any other target, such as a variable, is counted as not judged.
// An edge to any overload signature is an edge to the function.
import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { DatabaseSync } from "@photostructure/sqlite";
import { openGraph } from "../dist/index.cjs";

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const ORACLES = {
  typescript: { command: process.execPath, args: ["--max-old-space-size=4096", here("oracles/typescript.mjs")] },
  python: { command: process.env.PYTHON ?? "python3", args: [here("oracles/python.py")] },
  go: { command: "go", args: ["run", "."], cwd: here("oracles/go") },
};
const CALLEE_KINDS = new Set(["function", "method", "class"]);
const CONSTRUCTORS = new Set(["constructor", "__init__"]);

/** Each call is {callerPath, callee: {path, name, kind, startLine, endLine}, provenance}. */
async function wikiplaneCalls(checkout, paths) {
  const graph = openGraph({ root: checkout, backend: "memory" });
  const calls = [];
  for (const path of paths) {
    const { symbols } = await graph.outline(`file:${path}`, { depth: 10 });
    for (const { symbol_id, qualname, kind, start_line, end_line } of symbols) {
      const callee = { path, name: qualname.split(".").at(-1), kind, startLine: start_line, endLine: end_line };
      for (const { concept_id, provenance } of await graph.related(symbol_id, { rel: "calls", direction: "in" })) {
        calls.push({ callerPath: concept_id.replace(/^\w+:|#.*/g, ""), callee, provenance });
      }
    }
  }
  await graph.close();
  return calls;
}

function codegraphCalls(bin, checkout, scratch) {
  const copy = join(scratch, "checkout");
  cpSync(checkout, copy, { recursive: true, verbatimSymlinks: true });
  const env = {
    ...process.env,
    HOME: scratch,
    DO_NOT_TRACK: "1",
    CODEGRAPH_TELEMETRY: "0",
    CODEGRAPH_NO_UPDATE_CHECK: "1",
    CODEGRAPH_NO_DOWNLOAD: "1",
    CODEGRAPH_DAEMON_IDLE_TIMEOUT_MS: "500",
  };
  execFileSync(resolve(bin), ["init", "-y", "."], { cwd: copy, env, stdio: ["ignore", "ignore", "inherit"] });
  const database = new DatabaseSync(join(copy, ".codegraph/codegraph.db"));
  const rows = database
    .prepare(`SELECT s.file_path AS callerPath, t.file_path AS path, t.name, t.kind,
        t.start_line AS startLine, t.end_line AS endLine
      FROM edges e JOIN nodes s ON s.id = e.source JOIN nodes t ON t.id = e.target
      WHERE e.kind IN ('calls', 'instantiates', 'decorates')`)
    .all();
  database.close();
  return rows.map(({ callerPath, ...callee }) => ({ callerPath, callee }));
}

const pairName = ({ path, name }, line, caller) => `${path}:${line} ${name} <- ${caller}`;

function readTruth({ command, args, cwd }, checkout, keptIn) {
  const text =
    keptIn && existsSync(keptIn)
      ? readFileSync(keptIn, "utf8")
      : execFileSync(command, [...args, checkout], { cwd, encoding: "utf8", maxBuffer: 2 ** 30 });
  if (keptIn) writeFileSync(keptIn, text);
  const truth = { files: new Set(), pairs: new Set(), linesByName: new Map() };
  for (const { file, callee, caller } of text.trim().split("\n").map(JSON.parse)) {
    if (file) truth.files.add(file);
    if (!callee || CONSTRUCTORS.has(callee.name)) continue;
    truth.pairs.add(pairName(callee, callee.line, caller));
    const key = `${callee.path} ${callee.name}`;
    const firstLines = truth.linesByName.get(key) ?? new Map();
    truth.linesByName.set(key, firstLines.set(callee.line, callee.overloadsFrom ?? callee.line));
  }
  return truth;
}

function score(calls, { files, pairs, linesByName }) {
  const [right, wrong, unjudged] = [new Set(), new Set(), new Set()];
  for (const { callerPath, callee } of calls) {
    if (!files.has(callerPath) || !files.has(callee.path) || CONSTRUCTORS.has(callee.name)) continue;
    const inRange = [...(linesByName.get(`${callee.path} ${callee.name}`) ?? [])]
      .filter(([line, firstLine]) => line >= callee.startLine && firstLine <= callee.endLine)
      .map(([line]) => line);
    const pair = pairName(callee, inRange.length > 0 ? Math.min(...inRange) : callee.startLine, callerPath);
    if (pairs.has(pair)) right.add(pair);
    else (inRange.length > 0 || CALLEE_KINDS.has(callee.kind) ? wrong : unjudged).add(pair);
  }
  return { right, wrong, unjudged, missed: [...pairs].filter((pair) => !right.has(pair)) };
}

function report(tool, { right, wrong, unjudged, missed }, listsMisses) {
  const share = (others) => (right.size / (right.size + others || 1)).toFixed(3);
  console.log(
    `${tool.padEnd(22)} precision ${share(wrong.size)}  recall ${share(missed.length)}  ` +
      `(${right.size} right, ${wrong.size} wrong, ${missed.length} missed, ${unjudged.size} not judged)`,
  );
  if (!listsMisses) return;
  for (const pair of [...wrong].sort()) console.log(`  wrong  ${pair}`);
  for (const pair of missed.sort()) console.log(`  missed ${pair}`);
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { codegraph: { type: "string" }, misses: { type: "boolean" }, truth: { type: "string" } },
});
if (positionals.length !== 2 || !Object.hasOwn(ORACLES, positionals[0])) {
  const languages = Object.keys(ORACLES).join("|");
  console.error(`Usage: callers.mjs <${languages}> <checkout> [--codegraph <bin>] [--misses] [--truth <file>]`);
  process.exit(2);
}
const checkout = resolve(positionals[1]);
const truth = readTruth(ORACLES[positionals[0]], checkout, values.truth);
console.log(`${basename(checkout)}: ${truth.pairs.size} pairs in ${truth.files.size} files`);
const scratch = mkdtempSync(join(tmpdir(), "wikiplane-callers-"));
try {
  const calls = await wikiplaneCalls(checkout, truth.files);
  const extracted = calls.filter((call) => call.provenance === "extracted");
  report("extracted", score(extracted, truth), values.misses);
  report("extracted + inferred", score(calls, truth), values.misses);
  if (values.codegraph) {
    report("codegraph", score(codegraphCalls(values.codegraph, checkout, scratch), truth), values.misses);
  }
} finally {
  rmSync(scratch, { recursive: true, force: true });
}

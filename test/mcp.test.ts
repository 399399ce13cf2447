import { encode } from "gpt-tokenizer";
import { expect, test } from "vitest";
import { preloading } from "./support/faults.js";
import { project } from "./support/project.js";
import { CALLERS, SHOP } from "./support/shop.js";

const MAIN_TOOLS = [
  "wiki_query",
  "wiki_page",
  "wiki_related",
  "wiki_status",
  "wiki_symbol_lookup",
  "wiki_code_outline",
  "wiki_blast_radius",
];

test("tools are listed briefly, before any index exists", async () => {
  const shop = project(SHOP);
  const { tools } = await (await shop.connect()).client.listTools();
  const main = tools.filter((tool) => MAIN_TOOLS.includes(tool.name));
  expect(main.map((tool) => tool.annotations.readOnlyHint)).toEqual(MAIN_TOOLS.map(() => true));
  expect(JSON.stringify(tools).length).toBeLessThan(5000);
  expect(shop.has(".wikiplane")).toBe(false);
});

test("code tools are listed only where there is code, unless asked for", async () => {
  const docs = project({ "a.md": "# A" });
  const names = async (...args) => (await (await docs.connect(args)).client.listTools()).tools.map((tool) => tool.name);
  expect(await names()).not.toContain("wiki_blast_radius");
  expect(await names("--tools", "all")).toContain("wiki_blast_radius");
});

test("every tool answers", async () => {
  const shop = project(SHOP, { git: true });
  const { call } = await shop.connect();
  const json = async (name, input) => JSON.parse(await call(name, input));
  expect(await call("wiki_query", { question: "ingest pipeline" })).toMatch(
    /^- \[file:src\/ingest\/pipeline.ts\] L4-6 runPipeline — /,
  );
  expect(await call("wiki_query", { question: "runPipeline", include_symbols: true })).toMatch(
    /^- \[sym:src\/ingest\/pipeline.ts#runPipeline\]/,
  );
  expect((await json("wiki_page", { page_id: "src/main.ts:4-4" })).body).toContain("4\texport function main");
  expect((await json("wiki_related", { page_id: "main", rel: null })).neighbors[0]).toMatchObject({
    rel: "calls",
    title: "runPipeline",
    line: 5,
  });
  expect(await json("wiki_status")).toMatchObject({ sources: 7, stats: { sources: 7 } });
  expect((await json("wiki_symbol_lookup", { query: "parseOrder", limit: 1 })).text).toBe(
    "[sym:src/orders.ts#parseOrder] — function L15-18: Reads one order from a line.",
  );
  expect((await json("wiki_code_outline", { target: "src/main.ts" })).symbols).toHaveLength(2);
  expect((await json("wiki_blast_radius", { symbol: "parseOrder", depth: 1, include_tests: false })).files).toEqual([
    "src/ingest/pipeline.ts",
  ]);
  shop.write({ "src/orders.ts": SHOP["src/orders.ts"].replace("empty", "blank") });
  expect((await json("wiki_impact")).test_files).toEqual(["src/orders.test.ts"]);
});

test("calls at once, an edit and another process's rebuild all leave answers current", async () => {
  const shop = project(SHOP);
  const { call } = await shop.connect();
  const answers = await Promise.all([1, 2, 3].map(() => call("wiki_query", { question: "order" })));
  expect(new Set(answers).size).toBe(1);
  shop.write({ "late.py": "def latecomer(): pass" });
  expect(await call("wiki_query", { question: "latecomer" })).toContain("file:late.py");
  shop.write({ "late.py": "def straggler(): pass" });
  shop.run("build", "--force");
  expect(await call("wiki_query", { question: "straggler" })).toContain("file:late.py");
});

test("long answers keep to their budgets, and say that they were cut", async () => {
  const callers = Array.from({ length: 300 }, (_, n) => `def caller_${n}(): target()`).join("\n");
  const { call } = await project({ "a.py": `def target(): pass\n${callers}` }).connect();
  const cases = [
    ["wiki_blast_radius", { symbol: "target" }, { truncated: true, total: 300 }],
    ["wiki_related", { page_id: "target" }, { truncated: true, total: 301 }],
    ["wiki_code_outline", { target: "a.py" }, { text: expect.stringContaining("more:") }],
  ];
  for (const [name, input, expected] of cases) {
    const text = await call(name, { ...input, budget_tokens: 1000 });
    expect(encode(text).length).toBeLessThanOrEqual(1000);
    expect(JSON.parse(text)).toMatchObject(expected);
  }
});

test("bad input is an error result, and the server goes on", async () => {
  const { call } = await project(SHOP).connect();
  await expect(call("wiki_page", { page_id: "nope.ts" })).rejects.toThrow(/^Error: There is no page/);
  await expect(call("wiki_query", {})).rejects.toThrow(/^Error: question: /);
  await expect(call("wiki_blast_radius", { symbol: "main", depth: 99 })).rejects.toThrow(/^Error: depth: /);
  await expect(call("wiki_nothing")).rejects.toThrow("There is no tool");
  expect(await call("wiki_query", { question: "order" })).toContain("src/orders.ts");
});

test("started in the home folder or with an unexpanded root, it indexes nothing and says how to set the root", async () => {
  const shop = project(SHOP);
  await expect((await shop.connect([], { cwd: shop.home })).call("wiki_status")).rejects.toThrow(/home folder.*--root/);
  await expect((await shop.connect(["--root", "$" + "{workspaceFolder}"])).call("wiki_status")).rejects.toThrow(
    "not expanded",
  );
  const { call } = await shop.connect([], { cwd: shop.home, env: { ...shop.env, CLAUDE_PROJECT_DIR: shop.root } });
  expect(JSON.parse(await call("wiki_status")).root).toBe(shop.root);
});

test("it exits when the client closes its input, having printed only protocol", async () => {
  const { child, done } = project(SHOP).start("mcp");
  const send = (message) => child.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
  send({
    id: 1,
    method: "initialize",
    params: { protocolVersion: "2025-03-26", capabilities: {}, clientInfo: { name: "old", version: "1" } },
  });
  send({ method: "notifications/initialized" });
  send({ id: 2, method: "tools/call", params: { name: "wiki_query", arguments: { question: "order" } } });
  child.stdout.on("data", (chunk) => String(chunk).includes('"id":2') && child.stdin.end());
  const { status, stdout } = await done;
  expect([
    status,
    stdout
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line).id),
  ]).toEqual([0, [1, 2]]);
});

test("what a library logs does not reach the protocol's stream", () => {
  const shop = project(CALLERS);
  const env = preloading(shop, 'process.on("exit", () => console.log("A library speaks"));');
  const params = { protocolVersion: "2025-03-26", capabilities: {}, clientInfo: { name: "a", version: "1" } };
  const input = `${JSON.stringify({ jsonrpc: "2.0", id: 1, method: "initialize", params })}\n`;
  const { stdout, stderr } = shop.run("mcp", { env, input });
  expect([stdout.includes("speaks"), stderr.includes("speaks")]).toEqual([false, true]);
});

test("wiki_status gives the warnings", async () => {
  const { call } = await project({ "a.md": "---\ntitle: [oops\n---\n# A\n" }).connect();
  expect(JSON.parse(await call("wiki_status"))).toMatchObject({ warning_count: 1, warnings: [{ path: "a.md" }] });
});

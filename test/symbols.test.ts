import { describe, expect, test } from "vitest";
import { CodeStructuralToolkit } from "../dist/index.cjs";
import { project } from "./support/project.js";
import { SHOP } from "./support/shop.js";

const rowsOf = ({ impacted }) =>
  impacted.map((row) => `${row.distance} ${row.via} ${row.symbol.symbol_id} ${row.provenance}`);

test("lookup ranks the qualname, then the name, then words", async () => {
  const graph = project({ ...SHOP, "src/sum.ts": "export function total() {}" }).open();
  const found = async (query, options) =>
    (await graph.symbolLookup(query, options)).hits.map((hit) => `${hit.qualname} ${hit.score}`);
  expect(await found("total")).toEqual(["total 1", "Order.total 0.9", "GiftOrder.total 0.9"]);
  expect(await found("total", { kind: "method", limit: 1 })).toEqual(["Order.total 0.9"]);
  expect(await found("total", { pathPrefix: "src/sum" })).toEqual(["total 1"]);
  expect(await found("total", { language: "python" })).toEqual([]);
  expect(await found("sums the rows")).toEqual(["monthly_report 0.5"]);
});

test("lookup finds a new file, and names it as repaired", async () => {
  const shop = project(SHOP);
  const graph = shop.open();
  await graph.build();
  shop.write({ "src/new.py": "def brand_new(): pass" });
  expect(await graph.symbolLookup("brand_new")).toMatchObject({ total: 1, repaired_files: ["src/new.py"] });
});

test("an outline goes to a depth, and gives a symbol's source", () => {
  const shop = project({ ...SHOP, "a.lua": "function greet() end" });
  const names = (...args) => shop.json("symbols", "outline", ...args).symbols.map((hit) => hit.qualname);
  expect(names("src/orders.ts", "--depth", "1")).toEqual(["Order", "GiftOrder", "parseOrder", "handleTeamConfigWrite"]);
  expect(names("file:src/orders.ts")).toContain("Order.total");
  expect(shop.json("symbols", "outline", "sym:src/orders.ts#Order.total", "--source").source).toBe(
    "  total() {\n    return 1;\n  }",
  );
  expect(shop.run("symbols", "outline", "a.lua").stdout).toContain("not analysed (no parser for lua)");
  expect(names("../elsewhere.ts")).toEqual([]);
});

describe("blast radius", () => {
  test("gives call sites, production code first, by distance", async () => {
    const result = await project(SHOP).open().blastRadius("parseOrder");
    expect(rowsOf(result)).toEqual([
      "1 calls sym:src/ingest/pipeline.ts#runPipeline extracted",
      "2 calls sym:src/main.ts#main extracted",
      "1 calls file:src/orders.test.ts extracted",
    ]);
    expect(result.impacted[0].sites).toEqual([
      { path: "src/ingest/pipeline.ts", line: 5, text: "return lines.map((line) => parseOrder(line));" },
    ]);
    expect(result.test_files).toEqual(["src/orders.test.ts"]);
  });

  test("keeps its list of files whole when the rows are cut", async () => {
    const result = await project(SHOP).open().blastRadius("parseOrder", { limit: 1 });
    expect(result).toMatchObject({
      total: 3,
      truncated: true,
      files: ["src/ingest/pipeline.ts", "src/main.ts", "src/orders.test.ts"],
    });
  });

  test("reaches an override through its base, as a guess", () => {
    const shop = project(SHOP);
    expect(rowsOf(shop.json("symbols", "blast", "GiftOrder.total"))).toEqual(["1 calls sym:src/main.ts#bill inferred"]);
    expect(shop.json("symbols", "blast", "GiftOrder.total", "--no-inferred")).toMatchObject({
      impacted: [],
      notes: ["1 inferred dependent left out."],
    });
    expect(rowsOf(shop.json("symbols", "blast", "Order.total"))).toEqual([
      "1 calls sym:src/main.ts#bill extracted",
      "1 overrides sym:src/orders.ts#GiftOrder.total extracted",
    ]);
  });

  test("goes on from a closure through the function that makes it", async () => {
    const graph = project({
      "a.py": "def leaf(): pass\ndef make():\n    def inner(): leaf()\n    return inner\ndef user(): make()\n",
    }).open();
    expect(rowsOf(await graph.blastRadius("leaf"))).toEqual([
      "1 calls sym:a.py#make.inner extracted",
      "2 calls sym:a.py#user extracted",
    ]);
  });

  test("tells no callers, unresolved calls, not analysed, ambiguous and unknown apart", () => {
    const shop = project({
      ...SHOP,
      "a.lua": "function greet() end",
      "b.py": "class A:\n    def save(self): pass\ndef f(x): x.save()",
    });
    const blast = (name) => shop.run("symbols", "blast", name);
    expect(blast("handleTeamConfigWrite").stdout).toContain("Nothing in the project calls");
    expect(blast("A.save").stdout).toMatch(
      /No dependent was found.\n1 call of this name could not be resolved.*\n {2}b.py:3/,
    );
    expect(blast("greet").stdout).toContain("a.lua is not analysed");
    expect(shop.json("symbols", "blast", "total")).toMatchObject({
      status: "ambiguous",
      root: null,
      candidates: [{}, {}],
    });
    expect(shop.json("symbols", "blast", "parseorder")).toMatchObject({
      status: "not-found",
      root: null,
      impacted: [],
    });
    expect(blast("parseorder")).toMatchObject({ status: 0, stdout: expect.stringContaining("#parseOrder]") });
  });
});

test("refs adds uses that are not calls", async () => {
  expect(rowsOf(await project(SHOP).open().refs("Order"))).toEqual([
    "1 uses sym:src/main.ts#bill extracted",
    "1 extends sym:src/orders.ts#GiftOrder extracted",
    "1 calls sym:src/orders.ts#parseOrder extracted",
  ]);
});

test("the toolkit's definitions run as they are", async () => {
  const toolkit = new CodeStructuralToolkit(project(SHOP).root);
  const tools = toolkit.tools();
  expect(tools.map((tool) => [tool.name, tool.inputSchema.required])).toEqual([
    ["code_symbol_lookup", ["query"]],
    ["code_outline", ["target"]],
    ["code_blast_radius", ["symbol"]],
  ]);
  const result = await tools[2].execute({ symbol: "runPipeline", include_tests: false });
  expect(result).toEqual(await toolkit.blast_radius({ symbol: "runPipeline", include_tests: false }));
  expect(result.files).toEqual(["src/main.ts"]);
  expect(result).not.toHaveProperty("text");
  await expect(tools[0].execute({ query: 3 })).rejects.toThrow(/^query: /);
  await toolkit.close();
});

test("a test's mock does not hide the method that has its name", () => {
  const repo = project({
    "src/cart.ts": "export class Cart {\n  checkOut() {}\n}\n",
    "src/cart.test.ts": "function checkOut() {}\n",
  });
  const { root, candidates } = repo.json("symbols", "blast", "checkOut");
  expect([root ?? [], candidates].flat()[0].symbol_id).toBe("sym:src/cart.ts#Cart.checkOut");
});

test("blast takes no missing file's suffix for a name, and reads a name in any language's spelling", () => {
  const { json } = project({
    "lib/a.ts": "export const a = 1;\n",
    "old.lua": "function ts() end\nfunction tally() end\n",
  });
  expect(json("symbols", "blast", "src/a.ts")).toMatchObject({
    status: "not-found",
    notes: [expect.stringContaining("Did you mean file:lib/a.ts?")],
  });
  expect(json("symbols", "blast", "Till->tally()").status).toBe("not-analysed");
});

test("blast starts from members when asked only that, and says which relations it left out", () => {
  const text = "export class Cart {\n  total() {}\n}\nexport function pay(cart: Cart) {\n  cart.total();\n}\n";
  const { run } = project({ "a.ts": text });
  expect(run("symbols", "blast", "Cart", "--rel", "contains").stdout).toContain("[sym:a.ts#pay]");
  const { stdout } = run("symbols", "blast", "Cart.total", "--rel", "uses");
  expect(stdout).toContain("not followed: calls");
  expect(stdout).not.toContain("Nothing in the project");
});

test("a folder does not hide the symbol of its name", () => {
  const { json } = project({ "config/index.ts": "export function config() {}\n" });
  expect(json("symbols", "blast", "config").root.symbol_id).toBe("sym:config/index.ts#config");
});

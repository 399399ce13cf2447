import { encode } from "gpt-tokenizer";
import { expect, test } from "vitest";
import { project } from "./support/project.js";
import { SHOP } from "./support/shop.js";

test("a first question builds the index, and gives the file, lines, symbol and reason", () => {
  const shop = project(SHOP, { git: true });
  const [best] = shop.json("query", "where is the ingest pipeline implemented?");
  expect(best).toMatchObject({
    concept_id: "file:src/ingest/pipeline.ts",
    node_id: "src/ingest/pipeline.ts",
    category: "module",
    path: "src/ingest/pipeline.ts",
    start_line: 4,
    end_line: 6,
    symbol: "runPipeline",
    reason: "Runs each order through the ingest pipeline.",
    score: 1,
  });
  expect(best.snippet).toContain("export function runPipeline");
  expect(shop.run("query", "ingest", "pipeline").stdout).toContain(
    "- [file:src/ingest/pipeline.ts] L4-6 runPipeline — Runs each",
  );
  expect(shop.git("status", "--porcelain")).toBe("");
});

test("a matched line is shown without its comment mark, but with the marks of code", () => {
  const lines = ["#include <okapi.h>", "*zebra = 1;", "--walrus;", "// llama", "/*\n * narwhal\n */"];
  const p = project({ "a.c": lines.join("\n\n"), "a.php": "<?php\n# lemur\n\n#[Giraffe]\nclass A {}\n" });
  const words = ["okapi", "zebra", "walrus", "llama", "narwhal", "lemur", "giraffe"];
  expect(words.map((word) => p.json("query", word)[0].reason)).toEqual([
    ...lines.slice(0, 3),
    "llama",
    "narwhal",
    "lemur",
    "#[Giraffe]",
  ]);
});

test.each([
  ["team config write", "src/orders.ts"],
  ["handle_team_config_write", "src/orders.ts"],
  ["monthlyReport", "tools/report.py"],
  ["DEC-0054", "README.md"],
  ["C++", "README.md"],
  ["why?", "README.md"],
  ["empty order line", "src/orders.ts"],
  ["索引", "docs/中文.md"],
  ["cafe creme", "docs/menu.md"],
  ["needle", "long.txt"],
])("%j finds %s", async (question, path) => {
  const files = {
    "docs/中文.md": "我们每次都会更新索引文件。",
    "docs/menu.md": "Café crème",
    "long.txt": `${"hay and straw\n".repeat(20_000)}needle\n`,
  };
  expect(
    (
      await project({ ...SHOP, ...files })
        .open()
        .query(question)
    )[0].path,
  ).toBe(path);
});

test("a question is never search syntax", async () => {
  const graph = project(SHOP).open();
  for (const question of [
    '"order',
    "order AND",
    "NOT order",
    "order*",
    "NEAR(order",
    "terms:order",
    "order'; DROP TABLE files; --",
    "^order\0",
  ]) {
    expect((await graph.query(question)).map((row) => row.path)).toContain("src/orders.ts");
  }
  for (const question of ['"', "(", "*", "😀"]) expect(await graph.query(question)).toEqual([]);
});

test("an answer keeps to its budget and says how to get the rest", () => {
  const files = Object.fromEntries(
    Array.from({ length: 60 }, (_, n) => [`lib/widget${n}.py`, `def paint_widget():\n    """Paints widget ${n}."""\n`]),
  );
  const { stdout } = project(files).run("query", "paint widget", "--top-k", "50", "--budget", "300");
  expect(encode(stdout).length).toBeLessThanOrEqual(300);
  expect(stdout).toMatch(/\(\d\/50 results, ~\d+ tokens; raise --budget/);
});

test("a category keeps only its kind of page", async () => {
  const graph = project(SHOP).open();
  const ids = async (question, category) => (await graph.query(question, { category })).map((row) => row.concept_id);
  expect(await ids("shop", "config")).toEqual(["file:package.json"]);
  expect(await ids("shop", "document")).toEqual(["file:README.md"]);
  expect((await ids("parse order", "symbol"))[0]).toBe("sym:src/orders.ts#parseOrder");
  expect((await ids("ingest", "overview"))[0]).toBe("dir:src/ingest");
});

test("a question past the limit is refused before anything is indexed", async () => {
  const shop = project(SHOP);
  await expect(shop.open().query("word ".repeat(14_000))).rejects.toThrow(/longer than 64 KiB.*maxQuestionKb/);
  expect(() => shop.read(".wikiplane/cache/index.db")).toThrow(/ENOENT/);
});

test("a hit in front matter leads into the page, and gives its summary as the reason", () => {
  const page = "---\ntitle: Walrus\nsummary: Where they rest.\na: 1\nb: 2\nc: 3\n---\n\nOn the ice.\n";
  expect(project({ "a.md": page }).json("query", "walrus")).toMatchObject([
    { end_line: 9, reason: "Where they rest." },
  ]);
});

test.each([
  ["a.py", "# 😀 潮汐\nx = '😀'\n", "def café(): return '潮'"],
  ["a.go", "package a // 😀 潮汐\nvar x = `😀`\n", "func café() string { return `潮` }"],
])("multi-byte text before a symbol moves nothing in %s", async (path, head, source) => {
  const graph = project({ [path]: `${head}${source}\n` }).open();
  expect((await graph.query("café"))[0]).toMatchObject({ symbol: "café", start_line: 3, snippet: source });
});

test("a version finds its own document first", async () => {
  const graph = project({ "a.md": "Since v1.3, step 2.", "b.md": "Since v1.2, step 3.", "c.md": "v2.1" }).open();
  expect((await graph.query("v1.2"))[0].path).toBe("b.md");
});

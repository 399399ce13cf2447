import { createHash } from "node:crypto";
import { join } from "node:path";
import { encode } from "gpt-tokenizer";
import { expect, test } from "vitest";
import { project } from "./support/project.js";
import { SHOP } from "./support/shop.js";

test("a file's page has its outline and its whole text", async () => {
  const page = await project(SHOP).open().page("src/ingest/pipeline.ts");
  expect(page).toMatchObject({
    concept_id: "file:src/ingest/pipeline.ts",
    summary: "Runs each order through the ingest pipeline.",
    origin: "ingest",
    content_hash: createHash("sha1").update(SHOP["src/ingest/pipeline.ts"]).digest("hex"),
  });
  expect(page.body).toBe(`# src/ingest/pipeline.ts

## API outline
- L4-6 export function runPipeline(lines: string[]) — Runs each order through the ingest pipeline.

## Content
${SHOP["src/ingest/pipeline.ts"].trimEnd()}`);
});

test("a range gives those lines, numbered", async () => {
  const graph = project(SHOP).open();
  expect((await graph.page("src/orders.ts:3-4")).body).toBe("# src/orders.ts:3-4\n\n3\t  total() {\n4\t    return 1;");
  expect((await graph.page("src/orders.ts:20-99")).body).toContain(":20-20\n");
  await expect(graph.page("src/orders.ts:90-99")).rejects.toThrow("within 1-20");
  await expect(graph.page("src/orders.ts:5-2")).rejects.toThrow("the lower line first");
});

test("a cut page keeps to its size, and names the lines that are left", async () => {
  const graph = project({
    "long.txt": Array.from({ length: 500 }, (_, n) => `This is line ${n + 1}`).join("\n"),
  }).open();
  const { body } = await graph.page("long.txt", { maxTokens: 100 });
  expect(encode(body).length).toBeLessThanOrEqual(100);
  const [, last, next] = /line (\d+)\n\(the rest: page long.txt:(\d+)-500\) \[…truncated\]$/.exec(body);
  expect(Number(next)).toBe(Number(last) + 1);
});

test("an id may be a path, a name or an absolute path, and an ambiguous one lists its candidates", async () => {
  const shop = project({ ...SHOP, "C#.md": "Sharp", "[.md": "Bracket" });
  const graph = shop.open();
  const idOf = async (id) => (await graph.page(id)).concept_id;
  expect(await idOf("./src/orders.ts")).toBe("file:src/orders.ts");
  expect(await idOf("Pipeline.TS")).toBe("file:src/ingest/pipeline.ts");
  expect(await idOf(join(shop.root, "src/main.ts"))).toBe("file:src/main.ts");
  expect(await idOf("src/")).toBe("dir:src");
  expect(await idOf("GiftOrder::total")).toBe("sym:src/orders.ts#GiftOrder.total");
  expect([await idOf("C#.md"), await idOf("[.md")]).toEqual(["file:C#.md", "file:[.md"]);
  await expect(graph.page("total")).rejects.toThrow(/sym:src\/orders.ts#Order.total\n.*GiftOrder.total/);
  await expect(graph.page("../home/x")).rejects.toThrow("stay inside");
  await expect(graph.page(join(shop.home, "x"))).rejects.toThrow("outside the project");
});

test("a folder's page lists its children", async () => {
  expect((await project(SHOP).open().page("dir:src")).body.split("\n").slice(0, 4)).toEqual([
    "# Directory src",
    "",
    "- [dir:src/ingest] ingest/ — 1 file: pipeline.ts",
    "- [file:src/main.ts] main.ts — Defines main, bill",
  ]);
});

test("neighbours come outgoing first, and can be filtered", () => {
  const shop = project(SHOP);
  const rows = (...args) =>
    shop.json("related", ...args).map((row) => `${row.direction} ${row.rel} ${row.concept_id} ${row.line}`);
  expect(rows("src/ingest/pipeline.ts")).toEqual([
    "out references file:src/orders.ts 1",
    "out defines sym:src/ingest/pipeline.ts#runPipeline 4",
    "in references file:src/main.ts 1",
    "in contains dir:src/ingest null",
  ]);
  expect(rows("Order", "--rel", "extends", "--direction", "in")).toEqual(["in extends sym:src/orders.ts#GiftOrder 8"]);
  expect(shop.run("related", "nothing.ts", "--json")).toMatchObject({ status: 0, stdout: "[]\n" });
  expect(shop.run("page", "nothing.ts").status).toBe(1);
});

test("a line that is longer than the limit is shown in part, and the note leads past it", async () => {
  const { open } = project({ "long.md": `${"Many words follow here. ".repeat(150)}\nThe end.\n` });
  const { body } = await open().page("long.md:1-2", { maxTokens: 300 });
  expect(body).toMatch(/\n1\tMany words .{500,}…\n\(line 1 needs more tokens; the rest: page long.md:2-2\)/);
  expect(encode(body).length).toBeLessThanOrEqual(300);
});

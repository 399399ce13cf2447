import { expect, test } from "vitest";
import { project } from "./support/project.js";
import { SHOP } from "./support/shop.js";

const ORDERS = SHOP["src/orders.ts"];
const changesOf = ({ changed }) =>
  changed.map(({ change, symbol_id, previous_id }) => [change, symbol_id, previous_id ?? []].flat().join(" "));

test("an edit leads to its symbol, the dependents and the tests", () => {
  const shop = project(SHOP, { git: true });
  expect(shop.run("impact").stdout).toContain("No changes");
  shop.write({ "src/orders.ts": `\n\n${ORDERS.replace("empty order line", "no order")}` });
  const result = shop.json("impact");
  expect(changesOf(result)).toEqual(["modified sym:src/orders.ts#parseOrder"]);
  expect(result.files).toEqual(["src/ingest/pipeline.ts", "src/main.ts", "src/orders.test.ts"]);
  expect(shop.run("impact", "--tests-only").stdout).toBe("src/orders.test.ts\n");
});

test("a method's edit does not count as one of its class", async () => {
  const shop = project(SHOP, { git: true });
  shop.write({ "src/orders.ts": ORDERS.replace("return 1", "return 2") });
  expect(changesOf(await shop.open().impact())).toEqual(["modified sym:src/orders.ts#Order.total"]);
});

test("code that still names a renamed or deleted symbol is found", async () => {
  const shop = project(SHOP, { git: true });
  shop.write({ "src/orders.ts": ORDERS.replace("parseOrder", "readOrder") });
  const renamed = await shop.open().impact();
  expect(changesOf(renamed)).toEqual(["renamed sym:src/orders.ts#readOrder sym:src/orders.ts#parseOrder"]);
  expect(renamed.files).toEqual(["src/ingest/pipeline.ts", "src/main.ts", "src/orders.test.ts"]);

  shop.git("checkout", ".");
  shop.remove("src/ingest/pipeline.ts");
  const deleted = await shop.open().impact();
  expect(changesOf(deleted)).toEqual(["deleted sym:src/ingest/pipeline.ts#runPipeline"]);
  expect(deleted.impacted.map((row) => row.symbol.symbol_id)).toContain("sym:src/main.ts#main");
});

test("a range and the staging area are read from git, and new files count", () => {
  const shop = project(SHOP, { git: true });
  shop.write({ "tools/a.py": "def committed(): pass\n" });
  shop.commit();
  shop.write({ "tools/b.py": "def staged(): pass\n" });
  shop.git("add", ".");
  shop.write({ "tools/test_c.py": "def test_untracked(): pass\n" });
  expect(changesOf(shop.json("impact", "HEAD~1..HEAD"))).toEqual(["added sym:tools/a.py#committed"]);
  expect(changesOf(shop.json("impact", "--staged"))).toEqual(["added sym:tools/b.py#staged"]);
  expect(shop.json("impact")).toMatchObject({
    changed_files: ["tools/b.py", "tools/test_c.py"],
    test_files: ["tools/test_c.py"],
  });
  expect(shop.json("impact", "HEAD~1", "--root", "tools").changed_files).toEqual(["a.py", "b.py", "test_c.py"]);
});

test("a bad range, or no repository, is a clear error", () => {
  const shop = project(SHOP, { git: true });
  expect(shop.run("impact", "nope..HEAD")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('does not know the range "nope..HEAD"'),
  });
  expect(shop.run("impact", "--", "--output=x").status).toBe(2);
  expect(project(SHOP).run("impact")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("not in a git repository"),
  });
});

test("admits that a changed spec is not compared by operation", () => {
  const spec = (summary) => JSON.stringify({ openapi: "3.0.0", paths: { "/pets": { get: { summary } } } });
  const app = project({ "openapi.json": spec("List") }, { git: true });
  app.write({ "openapi.json": spec("Search") });
  expect(app.run("impact").stdout).toContain("The operations of openapi.json are not compared");
  expect(app.run("symbols", "blast", "GET /pets").stdout).toMatch(/^\[api:.*: Search/);
});

import { spawnSync } from "node:child_process";
import { cpSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { TermReader } from "../src/extract/search-terms.js";
import { perform } from "../src/indexer/extract-job.js";
import { Connection, loadDriver } from "../src/store/sqlite/driver.js";
import { takeLock } from "../src/store/sqlite/lock.js";
import { runWithFault } from "./support/faults.js";
import { isWindows } from "./support/platform.js";
import { BINARY, project, tempFolder } from "./support/project.js";
import { CALLERS, SHOP } from "./support/shop.js";

const cacheFile = (target, name) => join(target.root, ".wikiplane/cache", name);
const bulk = (count) =>
  Object.fromEntries(
    Array.from({ length: count }, (_, n) => [`bulk/m${n}.ts`, `export function f${n}() { f${n}(); }\n`.repeat(40)]),
  );
const driver = await loadDriver();

test.each([
  ["garbage", (path) => writeFileSync(path, "not a database ".repeat(1000)), "damaged"],
  ["a cut-off file", (path) => writeFileSync(path, readFileSync(path).subarray(0, 20_000)), "damaged"],
  ["zeroed pages", (path) => writeFileSync(path, readFileSync(path).fill(0, 40_000)), "damaged"],
  [
    "another version's index",
    (path) => {
      const db = new Connection(driver, path);
      db.exec("UPDATE meta SET value = 'old' WHERE key = 'format'; CREATE TABLE leftover (x)");
      db.close();
    },
    "another version",
  ],
])("%s is rebuilt with one notice", (_, spoil, notice) => {
  const shop = project(SHOP);
  const good = shop.run("query", "order");
  spoil(cacheFile(shop, "index.db"));
  writeFileSync(cacheFile(shop, "writer.lock"), "left behind ".repeat(100));
  const repaired = shop.run("query", "order");
  expect(repaired).toMatchObject({ status: 0, stdout: good.stdout });
  expect(repaired.stderr).toMatch(new RegExp(`^wikiplane: .*${notice}.*\n$`));
  expect(shop.run("query", "order")).toEqual(good);
});

test("a killed build leaves the last good index, or none", () => {
  const shop = project({ ...SHOP, ...bulk(300) });
  for (const args of [["build"], ["build", "--force"]]) {
    expect(runWithFault(shop, "kill", "SQLite COMMIT", ...args).status).toBe(isWindows ? 1 : null);
    const next = shop.run("build", "--json");
    expect(next.stderr).toBe("");
    expect(JSON.parse(next.stdout)).toMatchObject(
      args.includes("--force") ? { ingested: 0, unchanged: 307 } : { ingested: 307 },
    );
  }
});

test("several processes at once all answer: cold, after an edit, and over a damaged index", async () => {
  const shop = project({ ...SHOP, ...bulk(30) });
  const prepare = [
    () => {},
    () => shop.write({ "src/main.ts": "export function parseOrderTwice() {}" }),
    () => writeFileSync(cacheFile(shop, "index.db"), "x".repeat(9000)),
  ];
  for (const change of prepare) {
    change();
    const results = await Promise.all(Array.from({ length: 5 }, () => shop.runAsync("query", "parse order", "--json")));
    const expected = shop.run("query", "parse order", "--json", "--backend", "memory").stdout;
    expect(results.map(({ status, stdout, stderr }) => (status === 0 ? stdout : stderr))).toEqual(
      Array(5).fill(expected),
    );
  }
});

test("behind a writer that does not finish, a read answers and says that it lags", async () => {
  const shop = project({ ...SHOP, ".wikiplane/config.json": '{"writerWaitSeconds": 0.1}' });
  shop.run("build");
  const release = await takeLock(driver, cacheFile(shop, "writer.lock"), 0);
  shop.write({ "src/orders.ts": "" });
  const lagging = shop.run("symbols", "lookup", "parseOrder");
  expect(lagging).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("(stale)"),
    stderr: expect.stringContaining("may lag"),
  });
  expect(shop.run("build").status).toBe(1);
  expect(shop.json("upsert").deferred).toBe(true);
  release();
  expect(shop.json("symbols", "outline", "src/orders.ts").symbols).toEqual([]);
});

test("a database that another program is writing is not taken for a damaged one", async () => {
  const shop = project(CALLERS);
  const answer = shop.run("query", "weigh");
  const other = new Connection(await loadDriver(), join(shop.root, ".wikiplane/cache/index.db"));
  other.exec("CREATE TABLE witness (x); BEGIN IMMEDIATE");
  shop.write({ "later.txt": "Not yet indexed.\n" });
  const busy = shop.run("query", "weigh");
  other.exec("ROLLBACK");
  other.close();
  expect(busy).toMatchObject({ status: 0, stdout: answer.stdout, stderr: expect.stringContaining("may lag") });
  const later = new Connection(await loadDriver(), join(shop.root, ".wikiplane/cache/index.db"));
  expect(() => later.exec("DROP TABLE witness")).not.toThrow();
  later.close();
});

test("a grammar that crashes costs only its files' symbols", () => {
  const copy = tempFolder();
  cpSync(dirname(BINARY), join(copy, "dist"), { recursive: true });
  symlinkSync(join(dirname(BINARY), "../node_modules"), join(copy, "node_modules"));
  writeFileSync(join(copy, "dist/grammars/rust.wasm"), "broken");
  const shop = project({
    "orders.rs": 'fn parse() { panic!("empty order line") }\n',
    "cart.rs": "fn total() {}\n",
    "tool.rb": "def report; end\n",
  });
  const run = (...args) =>
    JSON.parse(
      spawnSync(process.execPath, [join(copy, "dist/cli.cjs"), ...args, "--json"], { cwd: shop.root, env: shop.env })
        .stdout,
    );
  const status = run("status");
  expect(status).toMatchObject({ sources: 3, stats: { symbols: 1 } });
  expect(status.partial_files).toEqual(
    Array(2).fill({ path: expect.stringMatching(/\.rs$/), reason: expect.stringContaining("the parser crashed") }),
  );
  expect(run("query", "empty order line")[0].path).toBe("orders.rs");
});

test("a parse that takes too long is stopped, and its file stays searchable", () => {
  const slow = `// needle\n${"f(<a, b>(c) => [d ? e : (g);\n".repeat(60_000)}`;
  const target = project({
    "slow.ts": slow,
    "quick.py": "def f(): pass",
    ".wikiplane/config.json": '{"parseTimeoutSeconds": 0.3}',
  });
  expect(target.json("status").partial_files).toContainEqual({ path: "slow.ts", reason: "the parser ran out of time" });
  expect(target.json("query", "needle")[0].path).toBe("slow.ts");
});

test("a spec or a document whose reader had to be stopped says so", async () => {
  const spec = `openapi: 3.1.0\npaths: {}\n# ${"x".repeat(2000)}`;
  const batch = { root: "", maxBytes: 1024, maxSpecBytes: 4096 };
  for (const [path, text] of Object.entries({ "a.yaml": spec, "a.md": "# A" })) {
    const job = { path, bytes: Buffer.from(text), parserFault: "the parser ran out of time" };
    expect((await perform({ terms: new TermReader() }, batch, job)).file.record.problem).toBe(job.parserFault);
  }
});

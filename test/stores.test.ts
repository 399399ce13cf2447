// One suite for both stores: each must give the same known answers, and the same as the other through every call.

import { channel } from "node:diagnostics_channel";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { page, related } from "../src/operations/pages.js";
import { query } from "../src/operations/query.js";
import { blast, outline, symbolLookup } from "../src/operations/symbols.js";
import { defaultConfig } from "../src/project/config.js";
import { PLANE_TABLES } from "../src/store/postgres/migrations.js";
import { Connection, loadDriver } from "../src/store/sqlite/driver.js";
import { SqlitePlane } from "../src/store/sqlite/sqlite-plane.js";
import { linkedProjects } from "./support/linked-projects.js";
import { contentsOf } from "./support/plane-contents.js";
import { describeWithPostgres } from "./support/postgres.js";
import { project } from "./support/project.js";
import { seededRandom } from "./support/random.js";
import { SHOP } from "./support/shop.js";

const INJECTION = `'); DROP TABLE wikiplane.files; -- \\ "x" $1 {a,b} NULL & | ! :* %_`;
const FILES = {
  ...SHOP,
  "api.yaml": `openapi: 3.0.0
info: { title: Shop, version: "1" }
paths:
  /orders/{id}:
    get:
      summary: Fetch one order
      responses: { "200": { description: "It\\0", content: { application/json: { schema: { $ref: "#/components/schemas/Order" } } } } }
components: { schemas: { Order: { type: object }, "Zero\\0byte": { type: string } } }
`,
  "src/routes.py": `from flask import Flask
app = Flask(__name__)

@app.get("/orders/<id>")
def fetch_order(id, store):
    def inner():
        return audit()
    return store.total()

def audit(): pass
`,
  "docs/guide.md":
    "---\ntags: [ops]\nrequires: [[setup]]\n---\n# Guide\n\nCall `parseOrder`. See [[notes]].\n\n## Refunds\n\nNever.\n",
  "docs/setup.md": `# Setup 安装指南 😀\n\n${INJECTION}\n\n## ${"long heading ".repeat(300)}\n`,
  "docs/a/notes.md": "# A\n",
  "docs/b/notes.md": "# B\n",
  "docs/it's {odd}, 100%.md": "# Odd\n\nAn order of quokkas.\n",
  "src/legacy.lua": "function order() return total() end\n",
  "logo.png": "not really",
};

const partitioned = (table) => `SET ROLE publisher; SET search_path = wikiplane; ALTER TABLE ${table} RENAME TO whole;
  CREATE TABLE ${table} (LIKE whole INCLUDING ALL) PARTITION BY HASH (plane); DROP TABLE whole;
  CREATE TABLE ${table}_0 PARTITION OF ${table} FOR VALUES WITH (MODULUS 2, REMAINDER 0);
  CREATE TABLE ${table}_1 PARTITION OF ${table} FOR VALUES WITH (MODULUS 2, REMAINDER 1)`;

async function sqliteReader(repo) {
  await repo.open().build();
  const db = new Connection(await loadDriver(), join(repo.root, ".wikiplane/cache/index.db"));
  const config = defaultConfig("shop");
  const context = { plane: new SqlitePlane(db), config, refresh: { ingested: [], removed: [], staleCount: 0 } };
  return {
    root: repo.root,
    config: () => config,
    read: async (read) => read(context),
    notify() {},
    close: () => db.close(),
  };
}

async function localContents(repo) {
  const reader = await sqliteReader(repo);
  return reader.read(({ plane }) => contentsOf(plane)).finally(reader.close);
}

async function answersTheShop(reader) {
  const first = async (question, rest) => (await query(reader, { question, ...rest }))[0];
  expect(await first("ingest pipeline")).toMatchObject({ path: "src/ingest/pipeline.ts", symbol: "runPipeline" });
  expect(await first("pipelnie")).toMatchObject({ path: "src/ingest/pipeline.ts", misspelt: ["pipelnie"] });
  expect((await first("安装")).path).toBe("docs/setup.md");
  expect((await first("quokkas")).path).toBe("docs/it's {odd}, 100%.md");
  expect((await first(INJECTION)).path).toBe("docs/setup.md");
  expect((await first(INJECTION, { literal: true })).start_line).toBe(3);
  expect((await first("fetch one order", { category: "api" })).concept_id).toBe("api:api.yaml#GET /orders/{id}");
  expect(await first("order", { pathPrefix: INJECTION.replace("\\", "") })).toBeUndefined();
  expect((await page(reader, { id: "docs/guide.md#refunds" })).body).toContain("Never.");
  await expect(page(reader, { id: INJECTION })).rejects.toMatchObject({ code: "not-found" });
  const handlers = await related(reader, { id: "api:api.yaml#GET /orders/{id}", rel: "handles" });
  expect(handlers.map((row) => row.concept_id)).toEqual(["sym:src/routes.py#fetch_order"]);
  expect((await symbolLookup(reader, { query: "giftorder.TOTAL" })).hits[0].qualname).toBe("GiftOrder.total");
  expect((await outline(reader, { target: "src/main.ts" })).symbols.map(({ qualname }) => qualname)).toEqual([
    "main",
    "bill",
  ]);
  const { impacted } = await blast(reader, { symbol: "parseOrder", includeTests: false });
  expect(impacted.map(({ symbol }) => symbol.qualname)).toEqual(["runPipeline", "main"]);
}

describe("SQLite", () => {
  test("answers every kind of read", async () => {
    const reader = await sqliteReader(project(FILES));
    await answersTheShop(reader).finally(reader.close);
  });
});

describeWithPostgres("PostgreSQL", ({ database }) => {
  const published = (reader) => reader.read(({ plane }) => contentsOf(plane));

  test("answers every kind of read, and holds just what SQLite holds", async () => {
    const [repo, team] = [project(FILES, { git: true }), await database()];
    await team.publish(project(SHOP, { git: true }), "neighbour");
    await team.publish(repo, "shop");
    await answersTheShop(team.open("shop"));
    const contents = await localContents(repo);
    expect([contents.ambiguous, contents.unresolved.total, contents.unanalysed, contents.skipped]).not.toContainEqual(
      [],
    );
    expect(contents.startingWithout.qu).not.toContain("quokka");
    expect(await published(team.open("shop"))).toEqual(contents);
  });

  test("still does after each of a series of edits, in tables that are partitioned by plane", async () => {
    const files = Object.assign({}, SHOP, ...Object.values(linkedProjects).slice(0, 3));
    const [repo, team] = [project(files, { git: true }), await database()];
    const reader = team.open("shop");
    const paths = Object.keys(files);
    const below = seededRandom(11);
    const edits = [
      (path) => repo.write({ [path]: files[path].split("\n").toSpliced(below(6), 1).join("\n") }),
      (path) => repo.git("rm", "-qf", "--ignore-unmatch", path),
      (path) => repo.write({ [path]: files[path] }),
    ];
    await team.publish(project({ "a.md": "# A\n" }, { git: true }), "first");
    await team.unpublish("first");
    for (const table of PLANE_TABLES) await team.sql(partitioned(table));
    await team.publish(repo, "shop");
    let relinked = 0;
    for (let round = 0; round < 4; round++) {
      for (let edit = 0; edit < 6; edit++) edits[edit % 3](paths[below(paths.length)]);
      repo.commit();
      relinked += (await team.publish(repo, "shop")).relinked;
      expect(await published(reader)).toEqual(await localContents(repo));
    }
    expect(relinked).toBeGreaterThan(0);
  });

  test("reads many planes as one, in as many statements as one", async () => {
    const team = await database();
    const shop = project(FILES, { git: true });
    const mail = project({ "send.py": 'def monthly_report():\n    """Mails each order."""\n' }, { git: true });
    await team.publish(shop, "shop");
    await team.publish(mail, "other");
    for (const name of ["mail-1", "mail-2", "mail_3"]) await team.publish(mail, name, { force: true });
    const all = team.open("shop,mail*");
    const pathsOf = (rows) => rows.map(({ path }) => path);

    const { hits } = await symbolLookup(all, { query: "monthly_report", limit: 4 });
    expect(hits.map((hit) => hit.rel_path)).toEqual([
      "mail-1/send.py",
      "mail-2/send.py",
      "mail_3/send.py",
      "shop/tools/report.py",
    ]);
    expect(await all.snapshot(async ({ originOf }) => originOf("mail-2/send.py"))).toEqual({
      plane: "mail-2",
      commit: mail.git("rev-parse", "HEAD").trim(),
    });
    expect(pathsOf(await query(all, { question: "order", pathPrefix: "mail-" }))).toEqual([
      "mail-1/send.py",
      "mail-2/send.py",
    ]);
    expect(pathsOf(await query(all, { question: "order", pathPrefix: "shop/src/in" }))).toEqual([
      "shop/src/ingest/pipeline.ts",
    ]);
    expect((await query(all, { question: "at src/main.ts:9" }))[0].path).toBe("shop/src/main.ts");
    expect((await page(all, { id: "api:shop/api.yaml#Order" })).concept_id).toBe("api:shop/api.yaml#Order");
    const { impacted } = await blast(all, { symbol: "runPipeline" });
    expect(impacted.map(({ symbol }) => symbol.symbol_id)).toEqual(["sym:shop/src/main.ts#main"]);
    expect((await team.open("mail_?").planes()).map(({ name }) => name)).toEqual(["mail_3"]);

    const frequency = (reader) =>
      reader.read(async ({ plane }) =>
        (await plane.shortlist(new Map([["order", 1]]), {}, 1)).frequencies.get("order"),
      );
    expect(await frequency(all)).toBe((await frequency(team.open("shop"))) + 3);

    const queries = channel("tracing:postgres:query:start");
    const statementsOf = async (reader) => {
      let count = 0;
      const onQuery = () => count++;
      queries.subscribe(onQuery);
      await query(reader, { question: "monthly report" });
      queries.unsubscribe(onQuery);
      return count;
    };
    const forOne = await statementsOf(team.open("mail-1"));
    expect([forOne > 0, await statementsOf(all)]).toEqual([true, forOne]);
  });

  test("shortlists by the rarest terms when the common ones are too many to read", async () => {
    const common = Array.from({ length: 150 }, (_, at) => `w${at}`).join(" ");
    const files = Object.fromEntries(
      Array.from({ length: 160 }, (_, at) => [`notes/${at}.txt`, `${common} filler${at}\n`]),
    );
    const vocabulary = Array.from({ length: 15_000 }, (_, at) => `v${at}${"x".repeat(70)}`).join("\n");
    const extra = {
      "rare.txt": `${common} quokka\n`,
      "bare.txt": "quokka\n",
      "few.py": "# w99\n",
      "words.txt": vocabulary,
    };
    const [repo, team] = [project({ ...files, ...extra }, { git: true }), await database()];
    await team.publish(repo, "big");
    const terms = new Map(`${common} quokka`.split(" ").map((term) => [term, 1]));
    await team.open("big").read(async ({ plane }) => {
      const best = async (...rest) => (await plane.shortlist(terms, ...rest)).candidates.map(({ file }) => file.path);
      expect(await best({}, 1)).toEqual(["rare.txt"]);
      expect(await best({ language: "python" }, 5)).toEqual(["few.py"]);
      expect((await plane.filesWithTerms(["v14999", "v0"])).map(({ path }) => path)).toEqual(["words.txt"]);
    });
  });
});

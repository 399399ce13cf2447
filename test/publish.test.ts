import { pathToFileURL } from "node:url";
import { expect, onTestFinished, test, vi } from "vitest";
import { TermReader } from "../src/extract/search-terms.js";
import { keysOfName } from "../src/model/page-names.js";
import { query } from "../src/operations/query.js";
import { pack, packSymbols } from "../src/store/packed.js";
import { Client } from "../src/store/postgres/client.js";
import { keyOf, lexemesOf, PLANE_FORMAT, symbolNameKey } from "../src/store/postgres/format.js";
import { MIGRATIONS, PLANE_TABLES } from "../src/store/postgres/migrations.js";
import { hasSchema, migrate } from "../src/store/postgres/schema.js";
import { sha1 } from "../src/text/hash.js";
import { exactNameTerm, termsOf } from "../src/text/terms.js";
import { contentsOf } from "./support/plane-contents.js";
import { describeWithPostgres, variableFor } from "./support/postgres.js";
import { PASSWORD } from "./support/postgres-server.mjs";
import { project } from "./support/project.js";
import { relayTo } from "./support/relay.js";
import { SHOP } from "./support/shop.js";

const TABLES = [...PLANE_TABLES, "planes"];
const TINY = { "a.md": "# A\n\nFirst.\n" };
const headOf = (repo) => repo.git("rev-parse", "HEAD").trim();
const contents = (reader) => reader.read(({ plane }) => contentsOf(plane));
const textOf = (reader, path) => reader.read(async ({ plane }) => (await plane.texts([path])).get(path));

function change(repo, files) {
  repo.write(files);
  repo.commit();
}

function cloneOf(repo, ...flags) {
  const clone = project();
  clone.git("clone", "-q", ...flags, pathToFileURL(repo.root).href, ".");
  return clone;
}

test("what a plane's format covers has not changed without a new number", () => {
  const sample = "parseHTTPRequests sha256 running_totals Größe 安装指南 naïvely generalisations";
  const terms = [...termsOf(sample), exactNameTerm("Parse_Order")];
  const lines = sample.replaceAll(" ", "\n".repeat(40));
  const { vector, postings } = new TermReader().read("a/b.md", lines, [{ name: "Parse_Order", line: 200 }], "main");
  const symbol = { key: "A.b~2", name: "b", qualname: "A.b", kind: "method", signature: "b()", doc: "B.", parent: "A" };
  const numbers = { startLine: 1, endLine: 2, depth: 3, tokenCount: 4, exported: true, local: false, test: null };
  const stored = [
    lexemesOf([...terms, "x".repeat(300)].map((term) => `${term}_3 `).join("")),
    [[...vector], [...postings]],
    [[...pack(sample)], pack(sample.repeat(100))[0]],
    packSymbols([{ ...symbol, ...numbers }]),
    [keyOf(sample), symbolNameKey(sample), [...new Set(keysOfName("A Page_name.md"))]],
  ];
  // If this fails, published planes would be misread: raise PLANE_FORMAT, and then record the new digest.
  expect([PLANE_FORMAT, sha1(JSON.stringify(stored))]).toEqual([1, "0a4414604d6036283748cb50eee15157f3e63777"]);
});

describeWithPostgres("publish", ({ database, server }) => {
  test("publishes, lists and removes from the command line", async () => {
    const [repo, team] = [project(SHOP, { git: true }), await database()];
    const as = (role, ...args) => repo.run("publish", ...args, { env: { WIKIPLANE_DATABASE_URL: team.urls[role] } });
    const commit = headOf(repo).slice(0, 10);
    expect(as("publisher")).toEqual({
      status: 0,
      stdout: `Published project at ${commit}, with 7 files.\n`,
      stderr: "",
    });
    expect(as("reader", "--list").stdout).toMatch(new RegExp(`^  project  ${commit}  [-\\d :]+ UTC  7 files\n$`));
    expect(as("reader", "--remove", "project")).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("read-only"),
    });
    expect(as("publisher", "--list", "--as", "x").status).toBe(2);
    expect(as("publisher", "--remove", "project").stdout).toBe("Removed project (7 files).\n");
    for (const table of TABLES) expect(await team.sql(`SELECT 1 FROM wikiplane.${table}`)).toEqual([]);
    await expect(team.unpublish("project")).rejects.toMatchObject({ code: "not-found" });
    await expect(team.open("project").planes()).rejects.toMatchObject({ code: "not-found" });
  });

  test("sends only what changed, from a fresh clone too, and never goes back unasked", async () => {
    const [repo, team] = [project(SHOP, { git: true }), await database()];
    await team.publish(repo, "shop");
    const old = cloneOf(repo);
    repo.env.GIT_COMMITTER_DATE = `${Math.round(Date.now() / 1000) + 3600} +0000`;
    change(repo, {
      "src/orders.ts": SHOP["src/orders.ts"].replace("total() {\n    return 1", "sum() {\n    return 1"),
    });
    const shallow = cloneOf(repo, "--depth=1");
    const sent = { added: 0, changed: 1, removed: 0, relinked: 1, previous_commit: headOf(old), commit: headOf(repo) };
    expect(await team.publish(shallow, "shop")).toMatchObject(sent);
    expect(await team.publish(repo, "shop")).toMatchObject({ changed: 0, relinked: 0, bytes: 0 });

    await expect(team.publish(old, "shop")).rejects.toThrow(/is older than .* --force/);
    repo.git("checkout", "-q", "HEAD~");
    await expect(team.publish(repo, "shop")).rejects.toThrow(/is older than/);
    expect(await team.publish(old, "shop", { force: true })).toMatchObject({ changed: 1, commit: headOf(old) });
    await expect(team.publish(cloneOf(project(TINY, { git: true })), "shop")).rejects.toThrow(/another repository/);
  });

  test("leaves no trace of drafts, pending reviews, untracked files or secrets", async () => {
    const shared = {
      ".gitignore": "wiki/concepts/\n",
      "guide.md": "# Guide\n\nSee [[plan]], [[scratch]] and `helperFunction`.\n",
      "docs/plan.md": "# Plan\n",
      "docs/done.org": "#+draft: nil\n* Done\n:status: blocked\n",
      "app.ts": 'import { helperFunction } from "./local.js";\nhelperFunction("postgres://app:quokka1@db/x");\n',
      "api.yaml": 'openapi: 3.0.0\npaths: {}\ncomponents: { schemas: { A: { $ref: "./local.yaml" } } }\n',
    };
    const [plain, repo, team] = [project(shared, { git: true }), project(shared, { git: true }), await database()];
    change(repo, {
      "quokka/plan.md": "# Quokka\n\nSee [[guide]].\n",
      "quokka/plan.org": ":PROPERTIES:\n:ID: 1\n:END:\n#+TITLE: Quokka\n\n#+DRAFT: t\n* Quokka\n",
      "quokka/post.html": "---\npublished: false\n---\n<p>Quokka</p>\n",
      "quokka/.env": "KEY=quokka\n",
      ".wikiplane/pending-notes/quokka.md": "Quokka.\n",
      ".llmwiki/candidates/quokka.json": '{"body": "quokka"}',
    });
    // The project's own index, which holds all of them, must not become the one that is published.
    repo.run("build");
    await team.publish(repo, "shop");
    change(repo, { "quokka/plan.md": "---\ndraft: true\n---\n# Quokka\n\nSee [[guide]].\n" });
    repo.write({
      "scratch.md": "# Quokka\n",
      "wiki/concepts/quokka.md": "# Quokka\n",
      "local.ts": "export function helperFunction(quokka) {}\n",
      "local.yaml": "description: quokka\n",
    });
    await team.publish(repo, "shop");
    await team.publish(plain, "plain");
    expect(await contents(team.open("shop"))).toEqual(await contents(team.open("plain")));
    for (const table of TABLES) {
      const rows = await team.sql(`SELECT t::text FROM wikiplane.${table} t`);
      expect(rows.join()).not.toMatch(new RegExp(`quokka|${Buffer.from("uokka").toString("hex")}`, "i"));
    }
  });

  test("refuses what is not a clean commit, and mends a damaged cache", async () => {
    const [repo, team] = [project(TINY, { git: true }), await database()];
    await expect(team.publish(project(TINY), "a")).rejects.toThrow(/not in a git repository/);
    await expect(team.publish(repo, "a/b")).rejects.toMatchObject({ code: "usage" });
    repo.write({ "a.md": "# A\n\nEdited.\n" });
    await expect(team.publish(repo, "a")).rejects.toThrow(/uncommitted changes to a\.md/);
    repo.git("update-index", "--assume-unchanged", "a.md");
    await expect(team.publish(repo, "a")).rejects.toThrow(/told not to look at a\.md/);
    repo.git("update-index", "--no-assume-unchanged", "a.md");
    repo.commit();
    repo.write({ ".wikiplane/cache/outbox.db": "not a database, but long enough to be looked at" });
    const notices = [];
    expect(await team.publish(repo, "a", { onNotice: (notice) => notices.push(notice) })).toMatchObject({ added: 1 });
    expect(notices).toContain("The index was damaged; rebuilding it.");
  });

  test("migrates all or nothing, keeps the planes, and refuses a newer schema by name", async () => {
    const [repo, team] = [project(TINY, { git: true }), await database()];
    const client = new Client(team.variables.publisher, { beginMs: 30_000, statementMs: 30_000 });
    onTestFinished(() => client.close());
    await Promise.all([migrate(client, "0.1.0"), migrate(client, "0.1.0"), team.publish(repo, "a")]);
    const next = [...MIGRATIONS, "ALTER TABLE wikiplane.files ADD owner text DEFAULT 'nobody'"];
    await expect(client.read((session) => hasSchema(session, next.length))).rejects.toThrow(/which migrates it/);
    await expect(migrate(client, "9.0.0", [...next, "SELECT 1 / 0"])).rejects.toThrow(/22012/);
    expect(await textOf(team.open("a"), "a.md")).toBe(TINY["a.md"]);

    await Promise.all([migrate(client, "9.0.0", next), migrate(client, "9.0.0", next)]);
    expect(await team.sql("SELECT path, owner FROM wikiplane.files")).toEqual([["a.md", "nobody"]]);
    const refusal = `schema version ${next.length}, from wikiplane 9.0.0`;
    await expect(team.open("a").planes()).rejects.toThrow(refusal);
    await expect(team.publish(repo, "a")).rejects.toThrow(refusal);
    await expect(team.unpublish("a")).rejects.toThrow(refusal);
  });

  test("never mixes what two releases extracted", async () => {
    const [repo, team] = [project(SHOP, { git: true }), await database()];
    for (const name of ["a", "b"]) await team.publish(repo, name);
    const whole = await contents(team.open("a"));
    const inA = "plane = (SELECT id FROM wikiplane.planes WHERE name = 'a')";
    await team.sql(`UPDATE wikiplane.planes SET version = 'other' WHERE name = 'a';
      UPDATE wikiplane.files SET digest = 'other', record = replace(record, 'module', 'config') WHERE ${inA} AND path = 'src/main.ts'`);
    expect(await team.publish(repo, "a")).toMatchObject({ changed: 1 });
    expect(await contents(team.open("a"))).toEqual(whole);

    const setFormat = (format) =>
      team.sql(
        `UPDATE wikiplane.planes SET format = ${format}, version = 'other', published_by = '7.0' WHERE name = 'a'`,
      );
    await setFormat(PLANE_FORMAT + 1);
    const notices = [];
    const rows = await query(team.open("*", { onNotice: (notice) => notices.push(notice) }), {
      question: "parseOrder",
    });
    expect([...new Set(rows.map(({ path }) => path[0]))]).toEqual(["b"]);
    expect(notices).toEqual([expect.stringMatching(/a \(wikiplane 7\.0\)\. Upgrade/)]);
    await expect(team.publish(repo, "a")).rejects.toThrow(/from wikiplane 7\.0/);
    await setFormat(PLANE_FORMAT - 1);
    await expect(team.open("a").planes()).rejects.toThrow(/Publish again/);
    expect(await team.publish(repo, "a")).toMatchObject({ added: 7 });
    expect(await contents(team.open("a"))).toEqual(whole);
  });

  test("a publish that is killed or cut off leaves the old version whole", async () => {
    const [repo, team, relay] = [project(SHOP, { git: true }), await database(), await relayTo(server().port)];
    await team.publish(repo, "shop");
    const reader = team.open("shop");
    const before = [await reader.planes(), await contents(reader)];
    change(repo, { "src/orders.ts": "export function quokka() {}\n" });
    repo.env.WIKIPLANE_DATABASE_URL = relay.through(team.urls.publisher);

    // The last statement before the commit.
    let held = relay.holdAt("gin_clean_pending_list");
    const killed = repo.start("publish", "--as", "shop");
    await held;
    expect([await reader.planes(), await contents(reader)]).toEqual(before);
    killed.child.kill("SIGKILL");
    await killed.done;
    relay.cut();

    held = relay.holdAt("INSERT INTO wikiplane.symbols");
    const cutOff = repo.start("publish", "--as", "shop");
    await held;
    relay.cut();
    expect(await cutOff.done).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/closed the connection[^\n]*\n$/),
    });
    expect([await reader.planes(), await contents(reader)]).toEqual(before);
    expect(await team.publish(repo, "shop")).toMatchObject({ changed: 1 });
  });

  test("two publishes of one plane take turns, and a read keeps the version that it began with", async () => {
    const [one, other, team] = [project(SHOP, { git: true }), project(TINY, { git: true }), await database()];
    await team.publish(other, "expected");
    const client = new Client(team.variables.publisher, { beginMs: 30_000, statementMs: 30_000 });
    onTestFinished(() => client.close());
    const waiters = "SELECT FROM pg_locks WHERE NOT granted";
    const publishes = [];
    await client.write(async (session) => {
      await session.script("LOCK wikiplane.frequencies");
      for (const repo of [one, other]) {
        publishes.push(team.publish(repo, "shop", { force: true }));
        await vi.waitFor(async () => expect(await team.sql(waiters)).toHaveLength(publishes.length), 60_000);
      }
    });
    expect((await Promise.all(publishes))[1]).toMatchObject({ added: 1, removed: 7 });
    const reader = team.open("shop");
    expect(await contents(reader)).toEqual(await contents(team.open("expected")));

    await reader.read(async ({ plane }) => {
      change(other, { "a.md": "# A\n\nSecond.\n" });
      await team.publish(other, "shop");
      expect((await plane.texts(["a.md"])).get("a.md")).toContain("First");
    });
    expect(await textOf(reader, "a.md")).toContain("Second");
  });

  test("a reader gives up on a silent database, and recovers by itself", async () => {
    const [team, relay] = [await database(), await relayTo(server().port)];
    await team.publish(project(TINY, { git: true }), "a");
    vi.stubEnv("WIKIPLANE_DATABASE_WAIT_MS", "400");
    const reader = team.open("a", { variable: variableFor(relay.through(team.urls.reader)) });
    vi.unstubAllEnvs();
    const recovery = () => vi.waitFor(() => textOf(reader, "a.md"), 60_000);
    await recovery();
    relay.holdAt("begin");
    await expect(reader.planes()).rejects.toThrow(/did not answer in time/);
    relay.cut();
    expect(await recovery()).toBe(TINY["a.md"]);
  });

  test("no error repeats any part of a connection string", async () => {
    const team = await database();
    const { reader } = team.urls;
    const cases = [
      [reader.replace(PASSWORD, `${PASSWORD}x`), /refused the role or its password/],
      [`${reader}x`, /does not exist/],
      [`${reader}?sslmode=require`, /securely/],
      [`${reader}?channel_binding=${PASSWORD}`, /option that is not valid/],
      [`host=127.0.0.1 password=${PASSWORD}`, /not a PostgreSQL connection string/],
      ["", /is not set/],
    ];
    const failureOf = (glob, options) => (async () => team.open(glob, options).planes())().catch((error) => error);
    const errors = [await failureOf(reader), await failureOf("a", { variable: reader })];
    for (const [url, expected] of cases) {
      errors.push(await failureOf("a", { variable: variableFor(url) }));
      expect(errors.at(-1).message).toMatch(expected);
    }
    for (const error of errors) {
      expect(error.name).toBe("WikiplaneError");
      expect(`${error.stack} ${error.cause}`).not.toMatch(new RegExp(`${PASSWORD}|127\\.0\\.0\\.1|${team.name}`));
    }
  });
});

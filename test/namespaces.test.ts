import { cpSync, mkdirSync, readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, it } from "vitest";
import { served } from "./support/http.js";
import { serve } from "./support/loopback.js";
import { project, tempFolder } from "./support/project.js";

const SHOP = {
  "src/cart.ts": "/** Adds up the cart. */\nexport function total(prices: number[]) {\n  return prices.length;\n}\n",
  "README.md": "# Shop\n\nThe cart. A refund is handled elsewhere.\n",
};
const BILLING = {
  "src/refund.ts":
    "/** Refunds an invoice to the customer's card. */\nexport function refundInvoice(id: string) {\n  return id;\n}\n",
  "src/job.ts": 'import { refundInvoice } from "./refund";\nexport function nightly() {\n  refundInvoice("1");\n}\n',
  "README.md": "# Billing\n\nInvoices.\n",
};
const GARDEN = { ".obsidian/app.json": "{}", "Roses.md": "# Roses\n\nPrune in March. The nursery sent a card.\n" };

function federation() {
  const [shop, billing, garden] = [project(SHOP), project(BILLING), project(GARDEN)];
  shop.json("ns", "add", "billing", "--project", billing.root);
  shop.json("ns", "add", "garden", "--vault", garden.root, "--global");
  return { shop, billing, garden };
}

const filesOf = (root) => readdirSync(root, { recursive: true }).sort();
const config = (namespaces) => ({ ".wikiplane/config.json": JSON.stringify({ namespaces }) });

describe("reading across namespaces", () => {
  it("ranks all planes as one, and writes into none of the others", () => {
    const { shop, billing, garden } = federation();
    const before = [filesOf(billing.root), filesOf(garden.root)];
    const rows = shop.json("query", "refundInvoice to the card");
    expect(rows[0]).toMatchObject({
      concept_id: "billing::file:src/refund.ts",
      title: "src/refund.ts",
      symbol_id: "billing::sym:src/refund.ts#refundInvoice",
      namespace: "billing",
      path: "src/refund.ts",
      score: 1,
    });
    // Each is the best hit of its own plane.
    expect(rows.find((row) => row.namespace === "garden").score).toBeLessThan(0.3);
    expect(rows.find((row) => row.namespace === null)).toMatchObject({ concept_id: "file:README.md" });
    expect(JSON.stringify(rows)).not.toContain("\uFDD0");
    expect(shop.run("query", "refundInvoice").stdout).toContain("Next: wikiplane page billing::src/refund.ts:");
    expect(shop.run("query", "--literal", "Prune in").stdout).toContain("garden::Roses.md:3:");
    expect([filesOf(billing.root), filesOf(garden.root)]).toEqual(before);
  });

  it("narrows by selector, and sees an edit in another project at once", () => {
    const { shop, billing } = federation();
    const places = (selector) => [
      ...new Set(shop.json("query", "refund card", "--ns", selector).map((row) => row.namespace)),
    ];
    expect(places("garden")).toEqual(["garden"]);
    expect(places("billing,garden").sort()).toEqual(["billing", "garden"]);
    expect(shop.json("query", "refund card", "--ns", "local").map((row) => row.concept_id)).toEqual(["file:README.md"]);
    expect(shop.run("query", "x", "--ns", "nope")).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/local, billing, garden/),
    });
    billing.write({ "src/tax.ts": "export function zebraTax() {}\n" });
    expect(shop.json("symbols", "lookup", "zebraTax").hits[0].symbol_id).toBe("billing::sym:src/tax.ts#zebraTax");
  });

  it("takes back every id that it gives", () => {
    const { shop } = federation();
    expect(shop.json("page", "billing::file:src/refund.ts")).toMatchObject({
      concept_id: "billing::file:src/refund.ts",
      title: "src/refund.ts",
    });
    expect(shop.json("page", "README.md", "--ns", "billing").body).toContain("Invoices.");
    expect(shop.json("page", "README.md").body).toContain("The cart.");
    expect(shop.json("page", "Roses.md").namespace).toBe("garden");
    expect(shop.json("related", "billing::src/job.ts").map((row) => row.concept_id)).toContain(
      "billing::file:src/refund.ts",
    );
    const { root, impacted } = shop.json("symbols", "blast", "refundInvoice");
    expect(impacted).toMatchObject([
      { symbol: { symbol_id: "billing::sym:src/job.ts#nightly" }, target: root.symbol_id },
    ]);
    expect(shop.json("symbols", "outline", impacted[0].symbol.symbol_id).symbols).toHaveLength(1);
    const pack = shop.json("context", "refundInvoice");
    expect(pack.primary[0]).toMatchObject({
      id: "billing::file:src/refund.ts",
      title: "src/refund.ts",
      path: "src/refund.ts",
      namespace: "billing",
    });
    expect(shop.run(...pack.suggestedActions[0].executable.args).stdout).toContain("nightly");
    expect(shop.run("page", "billing::lib/refund.ts").stderr).toContain("Did you mean billing::file:src/refund.ts");
  });

  it("names the namespace in the ids and paths of running text, but not in a file's own", () => {
    const { shop, billing } = federation();
    billing.write({ "src/long.txt": "[file:as/written]\n".repeat(200) });
    expect(shop.json("page", "billing::dir:src").body).toContain("- [billing::file:src/job.ts] job.ts");
    expect(shop.run("page", "billing::src/long.txt", "--max-tokens", "100").stdout).toMatch(
      /\n\[file:as\/written\]\n\(the rest: page billing::src\/long.txt:\d+-200\)/,
    );
    expect(shop.run("symbols", "blast", "refundInvoice").stdout).toContain("files: billing::src/job.ts");
    expect(shop.run("query", "refund nightly written", "--ns", "billing").stdout).toContain("in [billing::dir:src]");
  });

  it("reads our own server: its Markdown, or with --all and a token its code", async () => {
    const vault = project({
      ...GARDEN,
      "Books/Old Roses.md": '---\nauthor: "[[Vita]]"\nrating: 7\n---\n',
      "Plan.md": "---\ndraft: true\n---\nVita's quokka.\n",
      "Vita.md": "Grew [[Roses]].\n",
    });
    const [shop, billing] = [project(SHOP), project(BILLING)];
    const token = "a-token-of-some-length";
    const paths = { "/pets": { get: { summary: "List pets" }, post: { summary: "Add pets" } } };
    billing.write({ "api.json": JSON.stringify({ openapi: "3.0.0", paths }) });
    billing.env.WIKIPLANE_SERVE_TOKEN = token;
    const [notes, code] = await Promise.all([served(vault), served(billing, "--all")]);
    const namespaces = { notes: { url: notes.url }, code: { url: code.url, credentials_env: "TOKEN" } };
    shop.write({ ".wikiplane/config.json": JSON.stringify({ namespaces, namespaceWaitSeconds: 60 }) });
    for (const name of ["notes", "code"]) shop.json("ns", "trust", name);

    expect(shop.run("ns", "add", "locked", "--url", code.url).stderr).toMatch(/asks for a token.*--credentials-env/);
    shop.json("ns", "remove", "locked");

    shop.env.TOKEN = "another";
    expect(shop.json("status")).toMatchObject({
      namespaces: { notes: { sources: 3 } },
      skipped: [{ name: "code", reason: "invalid", detail: "The server refuses the token in TOKEN." }],
    });
    shop.env.TOKEN = token;
    const ids = (...args) => shop.json(...args).map((row) => row.concept_id);
    expect(ids("query", "refundInvoice")[0]).toBe("code::file:src/refund.ts");
    expect(ids("query", "pets").filter((id) => id.endsWith(" /pets"))).toHaveLength(2);
    expect(ids("query", "Vita quokka").sort()).toEqual(["notes::file:Books/Old Roses.md", "notes::file:Vita.md"]);
    expect(shop.json("page", "notes::Books/Old Roses.md").body).toContain("rating: 7");
    expect(shop.json("page", "code::src/job.ts:3-3").body).toContain('3\t  refundInvoice("1");');
    expect(shop.run("page", "notes::Plan.md").status).toBe(1);
    expect(ids("related", "notes::file:Vita.md", "--direction", "out")).toEqual(["notes::file:Roses.md"]);
    expect(shop.json("context", "prune roses").primary[0].id).toBe("notes::file:Roses.md");
    expect(shop.run("status", "--ns", "notes").stdout).toContain("It serves 3 pages");
  });

  it("splits an id only after a registered name", () => {
    const { shop } = federation();
    shop.write({ "src/lib.rs": "pub struct Router;\nimpl Router {\n    pub fn new() {}\n}\n" });
    expect(shop.json("page", "Router::new").concept_id).toMatch(/^sym:src\/lib.rs#Router/);
  });

  it("lets one be called api, as ids of another kind are", () => {
    const [shop, billing] = [project(SHOP), project(BILLING)];
    shop.json("ns", "add", "api", "--project", billing.root);
    const [{ symbol_id }] = shop.json("query", "refundInvoice");
    expect(shop.json("page", symbol_id).concept_id).toBe("api::sym:src/refund.ts#refundInvoice");
  });

  it("multiplies a namespace's scores by its weight", () => {
    const [shop, twin] = [project(SHOP), project(SHOP)];
    shop.json("ns", "add", "twin", "--project", twin.root, "--weight", "0.5");
    expect(shop.json("query", "adds up prices").map((row) => [row.namespace, row.score])).toEqual([
      [null, 1],
      ["twin", 0.5],
    ]);
  });

  it("offers the argument over MCP only where it is of use, and refuses a foreign note", async () => {
    const { shop } = federation();
    const takesNamespace = async ({ client }) =>
      "namespace" in (await client.listTools()).tools.find(({ name }) => name === "wiki_query").inputSchema.properties;
    const session = await shop.connect();
    expect([await takesNamespace(session), await takesNamespace(await project(SHOP).connect())]).toEqual([true, false]);
    expect(await session.call("wiki_query", { question: "card", namespace: "garden" })).toContain(
      "[garden::file:Roses.md]",
    );
    expect(JSON.parse(await session.call("wiki_status")).namespaces.billing).toMatchObject({
      sources: 3,
      status: "ok",
    });
    await expect(session.call("wiki_note", { page_id: "billing::src/job.ts", text: "x" })).rejects.toThrow(
      /--ns billing/,
    );
    const narrowed = await shop.connect(["--ns", "local"]);
    expect(await narrowed.call("wiki_query", { question: "refund" })).not.toContain("billing::");
  });

  it("reads a stored index without touching its folder", () => {
    const [shop, billing, folder] = [project(SHOP), project(BILLING), tempFolder()];
    billing.run("build");
    cpSync(join(billing.root, ".wikiplane/cache/index.db"), join(folder, "index.db"));
    shop.json("ns", "add", "old", "--store", folder);
    expect(shop.json("symbols", "blast", "old::refundInvoice").files).toEqual(["src/job.ts"]);
    expect(shop.json("query", "invoice")[0].namespace).toBe("old");
    expect(filesOf(folder)).toEqual(["index.db"]);
    expect(shop.run("remember", "x", "--ns", "old").status).toBe(2);
    writeFileSync(join(folder, "index.db"), "no database");
    expect(shop.json("status").skipped).toMatchObject([{ name: "old", reason: "invalid" }]);
  });
});

describe("a namespace that cannot be read", () => {
  it("is skipped with its reason while the others answer, and is an error by name", async () => {
    const { shop } = federation();
    shop.json("ns", "add", "hangs", "--url", await serve(() => {}));
    shop.json("ns", "add", "fails", "--url", await serve((_, reply) => reply.writeHead(500).end("secret body")));
    shop.json("ns", "add", "gone", "--project", join(shop.home, "nowhere"));
    shop.write({ ".parrot/wiki.json": JSON.stringify({ namespaces: { arango: { database: "wiki", path: null } } }) });
    const { status, stdout, stderr } = await shop.runAsync("query", "refund invoice", "--json");
    expect([status, JSON.parse(stdout)[0].namespace]).toEqual([0, "billing"]);
    expect(
      [...stderr.matchAll(/namespace '(\w+)' skipped: (\w+)/g)].map((match) => match.slice(1).join()).sort(),
    ).toEqual(["arango,invalid", "fails,unreachable", "gone,unbuilt", "hangs,unreachable"]);
    expect(stderr).toMatch(/ArangoDB/);
    expect(stderr).not.toContain("secret body");
    expect(await shop.runAsync("query", "refund", "--ns", "fails")).toMatchObject({ status: 1, stdout: "" });
    expect(shop.run("query", "refund", "--ns", "gone,billing").status).toBe(1);
  });

  it("is not followed out of a cloned project until it is trusted, and only to where it pointed then", () => {
    const [billing, garden] = [project(BILLING), project(GARDEN)];
    const shop = project({ ...SHOP, ...config({ other: { path: billing.root }, linked: { path: "link" } }) });
    symlinkSync(garden.root, join(shop.root, "link"));
    const skipped = () => shop.json("status").skipped.map(({ name, reason }) => `${name} ${reason}`);
    expect(skipped()).toEqual(["linked untrusted", "other untrusted"]);
    expect(shop.run("page", "other::README.md")).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/ns trust other/),
    });
    shop.json("ns", "trust", "other");
    expect(skipped()).toEqual(["linked untrusted"]);
    shop.write(config({ other: { path: garden.root } }));
    expect(skipped()).toEqual(["other untrusted"]);
  });
});

describe("the registries", () => {
  it("keeps the project's paths relative and the user's file private, and lets the project's name win", () => {
    const { shop, billing } = federation();
    expect(JSON.parse(shop.read(".wikiplane/config.json")).namespaces.billing.path).toMatch(/^\.\.\//);
    const own = join(
      shop.home,
      process.platform === "darwin" ? "Library/Application Support" : ".config",
      "wikiplane/namespaces.json",
    );
    if (process.platform !== "win32") expect(statSync(own).mode & 0o777).toBe(0o600);
    expect(shop.run("ns", "add", "billing", "--project", billing.root).status).toBe(1);
    shop.json("ns", "add", "garden", "--project", billing.root);
    expect(shop.json("ns", "list")).toMatchObject([
      { name: "billing", kind: "path", origin: "repo", built: true, weight: 1 },
      { name: "garden", kind: "path", origin: "repo" },
    ]);
    shop.json("ns", "remove", "garden");
    expect(shop.run("ns", "remove", "garden")).toMatchObject({ status: 1, stderr: expect.stringMatching(/--global/) });
    shop.json("ns", "remove", "garden", "--global");
    expect(JSON.parse(readFileSync(own, "utf8")).namespaces).toEqual({});
  });

  it("lists an entry whose weight is no number with what is wrong, and no weight", () => {
    const { stdout } = project(config({ lib: { path: ".", weight: "high" } })).run("ns", "list");
    expect(stdout.trim()).toBe("lib  project . (Its weight must be from 0 to 1)");
  });

  it("reads WikiToolkit's own registry", () => {
    const [shop, billing] = [project(SHOP), project(BILLING)];
    const path = join(shop.home, ".parrot/wikis.json");
    mkdirSync(dirname(path));
    writeFileSync(
      path,
      JSON.stringify({ version: 1, namespaces: { old: { path: billing.root, store: null, backend: "sqlite" } } }),
    );
    expect(shop.json("query", "invoice")[0].namespace).toBe("old");
  });

  it.each([
    ["all", "--project", ".."],
    ["a::b", "--project", ".."],
    ["file", "--project", ".."],
    ["x", "--project", "."],
    ["x", "--vault", ".."],
    ["x", "--project", "..", "--weight", "2"],
    ["x", "--url", "http://me:hunter2@127.0.0.1:1"],
    ["x", "--database", "postgres://me:hunter2@127.0.0.1:1/db"],
    ["x", "--database", "*", "--credentials-env", "postgres://me:hunter2@127.0.0.1:1/db"],
    ["x"],
  ])("refuses ns add %s %s %s", (...args) => {
    const shop = project(SHOP);
    const { status, stderr } = shop.run("ns", "add", ...args);
    expect([status, stderr.includes("hunter2"), shop.has(".wikiplane/config.json")]).toEqual([2, false, false]);
  });

  it("loses no entry to writers at once", async () => {
    const shop = project(SHOP);
    const names = ["a", "b", "c", "d"];
    await Promise.all(names.map((name) => shop.runAsync("ns", "add", name, "--url", "http://127.0.0.1:1", "--json")));
    expect(shop.json("ns", "list").map((row) => [row.name, row.trusted])).toEqual(names.map((name) => [name, true]));
  });
});

it("writes a note to the one namespace that is named", () => {
  const { shop, billing } = federation();
  const { page_id, path } = shop.json("note", "billing::refundInvoice", "Never twice", "--ns", "billing");
  expect(page_id).toBe("billing::sym:src/refund.ts#refundInvoice");
  expect(billing.read(path)).toContain("Never twice");
  expect(shop.json("page", page_id).body).toContain("Never twice");
  expect(shop.json("memories", "--ns", "billing")).toHaveLength(1);
  expect(shop.json("link", "README.md", "src/job.ts", "--ns", "billing").dst).toBe("billing::file:src/job.ts");
  for (const refused of [["--ns", "all"], ["--ns", "billing,garden"], ["--ns", "garden"], []])
    expect(shop.run("note", "billing::refundInvoice", "x", ...refused).status).toBe(2);
  expect(shop.has("wiki")).toBe(false);
});

it("says of another project's compiled page that it is stale", () => {
  const sources = { "tides.md": { hash: "0".repeat(64), concepts: ["tides"], compiledAt: "2026-01-01T00:00:00Z" } };
  const mill = project({
    "sources/tides.md": "Changed since.\n",
    "wiki/concepts/tides.md": "---\ntitle: Tides\n---\nThe ebb turns the wheel. ^[tides.md:1]\n",
    ".llmwiki/state.json": JSON.stringify({ version: 1, indexHash: "", sources }),
  });
  const shop = project(SHOP);
  shop.json("ns", "add", "mill", "--project", mill.root);
  expect(shop.json("query", "ebb wheel")[0]).toMatchObject({ namespace: "mill", freshness: "stale" });
  expect(shop.json("context", "ebb wheel").primary[0]).toMatchObject({ namespace: "mill", freshnessStatus: "stale" });
});

import { existsSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { project } from "./support/project.js";
import { CLAY, candidateFile, FIRING, pageText, pottery } from "./support/wiki.js";

const kiln = async (wiki) => (await wiki.getPage({ pageDirectory: "concepts", slug: "kiln" })).body;

test("an llmwiki project opens in place, and its status follows the sources", async () => {
  const { wiki, write, remove, json } = pottery(candidateFile("glaze", "Glaze", "Held."));
  expect(json("status")).toMatchObject({
    pending_reviews: 1,
    wiki: {
      pages: { concepts: 3, queries: 0, total: 3 },
      sources: 2,
      staleCount: 0,
      stateStatus: "ok",
      pendingCandidates: 1,
      pendingChanges: [],
    },
  });
  write({ "sources/firing.md": `\ufeff${FIRING.replaceAll("\n", "\r\n")}` });
  expect(await wiki.status()).toMatchObject({ staleCount: 0 });
  write({ "sources/firing.md": `${FIRING}More.\n`, "sources/new.md": "New." });
  remove("sources/clay.md");
  expect(await wiki.status()).toMatchObject({
    stalePages: ["cooling", "kiln"],
    orphanedPages: ["shrinkage"],
    pendingChanges: [
      { file: "clay.md", status: "deleted" },
      { file: "firing.md", status: "changed" },
      { file: "new.md", status: "new" },
    ],
  });
  write({ ".llmwiki/state.json": "{" });
  expect(await wiki.status()).toMatchObject({
    stateStatus: "corrupt",
    staleCount: 0,
    warnings: [{ code: "state-unavailable" }],
  });
});

test("the settings choose the sources, and a link is none", async () => {
  const { wiki, write, root } = pottery({ "sources/old/a.md": "A", "sources/deep/b.md": "B" });
  symlinkSync(join(root, "sources/clay.md"), join(root, "sources/link.md"));
  const ids = async () => (await wiki.listSources()).sources.map(({ id }) => id);
  expect(await ids()).toEqual(["clay.md", "firing.md"]);
  write({
    ".llmwiki/config.json": JSON.stringify({ version: 1, sources: { recursive: true, exclude: ["old", "clay.md"] } }),
  });
  expect(await ids()).toEqual(["deep/b.md", "firing.md"]);
  expect((await wiki.status()).orphanedPages).toEqual(["shrinkage"]);
  expect(await wiki.getSource("deep/b.md")).toEqual({
    id: "deep/b.md",
    title: "b",
    source: "",
    sourceType: "file",
    body: "B",
  });
  for (const id of ["link.md", "../wiki/concepts/kiln.md", "none.md"]) expect(await wiki.getSource(id)).toBeNull();
});

test("a citation follows its lines through every door, and a read writes nothing", async () => {
  const { wiki, write, git, commit, connect, open } = pottery({}, { git: true });
  await wiki.build();
  write({ "sources/firing.md": `New.\n\n${FIRING.replace("two days", "three days")}` });
  commit();
  const { call } = await connect();
  const read = JSON.parse(await call("read_page", { slug: "kiln" }));
  expect(read).toMatchObject({
    freshness: "stale",
    citations: [{ written: "firing.md:3-4", start: 5, end: 6, status: "moved" }],
  });
  const [row] = await open().query("firing reaches cone ten", { pathPrefix: "wiki/" });
  const pack = await wiki.getContextPack({ prompt: "firing reaches cone ten", includeSources: true });
  const packed = pack.primary.find(({ id }) => id === "concepts/kiln");
  const texts = [
    read.body,
    row.snippet,
    packed.chunks[0].text,
    (await wiki.page("concepts/kiln")).body,
    await kiln(wiki),
  ];
  for (const text of texts) expect(text).toContain("^[firing.md:5-6]");
  expect([row.freshness, packed.freshnessStatus]).toEqual(["stale", "stale"]);
  expect(packed.sourceWindows[0].text).toMatch(/^The kiln climbs.*\nWe hold/);
  expect(await call("read_page", { slug: "cooling" })).toContain("^[firing.md:8-9] (cited text has changed)");
  expect(git("status", "--porcelain")).toBe("");

  write({ "sources/firing.md": "1\n2\n3\n4\n5\n" });
  expect(await kiln(wiki)).toContain("^[firing.md:3-4] (cited text is gone)");
  const after = await wiki.getContextPack({ prompt: "firing reaches cone ten", includeSources: true });
  expect(after.primary.find(({ id }) => id === "concepts/kiln")).toMatchObject({
    sourceWindows: [],
    citations: [{ status: "gone" }],
  });
});

test("build records only what still matches the state, and a page that llmwiki rewrote starts afresh", async () => {
  const { wiki, write, root } = pottery({ "sources/clay.md": `Shifted.\n${CLAY}` });
  await wiki.build();
  expect(
    ["kiln", "shrinkage"].map((slug) => existsSync(join(root, `.wikiplane/baselines/concepts/${slug}.json`))),
  ).toEqual([true, false]);
  write({
    "sources/firing.md": `One.\nTwo.\nA new claim.\nIts proof.\n${FIRING}`,
    "wiki/concepts/kiln.md": pageText(
      "Kiln",
      "A new claim. ^[firing.md:3-4]",
      'updatedAt: "2026-03-01T00:00:00.000Z"\n',
    ),
  });
  expect(await kiln(wiki)).toBe("A new claim. ^[firing.md:3-4]");
});

test("a page about code cites the project's files, and is stale only when the cited lines change", async () => {
  const code = "export function fire(cone: number) {\n  return cone * 120;\n}\n";
  const text = code.trimEnd();
  const { wiki, write, remove } = pottery({
    "src/fire.ts": code,
    "wiki/code/fire.md": pageText("Fire", "It turns a cone into degrees. ^[src/fire.ts:1-3]"),
    ".wikiplane/baselines/code/fire.json": JSON.stringify({
      citations: [{ file: "src/fire.ts", start: 1, end: 3, text }],
    }),
  });
  const freshness = async () => (await wiki.page("wiki/code/fire.md")).freshness;
  expect(await wiki.related("src/fire.ts", { rel: "cites" })).toMatchObject([{ concept_id: "file:wiki/code/fire.md" }]);
  expect(await wiki.related("concepts/kiln", { rel: "cites" })).toMatchObject([
    { concept_id: "file:sources/firing.md" },
  ]);
  write({ "src/fire.ts": `// Heat.\n${code}` });
  expect(await freshness()).toBe("fresh");
  write({ "src/fire.ts": code.replace("120", "130") });
  expect([await freshness(), (await wiki.status()).stalePages]).toEqual(["stale", ["code/fire"]]);
  remove("src/fire.ts");
  expect(await freshness()).toBe("orphaned");
});

test("pages are listed a few at a time, without the orphaned and the archived", async () => {
  const { wiki } = pottery({
    "wiki/concepts/lost.md": pageText("Lost", "x", "orphaned: true\n"),
    "wiki/queries/why.md": pageText("Why?", "x", "archived: true\n"),
  });
  const first = await wiki.listPages({ limit: 2 });
  const second = await wiki.listPages({ limit: 2, cursor: first.cursor });
  expect(first.pages).toMatchObject([{ slug: "cooling", links: ["kiln"], freshness: "fresh" }, { slug: "kiln" }]);
  expect(second).toEqual({ pages: [expect.objectContaining({ slug: "shrinkage" })] });
  expect((await wiki.listPages({ includeArchived: true, includeOrphaned: true })).pages).toHaveLength(5);
  await expect(wiki.listPages({ cursor: "?" })).rejects.toMatchObject({ code: "usage" });
  expect(await wiki.getPage({ pageDirectory: "../sources", slug: "clay" })).toBeNull();
});

test("read_page and the resources give pages and nothing else", async () => {
  const token = `ghp_${"a".repeat(36)}`;
  const { connect } = pottery({
    "wiki/concepts/窯.md": pageText("窯", `The key is ${token}.`),
    "wiki/concepts/lost.md": pageText("Lost", "x", "orphaned: true\n"),
  });
  const { client, call } = await connect();
  const resource = async (name) =>
    JSON.parse((await client.readResource({ uri: `llmwiki://${name}` })).contents[0].text);
  expect(await resource(`concept/${encodeURIComponent("窯")}`)).toMatchObject({
    meta: { title: "窯" },
    body: "The key is [redacted].",
  });
  expect(await resource("sources")).toEqual([{ filename: "clay.md" }, { filename: "firing.md" }]);
  expect(await resource("state")).toMatchObject({ future: true });
  await expect(resource("concept/..%2F..%2Fsources%2Fclay")).rejects.toThrow();
  await expect(call("read_page", { slug: "lost" })).rejects.toThrow("orphaned");
  await expect(call("read_page", { slug: "../../sources/clay" })).rejects.toThrow("no page");
});

test("a project with no wiki has no wiki status, and llmwiki's empty folder does not hide ours", () => {
  const plain = project({ "a.md": "# A\n" });
  expect(plain.json("status").wiki).toBeUndefined();
  plain.write({ ".wikiplane/state.json": '{"version":1,"sources":{}}', ".llmwiki/last-lint.json": "{}" });
  expect(plain.json("status").wiki.stateStatus).toBe("ok");
});

import { cpSync, mkdirSync, readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "@photostructure/sqlite";
import { expect, test } from "vitest";
import { importOkf } from "../src/operations/exchange/import-okf.ts";
import { approveAll, reviewList } from "../src/operations/review.ts";
import { fieldsOf, LIGHTHOUSE, SOURCE, treeOf } from "./support/bundles.ts";
import { profiledProject } from "./support/profile.ts";
import { project } from "./support/project.ts";
import { hashOf } from "./support/wiki.js";

const concept = (fields, body = "Some text.") => `---\ntype: Recipe\n${fields}\n---\n\n${body}\n`;

test("export, import and export again gives the same bundle, with sources, citations and unknown keys", async () => {
  const report = {
    "wiki/season/reports/may.md":
      "---\nname: May\nphase: open\nstatus: ripe\nkind: pear\n---\n\nPicked by [[lamp]] light.\n",
  };
  const [first, second] = [profiledProject({ ...LIGHTHOUSE, ...report }), profiledProject()];
  const { outDir } = first.json("export", "--target", "okf");
  expect(await importOkf(second.workspace, { dir: outDir })).toMatchObject({
    mode: "staged",
    sources: ["diary.md"],
    skipped: [],
    warnings: [expect.stringContaining("deprecated")],
  });
  expect(readdirSync(second.root)).not.toContain("sources");
  await approveAll(second.workspace);
  expect(second.read("sources/diary.md")).toBe(SOURCE);
  expect(second.read("wiki/concepts/lamp.md")).toContain(
    "^[diary.md:5] See [[fog-horn|Fog Horn]], [its range](fog-horn.md#range)",
  );
  expect(fieldsOf(second.read("wiki/concepts/lamp.md"))).toMatchObject({
    keeper: { name: "Ada", shifts: [1, 2] },
    aliases: ["Beacon"],
  });
  expect(fieldsOf(second.read("wiki/season/reports/may.md"))).toMatchObject({
    name: "May",
    status: "ripe",
    kind: "pear",
  });
  expect(treeOf(second.json("export", "--target", "okf").outDir)).toEqual(treeOf(outDir));
});

test("so does the whole graph, code included", () => {
  const code = {
    "README.md": "# Tower\n\nSee `light`.\n",
    "src/lamp.py": "def light():\n    return fuel()\n\ndef fuel():\n    pass\n",
  };
  const [first, second] = [project({ ...LIGHTHOUSE, ...code }), project()];
  const { outDir } = first.json("export");
  second.run("import", "--okf", outDir, "--trusted");
  expect(treeOf(second.json("export").outDir)).toEqual(treeOf(outDir));
});

test("another producer's links are converted, and its status and expiry honoured", async () => {
  const p = profiledProject({
    "in/index.md": '---\nokf_version: "0.2"\n---\n',
    "in/soups/index.md": "# Soups\n",
    "in/soups/leek.md": concept(
      "stale_after: 2001-02-03T00:00:00Z\nserves: 4",
      "With [stock](../base/stock.md), [old](/old.md), [lost](/lost.md).[^a]\n\n[^a]: Gran",
    ),
    "in/base/stock.md": Buffer.from(`\ufeff${concept("Title: Stock").replaceAll("\n", "\r\n")}`, "utf16le"),
    "in/old.md": concept("status: deprecated"),
    "in/new.md": concept("status: draft"),
    "in/soups-leek.md": concept("title: Empty", ""),
    "in/base-stock.md": concept("title: First of its name"),
    "in/untyped.md": "# No front matter\n",
  });
  const dry = await importOkf(p.workspace, { dir: "in", dryRun: true, trusted: true });
  expect(readdirSync(p.root)).toEqual([".wikiplane", "in"]);
  expect(dry.skipped).toEqual([
    { slug: "base-stock", okfPath: "base/stock.md", reason: "duplicate-in-bundle" },
    { slug: "soups-leek", okfPath: "soups-leek.md", reason: "invalid-page" },
  ]);
  p.remove("in/base-stock.md");
  const { warnings } = await importOkf(p.workspace, { dir: "in", trusted: true });
  expect(warnings.map((warning) => warning.split(/[: ]/)[0])).toEqual([
    "untyped.md",
    "new.md",
    "old.md",
    "soups/leek.md",
  ]);
  expect(p.read("wiki/concepts/soups-leek.md")).toContain(
    "With [[base-stock|stock]], [[old|old]], [lost](/lost.md).[^a]\n\n[^a]: Gran",
  );
  expect(fieldsOf(p.read("wiki/concepts/base-stock.md")).title).toBe("Stock");
  expect(fieldsOf(p.read("wiki/concepts/old.md")).archived).toBe(true);
  expect(p.json("status").wiki.stalePages).toEqual(["soups-leek"]);

  const exported = treeOf(p.json("export", "--target", "okf").outDir);
  expect(exported["new.md"]).toBeUndefined();
  expect(fieldsOf(exported["soups/leek.md"])).toEqual({ ...fieldsOf(p.read("in/soups/leek.md")), title: "Soups Leek" });
  expect((await importOkf(p.workspace, { dir: "in" })).pages).toEqual([]);
});

test("a version 0.1 bundle's bare sources are restored, under another name if that one is taken", async () => {
  const mirror = `references/diary-${hashOf("diary.md").slice(0, 8)}.md`;
  const p = profiledProject({
    "sources/diary.md": "Somebody else's diary.\n",
    [`in/${mirror}`]: SOURCE,
    "in/concepts/lamp.md": `---\ntype: entity\ntimestamp: 2030-01-01T00:00:00Z\nx-llmwiki: {sources: [diary.md]}\n---\n\nParaffin. ^[diary.md:5]\n\n# Citations\n\n1. [diary.md:5-5](/${mirror})\n`,
  });
  const { sources } = await importOkf(p.workspace, { dir: "in", trusted: true });
  const page = p.read("wiki/concepts/lamp.md");
  expect([p.read(`sources/${sources[0]}`), p.read("sources/diary.md")]).toEqual([SOURCE, "Somebody else's diary.\n"]);
  expect(page.endsWith(`\n\nParaffin. ^[${sources[0]}:5]\n`)).toBe(true);
  expect(fieldsOf(page)).toMatchObject({
    kind: "entity",
    updatedAt: "2030-01-01T00:00:00Z",
    sources: [sources[0], "okf:in"],
  });
});

test.each([
  ["symbolic link", (p) => symlinkSync(p.home, join(p.root, "in/link"), "junction")],
  ["leads out of it", (p) => p.write({ "in/b.md": concept("x-llmwiki: {sources: [../../b.md]}") })],
  ["leads out of it", (p) => p.write({ "in/b.md": concept("sources: [{resource: ../secret.md}]") })],
  ["leads out of it", (p) => p.write({ "in/b.md": concept("x-wikiplane: {source: /b.md}") })],
  ["larger than the limit", (p) => p.write({ "in/b.md": concept("title: Big", "x".repeat(2_000_000)) })],
])("a bundle is refused before anything is written: %s", async (cause, spoil) => {
  const p = profiledProject({ "in/a.md": concept("title: Fine") });
  spoil(p);
  await expect(importOkf(p.workspace, { dir: "in", trusted: true })).rejects.toThrow(cause);
  expect(readdirSync(p.root)).toEqual([".wikiplane", "in"]);
});

test("import_okf only stages, only from inside the project, and not past 200", async () => {
  const many = Array.from({ length: 200 }, (_, index) => [`many/${index}.md`, concept("title: One of many")]);
  const p = profiledProject({ "in/a.md": concept("title: Fine"), ...Object.fromEntries(many) });
  cpSync(join(p.root, "in"), join(p.home, "in"), { recursive: true });
  symlinkSync(p.home, join(p.root, "way-out"), "junction");
  const { call } = await p.connect();
  await expect(call("import_okf", { dir: "../home/in" })).rejects.toThrow("outside the project");
  await expect(call("import_okf", { dir: "way-out/in" })).rejects.toThrow("out of the project");
  expect(JSON.parse(await call("import_okf", { dir: "in", trusted: true }))).toMatchObject({
    mode: "staged",
    imported: 1,
  });
  expect(JSON.parse(await call("import_okf", { dir: "in" })).skipped).toMatchObject([{ reason: "pending-candidate" }]);
  await expect(call("import_okf", { dir: "many" })).rejects.toThrow("past 200");
  expect(await reviewList(p.workspace)).toMatchObject([{ target: "concepts/a" }]);
  expect(readdirSync(p.root)).not.toContain("wiki");
});

test("WikiToolkit's memories, notes and links become notes, once", async () => {
  const quoted = "> **Note (2030-01-01, human:doc):** An example in the text.";
  const p = project({
    "lamp.py": "def light():\n    return 1\n",
    "guide.md": `# Guide\n\n${quoted}\n`,
    ".parrot/wiki.json": '{"storage_dir": "kept"}',
  });
  mkdirSync(join(p.root, "kept"));
  const db = new DatabaseSync(join(p.root, "kept/wiki.db"));
  db.exec(
    "CREATE TABLE pages (concept_id, title, category, origin, asserted_by, updated_at, body); CREATE TABLE edges (src, dst, rel, provenance)",
  );
  const pages = [
    ["mem-0123456789ab", "Paraffin only", "decision", "memory", "human:ada", "2030-05-06T00:00:00+00:00", "Never oil."],
    [
      "sym:lamp.py#light",
      "light",
      "symbol",
      "ingest",
      null,
      null,
      "# light\n\n> **Note (2030-07-08, agent:mcp):** Slow to start.\nWait for it.",
    ],
    ["file:guide.md", "guide.md", "document", "ingest", null, null, `# Guide\n\n${quoted}`],
  ];
  const edges = [
    ["mem-0123456789ab", "file:gone.py", "references", "asserted"],
    ["file:guide.md", "file:lamp.py", "explains", "asserted"],
    ["file:lamp.py", "sym:lamp.py#light", "defines", "extracted"],
  ];
  for (const row of pages) db.prepare("INSERT INTO pages VALUES (?, ?, ?, ?, ?, ?, ?)").run(...row);
  for (const row of edges) db.prepare("INSERT INTO edges VALUES (?, ?, ?, ?)").run(...row);
  db.close();

  expect(p.run("import", "--wikitoolkit")).toMatchObject({
    stdout: expect.stringContaining("Imported 1 memory, 1 note and 1 link."),
    stderr: expect.stringContaining("no page file:gone.py"),
  });
  const graph = p.open();
  expect(await graph.memories({ category: "decision" })).toMatchObject([
    { concept_id: "mem-0123456789ab", asserted_by: "human:ada", updated_at: "2030-05-06T00:00:00.000Z" },
  ]);
  expect((await graph.page("sym:lamp.py#light")).body).toMatch(/Slow to start\.\s+(?:> )?Wait for it\./);
  expect(await graph.related("guide.md", { rel: "explains" })).toMatchObject([{ concept_id: "file:lamp.py" }]);
  expect(p.json("import", "--wikitoolkit")).toMatchObject({ notes: [], skipped: { length: 3 } });
  p.write({ "kept/wiki.db": "not a database, though long enough to be looked at as one" });
  expect(p.run("import", "--wikitoolkit")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("cannot be read"),
  });
});

import { existsSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { BundlePaths, slugOfPath } from "../src/formats/okf/paths.ts";
import { rewriteLinks } from "../src/formats/rewrite-links.ts";
import { faultsOf, fieldsOf, LIGHTHOUSE, treeOf } from "./support/bundles.ts";
import { project } from "./support/project.ts";

const TOKEN = `ghp_${"a1".repeat(18)}`;
const CODE = {
  "README.md":
    "# Tower\n\nStart at [the lamp](src/lamp.ts), [its code](src/lamp.ts#L3), [src](src), [plans](plan.md) or [this](gone.md).\n\n![logo](logo.png)\n",
  "logo.png": "png",
  "plan.md": "---\ndraft: true\n---\n# Demolition\n\nCall `light` a last time.\n",
  "src/lamp.ts":
    'import { fuel } from "./con.js";\n/** Lights it. */\nexport function light() {\n  return fuel();\n}\n',
  "src/con.ts": "export const fuel = () => 1;\n",
  "docs/index.md": `See [[Lamp]], [odd](<a (b).md#part-two>) and \`light\`. The key is ${TOKEN}.\n`,
  "docs/a (b).md": "# Odd\n\n## Part two\n\n```\nopen fence\n",
  "api.yaml":
    "openapi: 3.0.0\ninfo: {title: T, version: '1'}\npaths:\n  /lamps/{id}:\n    get:\n      summary: One lamp\n      responses: {'200': {description: OK}}\n",
};

test("the whole graph is a conformant bundle with working links, without drafts or secrets, and is not indexed", async () => {
  const p = project({ ...CODE, ...LIGHTHOUSE }, { git: true });
  const before = p.json("status").stats;
  expect(p.run("export", "-o", "docs/wiki")).toMatchObject({ status: 0, stderr: "wikiplane: Withheld 1 draft.\n" });
  const folder = join(p.root, "docs/wiki");
  const tree = treeOf(folder);
  expect(faultsOf(folder)).toEqual([]);
  expect(fieldsOf(tree["index.md"])).toEqual({ okf_version: "0.2" });
  expect(Object.values(tree).join()).not.toMatch(new RegExp(`Demolition|plan\\.md|${TOKEN}`));
  expect(tree["files/src/lamp.ts.md"]).toContain("* Calls: [fuel](con_.ts.md#fuel)");
  expect(tree["files/src/con_.ts.md"]).toContain("* Called by: [light](lamp.ts.md#light)");
  expect(tree["files/README_.md"]).toContain(
    "[the lamp](src/lamp.ts.md), [its code](../../../src/lamp.ts#L3), [src](src/README.md), plans or this.\n\n![logo](../../../logo.png)",
  );
  expect(tree["files/docs/index_.md"]).toContain("[Lamp](../../concepts/lamp.md), [odd](a%20%28b%29.md#part-two)");
  expect(fieldsOf(tree["api/api.yaml/GET-lamps-id.md"])).toMatchObject({
    type: "API Operation",
    title: "GET /lamps/{id}",
  });
  expect(fieldsOf(tree["concepts/fog-horn.md"]).status).toBe("deprecated");
  expect(p.json("status").stats).toEqual(before);

  const clone = project({ ...CODE, ...LIGHTHOUSE });
  clone.run("export");
  expect(treeOf(join(clone.root, "docs/wiki"))).toEqual(tree);
  expect(clone.json("status").stats).toEqual(before);
});

test("an export replaces and removes only what it wrote", () => {
  const p = project({ "a.md": "# A\n", "old/b.md": "# B\n", "c.md": "# C\n", "docs/mine.txt": "Mine" });
  expect(p.run("export", "-o", "docs")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("docs/mine.txt was not written by"),
  });
  p.run("export", "-o", "out");
  p.write({
    "out/note.md": "Mine",
    "out/files/c.md": "Edited",
    "out/files/a.md": p.read("out/files/a.md").replaceAll("\n", "\r\n"),
  });
  expect(p.run("export", "-o", "out").stderr).toContain("out/files/c.md was changed after it was exported");

  p.remove("old");
  p.remove("c.md");
  p.write({ "out/.wikiplane-export": `${p.read("out/.wikiplane-export")}000000000000 ../a.md\n` });
  const { removed, warnings } = p.json("export", "-o", "out");
  expect(removed).toEqual(["files/old/README.md", "files/old/b.md"]);
  expect(warnings).toEqual([
    expect.stringContaining("files/c.md is no longer part"),
    expect.stringContaining("out/note.md"),
  ]);
  expect([p.read("out/note.md"), p.read("out/files/c.md"), p.read("a.md")]).toEqual(["Mine", "Edited", "# A\n"]);
  expect(existsSync(join(p.root, "out/files/old"))).toBe(false);
});

test("export_okf stays inside the project, and out of its own folders", async () => {
  const p = project(LIGHTHOUSE, { git: true });
  symlinkSync(p.home, join(p.root, "way-out"), "junction");
  const { call } = await p.connect();
  for (const out of ["../elsewhere", "way-out/bundle", ".", ".git/bundle", "wiki/bundle", "sources/diary.md"])
    await expect(call("export_okf", { out })).rejects.toThrow("Nothing can be exported");
  const outDir = join(p.root, "dist/exports/okf");
  expect(JSON.parse(await call("export_okf"))).toMatchObject({ outDir, fileCount: 7, warnings: [] });
  expect(faultsOf(outDir)).toEqual([]);
  expect(p.read("dist/exports/okf/concepts/lamp.md")).toContain(
    "^[diary.md:5] See [Fog Horn](/concepts/fog-horn.md), [its range](/concepts/fog-horn.md#range), [[Nowhere]] and `[[Fog Horn]]`.",
  );
});

test("the targets that are one file leave the rest of their folder indexed", async () => {
  const p = project({ ...LIGHTHOUSE, "site/about.md": "# About\n\nA tower.\n", "site/llms-full.txt": "Mine" });
  p.run("export", "--target", "llms-txt", "-o", "site");
  expect(p.read("site/llms.txt")).toContain("- [Lamp](wiki/concepts/lamp.md): The light itself.\n");
  expect(
    (await p.open().query("tower lamp light")).map(({ path }) => path).filter((path) => path.startsWith("site/")),
  ).toEqual(["site/about.md"]);
  expect(p.run("export", "--target", "llms-full-txt", "-o", "site").status).toBe(1);
  p.run("export", "--target", "llms-full-txt");
  expect(p.read("dist/exports/llms-full.txt")).toContain("It burns paraffin.");
  p.run("export", "--target", "json", "--project-id", "tower");
  const exported = JSON.parse(p.read("dist/exports/wiki.json"));
  expect(exported).toMatchObject({ schemaVersion: 1, pageCount: 4, projectId: "tower" });
  expect(exported.pages[2]).toMatchObject({ slug: "lamp", citations: [{ file: "diary.md", start: 5, end: 5 }] });
});

test("any paths become legal names that differ, even in case and as slugs", () => {
  const name = fc.oneof(
    fc.constantFrom("a", "A", "a_", "index", "NUL", "..", ".git", "x.md", "é".repeat(200)),
    fc.string({ minLength: 1, maxLength: 4 }),
  );
  const paths = fc.array(
    fc.array(name, { minLength: 1, maxLength: 4 }).map((names) => names.join("/")),
    { maxLength: 12 },
  );
  const property = fc.property(paths, (wanted) => {
    const bundle = new BundlePaths();
    const given = wanted.map((path) => bundle.claim(`files/${path}`));
    expect(new Set(given.map(slugOfPath)).size).toBe(wanted.length);
    for (const path of given) {
      expect(path).not.toMatch(/[<>:"\\|?*]|\/\.|[. ]\/|\/nul[./]|\/index\.md$/i);
      expect(path.length).toBeLessThan(210);
    }
  });
  fc.assert(property, { seed: 8, numRuns: 200 });
});

test("rewriting links changes nothing else", () => {
  const piece = fc.constantFrom(
    "[a](b.md)",
    "[[c|d]]",
    "![e](f 'g')",
    "`",
    "```",
    "\n",
    "\n\n",
    "    ",
    "[",
    "]",
    "(",
    ")",
    "\\",
    "[h]: i",
    " j ",
  );
  const property = fc.property(fc.array(piece, { maxLength: 20 }), (pieces) => {
    expect(rewriteLinks(pieces.join(""), () => undefined)).toBe(pieces.join(""));
  });
  fc.assert(property, { seed: 8, numRuns: 300 });
  const text = '[![b](x.png)](a.md "T") `[c](a.md)` <img src="x.png">\n\n    [d](a.md)\n\n[e]: a.md\n[^f]: a.md\n';
  expect(rewriteLinks(text, ({ target }) => ({ address: `/${target}` }))).toBe(
    '[![b](/x.png)](/a.md "T") `[c](a.md)` <img src="/x.png">\n\n    [d](a.md)\n\n[e]: /a.md\n[^f]: a.md\n',
  );
});

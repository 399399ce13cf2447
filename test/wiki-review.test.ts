import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { reviewPolicy } from "../src/author/wiki/candidates.js";
import { withWikiLock } from "../src/author/wiki/lock.js";
import { publish } from "../src/author/wiki/publish.js";
import { openWiki } from "../src/author/wiki/wiki.js";
import { parseWikiPage } from "../src/formats/wiki-page.js";
import { loadConfig } from "../src/project/config.js";
import { CLAY, candidateFile, hashOf, pageText, pottery } from "./support/wiki.js";

const ID = "porcelain-0a0b0c0d";
const porcelain = (more) => candidateFile("porcelain", "Porcelain", "It shrinks most in the kiln. ^[clay.md:2]", more);
const projectAt = (root) => ({ root, config: loadConfig(root), warn() {} });

test("a candidate shows why it was held and what it cites; approval brings state, links and listings along", async () => {
  const { wiki, read, write } = pottery(porcelain());
  expect(await wiki.reviewShow(ID)).toMatchObject({
    kind: "page",
    target: "concepts/porcelain",
    obstacle: null,
    held_reasons: [{ code: "contradicted" }],
    evidence: [{ path: "sources/clay.md", start: 2, text: "Porcelain shrinks by fifteen percent." }],
  });
  expect((await wiki.getContextPack({ prompt: "kiln" })).project.pendingCandidates).toBe(1);
  await wiki.approve(ID);
  const state = JSON.parse(read(".llmwiki/state.json"));
  expect(state).toMatchObject({
    future: true,
    sources: { "firing.md": { later: 1 }, "clay.md": { concepts: ["shrinkage", "porcelain"] } },
  });
  expect(read("wiki/concepts/porcelain.md")).toContain("in the [[kiln|kiln]].");
  expect(read("wiki/concepts/shrinkage.md")).toContain("[[porcelain|porcelain]] more");
  expect(read("wiki/index.md")).toContain("- **[[porcelain|Porcelain]]** — All about Porcelain.");
  expect(JSON.parse(read(".wikiplane/baselines/concepts/porcelain.json")).generated).toContain("[[kiln|kiln]]");
  expect(await wiki.reviewList()).toEqual([]);
  write({ "sources/clay.md": `New.\n${CLAY}` });
  expect((await wiki.page("porcelain")).body).toContain("^[clay.md:3]");
});

test("approval refuses a page that has changed since the draft, and rejection keeps the draft", async () => {
  const old = pageText("Porcelain", "As it was.");
  for (const expectation of [{ expectedTargetHash: hashOf(old) }, { expectTargetAbsent: true }, {}]) {
    const { wiki, read, root } = pottery({ ...porcelain(expectation), "wiki/concepts/porcelain.md": `${old}Mine.\n` });
    utimesSync(join(root, `.llmwiki/candidates/${ID}.json`), 1, 1);
    await expect(wiki.approve(ID)).rejects.toThrow("has changed since");
    expect(read("wiki/concepts/porcelain.md")).toContain("Mine.");
    await wiki.reject(ID);
    expect(await wiki.reviewList({ status: "rejected" })).toMatchObject([{ id: ID }]);
    await expect(wiki.approve(ID)).rejects.toThrow("already been rejected");
  }
});

test("an edited draft is approved as a person's words, unless a new citation is false", () => {
  const { run, read, write } = pottery({ ...porcelain(), "wiki/index.md": "# Start here\n" });
  const draft = run("review", "show", ID, "--draft").stdout;
  write({
    "bad.txt": `${draft}Wrong. ^[clay.md:90]\n`,
    "good.txt": `${draft}\nUnlike stoneware. ^[clay.md:1]\n`.replaceAll("\n", "\r\n"),
  });
  expect(run("review", "approve", ID, "--edited", "bad.txt").stderr).toContain("ends at line 2");
  expect(run("review", "approve", ID, "--edited", "good.txt")).toMatchObject({
    status: 0,
    stderr: expect.stringContaining("wiki/index.md holds a person's words"),
  });
  const { generated, citations } = JSON.parse(read(".wikiplane/baselines/concepts/porcelain.json"));
  expect(read("wiki/concepts/porcelain.md")).toContain("Unlike stoneware.");
  expect([generated.includes("Unlike"), citations.length, read("wiki/index.md")]).toEqual([false, 2, "# Start here\n"]);
});

test("an imported page is published as it is, with its sources, and no record reaches outside the wiki", async () => {
  const restoredSources = { "theirs.md": "Theirs.\n", "clay.md": "Not ours.\n" };
  const { wiki, read, notices } = pottery({
    ...porcelain({ reviewMode: "imported", restoredSources }),
    ...candidateFile("a", "A", "x", { targetDirectory: "../src" }),
    ...candidateFile("b", "B", "x", { slug: "../../README" }),
    ...candidateFile("c", "C", "x", { restoredSources: { "../AGENTS.md": "x" } }),
  });
  expect((await wiki.reviewList()).map(({ id }) => id)).toEqual([ID]);
  expect(notices.filter((notice) => notice.includes("left out of the review queue"))).toHaveLength(3);
  expect((await wiki.reviewShow(ID)).added_files).toEqual(["sources/theirs.md"]);
  await wiki.approve(ID);
  expect([read("sources/theirs.md"), read("sources/clay.md")]).toEqual(["Theirs.\n", CLAY]);
  expect(read("wiki/concepts/porcelain.md")).toContain("in the kiln.");
});

test("the policy holds a page for each reason that the settings name", () => {
  const { root, write } = pottery();
  const page = parseWikiPage({}, "", pageText("A", "x", "confidence: 0.5\nkind: overview\ncontradictedBy: [kiln]\n"));
  const codesUnder = (review) => {
    write({ ".wikiplane/config.json": JSON.stringify({ review }) });
    return reviewPolicy(openWiki(projectAt(root)))(page, ["No such source."]).map(({ code }) => code);
  };
  expect(codesUnder({})).toEqual([]);
  expect(codesUnder({ hold: ["low-confidence", "contradicted"] })).toEqual(["contradicted"]);
  expect(codesUnder({ hold: ["low-confidence"], lowConfidenceThreshold: 0.6 })).toEqual(["low-confidence"]);
  expect(codesUnder({ hold: "all" })).toEqual(["all", "contradicted", "schema-violating", "provenance-violating"]);
});

test("writers at once lose nothing", async () => {
  const slugs = ["a", "b", "c", "d"];
  const { start, read } = pottery(
    Object.assign({}, ...slugs.map((slug) => candidateFile(slug, `Page ${slug}`, "Text."))),
  );
  const results = await Promise.all([...slugs, "a"].map((slug) => start("review", "approve", `${slug}-0a0b0c0d`).done));
  expect(results.map(({ status }) => status).sort()).toEqual([0, 0, 0, 0, 1]);
  expect(JSON.parse(read(".llmwiki/state.json")).sources["clay.md"].concepts.sort()).toEqual([...slugs, "shrinkage"]);
  expect(read("wiki/index.md")).toContain("_7 pages");
});

test("llmwiki's lock is waited for while its owner lives, and taken over when it is dead", async () => {
  const { root, write, read } = pottery({ ".llmwiki/lock": JSON.stringify({ pid: process.ppid }) });
  const owner = () => withWikiLock(projectAt(root), () => JSON.parse(read(".llmwiki/lock")).pid, 200);
  await expect(owner()).rejects.toMatchObject({ code: "busy" });
  write({ ".llmwiki/lock": String(spawnSync(process.execPath, ["-v"]).pid) });
  expect(await owner()).toBe(process.pid);
  expect(existsSync(join(root, ".llmwiki/lock"))).toBe(false);
});

test("a batch that fails is undone at once, and a killed one by the next writer", async () => {
  const { root, read, write } = pottery({ "README.md": "Ours.\n", "wiki/queries": "In the way." });
  const before = read("wiki/concepts/kiln.md");
  const pages = ["concepts", "queries"].map((directory) => ({ directory, slug: "kiln", text: "New." }));
  await expect(withWikiLock(projectAt(root), (wiki) => publish(wiki, { pages }))).rejects.toMatchObject({
    code: "storage",
  });
  expect(read("wiki/concepts/kiln.md")).toBe(before);

  const entry = (path, content, more) => ({
    targetPath: join("/moved", path),
    preState: { absent: !content, content },
    ...more,
  });
  const entries = [
    entry("wiki/concepts/kiln.md", "Restored."),
    entry("wiki/concepts/shrinkage.md"),
    entry("wiki/concepts/cooling.md", "Older.", {
      writtenHash: hashOf("What was written, and has been edited since."),
    }),
    entry("README.md", "Theirs."),
  ];
  write({ ".llmwiki/journal/1.json": JSON.stringify({ batchId: "1", root: "/moved", status: "pending", entries }) });
  await withWikiLock(projectAt(root), () => {});
  expect(readdirSync(join(root, "wiki/concepts"))).toEqual(["cooling.md", "kiln.md"]);
  expect([read("wiki/concepts/kiln.md"), read("README.md")]).toEqual(["Restored.", "Ours.\n"]);
  expect(read("wiki/concepts/cooling.md")).toContain("two days");
  expect(readdirSync(join(root, ".llmwiki/journal"))).toEqual([]);
});

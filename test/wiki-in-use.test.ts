import { expect, test } from "vitest";
import { linesBehind } from "../src/author/compile/locate.js";
import { spansOf } from "../src/author/compile/spans.js";
import { renderCompile } from "../src/doors/text/compile.js";
import { removeSource } from "../src/operations/wiki/ingest.js";
import { sha256 } from "../src/text/hash.js";
import { FERRY, SOURCES, TIDES, wikiProject } from "./support/compiled-wiki.js";
import { author, kindOf } from "./support/scripted-author.mjs";

test("the language, the instructions and the list of sources stay until they are changed or forgotten", async () => {
  const w = await wikiProject();
  await w.compile({ lang: "de", instructions: "Be brief.", sourcesSection: false });
  w.remove(".wikiplane/answers");
  expect(await w.compile()).toMatchObject({ compiled: 0, refreshed: [], asked: [] });
  w.edit("sources/tides.md", "four metres", "five metres");
  expect((await w.compile()).asked).toHaveLength(2);
  expect(w.server.requests.at(-1).system).toMatch(/language: de[\s\S]*Be brief/);
  await w.compile({ lang: "fr", dryRun: true });
  expect((await w.compile()).asked).toEqual([]);
  expect((await w.compile({ forgetStyle: true })).compiled).toBe(2);
  expect(w.server.requests.at(-1).system).not.toMatch(/language|Be brief/);
  expect(w.list(".wikiplane")).not.toContain("style.json");
});

test("the language of another compiler's pages is kept, and its unknown instructions are asked for", async () => {
  const adopted = (modifier) =>
    wikiProject({
      "sources/ferry.md": FERRY,
      "wiki/concepts/ferry.md": `---\ntitle: Ferry\npromptVersion: v3\npromptModifiers: [${modifier}]\n---\nSechs Minuten. ^[ferry.md:3]\n`,
      ".llmwiki/state.json": JSON.stringify({
        version: 1,
        sources: { "ferry.md": { hash: sha256(FERRY), concepts: ["ferry"], compiledAt: "" } },
        promptModifiers: sha256(modifier),
      }),
    });
  expect((await (await adopted("lang=de")).compile()).asked).toEqual([]);
  const w = await adopted(`policy=${sha256("Be brief.")}`);
  await expect(w.compile()).rejects.toThrow("--instructions");
  expect((await w.compile({ instructions: "Be brief." })).asked).toEqual([]);
  expect((await w.compile()).asked).toEqual([]);
});

test("documents in the sources folder that are not compiled are named, with what to do", async () => {
  const w = await wikiProject({
    "sources/Ferry.MD": FERRY,
    "sources/ferry.pdf": "ingested already",
    "sources/fares.txt": "Two pounds.",
    "sources/map.png": "a picture",
    "sources/old/tides.md": TIDES,
  });
  const result = await w.compile();
  expect(result.pages).toContain("cable-ferry");
  expect(result.passedOver).toEqual([
    { path: "sources/fares.txt", reason: "not-markdown" },
    { path: "sources/old/tides.md", reason: "in-subfolder" },
  ]);
  expect(renderCompile(result, "source")).toMatch(/ingest` on them: sources\/fares.txt\n.*recursive.*old\/tides.md/);
});

test("a compile with nothing to do says which drafts still wait", async () => {
  const w = await wikiProject();
  await w.compile({ review: true });
  expect(renderCompile(await w.compile(), "source")).toMatch(/review list`: cable-ferry, landing-stage, tide-table/);
});

test("a shared page is stale from the removal of one of its sources until the next compile", async () => {
  const w = await wikiProject();
  await w.compile();
  await removeSource(w.workspace, { source: "tides.md" });
  expect((await w.status()).stalePages).toEqual(["landing-stage"]);
  await w.compile();
  expect((await w.status()).stalePages).toEqual([]);
});

test("a slug means the compiled page and not the source of that name, also in the log", async () => {
  const w = await wikiProject({ "sources/cable-ferry.md": FERRY });
  await w.compile();
  expect(w.json("page", "cable-ferry").concept_id).toBe("file:wiki/concepts/cable-ferry.md");
  expect(w.json("status").warnings).toEqual([]);
});

test("impact does not send a person to check the index and the log of a page that was compiled again", async () => {
  const w = await wikiProject(SOURCES, { git: true });
  await w.compile();
  w.git("add", "-A");
  w.git("commit", "-m", "Compile");
  w.edit("sources/tides.md", "four metres", "five metres");
  await w.compile();
  expect(w.json("impact").docs.flatMap(({ names }) => names)).toEqual(Array(2).fill("file:sources/tides.md"));
});

test("a page that waits for review does not make the finished pages of its source stale", async () => {
  const w = await wikiProject();
  await w.compile();
  w.edit("wiki/concepts/cable-ferry.md", "six minutes", "six long minutes");
  w.edit("sources/ferry.md", "six minutes", "nine minutes");
  expect((await w.compile()).candidates).toHaveLength(1);
  expect((await w.status()).stalePages).toEqual(["cable-ferry"]);
  w.edit("sources/ferry.md", "four pontoons", "two pontoons");
  expect((await w.status()).stalePages).toEqual(["cable-ferry", "landing-stage"]);
});

test("a source is searched though it is larger than other files may be", async () => {
  const text = `${"The tide comes in.\n\n".repeat(100)}The zeppelin lands on Friday.\n`;
  const w = await wikiProject({ ".wikiplane/config.json": '{"maxFileKb": 1}', "sources/air.md": text, "air.md": text });
  expect(w.json("query", "zeppelin").map(({ path }) => path)).toEqual(["sources/air.md"]);
});

test("a concept with no usable lines gets those that name it, or else all that were shown", () => {
  const shown = spansOf("a.md", "Bread rises.\nThe oven door is iron.\nThe oven is hot.\n");
  const linesOf = (title, lines) => linesBehind({ title, lines }, shown).map(({ line }) => line);
  expect(linesOf("Oven", "3-50")).toEqual([3]);
  expect(linesOf("Oven door repair", "")).toEqual([2]);
  expect(linesOf("Backofen", "all")).toEqual([1, 2, 3]);
});

test("a page is written whole by a model that cannot revise its paragraphs", async () => {
  const w = await wikiProject();
  await w.compile();
  w.edit("sources/tides.md", "four metres", "five metres");
  const uncited = { paragraphs: [{ task: 1, text: "Something." }] };
  w.server.answer = (request) => (kindOf(request).startsWith("revis") ? uncited : author(request));
  const { asked, ...result } = await w.compile();
  expect(result).toMatchObject({ pages: ["tide-table"], errors: [] });
  expect(asked.at(-1)).toBe("page");
  expect(w.body("tide-table")).toContain("five metres");
});

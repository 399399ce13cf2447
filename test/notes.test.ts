import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { project } from "./support/project.js";
import { CALLERS } from "./support/shop.js";

const FARE = "function fare(miles: number) {\n  return Math.round(miles * 12.5) + 300;\n}\n";
const OTHER = "function tide() {\n  return 'high';\n}\n";

/** Where a note on a symbol is, after some files have changed. */
async function after(files, id, changes) {
  const p = project(files);
  const graph = p.open();
  const { path } = await graph.note(id, "Rounds before the base fare.");
  const saved = p.read(path);
  p.write(changes);
  const [{ about }] = await graph.memories();
  expect(p.read(path)).toBe(saved);
  return `${about[0].state} ${about[0].id}`;
}

test.each([
  ["moved down", { "a.ts": OTHER + FARE }, "current sym:a.ts#fare"],
  [
    "reformatted",
    { "a.ts": "function fare( miles: number ) { return Math.round(miles*12.5) + 300 }" },
    "current sym:a.ts#fare",
  ],
  ["edited", { "a.ts": FARE.replace("300", "350") }, "changed sym:a.ts#fare"],
  ["given a parameter", { "a.ts": FARE.replace("number", "number, vat = 0") }, "changed sym:a.ts#fare"],
  ["moved and exported", { "a.ts": OTHER, "b.ts": `export ${FARE}` }, "current sym:b.ts#fare"],
  ["moved, with a stranger in its place", { "a.ts": "function fare() {}", "b.ts": FARE }, "current sym:b.ts#fare"],
  ["moved and edited", { "a.ts": OTHER, "b.ts": FARE.replace("300", "350") }, "changed sym:b.ts#fare"],
  ["renamed", { "a.ts": FARE.replace("fare", "price") }, "current sym:a.ts#price"],
  ["renamed and moved", { "a.ts": OTHER, "b.ts": FARE.replace("fare", "price") }, "current sym:b.ts#price"],
  ["copied, then edited", { "a.ts": FARE.replace("300", "350"), "b.ts": FARE }, "changed sym:a.ts#fare"],
  ["moved to two places", { "a.ts": OTHER, "b.ts": FARE, "c.ts": FARE }, "missing sym:a.ts#fare"],
  ["replaced by another at its lines", { "a.ts": OTHER }, "missing sym:a.ts#fare"],
])("a symbol that is %s", async (_, changes, expected) => {
  expect(await after({ "a.ts": FARE }, "fare", changes)).toBe(expected);
});

test("a note does not jump to a lookalike that was there before", async () => {
  expect(await after({ "a.ts": FARE, "b.ts": FARE }, "sym:a.ts#fare", { "a.ts": OTHER })).toBe("missing sym:a.ts#fare");
});

test("overloads are told apart by their code, not their order", async () => {
  const [one, two] = ["int f(int a) { return a; }\n", "int f(String s) { return 0; }\n"];
  const [before, swapped] = [one + two, two + one].map((members) => ({ "A.java": `class A {\n${members}}` }));
  expect(await after(before, "sym:A.java#A.f", swapped)).toBe("current sym:A.java#A.f~2");
});

test("in Python, moving a line out of a block is a change, and another indent width is not", async () => {
  const code = "def f(x):\n    if x:\n        a()\n        b()\n";
  expect(await after({ "a.py": code }, "f", { "a.py": code.replace("        b", "    b") })).toBe("changed sym:a.py#f");
  expect(await after({ "a.py": code }, "f", { "a.py": code.replaceAll("    ", "  ") })).toBe("current sym:a.py#f");
});

test("a note is shown with its symbol and file, and is outdated until it is confirmed", async () => {
  const p = project({ "a.ts": FARE });
  const { note_id } = p.json("note", "fare", "In", "cents.", "--by", "Ada");
  expect(p.run("page", "fare").stdout).toMatch(/> \*\*Note \(\d{4}-\d\d-\d\d, Ada\):\*\* In cents\.\n/);
  p.write({ "a.ts": OTHER, "b.ts": FARE.replace("300", "350") });
  const graph = p.open();
  expect((await graph.page("b.ts")).body).toMatch(/Note on fare .* In cents\. \(possibly outdated/);
  expect((await graph.page("a.ts")).body).not.toContain("In cents");
  expect(p.json("note", "--confirm", note_id).page_id).toBe("sym:b.ts#fare");
  expect(await graph.memories({ outdated: true })).toEqual([]);
});

test("remember updates the same note, keeps what a person added to its front matter, and is found", async () => {
  const p = project({ "a.ts": FARE });
  const first = p.json("remember", "Fares are cents", "--category", "decision", "--link", "fare", "--link", "nope");
  expect(first).toMatchObject({ status: "created", linked: ["sym:a.ts#fare"], skipped_links: ["nope"] });
  p.write({ [first.path]: p.read(first.path).replace("---\n", "---\nticket: 12\n") });
  const graph = p.open();
  const text = `---\ndraft: true\n---\nWhole cents, said the purser: ghp_${"a".repeat(36)}`;
  expect(await graph.remember(text, { title: "Fares are cents", category: "decision" })).toMatchObject({
    status: "updated",
    page_id: first.page_id,
  });
  expect(p.read(first.path)).toMatch(/ticket: 12[\s\S]*sym:a.ts#fare[\s\S]*purser: \[redacted\]/);
  expect((await graph.query("purser"))[0].path).toBe(first.path);
  expect((await graph.page(first.page_id)).source_id).toBe(first.path);
  expect(await graph.memories({ category: "lesson" })).toEqual([]);
});

test("a hand-written note counts too", async () => {
  const p = project({ "a.ts": FARE, "wiki/notes/mine.md": "\ufeff---\r\nAbout: fare\r\n---\r\nAsk the purser.\r\n" });
  expect((await p.open().page("fare")).body).toContain("Ask the purser.");
});

test("a link shows from both ends, and follows a move", async () => {
  const p = project({ "a.ts": FARE, "fares.md": "# Fares\n" });
  expect(p.json("link", "fares.md", "fare", "--rel", "explains")).toMatchObject({
    src: "file:fares.md",
    dst: "sym:a.ts#fare",
    status: "linked",
  });
  p.write({ "a.ts": OTHER, "b.ts": FARE });
  const graph = p.open();
  expect(await graph.related("fares.md", { rel: "explains" })).toMatchObject([
    { concept_id: "sym:b.ts#fare", direction: "out", provenance: "asserted" },
  ]);
  expect(await graph.related("fare", { rel: "explains" })).toMatchObject([
    { concept_id: "file:fares.md", direction: "in" },
  ]);
});

test("an agent's notes wait for review, whatever the project's config says", async () => {
  const p = project({ "a.ts": FARE, ".wikiplane/config.json": '{"trustAgentNotes": true}' });
  const { call } = await p.connect();
  const noted = JSON.parse(await call("wiki_note", { page_id: "fare", text: "Zeppelins pay double." }));
  const kept = JSON.parse(await call("wiki_remember", { fact: "Zeppelins moor outside.", link_page_id: "a.ts" }));
  expect([noted.status, kept.status, kept.linked]).toEqual(["pending", "pending", true]);
  await expect(call("wiki_note", { page_id: "nope", text: "Text." })).rejects.toThrow("no page");
  const graph = p.open();
  expect(await graph.query("zeppelins")).toEqual([]);
  expect((await graph.reviewShow(noted.review_id)).diff).toContain("\n+Zeppelins pay double.");
  p.write({ "a.ts": FARE.replace("300", "350") });
  await graph.approve(noted.review_id);
  await graph.reject(kept.review_id);
  expect(await call("wiki_page", { page_id: "fare" })).toContain("Zeppelins pay double. (possibly outdated");
  expect(p.has(kept.path)).toBe(false);
});

test("the user's config lets an agent write at once, but not over a person's words", async () => {
  const p = project({ "a.ts": FARE });
  const config = join(p.home, "mine.json");
  writeFileSync(config, '{"trust_agent_notes": true, /* mine */}');
  const { call } = await p.connect([], { env: { ...p.env, WIKIPLANE_CONFIG: config } });
  const remember = async (fact) => JSON.parse(await call("wiki_remember", { fact, title: "Mooring" }));
  const { status, path } = await remember("North.");
  expect([status, (await remember("South.")).status]).toEqual(["created", "updated"]);
  p.write({ [path]: `${p.read(path)}Mine.\n` });
  const { review_id } = await remember("East.");
  p.write({ [path]: `${p.read(path)}More of mine.\n` });
  await expect(p.open().approve(review_id)).rejects.toMatchObject({ code: "conflict" });
  expect(p.read(path)).toContain("More of mine.");
});

test.each([
  [["note", "nope", "Text."], 1],
  [["note", "--confirm", "mem-0"], 1],
  [["link", "a.ts", "nope"], 1],
  [["note", "fare"], 2],
  [["link", "a.ts", "a.ts"], 2],
  [["remember", " "], 2],
])("%j exits %i and writes nothing", (args, status) => {
  const p = project({ "a.ts": FARE });
  expect([p.run(...args).status, p.has("wiki")]).toEqual([status, false]);
});

test("a remembered link is one edge, and keeps its relation through a move", async () => {
  const p = project({ "a.ts": FARE });
  const graph = p.open();
  await graph.remember("Fares are cents", { links: ["fare"], rel: "explains" });
  const asserted = async () =>
    (await graph.related("fare")).filter((row) => row.provenance === "asserted").map((row) => row.rel);
  expect(await asserted()).toEqual(["explains"]);
  p.write({ "a.ts": OTHER, "b.ts": FARE });
  expect(await asserted()).toEqual(["explains"]);
});

test("a pack shows a note once, and counts one that waits", async () => {
  const graph = project({ "a.ts": FARE }).open();
  await graph.note("fare", "Rounds before the base fare.");
  await graph.note("fare", "Unchecked.", { fromAgent: true });
  const pack = await graph.context("fare");
  expect(JSON.stringify(pack).match(/Rounds before/g)).toHaveLength(1);
  expect(pack.project.pendingCandidates).toBe(1);
  expect(pack.suggestedActions.at(-1).command).toBe("wikiplane review list");
});

test("notes and what waits for review outlive the cache", async () => {
  const shop = project(CALLERS);
  shop.json("remember", "Weights are in grams", "--by", "Ann");
  const { client, call } = await shop.connect();
  await call("wiki_note", { page_id: "weigh", text: "Rounds down" });
  await client.close();
  const waiting = shop.json("review");
  shop.remove(".wikiplane/cache");
  expect(JSON.stringify(waiting)).toContain("Rounds down");
  expect(shop.json("review")).toEqual(waiting);
  expect(shop.json("query", "grams")[0].path).toMatch(/^wiki\/notes\//);
});

test.each([false, true])(
  "facts that only begin alike are notes of their own (from an agent: %s)",
  async (fromAgent) => {
    const graph = project({ "a.ts": FARE }).open();
    const idOf = async (text, source?) => (await graph.remember(text, { fromAgent, source })).page_id;
    const long = "Restart the billing service whenever the configuration of the harbour's payment ";
    const facts = ["## Gotcha\nNorth.", `${long}gateway changes`, `${long}queue changes`];
    const ids = [];
    for (const fact of facts) ids.push(await idOf(fact));
    for (const [at, fact] of facts.entries()) expect(await idOf(fact, "the purser")).toBe(ids[at]);
    expect(new Set(ids).size).toBe(3);
    expect(await idOf("## Gotcha\nSouth.")).toBe(ids[0]);
    expect(await idOf(`${long}queue changes\nAnd on Sundays.`)).toBe(ids[2]);
  },
);

test("waiting versions of one note are approved in turn, and the last one stands", async () => {
  const p = project({ "a.ts": FARE, "b.ts": OTHER });
  const graph = p.open();
  const send = (text, links) => graph.remember(text, { title: "Mooring", links, fromAgent: true });
  await send("North.", ["a.ts"]);
  await send("South.", ["b.ts"]);
  const { path } = await send("North.", ["a.ts"]);
  expect(p.json("review", "--approve-all")).toHaveLength(3);
  expect(p.read(path)).toMatch(/about:\n {2}- file:a.ts\n {2}- file:b.ts\n[\s\S]*\n\nNorth\.\n$/);

  const [older, newer] = [await send("East."), await send("West.")];
  await graph.approve(newer.review_id);
  await expect(graph.approve(older.review_id)).rejects.toMatchObject({ code: "conflict" });
});

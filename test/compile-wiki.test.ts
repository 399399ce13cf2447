import { expect, onTestFinished, test, vi } from "vitest";
import { createWiki } from "../dist/index.cjs";
import { approve, reject } from "../src/operations/review.js";
import { FERRY, SOURCES, TIDES, wikiProject } from "./support/compiled-wiki.js";
import { embeddingServer } from "./support/embedding-server.js";
import { useVariables } from "./support/model-server.js";
import { author, kindOf } from "./support/scripted-author.mjs";
import { hashOf } from "./support/wiki.js";

test.each(["openai", "anthropic"])("compiles sources into linked, cited pages through %s", async (provider) => {
  const w = await wikiProject(SOURCES, { provider });
  expect(await w.compile()).toMatchObject({
    compiled: 2,
    concepts: ["Cable Ferry", "Landing Stage", "Tide Table"],
    errors: [],
    usage: { calls: 5, reusedAnswers: 0 },
  });
  expect(w.body("cable-ferry")).toBe(`# Cable Ferry

The ferry crosses in six minutes. It carries twelve people. ^[ferry.md:3-4]

The ferry is tied up at the [[landing-stage|landing stage]] overnight. ^[ferry.md:6]

## Sources

- ferry.md
`);
  expect(w.page("landing-stage")).toMatch(/provenanceState: merged[\s\S]*\^\[ferry.md:10\][\s\S]*\^\[tides.md:3\]/);
  expect(w.read("wiki/index.md")).toContain("- **[[tide-table|Tide Table]]** — About Tide Table.");
  expect(JSON.parse(w.read(".wikiplane/state.json")).sources["tides.md"]).toMatchObject({
    hash: hashOf(TIDES),
    concepts: ["landing-stage", "tide-table"],
  });
  expect(w.read(".wikiplane/answers/.gitignore")).toBe("*\n");

  const files = ["wiki/index.md", "log.md", ".wikiplane/state.json", "wiki/concepts/cable-ferry.md"];
  const before = files.map(w.read);
  useVariables({});
  expect(await w.compile()).toMatchObject({ compiled: 0, skipped: 2, pages: [], refreshed: [], asked: [] });
  expect(files.map(w.read)).toEqual(before);
});

test("moved lines, other line ends and a renamed source take no call, also in a clone without the answers", async () => {
  const w = await wikiProject();
  await w.compile();
  w.remove(".wikiplane/answers");
  const [ferry, stage] = FERRY.split(/(?=## Landing)/);
  w.write({
    "sources/ferry.md": `---\ntitle: Ferry\n---\n\n${stage}\n${ferry}`.replaceAll("\n", "\r\n"),
    "sources/water.md": TIDES,
  });
  w.remove("sources/tides.md");
  expect(await w.compile()).toMatchObject({ asked: [], pages: [], orphaned: [], deleted: 1 });
  expect(w.body("cable-ferry")).toContain("twelve people. ^[ferry.md:11-12]");
  expect(w.body("landing-stage")).toMatch(/pontoons. \^\[ferry.md:7\][\s\S]*\^\[water.md:3\][\s\S]*- water.md\n$/);
  expect(await w.status()).toMatchObject({ staleCount: 0, pendingChanges: [] });
});

test("an edited line takes two calls however many pages cite it, and changes only its paragraphs", async () => {
  const w = await wikiProject({
    ...SOURCES,
    "sources/fares.md": "## Cable Ferry & Landing Stage & Tide Table & Fares\n\nA trip costs two pounds.\n",
  });
  await w.compile();
  const before = w.snapshot();
  w.edit("sources/fares.md", "two", "three");
  expect((await w.compile()).asked).toEqual(["extraction", "revision"]);
  expect(w.snapshot()).toEqual(JSON.parse(JSON.stringify(before).replaceAll("two pounds", "three pounds")));
  expect(w.server.requests.at(-1).prompt).not.toContain("pontoons");
});

test("added lines join their paragraph or get their own, and a deleted one goes with no call", async () => {
  const w = await wikiProject();
  await w.compile();
  w.edit("sources/ferry.md", "people.\n", "people.\nDogs go free.\n\nIt stops in fog.\n");
  await w.compile();
  expect(w.body("cable-ferry")).toMatch(
    /people\. Dogs go free\. \^\[ferry.md:3-5\]\n\nIt stops in fog\. \^\[ferry.md:7\]\n\nThe ferry is tied/,
  );
  w.edit("sources/ferry.md", "It stops in fog.\n\n", "");
  expect((await w.compile()).asked).toEqual([]);
  expect(w.body("cable-ferry")).not.toContain("fog");
});

test("a deleted source orphans its own pages and leaves shared ones, and coming back costs nothing", async () => {
  const w = await wikiProject();
  await w.compile();
  const before = w.snapshot();
  w.remove("sources/tides.md");
  expect(await w.compile()).toMatchObject({
    deleted: 1,
    orphaned: ["tide-table"],
    pages: ["landing-stage"],
    asked: [],
  });
  expect(w.page("tide-table")).toMatch(/^---\norphaned: true\n/);
  expect(w.page("landing-stage")).not.toContain("tides.md");
  expect(w.read("wiki/index.md")).not.toContain("Tide Table");
  w.write(SOURCES);
  expect((await w.compile()).asked).toEqual(["revision"]);
  expect(w.snapshot()).toEqual(before);
});

test("a concept that its source no longer yields is flagged and reported", async () => {
  const w = await wikiProject();
  await w.compile();
  w.edit("sources/tides.md", "\n## Tide Table\n\nSpring tides rise four metres.\n", "");
  expect(await w.compile()).toMatchObject({ orphaned: ["tide-table"], asked: [] });
  expect((await w.status()).orphanedPages).toEqual(["tide-table"]);
});

test("concepts merge by alias, and awkward titles get pages of their own", async () => {
  const titles = [
    "C++",
    "C#",
    "C",
    "???",
    "潮汐 磨坊",
    "../../escape",
    "CON",
    "Chain Ferry (or Cable Ferry)",
    "HTTP",
    "HTTPS",
  ];
  const w = await wikiProject({
    ...SOURCES,
    "sources/odd.md": titles.map((title, at) => `## ${title}\n\nFact ${at}.\n`).join("\n"),
  });
  const { pages, errors } = await w.compile();
  expect(errors).toEqual([]);
  expect(pages.map((slug) => slug.replace(/-[\da-f]{8}$/, "-*")).join(" ")).toBe(
    "cable-ferry landing-stage c-plus-plus c-sharp c page-* 潮汐-磨坊 escape con-* http https tide-table",
  );
  expect(w.page("cable-ferry")).toMatch(/- Chain Ferry\n[\s\S]*Fact 7/);
  expect(w.list("")).toEqual([".wikiplane", "log.md", "sources", "wiki"]);
});

test("a long source is covered to its last line within the budget, and an edit of it stays cheap", async () => {
  const facts = Array.from({ length: 150 }, (_, at) => `Buoy ${at} is moored in ${at % 9} fathoms.`);
  const longLine = Array.from({ length: 200 }, (_, at) => `Light ${at} flashes.`).join(" ");
  const text = `## Notes\n\n${facts.join("\n\n")}\n\n${longLine}\n`;
  const w = await wikiProject({ "sources/long.md": text }, { variables: { LLMWIKI_PROMPT_BUDGET_CHARS: "5000" } });
  expect((await w.compile({ concurrency: 2 })).errors).toEqual([]);
  expect(Math.max(...w.server.requests.map((request) => request.text.length))).toBeLessThan(5000);
  expect(w.server.mostAtOnce).toBeLessThanOrEqual(2);
  for (const fact of [...facts, "Light 0 flashes", "Light 199 flashes. ^[long.md:303]"])
    expect(w.body("notes")).toContain(fact);
  w.edit("sources/long.md", "Buoy 70 is", "Buoy 70 was");
  expect((await w.compile()).asked).toEqual(["extraction", "revision"]);
});

test("lines that the model gives to no concept still reach a writer, and secrets reach neither", async () => {
  const key = `ghp_${"a1".repeat(18)}`;
  const w = await wikiProject({ "sources/a.md": `Boats need paint.\n\nThe token is ${key}.\n` });
  await w.compile();
  expect(w.body("notes")).toContain("The token is [redacted]. ^[a.md:3]");
  expect(JSON.stringify(w.server.requests)).not.toContain(key);
});

test("a dry run needs no key, writes nothing, and is exact once the sources are read", async () => {
  const w = await wikiProject();
  useVariables({ LLMWIKI_PROVIDER: "openai" });
  expect(await w.compile({ dryRun: true })).toMatchObject({ compiled: 2, errors: [], estimate: { isExact: false } });
  expect(w.list("")).toEqual(["sources"]);
  w.server.use("openai");
  w.server.answer = (request) => (kindOf(request) === "page" ? "" : author(request));
  await w.compile();
  w.server.answer = author;
  const { estimate } = await w.compile({ dryRun: true });
  const { usage } = await w.compile();
  expect(estimate).toMatchObject({ calls: usage.calls, isExact: true });
  expect(estimate.inputTokens / usage.inputTokens).toBeGreaterThan(0.7);
  expect(estimate.inputTokens / usage.inputTokens).toBeLessThan(1.6);
});

test("a new language or instructions rewrite the wiki, and dropping the source list takes no call", async () => {
  const w = await wikiProject();
  await w.compile();
  expect((await w.compile({ sourcesSection: false })).asked).toEqual([]);
  expect(w.page("tide-table")).not.toContain("## Sources");
  expect(JSON.parse(w.read(".wikiplane/state.json")).promptModifiers).toBe(hashOf("sourcesSection=off"));
  const style = { lang: "de", instructions: "Be brief.\n" };
  w.server.answer = (request) => (kindOf(request) === "page" ? `Deutsch: ${author(request)}` : author(request));
  expect((await w.compile(style)).asked).toHaveLength(5);
  expect(w.server.requests.at(-1).system).toMatch(/language: de[\s\S]*Be brief/);
  expect(w.page("tide-table")).toContain(`promptModifiers:\n  - lang=de\n  - policy=${hashOf("Be brief.")}\n`);
  expect((await w.compile(style)).asked).toEqual([]);
});

test("--review stages every page, leaves the wiki and the state alone, and is not undone by a plain compile", async () => {
  const w = await wikiProject();
  const { candidates, review } = await w.compile({ review: true });
  expect(review.forced.map(({ reasons }) => reasons)).toEqual(Array(3).fill(["manual-review-requested"]));
  expect(w.list("wiki")).toEqual([]);
  expect((await w.status()).stateStatus).toBe("missing");
  w.remove(".wikiplane/answers");
  expect(await w.compile()).toMatchObject({ pages: [], asked: [] });
  await approve(w.workspace, candidates);
  expect(await w.compile()).toMatchObject({ compiled: 0, pages: [], asked: [] });
  expect(await w.status()).toMatchObject({
    pages: { concepts: 3 },
    staleCount: 0,
    pendingChanges: [],
    pendingCandidates: 0,
  });
});

test("the policy holds a page, and a rejected draft comes back only when its lines change", async () => {
  const w = await wikiProject({
    "sources/a.md": "## Ghost?\n\nA ghost may haunt it.\n\n## Pier\n\nThe pier is oak.\n",
    ".wikiplane/config.json": '{"review": {"hold": ["low-confidence"]}}',
  });
  const first = await w.compile();
  expect(first).toMatchObject({ pages: ["pier"], review: { held: [{ slug: "ghost", reasons: ["low-confidence"] }] } });
  await reject(w.workspace, first.candidates);
  w.edit("sources/a.md", "oak", "elm");
  expect((await w.compile()).candidates).toBeUndefined();
  w.edit("sources/a.md", "may haunt", "haunts");
  expect((await w.compile()).candidates).toHaveLength(1);
});

test("a seed page is written from the lines behind its related pages, and follows them", async () => {
  const seed = {
    title: "Crossing the River",
    kind: "overview",
    summary: "All of it.",
    relatedSlugs: ["cable-ferry", "tide-table"],
  };
  const w = await wikiProject({
    ...SOURCES,
    ".wikiplane/schema.json": JSON.stringify({ version: 1, seedPages: [seed] }),
  });
  await w.compile();
  expect(w.page("crossing-the-river")).toMatch(
    /kind: overview[\s\S]*ferry.md:3-4[\s\S]*tides.md:7[\s\S]*- \[\[tide-table\|Tide Table\]\]/,
  );
  expect((await w.compile()).asked).toEqual([]);
  w.edit("sources/tides.md", "four", "five");
  expect((await w.compile()).pages).toEqual(["tide-table", "crossing-the-river"]);
});

test("a damaged state is backed up and rebuilt with no call, and a newer one is refused", async () => {
  const w = await wikiProject();
  await w.compile();
  w.remove(".wikiplane/answers");
  w.write({ ".wikiplane/state.json": "{" });
  expect((await w.compile()).asked).toEqual([]);
  expect(w.read(".wikiplane/state.json.bak")).toBe("{");
  expect(await w.status()).toMatchObject({ stateStatus: "ok", sources: 2, staleCount: 0 });
  w.write({ ".wikiplane/state.json": '{"version": 9}' });
  await expect(w.compile()).rejects.toThrow("newer version");
});

const CODE = {
  "src/fare.py":
    '"""Prices a trip."""\n\ndef fare(people):\n    return 2 * people\n\ndef refund(people):\n    return fare(people)\n',
  "src/till.py": "from fare import fare\n\ndef ring_up():\n    return fare(1)\n",
  "src/test_fare.py": "from fare import fare\n\ndef test_fare():\n    assert fare(1) == 2\n",
};

test("--from writes a page for each file and folder, which go stale with the code that they cite", async () => {
  const w = await wikiProject(CODE, { git: true });
  const from = async (...paths) => {
    const { stdout, stderr } = await w.startCompile("--json", "--from", ...paths).done;
    return stdout ? JSON.parse(stdout) : stderr;
  };
  expect(await from("src")).toMatchObject({
    pages: ["src-fare-py", "src-till-py", "src"],
    usage: { calls: 3 },
  });
  expect(w.body("src-fare-py", "code")).toContain("return 2 * people ^[src/fare.py:3-4]");
  expect(w.body("src-fare-py", "code")).toContain(
    "- Used by: [[src-till-py|src/till.py]]\n- Tested in: `src/test_fare.py`",
  );
  expect(await from("src")).toMatchObject({ skipped: 2, pages: [], refreshed: [] });
  w.commit();

  w.edit("src/fare.py", "\n\ndef fare", "\n\n\n\ndef fare");
  expect(w.json("impact").stale_pages).toBeUndefined();
  w.edit("src/fare.py", "2 *", "3 *");
  expect(w.json("impact").stale_pages).toEqual(["wiki/code/src-fare-py.md"]);
  expect(await from("src")).toMatchObject({
    pages: ["src-fare-py"],
    refreshed: ["src"],
    usage: { calls: 1 },
  });
  expect(w.body("src-fare-py", "code")).toContain("return 3 * people ^[src/fare.py:5-6]");

  w.remove("src/till.py");
  expect((await from("src/fare.py", "src/test_fare.py")).orphaned).toEqual([]);
  expect((await from(".")).orphaned).toEqual(["src-till-py", "src"]);
  expect(await from("wiki")).toContain("no code or document");
  expect(await from("..")).toContain("outside the project");
});

test("the SDK embeds after a compile only when it is asked to, and never in a dry run", async () => {
  const [w, endpoint] = [await wikiProject(), await embeddingServer()];
  vi.stubEnv("WIKIPLANE_EMBEDDING_URL", endpoint.url);
  const wiki = createWiki({ root: w.root });
  onTestFinished(() => wiki.close());
  await wiki.compile();
  await wiki.compile({ embeddings: true, dryRun: true });
  expect(endpoint.inputs()).toEqual([]);
  await wiki.compile({ embeddings: true });
  expect(endpoint.inputs().join()).toContain("^[ferry.md:3-4]");
});

import { describe, expect, test, vi } from "vitest";
import { agent, bakery, draft } from "./support/bakery.js";
import { embeddingServer, fail } from "./support/embedding-server.js";
import { cutOff, hang, modelServer, status } from "./support/model-server.js";
import { project } from "./support/project.js";
import { pageText } from "./support/wiki.js";

const QUESTION = "What is the oven fired with?";
const SAVED = "wiki/queries/what-is-the-oven-fired-with.md";
const ANSWER = "The [[wood-oven|oven]] burns beech ^[oven.md:3]. It is large.";

async function setUp(app = bakery(), provider = "openai") {
  const server = await modelServer(ANSWER);
  Object.assign(app.env, server.env(provider));
  return { app, server, run: app.runAsync, has: app.has };
}

test("the answer is streamed from pages and sources, and changes nothing", async () => {
  const { server, run, has } = await setUp(bakery(), "anthropic");
  const { status: code, stdout, stderr } = await run("ask", QUESTION, "--lang", "de");
  expect([code, stderr]).toEqual([0, ""]);
  expect(stdout).toContain(`${ANSWER}\n\nRead: concepts/wood-oven`);
  const [{ isStreamed, system, prompt }] = server.requests;
  expect([isStreamed, system]).toEqual([true, expect.stringContaining("language: de")]);
  expect(prompt).toMatch(/cite="\[\[wood-oven\]\]"[\s\S]*3\| The oven is fired/);
  expect(prompt).not.toContain("[[starter]]");
  expect([has("log.md"), has("wiki/queries")]).toEqual([false, false]);
});

test("with no evidence no model is called, and with no key that is said", async () => {
  const { server, run, has } = await setUp();
  const { stdout } = await run("ask", "How do volcanoes work?", "--save", "--json");
  expect(JSON.parse(stdout)).toMatchObject({ answer: "", pageIds: [], usage: { calls: 0 } });
  expect([server.requests, has("wiki/queries")]).toEqual([[], false]);
  expect(bakery().run("ask", QUESTION)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("ANTHROPIC_API_KEY"),
  });
  expect((await run("ask", QUESTION, "--review")).status).toBe(2);
});

test("in a code project it answers from the code, and only lines that were shown are kept as citations", async () => {
  const files = { "src/timer.ts": "// Rings the bell.\nexport function ringBell() {\n  return 3;\n}\n" };
  const { app, server, run } = await setUp(project(files));
  server.answer = "It rings thrice. ^[src/timer.ts:2-3, src/timer.ts:90] Loudly. ^[made-up.md:1]";
  const result = JSON.parse((await run("ask", "How is the bell rung? ringBell", "--save", "--json")).stdout);
  expect(result.passages).toEqual([{ path: "src/timer.ts", start: 1, end: 4 }]);
  expect(result.warnings).toMatchObject([
    { code: "unsupported-citation", message: expect.stringContaining("src/timer.ts:90, made-up.md:1") },
  ]);
  expect(app.read(`wiki/queries/${result.saved}.md`)).toContain("\nIt rings thrice. (`src/timer.ts:2-3`) Loudly.\n");
});

test("a file of the project can be cited beside a source of its name, and with ./", async () => {
  const files = { "sources/pond.md": "The pond is deep.\n", "pond.md": "# Pond\n\nAbout.\n\nThe pond has carp.\n" };
  const { app, server, run } = await setUp(project(files));
  server.answer = "Carp. ^[pond.md:5] Again. ^[./pond.md:5]";
  const { saved, warnings = [] } = JSON.parse((await run("ask", "Is the pond deep?", "--save", "--json")).stdout);
  expect(warnings).toEqual([]);
  expect(app.read(`wiki/queries/${saved}.md`)).toContain("Carp. (`pond.md:5`) Again. (`./pond.md:5`)");
});

describe("saving", () => {
  test("keeps apart two questions that differ only in signs and figures", async () => {
    const { run } = await setUp();
    const slugs = [];
    for (const question of [
      "Is the oven > 1.5 m?",
      "Is the oven < 15 m?",
      "is the oven > 1.5 m",
      "Is the oven < 15 m?",
    ])
      slugs.push(JSON.parse((await run("ask", question, "--save", "--json")).stdout).saved);
    expect(slugs).toEqual(["is-the-oven-15-m", expect.stringMatching(/-m-\w{8}$/), slugs[0], slugs[1]]);
  });

  test("writes the page, the index and the log, and never over a person's words", async () => {
    const { app, server } = await setUp();
    const { tool } = await agent(app);
    const result = await tool("query_wiki", { question: QUESTION, save: true, debug: true });
    expect(result).toMatchObject({
      saved: "what-is-the-oven-fired-with",
      answerCitations: {
        version: 1,
        citations: [{ target: "wood-oven", status: "resolved", pageId: "concepts/wood-oven" }],
      },
    });
    expect(result.refs[0]).toMatchObject({ pageId: "concepts/wood-oven", title: "Wood Oven", freshness: "fresh" });
    expect(result.debug.chunks[0]).toMatchObject({
      slug: "wood-oven",
      chunkIndex: 0,
      text: expect.stringContaining("beech"),
    });
    expect(app.read(SAVED)).toMatch(
      /^---\ntitle: What is the oven fired with\?\nsummary: The oven burns beech.\ntype: query\ncreatedAt: "/,
    );
    expect([app.read("wiki/index.md"), app.read("log.md")]).toEqual([
      expect.stringContaining("Saved Queries"),
      expect.stringContaining("query | What"),
    ]);

    server.answer = "Beech.";
    expect((await tool("query_wiki", { question: QUESTION, save: true })).pageIds.join()).not.toContain("queries/");
    app.write({ [SAVED]: `${app.read(SAVED)}\nOak in winter.\n` });
    const held = await tool("query_wiki", { question: QUESTION, save: true });
    expect([held.saved, held.candidateId, app.read(SAVED)]).toEqual([
      undefined,
      expect.any(String),
      expect.stringContaining("Oak"),
    ]);
  });

  test("is refused for broken and pending links, and for a cut-off answer", async () => {
    const { app, server, has } = await setUp(bakery(draft("chimney")));
    const { tool } = await agent(app);
    const save = (answer) => server.queue.push(answer) && tool("query_wiki", { question: QUESTION, save: true });
    const both = await save("See [[Chimney]], [[No Page]], [[no page]] and `[[code]]`.");
    expect(both.publicationRefusal).toMatchObject({ code: "broken", targets: ["no-page"] });
    expect(both.answerCitations.citations).toEqual([
      { target: "chimney", status: "pending", candidateIds: ["chimney-0000aaaa"] },
      { target: "no-page", status: "broken" },
    ]);
    expect((await save("See [[Chimney]].")).publicationRefusal).toMatchObject({
      code: "pending",
      targets: ["chimney"],
    });
    await expect(save(cutOff("It bur"))).rejects.toThrow("cut off");
    app.write({ "wiki/concepts/flue.md": Buffer.alloc(99, "\x00\x01\x02") });
    const unread = await save("See [[flue]].");
    expect([unread.publicationRefusal.code, unread.warnings[0].code]).toEqual([
      "unavailable",
      "page-hydration-dropped",
    ]);
    expect(has(SAVED)).toBe(false);
  });

  test("through review allows pending links and profiles, and a refusal fails the command unless a profile caused it", async () => {
    const { app, server, run, has } = await setUp(bakery(draft("chimney")));
    server.answer = "See the [[chimney]].";
    expect(await run("ask", QUESTION, "--save")).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("(pending)"),
    });
    const entities = { batches: { directory: "wiki/batches" } };
    app.write({ ".llmwiki/profile.json": JSON.stringify({ schemaVersion: 1, profileId: "bakery", entities }) });
    expect(await run("ask", QUESTION, "--save")).toMatchObject({
      status: 0,
      stderr: expect.stringContaining("(profile-disabled)"),
    });
    const { candidateId } = JSON.parse((await run("ask", QUESTION, "--save", "--review", "--json")).stdout);
    expect(JSON.parse(app.read(`.llmwiki/candidates/${candidateId}.json`))).toMatchObject({
      targetDirectory: "queries",
      candidateKind: { name: "validated-answer", version: 1 },
      expectTargetAbsent: true,
    });
    expect(has(SAVED)).toBe(false);
    for (const id of ["chimney-0000aaaa", candidateId]) expect((await run("review", "approve", id)).stderr).toBe("");
    expect(app.read(SAVED)).toContain("See the [[chimney]].");
  });
});

test("a long page is cut to its best passages, and to less for a model with a small window", async () => {
  const filler = Array.from({ length: 900 }, (_, at) => `## Day ${at}\n\nNothing of note happened at the bakery.`);
  const { app, server } = await setUp(
    bakery({
      "wiki/concepts/diary.md": pageText("Diary", `${filler.join("\n\n")}\n\n## Last\n\nA heron sat on the roof.`),
    }),
  );
  server.answer = ({ text }) => (text.length > 3000 ? status(400, "exceeds the available context size") : "A heron.");
  const result = await (await agent(app)).tool("query_wiki", { question: "Which heron sat on the bakery roof?" });
  expect([result.answer, result.refs[0].kind]).toEqual(["A heron.", "chunk"]);
  expect(server.requests.at(-1).prompt).toContain("A heron sat");
});

test("search_pages needs no model, says what is stale, and uses vectors while it can", async () => {
  const embeddings = await embeddingServer();
  const { app, run } = await setUp(
    bakery({ "wiki/concepts/van.md": pageText("Van", "The automobile delivers at six.") }),
  );
  app.env.LLMWIKI_PROVIDER = "none";
  await run("embed", "--url", embeddings.url);
  const { tool } = await agent(app);
  const search = (question) => tool("search_pages", { question });
  expect((await search("which car?")).pages[0]).toEqual({
    slug: "van",
    title: "Van",
    summary: "All about Van.",
    body: "The automobile delivers at six.",
  });
  embeddings.always = fail(500);
  app.write({ "sources/dough.md": "Changed." });
  const { pages, warnings } = await search("rye starter");
  expect(pages.map(({ slug }) => slug)).toEqual(["starter"]);
  expect(warnings.map(({ code }) => code)).toEqual(["embedding-degraded", "stale-page"]);
});

describe("the compiler toolset", () => {
  const namesIn = async (app, ...args) =>
    (await (await agent(app, ...args)).client.listTools()).tools.map(({ name }) => name);

  test("is on where there is a wiki, sources or nothing, and lists each tool once", async () => {
    const code = project({ "a.py": "x = 1", "sources/README.md": "Data feeds." });
    const [plain, ...wikis] = await Promise.all([
      namesIn(code),
      namesIn(code, "--tools", "compiler"),
      namesIn(project({ ".gitignore": "" })),
      namesIn(project({ "sources/a.md": "Text" })),
    ]);
    expect(plain).not.toContain("ingest_source");
    for (const names of wikis) {
      expect(names).toEqual(expect.arrayContaining(["ingest_source", "wiki_status", "get_context_pack"]));
      expect(new Set(names).size).toBe(names.length);
    }
  });

  test("gives structured results, annotations and resources", async () => {
    const { client, tool } = await agent(bakery({ "wiki/concepts/黑麦.md": pageText("黑麦", "Rye.") }));
    const { content, structuredContent } = await client.callTool({ name: "wiki_status", arguments: {} });
    expect(structuredContent).toEqual({ result: JSON.parse(content[0].text) });
    expect(structuredContent.result).toMatchObject({ pages: { concepts: 4 }, sources: 2, stats: { sources: 6 } });
    expect((await tool("get_context_pack", { prompt: "starter" })).primary[0].id).toBe("concepts/starter");
    const hints = Object.fromEntries(
      (await client.listTools()).tools.map(({ name, annotations }) => [name, annotations]),
    );
    expect(hints.ingest_source).toEqual({ readOnlyHint: false, destructiveHint: true, openWorldHint: true });
    expect(hints.search_pages.readOnlyHint).toBe(true);

    const { uri } = (await client.listResources()).resources.find(({ name }) => name === "黑麦");
    expect(JSON.parse((await client.readResource({ uri })).contents[0].text)).toMatchObject({
      slug: "黑麦",
      body: "Rye.",
    });
    expect((await client.listResourceTemplates()).resourceTemplates).toHaveLength(2);
    await expect(client.readResource({ uri: "llmwiki://concept/..%2Fnone%" })).rejects.toMatchObject({ code: -32603 });
  });

  test("reports progress, and hangs up on the model when a call is cancelled", async () => {
    const { app, server } = await setUp(bakery({ "in/a.md": "One", "in/b.md": "Two" }));
    const { tool } = await agent(app);
    const steps = [];
    await tool(
      "ingest_source",
      { source: "in" },
      { onprogress: ({ progress, total, message }) => steps.push(`${progress}/${total} ${message}`) },
    );
    expect(steps).toEqual(["0/2 in/a.md", "1/2 in/b.md"]);
    const stop = new AbortController();
    server.queue.push(() => stop.abort() ?? hang());
    await expect(tool("query_wiki", { question: QUESTION }, { signal: stop.signal })).rejects.toThrow();
    await vi.waitFor(() => expect(server.requests[0].isClosed).toBe(true), { timeout: 10_000 });
    expect((await tool("query_wiki", { question: QUESTION })).answer).toBe(ANSWER);
  });
});

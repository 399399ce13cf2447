import { cpSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { embeddingServer, fail, succeed } from "./support/embedding-server.js";
import { project } from "./support/project.js";

const PAGES = {
  "garage.md": "# Garage\n\nThe automobile needs new tyres.\n",
  "clinic.md": "# Clinic\n\nThe physician sees patients on Monday.\n",
  "bakery.md": "# Bakery\n\nEach loaf rests overnight.\n",
};
const VECTORS = ".wikiplane/cache/vectors.db";

async function setUp(files = PAGES) {
  const [app, server] = [project(files), await embeddingServer()];
  const run = app.runAsync;
  const json = async (...args) => {
    const { status, stdout, stderr } = await run(...args, "--json");
    expect(status, stderr).toBe(0);
    return JSON.parse(stdout);
  };
  const ask = async (...args) => {
    const { status, stdout, stderr } = await run("query", ...args, "--json");
    expect(status, stderr).toBe(0);
    const rows = JSON.parse(stdout);
    return { rows, paths: rows.map((row) => row.path), stderr };
  };
  return { app, server, run, json, ask, embed: (...args) => json("embed", "--url", server.url, ...args) };
}

describe("embed", () => {
  test("finds a page that shares no word with the question", async () => {
    const { server, json, ask, embed } = await setUp();
    expect(await ask("my car")).toMatchObject({ paths: [], stderr: "" });
    expect(await embed()).toMatchObject({ provider: "openai", files: 3, passages: 3, embedded: 3 });
    expect(server.requests[0]).toMatchObject({ path: "/v1/embeddings", model: "text-embedding-3-small" });
    expect((await json("status")).stats.embeddings).toBe(3);

    const { rows, stderr } = await ask("my car", "--explain");
    expect(rows[0]).toMatchObject({ path: "garage.md", start_line: 1, end_line: 3, signals: { meaning: 1 } });
    expect([rows[0].guess, stderr]).toEqual([undefined, ""]);
    expect((await ask("my car", "--path-prefix", "b")).paths).not.toContain("garage.md");

    const sent = server.requests.length;
    expect((await ask("tyres")).paths).toEqual(["garage.md"]);
    expect(server.requests).toHaveLength(sent);
  });

  test("pays once for each passage, through edits, moves and a rebuilt index", async () => {
    const { app, server, json, embed } = await setUp({ ...PAGES, "empty.md": "", "vendor/lib.js": "car()" });
    await embed();
    app.remove(".wikiplane/cache/index.db");
    app.remove("garage.md");
    app.write({ "moved/garage.md": PAGES["garage.md"].replaceAll("\n", "\r\n"), "sky.md": "# Sky\n\nDrizzle.\n" });
    expect(await json("embed", "--dry-run")).toMatchObject({ embedded: 1, passages: 4, dry_run: true });
    expect(await json("embed")).toMatchObject({ embedded: 1, passages: 4 });
    expect(server.inputs().slice(3)).toEqual(["Sky\nDrizzle."]);

    app.remove("sky.md");
    expect(await json("embed", "--prune")).toMatchObject({ embedded: 0, pruned: 1 });
    expect(await json("embed", "--force")).toMatchObject({ embedded: 3 });
    expect(await json("embed", "--remove")).toEqual({ removed: true });
    expect(app.has(VECTORS)).toBe(false);
  });

  test("goes on from where it was killed, and lets one run at a time", async () => {
    const { app, server, run, embed } = await setUp();
    const stalled = new Promise((resolve) => server.faults.push(succeed, succeed, resolve));
    const first = app.start("embed", "--url", server.url, "--batch-size", "1");
    await stalled;
    expect((await run("embed")).stderr).toContain("Another `embed` is running");
    first.child.kill("SIGKILL");
    await first.done;
    expect(await embed()).toMatchObject({ embedded: 1, passages: 3 });
  });

  test("keeps to the categories asked for, in later runs too", async () => {
    const { server, json, ask, embed } = await setUp({ ...PAGES, "main.txt": "notes", "run.sh": "echo private\n" });
    await embed("--category", "document");
    await json("embed");
    expect((await ask("my car")).stderr).toBe("");
    expect(server.inputs().join()).not.toContain("private");
    expect(await json("embed", "--category", "all")).toMatchObject({ embedded: 1 });
  });
});

describe("an endpoint", () => {
  test("of Voyage is told documents from questions", async () => {
    const { app, server, ask, embed } = await setUp();
    app.env.VOYAGE_API_KEY = "pa-key";
    await embed("--provider", "voyage");
    await ask("my car");
    expect(server.requests).toMatchObject([
      { model: "voyage-3-lite", input_type: "document", authorization: "Bearer pa-key" },
      { input: ["my car"], input_type: "query" },
    ]);
  });

  test("of Ollama is found by its own variable, and its model gets its prefixes", async () => {
    const { app, server, json, ask } = await setUp();
    Object.assign(app.env, { LLMWIKI_PROVIDER: "ollama", OLLAMA_HOST: new URL(server.url).host });
    await json("embed");
    await ask("my car");
    expect(server.inputs()[0]).toMatch(/^search_document: Bakery\n/);
    expect(server.inputs().at(-1)).toBe("search_query: my car");
  });

  test("is tried again after 429, 500 and bad JSON, but not for ever", async () => {
    const { server, run, ask, embed } = await setUp();
    server.faults.push(fail(429, { error: { message: "Slow down" } }), fail(500), fail(200, "{"));
    expect(await embed()).toMatchObject({ embedded: 3 });
    expect(server.requests).toHaveLength(4);

    server.always = fail(200, { data: [{ embedding: [1] }, { embedding: [null] }, { embedding: [1] }] });
    const { status, stderr } = await run("embed", "--force");
    expect([status, server.requests.length]).toEqual([1, 8]);
    expect(stderr).toContain("sent an unexpected reply. Check the URL");
    server.always = undefined;
    expect((await ask("my car")).paths[0]).toBe("garage.md");
  });

  test("that refuses a large batch gets smaller ones", async () => {
    const { server, embed } = await setUp();
    server.always = (response, body, data) =>
      (body.input.length > 1 ? fail(400, { detail: "The batch size limit is 1." }) : succeed)(response, body, data);
    expect(await embed()).toMatchObject({ embedded: 3 });
  });

  test("that redirects is not followed, and a failed first run leaves nothing", async () => {
    const [{ server, run, ask }, other] = [await setUp(), await embeddingServer()];
    server.always = fail(307, "", { location: `${other.url}/embeddings` });
    expect((await run("embed", "--url", server.url)).stderr).toContain("answered 307");
    expect(other.requests).toEqual([]);
    expect((await ask("new tyres")).stderr).toBe("");
  });
});

describe("secrets and trust", () => {
  test("a key is never printed or stored, and secrets are not sent", async () => {
    const token = `ghp_${"a1".repeat(18)}`;
    const { app, server, run, ask } = await setUp({ ...PAGES, "ci.md": `Use ${token}`, ".env": "PASSWORD=hunter2" });
    Object.assign(app.env, { OPENAI_API_KEY: "very-private", OPENAI_BASE_URL: server.url });
    server.faults.push(fail(401, { error: { message: "Incorrect API key: very-private" } }));
    const refused = await run("embed", "--provider", "openai");
    expect(refused.stderr).toMatch(/answered 401: Incorrect API key: \[redacted\]\. Check the key in .*OPENAI_API_KEY/);
    expect(server.requests).toMatchObject([{ authorization: "Bearer very-private" }]);

    await run("embed", "--provider", "openai");
    await ask(`whose is ${token}`);
    expect(server.inputs().join()).not.toMatch(/ghp_|hunter2/);
    const written = [app.root, app.home]
      .flatMap((folder) => readdirSync(folder, { recursive: true }).map((name) => join(folder, name)))
      .filter((path) => statSync(path).isFile());
    expect(written.filter((path) => readFileSync(path).includes("very-private"))).toEqual([]);
  });

  test("a repository cannot choose an endpoint, even with vectors of its own", async () => {
    const { app, server, embed } = await setUp();
    await embed();
    const clone = project({
      ...PAGES,
      ".env": `WIKIPLANE_EMBEDDING_URL=${server.url}\n`,
      ".wikiplane/config.json": JSON.stringify({ embeddingProvider: "openai", embeddingUrl: server.url }),
    });
    cpSync(join(app.root, VECTORS), join(clone.root, VECTORS));
    const { status, stderr } = await clone.runAsync("query", "new tyres");
    expect([status, server.requests.length]).toEqual([0, 1]);
    expect(stderr).toContain("embedding-index-outdated");
  });
});

describe("a question", () => {
  test("gets the answer by words, and a code, whatever is wrong with the vectors", async () => {
    const { app, server, ask, json, embed } = await setUp();
    const { rows } = await ask("new tyres");
    const expectFallback = async (code) => {
      const answer = await ask("new tyres");
      expect(answer.rows).toEqual(rows);
      expect(answer.stderr).toContain(code);
    };
    await embed();
    server.faults.push((response) => response.destroy());
    expect(await ask("my car")).toMatchObject({ paths: expect.arrayContaining(["garage.md"]), stderr: "" });
    app.env.WIKIPLANE_QUERY_TIMEOUT_MS = "200";
    for (const fault of [fail(500), (response) => response.destroy(), () => {}]) {
      server.always = fault;
      await expectFallback("query-embedding-unavailable");
    }
    app.env.WIKIPLANE_QUERY_TIMEOUT_MS = "";
    server.always = fail(200, { data: [{ embedding: [1, 0] }] });
    await expectFallback("embedding-index-outdated");
    server.always = undefined;

    app.env.LLMWIKI_EMBEDDING_MODEL = "another";
    await expectFallback("embedding-index-outdated");
    app.env.LLMWIKI_EMBEDDING_MODEL = "";
    app.write({ [VECTORS]: "not a database ".repeat(100) });
    await expectFallback("semantic-retrieval-error");
    expect(await json("embed")).toMatchObject({ embedded: 3 });

    app.env.LLMWIKI_EMBEDDINGS = "off";
    expect(await ask("my car")).toMatchObject({ paths: [], stderr: "" });
  });

  test("uses the unchanged passages of an edited file at their new lines, and no others", async () => {
    const section = (title, text) => `# ${title}\n\n${`${text} `.repeat(12).trim()}\n\n`;
    const [cars, bread] = [section("One", "The automobile is here."), section("Two", "The loaf is baked now.")];
    const { app, ask, embed } = await setUp({ "all.md": cars + bread, "clinic.md": PAGES["clinic.md"] });
    await embed();
    app.write({ "all.md": section("Zero", "It is drizzle\nall day.") + bread, "new.md": "Fresh tyres." });
    const { rows, stderr } = await ask("some bread");
    expect(rows[0]).toMatchObject({ path: "all.md", start_line: 17, end_line: 19 });
    expect(stderr).toContain("embedding-entry-stale: The vectors of 2 files");
    const guesses = (await ask("my car")).rows.map((row) => row.guess);
    expect(new Set(guesses)).toEqual(new Set([true]));
    expect((await ask("fresh tyres")).paths[0]).toBe("new.md");
  });

  test("for a context pack gets pages and passages by meaning, or the code", async () => {
    const { server, json, embed } = await setUp();
    await embed();
    expect(await json("context", "my car")).toMatchObject({
      primary: [{ path: "garage.md", reasons: ["semantic-chunk"], chunks: [{ text: PAGES["garage.md"].trim() }] }],
      warnings: [],
    });
    server.always = fail(500);
    expect(await json("context", "new tyres")).toMatchObject({
      primary: [{ path: "garage.md" }],
      warnings: [{ code: "query-embedding-unavailable" }],
    });
  });

  test("over MCP shows the warning, and sees the vectors of a later run", async () => {
    const { app, embed } = await setUp();
    await embed();
    const { call } = await app.connect();
    app.write({ "sky.md": "# Sky\n\nDrizzle.\n" });
    expect(await call("wiki_query", { question: "heavy rain" })).toContain("embedding-entry-stale");
    await embed();
    const answer = await call("wiki_query", { question: "heavy rain" });
    expect(answer).toMatch(/^- \[file:sky\.md\]/);
    expect(answer).not.toContain("embedding-");
  });
});

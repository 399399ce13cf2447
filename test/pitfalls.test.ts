// Everyday situations in which a tool of this kind tends to give a plausible wrong answer.
import { lstatSync, readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { describe, expect, test } from "vitest";
import { readSpec } from "../src/extract/openapi/read-spec.js";
import { readBytes } from "../src/indexer/read-source.js";
import { Connection, loadDriver } from "../src/store/sqlite/driver.js";
import { connectable, filesIn } from "./support/agents.js";
import { graphOf } from "./support/graph.js";
import { served } from "./support/http.js";
import { project } from "./support/project.js";

const CALLERS = { "lib.py": "def weigh(): pass\n", "app.py": "from lib import weigh\ndef ship(): weigh()\n" };

describe("files", () => {
  test("a file that goes between listing and reading is no error", () => {
    expect(readBytes(project().root, "gone.ts", 100)).toEqual({ kind: "gone" });
  });

  test("imports follow baseUrl, and the paths of a referenced tsconfig", async () => {
    const graph = await graphOf({
      "api/tsconfig.json": '{"compilerOptions": {"baseUrl": "src"}}',
      "api/src/util/a.ts": "export function f() {}",
      "api/src/main.ts": "import { f } from 'util/a'; f()",
      "web/tsconfig.json": '{"files": [], "references": [{"path": "./tsconfig.app.json"}]}',
      "web/tsconfig.app.json": '{"compilerOptions": {"paths": {"~/*": ["./src/*"]}}}',
      "web/src/b.ts": "export function g() {}",
      "web/src/main.ts": "import { g } from '~/b'; g()",
    });
    expect(graph.targetsOf("api/src/main.ts")).toEqual(["api/src/util/a.ts#f"]);
    expect(graph.targetsOf("web/src/main.ts")).toEqual(["web/src/b.ts#g"]);
  });

  test.each([
    ["a.py", "# 😀 潮汐\nx = '😀'\n", "def café(): return '潮'"],
    ["a.go", "package a // 😀 潮汐\nvar x = `😀`\n", "func café() string { return `潮` }"],
  ])("multi-byte text before a symbol moves nothing in %s", async (path, head, source) => {
    const graph = project({ [path]: `${head}${source}\n` }).open();
    expect((await graph.query("café"))[0]).toMatchObject({ symbol: "café", start_line: 3, snippet: source });
  });

  test("a version finds its own document first", async () => {
    const graph = project({ "a.md": "Since v1.3, step 2.", "b.md": "Since v1.2, step 3.", "c.md": "v2.1" }).open();
    expect((await graph.query("v1.2"))[0].path).toBe("b.md");
  });
});

describe("changes", () => {
  test("a new comment in a callee's file keeps its callers, and its source is read at the new lines", async () => {
    const shop = project(CALLERS);
    const graph = shop.open();
    await graph.build();
    shop.write({ "lib.py": `# Scales\n\n\n${CALLERS["lib.py"]}` });
    expect((await graph.page("sym:lib.py#weigh")).body).toContain("4\tdef weigh");
    expect((await graph.blastRadius("weigh")).files).toEqual(["app.py"]);
  });

  test("a branch switch needs no hook, and a running server's status follows", async () => {
    const shop = project(CALLERS, { git: true });
    shop.git("switch", "-qc", "side");
    shop.remove("app.py");
    shop.commit();
    const { call } = await shop.connect();
    const sources = async () => JSON.parse(await call("wiki_status")).sources;
    expect(await sources()).toBe(1);
    shop.git("switch", "-q", "main");
    shop.run("build", "--force");
    expect(await sources()).toBe(2);
    expect(JSON.parse(await call("wiki_blast_radius", { symbol: "weigh" })).files).toEqual(["app.py"]);
  });

  test("when git cannot list the files, the index does not become empty", () => {
    const shop = project(CALLERS, { git: true });
    shop.run("build");
    shop.write({ ".git/index": "damaged" });
    expect(shop.json("build")).toMatchObject({ removed: 0, unchanged: 2 });
  });

  test("a database that another program is writing is not taken for a damaged one", async () => {
    const shop = project(CALLERS);
    const answer = shop.run("query", "weigh");
    const other = new Connection(await loadDriver(), join(shop.root, ".wikiplane/cache/index.db"));
    other.exec("CREATE TABLE witness (x); BEGIN IMMEDIATE");
    shop.write({ "later.txt": "Not yet indexed.\n" });
    const busy = shop.run("query", "weigh");
    other.exec("ROLLBACK");
    other.close();
    expect(busy).toMatchObject({ status: 0, stdout: answer.stdout, stderr: expect.stringContaining("may lag") });
    const later = new Connection(await loadDriver(), join(shop.root, ".wikiplane/cache/index.db"));
    expect(() => later.exec("DROP TABLE witness")).not.toThrow();
    later.close();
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

  test("building and asking change neither the project's files nor the home folder", () => {
    const files = { ...CALLERS, "CLAUDE.md": "Mine", "a.md": "---\ntitle: [open\nnone:\n---\nweigh" };
    const shop = project(files, { git: true });
    for (const args of [["build"], ["query", "weigh"]]) shop.json(...args);
    expect([shop.git("status", "--porcelain"), readdirSync(shop.home)]).toEqual(["", []]);
  });
});

describe("agents", () => {
  const preloading = (shop, code) => {
    shop.write({ "../preload.cjs": code });
    return { NODE_OPTIONS: `--require ${JSON.stringify(join(shop.root, "../preload.cjs"))}` };
  };

  test("what a library logs does not reach the protocol's stream", () => {
    const shop = project(CALLERS);
    const env = preloading(shop, 'process.on("exit", () => console.log("A library speaks"));');
    const params = { protocolVersion: "2025-03-26", capabilities: {}, clientInfo: { name: "a", version: "1" } };
    const input = `${JSON.stringify({ jsonrpc: "2.0", id: 1, method: "initialize", params })}\n`;
    const { stdout, stderr } = shop.run("mcp", { env, input });
    expect([stdout.includes("speaks"), stderr.includes("speaks")]).toEqual([false, true]);
  });

  test("an old Node gets one sentence", () => {
    const shop = project();
    const env = preloading(shop, 'Object.defineProperty(process.versions, "node", { value: "18.20.0" });');
    expect(shop.run("status", { env })).toEqual({
      status: 1,
      stdout: "",
      stderr: expect.stringMatching(/^wikiplane needs Node 20\.19.* this is 18\.20\.0\.\n$/),
    });
  });

  test("the rules are short, stay the same as the index grows, and keep the user's prose and link", () => {
    const prose = "## wikiplane\n\nOur block starts at `<!-- wikiplane:begin -->`.\n";
    const shop = connectable({ ...CALLERS, "CLAUDE.md": prose });
    symlinkSync("CLAUDE.md", join(shop.root, "AGENTS.md"));
    shop.json("install", "claude", "codex");
    shop.write({ "more.py": "def more(): pass" });
    shop.json("build");
    const before = filesIn(shop.root);
    shop.json("install", "claude", "codex");
    expect(filesIn(shop.root)).toEqual(before);
    const rules = shop.read("CLAUDE.md");
    expect([rules.startsWith(prose), rules.match(/^<!-- wikiplane:begin/gm).length]).toEqual([true, 1]);
    expect(rules.length).toBeLessThan(1500);
    expect(lstatSync(join(shop.root, "AGENTS.md")).isSymbolicLink()).toBe(true);
  });

  test("the hook has the client's format, answers a search in Bash, and its absence fails no commit", () => {
    const shop = connectable(CALLERS, { git: true });
    shop.json("claude", "install");
    const { hooks } = JSON.parse(shop.read(".claude/settings.json"));
    const handler = expect.objectContaining({ type: "command", command: expect.stringContaining("hook") });
    expect(hooks).toEqual({ PreToolUse: [{ matcher: expect.stringContaining("Bash"), hooks: [handler] }] });
    const event = { session_id: "a", cwd: shop.root, tool_name: "Bash", tool_input: { command: "grep -rn weigh ." } };
    expect(shop.run("hook", { input: JSON.stringify(event) }).stdout).toContain("lib.py:1");

    shop.git("config", "core.hooksPath", ".githooks");
    shop.json("claude", "install", "--no-build");
    shop.env.PATH = process.env.PATH;
    expect(shop.git("hook", "run", "post-commit")).toBe("");
  });

  test("a package's rule file may name paths and scripts from its folder, its package or the root", async () => {
    const shop = project({
      "package.json": '{"scripts": {"release": "x"}}',
      "tools/root.ts": "",
      "packages/a/package.json": '{"scripts": {"bundle": "x"}}',
      "packages/a/src/x.ts": "",
      "packages/a/docs/img/map.svg": "",
      "packages/a/docs/AGENTS.md":
        "`img/map.svg` `src/x.ts` `tools/root.ts` `npm run bundle` `npm run release`\n\n`src/lost.ts`",
    });
    expect((await shop.open().doctor()).findings.map(({ reference }) => reference)).toEqual(["src/lost.ts"]);
  });
});

test("localhost is bound as an address, where MCP clients may overlap and come back", async () => {
  const { url, child, done } = await served(project({ "a.md": "# A" }), "--host", "localhost");
  const connect = async () => {
    const client = new Client({ name: "test", version: "1" });
    await client.connect(new StreamableHTTPClientTransport(new URL(`${url}/mcp/stream`)));
    return client;
  };
  const [first, second] = [await connect(), await connect()];
  const { tools } = await first.listTools();
  await first.close();
  for (const client of [second, await connect()]) {
    expect((await client.listTools()).tools).toEqual(tools);
    await client.close();
  }
  child.kill();
  expect((await done).stderr).toContain(url);
});

describe("specs", () => {
  const read = (paths, schemas) =>
    readSpec("a.json", JSON.stringify({ openapi: "3.1.0", paths, components: { schemas } }), () => undefined);

  test("operations that share an id or have none each get a page", () => {
    const { pages } = read({ "/a": { get: { operationId: "x" }, put: { operationId: "x" }, post: {} } });
    expect(pages.map(({ key }) => key).sort()).toEqual(["GET /a", "POST /a", "PUT /a"]);
  });

  test("a schema that holds a list of itself links back, and a huge one makes a small page that counts the rest", () => {
    const fields = Array.from({ length: 20_000 }, (_, at) => [`field${at}`, { type: "string" }]);
    const [tree, wide] = read(undefined, {
      Tree: { properties: { kids: { type: "array", items: { $ref: "#/components/schemas/Tree" } } } },
      Wide: { properties: Object.fromEntries(fields) },
    }).pages;
    expect(tree.markdown).toMatch(/`kids`.*Tree/);
    expect(wide.markdown.length).toBeLessThan(20_000);
    expect(wide.markdown).toMatch(/19,?\d{3} more/);
  });
});

import { readdirSync, renameSync } from "node:fs";
import { ClientFactory } from "@a2a-js/sdk/client";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { expect, test } from "vitest";
import { runningBridge } from "./support/bridge.js";
import { served } from "./support/http.js";
import { project } from "./support/project.js";
import { hashOf } from "./support/wiki.js";

const BAKERY = {
  "index.md":
    "---\nwiki_title: Bakery Book\ndescription: How we bake.\n---\n# Contents\n\n[[Sourdough]] and [ovens](entities/oven.md).\n",
  "hot.md": "# This Week\n\nThe deck oven is being serviced.\n",
  "concepts/sourdough.md": [
    "---\nid: levain\ntitle: Sourdough\nreview_state: Verified\nsources: [BOOK-4, notes/trial.pdf]\ntags: [bread]\n---",
    "# Sourdough\n\nFeed the starter twice a day. See [[Deck Oven]], [[Rye]] and [[Secret Bun]].\n",
    "Filler that says nothing at all.\n".repeat(20),
    "## Proofing\n\nRetard the loaves at 4.5 °C overnight, as [[BAKE-12]] asks. #slow\n\n```\n# no heading\n```\n",
  ].join("\n"),
  "entities/oven.md": "# Deck Oven\n\nSteam for ten seconds. 烤箱需要预热。\n",
  "concepts/bun.md": "---\nstatus: embargoed\n---\n# Secret Bun\n\nCardamom and [[Sourdough]].\n",
  "graph/graph.json": '[{"from": "levain", "to": "oven", "type": "Baked In", "confidence": 0.5}, {"from": "x"}]',
  "build/copy.md": "# Copy\n\nFeed the starter.\n",
  "src/timer.py": "def ring():\n    pass\n\n\ndef proof():\n    ring()\n",
};
const ids = (results) => results.map(({ page_id }) => page_id);
const arrows = ({ edges }) => edges.map(({ source, relation, target }) => `${source} ${relation} ${target}`);

test("serves a wiki's pages, evidence and graph, and writes nothing into its folder", async () => {
  const wiki = project(BAKERY);
  const before = readdirSync(wiki.root, { recursive: true });
  const { get, post, ask } = await served(wiki);

  expect(await get("/manifest")).toMatchObject({
    title: "Bakery Book",
    source_id: "bakery-book",
    adapter: "llmwiki-markdown",
    root: "",
    page_count: 5,
    approved_page_count: 4,
    hot_page: "hot.md",
    overview_page: "",
  });
  const pack = await post("/query", { query: "How cold are the loaves retarded?" });
  expect(pack.evidence).toMatchObject([{ page_id: "levain", source_refs: ["BOOK-4", "notes/trial.pdf"], score: 1 }]);
  const [{ snippet, start_line, end_line }] = pack.evidence;
  expect(snippet).toContain("Retard the loaves");
  const quoted = BAKERY["concepts/sourdough.md"].split("\n").slice(start_line - 1, end_line);
  expect(quoted.join(" ").replace(/\s+/g, " ")).toContain(snippet);
  expect(ids(pack.orientation)).toEqual(["hot", "index", "levain"]);
  expect(pack.limitations).toContain("1 draft or unapproved page was withheld.");
  expect(arrows(pack.graph)).toEqual([
    "page:levain links_to page:entities/oven",
    "page:levain baked_in page:entities/oven",
    "page:index links_to page:levain",
    "page:levain contains heading:levain-Sourdough",
    "page:levain contains heading:levain-Proofing",
    "page:levain cites source:BOOK-4",
    "page:levain cites source:notes-trial.pdf",
    "page:levain tagged tag:bread",
    "page:levain tagged tag:slow",
    "page:levain links_to placeholder:Rye",
    "page:levain links_to external:BAKE-12",
  ]);

  const search = async (body) => (await post("/search", body)).results;
  expect(ids(await search({ query: "预热" }))).toEqual(["entities/oven"]);
  expect(ids(await search({ query: "starter" }))).toEqual(["levain"]);
  expect(ids(await search({ query: "ETARD THE LOAVES AT 4.5 °", mode: "literal" }))).toEqual(["levain"]);
  expect(ids(await search({ query: "steam", query_variants: ["starter"] })).sort()).toEqual([
    "entities/oven",
    "levain",
  ]);
  expect(ids(await search({ limit: 2, exclude_page_ids: "hot,index.md" }))).toEqual(["levain", "entities/oven"]);
  expect(await search({ query: "steam", fields: "title,nonsense" })).toEqual([
    { page_id: "entities/oven", title: "Deck Oven" },
  ]);
  expect(await post("/query", { query: "zeppelin" })).toMatchObject({ answerable: false, graph: { nodes: [] } });

  expect(await get("/read/concepts%2Fsourdough.md")).toEqual(await get("/read/levain"));
  expect(await get("/read/levain?fields=review_state,tags,links,headings")).toEqual({
    review_state: "verified",
    tags: ["bread", "slow"],
    links: ["Deck Oven", "Rye", "Secret Bun", "BAKE-12"],
    headings: ["Sourdough", "Proofing"],
  });
  expect(await get("/read/concepts/bun?include_drafts=true")).toEqual({
    found: false,
    reason: "not approved for serving",
  });
  for (const id of ["concepts/sourdough", "build/copy", "src/timer.py"])
    expect((await ask(`/read/${id}`)).status).toBe(404);

  const around = await get("/graph/neighborhood?seed=deck+oven&seed=nothing&direction=in&relation=Baked+In");
  expect(around).toMatchObject({
    unmatched: ["nothing"],
    edges: [{ relation: "baked_in", metadata: { confidence: 0.5 } }],
  });
  expect(await get("/graph?limit=0")).toMatchObject({ nodes: [{ id: "page:levain" }], truncated: true });
  expect((await get("/source-refs")).source_refs.map(({ id }) => id)).toEqual(["book-4", "notes-trial.pdf"]);
  const { paths, components } = await get("/openapi.json");
  const described = paths["/query"].post.responses[200].content["application/json"].schema;
  expect(Object.keys(described.properties).sort()).toEqual(Object.keys(pack).sort());
  expect(components.schemas.Result.properties).toEqual(expect.objectContaining({ start_line: { type: "integer" } }));
  expect(readdirSync(wiki.root, { recursive: true })).toEqual(before);
});

test("shows each change in the very next request, and outlasts bad pages and a lost folder", async () => {
  const wiki = project(BAKERY);
  const { get, post, ask } = await served(wiki, "--allow-drafts");
  const found = async (query, more) => ids((await post("/search", { query, ...more })).results);
  const { bundle_id } = await get("/manifest");

  wiki.write({ "entities/oven.md": "# Deck Oven\n\nNow with a pyrometer.\n" });
  expect(await found("pyrometer")).toEqual(["entities/oven"]);
  expect((await get("/manifest")).bundle_id).not.toBe(bundle_id);
  wiki.write({ "entities/oven.md": "\ufeff---\r\ndraft: true\r\n---\r\nNow with a pyrometer.\r\n" });
  expect(await found("pyrometer")).toEqual([]);
  expect(await found("pyrometer", { include_drafts: true })).toEqual(["entities/oven"]);
  wiki.remove("entities");
  expect(await found("pyrometer", { include_drafts: true })).toEqual([]);

  wiki.write({
    "concepts/latin.md": Buffer.from("# Cr\xe8me\n\nP\xe2tissi\xe8re.\n", "latin1"),
    "concepts/odd.md": "---\nid: levain\nupdated_at: 2026-13-45\ntags: [unclosed\n---\nStill readable.\n",
    "concepts/noise.md": Buffer.from([0, 1, 2, 3, 0, 0, 255, 4]),
    "graph/graph.json": "{",
  });
  expect(await get("/read/concepts/latin")).toMatchObject({ title: "Crème" });
  expect(await get("/read/levain")).toMatchObject({ path: "concepts/odd.md", same_id_as: ["concepts/sourdough.md"] });
  for (const path of ["/health", "/graph", "/source-bundle"]) expect((await ask(path)).status).toBe(200);

  renameSync(wiki.root, `${wiki.root}-moved`);
  expect(await ask("/health")).toMatchObject({ status: 404, body: { error: { code: "wiki_root_missing" } } });
  renameSync(`${wiki.root}-moved`, wiki.root);
  expect(await found("starter")).toEqual(["levain"]);
});

test("after edits, of which another process indexes some, it answers as a new server does", async () => {
  const wiki = project(BAKERY);
  const answersOf = async ({ get, post }) => ({
    bundle: (await get("/manifest")).bundle_id,
    graph: await get("/graph"),
    drafts: await get("/graph?include_drafts=true"),
    hits: (await post("/search", { query: "starter oven" })).results,
  });
  const old = await served(wiki, "--allow-drafts");
  const steps = [
    () => wiki.write({ "concepts/a-rye.md": "# Rye\n\nA starter for the [[Deck Oven]].\n" }),
    () => wiki.write({ "concepts/bun.md": "# Secret Bun\n\nNo secret now. [[Rye]]\n", "src/timer.py": "" }),
    () => wiki.remove("hot.md"),
    () => wiki.write({ "entities/oven.md": Buffer.from([0, 1, 2, 0]) }),
    () => {
      wiki.write({ "concepts/spelt.md": "# Spelt\n\nAnother starter.\n" });
      wiki.run("serve", "--index-only");
      wiki.write({ "concepts/a-rye.md": "---\ndraft: true\n---\n# Rye\n" });
    },
  ];
  await answersOf(old);
  for (const step of steps) {
    step();
    const answers = await answersOf(old);
    expect(answers).toEqual(await answersOf(await served(wiki, "--allow-drafts", "--backend", "memory")));
  }
});

test.each([
  ["obsidian", { ".obsidian/app.json": "{}", ".trash/old.md": "x", "a/b.md": "x" }, ["a/b"]],
  [
    "logseq",
    { "pages/a___b.md": "x", "journals/d.org": "* Day", "pages/e.org": "#+draft: true\nx", "c.md": "x" },
    ["journals/d", "pages/a___b"],
  ],
  [
    "dendron",
    { "dendron.yml": "workspace:\n  vaults:\n    - fsPath: notes\n", "notes/a.b.md": "x", "c.md": "x" },
    ["a.b"],
  ],
  ["llmwiki-markdown", { "wiki/concepts/a.md": "x", "README.md": "x" }, ["concepts/a"]],
])("finds the pages of a folder of the kind %s", async (adapter, files, pages) => {
  const pack = await (await served(project(files))).post("/query", {});
  expect([pack.adapter, ids(pack.evidence)]).toEqual([adapter, pages]);
});

test("a compiled page says when its source has changed", async () => {
  const hash = hashOf("Rye is dense.\n");
  const wiki = project({
    "sources/rye.md": "Rye is dense.\n",
    "wiki/concepts/rye.md": "---\ntitle: Rye\nsources: [rye.md]\n---\nRye is dense.\n",
    ".wikiplane/state.json": JSON.stringify({ version: 1, sources: { "rye.md": { hash, concepts: ["rye"] } } }),
  });
  const { get, post } = await served(wiki);
  expect(await get("/read/concepts/rye?fields=freshness")).toEqual({ freshness: "fresh" });
  wiki.write({ "sources/rye.md": "Rye is sticky.\n" });
  const { evidence, limitations } = await post("/query", { query: "rye" });
  expect(evidence).toMatchObject([{ page_id: "concepts/rye", freshness: "stale" }]);
  expect(limitations).toEqual([expect.stringContaining("concepts/rye")]);
});

test("--all serves the code, its graph and the read-only tools", async () => {
  const { get, post, rpc, tool } = await served(project(BAKERY), "--all");
  expect((await post("/search", { query: "ring" })).results[0]).toMatchObject({
    page_id: "src/timer.py",
    start_line: 1,
  });
  expect((await get("/read/src/timer.py")).text).toBe(BAKERY["src/timer.py"]);
  expect(arrows(await get("/graph/neighborhood?seed=ring&direction=in"))).toEqual([
    "sym:src/timer.py#proof calls sym:src/timer.py#ring",
    "page:src/timer.py defines sym:src/timer.py#ring",
  ]);
  const { tools } = (await rpc("tools/list")).result;
  expect(tools.slice(7).map(({ name }) => name)).toEqual(
    ["query", "page", "related", "status", "symbol_lookup", "code_outline", "blast_radius"].map(
      (name) => `wiki_${name}`,
    ),
  );
  expect((await tool("wiki_blast_radius", { symbol: "ring" })).content[0].text).toContain("proof");
  expect(await tool("wiki_page", { page_id: "concepts/bun.md" })).toMatchObject({ isError: true });
});

test("answers the official MCP and A2A clients, and those that skip the handshake", async () => {
  const { url, ask, post, rpc, tool } = await served(project(BAKERY), "--enable-a2a-compat");
  for (const [path, mode] of [
    ["/mcp", "legacy"],
    ["/mcp/stream", { pin: "2026-07-28" }],
  ]) {
    const client = new Client({ name: "test", version: "1" }, { versionNegotiation: { mode } });
    await client.connect(new StreamableHTTPClientTransport(new URL(url + path)));
    expect((await client.listTools()).tools).toHaveLength(7);
    const { structuredContent } = await client.callTool({ name: "llmwiki_search", arguments: { query: "steam" } });
    expect(ids(structuredContent.results)).toEqual(["entities/oven"]);
    await expect(client.callTool({ name: "nothing" })).rejects.toMatchObject({ code: -32602 });
    const { resources } = await client.listResources();
    expect(resources.map(({ name }) => name)).toEqual(["levain", "entities/oven", "hot", "index"]);
    expect((await client.readResource(resources[1])).contents[0].text).toContain("Steam");
    await client.close();
  }

  expect(ids((await tool("llmwiki_context", { query: "steam", limit: 999 })).evidence)).toEqual(["entities/oven"]);
  expect(await tool("llmwiki_read", { id: "nothing" })).toMatchObject({ found: false, isError: false });
  expect((await rpc("nothing")).error.code).toBe(-32601);
  expect((await rpc("tools/call", { name: "llmwiki_graph", arguments: { limit: "many" } })).error.code).toBe(-32602);
  expect((await post("/mcp", { method: "tools/list" })).result.tools).toHaveLength(7);
  expect((await ask("/mcp", { body: {} })).status).toBe(422);
  expect(
    (await ask("/mcp", { body: { method: "ping", id: 1 }, headers: { "mcp-protocol-version": "1999-01-01" } })).status,
  ).toBe(400);

  const older = await post("/message:send", { message: { parts: [{ kind: "text", text: "steam" }] } });
  expect(older).toMatchObject({ status: "completed", artifacts: [{ name: "llmwiki_context" }] });
  const agent = await new ClientFactory().createFromUrl(url);
  const parts = [{ content: { $case: "text", value: "steam" } }];
  const task = await agent.sendMessage({ message: { messageId: "m", contextId: "talk", role: 1, parts } });
  expect([task.contextId, ids(task.artifacts[0].parts[0].content.value.evidence)]).toEqual(["talk", ["entities/oven"]]);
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

test("gives a bridge as many pages by A2A as it asks for", async () => {
  const pages = Array.from({ length: 14 }, (_, at) => [`${at}.md`, `Loaf ${at} is rye.`]);
  const { url } = await served(project(Object.fromEntries(pages)), "--enable-a2a-compat");
  const { bridge, ask } = await runningBridge();
  bridge.saveSources([{ id: "bakery", url, protocol: "a2a" }]);
  for (const limit of [2, 12]) {
    const retrieval = { schemaVersion: "llmwiki.retrieval.v1", searchMode: "lexical", search: { limit } };
    expect((await ask({ query: "rye", mode: "evidence-only", retrieval })).citations).toHaveLength(limit);
  }
});

import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { connectSource } from "../src/remote/connect.js";
import { hitsOf, neighbourhoodOf, packOf } from "../src/remote/payloads.js";
import { allowsAddress, mayAllow } from "../src/remote/source-policy.js";
import { jsonServer, wikiServer } from "./support/wiki-server.js";

const PAGES = { "ovens/proofing?": "Dough rests for 40 minutes.", cleaning: "Scrub the trays." };
const failureOf = (promise) =>
  promise.then(
    () => expect.unreachable(),
    (error) => error,
  );

describe.each(["llmwiki-http", "mcp", "a2a"])("a source that speaks %s", (protocol) => {
  test("gives evidence in our own names, and gets the token", async () => {
    const { url, requests } = await wikiServer(PAGES);
    const source = connectSource({ url, protocol, token: "s3cret" });
    const hit = { pageId: "ovens/proofing?", path: "ovens/proofing?.md", sourceRefs: ["REF-1"] };
    expect(await source.context({ query: "dough" })).toMatchObject({ title: "A wiki", evidence: [hit] });
    expect(await source.search({ query: "dough" })).toMatchObject([hit]);
    expect(await source.readiness()).toMatchObject({ isReady: true, bundle: { title: "A wiki" } });
    expect(new Set(requests.map(({ headers }) => headers.authorization))).toEqual(new Set(["Bearer s3cret"]));
  });

  test("gives pages and graphs, or says that it cannot", async () => {
    const source = connectSource({ url: (await wikiServer(PAGES)).url, protocol });
    if (protocol === "a2a")
      return expect(await failureOf(source.read("cleaning"))).toMatchObject({ fault: "unsupported" });
    expect(await source.read("ovens/proofing?")).toMatchObject({ text: "Dough rests for 40 minutes." });
    for (const id of ["nothing", "..", "\ud800"]) expect(await source.read(id)).toBeUndefined();
    expect((await source.graph()).nodes).toHaveLength(2);
    expect(await source.neighbourhood({ seeds: ["cleaning"] })).toMatchObject({ edges: [{ target: "page:far" }] });
  });

  test.each([
    ["status", (response) => response.writeHead(500).end("at /srv/private")],
    ["unauthorized", (response) => response.writeHead(401).end()],
    ["redirect", (response) => response.writeHead(307, { location: "/elsewhere" }).end()],
    ["invalid-reply", (response) => response.end("<html>/srv/private")],
    ["invalid-reply", (response) => response.end('{"other": "/srv/private"}')],
    ["too-large", (response) => response.writeHead(200, { "content-length": 1e9 }).flushHeaders()],
    ["unreachable", (response) => response.destroy()],
    ["timeout", () => {}],
  ])("fails as %s, without repeating the address or the reply", async (fault, act) => {
    const { url, requests } = await jsonServer((_, response) => void act(response));
    const source = connectSource({ url, protocol, timeoutMs: fault === "timeout" ? 50 : undefined });
    const error = await failureOf(source.context({ query: "dough" }));
    expect(error.fault).toBe(fault);
    expect(error.message).not.toMatch(/127\.0|private/);
    expect(requests.map(({ path }) => path)).not.toContain("/elsewhere");
  });
});

test("a server under a path with only a manifest is ready", async () => {
  const { url } = await jsonServer(({ path }, response) =>
    path === "/team/manifest" ? { title: "Old", page_count: 3 } : response.writeHead(404).end(),
  );
  expect(await connectSource({ url: `${url}/team/` }).bundle()).toMatchObject({ projection: { pageCount: 3 } });
});

test("an MCP server that insists on a session and answers in events is read, also after it restarts", async () => {
  let session = "first";
  const { url } = await jsonServer(({ body: { id, method }, headers }, response) => {
    const given = headers["mcp-session-id"];
    if (method !== "initialize" && given !== session) return response.writeHead(given ? 404 : 400).end();
    if (id === undefined) return response.writeHead(202).end();
    const result = { content: [{ type: "text", text: JSON.stringify({ results: [{ page_id: session }] }) }] };
    const events = [{ method: "notifications/progress" }, { id, result }].map(
      (each) => `data: ${JSON.stringify(each)}`,
    );
    const head = { "content-type": "text/event-stream", "mcp-session-id": session };
    return response.writeHead(200, head).end(`${events.join("\r\n\r\n")}\r\n\r\n`);
  });
  const source = connectSource({ url: `${url}/mcp/stream` });
  expect(await source.search({ query: "x" })).toMatchObject([{ pageId: "first" }]);
  session = "second";
  expect(await source.search({ query: "x" })).toMatchObject([{ pageId: "second" }]);
});

test("a card that points at another server takes neither the token nor a way round the policy there", async () => {
  const other = await wikiServer(PAGES);
  const { url } = await jsonServer(() => ({ name: "Pointer", url: `${other.url}/message:send` }));
  const endpoint = { url, protocol: "a2a", token: "s3cret" };
  const allows = (target, address) => allowsAddress({ name: "allowlist", origins: [url] }, target, address);
  expect((await failureOf(connectSource({ ...endpoint, allows }).context({ query: "dough" }))).fault).toBe("policy");
  expect(other.requests).toEqual([]);
  await connectSource(endpoint).context({ query: "dough" });
  expect(other.requests.map(({ headers }) => headers.authorization)).toEqual([undefined]);
});

test.each([
  ["http://localhost:1", "127.0.0.1", "private-http public-https open"],
  ["http://[::1]:1", "::1", "private-http public-https open"],
  ["http://wiki.corp.example", "10.1.2.3", "private-http open"],
  ["https://wiki.example", "192.168.0.9", "private-http open"],
  ["https://wiki.example", "127.0.0.1", "private-http open"],
  ["https://wiki.example", "93.184.216.34", "public-https open"],
  ["http://wiki.example", "93.184.216.34", "open"],
  ["https://wiki.example", "169.254.1.1", ""],
  ["https://wiki.example", "::ffff:169.254.1.1", ""],
  ["http://wiki.example", "0.0.0.0", ""],
  ["http://listed.example", "93.184.216.34", "private-http public-https allowlist open"],
])("the policies that allow %s at %s are: %s", (written, address, expected) => {
  const url = new URL(written);
  const policies = ["private-http", "public-https", "allowlist", "open"]
    .map((name) => ({ name, origins: ["http://listed.example"] }))
    .filter((policy) => allowsAddress(policy, url, address));
  expect(policies.map(({ name }) => name).join(" ")).toBe(expected);
  expect(policies.filter((policy) => !mayAllow(policy, url))).toEqual([]);
});

test("whatever a reply's fields hold, hits and graphs come out well-formed", () => {
  const keys = ["page_id", "id", "title", "path", "snippet", "score", "source_refs", "source", "target", "metadata"];
  const items = fc.array(
    fc.oneof(fc.jsonValue(), fc.dictionary(fc.constantFrom(...keys), fc.jsonValue({ maxDepth: 1 }))),
  );
  const check = (list) => {
    const hits = [...hitsOf({ results: list }), ...packOf({ evidence: list, graph: list }).evidence];
    const { nodes, edges } = neighbourhoodOf({ nodes: list, edges: list });
    const texts = [
      ...hits.flatMap(({ pageId, title, path, snippet, sourceRefs }) => [pageId, title, path, snippet, ...sourceRefs]),
      ...nodes.flatMap(({ id, label, path }) => [id, label, path]),
      ...edges.flatMap(({ source, target, relation }) => [source, target, relation]),
    ];
    return texts.every((text) => typeof text === "string") && hits.every(({ score }) => Number.isFinite(score));
  };
  fc.assert(fc.property(items, check), { seed: 9, numRuns: 100 });
});

import { readFileSync, statSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { expect, test } from "vitest";
import { checkBind, hasToken, isHostAllowed, isOriginAllowed } from "../src/doors/http/access.js";
import { served } from "./support/http.js";
import { skipOnWindows } from "./support/platform.js";
import { project } from "./support/project.js";

const PAGES = { "kiln.md": "# Kiln\n\nFire slowly.\n" };
const local = { host: "127.0.0.1", allowsLoopbackOrigins: true };
const shared = { ...local, host: "0.0.0.0", allowedHosts: ["Wiki.example"] };

test("the rules for binding, Host, Origin and tokens", () => {
  const passing = (check, values) => values.filter(check);
  const hosts = [
    "localhost:1",
    "127.0.0.9",
    "[::1]:80",
    "192.0.2.1",
    "wiki.example:443",
    "127.0.0.1.example",
    "a@localhost",
    undefined,
  ];
  expect(passing((host) => isHostAllowed(local, host), hosts)).toEqual(hosts.slice(0, 3));
  expect(passing((host) => isHostAllowed(shared, host), hosts)).toEqual(hosts.slice(0, 5));

  const origins = [
    "https://wiki.example",
    "http://localhost:5173",
    "https://app.example",
    "http://localhost.example",
    "null",
  ];
  expect(passing((origin) => isOriginAllowed(shared, origin, "wiki.example"), origins)).toEqual(origins.slice(0, 2));
  const listed = { ...local, allowsLoopbackOrigins: false, allowedOrigins: ["https://app.example"] };
  expect(passing((origin) => isOriginAllowed(listed, origin, "localhost:1"), origins)).toEqual(["https://app.example"]);

  expect(
    passing((header) => hasToken("key", header), ["bearer key", "Bearer keys", "Basic key", "key", undefined]),
  ).toEqual(["bearer key"]);
  expect(() => checkBind(shared, "")).toThrow("needs a token");
  expect(() => checkBind({ ...shared, token: "" }, "")).toThrow("not empty");
  for (const more of [{ token: "key" }, { isInsecure: true }])
    expect(() => checkBind({ ...shared, ...more }, "")).not.toThrow();
});

test("every route checks Host, Origin and the token, and the log keeps no token", async () => {
  const wiki = project(PAGES);
  const [tokenFile, log] = [join(wiki.home, "token"), join(wiki.home, "io.jsonl")];
  writeFileSync(tokenFile, "\ufeffglaze-42\r\n");
  const { ask } = await served(
    wiki,
    "--token-file",
    tokenFile,
    "--cors-origin",
    "https://app.example/",
    "--io-log",
    log,
  );
  const authorization = "Bearer glaze-42";
  for (const path of ["/health", "/read/kiln", "/mcp", "/openapi.json", "/nothing"]) {
    const statusWith = async (headers) => (await ask(path, { headers })).status;
    expect(await statusWith({})).toBe(401);
    expect(await statusWith({ authorization, host: "other.example" })).toBe(421);
    expect(await statusWith({ authorization, origin: "http://localhost:3000" })).toBe(403);
  }
  const preflight = await ask("/query", { method: "OPTIONS", headers: { origin: "https://app.example" } });
  expect(preflight).toMatchObject({ status: 200, headers: { "access-control-allow-origin": "https://app.example" } });
  expect((await ask("/search", { body: { query: "fire glaze-42" }, headers: { authorization } })).status).toBe(200);
  expect(JSON.parse(readFileSync(log, "utf8"))).toMatchObject({
    request: '{"query":"fire [redacted]"}',
    response: expect.stringContaining("Kiln"),
  });
  if (process.platform !== "win32") expect(statSync(log).mode & 0o77).toBe(0);
});

test("bad input gets its status and names no local path", async () => {
  const wiki = project(PAGES);
  writeFileSync(join(wiki.home, "private.md"), "# Private\n");
  const { ask, rpc, url } = await served(wiki);
  const large = JSON.stringify({ query: "x".repeat(2 << 20) });
  const cases = [
    ["/query", { body: "{" }, 422],
    ["/query", { method: "POST" }, 422],
    ["/query", { body: "[]" }, 422],
    ["/query", { body: `{"a":${"[".repeat(200)}${"]".repeat(200)}}` }, 422],
    ["/query", { body: { query: 7 } }, 422],
    ["/query", { body: { limit: 51 } }, 422],
    ["/query", { body: { query: "a", query_variants: [" "] } }, 422],
    ["/query", { body: { query_variants: ["a"] } }, 400],
    ["/query", { body: { query: "a", mode: "vector" } }, 400],
    ["/query", { body: { query: "word ".repeat(20_000) } }, 400],
    ["/query", { body: { query: '" AND \0 \ud800 (*' } }, 200],
    ["/search", { body: { query: "([a-", mode: "literal" } }, 200],
    ["/query", { body: large }, 413],
    ["/query", { body: large, headers: { "transfer-encoding": "chunked" } }, 413],
    ["/query", {}, 405],
    ["/graph?limit=many", {}, 422],
    ["/read/..%2Fhome%2Fprivate.md", {}, 404],
    [`/read/${encodeURIComponent(join(wiki.home, "private.md"))}`, {}, 404],
    ["/read/%E0%A4%00", {}, 404],
    ["/message:send", { body: {} }, 404],
  ];
  for (const [path, options, status] of cases) {
    const reply = await ask(path, options);
    expect([path, reply.status, reply.text.includes(wiki.root)]).toEqual([path, status, false]);
  }

  const refusal = (...flags) => wiki.run("serve", ...flags).stderr;
  expect(refusal("--port", new URL(url).port)).toMatch(/Port \d+ on 127.0.0.1 is in use/);
  expect(refusal("--host", "0.0.0.0")).toContain("needs a token");
  expect(refusal("--all")).toContain("Add --http");

  wiki.write({ ".wikiplane/config.json": "{" });
  expect(await ask("/health")).toMatchObject({ status: 503, body: { error: { code: "wiki_unavailable" } } });
  expect((await rpc("tools/call", { name: "llmwiki_graph" })).error).toEqual({
    code: -32000,
    message: "Internal error",
  });
  wiki.remove(".wikiplane");
  wiki.remove("kiln.md");
  expect(await ask("/health")).toMatchObject({ status: 422, body: { error: { code: "wiki_root_unsupported" } } });
});

test("SIGTERM finishes the request under way", async (context) => {
  skipOnWindows(context, "signals");
  const { url, child, done, ask } = await served(project(PAGES));
  const sent = request(`${url}/search`, { method: "POST", headers: { expect: "100-continue" } });
  const status = new Promise((resolve) => sent.on("response", (response) => resolve(response.resume().statusCode)));
  await new Promise((resolve) => sent.on("continue", resolve));
  child.kill("SIGTERM");
  await expect
    .poll(() => ask("/docs", { headers: { connection: "close" } }).catch(({ code }) => code), { timeout: 20_000 })
    .toBe("ECONNREFUSED");
  sent.end('{"query": "fire"}');
  expect([await status, (await done).status]).toEqual([200, 0]);
});

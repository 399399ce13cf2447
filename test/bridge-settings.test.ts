import { once } from "node:events";
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { dirname, join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { checkExposure, resolveSettings } from "../src/doors/bridge/resolve-settings.js";
import { runningBridge, withModel } from "./support/bridge.js";
import { modelServer } from "./support/model-server.js";
import { skipOnWindows } from "./support/platform.js";
import { project, tempFolder } from "./support/project.js";
import { jsonServer, wikiServer } from "./support/wiki-server.js";

const [CONFIG, SOURCES] = ["/settings/config.json", "/settings/sources.json"];
const PAGES = { proofing: "The sourdough rests." };
const isOwnerOnly = (path) => process.platform === "win32" || (statSync(path).mode & 0o077) === 0;

describe("access", () => {
  test("a token guards all but the settings page, and Host and Origin are checked", async () => {
    const { call, url } = await runningBridge({ BEARER_TOKEN: "t0ken", ALLOWED_ORIGINS: "https://chat.example" });
    const authorization = "Bearer t0ken";
    for (const path of ["/health", "/.well-known/agent-card.json", "/settings.json", "/sources", "/mcp", "/nothing"])
      expect((await call("GET", path)).body.error.code).toBe("bridge_unauthorized");
    expect((await call("GET", "/settings")).text).toMatch(/^<!doctype html>/i);
    expect((await call("GET", "/message:send", undefined, { authorization })).body.error.code).toBe("not_found");
    expect((await call("OPTIONS", "/mcp", undefined, { origin: "http://localhost:5173" })).status).toBe(204);
    const from = (origin) => call("GET", "/health", undefined, { authorization, origin });
    expect((await from("https://chat.example")).headers.get("access-control-allow-origin")).toBe(
      "https://chat.example",
    );
    expect((await from("https://other.example")).body.error.code).toBe("origin_not_allowed");
    const [reply] = await once(
      request(`${url}/health`, { headers: { authorization, host: "other.example" } }).end(),
      "response",
    );
    expect(reply.resume().statusCode).toBe(421);
  });

  test("only its own page may write settings", async () => {
    const { call, url, configPath } = await runningBridge({ ALLOWED_ORIGINS: "https://chat.example" });
    for (const origin of ["http://localhost:5173", "https://chat.example", "null"])
      for (const path of [CONFIG, SOURCES])
        expect((await call("PUT", path, { sources: [] }, { origin })).status).toBe(403);
    expect(existsSync(configPath)).toBe(false);
    expect((await call("PUT", SOURCES, [], { origin: url })).status).toBe(200);
  });

  test("beyond loopback it must be allowed, and have a token or be declared insecure", () => {
    const check = (layer) => () => checkExposure(resolveSettings([["env", { host: "0.0.0.0", ...layer }]]));
    expect(check({ bridgeBearerToken: "t" })).toThrow(/ALLOW_PUBLIC_BIND/);
    expect(check({ allowPublicBind: true })).toThrow(/BEARER_TOKEN/);
    expect(check({ allowPublicBind: true, bridgeBearerToken: "t" })).not.toThrow();
    expect(check({ allowPublicBind: true, allowInsecurePublicBind: true })).not.toThrow();
  });

  test("the source policy keeps a call from being made", async () => {
    const [listed, other] = [await wikiServer(PAGES), await wikiServer(PAGES)];
    const { ask } = await runningBridge({ SOURCE_POLICY: "allowlist", ALLOWED_SOURCE_ORIGINS: listed.url });
    const { citations, diagnostics } = await ask({
      query: "sourdough",
      mode: "evidence-only",
      knowledgeSources: [{ url: listed.url }, { url: other.url }],
    });
    expect(citations).toMatchObject([{ id: "source-1:proofing" }]);
    expect(diagnostics[0].observations).toContainEqual({ name: "policy", value: "source-url" });
    expect(other.requests).toEqual([]);
  });

  test("bad requests get the right status and code", async () => {
    const { call } = await runningBridge();
    const asking = (more) => ["POST", "/message:send", { query: "x", ...more }];
    for (const [[method, path, body, headers], status, code] of [
      [["POST", "/message:send", "{"], 400, "invalid_json"],
      [["POST", "/message:send", ""], 400, "bad_request"],
      [["POST", "/message:send", "[]"], 400, "bad_request"],
      [["POST", "/message:send", { message: { role: "system", parts: [{ text: "x" }] } }], 400, "bad_request"],
      [[...asking(), { "a2a-version": "7" }], 400, "a2a_version_not_supported"],
      [asking({ query: "x".repeat(70_000) }), 400, "bad_request"],
      [asking({ mode: "psychic" }), 400, "bad_request"],
      [asking({ knowledgeSources: "all" }), 400, "bad_request"],
      [asking({ retrieval: { searchMode: "literal" } }), 400, "invalid_retrieval_intent"],
      [asking({ graphContext: { enabled: true, hops: 2 } }), 400, "invalid_graph_context"],
      [asking({ retrievalGuidance: { a: 1 } }), 400, "invalid_retrieval_guidance"],
      [["PUT", SOURCES, {}], 400, "bad_request"],
      [["PUT", SOURCES, [{ url: "http://user:pw@localhost" }]], 400, "bad_request"],
      [["PUT", SOURCES, [{ url: "file:///etc" }]], 400, "bad_request"],
      [["PUT", SOURCES, [{ id: "a" }, { id: "a" }]], 409, "duplicate_source_id"],
      [["PUT", CONFIG, { port: "many" }], 400, "bad_request"],
      [["PUT", CONFIG, { host: "0.0.0.0" }], 400, "invalid_bridge_settings"],
      [["PUT", CONFIG, { ioLogPath: "chosen.log" }], 400, "bad_request"],
      [asking({ padding: "x".repeat(3 << 20) }), 413, "body_too_large"],
    ]) {
      const reply = await call(method, path, body, headers);
      expect([reply.status, reply.body.error.code], reply.text).toEqual([status, code]);
    }
  });

  test("nothing is logged unless asked for, and then no key", async () => {
    const { call, ask, configPath } = await runningBridge();
    await ask({ query: "first question" });
    expect(readdirSync(dirname(configPath))).toEqual([]);
    await call("PUT", CONFIG, { ioLog: true });
    await call("PUT", CONFIG, { runtimeProfile: "generic", apiKey: "key-1234" });
    await ask({ query: "second question" });
    const log = readFileSync(join(dirname(configPath), "bridge-io.jsonl"), "utf8");
    expect(log).toContain("second question");
    expect(log).not.toMatch(/first question|key-1234/);
  });
});

describe("settings", () => {
  test("no model counts as configured until one is asked for", () => {
    const of = (layer) => resolveSettings([["env", layer]]);
    expect(of({})).toMatchObject({ baseUrl: "", model: "", runtimeId: "llmwiki-agent-bridge-hermes" });
    expect(of({ runtimeProfile: "hermes" })).toMatchObject({ model: "hermes-agent", baseUrlSource: "default" });
    expect(of({ runtimeProfile: "deepagents", model: "m" })).toMatchObject({ baseUrl: "", agentRuntime: "deepagents" });
  });

  test("are saved for their owner alone, shown without secrets, and beaten by the environment at the next start", async () => {
    const model = await jsonServer(() => ({ data: [] }));
    const first = await runningBridge();
    const config = { runtimeProfile: "generic", baseUrl: `${model.url}/v1`, model: "m", apiKey: "key-1234", port: 9 };
    const saved = await first.call("PUT", CONFIG, { config });
    expect(saved.body).toMatchObject({
      restartRequired: ["port"],
      settings: { runtimeConnection: { apiKeyConfigured: true } },
    });
    expect(saved.text).not.toContain("key-1234");
    expect(isOwnerOnly(first.configPath)).toBe(true);

    const second = await runningBridge({ MODEL: "other" }, first.configPath);
    expect(await second.get("/health?probe=1")).toMatchObject({
      modelConfigured: true,
      runtimeConnection: { baseUrlSource: "settings", modelSource: "env", reachability: { ok: true } },
    });
    expect(model.requests).toMatchObject([{ path: "/v1/models", headers: { authorization: "Bearer key-1234" } }]);
  });

  test("a key never follows the runtime to another URL, wherever the key came from, even after a restart", async () => {
    const [old, moved] = [await jsonServer(() => ({})), await jsonServer(() => ({}))];
    const base = { RUNTIME_PROFILE: "generic", MODEL: "m" };
    for (const [variables, key] of [
      [base, { apiKey: "key-1234" }],
      [{ ...base, API_KEY: "key-1234" }, {}],
      [{ ...base, API_KEY: "key-1234", BASE_URL: old.url }, {}],
    ]) {
      const path = join(tempFolder(), "bridge.json");
      writeFileSync(path, JSON.stringify({ config: { baseUrl: old.url, ...key } }));
      const { call, get } = await runningBridge(variables, path);
      await call("PUT", CONFIG, { baseUrl: `${old.url}/`, model: "n" });
      expect((await get("/health")).runtimeConnection.apiKeyConfigured).toBe(true);
      await call("PUT", CONFIG, { baseUrl: moved.url });
      await get("/health?probe=1");
      await (await runningBridge(variables, path)).get("/health?probe=1");
      expect(readFileSync(path, "utf8")).not.toContain("key-1234");
    }
    expect(moved.requests.map(({ headers }) => headers.authorization)).toEqual(Array(5).fill(undefined));
    expect(old.requests.map(({ headers }) => headers.authorization)).toEqual(["Bearer key-1234"]);
  });

  test("a source's token is never shown, survives a save, and goes only to its own URL", async () => {
    const [own, other] = [await wikiServer(PAGES), await wikiServer(PAGES)];
    const { call, ask, get } = await runningBridge();
    const saved = await call("PUT", SOURCES, [{ id: "a", url: own.url, token: "s3cret" }]);
    await call("PUT", SOURCES, saved.body);
    await ask({
      query: "sourdough",
      knowledgeSources: [
        { id: "bridge:a", url: own.url },
        { id: "a", url: other.url },
      ],
    });
    const probed = await get("/sources?probe=1");
    expect(probed).toMatchObject({ readyCount: 1, sources: [{ sourceId: "a-wiki", tokenConfigured: true }] });
    expect(JSON.stringify([saved.body, probed])).not.toContain("s3cret");
    const tokensAt = ({ requests }) => [...new Set(requests.map(({ headers }) => headers.authorization))];
    expect([tokensAt(own), tokensAt(other)]).toEqual([["Bearer s3cret"], [undefined]]);
  });

  test("a file of llmwiki-agent-bridge is read, closed to others, and keeps its own keys", async () => {
    const path = join(tempFolder(), "settings.json");
    const file = { version: 1, later: 1, config: { bearerToken: "t0ken", timeoutMs: "900", unknown: 2 }, sources: [] };
    writeFileSync(path, `\ufeff${JSON.stringify(file, null, 1).replaceAll("\n", "\r\n")}`, {
      encoding: "utf16le",
      mode: 0o644,
    });
    const { call } = await runningBridge({}, path);
    expect(isOwnerOnly(path)).toBe(true);
    await call("PUT", CONFIG, { requestTimeoutMs: 5 }, { authorization: "Bearer t0ken" });
    const config = { bearerToken: "t0ken", unknown: 2, requestTimeoutMs: 5 };
    expect(JSON.parse(readFileSync(path, "utf8"))).toEqual({ ...file, config });
    writeFileSync(path, "{ broken");
    const refused = await call("PUT", SOURCES, [], { authorization: "Bearer t0ken" });
    expect([refused.body.error.code, readFileSync(path, "utf8")]).toEqual(["settings_persist_failed", "{ broken"]);
    expect(refused.text).not.toContain(path);
  });
});

describe("the command", () => {
  test("announces itself, lists its sources, names a busy port, and finishes a question after SIGTERM", async (context) => {
    skipOnWindows(context, "signals");
    const { start, run, env } = project();
    let release = null;
    const model = await modelServer(() => new Promise((resolve) => (release = resolve)));
    for (const [name, value] of Object.entries(withModel(model))) env[`LLMWIKI_AGENT_BRIDGE_${name}`] = value;
    const { child, done } = start("bridge", "--port", "0");
    const { event, url, port } = JSON.parse((await once(child.stdout, "data"))[0]);
    expect(event).toBe("ready");
    const wiki = await wikiServer(PAGES);
    await fetch(url + SOURCES, { method: "PUT", body: JSON.stringify([{ id: "bakery", url: wiki.url }]) });
    expect(await start("bridge", "sources", "--probe").done).toMatchObject({
      status: 0,
      stdout: `  bakery  ${wiki.url} (llmwiki-http): ready\n`,
    });
    expect(run("bridge", "--port", String(port))).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("is in use"),
    });

    const reply = fetch(`${url}/message:send`, { method: "POST", body: '{"query": "sourdough"}' });
    await vi.waitFor(() => expect(release).not.toBeNull(), 20_000);
    child.kill("SIGTERM");
    await expect.poll(() => fetch(`${url}/health`).catch(() => "refused"), { timeout: 10_000 }).toBe("refused");
    release("It rests [1].");
    expect((await (await reply).json()).message.parts[0].text).toBe("It rests [1](#citation-1).");
    expect((await done).status).toBe(0);
  });

  test("names a variable that it cannot use", async () => {
    await expect(runningBridge({ RUNTIME_ADAPTER: "deepagents-acp" })).rejects.toThrow(
      "LLMWIKI_AGENT_BRIDGE_RUNTIME_ADAPTER must be chat-completions",
    );
  });
});

// Holds the context server against the real llmwiki-agent-bridge and llmwiki-chat, and MCP's conformance scenarios.
//   node bench/http-clients.mjs <wiki folder> <node_modules with the two peers> <conformance's index.js> [chromium]
// The peers need Node 24. No model is called, and the browser may reach only the servers that are started here.

import { execFile } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { freePort } from "../test/support/free-port.mjs";
import { withChat } from "./support/chat.mjs";
import { ask, scratch, startHttp, startWikiplane, usage, verdict } from "./support/http.mjs";
import { copyOf } from "./support/measure.mjs";

const [wiki, modules, conformance, browserPath] = process.argv.slice(2);
if (!conformance) usage("bench/http-clients.mjs <wiki> <node_modules> <conformance's index.js> [chromium]");

/** The others need sessions, or tools, prompts and resources that only the suite's own sample server has. */
const SCENARIOS = {
  "2025-11-25": "server-initialize ping tools-list resources-list prompts-list dns-rebinding-protection",
  "2026-07-28":
    "server-stateless tools-list resources-list prompts-list caching http-header-validation sep-2164-resource-not-found dns-rebinding-protection",
};
const unless = (holds, fault) => (holds ? [] : [fault]);

const server = await startWikiplane(copyOf(wiki, "wikiplane"), "--enable-a2a-compat");
const { nodes } = (await ask(`${server.url}/graph`)).json();
const query = nodes.find(({ kind }) => kind === "topic").label;
const [best] = (await ask(`${server.url}/search`, { query })).json().results;
const { headings } = (await ask(`${server.url}/read/${encodeURIComponent(best.page_id)}`)).json();

const checks = { bridge: checkBridge, chat: checkChat, conformance: checkConformance };
for (const name of process.env.ONLY?.split(",") ?? Object.keys(checks)) await checks[name]();
await server.stop();

async function checkBridge() {
  const port = await freePort();
  const settings = {
    PORT: port,
    BASE_URL: `${server.url}/no-model`,
    CONFIG_PATH: join(scratch, "bridge.json"),
    IO_LOG: "off",
  };
  const env = Object.fromEntries(
    Object.entries(settings).map(([name, value]) => [`LLMWIKI_AGENT_BRIDGE_${name}`, value]),
  );
  const bridge = await startHttp(
    [process.execPath, join(modules, "llmwiki-agent-bridge/bin/llmwiki-agent-bridge.mjs")],
    port,
    env,
  );
  for (const [protocol, path] of [
    ["llmwiki-http", ""],
    ["mcp", ""],
    ["mcp", "/mcp/stream"],
    ["a2a", ""],
  ]) {
    const knowledgeSources = [{ id: "ours", protocol, status: "ready", url: server.url + path }];
    const search = { limit: 50, snippetChars: 20_000, queryVariants: [best.path] };
    const extras = protocol !== "a2a" && {
      retrieval: { schemaVersion: "llmwiki.retrieval.v1", searchMode: "lexical", fallback: "none", search },
      graphContext: { enabled: true, fallback: "error" },
    };
    const reply = await ask(`${bridge.url}/message:send`, {
      data: { query, mode: "evidence-only", knowledgeSources, ...extras },
    });
    const { citations = [], diagnostics = [], graph } = reply.json().artifacts?.[0].parts[0].data ?? {};
    const tool = async (name, input) =>
      (
        await ask(`${bridge.url}/mcp`, {
          jsonrpc: "2.0",
          id: 1,
          method: "tools/call",
          params: { name, arguments: { knowledgeSources, ...input } },
        })
      ).json().result.structuredContent[name];
    const hasRest = protocol === "a2a";
    verdict(`llmwiki-agent-bridge by ${protocol} ${path}`, [
      ...unless(reply.status === 200, reply.text.slice(0, 300)),
      ...unless(citations[0]?.id === `ours:${best.page_id}`, `the first citation is ${citations[0]?.id}`),
      ...unless(
        graph?.nodes.some(({ id }) => id === `ours:page:${best.page_id}`),
        "the graph lacks the best page",
      ),
      ...diagnostics.map(({ message }) => message),
      ...unless((await tool("llmwiki_context", { query }))?.retrievalGuidance, "the guidance was dropped"),
      ...unless(
        hasRest || (await tool("llmwiki_read", { pageId: best.page_id }))?.page.text,
        "llmwiki_read gave no text",
      ),
      ...unless(hasRest || (await tool("llmwiki_graph", {}))?.graph.edges.length, "llmwiki_graph gave no edges"),
    ]);
  }
  await bridge.stop();
}

async function checkChat() {
  for (const protocol of ["llmwiki-http", "mcp", "a2a"]) {
    const connections = [{ id: "local-demo", name: "Ours", protocol, url: server.url, selected: true }];
    const stored = { "llmwiki-chat:knowledge-source-connections:v1": { version: 1, connections } };
    const options = {
      folder: join(modules, "llmwiki-chat/dist"),
      browserPath,
      stored,
      origins: [server.url],
      name: protocol,
    };
    const faults = await withChat(options, async (page) => {
      await page.getByRole("textbox", { name: "Question" }).fill(query);
      await page.getByRole("button", { name: /^Ask selected source/ }).click();
      await page
        .getByRole("button", { name: new RegExp(`\\[1\\].*${best.title}`) })
        .first()
        .click();
      // Over A2A there is only the pack, and no way to read a page.
      if (protocol !== "a2a")
        await page
          .getByRole("heading", { name: headings.at(-1) })
          .first()
          .waitFor();
    });
    verdict(`llmwiki-chat by ${protocol}: connects, asks and opens a citation`, faults);
  }
}

async function checkConformance() {
  for (const [version, names] of Object.entries(SCENARIOS)) {
    for (const [at, scenario] of names.split(" ").entries()) {
      const results = mkdtempSync(join(scratch, "conformance-"));
      const url = server.url + (at % 2 === 0 ? "/mcp" : "/mcp/stream");
      const args = [
        conformance,
        "server",
        "--url",
        url,
        "--scenario",
        scenario,
        "--spec-version",
        version,
        "-o",
        results,
      ];
      await new Promise((resolve) =>
        execFile(process.execPath, args, { cwd: results, env: { HOME: results } }, resolve),
      );
      const found = readdirSync(results).flatMap((folder) =>
        JSON.parse(readFileSync(join(results, folder, "checks.json"), "utf8")),
      );
      const count = (status) => found.filter((check) => check.status === status).length;
      const untestable = found.filter(({ errorMessage }) => errorMessage?.startsWith("Not testable"));
      const failed = found.filter((check) => /FAILURE|WARNING/.test(check.status) && !untestable.includes(check));
      verdict(
        `MCP ${version} ${scenario}: ${count("SUCCESS")} checks passed, ${count("SKIPPED") + untestable.length} do not apply`,
        [
          ...unless(found.length > 0, "nothing was checked"),
          ...failed.map(({ id, status, errorMessage }) => `${status} ${id}: ${errorMessage}`),
        ],
      );
    }
  }
}

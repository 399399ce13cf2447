// Holds `wikiplane bridge` against the real llmwiki-serve and llmwiki-chat, the official clients, and recorded replies.
//   node bench/bridge.mjs <wiki folder> <folder of replies> <llmwiki-serve binary> <llmwiki-chat's dist> [chromium]
// The model is a scripted one on loopback, and the browser may reach only the servers that are started here.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Role, TaskState } from "@a2a-js/sdk";
import { ClientFactory } from "@a2a-js/sdk/client";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { freePort } from "../test/support/free-port.mjs";
import { startModel } from "../test/support/scripted-model.mjs";
import { withChat } from "./support/chat.mjs";
import { ask, scratch, startHttp, startWikiplane, usage, verdict } from "./support/http.mjs";
import { copyOf, WIKIPLANE } from "./support/measure.mjs";

const [wiki, replies, serveBinary, chatFolder, browserPath] = process.argv.slice(2);
if (!chatFolder) usage("bench/bridge.mjs <wiki> <replies> <llmwiki-serve> <llmwiki-chat's dist> [chromium]");

/** Keys whose values need only be of the same type: prose, times, digests, and our own name and address. */
const FREE =
  /^(?:answer|text|detail|label|snippet|timestamp|latencyMs|version|description|examples|url|documentationUrl|additionalProperties)$/;
const read = (name) => JSON.parse(readFileSync(join(replies, name), "utf8"));
const typeOf = (value) => (Array.isArray(value) ? "array" : typeof value);
const keyOf = (item) =>
  item?.id ?? (item?.relation ? `${item.source} ${item.relation} ${item.target}` : item?.inputSchema && item.name);
const unless = (isFine, fault) => (isFine ? [] : [fault]);

const recordings = read("_requests.json").filter(({ server }) => server.startsWith("llmwiki-agent-bridge"));
const { query } = recordings.find(({ body }) => body?.data).body.data;
const recordedResult = read("bridge-evidence-only.json").artifacts[0].parts[0].data;
const [best] = recordedResult.citations;
const bestPage = best.id.slice(`${best.connectionId}:`.length);

const model = await startModel(({ prompt }) => {
  const { n, title } = JSON.parse(prompt).evidence.find((item) => item.title === best.title);
  return `Scripted answer about ${title} [${n}].`;
});
const theirs = await startTheirs("--enable-a2a-compat");
const ours = await startWikiplane(copyOf(wiki, "ours"), "--enable-a2a-compat");
const port = await freePort();
const bridge = await startHttp([...WIKIPLANE, "bridge", "--port", `${port}`], port, {
  LLMWIKI_AGENT_BRIDGE_RUNTIME_PROFILE: "generic",
  LLMWIKI_AGENT_BRIDGE_BASE_URL: model.url,
  LLMWIKI_AGENT_BRIDGE_MODEL: "scripted",
  LLMWIKI_AGENT_BRIDGE_CONFIG_PATH: join(scratch, "bridge.json"),
});

await checkRecordings();
for (const [name, { url }] of Object.entries({ "llmwiki-serve": theirs, "wikiplane serve": ours })) {
  for (const protocol of ["llmwiki-http", "mcp", "a2a"]) await checkSource(`${name} by ${protocol}`, { protocol, url });
  await checkSource(`${name} by mcp at /mcp/stream`, { protocol: "mcp", url: `${url}/mcp/stream` });
}
const registry = [{ id: "registered", name: "Registered wiki", url: theirs.url }];
await fetch(`${bridge.url}/settings/sources.json`, { method: "PUT", body: JSON.stringify(registry) });
await checkOfficialClients();
await checkChat();
model.close();
await Promise.all([bridge, theirs, ours].map((server) => server.stop()));

async function startTheirs(...flags) {
  const free = await freePort();
  const folder = copyOf(wiki, `theirs-${free}`);
  return startHttp([serveBinary, "serve", folder, "--port", `${free}`, "--io-log", "off", ...flags], free);
}

function differences(recorded, own, at, key = "") {
  if (typeOf(recorded) !== typeOf(own)) return [`${at}: ${typeOf(own)} in place of ${typeOf(recorded)}`];
  if (FREE.test(key) || /^body\.(?:id|name|skills\[.*\]\.name)$/.test(at)) return [];
  if (key === "inputSchema")
    return [
      ...Object.keys(recorded.properties).flatMap((name) => unless(own.properties[name], `${at}: no ${name}`)),
      ...differences(recorded.required ?? [], own.required ?? [], `${at}.required`),
    ];
  if (typeOf(recorded) === "object")
    return Object.keys(recorded).flatMap((name) => differences(recorded[name], own[name], `${at}.${name}`, name));
  if (typeOf(recorded) !== "array") return unless(recorded === own, `${at}: ${own} in place of ${recorded}`);
  if (recorded.length !== own.length) return [`${at}: ${own.length} items in place of ${recorded.length}`];
  // Citations may be ranked in another order, but steps keep theirs.
  const twinOf = (item, index) => {
    if (key === "citationIds") return own.find((id) => id === item);
    return keyOf(item) && key !== "steps" ? own.find((each) => keyOf(each) === keyOf(item)) : own[index];
  };
  return recorded.flatMap((item, index) => differences(item, twinOf(item, index), `${at}[${keyOf(item) ?? index}]`));
}

async function checkRecordings() {
  const plain = await startTheirs();
  for (const { method, path, file, body, headers, status } of recordings) {
    for (const source of body?.data?.knowledgeSources ?? []) source.url = plain.url;
    const reply = await ask(bridge.url + path, body, headers);
    verdict(`recorded ${method} ${path} (${file})`, [
      ...differences(status, reply.status, "status"),
      ...differences(read(file), reply.json(), "body"),
    ]);
  }
  await plain.stop();
}

async function checkSource(name, source) {
  const knowledgeSources = [{ id: best.connectionId, ...source }];
  const call = async (tool, args) => {
    const params = { name: tool, arguments: { ...args, knowledgeSources } };
    const { result } = (await ask(`${bridge.url}/mcp`, { jsonrpc: "2.0", id: 1, method: "tools/call", params })).json();
    return result.isError ? {} : Object.values(result.structuredContent)[0];
  };
  const isAgent = source.protocol === "a2a";
  const result = await call("llmwiki_agent_run", { query, graphContext: { enabled: !isAgent } });
  const context = await call("llmwiki_context", { query });
  const found = {
    "the model's answer": result.answer?.startsWith("Scripted answer") && result.answer.includes("#citation-"),
    "the best recorded citation": result.citations?.some(({ id }) => id === best.id),
    "an answer without diagnostics": result.diagnostics?.length === 0,
    "retrieval guidance": context.retrievalGuidance,
    ...(!isAgent && {
      "the page": (await call("llmwiki_read", { pageId: best.id })).page?.title === best.title,
      "the graph": (await call("llmwiki_graph", {})).graph?.nodes.length === recordedResult.graph.nodes.length,
      "a neighbourhood": (await call("llmwiki_graph_neighbors", { nodeId: bestPage })).graph?.edges.length > 0,
      "the bundle": (await call("llmwiki_source_bundle", {})).sourceBundle?.sourceRefCount > 0,
    }),
  };
  verdict(
    `the bridge reads ${name}`,
    Object.entries(found).flatMap(([what, isThere]) => unless(isThere, `missing: ${what}`)),
  );
}

async function checkOfficialClients() {
  for (const mode of ["legacy", { pin: "2026-07-28" }]) {
    const client = new Client({ name: "bench", version: "1" }, { versionNegotiation: { mode } });
    await client.connect(new StreamableHTTPClientTransport(new URL(`${bridge.url}/mcp`)));
    const { tools } = await client.listTools();
    const { content } = await client.callTool({ name: "llmwiki_agent_run", arguments: { query } });
    verdict(`the official MCP client, version ${client.getNegotiatedProtocolVersion()}`, [
      ...unless(tools.length === 8, `${tools.length} tools`),
      ...unless(content[0].text.startsWith("Scripted answer"), content[0].text),
    ]);
    await client.close();
  }
  const agent = await new ClientFactory().createFromUrl(bridge.url);
  const message = { messageId: "m", role: Role.ROLE_USER, parts: [{ content: { $case: "text", value: query } }] };
  const { id } = await agent.sendMessage({ message });
  const pieces = [];
  for await (const { payload } of agent.sendMessageStream({ message }))
    if (payload.value.artifact?.name === "llmwiki_agent_answer")
      pieces.push(payload.value.artifact.parts[0].content.value);
  verdict("the official A2A client", [
    ...unless(
      (await agent.getTask({ id })).status.state === TaskState.TASK_STATE_COMPLETED,
      "the task is not complete",
    ),
    ...unless(pieces.length > 2 && pieces.join("").startsWith("Scripted answer"), `streamed: ${pieces.join("|")}`),
  ]);
}

async function checkChat() {
  for (const protocol of ["a2a", "mcp"]) {
    const runtime = { id: `bridge-${protocol}`, name: "Bridge", protocol: `bridge-${protocol}`, url: bridge.url };
    const source = { id: "local-demo", name: "Direct wiki", protocol: "llmwiki-http", url: ours.url, selected: false };
    const stored = {
      "llmwiki-chat:agent-runtime-connections:v1": { version: 1, agents: [{ ...runtime, selected: true }] },
      "llmwiki-chat:knowledge-source-connections:v1": { version: 1, connections: [source] },
    };
    const options = { folder: chatFolder, browserPath, stored, origins: [bridge.url, ours.url], name: protocol };
    verdict(
      `llmwiki-chat by ${protocol}: connects, lists our sources, asks, opens a citation and reads a page`,
      await withChat(options, askInChat),
    );
  }
}

async function askInChat(page) {
  await page.getByRole("heading", { name: "Ask Registered wiki" }).waitFor();
  await page.getByRole("textbox", { name: "Question" }).fill(query);
  await page.getByRole("button", { name: /^Ask selected source/ }).click();
  const answer = page.locator("p", { hasText: `Scripted answer about ${best.title}` }).first();
  const pageRead = page.waitForResponse((response) => response.request().postData()?.includes('"llmwiki_read"'));
  await Promise.all([pageRead, answer.locator("a, button").first().click()]);
  const { text } = (await (await pageRead).json()).result.structuredContent.llmwiki_read.page;
  const heading = /^## (.*)/m.exec(text)?.[1] ?? best.title;
  await page.getByRole("heading", { name: heading }).first().waitFor();
}

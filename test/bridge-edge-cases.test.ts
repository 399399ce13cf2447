import { expect, test } from "vitest";
import { guardedFetch } from "../src/remote/guarded-fetch.js";
import { OtherBridge } from "../src/remote/other-bridge.js";
import { runningBridge, withModel } from "./support/bridge.js";
import { serve } from "./support/loopback.js";
import { modelServer, status } from "./support/model-server.js";
import { jsonServer, wikiServer } from "./support/wiki-server.js";

const PAGES = { dough: "The dough rests for 40 minutes." };

/** A bridge with one registered source. */
async function bridgeOver({ url }, variables = {}) {
  const running = await runningBridge(variables);
  await running.call("PUT", "/settings/sources.json", [{ id: "bakery", url }]);
  return running;
}

test.each([
  ["It rests for [40 minutes](#citation-1).", "It rests for 40 minutes [1](#citation-1)."],
  ["It rests [Source 1](#citation-1).", "It rests [1](#citation-1)."],
  ["It rests in [a bowl](#citation-7) [1].", "It rests in a bowl (no such source) [1](#citation-1)."],
])("the words of a linked claim stay in %j", async (reply, expected) => {
  const { ask } = await bridgeOver(await wikiServer(PAGES), withModel(await modelServer(reply)));
  expect((await ask({ query: "dough" })).answer.split("\n")[0]).toBe(expected);
});

test.each([
  ["The plan is for 2024 [1].", false],
  ["The dough rests for 2,5 hours [1].", false],
  ["The dough takes 1,200 grams [1].", false],
  ["The dough rests for 25 hours [1].", true],
])("the figure in %j is doubted: %s", async (reply, isDoubted) => {
  const snippet = "The dough of 1200 grams rests for 2.5 hours.";
  const evidence = [{ page_id: "plan", title: "Plan 2024", path: "01-plan.md", snippet, start_line: 1 }];
  const source = await jsonServer(() => ({ title: "A wiki", evidence }));
  const { ask } = await bridgeOver(source, withModel(await modelServer(reply)));
  expect((await ask({ query: "dough" })).answer.includes("Not all that is claimed")).toBe(isDoubted);
});

test("sources at one URL keep their own tokens when they are saved again", async () => {
  const { url } = await wikiServer(PAGES);
  const { bridge, call } = await runningBridge();
  const save = (...tokens) =>
    call(
      "PUT",
      "/settings/sources.json",
      ["a", "b", "c"].map((id, at) => ({ id, url, token: tokens[at] })),
    );
  await save("first", "second");
  await save();
  expect(bridge.sources().map(({ token }) => token)).toEqual(["first", "second", undefined]);
});

test("a bridge that is named by its card's URL lists and reads its sources", async () => {
  const { url } = await bridgeOver(await wikiServer(PAGES));
  const other = new OtherBridge({ url: `${url}/.well-known/agent-card.json`, protocol: "a2a" });
  expect(await other.sources()).toMatchObject([{ id: "bakery" }]);
  expect(await other.read("bakery", "dough")).toMatchObject({ text: PAGES.dough });
});

test("an A2A agent may give its answer as an artifact's text", async () => {
  const task = { status: { state: "TASK_STATE_COMPLETED" }, artifacts: [{ parts: [{ text: "It rests." }] }] };
  const card = { name: "Baker", supportedInterfaces: [{ url: "/", protocolBinding: "HTTP+JSON" }] };
  const { url } = await jsonServer(({ body }) => (body ? { task } : card));
  expect(await new OtherBridge({ url, protocol: "a2a" }).ask({ query: "dough" })).toMatchObject({
    answer: "It rests.",
  });
});

test("a tool's optional argument that is empty counts as left out", async () => {
  const { tool } = await bridgeOver(await wikiServer(PAGES));
  expect(await tool("llmwiki_search", { query: "dough", sourceId: "" })).toMatchObject({ isError: false });
  expect(await tool("llmwiki_agent_run", { query: "dough", mode: "" })).toMatchObject({ isError: false });
  expect((await tool("llmwiki_list_sources", { source_id: "" })).content[0].text).toContain("bakery");
});

test.each(["prompt is too long", "max_tokens is not supported"])(
  "the advice on %j names no variable that the bridge does not read",
  async (complaint) => {
    const { ask } = await bridgeOver(await wikiServer(PAGES), withModel(await modelServer(status(400, complaint))));
    expect((await ask({ query: "dough" })).error.message).not.toContain("LLMWIKI_");
  },
);

test.each([
  [403, "token"],
  [429, "Try again"],
  [503, "Try again"],
  [404, "Check its URL"],
])("a source's HTTP %d gets advice that suits it", async (code, advice) => {
  const { ask } = await bridgeOver(await jsonServer((_, response) => response.writeHead(code).end()));
  expect((await ask({ query: "dough" })).diagnostics[0].remediation).toContain(advice);
});

test("a redirect to a path in UTF-8 is followed there", async () => {
  const location = Buffer.from("/café").toString("latin1");
  const url = await serve((request, response) =>
    response.writeHead(request.url === "/" ? 302 : 200, { location }).end(),
  );
  const limits = { timeoutMs: 5000, maxBytes: 100, maxRedirects: 1, checkAddress() {} };
  expect((await guardedFetch(new URL(url), limits)).url.pathname).toBe("/caf%C3%A9");
});

test("code in a snippet stays as it is", async () => {
  const code = "`a[[0]]` ```sh # check if [[ -f lock ]]; then exit; fi ```";
  const { ask } = await bridgeOver(await wikiServer({ dough: `# Dough ${code} See [[oven|the oven]].` }));
  expect((await ask({ query: "dough" })).citations[0].snippet).toBe(`Dough ${code} See the oven.`);
});

test("the text of a walk names the nodes that a source lacks", async () => {
  const { tool } = await bridgeOver(await jsonServer(() => ({ nodes: [], edges: [], unmatched: ["nope"] })));
  const { content } = await tool("llmwiki_graph_neighbors", { nodeId: "nope" });
  expect(JSON.parse(content[0].text).unmatched).toEqual(["bakery:nope"]);
});

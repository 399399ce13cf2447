import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { AnchorFilter } from "../src/operations/bridge/anchors.js";
import { runningBridge, withModel } from "./support/bridge.js";
import { cutOff, hang, modelServer, status } from "./support/model-server.js";
import { jsonServer, wikiServer } from "./support/wiki-server.js";

const BAKERY = {
  proofing: "# Proofing The sourdough rests for 40 minutes in the [[cabinets|cabinet]].",
  staff: "What is the rota? How is the leave shared?",
};
const QUESTION = "How long is the sourdough proofing?";
const idsOf = (items) => items.map(({ id }) => id);

async function bakery(options) {
  const server = await wikiServer(BAKERY, options);
  return { ...server, knowledgeSources: [{ id: "bakery", url: server.url }] };
}

describe("evidence", () => {
  test("is ranked across sources, whatever scores they give, and without pages that match only stop words", async () => {
    const loud = await wikiServer(
      { vans: "Vans deliver bread, cakes, rolls and some sourdough to town." },
      { scale: 900 },
    );
    const { url } = await bakery();
    const { ask } = await runningBridge();
    const knowledgeSources = [
      { id: "fleet", url: loud.url, protocol: "a2a" },
      { id: "team:bakery", url, protocol: "mcp" },
    ];
    const result = await ask({ query: QUESTION, mode: "evidence-only", knowledgeSources }, { "x-request-id": "r-1" });
    expect(idsOf(result.citations)).toEqual(["team:bakery:proofing", "fleet:vans"]);
    expect(result.citations[0].snippet).toBe("Proofing The sourdough rests for 40 minutes in the cabinet.");
    expect(idsOf(result.graph.nodes)).toContain("team:bakery:page:proofing");
    expect(idsOf(result.steps).join(" ")).toBe(
      "bridge-plan tool-fleet tool-team_bakery source-manifest-team_bakery bridge-evidence bridge-evidence-only-answer bridge-final-answer",
    );
    expect(result).toMatchObject({ status: 200, requestId: "r-1", diagnostics: [] });
    expect(result.limitations).toContain("fleet: One page is withheld.");
  });

  test("comes from the others when a source is slow, broken or unusable, and the answer says so", async () => {
    const { knowledgeSources } = await bakery();
    const slow = await jsonServer(() => {});
    const broken = await jsonServer((_, response) => response.writeHead(503).end("secret words"));
    // All sources share one limit, so it must leave the healthy one time on a busy machine.
    const { ask } = await runningBridge({ TIMEOUT_MS: "5000" });
    const others = [
      { id: "slow", url: slow.url },
      { id: "broken", url: broken.url },
      { id: "odd", url: slow.url, protocol: "gopher" },
      { id: "off", url: slow.url, selected: false },
    ];
    const result = await ask({
      query: QUESTION,
      mode: "evidence-only",
      knowledgeSources: [...others, ...knowledgeSources],
    });
    expect(idsOf(result.citations)).toEqual(["bakery:proofing"]);
    expect(result.diagnostics.map(({ subject, severity, retryable }) => [subject, severity, retryable])).toEqual([
      ["odd", "warning", false],
      ["slow", "error", true],
      ["broken", "error", true],
    ]);
    expect(result.answer).toMatch(/odd was not asked.*slow could not be read.*HTTP 503/s);
    expect(JSON.stringify(result)).not.toMatch(/127\.0\.0\.1|secret words/);
  });

  test("stays text in the digest", async () => {
    const { url } = await wikiServer({ "<img src=x>": "sourdough [a](javascript:x()) <script>" });
    const { ask } = await runningBridge();
    const { answer } = await ask({ query: "sourdough", mode: "evidence-only", knowledgeSources: [{ url }] });
    expect(answer).toContain(
      "**\\<img src=x>** (\\<img src=x>.md) [1](#citation-1) sourdough \\[a](javascript:x()) \\<script>",
    );
  });

  test("may come from any object with a context method", async () => {
    const { bridge } = await runningBridge();
    const evidence = [
      { pageId: "file:a.py", title: "a.py", path: "a.py", snippet: "# x\ny[[0]]", sourceRefs: [], startLine: 3 },
    ];
    const pack = { evidence, orientation: [], limitations: [], graph: { nodes: [], edges: [] } };
    const events = [];
    const sources = [{ id: "here", name: "Here", client: { context: async () => pack } }];
    const result = await bridge.answer({ query: "y", mode: "hybrid", sources, onEvent: (event) => events.push(event) });
    expect(result.citations).toMatchObject([{ id: "here:file:a.py", snippet: "# x\ny[[0]]", startLine: 3 }]);
    expect(result.answer).toContain("No model is connected");
    expect(events.map(({ text = "" }) => text).join("")).toBe(result.answer);
    expect(events.flatMap(({ step }) => step ?? [])).toEqual(result.steps);
  });
});

describe("retrieval and graph context", () => {
  const retrieval = (more) => ({ schemaVersion: "llmwiki.retrieval.v1", searchMode: "literal", ...more });

  test("a search mode goes only to a source that offers it", async () => {
    const able = await bakery({ capabilities: ["llmwiki_retrieval_v1", "llmwiki_search_mode_literal"] });
    const plain = await bakery();
    const { ask } = await runningBridge();
    const knowledgeSources = [
      { id: "a", url: able.url },
      { id: "a:b", url: plain.url },
    ];
    const search = { limit: 50, excludePageIds: ["a:one", "a:b:two", "three"] };
    const question = { query: "sourdough", mode: "evidence-only", knowledgeSources };
    const { diagnostics } = await ask({ ...question, retrieval: retrieval({ search }) });
    const sent = ({ requests }) => requests.find(({ path }) => path === "/query").body;
    expect(sent(able)).toMatchObject({ mode: "literal", limit: 30, exclude_page_ids: ["one", "three"] });
    expect([sent(plain).mode, sent(plain).exclude_page_ids]).toEqual([undefined, ["two", "three"]]);
    expect(diagnostics).toMatchObject([{ subject: "a:b", phase: "retrieval", severity: "warning" }]);
    expect(await ask({ ...question, retrieval: retrieval({ fallback: "none" }) })).toMatchObject({
      status: 400,
      error: { code: "retrieval_mode_unsupported" },
    });
  });

  test("the neighbourhood joins the graph, and its lack is fatal only on request", async () => {
    const { url, knowledgeSources } = await bakery();
    const { ask } = await runningBridge();
    const question = { query: "sourdough", mode: "evidence-only", graphContext: { enabled: true } };
    const { graph } = await ask({ ...question, knowledgeSources });
    expect(graph.edges).toMatchObject([{ source: "bakery:page:proofing", target: "bakery:page:far" }]);
    const agent = { ...question, knowledgeSources: [{ url, protocol: "a2a" }] };
    expect(await ask(agent)).toMatchObject({ status: 200, diagnostics: [{ phase: "graph-context" }] });
    expect(await ask({ ...agent, graphContext: { enabled: true, fallback: "error" } })).toMatchObject({
      status: 400,
      error: { code: "graph_context_unsupported" },
    });
  });
});

describe("a model's answer", () => {
  async function asking(reply, variables) {
    const model = await modelServer(reply);
    const { knowledgeSources } = await bakery();
    const running = await runningBridge(withModel(model, variables));
    return {
      ...running,
      model,
      knowledgeSources,
      ask: (more) => running.ask({ query: QUESTION, knowledgeSources, ...more }),
    };
  }

  test("is written from the evidence and the conversation", async () => {
    const { ask, model } = await asking("It rests for 40 minutes [1].", { API_KEY: "key-1234" });
    const turns = ["assistant", "user", "assistant", "user"].map((role, at) => ({
      role,
      content: `${at} [1](#citation-1)`,
    }));
    const result = await ask({ messages: turns, threadId: "t-1" });
    expect(result).toMatchObject({ answer: "It rests for 40 minutes [1](#citation-1).", diagnostics: [] });
    expect(idsOf(result.steps)).toContain("runtime-chat-completions");
    const [{ messages, prompt, headers, body }] = model.requests;
    expect(messages.slice(0, -1).map(({ content }) => content)).toEqual(["1", "2"]);
    expect(JSON.parse(prompt)).toMatchObject({
      question: QUESTION,
      conversation: { threadId: "t-1" },
      evidence: [{ n: 1 }],
    });
    expect([headers.authorization, body.model, body.temperature]).toEqual(["Bearer key-1234", "m", 0.2]);
  });

  test("is not asked for without evidence, or in evidence-only mode", async () => {
    const { ask, model } = await asking("Made up.");
    const broken = await jsonServer((_, response) => response.writeHead(500).end());
    for (const more of [
      { query: "What is the zeppelin?" },
      { knowledgeSources: [] },
      { knowledgeSources: [{ url: broken.url }] },
    ]) {
      const result = await ask(more);
      expect(result).toMatchObject({ status: 200, citations: [] });
      expect(idsOf(result.steps)).toContain("bridge-source-fail-closed");
    }
    expect((await ask({ mode: "evidence-only" })).citations).toHaveLength(1);
    expect(model.requests).toEqual([]);
  });

  test.each([
    ["It rests [1]. It is baked [7](#citation-7).", "inventedCitations", "It is baked (no such source)."],
    ["It rests for 90 minutes. [1](#citation-1)", "doubtfulCitations", "was found in [1](#citation-1)"],
    ["Penguins migrate across frozen oceans [1].", "doubtfulCitations", "was found in [1](#citation-1)"],
    ["It rests a while.", "uncited", "It was given [1](#citation-1)"],
    [cutOff("It rests [1] for"), "cutOff", "cut off"],
  ])("has its citations checked: %s", async (reply, finding, words) => {
    const { answer, diagnostics } = await (await asking(reply)).ask();
    expect(diagnostics.map(({ observations }) => observations[0].name)).toEqual([finding]);
    expect(answer).toContain(words);
  });

  test.each([
    [status(401, "bad key key-1234"), "answered HTTP 401", false],
    [status(503), "answered HTTP 503", true],
    [status(400, "the upstream did not answer, and its queue is empty"), "answered HTTP 400", false],
    ["", "sent no usable reply", true],
    [hang(), "did not answer within", true],
  ])("that fails is a 502 that still carries the evidence (%#)", async (reply, words, retryable) => {
    const { call, knowledgeSources } = await asking(reply, {
      API_KEY: "key-1234",
      TIMEOUT_MS: words.includes("within") ? "1500" : "",
    });
    const { status: code, body, text } = await call("POST", "/message:send", { query: QUESTION, knowledgeSources });
    expect(code).toBe(502);
    expect(body).toMatchObject({
      error: { code: "chat_completions_failed", message: expect.stringContaining(words) },
      diagnostics: [{ scope: "runtime", retryable }],
      artifacts: [{ parts: [{ data: { citations: [{ id: "bakery:proofing" }] } }] }],
    });
    expect(text).not.toMatch(/key-1234|127\.0\.0\.1/);
  });
});

describe("anchors", () => {
  const filtered = (pieces) => {
    const filter = new AnchorFilter(2);
    return pieces.map((piece) => filter.push(piece)).join("") + filter.end();
  };

  test.each([
    ["A [1, 2].", "A [1](#citation-1) [2](#citation-2)."],
    ["A [the guide](#citation-2)", "A the guide [2](#citation-2)"],
    ["`a [1]` and items[0] in [2024] [1](https://example.com)", undefined],
    ["```\nb [1]\n```\nc", undefined],
  ])("in %j", (text, expected = text) => expect(filtered([text])).toBe(expected));

  test("come out the same however the text is cut into pieces", () => {
    const bits = fc.constantFrom(
      "[",
      "]",
      "(",
      ")",
      "1",
      "7",
      "#citation-",
      "[2](#citation-2)",
      "[1]",
      " ",
      ",",
      "`",
      "\n",
      "a",
    );
    const check = (parts) => filtered([...parts.join("")]) === filtered([parts.join("")]);
    fc.assert(fc.property(fc.array(bits, { maxLength: 30, size: "max" }), check), { seed: 9, numRuns: 2000 });
  });
});

import { expect, test } from "vitest";
import { estimateTokens } from "../src/text/tokens.js";
import { project } from "./support/project.js";

const FILES = { "lib.py": "def used():\n    return 1\n", "app.py": "from lib import used\n\nused()\n" };
const times = (count, make) => Array.from({ length: count }, (_, at) => make(at));

test("an optional argument that is empty counts as left out", async () => {
  const { call } = await project(FILES).connect();
  expect(await call("wiki_query", { question: "used", language: "", category: "" })).toContain("file:lib.py");
  expect(await call("wiki_symbol_lookup", { query: "used", kind: "" })).toContain("sym:lib.py#used");
  expect(await call("wiki_related", { page_id: "app.py", rel: "", direction: "" })).toContain("file:lib.py");
  await expect(call("wiki_query", { question: "" })).rejects.toThrow("The question is empty.");
});

test("the candidates for an ambiguous name keep to the budget", async () => {
  const files = Object.fromEntries(times(30, (at) => [`h${at}.py`, "def handle(request):\n    pass\n"]));
  const { call } = await project(files).connect();
  const reply = await call("wiki_blast_radius", { symbol: "handle", budget_tokens: 500 });
  expect(estimateTokens(reply)).toBeLessThanOrEqual(500);
  const { candidates, text, truncated } = JSON.parse(reply);
  expect([candidates.length > 1, truncated]).toEqual([true, true]);
  expect(text).toContain("could be 30 symbols");
});

test("the source in an outline keeps to the budget", async () => {
  const methods = times(100, (at) => `    def m${at}(self, alpha):\n        return alpha * ${at}\n`);
  const { call } = await project({ "big.py": `class Big:\n${methods.join("")}` }).connect();
  const input = { target: "sym:big.py#Big", include_source: true, budget_tokens: 500 };
  const reply = await call("wiki_code_outline", input);
  expect(estimateTokens(reply)).toBeLessThanOrEqual(500);
  expect(JSON.parse(reply)).toMatchObject({ source: expect.stringContaining("def m3("), truncated: true });
});

test("a relation that a page lacks is answered with those that it has", async () => {
  const { call } = await project(FILES).connect();
  const reply = JSON.parse(await call("wiki_related", { page_id: "app.py", rel: "imports" }));
  expect(reply).toMatchObject({ neighbors: [], total: 0, hint: expect.stringContaining("references") });
});

test.each(["local", "all"])("the status of the namespace %s has the wiki's figures", async (namespace) => {
  const { call } = await project(FILES).connect(["--tools", "all"]);
  expect(JSON.parse(await call("wiki_status", { namespace })).pages).toMatchObject({ concepts: 0 });
});

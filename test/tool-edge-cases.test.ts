import { expect, test } from "vitest";
import { project } from "./support/project.js";

const FILES = { "lib.py": "def used():\n    return 1\n", "app.py": "from lib import used\n\nused()\n" };

test("an optional argument that is empty counts as left out", async () => {
  const { call } = await project(FILES).connect();
  expect(await call("wiki_query", { question: "used", language: "", category: "" })).toContain("file:lib.py");
  expect(await call("wiki_symbol_lookup", { query: "used", kind: "" })).toContain("sym:lib.py#used");
  expect(await call("wiki_related", { page_id: "app.py", rel: "", direction: "" })).toContain("file:lib.py");
  await expect(call("wiki_query", { question: "" })).rejects.toThrow("The question is empty.");
});

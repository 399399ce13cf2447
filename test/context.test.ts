import fc from "fast-check";
import { expect, test } from "vitest";
import { renderContext } from "../src/doors/text/context.js";
import { readCitations } from "../src/formats/citations.js";
import { estimateTokens } from "../src/text/tokens.js";
import { project } from "./support/project.js";
import { hashOf } from "./support/wiki.js";

const SOURCE = "---\ningestedAt: 2026-01-01\n---\nThe kiln reaches cone ten.\nIt cools for two days, says Marta.\n";
const FILES = {
  "src/kiln.ts": "/** Heats the kiln. */\nexport function fireKiln(cone: number) {\n  return cone * 2;\n}\n",
  "src/shift.ts": 'import { fireKiln } from "./kiln";\nexport function nightShift() {\n  fireKiln(10);\n}\n',
  "docs/long.md": `# Kiln 窯\n${'The kiln "glaze" 釉薬を焼く \\ ```\n\n'.repeat(300)}${"kiln ".repeat(3000)}`,
  "api.yaml": "openapi: 3.0.0\npaths:\n  /kilns:\n    get:\n      summary: List the kilns\n",
  "sources/firing.md": SOURCE,
  "wiki/concepts/cooling.md": "---\ntitle: Cooling\n---\nA kiln cools slowly. ^[firing.md:5] See [[Raku]].\n",
  ".llmwiki/state.json": JSON.stringify({
    version: 1,
    sources: { "firing.md": { hash: hashOf(SOURCE), concepts: ["cooling"] } },
  }),
};

test("a pack quotes a symbol with its comment, and names its caller", async () => {
  const { call } = await project(FILES).connect();
  const pack = JSON.parse(await call("get_context_pack", { prompt: "fireKiln", topPages: 1, depth: 9 }));
  expect(pack.primary[0].chunks).toMatchObject([{ startLine: 1, endLine: 4, text: FILES["src/kiln.ts"].trim() }]);
  expect(pack.neighbors[0]).toMatchObject({ to: "sym:src/shift.ts#nightShift", direction: "incoming", line: 3 });
});

test("a compiled page has citations, gaps and freshness, and its source is quoted only on request", () => {
  const wiki = project(FILES);
  const pack = wiki.json("context", "cooling days");
  expect(pack.primary[0]).toMatchObject({
    id: "concepts/cooling",
    freshnessStatus: "fresh",
    citations: [{ file: "firing.md", start: 5 }],
  });
  expect(pack.gaps).toMatchObject([{ code: "dangling-link", pageId: "concepts/cooling" }]);
  expect(JSON.stringify(pack)).not.toContain("Marta");
  wiki.write({ "sources/firing.md": `${SOURCE}More.\n` });
  expect(
    wiki.json("context", "cooling", "--include-sources").primary.find(({ id }) => id === "concepts/cooling"),
  ).toMatchObject({
    freshnessStatus: "stale",
    warnings: [{ code: "stale-page" }],
    sourceWindows: [{ text: "It cools for two days, says Marta." }],
  });
});

test("no pack exceeds its budget, as JSON or as text", async () => {
  const graph = project(FILES).open({ watch: true });
  const words = fc.array(fc.constantFrom("kiln", "fireKiln", "cooling", "釉薬", '"\\', "窯".repeat(900)), {
    minLength: 1,
  });
  const options = fc.record({
    budget: fc.oneof(fc.integer({ min: 160, max: 700 }), fc.integer({ min: 160, max: 9000 })),
    depth: fc.nat(2),
    topPages: fc.nat(20),
    topChunks: fc.nat(50),
    includeSources: fc.boolean(),
  });
  await fc.assert(
    fc.asyncProperty(words, options, async (prompt, input) => {
      const pack = await graph.context(prompt.join(" "), input);
      const json = JSON.stringify(pack);
      const costs = [
        pack.budget.estimatedTokens,
        estimateTokens(json),
        json.length / 4,
        estimateTokens(renderContext(pack)),
      ];
      expect(Math.max(...costs)).toBeLessThanOrEqual(input.budget);
    }),
    { seed: 4, numRuns: 150, endOnFailure: true },
  );
});

test("citations in every form, but not in code or malformed", () => {
  const read = readCitations("^[a.md] ^[a.md:1,4-6, b.md#L7-L9] `^[c.md]` ^[d.md:0] ^[d.md:9-2] ^[d.md:x]");
  expect(read.map((one) => Object.values(one).join(" "))).toEqual(["a.md", "a.md 1 1", "a.md 4 6", "b.md 7 9"]);
});

test("a neighbour that is a draft is labelled", () => {
  const { run } = project({ "guide.md": "# Walrus\n\n[[next]]\n", "next.md": "---\ndraft: true\n---\n# Later\n" });
  expect(run("context", "walrus").stdout).toContain("file:next.md (draft)");
});

test("a depth that --no-neighbors overrules is not dropped in silence", () => {
  const run = (depth) => project(FILES).run("context", "fireKiln", "--no-neighbors", "--depth", depth);
  expect(run("2")).toMatchObject({ status: 0, stderr: expect.stringContaining("--depth is ignored") });
  expect(run("0").stderr).not.toContain("--depth");
});

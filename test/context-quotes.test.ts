import { expect, test } from "vitest";
import { project } from "./support/project.js";

test("a passage keeps its matching line however far the budget cuts it", async () => {
  const lines = Array.from({ length: 82 }, (_, at) => `    value_${at} = step(x, ${at})`);
  lines[0] = "def run(x):";
  lines[41] = "    raise QuotaExceeded('quota exceeded')";
  const graph = project({ "run.py": lines.join("\n") }).open();
  for (const budget of [240, 280, 320, 400]) {
    const [chunk] = (await graph.context("quota exceeded", { budget, omitRoot: true })).primary[0].chunks;
    expect(chunk.text).toContain("raise QuotaExceeded");
    expect(chunk.text).toBe(lines.slice(chunk.startLine - 1, chunk.endLine).join("\n"));
  }
});

test("only a link that the linker cannot follow is a gap", () => {
  const vault = project({
    "a/Zebra.md": "[[../b/Other]] [[./Sib]] [[b/code.ts]] [[paper.pdf]] [[Zebra]] [[Nope]] [[../c/Other]]\n",
    "a/Sib.md": "# Sib\n",
    "b/Other.md": "# Other\n",
    "b/code.ts": "export {};\n",
    "paper.pdf": "%PDF\0",
  });
  expect(vault.json("context", "zebra").gaps.map(({ message }) => message)).toEqual([
    "[[Nope]] names no page.",
    "[[../c/Other]] names no page.",
  ]);
});

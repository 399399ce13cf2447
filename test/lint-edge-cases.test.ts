import { expect, test } from "vitest";
import { pageText, pottery } from "./support/wiki.js";

const FILLER = "Comfortably lengthy placeholder, forestalling emptiness.";

/** What `lint --fix` makes of a line, in a wiki that has pages of these titles. */
function fixed(line, titles = []) {
  const pages = titles.map((title) => [`wiki/concepts/${title.toLowerCase()}.md`, pageText(title, FILLER)]);
  const { run, read } = pottery({
    ...Object.fromEntries(pages),
    "wiki/concepts/a.md": pageText("A", `${FILLER}\n${line}`),
  });
  run("lint", "--fix");
  return read("wiki/concepts/a.md").trimEnd().split("\n").at(-1);
}

test("an acronym is no plural", () => {
  expect(fixed("[[HTTPS]] [[https]] [[COR]]", ["HTTP", "CORS"])).toBe("[[HTTPS]] [[https]] [[COR]]");
});

test("a plural is mended whatever its ending, and keeps its section", () => {
  const titles = ["Cache", "Batch", "Cookie", "Status", "Box", "Axe"];
  expect(fixed("[[Caches]] [[Batches]] [[Cookies#Use|x]] [[Statuses]] [[Boxes]] [[Axes]]", titles)).toBe(
    "[[cache|Caches]] [[batch|Batches]] [[cookie#Use|x]] [[status|Statuses]] [[box|Boxes]] [[axe|Axes]]",
  );
});

test("a guess is not applied along with a certain fix in the same mark", () => {
  expect(fixed("^[Clay.md:1, other/firing.md:3]")).toBe("^[clay.md:1, other/firing.md:3]");
});

test("a link is broken just where the graph has no edge for it", async () => {
  const { wiki } = pottery({
    "wiki/concepts/a.md": pageText("A", `${FILLER} [[../../docs/shelf]] [[docs/tools]] [[fire.ts]] [[listPots]]`),
    "docs/shelf.md": "Shelves.",
    "docs/tools/index.md": "Tools.",
    "src/fire.ts": "export {};",
    "api.yaml": "openapi: 3.0.0\npaths:\n  /pots:\n    get:\n      operationId: listPots\n",
  });
  const broken = (await wiki.lint()).results.filter(({ rule }) => rule === "broken-wikilink");
  expect(broken).toMatchObject([{ message: expect.stringContaining("listPots") }]);
});

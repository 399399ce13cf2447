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

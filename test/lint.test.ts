import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import { expect, test } from "vitest";
import { CLAY, candidateFile, FIRING, pageText, pottery } from "./support/wiki.js";

const FILLER = "Comfortably lengthy placeholder, forestalling emptiness.";
const PROSE =
  "Wedging drives the air out of the clay and lines its particles up, so that the wall of a thrown pot rises evenly and dries without a crack";
const page = (slug, ...parts) => ({ [`wiki/concepts/${slug}.md`]: pageText(...parts) });
const brief = ({ results }) =>
  results.map(({ rule, file, line }) => `${basename(file, ".md")}${line ? `:${line}` : ""} ${rule}`);

test("a sound wiki has no findings, whatever its links lead to", async () => {
  const links = "[[Oven]] [[kiln#Use|it]] [[concepts/cooling]] [[C#]] [[Handbook]] [[#Top]] `[[code]]` ![[pot.png]]";
  const { wiki, root } = pottery({
    ...page("a", "A", `${FILLER} ${links}`, "aliases: [Oven]\n"),
    ...page("c-sharp", "C#", FILLER),
    ...page("c-plus-plus", "C++", FILLER),
    "docs/handbook.md": "# Handbook\n",
  });
  expect(await wiki.lint()).toEqual({ errors: 0, warnings: 0, info: 0, results: [] });
  expect(existsSync(join(root, ".llmwiki/last-lint.json"))).toBe(false);
});

test("each rule finds its fault", async () => {
  const { wiki } = pottery({
    ...candidateFile("glaze", "Glaze", "Held."),
    ...page("a", "A", `${FILLER}\n[[Firing]] [[Firing]] [[Glaze]]\n^[none.md] ^[clay.md:1-9]\n^[clay.md:9-2]`),
    ...page("b", "KILN", FILLER, "confidence: 0.4\ncontradictedBy: [a]\nkind: entity\n"),
    ...page("c", "C", "One.\n\nTwo.\n\nThree.", "orphaned: true\n"),
    ...page("d", "The Coolings", `${PROSE}.`, "sources: [clay.md]\nmodelId: m\n"),
    ...page("e", "E", `${PROSE} at all.`, "stale_after: 2020-01-01\n"),
    ...page("f", "F", `${FILLER} ^[stayed-behind.md:4]`, "provenanceState: imported\n"),
    "wiki/queries/g.md": FILLER,
    ".llmwiki/journal/1.json": '{"status":"pending"}',
    ".llmwiki/pending-embeddings.json": '["concepts/a"]',
  });
  const result = await wiki.lint();
  expect(brief(result)).toEqual([
    "journal journal-health",
    "pending-embeddings.json pending-embeddings",
    "a:7 broken-wikilink",
    "a:7 broken-wikilink",
    "a:7 pending-target",
    "a:8 broken-citation",
    "a:8 broken-citation",
    "a:9 malformed-claim-citation",
    "b:2 duplicate-concept",
    "b:4 low-confidence",
    "b:5 contradicted-page",
    "b:6 schema-cross-link-minimum",
    "c orphaned-page",
    "c empty-page",
    "c excess-inferred-paragraphs",
    "d near-duplicate",
    "d:4 unowned-page",
    "e near-duplicate",
    "e stale-page",
    "kiln:2 duplicate-concept",
    "g missing-summary",
  ]);
  expect(result).toMatchObject({ errors: 7, warnings: 13, info: 1 });
});

test("changed and moved citations are told apart, and a damaged state is reported", async () => {
  const { wiki, write } = pottery();
  await wiki.build();
  write({
    "sources/firing.md": FIRING.slice(FIRING.indexOf("It then")),
    "sources/clay.md": CLAY.replace("twelve", "ten"),
  });
  expect(brief(await wiki.lint()).filter((line) => line.includes("citation"))).toEqual([
    "cooling:7 moved-citation",
    "kiln:7 broken-citation",
    "shrinkage:7 changed-citation",
  ]);
  write({ ".llmwiki/state.json": "[" });
  expect(brief(await wiki.lint())).toContain("state.json state-health");
});

test("--fix mends what is certain and nothing else, and the formats are doctor's", () => {
  const faults = "[[Kilns]] and [[Fire]], not `[[Kilns]]`.^[Clay:1] ^[firing.md:lines 3 to 4]";
  const text = pageText("A", `${FILLER} ${faults}\n[[Gone]] <!-- wikiplane-ignore broken-wikilink -->\n[[Glaze]]`);
  const { run, read, write } = pottery({
    "wiki/concepts/a.md": `\ufeff${text.replaceAll("\n", "\r\n")}`,
    ...page("fire-brick", "Fire brick", FILLER),
    ...candidateFile("glaze", "Glaze", "Held."),
  });
  const { status, stdout } = run("lint", "--fix", "--json");
  expect([status, JSON.parse(stdout).fixed.length]).toEqual([1, 3]);
  expect(JSON.parse(stdout).findings[0]).toMatchObject({
    type: "broken-wikilink",
    line: 6,
    suggestion: "[[fire-brick|Fire]]",
  });
  expect(read("wiki/concepts/a.md")).toContain(
    "[[kiln|Kilns]] and [[Fire]], not `[[Kilns]]`.^[clay.md:1] ^[firing.md:3-4]\r\n",
  );
  expect(JSON.parse(read(".llmwiki/last-lint.json"))).toMatchObject({
    errors: 1,
    rules: [{ topFile: "wiki/concepts/a.md" }],
  });
  write(page("fire", "Fire", FILLER));
  expect(run("lint", "--strict", "--format", "github")).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/^::notice file=wiki\/concepts\/a.md,line=8,title=pending-target::/),
  });
});

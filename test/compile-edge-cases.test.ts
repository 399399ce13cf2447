import { expect, test } from "vitest";
import { checkReply } from "../src/author/compile/reply.js";
import { spansOf } from "../src/author/compile/spans.js";
import { removeSource } from "../src/operations/wiki/ingest.js";
import { wikiProject } from "./support/compiled-wiki.js";
import { modelServer } from "./support/model-server.js";
import { kindOf } from "./support/scripted-author.mjs";

test("a paragraph that rests on a # comment is revised when the comment changes", async () => {
  const w = await wikiProject({ "run.py": "# Retries three times.\n\ndef run():\n    return 1\n" });
  const server = await modelServer((request) =>
    kindOf(request) === "page"
      ? "It retries three times. ^[1]\n\nIt returns one. ^[2-3]"
      : { paragraphs: [{ task: 1, text: "It retries five times. ^[1]" }] },
  );
  server.use("openai");
  await w.compile({ from: ["run.py"] });
  w.edit("run.py", "three", "five");
  await w.compile({ from: ["run.py"] });
  expect(w.body("run-py", "code")).toContain("It retries five times. ^[run.py:1]");
  expect(spansOf("a.md", "```sh\n# Comment\n```\n# Title").map(({ isHeading }) => isHeading)).toEqual([
    false,
    false,
    false,
    true,
  ]);
});

test("a person's citation that moves to another's old lines still follows its own text", async () => {
  const w = await wikiProject({
    "sources/a.md":
      "## Kiln\n\nIt fires at twelve hundred degrees.\nIt cools for nine hours.\n\nShelves stand on three props.\n",
  });
  await w.compile();
  w.edit("wiki/concepts/kiln.md", "## Sources", "Mind the cooling. ^[a.md:4]\n\n## Sources");
  await w.compile();
  w.edit("sources/a.md", "## Kiln", "\n\n## Kiln");
  await w.compile();
  await w.compile();
  expect(w.body("kiln")).toContain("Mind the cooling. ^[a.md:6]");
});

test("concepts that differ only in signs that a slug drops get pages of their own", async () => {
  const titles = ["दिन", "दान", "ข้าว", "ข่าว", "Release 1.10", "Release 11.0"];
  const w = await wikiProject({ "sources/a.md": titles.map((title, at) => `## ${title}\n\nFact ${at}.\n`).join("\n") });
  expect((await w.compile()).concepts).toEqual(titles);
  expect((await w.compile()).asked).toEqual([]);
});

test("a cited section called Sources stays, and the model's list of its material goes", () => {
  const shown = spansOf("a.md", "Vitamin C prevents scurvy.\nIt is in oranges and kale.");
  const blocksWith = (list) => checkReply(`It prevents scurvy. ^[1]\n\n## Sources\n\n${list}`, shown).value.slice(1);
  expect(blocksWith("- Oranges and kale ^[2]")).toEqual(["## Sources", "- Oranges and kale ^[a.md:2]"]);
  expect(["- a.md ^[1-2]", "- Lines 1-2 ^[1-2]", "- ^[1]"].flatMap(blocksWith)).toEqual([]);
});

test("linking leaves a person's code, tables, formulas and links to saved answers as they are", async () => {
  const kept = [
    "    open the kiln",
    "Name | Use\n--- | ---\nKiln | firing",
    "> | a | b |\n> |---|---|\n> | Kiln | x |",
    "$$ kiln $$",
    "<!--\nkiln\n-->",
    "<pre>\nkiln\n</pre>",
    "[[queries/kiln]]",
  ].join("\n\n");
  const w = await wikiProject({
    "sources/a.md": "## Kiln\n\nIt is hot.\n",
    "wiki/concepts/mine.md": `---\ntitle: Mine\n---\n\nRun:\n\n${kept}\n\n- Tools\n    - A kiln\n`,
    "wiki/queries/kiln.md": "---\ntitle: Kiln?\n---\n\nYes.\n",
  });
  await w.compile();
  expect(w.body("mine")).toBe(`Run:\n\n${kept}\n\n- Tools\n    - A [[kiln|kiln]]\n`);
});

test("a source that was removed while its draft waited is compiled when it comes back", async () => {
  const files = { "sources/a.md": "## Kiln\n\nIt is hot.\n" };
  const w = await wikiProject(files);
  await w.compile({ review: true });
  await removeSource(w.workspace, { source: "a.md" });
  w.write(files);
  expect((await w.compile()).pages).toEqual(["kiln"]);
});

test("rm leaves no link to a page that it deletes", async () => {
  const w = await wikiProject({
    "sources/a.md": "## Kiln\n\nIt melts glaze.\n",
    "sources/b.md": "## Glaze\n\nIt is glass.\n",
  });
  await w.compile();
  expect(w.body("kiln")).toContain("[[glaze|glaze]]");
  await removeSource(w.workspace, { source: "b.md" });
  expect(w.body("kiln")).toContain("It melts glaze.");
  expect((await removeSource(w.workspace, { source: "a.md" })).deleted).toEqual(["kiln"]);
});

test("a seed page is orphaned while it has no source left", async () => {
  const files = { "sources/a.md": "## Kiln\n\nIt is hot.\n" };
  const schema = JSON.stringify({ seedPages: [{ title: "Firing", relatedSlugs: ["kiln"] }] });
  const w = await wikiProject({ ...files, ".wikiplane/schema.json": schema });
  await w.compile();
  w.remove("sources/a.md");
  expect((await w.compile()).orphaned).toEqual(["kiln", "firing"]);
  w.write(files);
  await w.compile();
  expect(w.page("firing")).not.toContain("orphaned");
});

import { describe, expect, test } from "vitest";
import { project } from "./support/project.js";

const open = (files) => project(files).open({ backend: "memory" });
const edges = async (graph, id, options = { direction: "out" }) =>
  (await graph.related(id, options)).map((row) => `${row.rel} ${row.concept_id} ${row.provenance}`);
const linked = async (graph, id) => (await graph.related(id, { direction: "out" })).map((row) => row.concept_id);

describe("links", () => {
  test("lead by path, name, alias and id, and declared relations keep their word", async () => {
    const graph = open({
      "docs/a.md":
        "---\nblocked_by: '[[B]]'\nrequires: [the-id, nowhere]\ntags: [Sea]\n---\n[b](b.md#x) ![[Tide Mills (UK)]] [[other name]] [s](/src/x.ts) [g](./guide/)\n",
      "docs/b.md": "b",
      "docs/guide/index.md": "g",
      "wiki/concepts/tide-mills-uk.md": "t",
      "c.md": "---\nid: the-id\naliases: [Other Name]\n---\n",
      "src/x.ts": "export const x = 1;",
    });
    expect(await edges(graph, "docs/a.md")).toEqual([
      "references file:c.md extracted",
      "references file:docs/b.md extracted",
      "references file:docs/guide/index.md extracted",
      "mentions file:src/x.ts extracted",
      "embeds file:wiki/concepts/tide-mills-uk.md extracted",
      "blocked_by file:docs/b.md asserted",
      "requires file:c.md asserted",
      "tagged tag:sea extracted",
    ]);
    expect(await edges(graph, "the-id", { rel: "Requires" })).toEqual(["requires file:docs/a.md asserted"]);
    expect(await edges(graph, "tag:sea", {})).toEqual(["tagged file:docs/a.md extracted"]);
  });

  test("a wikilink takes the nearest page, and says when that is a guess", async () => {
    const graph = open({ "a/n.md": "", "b/n.md": "", "a/from.md": "[[n]] [[B/N]]", "top.md": "\n[[n]]" });
    expect(await edges(graph, "a/from.md")).toEqual([
      "references file:a/n.md extracted",
      "references file:b/n.md extracted",
    ]);
    expect(await edges(graph, "top.md")).toEqual(["references file:a/n.md inferred"]);
    expect((await graph.status()).warnings).toEqual([
      { path: "top.md", line: 2, message: expect.stringContaining("several pages") },
    ]);
  });

  test("Dendron puts the label first and nests pages by dots", async () => {
    const graph = open({
      "dendron.yml": "",
      "v/a.md": "",
      "v/label.md": "",
      "v/x.y.md": "",
      "v/a.b.c.md": "[[label|x.y#part]]",
    });
    expect(await edges(graph, "v/a.b.c.md")).toEqual([
      "references file:v/x.y.md extracted",
      "child_of file:v/a.md extracted",
    ]);
  });

  test("Logseq has namespaces, journals, properties and tags that are pages", async () => {
    const graph = open({
      "logseq/config.edn": "{}",
      "logseq/bak/pages/old.md": "[[sea/tides]]",
      "pages/sea___tides.md": "",
      "pages/moon.md": "alias:: Luna\n\n- text",
      "pages/big idea.md": "",
      "pages/block.md": "- first\n- second\n  id:: 6650a1b2-0000-4000-8000-00000000000a\n",
      "journals/2024_01_31.md": "",
      "pages/from.md":
        "- [[Sea/Tides]]\n\t- {{embed [[luna]]}} [[Jan 31st, 2024]] #[[big idea]] ((6650a1b2-0000-4000-8000-00000000000a))",
    });
    expect(await linked(graph, "pages/from.md")).toEqual([
      "file:journals/2024_01_31.md",
      "file:pages/big idea.md",
      "file:pages/block.md",
      "file:pages/sea___tides.md",
      "file:pages/moon.md",
      "tag:big idea",
    ]);
    expect(await edges(graph, "sea/tides", { rel: "references" })).toEqual(["references file:pages/from.md extracted"]);
  });

  test("Quartz counts from its content folder", async () => {
    const graph = open({
      "content/a/b.md": "[x](/c/d) [[c/]] [y](e.md)",
      "content/c/d.md": "",
      "content/c/index.md": "",
      "content/z/e.md": "",
    });
    expect(await linked(graph, "content/a/b.md")).toEqual([
      "file:content/c/d.md",
      "file:content/c/index.md",
      "file:content/z/e.md",
    ]);
  });
});

describe("pages", () => {
  test("a section is read by anchor or heading, and a draft is labelled", async () => {
    const graph = open({
      "C#.md": "---\ndraft: true\n---\n# C\n## Set up\nrun it\n## Next\nno\n",
      "wiki/concepts/tide.md": "",
    });
    for (const id of ["file:C#.md#set-up", "C#.md#Set up"]) {
      expect(await graph.page(id)).toMatchObject({
        concept_id: "file:C#.md#set-up",
        draft: true,
        body: "# C#.md:5-6\n\n5\t## Set up\n6\trun it",
      });
    }
    expect((await graph.page("concepts/tide")).concept_id).toBe("file:wiki/concepts/tide.md");
    await expect(graph.page("C#.md#nope")).rejects.toThrow("#set-up");
  });

  test("broken front matter is one warning, and the page is still found", async () => {
    const graph = open({ "a.md": "---\ntitle: [open\n---\nbarnacles\n" });
    expect((await graph.status()).warnings).toHaveLength(1);
    expect((await graph.query("barnacles"))[0].path).toBe("a.md");
  });

  test.each([true, false])("the wiki's folders are indexed though ignored (git: %s)", async (git) => {
    const files = {
      ".gitignore": "wiki/\nsources/\n.agentwiki/\n",
      ".obsidian/x.md": "",
      ".agentwiki/proposals/p.json": "{}",
    };
    const { open: openOnDisk, write } = project(files, { git });
    const graph = openOnDisk({ watch: true });
    const count = async () => (await graph.status()).sources;
    expect(await count()).toBe(1);
    for (const [index, path] of [
      "wiki/a.md",
      "wiki/concepts/b.md",
      "sources/c.md",
      ".agentwiki/pages/d.md",
    ].entries()) {
      write({ [path]: "text" });
      expect(await count()).toBe(index + 2);
    }
    write({ "sources/main.swift": "let x = 1" });
    expect(await count()).toBe(4);
  });
});

describe("mentions", () => {
  const code = {
    "src/store.ts":
      "export class Store { save() {} flushAll() {} }\nexport function openStore() { new Store().save(); }\nexport function parseRow() {}\nexport const limit = 1;\nexport class Request {}\n",
    "src/other.ts": "export function parseRow() {}\n",
    "test/a.test.ts": "export function fakeStore() {}\n",
    "package.json": "{}",
  };

  test("only a name that can mean one thing makes an edge", async () => {
    const sure = "`Store.save()` `openStore` `other.parseRow` `src/store.ts:3`";
    const unsure =
      "`parseRow` `save` `limit` `Request` `fakeStore` `lodash.openStore` `package.json` [`Store`](https://example.com)\n```\nflushAll()\n```";
    const graph = open({ ...code, "sure.md": sure, "unsure.md": unsure });
    expect(await linked(graph, "sure.md")).toEqual([
      "sym:src/other.ts#parseRow",
      "file:src/store.ts",
      "sym:src/store.ts#Store.save",
      "sym:src/store.ts#openStore",
    ]);
    expect(await linked(graph, "unsure.md")).toEqual([]);
  });

  test("blast and page show documents apart from callers, without changelogs", async () => {
    const graph = open({ ...code, "guide.md": "\nCall `Store.save`.", "CHANGELOG.md": "`Store.save`" });
    const { impacted, docs } = await graph.blastRadius("Store.save");
    expect(impacted.map((entry) => entry.symbol.qualname)).toEqual(["openStore"]);
    expect(docs).toMatchObject([{ path: "guide.md", sites: [{ line: 2, text: "Call `Store.save`." }] }]);
    expect((await graph.page("Store.save")).body).toContain("Named in: guide.md:2");
  });

  test("impact names the documents that a change has made wrong", () => {
    const repo = project(
      { ...code, "a.md": "Use `openStore()`.", "b.md": "See [it](src/other.ts).", "c.md": "`Store.flushAll`" },
      { git: true },
    );
    repo.write({ "src/store.ts": code["src/store.ts"].replace("openStore", "createStore") });
    repo.remove("src/other.ts");
    expect(repo.json("impact").docs.map(({ path, names_gone }) => [path, names_gone])).toEqual([
      ["a.md", ["sym:src/store.ts#openStore"]],
      ["b.md", ["file:src/other.ts"]],
    ]);
    expect(repo.run("impact").stdout).toContain("[file:a.md] L1 still names openStore (gone)");
  });
});

describe("API pages", () => {
  const ok = {
    200: { description: "ok", content: { "application/json": { schema: { $ref: "#/components/schemas/Pet" } } } },
  };
  const spec = (extra = {}) =>
    JSON.stringify({
      ...extra,
      info: { title: "Pets", version: "1" },
      paths: {
        "/pets/{id}": { get: { summary: "Fetch a pet", responses: ok } },
        "/pets": { post: { operationId: "addPet", responses: {} } },
      },
      components: { schemas: { Pet: { $ref: "pet.yaml" } } },
      openapi: "3.1.0",
    });
  const files = {
    "api.json": spec(),
    "pet.yaml": "properties: {whiskers: {type: integer}}",
    "pets.ts": "export function loadPet() {}\nexport function showPet() { loadPet(); }\nexport function add_pet() {}\n",
    "app.ts":
      'import express from "express";\nimport { showPet } from "./pets";\nconst app = express();\napp.get("/pets/:petId", showPet);\n',
    "guide.md": "Call `GET /pets/:id`.",
  };
  const GET = "api:api.json#GET /pets/{id}";

  test("an operation is a page, tied to its spec, schemas, handler and docs", async () => {
    const graph = open(files);
    expect((await graph.query("fetch a pet"))[0]).toMatchObject({ concept_id: GET, source_id: "api.json" });
    expect(await edges(graph, GET, {})).toEqual([
      "uses api:api.json#Pet extracted",
      "handles sym:pets.ts#showPet extracted",
      "mentions file:guide.md extracted",
      "defines file:api.json extracted",
    ]);
    expect(await edges(graph, "add_pet")).toEqual(["handles api:api.json#POST /pets inferred"]);
    expect((await graph.blastRadius("loadPet")).endpoints).toMatchObject([
      { page_id: GET, through: "sym:pets.ts#showPet", distance: 1 },
    ]);
    const schema = await graph.blastRadius("api:api.json#Pet");
    expect([schema.endpoints[0].page_id, schema.impacted[0].symbol.qualname]).toEqual([GET, "showPet"]);
  });

  test("pages follow a file that the spec refers to, unless that is ignored", async () => {
    const repo = project(files);
    const graph = repo.open();
    expect((await graph.page(GET)).body).toContain("whiskers");
    repo.write({ "pet.yaml": "properties: {paws: {type: integer}}" });
    expect((await graph.page(GET)).body).toContain("paws");
    repo.write({ ".gitignore": "pet.yaml" });
    expect((await graph.page(GET)).body).not.toContain("paws");
    expect((await graph.status()).warnings[0].message).toContain("pet.yaml");
  });

  test("a spec may be larger than other files", async () => {
    const padding = { "x-padding": "swagger ".repeat(300) };
    const graph = open({
      ".wikiplane/config.json": '{"maxFileKb": 1}',
      "api.json": spec(padding),
      "data.json": JSON.stringify(padding),
    });
    const { stats, skipped_files } = await graph.status();
    expect([stats.categories.api, skipped_files]).toEqual([2, [{ path: "data.json", reason: "too-large" }]]);
  });
});

test("reStructuredText goes by its file's name, where no other page does", async () => {
  const graph = open({
    "notes/a.md": "[[setup]] [[Deep/Bare]] [[both]] [x](lone.md)",
    "docs/setup.rst": "Getting going\n=============\n",
    "docs/deep/bare.rst": "No heading.\n",
    "docs/both.rst": "One\n===\n",
    "docs/both.md": "Two.",
    "docs/lone.rst": "Three\n=====\n",
  });
  expect(await linked(graph, "notes/a.md")).toEqual([
    "file:docs/both.md",
    "file:docs/deep/bare.rst",
    "file:docs/setup.rst",
  ]);
  const pages = await Promise.all(["setup", "deep/bare", "both"].map((name) => graph.page(name)));
  expect(pages.map((page) => page.concept_id)).toEqual([
    "file:docs/setup.rst",
    "file:docs/deep/bare.rst",
    "file:docs/both.md",
  ]);
});

import { expect, test } from "vitest";
import { served } from "./support/http.js";
import { project } from "./support/project.js";

const WIKI = {
  "wiki/index.md": "# Home\n\nSee [[Roadmap]] before a release.\n",
  "wiki/concepts/plan.md": "---\naliases: [Roadmap]\n---\n# Plan\n\nThe rollback steps of a release.\n",
  "wiki/concepts/steps.md": "---\nrequires: Roadmap\n---\n# Steps\n\nSteps, steps.\n",
};

test("the words of unserved code change no score and no spelling", async () => {
  const wiki = project(WIKI);
  const { post } = await served(wiki);
  const replies = () =>
    Promise.all(["rollbock", "zanzibarote", "release steps"].map((query) => post("/query", { query })));
  const before = await replies();
  expect(before[0].evidence).toMatchObject([{ path: "concepts/plan.md" }]);
  wiki.write({
    "src/x.ts": 'export const zanzibarite = "rollbock release";\n',
    "api.yaml": "openapi: 3.0.0\npaths:\n  /a:\n    get:\n      summary: rollbock release\n",
  });
  expect(await replies()).toEqual(before);
});

test.each([[[]], [["--all"]]])("a draft takes no link from a served page, with the flags %j", async (flags) => {
  const draft = (field) => ({ "wiki/concepts/later.md": `---\ndraft: true\n${field}\n---\nSoon.\n` });
  const wiki = project({ ...WIKI, ...draft("") });
  const { get, post, tool } = await served(wiki, ...flags);
  const replies = () =>
    Promise.all([
      get("/graph"),
      get("/manifest"),
      get("/graph/neighborhood?seed=plan"),
      ...["rollback", "release steps"].map((query) => post("/query", { query })),
      ...(flags.length > 0 ? [tool("wiki_related", { page_id: "plan" }), tool("wiki_status")] : []),
    ]);
  const before = await replies();
  expect(before[0].edges.filter(({ target }) => /^page:.*plan$/.test(target))).toHaveLength(2);
  for (const field of ["id: Roadmap", "aliases: [Roadmap]"]) {
    wiki.write(draft(field));
    expect(await replies()).toEqual(before);
  }
});

test("the estimated graph of a large wiki counts no link from or to a draft", async () => {
  const pages = Array.from({ length: 501 }, (_, at) => [`wiki/p${at}.md`, `# P${at}\n\n[[p${at + 1}]] [[later]]\n`]);
  const { get } = await served(
    project({ ...Object.fromEntries(pages), "wiki/later.md": "---\ndraft: true\n---\n[[p1]] [[p2]]\n" }),
  );
  expect((await get("/source-bundle")).projection).toMatchObject({
    graph_node_count: 501,
    graph_edge_count: 500,
    graph_counts_estimated: true,
  });
});

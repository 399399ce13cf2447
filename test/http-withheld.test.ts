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

// A first build links while it still reads. What is linked early must be what would have been linked at the end.
import { expect, test } from "vitest";
import { DOCUMENTS, Stages } from "../src/indexer/stages.js";
import { Turns } from "../src/indexer/turns.js";
import { project } from "./support/project.js";

test("manifests are read first, then each family whole, and a stage counts once all before it are in", () => {
  const sizes = {
    "a.po": 1,
    "data.json": 9000,
    "a.md": 1,
    gradlew: 30,
    "a.py": 5,
    "a.ts": 40,
    "b.vue": 40,
    "a.rb": 1,
    "package.json": 9000,
  };
  const { root } = project({ gradlew: "#!/bin/sh\n" });
  const stages = new Stages(
    root,
    Object.entries(sizes).map(([path, size]) => ({ path, size })),
  );
  expect(stages.jobs.map(({ path }) => path).join(" ")).toBe(
    "package.json a.rb a.ts b.vue gradlew a.py data.json a.md a.po",
  );
  const arrivals = ["a.rb", "a.ts", "a.py", "package.json", "b.vue", "a.md", "gradlew", "a.po", "data.json"];
  expect(arrivals.map((path) => stages.finish(path).join())).toEqual([
    ...["", "", "", "ruby", "javascript", "", "bash,python", ""],
    DOCUMENTS,
  ]);
});

test("code and documents that ask for a file which is read after them are linked with it", async () => {
  const padding = "word ".repeat(20_000);
  const graph = project({
    "tsconfig.json": '{"extends": "./shared.json"}',
    "shared.json": JSON.stringify({ compilerOptions: { paths: { "#lib": ["./lib.ts"] } }, padding }),
    "lib.ts": "export function pay() {}\n",
    "app.ts": 'import { pay } from "#lib";\npay();\n',
    "guide.md": "See [the last page](z9.html).\n",
    ...Object.fromEntries(Array.from({ length: 10 }, (_, at) => [`y${at}.md`, padding])),
    ...Object.fromEntries(Array.from({ length: 10 }, (_, at) => [`z${at}.html`, padding])),
  }).open();
  const targets = async (id, rel) => (await graph.related(id, { rel, direction: "out" })).map((row) => row.concept_id);
  expect(await targets("file:app.ts", "calls")).toEqual(["sym:lib.ts#pay"]);
  expect(await targets("file:guide.md", "references")).toEqual(["file:z9.html"]);
});

test("an import into another family finds what that family declares later", async () => {
  const filler = Array.from({ length: 200 }, (_, at) => [`f${at}.go`, "package p\n"]);
  const graph = project({
    "app.js": `import { Greet } from "./a.go";\nGreet();\n// ${"largest ".repeat(400)}\n`,
    ...Object.fromEntries([["a.go", "package p\n"], ...filler, ["z.go", "package p\nfunc Greet() {}\n"]]),
  }).open();
  const called = await graph.related("file:app.js", { rel: "calls", direction: "out" });
  expect(called.map((row) => row.concept_id)).toEqual(["sym:z.go#Greet"]);
});

test("an edit to any package's manifest relinks the files that import it by name", async () => {
  const shop = project({
    "one/package.json": '{"name": "other", "main": "main.js"}',
    "one/main.js": "export function pay() {}\n",
    "two/app.js": 'import { pay } from "money";\npay();\n',
  });
  const graph = shop.open();
  const imports = async () =>
    (await graph.related("file:two/app.js", { rel: "references", direction: "out" })).map((row) => row.concept_id);
  expect(await imports()).toEqual([]);
  shop.write({ "one/package.json": '{"name": "money", "main": "main.js"}' });
  expect(await imports()).toEqual(["file:one/main.js"]);
  shop.remove("one/package.json");
  expect(await imports()).toEqual([]);
});

test("turns are taken in order, and none after a failure, which the end reports", async () => {
  const [turns, taken] = [new Turns(), []];
  turns.add(async () => taken.push(1));
  turns.add(() => Promise.reject(new Error("full")));
  turns.add(async () => taken.push(3));
  await turns.underWay;
  turns.add(async () => taken.push(4));
  await expect(turns.end()).rejects.toThrow("full");
  expect([taken, turns.underWay]).toEqual([[1], undefined]);
});

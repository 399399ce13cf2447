// An index that has followed any edits equals one built from nothing, in every language.
import { basename } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { openGraph } from "../dist/index.cjs";
import { hashText } from "../src/text/hash.js";
import { linkedProjects } from "./support/linked-projects.js";
import { project } from "./support/project.js";

const samples = Object.values(import.meta.glob("./languages/samples/*.ts", { eager: true, import: "default" }));
const projects = [...samples.map(({ language, files }) => [language, files]), ...Object.entries(linkedProjects)];

const KINDS = ["delete line", "delete line", "delete line", "restore", "restore", "delete file", "move"];
const edit = fc.record({ kind: fc.constantFrom(...KINDS), file: fc.nat(99), at: fc.nat(99) });

/** The files after an edit. Each keeps its place in the list, and has no text while it is deleted. */
function edited(files, originals, { kind, file, at }) {
  const index = file % files.length;
  const { path, text } = files[index];
  if (kind === "restore") return at % 2 === 0 ? files.with(index, originals[index]) : originals;
  if (kind === "delete file" || text === undefined) return files.with(index, { path });
  if (kind === "move") return files.with(index, { path: `moved${index}/${basename(path)}`, text });
  const lines = text.split(/(?<=\n)/);
  return files.with(index, { path, text: lines.toSpliced(at % lines.length, 1).join("") });
}

const byPath = (files) => new Map(files.flatMap(({ path, text }) => (text === undefined ? [] : [[path, text]])));

async function contentsOf(graph, paths) {
  const contents = {};
  for (const path of paths) {
    const { symbols } = await graph.outline(`file:${path}`, { depth: 10 });
    contents[path] = { symbols, related: await graph.related(`file:${path}`) };
    for (const { symbol_id } of symbols) contents[symbol_id] = await graph.related(symbol_id);
  }
  return contents;
}

test.each(projects)("%s: an updated index equals a fresh one", async (name, sample) => {
  const originals = Object.entries(sample).map(([path, text]) => ({ path, text }));
  const { root, write, remove, open } = project(sample);
  const graph = open();
  let onDisk = byPath(originals);
  const show = async (files) => {
    const wanted = byPath(files);
    for (const path of onDisk.keys()) if (!wanted.has(path)) remove(path);
    write(Object.fromEntries([...wanted].filter(([path, text]) => onDisk.get(path) !== text)));
    onDisk = wanted;
    await graph.status();
  };

  await fc.assert(
    fc.asyncProperty(fc.array(edit, { minLength: 1, maxLength: 4 }), async (edits) => {
      let files = originals;
      await show(files);
      for (const next of edits) {
        files = edited(files, originals, next);
        await show(files);
      }
      const fresh = openGraph({ root, backend: "memory" });
      const expected = await contentsOf(fresh, onDisk.keys()).finally(() => fresh.close());
      expect(await contentsOf(graph, onDisk.keys())).toEqual(expected);
    }),
    { seed: hashText(name), numRuns: name in linkedProjects ? 10 : 4 },
  );
});

test("a module's first export reaches a file that imports the module whole", async () => {
  const { write, open } = project({
    "lib.js": "// Nothing yet.\n",
    "app.js": 'import lib from "./lib.js";\nlib.run();\n',
  });
  const graph = open();
  const callees = async () => (await graph.related("file:app.js", { rel: "calls" })).map((row) => row.concept_id);
  expect(await callees()).toEqual([]);
  write({ "lib.js": "exports.run = function () {};\n" });
  expect(await callees()).toEqual(["sym:lib.js#run"]);
});

test("a linker that may hold nothing in memory finds the same edges", async () => {
  const files = Object.fromEntries(
    projects.flatMap(([, sample], at) => Object.entries(sample).map(([path, text]) => [`p${at}/${path}`, text])),
  );
  const frugal = project({ ...files, ".wikiplane/config.json": '{"maxHeldDeclarations": 1}' });
  const paths = Object.keys(files);
  expect(await contentsOf(frugal.open(), paths)).toEqual(await contentsOf(project(files).open(), paths));
});

test("a class that many files reopen stays right as they change", async () => {
  const part = (at, body = `def step${at}; end`) => [`lib/part${at}.rb`, `class Engine\n  ${body}\nend\n`];
  const shop = project({
    ...Object.fromEntries(Array.from({ length: 12 }, (_, at) => part(at))),
    "lib/tools.rb": "module Tools\n  def oil; end\nend\n",
    "lib/use.rb": "def use\n  Engine.new.step3\n  Engine.new.oil\nend\n",
  });
  const graph = shop.open();
  const callees = async () =>
    (await graph.related("sym:lib/use.rb#use", { rel: "calls", direction: "out" }))
      .map(({ concept_id }) => concept_id)
      .filter((id) => /step|oil/.test(id));
  expect(await callees()).toEqual(["sym:lib/part3.rb#Engine.step3"]);
  shop.write(Object.fromEntries([part(3, ""), part(7, "def step3; end")]));
  expect(await callees()).toEqual(["sym:lib/part7.rb#Engine.step3"]);
  shop.write(Object.fromEntries([part(9, "include Tools")]));
  expect(await callees()).toEqual(["sym:lib/part7.rb#Engine.step3", "sym:lib/tools.rb#Tools.oil"]);
  shop.remove("lib/part7.rb");
  expect(await callees()).toEqual(["sym:lib/tools.rb#Tools.oil"]);
});
